package lr

import "github.com/weft-lr/weft/internal/leaf/bitset"

// An Opening is what a grammar can do before it has consumed a token.
type Opening struct {
	// Terminals holds the tokens that it can shift, the threads that it can call, and %any.
	// It never holds error or %invisible.
	Terminals bitset.Set
	CanFinish bool // it can succeed on empty input
}

// Opening reads a grammar's first set off its LR(0) automaton. It walks from the start state
// along the edges that consume no token: %invisible, and nonterminals that can match with nothing else.
func (a *Automaton) Opening() Opening {
	isFree := a.Derives(func(t Sym) bool { return a.Symbols[t].Kind == Invisible })
	opening := Opening{Terminals: bitset.New(a.Terminals)}
	reached := bitset.New(len(a.States))
	for queue := []StateID{0}; len(queue) > 0; queue = queue[1:] {
		s := &a.States[queue[0]]
		opening.CanFinish = opening.CanFinish || s.Accepts
		for _, edges := range [][]Edge{s.Shifts, s.Gotos} {
			for _, e := range edges {
				switch {
				case isFree[e.Sym] && !reached.Has(int(e.To)):
					reached.Add(int(e.To))
					queue = append(queue, e.To)
				case !isFree[e.Sym] && a.IsTerminal(e.Sym) && e.Sym != Error:
					opening.Terminals.Add(int(e.Sym))
				}
			}
		}
	}
	return opening
}
