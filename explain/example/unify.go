package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// The search for an ambiguity runs two copies of the parser side by side, each free to take
// any action that the rules allow. They start on one stack, take the two actions in question,
// and from then on shift the same symbols. If both arrive at the same nonterminal, those
// symbols have two derivations.
//
// That is the plan of Isradisaikul and Myers (PLDI 2015), with three changes. The stacks hold
// states, not items, so no step guesses which rule a nonterminal will use. What lies under the
// conflict is chosen one state at a time, only when a reduction needs it, and on any path.
// And the search is an A*, guided by the symbols that each stack still needs.

// A Verdict is the outcome of a search for an ambiguity.
type Verdict uint8

// The verdicts.
const (
	Unknown     Verdict = iota // the budget ran out
	Ambiguous                  // one sentence can take either action
	Unambiguous                // none can: every way of going on was tried
)

// A Proof is the answer of [Finder.Unify].
type Proof struct {
	Verdict  Verdict
	Examples [2]*Example // of the same symbols, if Ambiguous
	Work     int         // how much of the budget it took
}

const (
	// detourPrice puts off opening the same phrase in both parsers, which seldom
	// achieves anything that shifting its nonterminal does not.
	detourPrice = 2 * symbolPrice

	// maxCells bounds the memory that a Finder keeps between searches.
	maxCells = 1 << 18
)

// A config is the two parsers after a move.
type config struct {
	stacks [2]stackID
	split  bool // they have taken their actions and shifted the terminal

	// The last move put a state under the base. It could have waited
	// unless the next one reduces down to that state.
	deepened bool
}

// A node is a config and how the search came to it.
type node struct {
	config
	parent int32
	price  int32
	stops  [2]uint8 // where in each reach of the parent the shift was made
}

type search struct {
	*stacks
	look    *lookahead
	actions [2]lr.Action
	nodes   []node
	prices  map[config]int32
	open    queue[int32]
	partial bool
}

// Unify looks for one sequence of symbols that has two derivations, which take the two actions
// in a state before terminal t. The budget counts steps of roughly equal cost, never time.
func (f *Finder) Unify(state lr.StateID, t lr.Sym, actions [2]lr.Action, budget int) Proof {
	if f.stacks == nil || len(f.stacks.cells) > maxCells {
		f.stacks = newStacks(f.graph)
	}
	s := &search{stacks: f.stacks, look: f.before(t), actions: actions, prices: map[config]int32{}}
	s.work = 0
	start := s.push(noStack, state)
	s.offer(node{config: config{stacks: [2]stackID{start, start}}, parent: -1})
	for !s.open.isEmpty() && s.work < budget {
		_, id := s.open.pop()
		n := s.nodes[id]
		if n.price > s.prices[n.config] {
			continue
		}
		reaches := [2]*reach{s.moves(n.config, 0), s.moves(n.config, 1)}
		if stops, ok := s.meeting(reaches); ok && n.split {
			return Proof{Ambiguous, s.examples(id, stops), s.work}
		}
		s.partial = s.partial || reaches[0].isPartial || reaches[1].isPartial
		s.shiftBoth(id, reaches)
		if len(reaches[0].overflows)+len(reaches[1].overflows) > 0 {
			s.deepen(id)
		}
	}
	if s.open.isEmpty() && !s.partial {
		return Proof{Verdict: Unambiguous, Work: s.work}
	}
	return Proof{Verdict: Unknown, Work: s.work}
}

// moves returns where one parser may shift next. Before the split, it must begin with its action.
func (s *search) moves(c config, side int) *reach {
	stack, action := c.stacks[side], s.actions[side]
	if c.split {
		return s.reach(stack)
	}
	if action.Kind != lr.Reduce {
		return &reach{stops: []stop{{stack: stack}}}
	}
	reduced, overflow := s.reduce(stack, s.finished(action.Rule))
	if reduced == noStack {
		return &reach{overflows: []pending{overflow}}
	}
	return s.reach(reduced)
}

// meeting finds a whole stack that both parsers can reduce to.
func (s *search) meeting(reaches [2]*reach) (stops [2]uint8, ok bool) {
	for i, x := range reaches[0].stops {
		if !s.isWhole(x.stack) {
			continue
		}
		if j := slices.IndexFunc(reaches[1].stops, func(y stop) bool { return y.stack == x.stack }); j >= 0 {
			return [2]uint8{uint8(i), uint8(j)}, true
		}
	}
	return stops, false
}

