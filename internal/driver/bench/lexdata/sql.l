/* The tokens of SQL, over code points. The benchmark puts a rule for each word of keywords.txt first. */
%option case-insensitive
%%
[\pL_][\pL\pN_$]*                           IDENT
\"([^"]|\"\")+\"                            IDENT
'([^']|'')*'                                STRING
[0-9]+("."[0-9]*)?(e[+-]?[0-9]+)?           NUMBER
"$"[0-9]+                                   PARAMETER
[ \t\r\n]+                                  skip
"--".*                                      skip
"/*"([^*]|"*"+[^*/])*"*"+"/"                skip
"<>"|"!="                                   NOT_EQUAL
"<="                                        "<="
">="                                        ">="
"||"                                        "||"
"::"                                        "::"
"<"                                         '<'
">"                                         '>'
"="                                         '='
"+"                                         '+'
"-"                                         '-'
"*"                                         '*'
"/"                                         '/'
"%"                                         '%'
"("                                         '('
")"                                         ')'
","                                         ','
"."                                         '.'
";"                                         ';'
