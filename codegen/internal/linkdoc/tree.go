package linkdoc

import "github.com/weft-lr/weft/internal/leaf/digraph"

// A tree of nested calls is cut off at these, since every grammar has one: without
// a bound, the document of a long chain would grow with the square of its length.
const (
	maxDepth  = 6
	maxNested = 40 // calls below the grammar's own
)

// A call is a line in a tree of nested calls.
type call struct {
	callee int32
	depth  int    // from 0
	first  bool   // the grammar above it can make it before consuming a token
	remark string // why the callee's own calls are not under it
}

// The remarks.
const (
	recursive = "recursive"
	repeated  = "expanded elsewhere in this tree"
	cutOff    = "more in its own entry"
)

// note returns what is said beside the callee's name, if anything.
func (c call) note() string {
	switch {
	case !c.first:
		return c.remark
	case c.remark == "":
		return "first"
	}
	return "first; " + c.remark
}

// A callTree makes the tree of one grammar after another, in the same memory.
type callTree struct {
	first, later digraph.Graph
	nodes        []callNode
	expanded     map[int32]bool
	room         int // for more nodes
	lines        []call
}

type callNode struct {
	call
	atStart  bool // all calls from the root to here are first, so the root takes in this one's first set
	from, to int  // its children
}

func newCallTree(first, later digraph.Graph) *callTree {
	return &callTree{first: first, later: later, expanded: map[int32]bool{}}
}

// of returns a grammar's nested calls from the top line down. They are valid until the next tree is made.
//
// A callee is expanded once, as near to the root as it can be. The chains of first calls
// have their turn before all others, because they explain the first set.
func (t *callTree) of(root int) []call {
	clear(t.expanded)
	t.nodes = append(t.nodes[:0], callNode{call: call{callee: int32(root), depth: -1}, atStart: true})
	t.room = len(t.first[root]) + len(t.later[root]) + maxNested
	for _, atStart := range []bool{true, false} {
		for i := 0; i < len(t.nodes); i++ {
			if t.nodes[i].atStart == atStart {
				t.expand(i)
			}
		}
	}
	t.lines = t.lines[:0]
	t.list(t.nodes[0])
	return t.lines
}

// expand gives a node its children, or a remark on why it has none.
func (t *callTree) expand(index int) {
	n := &t.nodes[index]
	first, later := t.first[n.callee], t.later[n.callee]
	switch count := len(first) + len(later); {
	case count == 0:
	case index > 0 && n.callee == t.nodes[0].callee:
		n.remark = recursive
	case t.expanded[n.callee]:
		n.remark = repeated
	case n.depth+1 == maxDepth || count > t.room:
		n.remark = cutOff
	default:
		t.expanded[n.callee] = true
		t.room -= count
		n.from, n.to = len(t.nodes), len(t.nodes)+count
		depth, atStart := n.depth+1, n.atStart
		for _, callee := range first {
			t.nodes = append(t.nodes, callNode{call: call{callee: callee, depth: depth, first: true}, atStart: atStart})
		}
		for _, callee := range later {
			t.nodes = append(t.nodes, callNode{call: call{callee: callee, depth: depth}})
		}
	}
}

func (t *callTree) list(parent callNode) {
	for _, child := range t.nodes[parent.from:parent.to] {
		t.lines = append(t.lines, child.call)
		t.list(child)
	}
}
