/*
 * The tokens of the alphabet, for the participle grammar in parser/internal/alphabet. See fsc.l for ILLEGAL.
 */
%option bytes case-insensitive
first    [a-z_.$]|(?u:[^\x00-\x7f\p{White_Space}])
word     ({first}|[0-9\-])+
comment  "/*"([^*]|"*"+[^*/])*
single   '([^'\\\n]|\\.)*
double   \"([^"\\\n]|\\.)*
%%
T-alphabet                           BEGIN
end-T-alphabet                       END
{first}{word}?|{single}'|{double}\"  NAME
{word}|({single}|{double})\\?        ILLEGAL

[\t-\r ]+             skip
(?u:\p{White_Space})  skip
"//".*                skip
{comment}"*"+"/"      skip
{comment}"*"*         ILLEGAL  /* it is never closed */
.                     ILLEGAL
