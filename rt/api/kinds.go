package api

import (
	"slices"

	"github.com/weft-lr/weft/rt"
)

// A generated file has numbers for kinds, and declares all of this in its own way.

// A TokenKind is a token's alias, or else its name, as the grammar spells it.
type TokenKind string

// String returns the kind as it is.
func (k TokenKind) String() string { return string(k) }

// tokenKind returns the kind of a column, given the names of all.
func tokenKind(names []string, column int32) TokenKind { return TokenKind(names[column]) }

// A Token is a piece of the source that the lexer has read as one.
type Token struct {
	Kind TokenKind
	Span Span
	Text string

	isMissing bool
}

// newToken returns a token of a source, given the names of all columns.
func newToken(names []string, token rt.Lexeme, text string) Token {
	return Token{Kind: tokenKind(names, token.Kind), Span: Span{int(token.Start), int(token.End)}, Text: text}
}

// IsMissing reports whether the token is not in the source, but was invented to repair it. Such a token is empty.
func (t Token) IsMissing() bool { return t.isMissing }

// A NodeKind is the name after the arrow of the rules that made a node.
type NodeKind string

// KindError is the kind of the nodes that hold text which could not be parsed.
const KindError NodeKind = "Error"

// String returns the kind as it is.
func (k NodeKind) String() string { return string(k) }

func kindNumbered(tables *rt.TreeTables, kind int32) NodeKind { return NodeKind(tables.Kinds[kind]) }

func nodeKind(n rt.Node) NodeKind {
	if n.Tree == nil {
		return ""
	}
	return kindNumbered(n.Tree.Tables, n.Kind())
}

// tokenColumn is the inverse of tokenKind. The zero kind is the end of input.
func tokenColumn(names []string, kind TokenKind) int32 {
	if kind == "" {
		return rt.End
	}
	return int32(max(rt.Invalid, slices.Index(names, string(kind))))
}
