%%
[A-Za-z_]\w*             NAME
([^ \t\r\n()#"\\]|\\.)+  WORD
\"([^"\\]|\\(?s:.))*\"   TEXT
"#["(?<level>=*)"["      COMMENT skip until("]"\k<level>"]")
"#"([^[\r\n][^\r\n]*)?   COMMENT skip
[ \t\r\n]+               skip
