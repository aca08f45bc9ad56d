package api

import "github.com/weft-lr/weft/rt"

// A valueCheck returns the type that the grammar gives a kind of token, if any, and whether a value is of that type.
type valueCheck func(kind TokenKind, value any) (goType string, fits bool)

// withValues has the source of some options fetch and check the value of each token, and adds the hook that hands it to the parser.
func withValues(o *ParseOptions, hooks rt.Hooks, check valueCheck) rt.Hooks {
	source := o.Tokens
	if source == nil {
		return hooks
	}
	if o.Wrap != nil {
		source, o.Wrap = o.Wrap(source), nil
	}
	var value any
	valueOf := o.Value
	hooks.Value = func() any { return value }
	o.Tokens = func() (TokenKind, Span, error) {
		value = nil
		kind, span, err := source()
		goType, _ := check(kind, nil)
		if err != nil || goType == "" {
			return kind, span, err
		}
		if valueOf == nil {
			return kind, span, span.Errorf("%v has the type %s, so the options must give Value", kind, goType)
		}
		value = valueOf(kind)
		if _, fits := check(kind, value); !fits && value != nil {
			err = span.Errorf("%v has the type %s, but its value is of type %T", kind, goType, value)
		}
		return kind, span, err
	}
	return hooks
}

// valueAt returns the value of the token at a position, for an action.
func valueAt[T any](p *rt.Parser, pos int) T {
	value, _ := p.Values[pos].(T)
	return value
}
