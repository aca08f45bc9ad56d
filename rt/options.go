package rt

import (
	"context"
	"errors"
)

// The causes of errors at input that is past a limit.
var (
	ErrTooDeep      = errors.New("the input is nested too deeply")
	ErrTooAmbiguous = errors.New("the input can be read in too many ways")
)

// A Source returns the next token each time it is called, and End at the end.
type Source func() (kind int32, span Span, err error)

// Options adjust one parse. Package api's ParseOptions explains them.
type Options struct {
	MaxDepth, MaxErrors           int
	Repair, FailFast, NoReadAhead bool
	Context                       context.Context
	Tokens                        Source
	Wrap                          func(Source) Source
	Watcher                       *Watcher
	Hooks
}

// Hooks call the user's functions.
type Hooks struct {
	// Token calls the function of a token rule's call(f), which says which token starts with a match and where it ends.
	Token func(hook int, src []byte, match Span) (kind int32, end int, err error)

	// Choose calls the function of a %choose. The matches, and the pick, are by place in the contest, from 1.
	Choose func(chooser int, src []byte, matches map[int]Span) (pick int, err error)

	// Value returns the value of the token that the source has just returned.
	Value func() any
}

const (
	defaultDepth  = 1_000_000
	defaultErrors = 100
	never         = 1<<31 - 1 // an offset or position that no input reaches
)

func (o *Options) maxDepth() int {
	if o.MaxDepth <= 0 {
		return defaultDepth
	}
	return min(o.MaxDepth, never/4)
}

func (o *Options) maxErrors() int {
	switch {
	case o.FailFast:
		return 1
	case o.MaxErrors <= 0:
		return defaultErrors
	}
	return o.MaxErrors
}

// interrupted returns the error of the context, if that has ended.
func (o *Options) interrupted() error {
	if o.Context == nil {
		return nil
	}
	return o.Context.Err()
}
