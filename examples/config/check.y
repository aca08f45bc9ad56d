// width, 2height < 4096
%{
import "slices"
%}

%thread check
%import expr
%type <[]float64> values

%%

check:
	values '<' expr {
		if most := slices.Max($values); most >= $expr {
			return @values.Errorf("%v is not below %v", most, $expr)
		}
	}
|	values '>' expr {
		if least := slices.Min($values); least <= $expr {
			return @values.Errorf("%v is not above %v", least, $expr)
		}
	}

values:
	expr            { $$ = []float64{$1} }
|	values ',' expr { $$ = append($1, $3) }
