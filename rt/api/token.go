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

// A ParseEdit puts a text in the place of some bytes of the source.
type ParseEdit struct {
	Span Span
	Text string
}
