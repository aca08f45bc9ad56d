/* The tokens of Go. Keywords and operators are quoted in the grammar, and need no rule. */
%terminator ';' NAME INT FLOAT IMAGINARY RUNE STRING
%terminator ';' "break" "continue" "fallthrough" "return" "++" "--" ')' ']' '}'

letter      [\pL_]
hex         [0-9a-fA-F]
digits      [0-9](_?[0-9])*
hex_digits  {hex}(_?{hex})*
integer     0|[1-9](_?[0-9])*|0[bB](_?[01])+|0[oO]?(_?[0-7])+|0[xX]_?{hex_digits}

exponent  [eE][+-]?{digits}
decimal   ({digits}"."{digits}?|"."{digits}){exponent}?|{digits}{exponent}
mantissa  _?{hex_digits}("."{hex_digits}?)?|"."{hex_digits}
float     {decimal}|0[xX]{mantissa}[pP][+-]?{digits}

/* An escape names no surrogate, and nothing above U+10FFFF. */
basic   {hex}{-}[dD]{hex}{3}|[dD][0-7]{hex}{2}
escape  \\([abfnrtv\\]|[0-3][0-7]{2}|x{hex}{2}|(u|U0000){basic}|U00(0[1-9a-fA-F]|10){hex}{4})
%%
[ \t\r\n]+           skip
"//"(\r*[^\0\r\n])*  COMMENT skip
"/*"[^\0]*?"*/"      COMMENT skip

{letter}({letter}|\p{Nd})*       NAME
{integer}                        INT
{float}                          FLOAT
({digits}|{integer}|{float})i    IMAGINARY
"'"([^\0'\\\n]|{escape}|\\')"'"  RUNE
\"([^\0"\\\n]|{escape}|\\\")*\"  STRING
`[^\0`]*`                        STRING

/* These win only where none of the rules above matches as much. */
\"([^\0"\\\n]|\\.)*\"             error("unknown escape in this string; write \\\\ for a backslash")
\"([^"\\\n]|\\.)*\"|`[^`]*`|'\0'  error("Go text cannot hold a NUL; write \\x00 in a string")
"/*"(?s:.)*?"*/"                  error("Go text cannot hold a NUL, not even in a comment")
"'"([^'\\\n]|\\.)*"'"             error("a rune is one character; a string needs double quotes")
\"([^"\\\r\n]|\\.)*               error("this string is not closed on its line")
"'"([^'\\\r\n]|\\.)*              error("this rune is not closed")
`[^`\r\n]*                        error("this raw string is not closed")
"/*"([^*\r\n]|"*"+[^*/\r\n])*     error("this comment is not closed")
0[0-9]+                           error("a number that starts with 0 is octal, and has no 8 or 9")
