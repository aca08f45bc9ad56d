package pipeline

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
)

// ExplainOptions say what [Explain] looks at, how hard, and what else it makes.
type ExplainOptions struct {
	Grammar string       // if not empty, the one grammar to explain
	States  []lr.StateID // states that the caller means to show, which must exist
	Effort  int          // multiplies the work spent on proving ambiguities; 0 counts as 1
	HTML    string       // if not empty, the path of a page to explore the automata in
}

// Explain analyses the conflicts and overlaps of a language or a y.output.
// Those are its subject and no fault; faulty input has errors and no analysis.
func Explain(paths []string, options ExplainOptions) (*explain.SetAnalysis, *Result) {
	r := &Result{}
	l := r.study(paths)
	if l == nil {
		return nil, r
	}
	automata := r.choose(l, options.Grammar, options.States)
	for _, a := range automata {
		r.Diagnostics.Merge(explain.CheckSize(a))
		if a.AsGoyacc {
			r.Diagnostics.Merge(codegen.CheckYaccSpeed(a))
		}
	}
	if r.Diagnostics.HasErrors() {
		return nil, r
	}
	analysis := &explain.SetAnalysis{}
	if l.Set != nil && options.Grammar == "" {
		analysis = explain.AnalyzeSet(l.Set, options.Effort)
	} else {
		for _, a := range automata {
			analysis.Grammars = append(analysis.Grammars, explain.AnalyzeIn(l.Automata, a, options.Effort))
		}
	}
	for _, an := range analysis.Grammars {
		r.Diagnostics.Merge(an.Warnings())
	}
	if options.HTML != "" {
		r.emit(options.HTML, page(l, automata, analysis, options))
	}
	return analysis, r
}

// page has the whole language, since its stepper must give the verdicts of [Trace]. One grammar that was chosen is only shown first.
func page(l *load.Language, chosen []*lr.Automaton, analysis *explain.SetAnalysis, options ExplainOptions) []byte {
	if l.Set == nil && chosen[0].Conditions() != nil {
		_ = l.Link() // only a set has the tests of conditions; its faults are those of weft build
	}
	var opening *lr.Automaton
	if options.Grammar != "" {
		opening = chosen[0]
	}
	if l.Set != nil && analysis.Set == nil {
		analysis = explain.AnalyzeSet(l.Set, options.Effort)
	}
	return explain.Page(title(l, chosen), analysis, opening)
}
