package table

import "slices"

// Shortcuts finds where each goto leads once the parser has passed through every state that, whatever the token,
// reduces by a rule of one symbol that does not act. It returns the gotos as new rows, by state, with the keys of the old ones.
func (m *Machine) Shortcuts(acts Acts) []*Row {
	s := shortener{Machine: m, acts: acts, passed: make([]passage, len(m.States))}
	rows, shortened := make([]*Row, len(m.States)), map[*Row]*Row{nil: nil}
	for i, state := range m.States {
		if _, seen := shortened[state.Gotos]; !seen {
			row := &Row{slices.Clone(state.Gotos.Entries)}
			for j := range row.Entries {
				s.shorten(state.Gotos, &row.Entries[j].Value)
			}
			shortened[state.Gotos] = row
		}
		rows[i] = shortened[state.Gotos]
	}
	return rows
}

type shortener struct {
	*Machine
	acts   Acts
	passed []passage // by state
}

// A passage remembers where a state led, so that a chain of rules is followed once for each row.
type passage struct {
	gotos *Row
	to    int32
}

func (s *shortener) shorten(gotos *Row, to *int32) {
	state, passed := &s.States[*to], &s.passed[*to]
	rule, reduces := s.Reduces(state.Default)
	if state.Row != nil || !reduces || rule == FinishRule || s.Rules[rule].Length != 1 || s.acts[rule] != 0 {
		return
	}
	if passed.gotos != gotos {
		*passed = passage{gotos, *to} // a cycle of such rules, which no token reaches, ends here
		next, _ := gotos.Get(s.Rules[rule].Column)
		end := int32(next)
		s.shorten(gotos, &end)
		passed.to = end
	}
	*to = passed.to
}
