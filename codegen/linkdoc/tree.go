package linkdoc

import "github.com/weft-lr/weft/internal/digraph"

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
	remark string // why the callee's own calls are not under it
}

// The remarks.
const (
	recursive = "recursive"
	repeated  = "expanded elsewhere in this tree"
	cutOff    = "more in its own entry"
)

// nestedCalls returns a grammar's tree of first calls, from the top line down.
// A callee is expanded once, where it is nearest to the root.
func nestedCalls(calls digraph.Graph, root int) []call {
	type node struct {
		call
		from, to int // its children
	}
	nodes := []node{{call: call{callee: int32(root), depth: -1}}}
	expanded := map[int32]bool{}
	room := len(calls[root]) + maxNested
	for i := 0; i < len(nodes); i++ {
		switch n, callees := &nodes[i], calls[nodes[i].callee]; {
		case len(callees) == 0:
		case i > 0 && int(n.callee) == root:
			n.remark = recursive
		case expanded[n.callee]:
			n.remark = repeated
		case n.depth+1 == maxDepth || len(callees) > room:
			n.remark = cutOff
		default:
			expanded[n.callee] = true
			room -= len(callees)
			n.from, n.to = len(nodes), len(nodes)+len(callees)
			for _, callee := range callees {
				nodes = append(nodes, node{call: call{callee: callee, depth: n.depth + 1}})
			}
		}
	}

	lines := make([]call, 0, len(nodes)-1)
	var list func(parent node)
	list = func(parent node) {
		for _, child := range nodes[parent.from:parent.to] {
			lines = append(lines, child.call)
			list(child)
		}
	}
	list(nodes[0])
	return lines
}
