package weft

import (
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/conflict"
)

// ExplainSet analyses the conflicts and overlaps of a language: grammars and at most one token spec,
// or folders of them. Those are its subject and no fault; grammars that do not link have errors and no analysis.
func ExplainSet(paths []string, effort int) (*conflict.SetAnalysis, *Result) {
	r := &Result{}
	l, _ := r.uncheckedLanguage(paths, weave.Options{})
	if l == nil {
		return nil, r
	}
	for _, g := range l.Grammars {
		if !r.Diagnostics.Merge(conflict.CheckSize(g.Automaton)) {
			return nil, r
		}
	}
	return conflict.AnalyzeSet(l.Set, effort), r
}
