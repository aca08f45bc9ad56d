%%
\w+             NAME
"<"[\w+\-]+">"  KEY_NAME
\"[^"\r\n]*\"   TEXT
("//"|"#").*    COMMENT skip
[ \t\r\n]+      skip
