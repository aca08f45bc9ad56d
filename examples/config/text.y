// "http://$host:${port + 1}/"
%thread text
%import expr
%token CHARS ESCAPE VARIABLE OPEN "${"
%type <string> text part
%type <[]byte> parts

%%

text:
	'"' parts '"' { $$ = string($2) }

parts:
	%empty
|	parts part { $$ = append($1, $2...) }

part:
	CHARS         { $$ = $1.Text }
|	ESCAPE        { $$ = $1.Text[1:] }
|	"${" expr '}' { $$ = format($2) }
|	VARIABLE {
		value, ok := settings[$1.Text[1:]]
		if !ok {
			return @1.Errorf("%s is not set", $1.Text)
		}
		$$ = value
	}
