%%
(\d+"."?\d*|"."\d+)([eE][+-]?\d+)?  NUMBER
\$?\w+                              NAME
\"([^"\\]|\\(?s:.))*\"              STRING
"<"[^>\r\n]*">"                     PATH
"//".*                              COMMENT skip
"/*"(?s:.)*?"*/"                    COMMENT skip
[ \t\r\n]+                          skip
