package cycle

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A liveness holds the tops that a goto or a shift of $end can make under the settled tables, with
// the tokens that can be ahead then. It does not track what lies deeper, so it may hold a few too many.
type liveness struct {
	*lr.Automaton
	pairs   []top // in the order found
	tokens  map[top]bitset.Set
	ahead   bitset.Matrix  // by state, the tokens on which it can be entered
	reduces [][]bitset.Set // by state and then as in its Reductions, the tokens that the rule gets
	grew    bool
}

func findLive(a *lr.Automaton) *liveness {
	l := &liveness{Automaton: a, tokens: map[top]bitset.Set{}, ahead: bitset.NewMatrix(len(a.States), a.Terminals)}
	l.reduces = make([][]bitset.Set, len(a.States))
	all := bitset.New(a.Terminals)
	for t := range a.Terminals {
		all.Add(t)
	}
	l.enter(0, all)
	for l.grew {
		l.grew = false
		for p := range lr.StateID(len(a.States)) {
			if !l.ahead.Row(int(p)).IsEmpty() {
				l.leave(p, all)
			}
		}
	}
	return l
}

func (l *liveness) enter(q lr.StateID, tokens bitset.Set) { l.widen(l.ahead.Row(int(q)), tokens) }

func (l *liveness) widen(set, more bitset.Set) {
	before := set.Len()
	set.Union(more)
	l.grew = l.grew || set.Len() > before
}

func (l *liveness) push(pair top, tokens bitset.Set) {
	if l.tokens[pair] == nil {
		l.tokens[pair], l.pairs = bitset.New(l.Terminals), append(l.pairs, pair)
	}
	l.widen(l.tokens[pair], tokens)
	l.enter(pair.upper, tokens)
}

// shifts reports whether state p can come to shift a terminal. Recovery shifts error whatever is ahead.
func (l *liveness) shifts(p lr.StateID, t lr.Sym) bool {
	return (t == lr.Error || l.ahead.Row(int(p)).Has(int(t))) && l.States[p].Action(t).Kind == lr.Shift
}

// leave follows the edges that are now known to be taken from state p.
func (l *liveness) leave(p lr.StateID, all bitset.Set) {
	for _, e := range l.States[p].Shifts {
		switch {
		case !l.shifts(p, e.Sym):
		case e.Sym == lr.End:
			end := bitset.New(l.Terminals)
			end.Add(int(lr.End))
			l.push(top{p, e.To}, end)
		case l.ahead.Row(int(e.To)).IsEmpty():
			l.enter(e.To, all)
		}
	}
	for _, e := range l.States[p].Gotos {
		for _, id := range l.RulesOf[e.Sym] {
			if tokens := l.reducedOn(p, id); tokens != nil {
				l.push(top{p, e.To}, tokens)
			}
		}
	}
}

// reducedOn returns the tokens on which a rule that starts in state p can be reduced, or nil if there are none.
func (l *liveness) reducedOn(p lr.StateID, id lr.RuleID) bitset.Set {
	ahead := l.ahead.Row(int(p))
	for _, s := range l.Rules[id].RHS {
		q := l.States[p].Next(s)
		if !l.IsTerminal(s) {
			ahead = l.tokens[top{p, q}]
		} else if ahead = nil; l.shifts(p, s) {
			ahead = l.ahead.Row(int(q))
		}
		p = q
		if ahead == nil {
			return nil
		}
	}
	tokens := l.won(p, id).Clone()
	tokens.Intersect(ahead)
	if tokens.IsEmpty() {
		return nil
	}
	return tokens
}

// won returns the tokens on which state q reduces a rule.
func (l *liveness) won(q lr.StateID, id lr.RuleID) bitset.Set {
	state := &l.States[q]
	index := func(id lr.RuleID) int {
		return slices.IndexFunc(state.Reductions, func(r lr.Reduction) bool { return r.Rule == id })
	}
	if l.reduces[q] == nil {
		for range state.Reductions {
			l.reduces[q] = append(l.reduces[q], bitset.New(l.Terminals))
		}
		for t := range lr.Sym(l.Terminals) {
			if action := state.ActionOrDefault(t); action.Kind == lr.Reduce {
				l.reduces[q][index(action.Rule)].Add(int(t))
			}
		}
	}
	return l.reduces[q][index(id)]
}
