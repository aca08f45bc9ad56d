%%
"url("[^"')\r\n]*")"                         URL
-?-?[A-Za-z_][\w-]*                          NAME
"#"[\w-]+                                    HASH
[+\-]?(\d+|\d*"."\d+)([A-Za-z]+|"%")?        NUMBER
\"([^"\\\r\n]|\\.)*\"|\'([^'\\\r\n]|\\.)*\'  TEXT
"@"[\w-]+                                    AT_NAME
"/*"(?s:.)*?"*/"                             COMMENT skip
[ \t\r\n]+                                   skip
