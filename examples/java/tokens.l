/* The tokens of Java 21. Keywords and operators need no rules. */
hex       [0-9a-fA-F]
unicode   \\u+{hex}{4}
start     [\pL\p{Nl}\p{Sc}\p{Pc}]|{unicode}
part      {start}|[\p{Nd}\p{Mn}\p{Mc}\p{Cf}]
digits    [0-9]([0-9_]*[0-9])?
hexes     {hex}([0-9a-fA-F_]*{hex})?
exponent  [eE][+-]?{digits}
escape    (\\|\\u+005[cC])([btnfrs"'\\]|[0-3]?[0-7]{1,2}|\\u+005[cC])|{unicode}
%%
"const"|"goto"|"_"  error("this word is reserved")
{start}{part}*      IDENTIFIER

(0|[1-9](_*{digits})?|0_*[0-7]([0-7_]*[0-7])?)[lL]?            INTEGER
(0[xX]{hexes}|0[bB][01]([01_]*[01])?)[lL]?                     INTEGER
({digits}"."{digits}?|"."{digits}){exponent}?[fFdD]?           FLOAT
{digits}({exponent}[fFdD]?|[fFdD])                             FLOAT
0[xX]({hexes}"."?|{hexes}?"."{hexes})[pP][+-]?{digits}[fFdD]?  FLOAT

"'"([^'\\\r\n]|{escape})"'"                                   CHARACTER
\"([^"\\\r\n]|{escape})*\"                                    STRING
\"{3}[ \t\f]*[\r\n](\"{0,2}([^"\\]|{escape}|\\[\r\n]))*\"{3}  TEXT_BLOCK

"//"[^\r\n]*                COMMENT skip
"/*"([^*]|\*+[^*/])*\*+"/"  COMMENT skip
"/*"([^*]|\*+[^*/])*\**     error("this comment is not closed")
[ \t\f\r\n]+                skip
