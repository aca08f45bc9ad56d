/*
 * The tokens of first-set files, for fsc.y.
 *
 * Whatever starts no token is ILLEGAL, and parser/internal/syntax says why from its text.
 * The patterns are over bytes, because a comment need not be UTF-8.
 */
%option bytes case-insensitive
first    [a-z_.$]|(?u:[^\x00-\x7f\p{White_Space}])
word     ({first}|[0-9\-])+
comment  "/*"([^*]|"*"+[^*/])*
%s COMMENT  /* from fsm-comments to its string, which may have several lines */
%%
transitive                              TRANSITIVE
monolithic                              MONOLITHIC
grammar-name                            GRAMMAR_NAME
name-space                              NAME_SPACE
thread-name                             THREAD_NAME
file-name                               FILE_NAME
no-of-T                                 NO_OF_T
fsm-comments                            FSM_COMMENTS begin(COMMENT)
list-of-native-first-set-terminals      NATIVE_LIST
end-list-of-native-first-set-terminals  END_NATIVE_LIST
list-of-transitive-threads              TRANSITIVE_LIST
end-list-of-transitive-threads          END_TRANSITIVE_LIST
list-of-used-threads                    USED_LIST
end-list-of-used-threads                END_USED_LIST

{first}{word}?  NAME
[0-9]+          NUMBER
{word}          ILLEGAL
"::"            SCOPE

<COMMENT>\"([^"\\]|\\(?s:.))*\"   STRING begin(INITIAL)
<COMMENT>\"([^"\\]|\\(?s:.))*\\?  ILLEGAL
<INITIAL>\"([^"\\\n]|\\.)*\"      STRING
<INITIAL>\"([^"\\\n]|\\.)*\\?     ILLEGAL
'([^'\\\n]|\\.)*'                 CHARACTER
'([^'\\\n]|\\.)*\\?               ILLEGAL

[\t-\r ]+             skip
(?u:\p{White_Space})  skip
"//".*                skip
{comment}"*"+"/"      skip
{comment}"*"*         ILLEGAL  /* it is never closed */
.                     ILLEGAL
