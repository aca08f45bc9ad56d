name  [\pL_][\pL\pN_]*
%x STRING
%%
{name}             NAME
[0-9]+(\.[0-9]+)?  NUMBER
"+"                '+'
"-"                '-'
"*"                '*'
"/"                '/'
"^"                '^'
"("                '('
")"                ')'
"="                '='
"<"                '<'
">"                '>'
","                ','
\r\n?|\n           '\n'
[ \t\uFEFF]+       skip
#[^\r\n]*          skip

\"                    '"' push(STRING)
<STRING>[^"$\\\r\n]+  CHARS
<STRING>\\["$\\]      ESCAPE
<STRING>"$"{name}     VARIABLE
<STRING>"${"          OPEN push(INITIAL)
"}"                   '}' pop
<STRING>\"            '"' pop
<STRING>\r\n?|\n      '\n' pop
