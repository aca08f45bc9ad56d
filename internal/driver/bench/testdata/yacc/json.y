%union {
	v int
}
%token <v> STRING NUMBER TRUE FALSE NIL
%type <v> value members member elements
%%
top: value { sink = $1 } ;
value: STRING | NUMBER | TRUE | FALSE | NIL
     | '{' '}'           { $$ = 0 }
     | '{' members '}'   { $$ = $2 }
     | '[' ']'           { $$ = 0 }
     | '[' elements ']'  { $$ = $2 }
     ;
members: member | members ',' member { $$ = $1 + $3 } ;
member: STRING ':' value { $$ = $1 + $3 } ;
elements: value | elements ',' value { $$ = $1 + $3 } ;
