// Package digraph closes sets over a relation. LALR's Read and Follow sets and the
// linker's first sets are all the least solution of
//
//	F(x) = F₀(x) ∪ ⋃ { F(y) | x → y }
//
// which one pass over the strongly connected components finds (DeRemer and Pennello, 1982).
package digraph

import (
	"iter"
	"math"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A Graph lists the successors of each node, numbered from 0.
type Graph [][]int32

// Reverse returns the graph with every edge turned round. Each list is in ascending order.
func (g Graph) Reverse() Graph {
	reversed := make(Graph, len(g))
	for node, successors := range g {
		for _, next := range successors {
			reversed[next] = append(reversed[next], int32(node))
		}
	}
	return reversed
}

// Reached reports for each node whether it is one of roots, or one of them leads to it.
// A path may take the edges of any of the graphs, which have the same nodes.
func Reached(roots []int32, graphs ...Graph) []bool {
	reached := make([]bool, len(graphs[0]))
	for pending := slices.Clone(roots); len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if reached[node] {
			continue
		}
		reached[node] = true
		for _, g := range graphs {
			pending = append(pending, g[node]...)
		}
	}
	return reached
}

// Close adds to each node's row the rows of all the nodes that it reaches.
func (g Graph) Close(sets bitset.Matrix) {
	for component := range g.Components() {
		shared := sets.Row(int(component[0]))
		// Every member but a lone one is some member's successor, so this takes in their own rows too.
		for _, node := range component {
			for _, next := range g[node] {
				shared.Union(sets.Row(int(next)))
			}
		}
		for _, node := range component[1:] {
			copy(sets.Row(int(node)), shared)
		}
	}
}

// Components yields the strongly connected components, each after all those that it reaches.
// A yielded slice is valid until the next. The walk (Tarjan's) keeps its own stack, so depth is no limit.
func (g Graph) Components() iter.Seq[[]int32] {
	const finished = math.MaxInt32
	type visit struct{ node, height, nextEdge int32 }
	return func(yield func([]int32) bool) {
		low := make([]int32, len(g)) // the lowest height in open that a node reaches; 0 until visited
		var open []int32
		var path []visit
		enter := func(node int32) {
			open = append(open, node)
			low[node] = int32(len(open))
			path = append(path, visit{node: node, height: low[node]})
		}
		for root := range g {
			if low[root] == 0 {
				enter(int32(root))
			}
			for len(path) > 0 {
				v := &path[len(path)-1]
				if int(v.nextEdge) < len(g[v.node]) {
					if next := g[v.node][v.nextEdge]; low[next] == 0 {
						enter(next)
					} else {
						low[v.node] = min(low[v.node], low[next])
						v.nextEdge++
					}
					continue
				}
				path = path[:len(path)-1]
				if low[v.node] == v.height {
					component := open[v.height-1:]
					open = open[:v.height-1]
					for _, node := range component {
						low[node] = finished
					}
					if !yield(component) {
						return
					}
				}
			}
		}
	}
}

// Cycles returns one shortest cycle for each component that has any, as its nodes in order
// from the component's lowest. They are sorted by that node.
func (g Graph) Cycles() [][]int32 {
	var cycles [][]int32
	for component := range g.Components() {
		if len(component) > 1 || slices.Contains(g[component[0]], component[0]) {
			cycles = append(cycles, g.cycleWithin(component))
		}
	}
	slices.SortFunc(cycles, slices.Compare)
	return cycles
}

func (g Graph) cycleWithin(component []int32) []int32 {
	const unseen = -1
	start := slices.Min(component)
	parent := make(map[int32]int32, len(component))
	for _, node := range component {
		parent[node] = unseen
	}
	for queue := []int32{start}; parent[start] == unseen; queue = queue[1:] {
		for _, next := range g[queue[0]] {
			if from, inside := parent[next]; inside && from == unseen {
				parent[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	var cycle []int32
	for node := parent[start]; node != start; node = parent[node] {
		cycle = append(cycle, node)
	}
	cycle = append(cycle, start)
	slices.Reverse(cycle)
	return cycle
}
