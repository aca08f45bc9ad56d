package lower

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// condition gives a condition its helper, whose one rule is empty.
func (l *lowering) condition(t *Term) *Term {
	t.isCondition = true
	l.enlist(l.measure(t), &Helper{Alternatives: []*Alternative{implied(t.Span)}})
	return t
}

// lookAhead makes &x or !x. Those that look for the same tokens are one helper, however they are spelled.
func (l *lowering) lookAhead(kind ast.FormKind, at diag.Span, operand *Term) *Term {
	t := spell(kind, "", operand).term(Condition, at)
	t.Sequences, t.IsNegated = l.sequencesOf(operand), kind == ast.NotAhead
	t.key = kind.Spell("", keyOfSequences(t.Sequences))
	return l.condition(t)
}

func keyOfSequences(sequences [][]*Term) string {
	var keys []string
	for _, tokens := range sequences {
		_, inner := spellAll(tokens)
		keys = append(keys, strings.Join(inner, " "))
	}
	return ast.Group.Spell("", keys...)
}

// sequencesOf returns the ways through the operand of &, ! or ~, but for those that start with another.
func (l *lowering) sequencesOf(operand *Term) (shortest [][]*Term) {
	if !l.spend(operand.cost(operand.ways), operand.Span) {
		return nil
	}
	var all [][]*Term
	for _, way := range ways(operand) {
		all = append(all, l.tokensOf(way, nil))
		if way.Length == 0 {
			l.errorf(operand.Span, "bad-condition", "%s can be empty, so there is nothing to look for", operand.Text).
				Fixf("give each of its alternatives at least one token")
		}
	}
	compare := func(a, b []*Term) int {
		return slices.CompareFunc(a, b, func(a, b *Term) int { return strings.Compare(a.key, b.key) })
	}
	slices.SortFunc(all, compare)
	for _, next := range all {
		if last := len(shortest) - 1; last < 0 || compare(shortest[last], next[:min(len(next), len(shortest[last]))]) != 0 {
			shortest = append(shortest, next)
		}
	}
	return shortest
}

// tokensOf appends the symbols of a way through the operand of &, ! or ~.
func (l *lowering) tokensOf(way Piece, tokens []*Term) []*Term {
	if way.Label.Text != "" {
		l.errorf(way.Label.Span, "bad-condition", "%s is only looked for, so it has no value to name", way.Text).Fixf("remove the name")
	}
	if !way.IsSymbol() {
		for _, inner := range way.Pieces {
			tokens = l.tokensOf(inner, tokens)
		}
		return tokens
	}
	if way.Kind != Token || ast.IsSpecial(way.Text) {
		fault := l.errorf(way.Span, "bad-condition", "only tokens can be looked for, and %s is not one", way.Text)
		if way.Kind == Nonterminal {
			fault.Fixf("list the tokens, or make %s %%inline", way.Text)
		}
	}
	return append(tokens, way.Term)
}

// hasOnlyConditions reports whether some alternatives have a condition, and nothing else.
func hasOnlyConditions(alternatives []*Alternative) bool {
	return slices.ContainsFunc(alternatives, func(a *Alternative) bool { return len(a.Terms) > 0 }) &&
		!slices.ContainsFunc(alternatives, func(a *Alternative) bool { return !a.IsEmpty() || a.Source.Action != nil || a.Source.Node.Text != "" })
}
