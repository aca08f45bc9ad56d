package trace

import "github.com/weft-lr/weft/closure/lr"

// Decision says why the action of a state on a terminal beat its rivals, in the
// words of [Step.Decision]. It is empty if there were none.
func Decision(a *lr.Automaton, state lr.StateID, t lr.Sym) string {
	return (&machine{Automaton: a}).decision(state, t)
}

// Spellings returns the words that [ReadSentence] knows, with the terminal that each names.
func Spellings(g *lr.Grammar) map[string]lr.Sym { return spellings(g) }
