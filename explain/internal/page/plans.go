package page

import (
	"cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A plan is all that the stepper knows of a state: a switch on the next token.
type plan struct {
	Cases     [][2]int `json:"p,omitempty"` // a set of tokens, and the move on them
	Otherwise int      `json:"o"`
}

// A move is shared by all the states and tokens that make it, so a shift does not say where it leads.
type move struct {
	Kind  lr.ActionKind `json:"kind"`
	Rule  lr.RuleID     `json:"rule,omitempty"`
	On    lr.Sym        `json:"on,omitempty"` // whose action it is, or NoSym; left out for the token's own
	Takes bool          `json:"takes,omitempty"`
}

// addPlans resolves every state's move on every token.
func (d *data) addPlans(a *lr.Automaton) {
	indexes := map[move]int{}
	index := func(m move) int {
		if _, known := indexes[m]; !known {
			indexes[m], d.Moves = len(d.Moves), append(d.Moves, m)
		}
		return indexes[m]
	}
	resolver, inputs := weave.NewResolver(a), inputTokens(a.Grammar)
	for id := range lr.StateID(len(a.States)) {
		// A state treats all the tokens that it does not mention as it does an unknown one.
		p := &d.States[id].plan
		p.Otherwise = index(resolve(resolver, id, lr.Unknown))

		var moves []int
		tokensOf := map[int]bitset.Set{}
		forAlikeTokens(&a.States[id], inputs, func(first lr.Sym, tokens bitset.Set) {
			switch m := index(resolve(resolver, id, first)); {
			case m == p.Otherwise:
			case tokensOf[m] == nil:
				moves, tokensOf[m] = append(moves, m), tokens.Clone()
			default:
				tokensOf[m].Union(tokens)
			}
		})
		for _, m := range moves {
			p.Cases = append(p.Cases, [2]int{d.set(tokensOf[m]), m})
		}
	}
}

func resolve(r *weave.Resolver, state lr.StateID, token lr.Sym) move {
	found := r.Move(state, token)
	m := move{Kind: cmp.Or(found.Kind, lr.Reject), Rule: found.Rule, Takes: found.Consumes}
	if found.On != token {
		m.On = found.On
	}
	return m
}

// inputTokens returns the terminals that a sentence can have.
func inputTokens(g *lr.Grammar) bitset.Set {
	tokens := bitset.New(g.Terminals)
	for t, symbol := range g.Symbols[:g.Terminals] {
		if symbol.Kind != lr.Invisible && symbol.Kind != lr.Any {
			tokens.Add(t)
		}
	}
	return tokens
}

// forAlikeTokens splits the tokens that a state mentions into sets that it treats alike, and shows each to visit with its
// first member. A state of SQL shifts hundreds of keywords, and one can stand for all. A set is valid until the next.
func forAlikeTokens(s *lr.State, inputs bitset.Set, visit func(first lr.Sym, tokens bitset.Set)) {
	left, set := inputs.Clone(), make(bitset.Set, len(inputs))
	flush := func() {
		set.Intersect(left) // a token belongs to the first set that has it
		left.Subtract(set)
		if first, ok := set.Min(); ok {
			visit(lr.Sym(first), set)
		}
		clear(set)
	}
	set.Add(int(lr.End))
	flush()
	for _, decision := range s.Decisions {
		set.Add(int(decision.Terminal))
		flush()
	}
	for _, shift := range s.Shifts {
		set.Add(int(shift.Sym))
	}
	flush()
	for _, reduction := range s.Reductions {
		set.Union(reduction.Lookahead)
		flush()
	}
}

// probes pairs each terminal that a message can list as expected with a token that it would take.
func probes(g *lr.Grammar) (pairs [][2]lr.Sym) {
	for t := range lr.Sym(g.Terminals) {
		switch kind := g.Symbols[t].Kind; {
		case kind == lr.Any:
			pairs = append(pairs, [2]lr.Sym{t, lr.Unknown})
		case kind != lr.Invisible && t != lr.Error && t != lr.Unknown:
			pairs = append(pairs, [2]lr.Sym{t, t})
		}
	}
	return pairs
}
