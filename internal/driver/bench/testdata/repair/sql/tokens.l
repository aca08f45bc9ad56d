%%
[A-Za-z_]\w*   NAME
\d+("."\d+)?   NUMBER
\'[^'\r\n]*\'  TEXT
"--".*         COMMENT skip
[ \t\r\n]+     skip
