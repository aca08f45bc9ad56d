package pipeline

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/parser/ast"
)

// A Review finds, for an editor, what the command that a language is written for would report.
// It does so in three steps, of which the first is quick, and makes no output.
type Review struct {
	Faults    diag.List // those of loading and linking
	Conflicts diag.List // at each rule that has any

	language *load.Language
	command  command
	options  GoOptions
	spec     *load.Language // a token spec that is for weft lex
}

// GoOptions say how the Go of a language is generated. Each is nil unless its command is known to be used.
type GoOptions struct {
	Build *BuildOptions
	Yacc  *YaccOptions
	Lex   *LexOptions
}

// A command is what some grammars are written for.
type command uint8

const (
	forStudy command = iota // they have no code, or it is not Go
	forYacc
	forBuild
)

// NewReview takes the first step, on some grammars and a token spec. Either may be missing.
func NewReview(loader load.Loader, grammars []*ast.Grammar, spec string, options GoOptions) *Review {
	var paths []string
	for _, g := range grammars {
		paths = append(paths, g.File.Name)
	}
	r := &Result{}
	v := &Review{command: commandFor(grammars, spec, options), options: options}
	loader.Goyacc = v.command == forYacc
	if v.command == forBuild && spec != "" {
		v.language = r.take(loader.Language(append(paths, spec)...))
	} else {
		v.language = r.take(loader.Grammars(paths...))
		if spec != "" { // the user's own code stands between the two
			v.spec = r.take(loader.Spec(spec))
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
	isSummary := func(d *diag.Diagnostic) bool { return d.Code == "conflicts" || d.Code == "no-level" } // Conflicts has them one by one
	v.Faults = append(r.Diagnostics, slices.DeleteFunc(v.language.CheckConflicts(diag.Warning), isSummary)...).Limit(diag.MaxAlike)
	for _, a := range v.language.Automata {
		v.Conflicts.Merge(explain.Locate(a))
	}
	for _, d := range v.Conflicts {
		d.Severity = v.conflictSeverity()
	}
	return v
}

func commandFor(grammars []*ast.Grammar, spec string, options GoOptions) command {
	switch {
	case len(grammars) == 1 && options.Yacc != nil:
		return forYacc
	case len(grammars) > 0 && options.Build != nil:
		return forBuild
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
	isForBison := slices.ContainsFunc(g.Directives, func(d ast.Directive) bool { return len(d.Arguments) == 0 || d.Arguments[0].Text != "lr.type" }) &&
		!slices.ContainsFunc(g.Prologue, func(code diag.Span) bool { return gosrc.DeclaredPackage(code.Text()) != "" })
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
	// A fault without a place is one of the flags or the output, and those may be only guessed here.
	return slices.DeleteFunc(v.parser().Diagnostics, func(d *diag.Diagnostic) bool { return !d.Span.IsValid() }).Limit(diag.MaxAlike)
}

// Code returns the Go files that the language gives. If there are none it says why, or else the language is only for study.
func (v *Review) Code() ([]Output, *diag.Diagnostic) {
	r := v.parser()
	if v.spec != nil && v.spec.Lexer() != nil {
		options := *cmp.Or(v.options.Lex, &LexOptions{})
		lex := &LexResult{}
		lex.generateLexer(v.spec.Lexer(), cmp.Or(options.Output, v.spec.Inputs[0]+".go"), options.Go)
		r.Outputs = append(r.Outputs, lex.Outputs...)
		r.Diagnostics.Merge(lex.Diagnostics)
	}
	for _, d := range slices.Concat(v.Faults, r.Diagnostics) {
		if d.Severity == diag.Error && (len(r.Outputs) == 0 || r.Diagnostics.HasErrors() || v.command != forBuild) {
			return nil, d
		}
	}
	return r.Outputs, nil
}

// parser runs the generator of parsers, if the language has come that far.
func (v *Review) parser() *Result {
	l := v.language
	r := &Result{Inputs: l.Inputs}
	if !l.IsWhole() {
		return r
	}
	var out Output
	folder := filepath.Dir(l.Inputs[0])
	switch {
	case v.command == forBuild && l.Set != nil:
		options := *cmp.Or(v.options.Build, &BuildOptions{})
		out.Path = cmp.Or(options.Output, filepath.Join(folder, "weft.go"))
		out.Data = r.generateParser(l, BuildOptions{Output: out.Path, Prefix: options.Prefix, Tree: options.Tree, Editing: options.Editing})
	case v.command == forYacc && !v.Faults.HasErrors():
		options := *cmp.Or(v.options.Yacc, &YaccOptions{Output: filepath.Join(folder, "y.go"), Prefix: "yy"})
		out.Path = options.Output
		out.Data, r.Diagnostics = codegen.Yacc(l.Automata[0], codegen.YaccOptions{
			Path: out.Path, Folder: r.folderOf(out.Path), Prefix: options.Prefix, FastAppend: options.FastAppend,
		})
	}
	if out.Data != nil {
		r.Outputs = append(r.Outputs, out)
	}
	return r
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
