package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/parser/ast"
)

// Written out, n options are 2ⁿ rules. There are two ways to keep that from happening.
//
// The rest of an alternative can become a helper, its tail. A tail is reduced just where the
// whole would have been, so it adds no conflict, but an action could not reach the values in it:
//
//	a: b? c? d? e?    becomes    a: b? c? tail    and    tail: d? e?
//
// Or an option can become a helper of its own. It keeps its value, but is reduced before the
// parser has seen what follows, which can be a conflict.

// How many plain rules an alternative may stand for.
const (
	mostWays  = 4096 // where a helper might add a conflict; twelve options
	someWays  = 64   // where it costs only a choice, or a reduction
	fewWays   = 8    // where the automaton is to be small; from here a tail has fewer states
	chunkWays = 4    // before each tail
)

// shorten returns an alternative that matches as a does, with helpers in the place of too many ways.
func (l *lowering) shorten(lhs *Term, a *Alternative) *Alternative {
	if a.ways() <= fewWays && !lhs.isTail || l.stopped {
		return a
	}
	limit := mostWays
	if l.prefersHelpers && !l.hasPrecedence(a) {
		limit = someWays
	}
	if l.hasValues || a.isOperator(lhs) {
		return l.withHelpers(a, limit)
	}
	switch {
	case lhs.isTail:
		return l.withTail(a, chunkWays, limit)
	case limit == someWays:
		return l.withTail(a, fewWays, limit)
	case a.Source.Node.Text != "" && !l.hasPrecedence(a) && !l.source.Expect.Span.IsValid() && !l.source.ExpectRR.Span.IsValid():
		// Nothing can tell: it has no content to be named, no level, and no count of conflicts to keep.
		return l.withTail(a, someWays, limit)
	}
	return l.withTail(a, limit, limit)
}

// withTail cuts an alternative that has more than limit ways, and the same in each term that has more than innerLimit.
func (l *lowering) withTail(a *Alternative, limit, innerLimit int) *Alternative {
	if a.ways() <= limit {
		return a
	}
	cut := &Alternative{Source: a.Source, Prec: a.Prec, Level: a.Level}
	for i, t := range a.Terms {
		rest := a.Terms[i:]
		isWorthCutting := len(rest) > 2 || slices.ContainsFunc(rest, func(t *Term) bool { return t.ways > 1 })
		if ways := cut.ways(); ways > 1 && int64(ways)*int64(t.ways) > chunkWays && isWorthCutting {
			cut.Terms = append(cut.Terms, l.tail(a, rest))
			break
		}
		if t.ways > innerLimit {
			t = l.remade(t, func(inner *Alternative) *Alternative { return l.withTail(inner, someWays, someWays) })
		}
		cut.Terms = append(cut.Terms, t)
	}
	return cut
}

// tail makes the helper for the last terms of an alternative. No two alternatives share one, or their lookaheads would mix.
func (l *lowering) tail(a *Alternative, terms []*Term) *Term {
	const shown = 3
	texts, _ := spellAll(terms[:min(shown, len(terms))])
	if len(terms) > shown {
		texts = append(texts, "...")
	}
	at := a.Source.Span
	t := spelling{ast.Group.Spell("", strings.Join(texts, " ")), "%tail" + strconv.Itoa(len(l.helpers))}.term(Instance, at)
	t.isTail = true
	rest := implied(at, terms...)
	rest.Prec = a.Prec
	l.enlist(t, &Helper{Alternatives: []*Alternative{rest}})
	return t
}

// remade returns a copy of a term that is written out, with each of its alternatives changed.
func (l *lowering) remade(t *Term, change func(*Alternative) *Alternative) *Term {
	use, meaning := *t, *t.Meaning
	use.Meaning, meaning.Alternatives, meaning.ways, meaning.size = &meaning, nil, 1, 1
	for _, a := range t.Alternatives {
		meaning.Alternatives = append(meaning.Alternatives, change(a))
	}
	return l.measure(&use)
}

// withHelpers makes helpers of the terms of an alternative that has more than limit ways. It starts with the
// last, since it is at their starts that alternatives are alike. It changes a itself, whose terms actions refer to.
func (l *lowering) withHelpers(a *Alternative, limit int) *Alternative {
	if a.ways() <= limit {
		return a
	}
	refs, whole := namedRefs(a), &Term{Meaning: &Meaning{Kind: Group, Alternatives: []*Alternative{implied(a.Source.Span, slices.Clone(a.Terms)...)}}}
	before := make([]int64, len(a.Terms)+1) // the ways of so many terms
	before[0] = 1
	for i, t := range a.Terms {
		before[i+1] = min(before[i]*int64(t.ways), MaxGrowth)
	}
	after := int64(1)
	for i := len(a.Terms) - 1; i >= 0 && before[i+1]*after > fewWays; i-- {
		if t := a.Terms[i]; t.ways > 1 {
			a.Terms[i] = l.asHelper(t, refs, whole)
		}
		after = min(after*int64(a.Terms[i].ways), MaxGrowth)
	}
	return a
}

