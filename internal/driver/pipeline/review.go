package pipeline

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/parser/ast"
)

// A Review finds, for an editor, what the command that a language is written for would report.
// It does so in three steps, of which the first is quick, and makes no output.
type Review struct {
	Faults    diag.List // those of loading and linking
	Conflicts diag.List // at each rule that has any

	language *load.Language
	command  command
	prefix   string // for weft build
}

// A command is what some grammars are written for.
type command uint8

const (
	forStudy command = iota // they have no code, or it is not Go
	forYacc
	forBuild
)

// NewReview takes the first step, on some grammars and a token spec. Either may be missing.
func NewReview(loader load.Loader, grammars []*ast.Grammar, spec, prefix string) *Review {
	var paths []string
	for _, g := range grammars {
		paths = append(paths, g.File.Name)
	}
	r := &Result{}
	v := &Review{command: commandFor(grammars, spec), prefix: prefix}
	if v.command == forBuild && spec != "" {
		v.language = r.take(loader.Language(append(paths, spec)...))
	} else {
		v.language = r.take(loader.Grammars(paths...))
		if spec != "" { // the user's own code stands between the two
			r.take(loader.Spec(spec))
		}
	}
	switch l := v.language; {
	case v.command == forBuild && (spec != "" || !l.IsPart()):
		r.Diagnostics.Merge(l.Link())
		if l.Set != nil {
			r.Diagnostics.Merge(explain.CheckOverlaps(l.Set))
		}
	case v.command == forYacc && l.IsWhole():
		r.Diagnostics.Merge(weave.CheckCycles(l.Automata[0]))
	case v.command == forStudy && l.IsWhole():
		r.Diagnostics.Merge(asWarnings(weave.CheckCycles(l.Automata[0])))
	}
	isSummary := func(d *diag.Diagnostic) bool { return d.Code == "conflicts" } // Conflicts has them one by one
	v.Faults = append(r.Diagnostics, slices.DeleteFunc(v.language.CheckConflicts(diag.Warning), isSummary)...).Limit(diag.MaxAlike)
	for _, a := range v.language.Automata {
		v.Conflicts.Merge(explain.Locate(a))
	}
	for _, d := range v.Conflicts {
		d.Severity = v.conflictSeverity()
	}
	return v
}

func commandFor(grammars []*ast.Grammar, spec string) command {
	switch {
	case len(grammars) == 0 || len(grammars) == 1 && grammars[0].ForeignMark().IsValid():
		return forStudy
	case len(grammars) == 1 && grammars[0].IsForGoyacc():
		return forYacc
	case spec != "" || len(grammars) > 1 || slices.ContainsFunc(grammars, needsBuild):
		return forBuild
	}
	return forStudy
}

// needsBuild reports whether a grammar that is not for goyacc has what no other yacc reads, or else actions and no sign of Bison.
func needsBuild(g *ast.Grammar) bool {
	hasAction := func(rule ast.Rule) bool { return rule.Action != nil }
	isForBison := slices.ContainsFunc(g.Directives, func(d ast.Directive) bool { return len(d.Arguments) == 0 || d.Arguments[0].Text != "lr.type" })
	return g.Thread.Text != "" || g.Imports != nil || g.Notation != nil || !isForBison && slices.ContainsFunc(g.Rules, hasAction)
}

func (v *Review) conflictSeverity() diag.Severity {
	if v.command == forBuild {
		return diag.Error
	}
	return diag.Warning
}

// Generate takes the second step. It returns the faults that only the generator finds, such as those in actions.
func (v *Review) Generate() diag.List {
	l := v.language
	if !l.IsWhole() {
		return nil
	}
	r := &Result{Inputs: l.Inputs}
	folder := filepath.Dir(l.Inputs[0])
	switch {
	case v.command == forBuild && l.Set != nil:
		r.generateParser(l, BuildOptions{Output: filepath.Join(folder, "weft.go"), Prefix: v.prefix})
	case v.command == forYacc && !v.Faults.HasErrors():
		path := filepath.Join(folder, "y.go")
		_, r.Diagnostics = codegen.Yacc(l.Automata[0], codegen.YaccOptions{Path: path, Folder: r.folderOf(path), Prefix: "yy"})
	}
	// A fault without a place is one of the flags or the output, and those are only guessed here.
	return slices.DeleteFunc(r.Diagnostics, func(d *diag.Diagnostic) bool { return !d.Span.IsValid() }).Limit(diag.MaxAlike)
}

// Explain takes the last step, which may be slow. It returns the conflicts again, with examples and fixes, or nil soon after ctx is done.
func (v *Review) Explain(ctx context.Context) []explain.Finding {
	findings := explain.Examine(ctx, v.language.Automata)
	for _, f := range findings {
		f.Severity = v.conflictSeverity()
	}
	return findings
}

// ReviewLink returns what linking the files of a control file reports.
func ReviewLink(loader load.Loader, control string) diag.List {
	r := &Result{}
	r.link(loader, LinkOptions{Control: control, NoTables: true})
	return r.Diagnostics.Limit(diag.MaxAlike)
}
