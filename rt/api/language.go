package api

import "github.com/weft-lr/weft/rt"

// No generated file has this one.

// A Language parses with tables that are in memory. Goroutines may share it.
type Language struct {
	tables *rt.Language
	entry  int32
}

// NewLanguage returns the language that starts in a state of some tables, which have nodes and run no code.
func NewLanguage(tables *rt.Language, entry int32) *Language { return &Language{tables, entry} }

// Parse returns the tree of a text. An error is a ParseErrors, and comes with a tree.
func (l *Language) Parse(src []byte) (*Tree, error) { return l.ParseWith(src, ParseOptions{}) }

// ParseWith is Parse with options.
func (l *Language) ParseWith(src []byte, options ParseOptions) (*Tree, error) {
	p := startParser(l.tables, src, l.entry, &options, rt.Hooks{})
	defer p.Release()
	p.RunAll()
	return treeOf(p)
}

// Expected returns the tokens that can come after src[:offset], as for completion at a cursor.
func (l *Language) Expected(src []byte, offset int) []TokenKind {
	return expectedAt(l.tables, src, offset, l.entry, rt.Hooks{})
}
