package lr

import "github.com/weft-lr/weft/internal/leaf/bitset"

// An Opening is what a start of a grammar can do before it has consumed a token.
type Opening struct {
	Terminals bitset.Set // those that it can shift: tokens, threads, %any and %invisible, and perhaps error
	CanFinish bool       // it can succeed on empty input
}

// Opening reads the first set of one of the Starts off the LR(0) automaton. It walks from the start's state
// along the edges that consume no token: %invisible, and nonterminals that can match with nothing else.
func (a *Automaton) Opening(start int) Opening {
	isFree := a.Derives(func(t Sym) bool { return a.Symbols[t].Kind == Invisible })
	opening := Opening{Terminals: bitset.New(a.Terminals)}
	reached := bitset.New(len(a.States))
	for queue := []StateID{a.StartState(start)}; len(queue) > 0; queue = queue[1:] {
		s := &a.States[queue[0]]
		opening.CanFinish = opening.CanFinish || s.Accepts
		for _, edges := range [][]Edge{s.Shifts, s.Gotos} {
			for _, e := range edges {
				if a.IsTerminal(e.Sym) {
					opening.Terminals.Add(int(e.Sym))
				}
				if isFree[e.Sym] && !reached.Has(int(e.To)) {
					reached.Add(int(e.To))
					queue = append(queue, e.To)
				}
			}
		}
	}
	return opening
}
