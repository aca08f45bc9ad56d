/*
 * The tokens of the control file, for control.y. See fsc.l for ILLEGAL.
 */
%option bytes case-insensitive
first    [a-z_.$]|(?u:[^\x00-\x7f\p{White_Space}])
word     ({first}|[0-9\-])+
comment  "/*"([^*]|"*"+[^*/])*
blank    [\t\v-\r ]|(?u:[^\x00-\x7f\P{White_Space}])
%x RAW
%%
file-of-T-alphabet  FILE_OF_T_ALPHABET
emitfile            EMITFILE
preamble            PREAMBLE begin(RAW)
end-preamble        END_PREAMBLE
{word}              ILLEGAL

/* In a path a backslash is a separator, and escapes nothing. */
\"[^"\n]*\"  STRING
\"[^"\n]*    ILLEGAL

<RAW>{blank}*end-preamble{blank}*\n?  END_PREAMBLE begin(INITIAL)
<RAW>.+\n?|\n                         RAW_LINE

[\t-\r ]+             skip
(?u:\p{White_Space})  skip
"//".*                skip
{comment}"*"+"/"      skip
{comment}"*"*         ILLEGAL  /* it is never closed */
.                     ILLEGAL
