package table

import (
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/rt"
)

// An outlook says what can come right after each token, and then in each state.
type outlook struct {
	// The tokens that the parser may have a use for, and perhaps more: it does not know what lies
	// on the stack, so it lets a reduction lead to every state that follows the rule's left side.
	possible bitset.Matrix

	unsure bitset.Matrix // those that it does not always shift at once
}

// verdict returns [rt.Never], [rt.Sure] or [rt.Ask].
func (o *outlook) verdict(place, next int) int32 {
	switch {
	case !o.possible.Row(place).Has(next):
		return rt.Never
	case o.unsure.Row(place).Has(next):
		return rt.Ask
	}
	return rt.Sure
}

func (m *Linked) outlook() *outlook {
	// The graph has a node for each token, then one for each state, and then one for each left side.
	type leftSide struct{ grammar, column int }
	leadsTo, sides := make(digraph.Graph, m.Tokens+len(m.States)), map[leftSide]int32{}
	for _, rule := range m.Rules {
		if side := (leftSide{rule.Grammar, rule.Column}); sides[side] == 0 {
			sides[side], leadsTo = int32(len(leadsTo)), append(leadsTo, nil)
		}
	}
	sets, unsure := bitset.NewMatrix(len(leadsTo), m.Tokens), bitset.NewMatrix(m.Tokens+len(m.States), m.Tokens)
	// A condition that looks past the next token asks about readings that nothing may shift.
	looksFar := slices.ContainsFunc(m.Branches, func(b Branch) bool {
		return slices.ContainsFunc(b.Sequences, func(sequence []int32) bool { return len(sequence) > 1 })
	})
	for number := range m.States {
		state, node := &m.States[number], m.Tokens+number
		for token := range m.Tokens {
			if _, shifts := m.Shifts(state.action(token)); !shifts || looksFar {
				unsure.Row(node).Add(token)
			}
		}
		take := func(token int, move Action) {
			if move != Fail {
				sets.Row(node).Add(token)
			}
			if next, shifts := m.Shifts(move); shifts {
				leadsTo[token] = append(leadsTo[token], int32(m.Tokens+next))
			}
		}
		for _, e := range state.Row.entries() {
			for move := range m.Moves(Action(e.Value)) {
				take(int(e.Key), move)
			}
		}
		for move := range m.Moves(state.Default) {
			if rule, reduces := m.Reduces(move); reduces {
				leadsTo[node] = append(leadsTo[node], sides[leftSide{m.Rules[rule].Grammar, m.Rules[rule].Column}])
				continue
			}
			for token := range m.Tokens {
				take(token, move)
			}
		}
		for _, e := range state.Gotos.entries() {
			for _, grammar := range []int{state.Grammar, -1} { // the rules of calls belong to none
				if side := sides[leftSide{grammar, int(e.Key)}]; side != 0 {
					leadsTo[side] = append(leadsTo[side], int32(m.Tokens)+e.Value)
				}
			}
		}
	}
	// Recovery can go on after any token, and a condition can ask for one that is never shifted.
	for _, b := range m.Branches {
		for _, sequence := range b.Sequences {
			for _, token := range sequence {
				sets.Row(m.ErrorColumn()).Add(int(token))
			}
		}
	}
	for token, states := range leadsTo[:m.Tokens] {
		for _, state := range states {
			unsure.Row(token).Union(unsure.Row(int(state)))
		}
	}
	for place := range m.Tokens + len(m.States) {
		leadsTo[place] = append(leadsTo[place], int32(m.ErrorColumn()))
	}
	leadsTo.Close(sets)
	return &outlook{sets, unsure}
}

func (r *Row) entries() []Entry {
	if r == nil {
		return nil
	}
	return r.Entries
}
