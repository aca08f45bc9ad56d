%%
[A-Za-z]\w*    NAME
[0-9]+         NUMBER
\'[^'\r\n]*\'  TEXT
"{"[^}]*"}"    COMMENT skip
[ \t\r\n]+     skip
