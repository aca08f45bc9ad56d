package api

import (
	"fmt"

	"github.com/weft-lr/weft/rt"
)

// A Span is the bytes [Start, End) of the source.
type Span struct{ Start, End int }

// Position returns the line and the byte column at which s starts in src, both counted from 1.
func (s Span) Position(src []byte) (line, column int) { return rt.PositionIn(src, s.Start) }

// Errorf is fmt.Errorf for an action or a token source. The parser reports the error at s.
func (s Span) Errorf(format string, args ...any) error {
	return &rt.PlacedError{Span: rt.Span(s), Err: fmt.Errorf(format, args...)}
}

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

// A ParseEdit puts a text in the place of some bytes of the source.
type ParseEdit struct {
	Span Span
	Text string
}
