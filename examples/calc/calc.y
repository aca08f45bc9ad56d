// A line of the calculator: an expression, or let and a name for its value.
%import expr
%token LET "let" NAME
%type <float64> line

%%

line:
	expr
|	"let" NAME '=' expr {
		vars[$2.Text] = $4
		$$ = $4
	}
