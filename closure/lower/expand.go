package lower

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/parser/ast"
)

// expandHelper adds the rules of a helper, given its first use.
func (l *lowering) expandHelper(t *Term) {
	l.expanding = t.Helper
	if d := t.Helper.definition; d != nil {
		for _, rule := range l.allowed(d.rulesAt(t.Span), t.Helper.flags, t.Name()) {
			a := l.bindAlternative(rule, scope{params: rule.Params, arguments: t.Operands, isPrelude: d.isPrelude, flags: t.Helper.flags})
			if d.isList {
				markSeparators(a)
			}
			t.Helper.Alternatives = append(t.Helper.Alternatives, a)
		}
	}
	for _, a := range t.Helper.Alternatives {
		l.expand(t, a)
	}
}

// expand adds a plain rule for each way through an alternative.
func (l *lowering) expand(lhs *Term, a *Alternative) {
	a = l.shorten(lhs, a)
	if !l.spend(a.expansionCost(), a.Source.Span) {
		return
	}
	if !slices.ContainsFunc(a.Terms, func(t *Term) bool { return !t.IsSymbol() }) {
		l.addRule(lhs, l.onlyWay(lhs, a))
		return
	}
	for _, written := range waysThrough(lhs, a) {
		l.addRule(lhs, written)
	}
}

func (l *lowering) addRule(lhs *Term, written Piece) {
	l.Rules = append(l.Rules, Rule{LHS: lhs, Parts: l.parts.Make(written.Length)[:0], Node: written.Taken.Source.Node, Written: written})
	l.writeOut(&l.Rules[len(l.Rules)-1], written, Part{})
}

// onlyWay returns the way through an alternative of t that is all symbols, as most are.
func (l *lowering) onlyWay(t *Term, a *Alternative) Piece {
	way := Piece{Term: t, Taken: a, Pieces: l.pieces.Make(len(a.Terms))[:0]}
	for _, next := range a.Terms {
		way.add(Piece{Term: next.afresh(), Length: 1})
	}
	return way
}

// ways returns each way through a term.
func ways(t *Term) (pieces []Piece) {
	if t.IsSymbol() {
		return []Piece{{Term: t, Length: 1}}
	}
	if t.Kind == Option {
		pieces = []Piece{{Term: t}}
	}
	for _, a := range t.Alternatives {
		pieces = append(pieces, waysThrough(t, a)...)
	}
	return pieces
}

// waysThrough returns each way through an alternative of t. Ways that agree up to a mid-rule action
// share its term, and so its empty rule: two such rules in one state would be in conflict.
func waysThrough(t *Term, a *Alternative) []Piece {
	started := []Piece{{Term: t, Taken: a, Pieces: make([]Piece, 0, len(a.Terms))}}
	for _, next := range a.Terms {
		if next.IsSymbol() {
			for i := range started {
				started[i].add(Piece{Term: next.afresh(), Length: 1})
			}
			continue
		}
		var longer []Piece
		steps := ways(next)
		for _, way := range started {
			for i, step := range steps {
				branch := way
				if i < len(steps)-1 {
					branch.Pieces = slices.Clone(way.Pieces)
				}
				branch.add(step)
				longer = append(longer, branch)
			}
		}
		started = longer
	}
	return started
}

func (p *Piece) add(next Piece) {
	p.Pieces, p.Length = append(p.Pieces, next), p.Length+next.Length
}

// afresh returns a copy of a mid-rule action, and any other term itself.
func (t *Term) afresh() *Term {
	if t.Kind != Action {
		return t
	}
	action := *t
	return &action
}

// writeOut adds the symbols of a piece to a rule. They inherit a field, or being a separator, from outer.
func (l *lowering) writeOut(rule *Rule, p Piece, outer Part) {
	a := p.Taken
	if a == nil {
		return
	}
	isNamed := outer.Field.Text != "" || rule.LHS.Kind == List
	quotedSeparate := isNamed && slices.ContainsFunc(a.Terms, (*Term).outranksQuoted)
	// The brackets of '(' x? ')' do not become its content where x is absent.
	quotedSeparate = quotedSeparate || slices.ContainsFunc(p.Pieces, Piece.lacksContent)
	for _, inner := range p.Pieces {
		part := Part{Term: inner.Term, Field: outer.Field, Separator: outer.Separator}
		if inner.isSeparator || inner.isCondition || quotedSeparate && inner.isQuoted() && !rule.isElement(p, inner) {
			part.Field, part.Separator = ast.Name{}, true
		}
		if inner.Label.Text != "" {
			part.Field = inner.Label
		}
		if inner.IsSymbol() {
			l.checkApplied(inner.Term)
			rule.Parts = append(rule.Parts, part)
			continue
		}
		l.writeOut(rule, inner, part)
		l.takeNode(rule, inner)
	}
	rule.Prec = cmp.Or(a.Prec, rule.Prec) // the outermost wins
}

// lacksContent reports whether a piece is absent, though it could have been more than quoted tokens.
func (p Piece) lacksContent() bool { return p.Length == 0 && p.hasUnquoted() }

// isElement reports whether inner is the x of a list's own rule.
func (r *Rule) isElement(p, inner Piece) bool {
	return r.LHS.Kind == List && p.Taken == r.Written.Taken && !inner.isSeparator
}

// takeNode gives a rule the node of an %inline rule that is the whole of it.
func (l *lowering) takeNode(rule *Rule, p Piece) {
	if p.Taken == nil || p.Taken.Source.Node.Text == "" {
		return
	}
	node := p.Taken.Source.Node
	if rule.Node.Text != "" || p.Length != rule.Written.Length || p.Label.Text != "" {
		l.errorf(p.Span, "bad-inline", "%s makes a node, so it can be written out only where it is a whole alternative", p.Text).
			Notef(node.Span, "the node is here").Fixf("take %%inline off %s", p.Rule)
	}
	rule.Node = node
}

// checkApplied reports a rule with parameters that is used as a symbol. It may be passed as an argument.
func (l *lowering) checkApplied(t *Term) {
	if t.Kind == Nonterminal && l.Expanded[t.Text] {
		l.wrongCount(t.Name(), l.definitions[t.Text], 0)
	}
}
