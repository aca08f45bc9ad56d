package grammartest

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// GoyaccMayLoseLookaheads reports whether a state has both an empty rule and an edge to itself.
// goyacc can then forget that the state's lookaheads grew, and settle too few actions.
func GoyaccMayLoseLookaheads(a *lr.Automaton) bool {
	for id, s := range a.States {
		hasEmpty := slices.ContainsFunc(s.Reductions, func(r lr.Reduction) bool { return len(a.Rules[r.Rule].RHS) == 0 })
		if hasEmpty && id > 0 && s.Next(s.Symbol) == lr.StateID(id) {
			return true
		}
	}
	return false
}
