%%
[A-Za-z_]\w*                                             NAME
0[xX][0-9A-Fa-f]+|(\d+("."\d*)?|"."\d+)([eE][+\-]?\d+)?  NUMBER
\"([^"\\\r\n]|\\.)*\"|\'([^'\\\r\n]|\\.)*\'              TEXT
"//".*|"/*"(?s:.)*?"*/"                                  COMMENT skip
[ \t\r\n]+                                               skip
