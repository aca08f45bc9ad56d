package table

import (
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// followers returns, by token, all the tokens that the parser may have a use for right after it, and perhaps more:
// it does not know what lies on the stack, so it lets a reduction lead to every state that follows the rule's left side.
func (m *Linked) followers() bitset.Matrix {
	// The graph has a node for each token, then one for each state, and then one for each left side.
	type leftSide struct{ grammar, column int }
	leadsTo, sides := make(digraph.Graph, m.Tokens+len(m.States)), map[leftSide]int32{}
	for _, rule := range m.Rules {
		if side := (leftSide{rule.Grammar, rule.Column}); sides[side] == 0 {
			sides[side], leadsTo = int32(len(leadsTo)), append(leadsTo, nil)
		}
	}
	sets := bitset.NewMatrix(len(leadsTo), m.Tokens)
	for number := range m.States {
		state, node := &m.States[number], m.Tokens+number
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
	for token := range m.ErrorColumn() {
		leadsTo[token] = append(leadsTo[token], int32(m.ErrorColumn()))
	}
	leadsTo.Close(sets)
	return sets.Top(m.Tokens)
}

func (r *Row) entries() []Entry {
	if r == nil {
		return nil
	}
	return r.Entries
}