// asHelper returns a helper for a term that is written out, or the term itself if an action reaches too far into it.
// A name that only its value has in the whole alternative becomes its own.
func (l *lowering) asHelper(t *Term, refs []ast.Ref, whole *Term) *Term {
	original, label := t, t.Label
	for _, ref := range refs {
		inside := t.named(ref.Name, nil)
		if len(inside) == 0 {
			continue
		}
		if ref.Location || label.Text != "" && label.Text != ref.Name || len(whole.named(ref.Name, nil)) > 1 {
			return original
		}
		if t = l.withValueOf(t, inside[0]); t == nil {
			return original
		}
		label = ast.Name{Text: ref.Name, Span: inside[0].Span}
	}
	if slices.ContainsFunc(t.Alternatives, func(a *Alternative) bool { return len(a.Terms) == 1 && a.Terms[0].Kind == Candidate }) {
		return original
	}
	helper := &Helper{Alternatives: t.Alternatives}
	if t.Kind == Option {
		helper.Alternatives = []*Alternative{t.Alternatives[0], implied(t.Alternatives[0].Source.Span)}
		if t.IsLazy {
			slices.Reverse(helper.Alternatives)
		}
	}
	key := "%" + t.key
	if t != original {
		key += "$" + label.Text
	}
	use := spelling{t.Text, key}.term(Instance, t.Span)
	use.Rule, use.Type, use.TypeParams, use.Operands, use.isCondition = t.Rule, t.Type, t.TypeParams, t.Operands, t.isCondition
	l.enlist(use, helper)
	use.Label, use.Called, use.isSeparator = label, t.Called, t.isSeparator
	return use
}

// namedRefs returns the uses of $name and @name in the actions of an alternative.
func namedRefs(a *Alternative) (refs []ast.Ref) {
	if a.Source.Action != nil {
		refs = slices.Clone(a.Source.Action.Refs)
	}
	for _, t := range a.Terms {
		if t.Kind == Action {
			refs = append(refs, t.Action.Refs...)
		}
	}
	return slices.DeleteFunc(refs, func(ref ast.Ref) bool { return ref.Name == "" })
}

// named appends the terms inside t that an action can call by a name.
func (t *Term) named(name string, found []*Term) []*Term {
	if t.Kind != Option && t.Kind != Group {
		return found
	}
	for _, a := range t.Alternatives {
		for _, inner := range a.Terms {
			if inner.Label.Text == name || inner.Label.Text == "" && (inner.Called == name || inner.key == name) {
				found = append(found, inner)
			}
			found = inner.named(name, found)
		}
	}
	return found
}

// withValueOf returns a copy of t whose value is that of a term inside it, or zero where that is absent.
// It is nil if t has another value, or several alternatives.
func (l *lowering) withValueOf(t, inner *Term) *Term {
	if t == inner {
		return t
	}
	if len(t.Alternatives) != 1 {
		return nil
	}
	a := *t.Alternatives[0]
	for i, next := range a.Terms {
		if next = l.withValueOf(next, inner); next != nil && (a.Content() < 0 || a.Content() == i) {
			a.Terms, a.content = slices.Clone(a.Terms), next
			a.Terms[i] = next
			return l.remade(t, func(*Alternative) *Alternative { return &a })
		}
	}
	return nil
}

// hasPrecedence reports whether some way through an alternative may have a level, which a helper would not share.
func (l *lowering) hasPrecedence(a *Alternative) bool {
	return a.Prec.Text != "" || len(l.hasLevel) > 0 && slices.ContainsFunc(a.Terms, func(t *Term) bool {
		return l.hasLevel[t.key] || slices.ContainsFunc(t.Alternatives, l.hasPrecedence)
	})
}

// isOperator reports whether an alternative of a rule with levels ends with its operand, which must stay in the rule.
func (a *Alternative) isOperator(lhs *Term) bool {
	return a.Level > 0 && a.Terms[len(a.Terms)-1].key == lhs.key
}

// hasValues reports whether a grammar has an action or a type.
func hasValues(source *ast.Grammar) bool {
	for i := range source.Rules {
		if source.Rules[i].Action != nil {
			return true
		}
		for part := range source.Rules[i].AllParts() {
			if part.Action != nil || part.Form != nil && slices.ContainsFunc(part.Form.Alternatives, func(r ast.Rule) bool { return r.Action != nil }) {
				return true
			}
		}
	}
	return slices.ContainsFunc(source.Declarations, func(d ast.Declaration) bool { return d.Kind == ast.DeclareType })
}
