package main

import (
	"fmt"
	"iter"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

type span = sourcetest.Span

// A verdict is what a parser makes of a source.
type verdict struct {
	errors  []int         // the offset of each
	nodes   map[span]bool // the spans of all nodes
	tops    []span        // those of the declarations
	bodies  []span        // those of the functions
	tokens  []span        // the written ones
	kinds   []int         // of the tokens that the parser took, the invented ones too
	dropped int           // tokens in Error nodes
	message string        // of the first error
	elapsed time.Duration
}

// A treeNode is the Node of any generated language.
type treeNode[N any, S ~struct{ Start, End int }, K fmt.Stringer, T any] interface {
	Span() S
	Kind() K
	Children() iter.Seq[N]
	Preorder() iter.Seq[N]
	Tokens() iter.Seq[T]
}

// readTree notes the nodes and tokens of a tree. The root's children are the declarations, but for a lone name.
func readTree[N treeNode[N, S, K, T], S ~struct{ Start, End int }, K fmt.Stringer, T any](v *verdict, root N, function string, read func(T) (span, int)) {
	v.nodes = map[span]bool{}
	isDropped := map[span]bool{}
	for n := range root.Preorder() {
		v.nodes[span(n.Span())] = true
		if n.Kind().String() != "Error" {
			continue
		}
		for t := range n.Tokens() {
			at, _ := read(t)
			isDropped[at] = true
		}
	}
	for n := range root.Children() {
		if n.Kind().String() != "Ident" {
			v.tops = append(v.tops, span(n.Span()))
		}
		if n.Kind().String() == function {
			v.bodies = append(v.bodies, span(n.Span()))
		}
	}
	for t := range root.Tokens() {
		at, kind := read(t)
		if at.Start < at.End {
			v.tokens = append(v.tokens, at)
		}
		if !isDropped[at] {
			v.kinds = append(v.kinds, kind)
		}
	}
	v.dropped = len(isDropped)
}

func (v *verdict) addError(offset int, err error) {
	v.errors = append(v.errors, offset)
	if len(v.errors) <= 3 {
		v.message += "\n\t" + err.Error()
	}
}
