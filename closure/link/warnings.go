package link

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// Warnings reports what links but is probably a mistake, under the codes
// "call-cycle", "empty-first-set" and "unreachable-thread".
func (s *Set) Warnings() (diags diag.List) {
	for _, cycle := range s.Calls.Cycles() {
		diags.Warnf(s.CallSite(int(cycle[0]), int(cycle[1%len(cycle)])), "call-cycle", "a cycle of calls consumes no token: %s", s.describeCycle(cycle)).
			Notef(diag.Span{}, "at run time it would recurse for ever")
	}
	for _, g := range s.Grammars {
		if g.First.IsEmpty() {
			diags.Warnf(g.Source.ThreadName.Span, "empty-first-set", "%s %s has an empty first set, so no token can start it", kind(g.Source), g.Name)
		}
	}
	if len(s.Monolithic()) > 0 {
		for id, reached := range s.reached()[:s.ThreadCount] {
			if g := s.Grammars[id]; !reached {
				diags.Warnf(g.Source.ThreadName.Span, "unreachable-thread", "no monolithic grammar reaches thread %s", g.Name).
					Fixf("call it, or leave it out")
			}
		}
	}
	return diags
}

// CallSite returns where a grammar lists one of its transitive threads.
func (s *Set) CallSite(caller, callee int) diag.Span {
	refs := s.Grammars[caller].Source.Calls.Threads
	return refs[slices.IndexFunc(refs, func(ref ast.ThreadRef) bool { return ref.Name.Text == s.Grammars[callee].Name })].Span()
}

func (s *Set) describeCycle(cycle []int32) string {
	const maxNamed = 20
	var names []string
	for _, id := range cycle {
		names = append(names, s.Grammars[id].Name)
	}
	return strings.Join(append(english.Abridge(names, maxNamed), names[0]), " -> ")
}

// reached tells which grammars are monolithic or are called, at any depth, by one that is.
func (s *Set) reached() []bool {
	var monolithic []int32
	for i := s.ThreadCount; i < len(s.Grammars); i++ {
		monolithic = append(monolithic, int32(i))
	}
	return digraph.Reached(monolithic, s.Calls, s.Uses)
}
