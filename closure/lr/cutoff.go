package lr

// Precedence can remove every shift that leads to a state. Bison drops such states, while goyacc keeps
// them. They stay here, for the sake of goyacc's numbers, but warnings and %expect pass over them.

// markCutOff finds the states that no gotos and winning shifts lead to from the start.
func (a *Automaton) markCutOff() {
	_, keep := a.Source.Define("lr.keep-unreachable-state")
	for id := range a.States {
		a.States[id].IsCutOff = id > 0 && !keep
	}
	reached := make([]StateID, 1, len(a.States))
	isReached := make([]bool, len(a.States))
	isSpent := map[*Edge]bool{} // lists of shifts, which states share, that have nothing new to reach
	for i := 0; i < len(reached); i++ {
		s := &a.States[reached[i]]
		s.IsCutOff = false
		shifts := s.Shifts
		if len(shifts) > 0 && isSpent[&shifts[0]] {
			shifts = nil
		} else if len(shifts) > 1 && len(s.Decisions) == 0 {
			isSpent[&shifts[0]] = true
		}
		for _, edges := range [...][]Edge{shifts, s.Gotos} {
			for _, e := range edges {
				if isReached[e.To] {
					continue
				}
				if d := s.Decision(e.Sym); d == nil || d.Winner.Kind == Accept || d.canWin(Action{Kind: Shift, State: e.To}) {
					isReached[e.To], reached = true, append(reached, e.To)
				}
			}
		}
	}
}

// LiveRules reports for each rule whether it wins some terminal in a state that is not cut off.
func (a *Automaton) LiveRules() []bool {
	live := make([]bool, len(a.Rules))
	for id := range a.States {
		s := &a.States[id]
		for _, r := range s.Reductions {
			live[r.Rule] = live[r.Rule] || !s.IsCutOff && a.everReduces(s, r)
		}
	}
	return live
}

func (g *Grammar) everReduces(s *State, r Reduction) bool {
	for t := range r.Lookahead.All() {
		if d := s.Decision(Sym(t)); d == nil || g.Keeps(d, Action{Kind: Reduce, Rule: r.Rule}) {
			return true
		}
	}
	return false
}
