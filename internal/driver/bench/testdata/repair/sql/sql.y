// A small SQL, on which repair is measured but was never tuned.
%token NAME NUMBER TEXT
%left "or"
%left "and"
%right "not"
%nonassoc '=' '<' '>' "<=" ">=" "<>" "in" "is" "like"
%left '+' '-' "||"
%left '*' '/'
%%
script: (statement ';')* -> Script
statement:
	select
|	"create" "table" NAME '(' sep1(column, ',') ')'                   -> CreateTable
|	"create" "unique"? "index" NAME "on" NAME '(' sep1(NAME, ',') ')' -> CreateIndex
|	"create" "view" NAME "as" select                                  -> CreateView
|	"insert" "into" NAME '(' sep1(NAME, ',') ')' ("values" sep1(row, ',') | select) -> Insert
|	"update" NAME "set" sep1(assignment, ',') where?                  -> Update
|	"delete" "from" NAME where?                                       -> Delete
column: NAME NAME ('(' sep1(NUMBER, ',') ')')? constraint* -> Column
constraint: ("primary" "key" | "not" "null" | "unique" | "references" NAME | "default" (NUMBER | TEXT)) -> Constraint
row: '(' sep1(expr, ',') ')' -> Row
assignment: NAME '=' expr -> Assignment
select: "select" "distinct"? sep1(result, ',') "from" table join* where? groups? order? ("limit" NUMBER)? -> Select
result: ('*' | expr ("as" NAME)?) -> Result
table: (NAME | '(' select ')') ("as" NAME)? -> Table
join: "left"? "join" table "on" expr -> Join
where: "where" expr -> Where
groups: "group" "by" sep1(expr, ',') ("having" expr)? -> Groups
order: "order" "by" sep1(key, ',') -> Order
key: expr ("asc" | "desc")? -> Key
when: "when" expr "then" expr -> When
expr:
	(NUMBER | TEXT | "null")                     -> Literal
|	NAME ('.' NAME)?                             -> Name
|	NAME '(' ('*' | sep(expr, ',')) ')'          -> Call
|	'(' (expr | select) ')'                      -> Parenthesized
|	"case" when+ ("else" expr)? "end"            -> Case
|	"not" expr                                   -> Not
|	expr "is" "not"? "null"                      -> IsNull
|	expr "in" '(' (sep1(expr, ',') | select) ')' -> In
|	expr ("or" | "and" | '=' | '<' | '>' | "<=" | ">=" | "<>" | "like" | '+' | '-' | "||" | '*' | '/') expr -> Binary
