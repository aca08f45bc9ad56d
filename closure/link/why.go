package link

import (
	"slices"

	"github.com/weft-lr/weft/parser/ast"
)

// A Reason tells why a terminal is in a grammar's first set.
type Reason struct {
	Chain  []int    // from that grammar, each calls the next before it consumes a token
	Native ast.Name // in the last one's native list: the terminal, or a wildcard that covers it
}

// Why returns a shortest reason for a terminal to be in a grammar's first set, if it is.
func (s *Set) Why(grammar, terminal int) (reason Reason, ok bool) {
	if !s.Grammars[grammar].First.Has(terminal) {
		return Reason{}, false
	}
	callerOf := map[int]int{grammar: grammar}
	for queue := []int{grammar}; ; queue = queue[1:] {
		g := queue[0]
		if reason.Native, ok = s.nativeFor(g, terminal); ok {
			for reason.Chain = []int{g}; g != grammar; g = callerOf[g] {
				reason.Chain = append(reason.Chain, callerOf[g])
			}
			slices.Reverse(reason.Chain)
			return reason, true
		}
		for _, callee := range s.Calls[g] {
			if _, seen := callerOf[int(callee)]; !seen && s.Grammars[callee].First.Has(terminal) {
				callerOf[int(callee)] = g
				queue = append(queue, int(callee))
			}
		}
	}
}

// nativeFor finds a terminal in a grammar's native list, or failing that a wildcard that covers it.
func (s *Set) nativeFor(grammar, terminal int) (native ast.Name, ok bool) {
	for _, name := range s.Grammars[grammar].Source.Native.Terminals {
		switch number := s.terminalNumbers[name.Text]; {
		case number == terminal:
			return name, true
		case !ok && number < FirstOrdinary && s.meanings.Row(number).Has(terminal):
			native, ok = name, true
		}
	}
	return native, ok
}
