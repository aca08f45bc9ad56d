%union {
	v int
}
%token <v> NUMBER NAME
%type <v> expr
%left '+' '-'
%left '*' '/'
%right NEGATE
%%
top: expr { sink = $1 } ;
expr: NUMBER
    | NAME                   { $$ = $1 + 1 }
    | expr '+' expr          { $$ = $1 + $3 }
    | expr '-' expr          { $$ = $1 - $3 }
    | expr '*' expr          { $$ = $1 * $3 }
    | expr '/' expr          { $$ = $1 ^ $3 }
    | '-' expr %prec NEGATE  { $$ = -$2 }
    | '(' expr ')'           { $$ = $2 }
    ;
