// The tokens of ANTLR 4's grammar files.

blank    [ \t\r\n\f]
name     [\pL][\pL\pN\pM_\u00B7\u203F\u2040]*
comment  "/*"(?s:.)*?"*/"
gap      ({blank}|"//".*\n|"/*"([^*]|"*"+[^*/])*"*"+"/")*
string   \"([^"\\\n]|\\.)*\"|\'([^'\\\n]|\\.)*\'

%x IN_ACTION NESTED_ACTION BEFORE_ARGUMENTS IN_ARGUMENTS NESTED_ARGUMENTS

%%

{blank}+                  skip
"//"[^\r\n]*              COMMENT skip
{comment}                 COMMENT skip
"/*"                      error("this comment has no closing */")
"options"{gap}"{"         OPTIONS
"tokens"{gap}"{"          TOKENS
"channels"{gap}"{"        CHANNELS
{name}                    NAME
[0-9]+                    NUMBER
\'([^'\\\r\n]|\\.)*\'     LITERAL
\'([^'\\\r\n]|\\.)*       error("this literal has no closing quote on its line")
"["([^\]\\\r\n]|\\.)*"]"  SET
"["([^\]\\\r\n]|\\.)*     error("this set has no closing ] on its line")
"{"                       more() push(IN_ACTION)
"}"                       '}'

// A bracket starts a set of characters, except after a word in lower case.
"returns"/{blank}*"["            "returns" push(BEFORE_ARGUMENTS)
"locals"/{blank}*"["             "locals" push(BEFORE_ARGUMENTS)
"catch"/{blank}*"["              "catch" push(BEFORE_ARGUMENTS)
\p{Ll}[\pL\pN\pM_]*/{blank}*"["  NAME push(BEFORE_ARGUMENTS)

<BEFORE_ARGUMENTS>{blank}+  skip
<BEFORE_ARGUMENTS>"["       more() begin(IN_ARGUMENTS)

<IN_ARGUMENTS>"]"                                          ARGUMENTS pop
<NESTED_ARGUMENTS>"]"                                      more() pop
<IN_ARGUMENTS,NESTED_ARGUMENTS>"["                         more() push(NESTED_ARGUMENTS)
<IN_ARGUMENTS,NESTED_ARGUMENTS>{string}|\\?(?s:.)|[\w\s]+  more()
<IN_ARGUMENTS,NESTED_ARGUMENTS><<EOF>>                     error("these arguments have no closing ]")

// An action is one token, up to the brace that matches its first.
<IN_ACTION>"}"                                              ACTION pop
<NESTED_ACTION>"}"                                          more() pop
<IN_ACTION,NESTED_ACTION>"{"                                more() push(NESTED_ACTION)
<IN_ACTION,NESTED_ACTION>{comment}                          more()
<IN_ACTION,NESTED_ACTION>{string}|"//".*|\\?(?s:.)|[\w\s]+  more()
<IN_ACTION,NESTED_ACTION><<EOF>>                            error("this action has no closing }")
