package pipeline

import (
	"sync"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
)

// YaccOptions are the choices of [Yacc].
type YaccOptions struct {
	Output  string // the Go file
	Report  string // the y.output file; empty for none
	Prefix  string // of the generated names, such as "yy"
	NoLines bool   // leave out //line directives

	FastAppend bool   // the -f of Vitess's generator
	ParserType string // the -t of TiDB's, which is refused
}

// Yacc generates a parser with goyacc's API from the grammar at path.
func Yacc(path string, options YaccOptions) *Result {
	r := &Result{}
	language := r.take(load.Loader{Goyacc: true}.Grammars(path))
	if !language.IsWhole() {
		return r
	}
	automaton := language.Automata[0]
	if !r.Diagnostics.Merge(codegen.CheckLanguage(automaton.Source)) {
		return r
	}
	r.Diagnostics.Merge(automaton.CheckConflicts(diag.Warning))
	if !r.Diagnostics.Merge(weave.CheckCycles(automaton)) {
		return r
	}

	var report []byte
	var reporting sync.WaitGroup
	if options.Report != "" && r.Diagnostics.Merge(codegen.CheckReport(automaton)) {
		reporting.Go(func() { report = codegen.Report(automaton) })
	}
	kept := keptAt(options.Output, "y.go")
	code, diags := codegen.Yacc(automaton, codegen.YaccOptions{
		Path: kept, Folder: r.folderOf(kept), Prefix: options.Prefix, NoLines: options.NoLines,
		FastAppend: options.FastAppend, ParserType: options.ParserType, Neighbours: neighboursOf(kept, options.Prefix),
	})
	reporting.Wait()
	if len(diags) == 1 && diags[0].Code == "other-generator" {
		r.Diagnostics = diags // nothing else about this grammar is worth saying
		return r
	}
	if r.Diagnostics.Merge(diags.Limit(diag.MaxAlike)) {
		r.emit(options.Output, code)
		r.reportConflicts(automaton)
	}
	if options.Report != "" {
		r.emit(options.Report, report)
	}
	return r
}

// reportConflicts gives the line that scripts look for in goyacc's output, unless %expect has allowed the conflicts.
func (r *Result) reportConflicts(a *lr.Automaton) {
	if !a.HasExpect() {
		r.Notice = codegen.ConflictsLine(a)
	}
	if a.Source.IsForGoyacc() {
		return
	}
	if departures := a.Departures(); departures != nil {
		first := departures[0]
		r.Diagnostics.Warnf(a.RuleSpan(a.States[first.State].Reductions[0].Rule), "settled-otherwise",
			"this rule meets a shift of %s and another rule; weft yacc settles that as goyacc does, but the other commands as Bison does",
			a.Symbols[first.Decision.Terminal].Name).Fixf("write a %%union, which tells them that the grammar is for weft yacc")
	}
}
