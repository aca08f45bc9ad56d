// A small language in the manner of Pascal, on which repair is measured but was never tuned.
%token NAME NUMBER TEXT
%nonassoc '=' '<' '>' "<=" ">=" "<>"
%left '+' '-' "or"
%left '*' "div" "mod" "and"
%right "not"
%%
unit: "unit" NAME ';' decl* "end" '.' -> Unit
decl:
	"const" NAME '=' expr ';' -> Const
|	"var" group ';'           -> Var
|	"type" NAME '=' type ';'  -> Type
|	"procedure" NAME '(' sep(group, ';') ')' (':' type)? ';' local* "begin" body "end" ';' -> Procedure
local: "var" group ';' -> Local
group: NAME (',' NAME)* ':' type -> Group
type:
	NAME                                     -> Named
|	"array" '[' expr ".." expr ']' "of" type -> Array
|	"record" sep(group, ';') "end"           -> Record
body: sep(stmt, ';')
stmt:
	place ":=" expr                                -> Assign
|	NAME '(' sep(expr, ',') ')'                    -> Do
|	"if" expr "then" body ("else" body)? "end"     -> If
|	"while" expr "do" body "end"                   -> While
|	"for" NAME ":=" expr "to" expr "do" body "end" -> For
|	"repeat" body "until" expr                     -> Repeat
|	"return" expr                                  -> Return
place: NAME -> Name | place '[' expr ']' -> Index | place '.' NAME -> Field
expr:
	place
|	(NUMBER | TEXT)             -> Literal
|	NAME '(' sep(expr, ',') ')' -> Call
|	'[' sep(expr, ',') ']'      -> Set
|	'(' expr ')'                -> Brackets
|	"not" expr                  -> Not
|	expr '=' expr               -> Binary
|	expr '<' expr               -> Binary
|	expr '>' expr               -> Binary
|	expr "<=" expr              -> Binary
|	expr ">=" expr              -> Binary
|	expr "<>" expr              -> Binary
|	expr '+' expr               -> Binary
|	expr '-' expr               -> Binary
|	expr "or" expr              -> Binary
|	expr '*' expr               -> Binary
|	expr "div" expr             -> Binary
|	expr "mod" expr             -> Binary
|	expr "and" expr             -> Binary
