// Package load reads a language, from disk or from memory, for every command.
// A language is any number of grammars with at most one token spec; a single grammar or y.output is a set of one.
//
// Loading stops at nothing: a [Language] holds all that could be made of faulty files, beside the faults.
// It goes as far as each grammar's automaton, which is all that some callers need. [Language.Link] does the rest.
package load

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Loader loads languages. The zero Loader reads grammars and token specs from disk.
type Loader struct {
	// Overlay holds texts, by path, that take the place of the files there. Those need not exist.
	Overlay map[string]string
	// Reports lets a file that is loaded alone be a y.output.
	Reports bool
	// Goyacc takes every grammar as one for goyacc, also one that does not show it.
	Goyacc bool
	// NoStreams refuses pipes and devices, which could keep a server waiting or eat its own input.
	NoStreams bool
}

// A Log says what loading read and found.
type Log struct {
	Inputs      []string // the path of every file that was asked for
	Diagnostics diag.List
}

// A Language is what a [Loader] made of some files.
type Language struct {
	Log

	Files    []*GrammarFile  // those that could be read
	Spec     *SpecFile       // nil if there is none, or it could not be read
	Automata []*lr.Automaton // of all the files, in their order

	// Set is nil until Link has joined the automata. TokenOf then gives its token for each of the lexer's.
	Set     *weave.Set
	TokenOf []weave.Token

	loader   Loader
	isWhole  bool       // there are grammars, and each has its automaton
	produced []ast.Name // the grammars' name for each of the lexer's tokens
}

// Language loads grammars and at most one token spec, from files or folders of them.
func (loader Loader) Language(paths ...string) *Language {
	grammars, spec, diags := loader.find(paths)
	if diags.HasErrors() {
		return &Language{Log: Log{Diagnostics: diags}}
	}
	return loader.load(grammars, spec)
}

// Grammars loads files that must all be grammars, whatever their names.
func (loader Loader) Grammars(paths ...string) *Language { return loader.load(distinct(paths), "") }

// Spec loads a token spec alone, whatever its name.
func (loader Loader) Spec(path string) *Language { return loader.load(nil, path) }

func (loader Loader) load(grammars []string, spec string) *Language {
	loader.Reports = loader.Reports && len(grammars) == 1 && spec == ""
	l := &Language{loader: loader, isWhole: len(grammars) > 0}
	for _, path := range grammars {
		if a := l.addGrammar(path); a != nil {
			l.Automata = append(l.Automata, a)
		} else {
			l.isWhole = false
		}
	}
	if spec != "" {
		l.addSpec(spec)
	}
	return l
}

// Vocabulary returns the lexer of a linked language, with the set's token for each of its own.
func (l *Language) Vocabulary() table.Vocabulary {
	return table.Vocabulary{Lexer: l.Lexer(), TokenOf: l.TokenOf}
}

// IsWhole reports whether every grammar has its automaton.
func (l *Language) IsWhole() bool { return l.isWhole }

// HasCalls reports whether any grammar calls a thread. If none does, linking can find no overlap.
func (l *Language) HasCalls() bool {
	isThread := func(s lr.Symbol) bool { return s.Kind == lr.Thread }
	return slices.ContainsFunc(l.Automata, func(a *lr.Automaton) bool { return slices.ContainsFunc(a.Symbols, isThread) })
}

// IsPart reports whether the language is one file that is plainly part of a larger one:
// it is a thread in which no parse can start, or it calls a thread that it does not hold.
func (l *Language) IsPart() bool {
	if !l.isWhole || len(l.Files) > 1 || l.Files[0].Syntax == nil {
		return false
	}
	isEntry := slices.ContainsFunc(l.Automata[0].Starts, func(s lr.Start) bool { return s.IsEntry })
	return !isEntry || len(weave.CheckImports(l.Automata, diag.Error)) > 0
}

// Link joins the grammars into l.Set, and returns the faults that no grammar shows alone.
// A set that has errors is kept if it can be, so that the caller can report more. A y.output cannot be linked.
func (l *Language) Link() (diags diag.List) {
	if !l.isWhole {
		return l.checkOtherImports()
	}
	var options weave.Options
	if l.Lexer() != nil {
		options.OtherReadings = l.otherReadings
	}
	l.Set, diags = weave.Link(l.Automata, l.produced, options)
	if l.Set != nil {
		for _, name := range l.produced {
			l.TokenOf = append(l.TokenOf, l.Set.Token(name.Text))
		}
	}
	return diags
}

// checkOtherImports reports the imports that would be unknown even if the faulty grammars were mended.
func (l *Language) checkOtherImports() diag.List {
	excused := map[string]bool{}
	for _, f := range l.Files {
		if f.Automaton == nil && f.Syntax != nil {
			excused[lr.NameOf(f.File)] = true
			excused[f.Syntax.Thread.Text] = true
		}
	}
	return slices.DeleteFunc(weave.CheckImports(l.Automata, diag.Error), func(d *diag.Diagnostic) bool { return excused[d.Span.Text()] })
}

// CheckConflicts reports the conflicts that no %expect allows, with the given severity.
func (l *Language) CheckConflicts(severity diag.Severity) (diags diag.List) {
	for _, a := range l.Automata {
		diags.Merge(a.CheckConflicts(severity))
	}
	return diags
}
