package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/pairmap"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A stackID names the top part of a parser's stack. Equal stacks have equal ids.
// The lowest state is the base: the search has not yet chosen what lies under it.
type stackID int32

const noStack stackID = 0

// stacks holds every stack that the searches of a Finder have met, with what they
// found out about it. None of that depends on the conflict, so they all share it.
type stacks struct {
	*graph
	cells     []cell
	ids       pairmap.Map  // by link
	escapes   [][]escape   // by goto
	expecting []bitset.Set // by state
	openings  []opening    // by state
	work      int
}

type link struct {
	below stackID
	top   lr.StateID
}

type cell struct {
	link
	base      lr.StateID
	height    int32
	remaining int32 // -1 until known
	reach     *reach
}

// A reach is all that reductions alone can make of a stack.
type reach struct {
	stops     []stop    // the first is the stack itself
	overflows []pending // the reductions that would pop the base
	isPartial bool
}

// A stop is a stack that results from reducing an earlier stop by a rule.
type stop struct {
	stack    stackID
	previous int32
	rule     lr.RuleID
	price    int32
	kept     int32 // how much of the first stop's stack is still there
	onBase   bool  // some reduction on the way popped all but the base
}

// An escape is a way to reduce a goto's nonterminal together with what lies under it.
type escape struct {
	item  lr.Item
	price int
}

// maxStops ends a reach that empty rules make huge. Those of real grammars have a few dozen.
const maxStops = 128

func newStacks(g *graph) *stacks {
	s := &stacks{
		graph: g, cells: make([]cell, 1),
		escapes: make([][]escape, len(g.gotos)), expecting: make([]bitset.Set, len(g.states)),
	}
	for id := range g.states {
		s.openings = append(s.openings, g.opening(&g.states[id]))
	}
	return s
}

// forget drops all stacks, and keeps what is known about states.
func (s *stacks) forget() {
	s.ids.Clear()
	clear(s.cells)
	s.cells = s.cells[:1]
}

func (s *stacks) top(id stackID) lr.StateID { return s.cells[id].top }

func (s *stacks) push(below stackID, top lr.StateID) stackID {
	s.work++
	id := s.ids.At(int32(below), int32(top))
	if *id == 0 {
		c := cell{link: link{below, top}, base: s.cells[below].base, height: s.cells[below].height + 1, remaining: -1}
		if below == noStack {
			c.base = top
		}
		*id, s.cells = int32(len(s.cells)), append(s.cells, c)
	}
	return stackID(*id)
}

// underpin returns the stack with one more state under its base.
func (s *stacks) underpin(id stackID, base lr.StateID) stackID {
	if id == noStack {
		return s.push(noStack, base)
	}
	return s.push(s.underpin(s.cells[id].below, base), s.top(id))
}

// reduce pops the symbols behind an item's dot and takes the goto on its left side.
// If that would pop the base it returns noStack and what remains to be done.
func (s *stacks) reduce(id stackID, item lr.Item) (stackID, pending) {
	if c := &s.cells[id]; item.Dot >= c.height {
		return noStack, pending{c.base, s.lhs(item), item.Dot - c.height + 1}
	}
	for range item.Dot {
		id = s.cells[id].below
	}
	return s.push(id, s.next(s.top(id), s.lhs(item))), pending{}
}

func (s *stacks) reach(id stackID) *reach {
	if r := s.cells[id].reach; r != nil {
		return r
	}
	r := &reach{stops: []stop{{stack: id, kept: s.cells[id].height}}}
	for i := 0; i < len(r.stops); i++ {
		from := r.stops[i]
		for _, reduction := range s.states[s.top(from.stack)].Reductions {
			to, overflow := s.reduce(from.stack, s.Finished(reduction.Rule))
			next := stop{to, int32(i), reduction.Rule, from.price + rulePrice, min(from.kept, s.cells[to].height-1), from.onBase || s.cells[to].height == 2}
			switch {
			case to == noStack:
				r.overflows = append(r.overflows, overflow)
			case slices.ContainsFunc(r.stops, func(old stop) bool { return old.stack == to && old.onBase == next.onBase }):
			case len(r.stops) == maxStops || s.repeats(to, next.kept):
				r.isPartial = true
			default:
				r.stops = append(r.stops, next)
			}
		}
	}
	s.cells[id].reach = r
	return r
}

// repeats reports whether the top state of a stack is there once more above a height.
// Empty rules that led from it to itself could do so for ever.
func (s *stacks) repeats(id stackID, height int32) bool {
	for below := s.cells[id].below; s.cells[below].height > height; below = s.cells[below].below {
		if s.top(below) == s.top(id) {
			return true
		}
	}
	return false
}

// isWhole reports whether a stack is one nonterminal on its base.
func (s *stacks) isWhole(id stackID) bool {
	return s.cells[id].height == 2 && !s.IsTerminal(s.states[s.top(id)].Symbol)
}

// remaining returns the least price of the symbols that make a stack whole.
func (s *stacks) remaining(id stackID) int {
	c := s.cells[id]
	if c.remaining >= 0 {
		return int(c.remaining)
	}
	best := impossible
	try := func(item lr.Item, price int) {
		if price >= best {
			return
		}
		if to, overflow := s.reduce(id, item); to != noStack {
			best = min(best, price+s.remaining(to))
		} else {
			best = min(best, price+s.price(s.behind(item)[:overflow.depth]...))
		}
	}
	switch sym := s.states[c.top].Symbol; {
	case s.isWhole(id):
		best = 0
	case s.IsTerminal(sym):
		for _, item := range s.states[c.top].Kernel {
			try(item, s.price(s.ahead(item)...))
		}
	default:
		for _, e := range s.escapesFrom(s.top(c.below), sym) {
			try(e.item, e.price)
		}
	}
	s.cells[id].remaining = int32(best)
	return best
}

// escapesFrom follows the rules that start with sym, and those that start with their left
// sides, to the items that reach further back than the state.
func (s *stacks) escapesFrom(state lr.StateID, sym lr.Sym) []escape {
	escapes := &s.escapes[s.gotoIndex(state, sym)]
	if *escapes != nil {
		return *escapes
	}
	*escapes = []escape{}
	seen := map[lr.Sym]bool{}
	var open queue[lr.Sym]
	for open.push(0, sym); !open.isEmpty(); {
		price, sym := open.pop()
		if seen[sym] {
			continue
		}
		seen[sym] = true
		for _, item := range s.users(state, sym) {
			s.work++
			if price := price + s.price(s.ahead(item)...); item.Dot > 1 {
				*escapes = append(*escapes, escape{item, price})
			} else if s.lhs(item) != sym {
				open.push(price, s.lhs(item))
			}
		}
	}
	return *escapes
}

// expects returns the terminals on which a state has any action, settled or not.
func (s *stacks) expects(state lr.StateID) bitset.Set {
	if s.expecting[state] == nil {
		set := bitset.New(s.Terminals)
		for _, e := range s.states[state].Shifts {
			set.Add(int(e.Sym))
		}
		for _, r := range s.states[state].Reductions {
			set.Union(r.Lookahead)
		}
		s.expecting[state] = set
	}
	return s.expecting[state]
}
