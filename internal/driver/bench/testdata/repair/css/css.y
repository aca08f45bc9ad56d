// Most of CSS, on which repair is measured.
%token NAME HASH NUMBER TEXT URL AT_NAME
%%
sheet: (rule | at_rule)* -> Sheet
rule: sep1(selector, ',') block -> Rule
block: '{' (declaration ';' | ';')* declaration? '}' -> Block
declaration: NAME ':' sep1(value, ',') ('!' NAME)? -> Declaration
value: (term | '/')+ -> Value
term: (NAME | HASH | NUMBER | TEXT | URL) -> Term | NAME %adjacent '(' sep(value, ',') ')' -> Function
selector: part+ (('>' | '+' | '~') part+)* -> Selector
part:
	(NAME | HASH | '*' | '.' %adjacent NAME)                               -> Simple
|	(':' | "::") %adjacent NAME ('(' (sep1(selector, ',') | NUMBER+) ')')? -> Pseudo
|	'[' NAME (('=' | "^=" | "$=" | "*=" | "~=" | "|=") (NAME | TEXT))? ']' -> Attribute
at_rule:
	"@media" sep1(query, ',') '{' rule* '}'      -> Media
|	"@font-face" block                           -> FontFace
|	("@keyframes" | AT_NAME) NAME '{' frame* '}' -> Keyframes
query: (NAME | '(' declaration ')')+ -> Query
frame: sep1(NAME | NUMBER, ',') block -> Frame
