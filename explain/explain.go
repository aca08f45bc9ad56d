// Package explain gives views of a language: its conflicts with examples and fixes,
// the trace of a parse, a graph of its states, and a page to explore them in.
package explain

import (
	"context"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/graph"
	"github.com/weft-lr/weft/explain/internal/overlap"
	"github.com/weft-lr/weft/explain/internal/page"
)

type (
	// An Analysis holds the conflicts of one grammar, grouped by their causes.
	Analysis = conflict.Analysis
	// A SetAnalysis holds an Analysis of each grammar of a language, and the overlaps between them.
	SetAnalysis = conflict.SetAnalysis
	// A Finding is a warning on a rule that has conflicts, with the fixes that were tested. See [Analysis.Findings].
	Finding = conflict.Finding
	// A Fix is a tested change to a grammar. Title names it, and Edits makes it.
	Fix = conflict.Fix
	// A View says which parts of an analysis to write.
	View = conflict.View
	// A Graph is the parts of some automata that were chosen to be drawn.
	Graph = graph.Picture
	// GraphOptions choose that part.
	GraphOptions = graph.Options
)

const (
	// MaxEffort is the greatest effort that an analysis takes.
	MaxEffort = conflict.MaxEffort
	// DefaultFan is how many edges of a state are worth following in a graph.
	DefaultFan = graph.DefaultFan
)

// CheckSize reports an automaton that is too large to analyse.
func CheckSize(a *lr.Automaton) diag.List { return conflict.CheckSize(a) }

// Analyze explains the conflicts of an automaton. Effort multiplies the work spent on proving ambiguities.
func Analyze(a *lr.Automaton, effort int) *Analysis { return conflict.Analyze(a, effort) }

// AnalyzeIn is [Analyze] for one grammar of a language, with whose other grammars its fixes are tested.
func AnalyzeIn(language []*lr.Automaton, a *lr.Automaton, effort int) *Analysis {
	return conflict.AnalyzeIn(language, a, effort)
}

// Locate warns of conflicts at each rule that has any, without the search for examples and fixes that [Analyze] makes.
func Locate(a *lr.Automaton) diag.List { return conflict.Locate(a) }

// Examine gives the warnings of [Locate] with examples and tested fixes. It returns nil soon after ctx is done.
func Examine(ctx context.Context, language []*lr.Automaton) []Finding {
	return conflict.Examine(ctx, language)
}

// AnalyzeSet explains the conflicts and overlaps of linked grammars.
func AnalyzeSet(set *weave.Set, effort int) *SetAnalysis { return conflict.AnalyzeSet(set, effort) }

// CheckOverlaps reports, with examples, the overlaps between threads that no %contest allows.
func CheckOverlaps(set *weave.Set) diag.List { return overlap.Check(set) }

// CheckChoices reports as errors the conflicts of some grammars, and the overlaps of their set if that is not nil.
// A parser can run in spite of them.
func CheckChoices(automata []*lr.Automaton, set *weave.Set) (diags diag.List) {
	for _, a := range automata {
		diags.Merge(a.CheckConflicts(diag.Error))
		diags.Merge(a.RefuseMerges())
	}
	if set != nil {
		diags.Merge(overlap.Check(set))
	}
	return diags
}

// SelectGraph chooses the states and edges to draw, in each of the automata.
func SelectGraph(automata []*lr.Automaton, options GraphOptions) (g Graph) {
	for _, a := range automata {
		g = append(g, graph.Select(a, options))
	}
	return g
}

// Page renders an analysis as one HTML file that needs no other. It opens on the grammar of an automaton, or if that is nil on the entry.
func Page(name string, analysis *SetAnalysis, opening *lr.Automaton) []byte {
	return page.Render(name, analysis, opening)
}
