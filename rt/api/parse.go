package api

import (
	"context"

	"github.com/weft-lr/weft/rt"
)

// A TokenSource returns the next token each time it is called, and the zero kind at the end.
// The parser reads ahead of its actions, unless NoReadAhead is set. An error ends the parse.
type TokenSource func() (TokenKind, Span, error)

// ParseOptions adjust one parse. The zero value gives the defaults.
type ParseOptions struct {
	// Context ends the parse, or its repair, soon after it ends itself, with its error.
	Context context.Context

	// MaxDepth limits how many symbols can be pending, and how many calls. The default is a million.
	MaxDepth int

	// MaxErrors is how many errors are reported before the parse ends. The default is 100.
	MaxErrors int

	// Repair has a language with actions go on, without them, after a syntax error that it
	// cannot recover from, to report the later errors too. One with nodes repairs anyway.
	Repair bool

	// FailFast ends the parse at its first error, with neither recovery nor repair.
	FailFast bool

	// Tokens takes the place of the lexer.
	Tokens TokenSource

	// Value is called right after the source has returned a token that the grammar gives a type, for its value.
	Value func(TokenKind) any

	// Wrap gets the lexer, or Tokens, and returns the source that the parser is to use.
	// A soft token that it hands on unchanged keeps all its readings.
	Wrap func(TokenSource) TokenSource

	// NoReadAhead has the token source called only when the parser cannot go on without the token, so that earlier actions have run.
	NoReadAhead bool
}

// startParser returns a parser for a text, which the caller is to run and release.
func startParser(l *rt.Language, src []byte, entry int32, o *ParseOptions, hooks rt.Hooks) *rt.Parser {
	options := rt.Options{
		Context: o.Context, MaxDepth: o.MaxDepth, MaxErrors: o.MaxErrors,
		Repair: o.Repair, FailFast: o.FailFast, NoReadAhead: o.NoReadAhead, Hooks: hooks,
	}
	if o.Tokens != nil {
		options.Tokens = sourceOfColumns(l, o.Tokens)
	}
	if wrap := o.Wrap; wrap != nil {
		options.Wrap = func(inner rt.Source) rt.Source {
			return sourceOfColumns(l, wrap(func() (TokenKind, Span, error) {
				column, span, err := inner()
				return sourceKind(l.Names, column), Span(span), err
			}))
		}
	}
	return l.Start(src, entry, &options)
}

func sourceOfColumns(l *rt.Language, source TokenSource) rt.Source {
	return func() (int32, rt.Span, error) {
		kind, span, err := source()
		return tokenColumn(l.Names, kind), rt.Span(span), err
	}
}

// sourceKind is tokenKind for a TokenSource.
func sourceKind(names []string, column int32) (kind TokenKind) {
	if column != rt.End {
		kind = tokenKind(names, column)
	}
	return kind
}

// tokenAt returns the token at a position, for an action.
func tokenAt(p *rt.Parser, pos int) Token {
	t := p.Tokens[pos]
	return newToken(nil, t, p.Text[t.Start:t.End])
}

// spansByName makes the argument for the function of a %choose, given the names of its candidates.
func spansByName(matches map[int]rt.Span, names ...string) map[string]Span {
	spans := map[string]Span{}
	for place, span := range matches {
		spans[names[place-1]] = Span(span)
	}
	return spans
}
