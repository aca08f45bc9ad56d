package table

import (
	"encoding/binary"
	"slices"
)

// merge returns the machine in which each state that behaves like an earlier one is
// replaced by it, and for each state its replacement. The numbers of the rest are kept.
//
// States behave alike if identity says that they may, and they do like things on every
// token and every goto. Reductions are alike if they act alike and leave the same
// stack: so the states after the hundreds of keywords that can be a name become one.
// It refines the partition until it is stable, as Moore's algorithm does.
func (m *Machine) merge(identity func(state int) string, likeness Likeness) (*Machine, []int) {
	like := m.likeActions(likeness)
	class := make([]int, len(m.States))
	named := make([]bool, len(m.States))
	for _, start := range m.Starts {
		named[start] = true
	}
	classes := partition(class, func(key []byte, state int) []byte {
		if named[state] {
			key = binary.AppendUvarint(key, uint64(state))
		}
		return append(binary.AppendUvarint(key, uint64(m.States[state].Grammar)), identity(state)...)
	})

	for {
		for state, first := range class {
			like[state] = Action(first)
		}
		merged := m.replace(like)
		rows := map[*Row]int{}
		refined := partition(class, func(key []byte, state int) []byte {
			s := &merged.States[state]
			for _, row := range []*Row{s.Row, s.Gotos} {
				if _, seen := rows[row]; !seen {
					rows[row] = len(rows)
				}
				key = binary.AppendUvarint(key, uint64(rows[row]))
			}
			return binary.AppendUvarint(binary.AppendUvarint(key, uint64(s.Default)), uint64(like[state]))
		})
		if refined == classes {
			return merged, class
		}
		classes = refined
	}
}

// partition sets each state's class to the first state with the same key, and counts the classes.
// State 0 stays alone, since as an action its number means failure.
func partition(class []int, appendKey func(key []byte, state int) []byte) int {
	firsts := map[string]int{}
	var key []byte
	for state := 1; state < len(class); state++ {
		key = appendKey(key[:0], state)
		class[state] = firsts[string(key)]
		if class[state] == 0 {
			class[state], firsts[string(key)] = state, state
		}
	}
	return len(firsts)
}

// Acts numbers, from 1, the code that each rule runs. Rules with the same code have the same number, and those with none 0.
type Acts []int

// A Likeness says, by rule, what tells reductions apart besides what they do to the stack.
type Likeness struct {
	Acts  Acts
	Ranks []int32 // for their written order; nil if that never counts
}

// LikeRules returns for each rule the first whose reduction is like its own.
func (m *Machine) LikeRules(likeness Likeness) []int {
	type reduction struct{ grammar, length, column, code, rank int }
	like, firsts := make([]int, len(m.Rules)), map[reduction]int{}
	for number := FinishRule + 1; number < len(m.Rules); number++ {
		rule := m.Rules[number]
		key := reduction{rule.Grammar, rule.Length, rule.Column, likeness.Acts[number], 0}
		if likeness.Ranks != nil {
			key.rank = int(likeness.Ranks[number])
		}
		if firsts[key] == 0 {
			firsts[key] = number
		}
		like[number] = firsts[key]
	}
	return like
}

// likeActions returns for each shift and reduction the first that is like it. The shifts are left to be filled in.
func (m *Machine) likeActions(likeness Likeness) []Action {
	like := make([]Action, m.Reduce(len(m.Rules)))
	for number, first := range m.LikeRules(likeness) {
		like[m.Reduce(number)] = m.Reduce(first)
	}
	return like
}

// replace returns the machine with each state and reduction in its tables replaced by its like.
func (m *Machine) replace(like []Action) *Machine {
	out := &Machine{Tokens: m.Tokens, States: slices.Clone(m.States), Rules: m.Rules, Starts: m.Starts, Branches: slices.Clone(m.Branches)}
	action := func(a Action) Action {
		if int(a) < len(like) {
			return like[a]
		}
		return a
	}
	for i := range out.Branches {
		b := &out.Branches[i]
		b.Actions = slices.Clone(b.Actions)
		for j, a := range b.Actions {
			b.Actions[j] = action(a)
		}
	}
	rows := map[*Row]*Row{nil: nil}
	var entries []Entry
	row := func(r *Row) *Row {
		if _, seen := rows[r]; !seen {
			entries = entries[:0]
			for _, e := range r.Entries {
				entries = append(entries, Entry{e.Key, int32(action(Action(e.Value)))})
			}
			rows[r] = out.row(entries)
		}
		return rows[r]
	}
	for i := range out.States {
		s := &out.States[i]
		s.Row, s.Gotos, s.Default = row(s.Row), row(s.Gotos), action(s.Default)
	}
	return out
}
