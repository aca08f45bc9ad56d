// Lua 5.4. A prefix is an expression that can be indexed or called.

%token NAME NUMBER STRING

%label NAME "a name"
%label NUMBER "a number"
%label STRING "a string"
%label stmt "a statement"
%label return "a statement"
%label expr "an expression"
%label operator "an operator"

// A '(' after a prefix always calls it, even on the next line: it never starts a statement.
%precedence LAST_PREFIX
%precedence '('

%left "or"
%left "and"
%left '<' '>' "<=" ">=" "~=" "=="
%left '|'
%left '~'
%left '&'
%left "<<" ">>"
%right ".."
%left '+' '-'
%left '*' '/' "//" '%'
%precedence UNARY
%right '^'
%%
chunk: stmts -> Chunk
block: stmts -> Block
%inline stmts: stmt*[body] return?[result]

return: "return" sep(expr, ',')[values] ';'? -> Return

stmt:
	';'                                                              -> Empty
|	sep1(variable, ',')[targets] '=' sep1(expr, ',')[values]         -> Assign
|	call[call] %prec LAST_PREFIX                                     -> CallStmt
|	"::" NAME[name] "::"                                             -> Label
|	"break"                                                          -> Break
|	"goto" NAME[label]                                               -> Goto
|	"do" block[body] "end"                                           -> Do
|	"while" expr[cond] "do" block[body] "end"                        -> While
|	"repeat" block[body] "until" expr[cond]                          -> Repeat
|	"if" expr[cond] "then" block[then] elseif*[others] ("else" block[otherwise])? "end" -> If
|	"for" NAME[name] '=' expr[first] ',' expr[limit] (',' expr[step])? "do" block[body] "end" -> ForRange
|	"for" sep1(NAME, ',')[names] "in" sep1(expr, ',')[values] "do" block[body] "end" -> ForIn
|	"function" sep1(NAME, '.')[path] (':' NAME[method])? function    -> FunctionDecl
|	"local" "function" NAME[name] function                           -> LocalFunction
|	"local" sep1(binding, ',')[names] ('=' sep1(expr, ',')[values])? -> Local

elseif: "elseif" expr[cond] "then" block[then] -> ElseIf
binding: NAME[name] ('<' NAME[attribute] '>')? -> Binding

function: '(' params? ')' block[body] "end"
params: sep1(NAME, ',')[params] (',' "..."[rest])? | "..."[rest]

expr:
	("nil" | "false" | "true" | NUMBER)[value]              -> Literal
|	string
|	table
|	"..."                                                   -> Rest
|	"function" function                                     -> Function
|	prefix %prec LAST_PREFIX
|	expr[left] operator[op] expr[right]                     -> Binary
|	("not" | '#' | '-' | '~')[op] expr[operand] %prec UNARY -> Unary

%inline operator:
	"or" | "and" | '<' | '>' | "<=" | ">=" | "~=" | "==" | '|' | '~' | '&' | "<<" | ">>"
|	".." | '+' | '-' | '*' | '/' | "//" | '%' | '^'

%inline prefix: variable | call | paren
paren: '(' expr[value] ')' -> Paren

variable:
	NAME[name]                      -> Name
|	prefix[table] '[' expr[key] ']' -> Index
|	prefix[table] '.' NAME[name]    -> Member

call: prefix[callee] (':' NAME[method])? arguments[args] -> Call
arguments: '(' sep(expr, ',') ')' | table | string

string: STRING[value] -> String
table: '{' (sep1(field, (',' | ';'))[fields] (',' | ';')?)? '}' -> Table
field:
	'[' expr[key] ']' '=' expr[value] -> KeyedField
|	NAME[name] '=' expr[value]        -> NamedField
|	expr
