// Package tree holds derivation trees and their two text forms. Trees of long lists are
// as deep as they are long, so nothing here recurses.
package tree

import (
	"fmt"
	"iter"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
)

// A Node is a symbol, with the right side of a rule below it if it is expanded.
type Node struct {
	Symbol   string
	ID       lr.Sym // only in an example. Names do not tell symbols apart: the tails of long rules show only their start
	Expanded bool   // an empty rule is expanded and has no children
	IsDot    bool   // not a symbol, but the place where the parser stands
	Children []*Node
}

// Leaf returns a terminal, or a nonterminal that is not expanded.
func Leaf(symbol string) *Node { return &Node{Symbol: symbol} }

// Branch returns a nonterminal that derives children.
func Branch(symbol string, children ...*Node) *Node {
	return &Node{Symbol: symbol, Expanded: true, Children: children}
}

// Dot returns the marker for the parser's place.
func Dot() *Node { return &Node{Symbol: "•", IsDot: true} }

// A Visit is a node met on a walk.
type Visit struct {
	*Node
	Depth int  // 0 for the root
	Last  bool // it has no later sibling
}

// Walk yields every node before its children, from left to right.
func (n *Node) Walk() iter.Seq[Visit] {
	return func(yield func(Visit) bool) {
		for pending := []Visit{{Node: n, Last: true}}; len(pending) > 0; {
			v := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if !yield(v) {
				return
			}
			for i := len(v.Children) - 1; i >= 0; i-- {
				pending = append(pending, Visit{v.Children[i], v.Depth + 1, i == len(v.Children)-1})
			}
		}
	}
}

// Leaves returns the symbols that n derives, and how many come before the dot, or -1 without one.
func (n *Node) Leaves() (symbols []string, dot int) {
	dot = -1
	for v := range n.Walk() {
		switch {
		case v.IsDot:
			dot = len(symbols)
		case !v.Expanded:
			symbols = append(symbols, v.Symbol)
		}
	}
	return symbols, dot
}

// String returns n on one line, as in "(expr X PLUS X)", without its dot.
func (n *Node) String() string { return n.oneLine(false) }

// Dotted is String with the dot shown.
func (n *Node) Dotted() string { return n.oneLine(true) }

func (n *Node) oneLine(showDot bool) string {
	var b strings.Builder
	open := 0
	for v := range n.Walk() {
		if v.IsDot && !showDot {
			continue
		}
		for ; open > v.Depth; open-- {
			b.WriteByte(')')
		}
		if v.Depth > 0 {
			b.WriteByte(' ')
		}
		if v.Expanded {
			b.WriteByte('(')
			open++
		}
		b.WriteString(v.Symbol)
	}
	return b.String() + strings.Repeat(")", open)
}

// maxIndent is the deepest level that is drawn in full. Deeper nodes show their depth as
// a number, so that the text of a long list does not grow with the square of its length.
const maxIndent = 40

// Indented returns n with one node on each line, joined by rules. An empty rule shows as "ε".
func (n *Node) Indented() string {
	var b strings.Builder
	var last [maxIndent + 1]bool // of the present node's ancestors, by depth
	for v := range n.Walk() {
		for depth := 1; depth < min(v.Depth, maxIndent); depth++ {
			b.WriteString(pick(last[depth], "   ", "│  "))
		}
		switch {
		case v.Depth > maxIndent:
			fmt.Fprintf(&b, "[%d] ", v.Depth)
		case v.Depth > 0:
			last[v.Depth] = v.Last
			b.WriteString(pick(v.Last, "└─ ", "├─ "))
		}
		b.WriteString(v.Symbol)
		b.WriteString(pick(v.Expanded && len(v.Children) == 0, " ε\n", "\n"))
	}
	return b.String()
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
