// The tokens of ANTLR 4's grammar files.

blank    [ \t\r\n\f]
name     [\pL][\pL\pN\pM_\u00B7\u203F\u2040]*
comment  "/*"(?s:.)*?"*/"
gap      ({blank}|"//".*\n|"/*"([^*]|"*"+[^*/])*"*"+"/")*
string   \"([^"\\\n]|\\.)*\"|\'([^'\\\n]|\\.)*\'

%x ACTION BEFORE_ARGUMENTS ARGUMENTS

%%

{blank}+                skip
"//"[^\r\n]*            COMMENT skip
{comment}               COMMENT skip
"/*"                    error("this comment has no closing */")
"options"{gap}"{"    OPTIONS
"tokens"{gap}"{"     TOKENS
"channels"{gap}"{"   CHANNELS
{name}                  NAME
[0-9]+                  NUMBER
\'([^'\\\r\n]|\\.)*\'   LITERAL
\'([^'\\\r\n]|\\.)*     error("this literal has no closing quote on its line")
"["([^\]\\\r\n]|\\.)*"]" SET
"["([^\]\\\r\n]|\\.)*   error("this set has no closing ] on its line")
"{"                     '{' push(ACTION)
"}"                     '}'

// A bracket starts a set of characters, except after a word in lower case.
"returns"/{blank}*"["   "returns" push(BEFORE_ARGUMENTS)
"locals"/{blank}*"["    "locals" push(BEFORE_ARGUMENTS)
"catch"/{blank}*"["     "catch" push(BEFORE_ARGUMENTS)
\p{Ll}[\pL\pN\pM_]*/{blank}*"[" NAME push(BEFORE_ARGUMENTS)

<BEFORE_ARGUMENTS>{blank}+ skip
<BEFORE_ARGUMENTS>"["   '[' begin(ARGUMENTS)

<ARGUMENTS>"["          '[' push(ARGUMENTS)
<ARGUMENTS>"]"          ']' pop

<ACTION>"{"             '{' push(ACTION)
<ACTION>"}"             '}' pop
<ACTION>"//".*          CODE
<ACTION>{comment}       CODE

<ACTION,ARGUMENTS>{string}|\\?(?s:.)|[\w\s]+ CODE
