package api

import (
	"errors"
	"fmt"
	"strings"

	"github.com/weft-lr/weft/rt"
)

// ErrIncomplete matches the error of an input that is right as far as it goes. A prompt can then ask for another line.
var ErrIncomplete = errors.New("the input is incomplete")

// ErrTooDeep is the cause of the error at input that nests deeper than MaxDepth.
var ErrTooDeep = errors.New("the input is nested too deeply")

// ErrTooAmbiguous is the cause of the error at input that can be read in so many ways that the work grows far faster than its length.
var ErrTooAmbiguous = errors.New("the input can be read in too many ways")

// A ThreadCall is a grammar that was running, and where its match began.
type ThreadCall struct {
	Thread       string
	Line, Column int
}

// A ParseError is a syntax error, or else it has a cause in Err.
type ParseError struct {
	File         string // a name to print before the line; the parser leaves it empty
	Line, Column int    // both from 1; the column counts bytes
	Span         Span
	Message      string

	Found         Token    // the first token that no parse can take, which may lie after the span
	Expected      []string // exactly the tokens that could have come instead, by their aliases
	ExpectedKinds []TokenKind
	Edits         []ParseEdit  // its repair, if it has one
	IsSure        bool         // the edits are what the author must have meant, and neither a guess nor a placeholder
	Calls         []ThreadCall // from the innermost outward; at most 100
	Err           error

	isIncomplete bool
}

// Error returns "line:column: message", and for a syntax error the threads that were running.
func (e *ParseError) Error() string {
	const callsShown = 3
	text := fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
	if e.File != "" {
		text = e.File + ":" + text
	}
	if e.Err != nil || len(e.Calls) < 2 {
		return text
	}
	text += " (in " + e.Calls[0].Thread
	for i, caller := range e.Calls[1:] {
		if i == callsShown {
			return text + ", ...)"
		}
		text += fmt.Sprintf(", called from %s at %d:%d", caller.Thread, e.Calls[i].Line, e.Calls[i].Column)
	}
	return text + ")"
}

// Render returns the error, its line of the source, and carets under its span, on three lines.
// An error of your own needs only a span and a message.
func (e *ParseError) Render(src []byte) string {
	placed := *e
	if e.Line == 0 {
		placed.Line, placed.Column = e.Span.Position(src)
	}
	line, carets := rt.Carets(src, rt.Span(e.Span))
	return placed.Error() + "\n    " + line + "\n    " + carets + "\n"
}

// Is reports whether the target is ErrIncomplete, and more input could mend this error.
func (e *ParseError) Is(target error) bool { return target == ErrIncomplete && e.isIncomplete }

// Unwrap returns the cause, which is nil for a syntax error.
func (e *ParseError) Unwrap() error { return e.Err }

// ParseErrors is every error of a parse, in the order in which they were found.
type ParseErrors []*ParseError

// Error returns a line for each of the first ten errors, and counts the rest.
func (list ParseErrors) Error() string {
	const errorsShown = 10
	var lines []string
	for i, e := range list {
		if i == errorsShown {
			lines = append(lines, fmt.Sprintf("and %d more", len(list)-i))
			break
		}
		lines = append(lines, e.Error())
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As and errors.Is look into the list.
func (list ParseErrors) Unwrap() []error {
	all := make([]error, len(list))
	for i, e := range list {
		all[i] = e
	}
	return all
}

// errorsOf returns the errors of a parse that has ended, or nil.
func errorsOf(p *rt.Parser) error {
	if p.Errors == nil {
		return nil
	}
	p.Explain()
	var list ParseErrors
	names := p.Names()
	for _, from := range p.Errors {
		e := &ParseError{
			Line: from.Line, Column: from.Column, Span: Span(from.Span), Message: from.Message,
			IsSure: from.IsSure, Err: from.Err, isIncomplete: from.IsIncomplete,
		}
		switch {
		case errors.Is(from.Err, rt.ErrTooDeep):
			e.Err = ErrTooDeep
		case errors.Is(from.Err, rt.ErrTooAmbiguous):
			e.Err = ErrTooAmbiguous
		case from.Err == nil:
			e.Found = newToken(names, from.Found, string(p.Src[from.Found.Start:from.Found.End]))
			for _, token := range from.Expected {
				e.Expected, e.ExpectedKinds = append(e.Expected, names[token]), append(e.ExpectedKinds, tokenKind(names, token))
			}
		}
		for _, edit := range from.Edits {
			e.Edits = append(e.Edits, ParseEdit{Span(edit.Span), edit.Text})
		}
		for _, call := range from.Calls {
			e.Calls = append(e.Calls, ThreadCall(call))
		}
		list = append(list, e)
	}
	return list
}

// expectedAt returns the tokens that can come after src[:offset].
func expectedAt(l *rt.Language, src []byte, offset int, entry int32, hooks rt.Hooks) (kinds []TokenKind) {
	for _, token := range l.ExpectedAt(src, offset, entry, hooks) {
		kinds = append(kinds, tokenKind(l.Names, token))
	}
	return kinds
}
