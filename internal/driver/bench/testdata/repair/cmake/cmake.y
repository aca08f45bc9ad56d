// CMake with its blocks, on which repair is measured.
%token NAME WORD TEXT
%soft "if" "elseif" "else" "endif" "foreach" "endforeach" "while" "endwhile" "function" "endfunction" "macro" "endmacro"
%%
file: body -> File
%inline body: (statement %newline)*
statement:
	!("if" | "elseif" | "else" | "endif" | "foreach" | "endforeach" | "while" | "endwhile" | "function" | "endfunction" | "macro" | "endmacro") NAME arguments -> Command
|	"if" line body ("elseif" line body -> ElseIf)* ("else" line body -> Else)? "endif" arguments -> If
|	"foreach" line body "endforeach" arguments   -> Foreach
|	"while" line body "endwhile" arguments       -> While
|	"function" line body "endfunction" arguments -> Function
|	"macro" line body "endmacro" arguments       -> Macro
%inline line: arguments %newline
arguments: %sameline group
group: '(' (NAME | WORD | TEXT | group)* ')' -> Arguments
