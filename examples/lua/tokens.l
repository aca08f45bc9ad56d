// The tokens of Lua 5.4. Its strings and comments may hold any bytes.
%option bytes

digit    [0-9]
hex      [0-9a-fA-F]
decimal  ({digit}+"."?{digit}*|"."{digit}+)([eE][-+]?{digit}+)?
sixteen  0[xX]({hex}+"."?{hex}*|"."{hex}+)([pP][-+]?{digit}+)?
space    [ \t\r\n\f\v]
escape   \\([abfnrtv\\"']|\r\n?|\n\r?|z{space}*|x{hex}{2}|{digit}{1,3}|"u{"{hex}+"}")
any      (?s:.)
opener   "["(?<level>=*)"["
%%
[A-Za-z_]\w*                 NAME
{decimal}|{sixteen}          NUMBER
({decimal}|{sixteen})[\w.]+  error("malformed number")

\"([^"\\\r\n]|{escape})*\"  STRING
\'([^'\\\r\n]|{escape})*\'  STRING
{opener}                    STRING until("]"\k<level>"]")
\"([^"\\\r\n]|\\{any})*\"   error("unknown escape in a string")
\'([^'\\\r\n]|\\{any})*\'   error("unknown escape in a string")
\"([^"\\\r\n]|\\{any})*     error("unclosed string")
\'([^'\\\r\n]|\\{any})*     error("unclosed string")

// What other languages allow.
"!="            error("write '~=' for !=")
"&&"            error("write 'and' for &&")
"||"            error("write 'or' for ||")
"!"             error("write 'not' for !")
[-+*/]"="|"++"  error("Lua has no such shorthand; write it out, as in x = x + 1")

"--"{opener}                   COMMENT skip until("]"\k<level>"]")
"--"([^[\r\n][^\r\n]*)?        COMMENT skip
"--[""="*([^[=\r\n][^\r\n]*)?  COMMENT skip
\A"#"[^\r\n]*                  COMMENT skip
{space}+                       skip
