%{
package p

type node struct {
	op          int
	left, right *node
}

func tree(op int, left, right *node) *node { return &node{op, left, right} }

var root *node
%}
%union {
	v    int
	node *node
	/*more fields*/
}
%token <v> NUMBER STRING NAME EQ NE LE GE AND OR
%token FUNC IF ELSE WHILE RETURN VAR
%type <node> statements statement block else parameters names arguments list
%type <node> expr or and comparison sum product unary postfix primary
%%
program: statements { root = $1 } ;
statements: { $$ = nil } | statements statement { $$ = tree(';', $1, $2) } ;
block: '{' statements '}' { $$ = $2 } ;
statement: VAR NAME '=' expr ';'              { $$ = tree($2, $4, nil) }
         | postfix '=' expr ';'               { $$ = tree('=', $1, $3) }
         | expr ';'
         | IF expr block else                 { $$ = tree(IF, $2, tree(ELSE, $3, $4)) }
         | WHILE expr block                   { $$ = tree(WHILE, $2, $3) }
         | RETURN expr ';'                    { $$ = tree(RETURN, $2, nil) }
         | FUNC NAME '(' parameters ')' block { $$ = tree($2, $4, $6) }
         ;
else: { $$ = nil } | ELSE block { $$ = $2 } ;
parameters: { $$ = nil } | names ;
names: NAME { $$ = tree($1, nil, nil) } | names ',' NAME { $$ = tree($3, $1, nil) } ;
arguments: { $$ = nil } | list ;
list: expr | list ',' expr { $$ = tree(',', $1, $3) } ;
expr: or ;
or: and | or OR and { $$ = tree($2, $1, $3) } ;
and: comparison | and AND comparison { $$ = tree($2, $1, $3) } ;
comparison: sum
          | sum EQ sum  { $$ = tree($2, $1, $3) }
          | sum NE sum  { $$ = tree($2, $1, $3) }
          | sum LE sum  { $$ = tree($2, $1, $3) }
          | sum GE sum  { $$ = tree($2, $1, $3) }
          ;
sum: product | sum '+' product { $$ = tree('+', $1, $3) } | sum '-' product { $$ = tree('-', $1, $3) } ;
product: unary | product '*' unary { $$ = tree('*', $1, $3) } | product '/' unary { $$ = tree('/', $1, $3) } ;
unary: postfix | '-' unary { $$ = tree('-', nil, $2) } | '!' unary { $$ = tree('!', nil, $2) } ;
postfix: primary
       | postfix '(' arguments ')'  { $$ = tree('(', $1, $3) }
       | postfix '[' expr ']'       { $$ = tree('[', $1, $3) }
       | postfix '.' NAME           { $$ = tree($3, $1, nil) }
       ;
primary: NUMBER        { $$ = tree($1, nil, nil) }
       | STRING        { $$ = tree($1, nil, nil) }
       | NAME          { $$ = tree($1, nil, nil) }
       | '(' expr ')'  { $$ = $2 }
       ;
