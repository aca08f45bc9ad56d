/* The tokens of JSON, over bytes. */
%option bytes
escape  \\(["\\/bfnrt]|u[0-9a-fA-F]{4})
%%
[ \t\r\n]+                                      skip
\"([^"\\\x00-\x1f]|{escape})*\"                 STRING
-?(0|[1-9][0-9]*)("."[0-9]+)?([eE][+-]?[0-9]+)? NUMBER
"true"                                          TRUE
"false"                                         FALSE
"null"                                          NULL
"{"                                             '{'
"}"                                             '}'
"["                                             '['
"]"                                             ']'
":"                                             ':'
","                                             ','
