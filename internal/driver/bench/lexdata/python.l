/* The tokens of Python. */
%layout NEWLINE INDENT DEDENT '(' ')' '[' ']' '{' '}'
prefix   (?i:[rbuf]|rb|br|rf|fr)?
escape   \\(\r\n|(?s:.))
digits   [0-9][0-9_]*
%%
\r?\n                                                       NEWLINE
[ \t\f]+                                                    skip
\\\r?\n                                                     skip
#[^\r\n]*                                                   COMMENT skip
and|as|assert|break|class|continue|def|del|elif|else        KEYWORD
except|finally|for|from|if|import|in|is|lambda|not|or       KEYWORD
pass|raise|return|try|while|with|yield|None|True|False      KEYWORD
[\p{XID_Start}_]\p{XID_Continue}*                           NAME
0[xXoObB][0-9a-fA-F_]+                                      NUMBER
({digits}("."[0-9_]*)?|"."{digits})([eE][+-]?{digits})?[jJ]?  NUMBER
{prefix}\"([^"\\\n]|{escape})*\"                            STRING
{prefix}'([^'\\\n]|{escape})*'                              STRING
{prefix}\"\"\"([^\\]|{escape})*?\"\"\"                      STRING
{prefix}'''([^\\]|{escape})*?'''                            STRING
[-+*/%&|^@<>=:]=?|[~,.;]|"!="|"->"|"..."                    OPERATOR
("**"|"//"|"<<"|">>")=?                                     OPERATOR
