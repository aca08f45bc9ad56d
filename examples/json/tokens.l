PLAIN   [^"\\\x00-\x1f]
ESCAPE  \\(["\\/bfnrt]|u[0-9A-Fa-f]{4})
LETTER  [A-Za-z_$\u00C0-\u1FFF\u3040-\uD7FF]
%%
\"({PLAIN}|{ESCAPE})*\"                         STRING
\"([^"\\\r\n]|\\[^\r\n])*\"                     error("a string cannot hold this escape or control character")
\"([^"\\\r\n]|\\[^\r\n])*                       error("unclosed string")
-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?  NUMBER
[ \t\r\n]+                                      skip

// What other languages allow.
\'[^'\r\n]*\'|"“"[^”\r\n]*"”"                   error("a string needs plain double quotes")
{LETTER}({LETTER}|\d)*                          error("this word is not in double quotes")
[-+]?\.?[0-9][\w.]*                             error("write a number as 7, -0.5 or 1e3")
"//".*|"/*"([^*\r\n]|"*"+[^*/\r\n])*("*"+"/")?  error("JSON has no comments")
