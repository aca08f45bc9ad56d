// Package example finds sentences that make an LR parser take a given action, and proves
// ambiguity by finding one sentence that takes two.
//
// An example is a sentential form: its nonterminals are expanded only where that matters.
// Its symbols before the dot are the top of the parser's stack, and the first one after
// the dot is the lookahead. It is as short as it can be, where a symbol that may be empty
// counts as nothing, but it goes some way round to avoid moves that precedence has removed.
package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// An Example is a derivation in which one action is the right one.
type Example struct {
	Action  lr.Action
	Item    lr.Item    // the rule that is reduced, or the one that takes the shifted terminal
	Context []lr.Sym   // what is on the stack below the example
	Root    lr.Sym     // the nonterminal at the top of Tree
	Tree    *tree.Node // with a dot where the action is taken
}

// leaves returns the symbols that the tree derives.
func (e *Example) leaves() (symbols []lr.Sym) {
	for v := range e.Tree.Walk() {
		if !v.Expanded && !v.IsDot {
			symbols = append(symbols, v.ID)
		}
	}
	return symbols
}

// Prices rank examples. Length comes first; the small ones only break ties.
const (
	symbolPrice    = 256
	errorPrice     = 2 * symbolPrice // nobody types the error token
	overruledPrice = 3 * symbolPrice // for a move that precedence removed
	nullablePrice  = 1
	rulePrice      = 2
	contextPrice   = 1 // for each symbol between the start of the input and the example
	impossible     = 1 << 29
)

// A Finder finds examples in one automaton. It remembers what it has worked out,
// so it is not safe for concurrent use.
type Finder struct {
	*graph
	corners   [][]lr.Item  // by symbol: the places where it can come first in a rule
	smallest  []derivation // by symbol
	includes  [][]inclusion
	lookahead *lookahead // for the terminal last asked about
	stacks    *stacks
}

// NewFinder returns a Finder for a. Questions about one terminal are quickest when asked in a row.
func NewFinder(a *lr.Automaton) *Finder {
	g := newGraph(a)
	return &Finder{graph: g, corners: g.leftCorners(), smallest: g.smallestDerivations(), includes: g.inclusions()}
}

// Shortest returns the shortest example in which the parser, in a state and before terminal t,
// has to take an action. It returns nil if the rules allow no such thing.
func (f *Finder) Shortest(state lr.StateID, t lr.Sym, action lr.Action) *Example {
	look := f.before(t)
	stack, ok := look.stackFor(state, action)
	if !ok {
		return nil
	}
	s := look.climb(stack, action)
	return s.example(s.roots[0])
}

// Allows reports whether [Finder.Shortest] has an example, more quickly than finding it.
func (f *Finder) Allows(state lr.StateID, t lr.Sym, action lr.Action) bool {
	_, ok := f.before(t).stackFor(state, action)
	return ok
}

// Coexist reports whether some stack allows both of two actions, which is to say that a state
// of the canonical LR(1) automaton has both. If none does, only LALR's merging set them against each other.
func (f *Finder) Coexist(state lr.StateID, t lr.Sym, actions [2]lr.Action) bool {
	_, ok := f.before(t).stackForBoth(state, actions)
	return ok
}

// Contrast returns examples of two actions that start from the same stack and derive the same
// nonterminal, so that they differ only after the dot. It reports false unless they [Finder.Coexist].
func (f *Finder) Contrast(state lr.StateID, t lr.Sym, actions [2]lr.Action) (pair [2]*Example, ok bool) {
	look := f.before(t)
	stack, ok := look.stackForBoth(state, actions)
	if !ok {
		return pair, false
	}
	x, y := look.climb(stack, actions[0]), look.climb(stack, actions[1])
	best, price := rung{}, impossible
	for _, root := range x.roots {
		if other, shared := y.steps[root]; shared && x.steps[root].price+other.price < price {
			best, price = root, x.steps[root].price+other.price
		}
	}
	return [2]*Example{x.example(best), y.example(best)}, true
}

// Proves reports whether the examples of a [Finder.Contrast] happen to be two derivations of one sentence.
func (f *Finder) Proves(pair [2]*Example) bool {
	// The calls of one thread in several contests are different terminals, but the same input.
	areAlike := func(a, b lr.Sym) bool { return a == b || f.IsTerminal(a) && f.IsTerminal(b) }
	return pair[0].String() == pair[1].String() && slices.EqualFunc(pair[0].leaves(), pair[1].leaves(), areAlike) &&
		(!f.fromReport || f.areProductive(f.completed(pair[0])))
}
