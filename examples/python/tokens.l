/* The tokens of Python. Keywords and operators are quoted in the grammar, and need no rule.
   Comments and strings may hold any bytes, since a file can declare an encoding other than UTF-8. */
%option bytes
%layout NEWLINE INDENT DEDENT '(' ')' '[' ']' '{' '}'

digits    [0-9](_?[0-9])*
integer   [1-9](_?[0-9])*|0(_?0)*|0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX](_?[0-9a-fA-F])+
exponent  [eE][+-]?{digits}
float     ({digits}"."{digits}?|"."{digits}){exponent}?|{digits}{exponent}

escape  \\(\r\n|(?s:.))
single  '([^'\\\r\n]|{escape})*
double  \"([^"\\\r\n]|{escape})*
long    '''('{0,2}([^'\\]|{escape}))*'''|\"\"\"(\"{0,2}([^"\\]|{escape}))*\"\"\"
quoted  {single}'|{double}\"|{long}
prefix  (?i:[rubf]|[bf]r|r[bf])
%%
\r\n?|\n        NEWLINE
[ \t\f]+        skip
\\(\r\n?|\n)\z  error("the file ends after this backslash")
\\(\r\n?|\n)    skip
#[^\r\n]*       COMMENT skip

(?u:[\p{XID_Start}_]\p{XID_Continue}*)  NAME
{integer}|{float}                       NUMBER
({digits}|{float})[jJ]                  IMAGINARY
(?i:[ru]?){quoted}                      STRING
(?i:b|br|rb){quoted}                    BYTES
(?i:f|fr|rf){quoted}                    FSTRING

/* These win only where none of the rules above matches as much. */
{prefix}?({single}|{double})             error("this string is not closed on its line")
{prefix}?('''[^'\r\n]*|\"\"\"[^"\r\n]*)  error("this string is not closed; it needs three quotes")
"&&"                                     error("write 'and' for &&")
"||"                                     error("write 'or' for ||")
"!"                                      error("write 'not' for !")
0{digits}                                error("a number cannot start with 0; write 0o for octal")
