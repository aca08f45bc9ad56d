package api

import (
	"fmt"

	"github.com/weft-lr/weft/rt"
)

// A Tree is the nodes, tokens and comments of a source, with its own copy of the text.
// Unless it is parsed into again it never changes, so goroutines may share it.
type Tree struct{ tree rt.Tree }

// finishTree makes the tree of a parse that has ended, and returns its errors.
func finishTree(p *rt.Parser, t *Tree) error {
	p.FinishTree(&t.tree)
	return errorsOf(p)
}

// Root returns the node that covers the whole source.
func (t *Tree) Root() Node { return Node{t.tree.Root()} }

// Text returns the source.
func (t *Tree) Text() string { return t.tree.Text() }

// String returns the tree as weft parse prints it.
func (t *Tree) String() string { return t.Root().String() }

// NodeAt returns the innermost node that holds the byte at an offset, or else the root.
func (t *Tree) NodeAt(offset int) Node { return Node{t.tree.NodeAt(offset)} }

// Enclosing returns the innermost node that holds a span, or else the root. An empty span finds an empty node, if one is there.
func (t *Tree) Enclosing(span Span) Node { return Node{t.tree.Enclosing(rt.Span(span))} }

// GapBefore returns the text between a token or comment and the last before it that is not empty.
func (t *Tree) GapBefore(token Token) Span { return Span(t.tree.GapBefore(token.Span.Start)) }

// TokenAt returns the token or comment that holds the byte at an offset, if one does.
func (t *Tree) TokenAt(offset int) (Token, bool) {
	if i, ok := t.tree.TokenAt(offset); ok {
		return treeToken(&t.tree, i), true
	}
	return Token{}, false
}

func treeToken(t *rt.Tree, i int32) Token {
	span := t.TokenSpan(i)
	return Token{tokenKind(t.Tables.Tokens, t.TokenKind(i)), Span(span), t.Text()[span.Start:span.End], t.IsMissing(i)}
}

// A ColumnUnit is what a column counts.
type ColumnUnit int

// The units. A byte that is not valid UTF-8 counts as one character.
const (
	ByteColumns  ColumnUnit = iota
	RuneColumns             // characters
	UTF16Columns            // as editors and JavaScript count
)

// Position returns the line and column of an offset, both from 1. An offset outside the source counts as its nearest end.
func (t *Tree) Position(offset int, unit ColumnUnit) (line, column int) {
	return t.tree.Columns().Position(offset, int(unit))
}

// Offset is the inverse of Position. A column past the end of its line counts as that end, and so for lines.
func (t *Tree) Offset(line, column int, unit ColumnUnit) int {
	return t.tree.Columns().Offset(line, column, int(unit))
}

// Errorf returns an error of your own at a span, which prints and renders as the parser's do. The file's name may be empty.
func (t *Tree) Errorf(file string, span Span, format string, args ...any) *ParseError {
	err := fmt.Errorf(format, args...)
	line, column := t.Position(span.Start, ByteColumns)
	return &ParseError{File: file, Line: line, Column: column, Span: span, Message: err.Error(), Err: err}
}

// A TextEdit puts a text in the place of a span, such as a node's or a token's.
type TextEdit = ParseEdit

// Replace returns the source with some edits made, and every other byte as it was. They may come in any order,
// but must not overlap. Insertions at one place stay in the order given.
func (t *Tree) Replace(edits ...TextEdit) ([]byte, error) {
	plain := make([]rt.Edit, len(edits))
	for i, edit := range edits {
		plain[i] = rt.Edit{Span: rt.Span(edit.Span), Text: edit.Text}
	}
	return rt.ApplyEdits(t.tree.Text(), plain)
}
