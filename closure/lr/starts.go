package lr

import (
	"iter"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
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

// OwnRules yields the rules other than those of the starts.
func (g *Grammar) OwnRules() iter.Seq[RuleID] {
	return func(yield func(RuleID) bool) {
		for id := range RuleID(len(g.Rules)) {
			if !g.IsAccept(id) && !yield(id) {
				return
			}
		}
	}
}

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
	return max(0, len(g.Starts)-(len(g.Rules)-int(last)))
}

// ownStart returns the first start.
func (g *Grammar) ownStart() Start {
	start := Start{Name: g.Name, Symbol: g.Start(), Marker: NoSym, Rule: AcceptRule, IsEntry: true}
	if g.IsThread() {
		start.Span, start.IsThread, start.IsEntry = g.Source.Thread.Span, true, g.Source.Export.IsValid()
	} else if g.Source != nil {
		start.Span = g.Source.Rules[0].LHS.Span
	}
	return start
}

// otherStarts returns the names after the first in %start.
func (r *resolver) otherStarts() []ast.Name { return r.Source.Starts[min(1, len(r.Source.Starts)):] }

// declareMarker enters the terminal of a start, and with the first of them that of the grammar's own start.
func (r *resolver) declareMarker(key, name string, at diag.Span) {
	if len(r.markers) == 0 {
		r.markers[""] = r.add(Symbol{Name: "$start", Kind: Marker, Code: NoCode})
	}
	if _, known := r.markers[key]; !known {
		r.markers[key] = r.add(Symbol{Name: "$start(" + name + ")", Kind: Marker, Code: NoCode, Span: at})
	}
}

// addStarts gives a start and its rule to each further name in %start, and to each nonterminal that is a candidate.
func (r *resolver) addStarts() {
	if len(r.markers) == 0 {
		return
	}
	r.Starts[0].Marker = r.markers[""]
	accept, indexOf := r.Rules[AcceptRule].LHS, map[Sym]int{}
	startAt := func(s, marker Sym) *Start {
		if _, known := indexOf[s]; !known {
			indexOf[s] = len(r.Starts)
			r.Starts = append(r.Starts, Start{Name: r.Name + "." + r.Symbols[s].Name, Symbol: s, Marker: marker, Rule: RuleID(len(r.Rules)), Span: r.Symbols[marker].Span})
			r.RulesOf[accept] = append(r.RulesOf[accept], RuleID(len(r.Rules)))
			r.Rules = append(r.Rules, Rule{LHS: accept, RHS: []Sym{marker, s, End}, Prec: NoSym})
		}
		return &r.Starts[indexOf[s]]
	}
	for _, name := range r.otherStarts() {
		startAt(r.find(name), r.markers[name.Text]).IsEntry = true
	}
	for _, c := range r.candidates {
		if !r.IsTerminal(c.target) {
			start := startAt(c.target, r.markers[c.term.Operands[0].Key()])
			start.IsThread, start.IsCandidate = true, true
		}
	}
}

// sharedStates reports for each state whether more than one start leads to it.
func (a *Automaton) sharedStates() []bool {
	const shared = -1
	owner := make([]int, len(a.States)) // the index of the one start, from 1
	var pending []StateID
	for index := range a.Starts {
		owner[a.StartState(index)], pending = index+1, append(pending, a.StartState(index))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		state, from := &a.States[pending[0]], owner[pending[0]]
		for _, edges := range [...][]Edge{state.Shifts, state.Gotos} {
			for _, e := range edges {
				switch to := &owner[e.To]; {
				case *to == from || *to == shared || a.Symbols[e.Sym].Kind == Marker:
				case *to == 0:
					*to, pending = from, append(pending, e.To)
				default:
					*to, pending = shared, append(pending, e.To)
				}
			}
		}
	}
	isShared := make([]bool, len(owner))
	for q := range owner {
		isShared[q] = owner[q] == shared
	}
	return isShared
}