func (s *search) deepen(id int32) {
	n := s.nodes[id]
	base := s.cells[n.stacks[0]].base
	for _, from := range s.preds[base] {
		stacks := [2]stackID{s.underpin(n.stacks[0], from), s.underpin(n.stacks[1], from)}
		price := n.price + int32(s.edgePrice(from, s.states[base].Symbol))
		s.offer(node{config: config{stacks, n.split, true}, parent: id, price: price})
	}
}

// shiftBoth offers each symbol that both parsers can shift after some reductions.
func (s *search) shiftBoth(id int32, reaches [2]*reach) {
	n := s.nodes[id]
	for i, x := range reaches[0].stops {
		for j, y := range reaches[1].stops {
			s.work++
			stops, a, b := [2]uint8{uint8(i), uint8(j)}, &s.states[s.top(x.stack)], &s.states[s.top(y.stack)]
			switch {
			case !n.split:
				if to := [2]lr.StateID{a.Next(s.look.t), b.Next(s.look.t)}; to[0] != lr.NoState && to[1] != lr.NoState {
					s.shift(id, reaches, stops, to)
				}
			case !n.deepened || x.onBase || y.onBase:
				s.shiftCommon(id, reaches, stops, a.Gotos, b.Gotos)
				s.shiftCommon(id, reaches, stops, a.Shifts, b.Shifts)
			}
		}
	}
}

func (s *search) shiftCommon(id int32, reaches [2]*reach, stops [2]uint8, a, b []lr.Edge) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].Sym < b[0].Sym:
			a = a[1:]
		case a[0].Sym > b[0].Sym:
			b = b[1:]
		default:
			s.shift(id, reaches, stops, [2]lr.StateID{a[0].To, b[0].To})
			a, b = a[1:], b[1:]
		}
	}
}

func (s *search) shift(id int32, reaches [2]*reach, stops [2]uint8, to [2]lr.StateID) {
	sym := s.states[to[0]].Symbol
	if sym == s.Rules[lr.AcceptRule].LHS || !s.expects(to[0]).Overlaps(s.expects(to[1])) {
		return
	}
	next := node{config: config{split: true}, parent: id, stops: stops}
	price := s.price(sym)
	for side, r := range reaches {
		at := r.stops[stops[side]]
		next.stacks[side] = s.push(at.stack, to[side])
		price += int(at.price)
		if s.IsTerminal(sym) && s.defiesPrecedence(r, at, sym) {
			price += overruledPrice
		}
	}
	if to[0] == to[1] && s.nodes[id].split && s.IsTerminal(sym) && s.opensPhrase(to[0]) {
		price += detourPrice
	}
	next.price = s.nodes[id].price + int32(price)
	s.offer(next)
}

// defiesPrecedence reports whether the settled parser is barred from reducing to a stop and shifting t.
func (s *search) defiesPrecedence(r *reach, at stop, t lr.Sym) bool {
	if s.isShiftOverruled(s.top(at.stack), t) {
		return true
	}
	for ; at != r.stops[0]; at = r.stops[at.previous] {
		if s.isOverruled(s.top(r.stops[at.previous].stack), t, at.rule) {
			return true
		}
	}
	return false
}

func (s *search) opensPhrase(state lr.StateID) bool {
	return !slices.ContainsFunc(s.states[state].Kernel, func(item lr.Item) bool { return item.Dot > 1 })
}

func (s *search) offer(n node) {
	s.work++
	if old, seen := s.prices[n.config]; seen && old <= n.price {
		return
	}
	estimate := max(s.estimate(n.config, 0), s.estimate(n.config, 1))
	if estimate >= impossible {
		return
	}
	s.prices[n.config] = n.price
	// Overrating the estimate a little finishes a promising config before its many equals are begun.
	s.open.push(int(n.price)+estimate+estimate/4+s.routePrice(s.cells[n.stacks[0]].base), int32(len(s.nodes)))
	s.nodes = append(s.nodes, n)
}

// estimate returns the price that one parser alone would still have to pay.
func (s *search) estimate(c config, side int) int {
	if c.split {
		return s.remaining(c.stacks[side])
	}
	best, r := impossible, s.moves(c, side)
	for _, at := range r.stops {
		if to := s.next(s.top(at.stack), s.look.t); to != lr.NoState {
			best = min(best, s.price(s.look.t)+s.remaining(s.push(at.stack, to)))
		}
	}
	for _, overflow := range r.overflows {
		best = min(best, s.look.exit(overflow).price)
	}
	s.partial = s.partial || r.isPartial
	return best
}
