// Arithmetic in which 2x and (a + b)(a - b) are products.
// The config example builds this file too.
%{
import (
	"math"
	"strconv"
)
%}

%thread expr
%parse-param {vars map[string]float64}
%token NUMBER NAME
%type <float64> sum product signed power atom

%%

sum:
	product
|	sum '+' product { $$ = $1 + $3 }
|	sum '-' product { $$ = $1 - $3 }

product:
	signed
|	product power      { $$ = $1 * $2 } // not signed, so that a -b is a difference
|	product '*' signed { $$ = $1 * $3 }
|	product '/' signed {
		if $3 == 0 {
			return @3.Errorf("division by zero")
		}
		$$ = $1 / $3
	}

signed:
	power
|	'-' signed { $$ = -$2 }

power:
	atom
|	atom '^' signed { $$ = math.Pow($1, $3) }

atom:
	'(' sum ')' { $$ = $2 }
|	NUMBER {
		number, err := strconv.ParseFloat($1.Text, 64)
		$$ = number
		return err
	}
|	NAME {
		value, ok := vars[$1.Text]
		if !ok {
			return @1.Errorf("no number is called %s", $1.Text)
		}
		$$ = value
	}
