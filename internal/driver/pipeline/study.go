package pipeline

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
)

// IsSet reports whether paths name a language and not a single file: there are several, or a folder.
func IsSet(paths []string) bool { return len(paths) > 1 || slices.ContainsFunc(paths, load.IsFolder) }

// study loads a language or a y.output for explain, graph and trace. It returns nil after reporting errors.
//
// These commands are how one finds out what is wrong, so they take what could not be made into a parser:
// one file of a larger language, and rules that can go round for ever. Such a language has no Set.
// Nor has one grammar that calls nothing, since linking would show no more of it.
func (r *Result) study(paths []string) *load.Language {
	defer r.limitDiagnostics()
	l := r.take(load.Loader{Reports: true}.Language(paths...))
	switch {
	case l.IsPart():
	case len(l.Files) > 1 || l.HasCalls():
		r.linkForStudy(l)
	case l.IsWhole() && l.Files[0].Syntax != nil:
		r.Diagnostics.Merge(asWarnings(weave.CheckCycles(l.Automata[0])))
	}
	if r.Diagnostics.HasErrors() {
		return nil
	}
	return l
}

func (r *Result) linkForStudy(l *load.Language) {
	for _, d := range l.Link() {
		if d.Code == "empty-cycle" {
			d.Severity = diag.Warning
		}
		r.Diagnostics = append(r.Diagnostics, d)
	}
}

func asWarnings(diags diag.List) diag.List {
	for _, d := range diags {
		d.Severity = diag.Warning
	}
	return diags
}

// choose returns the automaton that a name picks, or all of them if it is empty. States belong to
// one automaton, and must be among its own. It returns nil after reporting an error.
func (r *Result) choose(l *load.Language, name string, states []lr.StateID) []*lr.Automaton {
	automata := l.Automata
	if l.Set != nil { // threads first
		automata = nil
		for _, g := range l.Set.Grammars {
			automata = append(automata, g.Automaton)
		}
	}
	var names []string
	for _, a := range automata {
		names = append(names, a.Name)
	}
	var fault *diag.Diagnostic
	switch a := named(l, name); {
	case a != nil:
		automata = []*lr.Automaton{a}
	case name != "":
		fault = r.Diagnostics.Errorf(diag.Span{}, "which-grammar", "no grammar is named %s", name)
	case len(states) > 0 && len(automata) > 1:
		fault = r.Diagnostics.Errorf(diag.Span{}, "which-grammar", "each of the %d grammars numbers its own states", len(automata))
	}
	if fault != nil {
		fault.Fixf("give --grammar one of %s", strings.Join(names, ", ")).Suggest(name, names)
		return nil
	}
	if !r.Diagnostics.Merge(checkStates(l, automata[0], states)) {
		return nil
	}
	return automata
}

// named finds a grammar by its name or its file's, which tells a thread from a monolithic grammar of one name.
func named(l *load.Language, name string) *lr.Automaton {
	for _, f := range l.Files {
		if a := f.Automaton; a != nil && name != "" && (name == a.Name || filepath.Base(name) == filepath.Base(f.File.Name)) {
			return a
		}
	}
	return nil
}

func checkStates(l *load.Language, a *lr.Automaton, states []lr.StateID) (diags diag.List) {
	name := a.Name
	if len(l.Automata) == 1 {
		name = l.Files[0].File.Name
	}
	for _, s := range states {
		if s < 0 || int(s) >= a.Listed() {
			diags.Errorf(diag.Span{}, "unknown-state", "%s has no state %d; its states are 0 to %d", name, s, a.Listed()-1)
		}
	}
	return diags
}

// title names a language after its one file, or else after its last grammar: entries come after threads.
func title(l *load.Language, automata []*lr.Automaton) string {
	if len(l.Files) == 1 {
		return filepath.Base(l.Files[0].File.Name)
	}
	return automata[len(automata)-1].Name
}
