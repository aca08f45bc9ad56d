// Package antlr turns ANTLR 4 grammars into a grammar and a token spec of weft's.
//
// Each file is parsed and its comments are shared out among its rules; code that weft cannot run becomes one more comment.
// The rules of all files are then merged as ANTLR merges them, and checked. Parser rules are written out nearly as they
// stand, since weft's written order is ANTLR's. Lexer rules become patterns, and modes where a pattern is not enough.
package antlr

import (
	"strings"

	"github.com/weft-lr/weft/diag"
)

// Options are the choices of [Convert].
type Options struct {
	Start string // the start rule, or "" to pick one

	// Open reads the grammar that an import or a tokenVocab names, if it is not among the files given.
	// It returns nil if it fails, and reports why.
	Open func(name diag.Span) (*diag.File, diag.List)
}

// A Language is the text of the files that stand for some grammars.
type Language struct {
	Name    string // for the files, without an extension
	Grammar string // empty if there are only lexer rules
	Spec    string
}

// Convert imports a combined grammar, or a lexer and a parser. It returns nil if there are errors.
func Convert(files []*diag.File, options Options) (*Language, diag.List) {
	var diags diag.List
	set := merge(files, options.Open, &diags)
	if !diags.HasErrors() {
		set.check()
		set.checkLoops()
		set.pickStart(options.Start)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	language := &Language{Name: strings.ToLower(set.name()), Spec: set.writeSpec()}
	if set.start != nil {
		language.Grammar = set.writeGrammar()
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return language, diags.Distinct()
}
