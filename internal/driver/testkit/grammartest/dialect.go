package grammartest

import "github.com/weft-lr/weft/closure/lr"

// AsGoyacc returns an automaton settled as goyacc settles it, whatever its grammar was written for.
func AsGoyacc(a *lr.Automaton) *lr.Automaton { return settledAs(a, true) }

// AsBison returns an automaton settled as Bison settles it.
func AsBison(a *lr.Automaton) *lr.Automaton { return settledAs(a, false) }

func settledAs(a *lr.Automaton, goyacc bool) *lr.Automaton {
	g := *a.Grammar
	g.AsGoyacc = goyacc
	settled, _ := lr.Build(&g) // it has the states of a, so it is within the limits
	return settled
}
