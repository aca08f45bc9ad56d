%%
\d[\w.]*               NUMBER
@?\w+                  NAME
\"([^"\\\r\n]|\\.)*\"  STRING
'([^'\\\r\n]|\\.)+'    STRING
("//"|"#").*           COMMENT skip
"/*"(?s:.)*?"*/"       COMMENT skip
[ \t\r\n]+             skip
