package table

import "github.com/weft-lr/weft/closure/lr"

// TokenColumn returns a terminal's column in the machine of one automaton, which is goyacc's number for it.
func TokenColumn(t lr.Sym) int { return int(t) + 1 }

// FromAutomaton returns the machine of one grammar. States and rules keep their numbers,
// and a state looks at the next token exactly when goyacc's would.
func FromAutomaton(a *lr.Automaton) *Machine {
	m := &Machine{Tokens: a.Terminals + 1, States: make([]State, len(a.States)), Starts: []int{0}}
	m.addRules(0, a.Grammar)
	rows := automatonRows{Machine: m, dense: make([]lr.Action, a.Terminals), ofShifts: map[shiftList]*Row{}}
	for i := range a.States {
		from, to := &a.States[i], &m.States[i]
		if from.Default != lr.NoRule {
			to.Default = m.Reduce(int(from.Default))
		}
		to.Gotos = rows.gotos(a.Grammar, from)
		// Recovery discards tokens in a state that can only fail, so such a state must read them.
		if row := rows.of(from); len(row.Entries) > 0 || to.Default == Fail {
			to.Row = row
		}
	}
	return m
}

// A shiftList identifies a slice of shifts, which many states share.
type shiftList struct {
	first  *lr.Edge
	length int
}

type automatonRows struct {
	*Machine
	dense    []lr.Action
	entries  []Entry
	ofShifts map[shiftList]*Row
}

// of returns the actions of s other than its default.
func (r *automatonRows) of(s *lr.State) *Row {
	if s.OnlyShifts() {
		return r.shifting(s.Shifts)
	}
	s.Row(r.dense)
	r.entries = r.entries[:0]
	for t, a := range r.dense {
		action := Fail
		switch {
		case a.Kind == lr.None, a.Kind == lr.Reduce && a.Rule == s.Default:
			continue
		case a.Kind == lr.Shift:
			action = Action(a.State)
		case a.Kind == lr.Reduce:
			action = r.Reduce(int(a.Rule))
		case a.Kind == lr.Accept:
			action = r.Reduce(FinishRule)
		}
		r.entries = append(r.entries, Entry{int32(TokenColumn(lr.Sym(t))), int32(action)})
	}
	return r.row(r.entries)
}

func (r *automatonRows) gotos(g *lr.Grammar, s *lr.State) *Row {
	if len(s.Gotos) == 0 {
		return nil
	}
	r.entries = r.entries[:0]
	for _, e := range s.Gotos {
		r.entries = append(r.entries, Entry{int32(column(g, e.Sym)), int32(e.To)})
	}
	return r.row(r.entries)
}

func (r *automatonRows) shifting(shifts []lr.Edge) *Row {
	var key shiftList
	if len(shifts) > 0 {
		key = shiftList{&shifts[0], len(shifts)}
	}
	if r.ofShifts[key] == nil {
		r.entries = r.entries[:0]
		for _, e := range shifts {
			r.entries = append(r.entries, Entry{int32(TokenColumn(e.Sym)), int32(e.To)})
		}
		r.ofShifts[key] = r.row(r.entries)
	}
	return r.ofShifts[key]
}
