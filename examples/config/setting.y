// width, height = 2size
%thread setting
%import expr text
%token NAME
%type <[]string> names

%%

setting:
	names '=' expr {
		for _, name := range $names {
			settings[name] = format($expr)
			vars[name] = $expr
		}
	}
|	names '=' text {
		for _, name := range $names {
			settings[name] = $text
			delete(vars, name)
		}
	}

names:
	NAME           { $$ = []string{$1.Text} }
|	names ',' NAME { $$ = append($1, $3.Text) }
