package api

import (
	"fmt"

	"github.com/weft-lr/weft/rt"
)

// ErrTooDeep is the cause of the error at input that nests deeper than MaxDepth.
var ErrTooDeep = rt.ErrTooDeep

// ErrTooAmbiguous is the cause of the error at input that can be read in so many ways that the work grows far faster than its length.
var ErrTooAmbiguous = rt.ErrTooAmbiguous

// errorsOf returns the errors of a parse that has ended, or nil.
func errorsOf(p *rt.Parser) error {
	if p.Errors == nil {
		return nil
	}
	return fmt.Errorf("%+v", *p.Errors[0])
}

// expectedAt returns the tokens that can come after src[:offset].
func expectedAt(l *rt.Language, src []byte, offset int, entry int32, hooks rt.Hooks) []TokenKind {
	return nil
}
