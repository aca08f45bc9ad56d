package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/order"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// Derivation returns the tree of an example with its rules, down to the tokens of its [Finder.Sentence].
func (f *Finder) Derivation(e *Example) *order.Tree { return f.derivationOf(e.Tree, e.Item.Rule) }

// derivationOf is told the rule of the node with the dot, since two rules may be spelled alike.
func (f *Finder) derivationOf(n *tree.Node, dotted lr.RuleID) *order.Tree {
	t := order.Leaf(n.ID)
	if !n.Expanded {
		return f.smallestTree(t.Symbol)
	}
	for _, child := range n.Children {
		if child.IsDot {
			t.Rule = dotted
		} else {
			t.Children = append(t.Children, f.derivationOf(child, dotted))
		}
	}
	for _, id := range f.RulesOf[t.Symbol] {
		if t.Rule == lr.NoRule && slices.EqualFunc(f.Rules[id].RHS, t.Children, func(s lr.Sym, child *order.Tree) bool { return s == child.Symbol }) {
			t.Rule = id
		}
	}
	return t
}

func (f *Finder) smallestTree(s lr.Sym) *order.Tree {
	t := order.Leaf(s)
	if !f.IsTerminal(s) && !f.isHuge(s) {
		t.Rule = f.smallest[s].rule
		for _, child := range f.Rules[t.Rule].RHS {
			t.Children = append(t.Children, f.smallestTree(child))
		}
	}
	return t
}

// AreParsed reports whether a parser that follows every choice makes the trees of two examples of the same symbols.
// The rules allow both, but precedence or a condition may bar one. Without a sentence to try, the rules are believed.
func (f *Finder) AreParsed(pair [2]*Example) bool {
	tokens, ok := f.Sentence(pair[0])
	if !ok {
		return true
	}
	before, _ := f.Tokens(pair[0].Context)
	tokens = append(tokens[len(before):], lr.End)
	var start lr.StateID
	for _, s := range pair[0].Context {
		start = f.next(start, s)
	}
	gaps := map[int][]lr.Gap{}
	for _, e := range pair {
		if p := (replay{f.graph, tokens, gaps}); !p.parse(start, f.Derivation(e)) {
			return false
		}
	}
	return true
}

// A replay checks the moves that make a tree against the tables.
type replay struct {
	*graph
	ahead []lr.Sym
	gaps  map[int][]lr.Gap // those that the conditions so far leave possible, by the number of tokens ahead
}

func (p *replay) parse(state lr.StateID, t *order.Tree) bool {
	if t.Rule == lr.NoRule {
		isKept := !p.IsTerminal(t.Symbol) || t.Symbol == lr.End || p.keeps(state, lr.Action{Kind: lr.Shift, State: p.next(state, t.Symbol)})
		if p.IsTerminal(t.Symbol) && len(p.ahead) > 1 {
			p.ahead = p.ahead[1:]
		}
		return isKept
	}
	for _, child := range t.Children {
		if !p.parse(state, child) {
			return false
		}
		state = p.next(state, child.Symbol)
	}
	if c := p.Symbols[t.Symbol].Condition; c != nil && !p.canHold(c) {
		return false
	}
	return t.Symbol == p.Rules[lr.AcceptRule].LHS || p.keeps(state, lr.Action{Kind: lr.Reduce, Rule: t.Rule})
}

func (p *replay) keeps(state lr.StateID, action lr.Action) bool {
	d := p.states[state].Decision(p.ahead[0])
	return d == nil || p.Keeps(d, action)
}

func (p *replay) canHold(c *lr.Condition) bool {
	gaps, isKnown := p.gaps[len(p.ahead)]
	if !isKnown {
		gaps = []lr.Gap{lr.Blank, lr.NoGap, lr.LineEnd}
	}
	isAhead := func(sequence []lr.Sym) bool {
		return slices.Equal(sequence, p.ahead[:min(len(sequence), len(p.ahead))])
	}
	p.gaps[len(p.ahead)] = slices.DeleteFunc(gaps, func(gap lr.Gap) bool { return !c.Holds(gap, isAhead) })
	return len(p.gaps[len(p.ahead)]) > 0
}
