package lr

import (
	"slices"

	"github.com/weft-lr/weft/diag"
)

// A Start is a nonterminal at which a parse or a call can begin.
//
// As in Bison, each start but the first has a terminal of its own, which no input holds, and a rule
// "$accept: marker symbol $end". So the automaton still has one root, and the start's state is the one after its marker.
type Start struct {
	Name   string // the grammar's, for the first; else as in "python.statement"
	Symbol Sym
	Marker Sym // NoSym if the grammar has only one start. No rule has that of the first
	Rule   RuleID
	Span   diag.Span // what makes it a start

	IsEntry     bool // a parse can begin here
	IsThread    bool // it can be called
	IsCandidate bool // of a %longest or %choose
}

// IsAccept reports whether a rule is that of a start.
func (g *Grammar) IsAccept(id RuleID) bool { return g.Rules[id].LHS == g.Rules[AcceptRule].LHS }

// StartState returns the state in which one of the Starts begins.
func (a *Automaton) StartState(index int) StateID {
	if index == 0 {
		return 0
	}
	return a.States[0].Next(a.Starts[index].Marker)
}

// Accepted returns the index of the start that a state Accepts.
func (g *Grammar) Accepted(s *State) int {
	last := s.Kernel[len(s.Kernel)-1].Rule // the rules of the other starts are the last of all
	return max(0, slices.IndexFunc(g.Starts, func(start Start) bool { return start.Rule == last }))
}

// ownStart returns the first start.
func (g *Grammar) ownStart() Start {
	start := Start{Name: g.Name, Symbol: g.Start(), Marker: NoSym, Rule: AcceptRule, IsEntry: true}
	if g.IsThread() {
		start.Span, start.IsThread, start.IsEntry, start.IsCandidate = g.Source.Thread.Span, true, g.Source.Export.IsValid(), g.Parent != nil
	} else if g.Source != nil {
		start.Span = g.Source.Rules[0].LHS.Span
	}
	return start
}
