package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/internal/cycle"
	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// These are the stages of linking that are also of use alone.

// FirstSets returns the alphabet of some grammars, and their first sets in the order given, as they are stored.
// There the thread "lang.list" of a contest is called lang_list.
func FirstSets(automata []*lr.Automaton) (*ast.Alphabet, []*ast.FirstSet, diag.List) {
	alphabet, sets := first.Sets(automata)
	first.UseIdentifiers(automata, sets)
	return alphabet, sets, first.Check(automata)
}

// CheckImports reports, with the given severity, each %import that names no thread among the grammars.
func CheckImports(automata []*lr.Automaton, severity diag.Severity) diag.List {
	return first.CheckImports(automata, severity)
}

// TokenName returns the name in the alphabet of a token that a grammar spells in some way.
func TokenName(spelling string) string { return first.TokenName(spelling) }

// CheckCycles reports the tokens before which the parser of one grammar would reduce for ever.
func CheckCycles(a *lr.Automaton) diag.List { return cycle.Check(a) }

// IsCyclic reports whether a grammar has rules that can follow one another for ever without consuming a token.
func IsCyclic(a *lr.Automaton) bool {
	return cycle.Find(a, func(t lr.Sym) bool { return a.Symbols[t].Kind == lr.Invisible }) != nil
}

// DerivesItself reports whether a grammar is cyclic in the way that even %glr-parser does not allow.
func DerivesItself(a *lr.Automaton) bool {
	cycles := cycle.Find(a, func(t lr.Sym) bool { return a.Symbols[t].Kind == lr.Invisible })
	return slices.ContainsFunc(cycles, func(c cycle.Cycle) bool { return !c.Grows })
}
