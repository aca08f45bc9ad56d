package api

import (
	"iter"
	"slices"

	"github.com/weft-lr/weft/rt"
)

// A Span is shown.
type Span struct{ Start int }

// A List has a [Span], and is made by NewList.
type List struct {
	Span  Span // Span is a field
	Kind  Kind // of the list
	inner      // a secret
}

type inner struct{ *rt.Stack }

// NewList returns a List.
func NewList() List { return List{inner: inner{Stack: &rt.Stack{}}} }

// All is shown.
func (l List) All() iter.Seq[int] { return slices.Values(l.inner.Stack.Items) }

func (l List) unreached() {}
