package lower

import "github.com/weft-lr/weft/diag"

// The limits of lowering. A few words of notation can stand for more rules than a machine can hold.
const (
	// MaxGrowth bounds the terms, rules and symbols that the notation adds to a file, a hundred times what a grammar of Go needs.
	MaxGrowth = 500_000

	// MaxDepth and MaxText bound the nesting and the text of a term. A rule that passes
	// itself ever larger arguments reaches one of them.
	MaxDepth = 200
	MaxText  = 64 << 10
)

// spend counts work against MaxGrowth, and reports whether lowering may go on.
func (l *lowering) spend(size int, at diag.Span) bool {
	l.budget -= size
	if l.budget < 0 {
		l.stop(at, "too-large", "written out, the rules grow by more than the limit of %d symbols", MaxGrowth).
			Fixf("make a plain rule of some of the options, groups or %%inline rules here")
	}
	return !l.stopped
}

// stop reports the first limit that is passed. Later ones follow from it.
func (l *lowering) stop(at diag.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := l.errorf(at, code, format, args...)
	l.stopped = true
	return d
}

// measure works out how large a term is, and holds that against the limits.
func (l *lowering) measure(t *Term) *Term {
	for _, operand := range t.Operands {
		t.depth = max(t.depth, operand.depth+1)
	}
	if !t.IsSymbol() && t.Kind != Option {
		t.ways = 0
	}
	t.isCondition = t.isCondition || hasOnlyConditions(t.Alternatives)
	for _, a := range t.Alternatives {
		t.ways = min(t.ways+a.ways(), MaxGrowth+1)
		for _, inner := range a.Terms {
			t.size, t.depth = min(t.size+inner.size, MaxGrowth+1), max(t.depth, inner.depth+1)
		}
	}
	switch {
	case t.depth <= MaxDepth && len(t.key) <= MaxText:
		l.spend(len(t.key)/bytesPerTerm, t.Span)
	case l.expanding != nil && l.expanding.definition != nil && !l.expanding.definition.isList:
		name := l.expanding.definition.name()
		l.stop(t.Span, "endless-expansion", "%s never stops expanding: its arguments grow each time", name.Text).
			Notef(name.Span, "its rules start here").Fixf("pass its parameters on as they are")
	default:
		l.stop(t.Span, "too-large", "this is nested more than %d deep, or longer than %d bytes", MaxDepth, MaxText).Fixf("make a plain rule of a part of it")
	}
	if l.stopped {
		t.Text, t.key = "", "" // or else they would go on growing
	}
	return t
}

// bytesPerTerm is how much text costs as much as a term does.
const bytesPerTerm = 100

// ways returns how many plain rules an alternative stands for, or a number past MaxGrowth.
func (a *Alternative) ways() int {
	ways := 1
	for _, t := range a.Terms {
		ways = int(min(int64(ways)*int64(t.ways), MaxGrowth+1))
	}
	return ways
}

// expansionCost bounds the pieces in all the ways through an alternative.
func (a *Alternative) expansionCost() int {
	ways := a.ways()
	cost := max(1, ways-1) // a rule costs something even if its terms are few
	for _, t := range a.Terms {
		cost = min(cost+t.cost(ways), 2*MaxGrowth)
	}
	return cost
}

// cost returns how many pieces a term has in all, if it occurs in so many plain rules, or a number past MaxGrowth.
func (t *Term) cost(rules int) int {
	return int(min(int64(rules)*int64(t.size)/int64(max(1, min(t.ways, len(t.Alternatives)))), 2*MaxGrowth))
}
