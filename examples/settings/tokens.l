%%
[^ \t\r\n="#]+               WORD
\"([^"\\\r\n]|\\[^\r\n])*\"  STRING
#[^\r\n]*                    COMMENT skip
[ \t\r\n]+                   skip
