name  [\pL_][\pL\pN_]*
%x STRING
%%
{name}              NAME
[0-9]+(\.[0-9]+)?   NUMBER
"+"                 '+'
"-"                 '-'
"*"                 '*'
"/"                 '/'
"^"                 '^'
"("                 '('
")"                 ')'
"="                 '='
"<"                 '<'
">"                 '>'
","                 ','
\r?\n               '\n'
[ \t\uFEFF]+        skip
#[^\n]*             skip

\"                  '"' push(STRING)
<STRING>[^"$\\\n]+  CHARS
<STRING>\\["$\\]    ESCAPE
<STRING>"$"{name}   VARIABLE
<STRING>"${"        OPEN push(INITIAL)
"}"                 '}' pop
<STRING>\"          '"' pop
<STRING>\n          '\n' pop
