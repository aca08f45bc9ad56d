package engine
type YyTokenKind int; const yyInvalid=1
