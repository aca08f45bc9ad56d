package lr

import (
	"iter"
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Condition is a test of the input at one place of a rule.
type Condition struct {
	Kind      ConditionKind
	IsNegated bool // the condition holds where the test fails: %sameline and !x

	// Sequences are those of [Ahead], in ascending order. None is empty, or starts with another.
	Sequences [][]Sym
}

// A ConditionKind says what a [Condition] looks at.
type ConditionKind uint8

// The kinds of condition.
const (
	Newline  ConditionKind = iota // a line ends between the last token and the next, or the input starts or ends
	Adjacent                      // nothing lies between them
	Ahead                         // the next tokens are one of some sequences
)

// TestedTokens yields the tokens that conditions look for, each with the place of its condition.
func (g *Grammar) TestedTokens() iter.Seq2[Sym, diag.Span] {
	return func(yield func(Sym, diag.Span) bool) {
		for _, symbol := range g.Symbols[g.Terminals:] {
			if symbol.Condition == nil {
				continue
			}
			for _, t := range slices.Concat(symbol.Condition.Sequences...) {
				if t > Unknown && !yield(t, symbol.Span) {
					return
				}
			}
		}
	}
}

func (r *resolver) declareTested(condition *lower.Term) {
	for _, tokens := range condition.Sequences {
		for _, token := range tokens {
			r.declareImplied(token.Name())
		}
	}
}

// conditionOf returns what a helper tests, or nil if it is no condition.
func (r *resolver) conditionOf(t *lower.Term) *Condition {
	switch {
	case t.Kind != lower.Condition:
		return nil
	case t.Key() == ast.Adjacent:
		return &Condition{Kind: Adjacent}
	case ast.IsCondition(t.Key()):
		return &Condition{Kind: Newline, IsNegated: t.Key() == ast.Sameline}
	}
	c := &Condition{Kind: Ahead, IsNegated: t.IsNegated}
	for _, tokens := range t.Sequences {
		var sequence []Sym
		for _, token := range tokens {
			sequence = append(sequence, r.testedToken(token.Name()))
		}
		c.Sequences = append(c.Sequences, sequence)
	}
	slices.SortFunc(c.Sequences, slices.Compare)
	return c
}

func (r *resolver) testedToken(name ast.Name) Sym {
	s := r.use(name)
	if s == Error || s == Unknown {
		r.diags.Errorf(name.Span, "bad-condition", "only tokens of the input can be looked for, and %s is not one", name.Text)
	}
	return orUnknown(s)
}
