package lr

import "github.com/weft-lr/weft/internal/leaf/digraph"

// Includes finds the relation that carries lookaheads from a rule's left side to its last symbols.
// The edge (q, A), from state q on A, includes (p, B) if B → β A γ, γ can be empty, and β leads
// from p to q: whatever follows that B follows this A. A is a nonterminal or a called thread.
type Includes struct {
	grammar *Grammar
	states  []State
	paths   []path // by rule

	// Most rules are one symbol long, and many walks start in the same state, so its edges are kept by symbol.
	start  StateID
	shifts []Edge // the last list that was entered in next
	next   []StateID
}

// A path is all that a walk needs of a rule, which is too large to stay in the cache.
type path struct {
	symbols   []Sym
	emptyFrom int // the least dot after which everything can be empty
}

// NewIncludes returns the relation among some states, where the symbols marked in empty can match nothing.
func NewIncludes(g *Grammar, states []State, empty []bool) *Includes {
	in := &Includes{grammar: g, states: states, paths: make([]path, len(g.Rules)), start: NoState, next: make([]StateID, len(g.Symbols))}
	for id := range g.Rules {
		rhs := g.Rules[id].RHS
		for len(rhs) > 0 && empty[rhs[len(rhs)-1]] {
			rhs = rhs[:len(rhs)-1]
		}
		in.paths[id] = path{g.Rules[id].RHS, len(rhs)}
	}
	return in
}

// Walk follows a rule from state p, and calls found for each edge that includes p's goto on the rule's
// left side: it leaves state q on the symbol after the item's dot. Walk returns the state that reduces
// the rule. That is NoState only in a table of Bison's, which ends at $end even where a rule goes on.
func (in *Includes) Walk(p StateID, rule RuleID, found func(q StateID, item Item)) StateID {
	if p != in.start {
		in.startAt(p)
	}
	path := &in.paths[rule]
	for dot, s := range path.symbols {
		if dot+1 >= path.emptyFrom && in.grammar.hasFollow(s) {
			found(p, Item{rule, int32(dot)})
		}
		if dot == 0 {
			p = in.next[s]
		} else if p = in.states[p].Next(s); p == NoState {
			break
		}
	}
	return p
}

func (in *Includes) startAt(p StateID) {
	state := &in.states[p]
	if len(state.Shifts) > 0 && (in.shifts == nil || &state.Shifts[0] != &in.shifts[0]) {
		in.shifts = state.Shifts
		for _, e := range state.Shifts {
			in.next[e.Sym] = e.To
		}
	}
	in.start = p
	for _, e := range state.Gotos {
		in.next[e.Sym] = e.To
	}
}

// hasFollow reports whether the edges on s have a Follow set.
func (g *Grammar) hasFollow(s Sym) bool { return !g.IsTerminal(s) || g.Symbols[s].Kind == Thread }

// EmptyEdges returns, by state, the states that follow it on the symbols marked in empty.
func (a *Automaton) EmptyEdges(empty []bool) digraph.Graph {
	var free []Sym
	for t := range Sym(a.Terminals) {
		if empty[t] {
			free = append(free, t)
		}
	}
	return group(len(a.States), func(add func(StateID, int32)) {
		for p := range StateID(len(a.States)) {
			for _, t := range free {
				if to := a.States[p].Next(t); to != NoState {
					add(p, int32(to))
				}
			}
			for _, e := range a.States[p].Gotos {
				if empty[e.Sym] {
					add(p, int32(e.To))
				}
			}
		}
	})
}
