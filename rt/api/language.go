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
	tree := new(Tree)
	return tree, l.ParseInto(tree, src, options)
}

// ParseInto is ParseWith for a program that parses many texts: it reuses the memory of a tree, which may be the zero value.
// A node from before then panics when it is read. Its tokens and strings stay as they were.
func (l *Language) ParseInto(tree *Tree, src []byte, options ParseOptions) error {
	p := startParser(l.tables, src, l.entry, &options, rt.Hooks{})
	defer p.Release()
	p.RunAll()
	return finishTree(p, tree)
}

// Expected returns the tokens that can come after src[:offset], as for completion at a cursor.
func (l *Language) Expected(src []byte, offset int) []TokenKind {
	return expectedAt(l.tables, src, offset, l.entry, rt.Hooks{})
}

// ExpectedNodes returns the kinds of node, and the fields, that can start after src[:offset].
func (l *Language) ExpectedNodes(src []byte, offset int) (kinds []NodeKind, fields []string) {
	return nodesExpectedAt(l.tables, src, offset, l.entry, rt.Hooks{})
}
