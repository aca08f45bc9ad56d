package rt

import "slices"

// TreeTables.Starts say which children can start in each state. A state's record is a list of pairs: a subject, and where
// a list of facts is. The subject StartsHere is whatever comes next; any other is a symbol, if its content starts next.
// A fact is a pair too: one of these with a kind or field, or a depth in the stack with a subject to ask about there.
const (
	StartsHere = 0
	KindFact   = -1
	FieldFact  = -2
)

// listAt returns a list that is stored after its length.
func listAt(data []int32, start int32) []int32 { return data[start+1:][:data[start]] }

// StartingAt is [Language.ExpectedAt] for the kinds of node and the fields.
func (l *Language) StartingAt(src []byte, offset int, entry int32, hooks Hooks) (kinds, fields []int32) {
	l.askAt(src, offset, entry, hooks, func(g *Graph, before gap) { kinds, fields = g.starting(before) })
	return kinds, fields
}

// starting returns, in ascending order, the kinds of node and the fields that can start with a token after a gap.
func (g *Graph) starting(before gap) (kinds, fields []int32) {
	tables, found := g.language.Tree, map[[2]int32]bool{}
	for _, token := range g.expected(before) {
		edges, paths := len(g.edges), len(g.paths)
		g.next = lookahead{token, -1, before}
		g.close(false)
		pending, isAsked := []inquiry{}, map[inquiry]bool{}
		for _, shift := range g.shifts {
			pending = append(pending, inquiry{shift.under, 0, StartsHere})
		}
		for e := edges; e < len(g.edges); e++ {
			if g.edges[e].under >= int32(edges) || slices.Contains(g.nodes, g.edges[e].under) { // its symbol is empty
				pending = append(pending, inquiry{g.edges[e].under, 0, StartsHere})
			}
		}
		for len(pending) > 0 {
			q := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; !isAsked[q] {
				isAsked[q], pending = true, g.answer(q, tables, found, pending)
			}
		}
		g.edges, g.paths = g.edges[:edges], g.paths[:paths]
	}
	for fact := range found {
		if fact[0] == KindFact {
			kinds = append(kinds, fact[1])
		} else {
			fields = append(fields, fact[1])
		}
	}
	slices.Sort(kinds)
	slices.Sort(fields)
	return kinds, fields
}

// An inquiry asks about a subject in the states that lie at some depth under a node.
type inquiry struct{ node, depth, subject int32 }

// answer notes the facts that an inquiry leads to at once, and appends the inquiries that follow from it.
func (g *Graph) answer(q inquiry, tables *TreeTables, found map[[2]int32]bool, pending []inquiry) []inquiry {
	if q.node < 0 {
		q.node, q.depth = q.node+q.depth, 0
	}
	if q.depth > 0 {
		for e := q.node; e != 0; e = g.edges[e].sibling {
			pending = append(pending, inquiry{g.edges[e].under, q.depth - 1, q.subject})
		}
		return pending
	}
	for entry := range slices.Chunk(listAt(tables.Starts, tables.StartBase[g.stateOf(q.node)]), 2) {
		if entry[0] != q.subject {
			continue
		}
		for fact := range slices.Chunk(listAt(tables.Starts, entry[1]), 2) {
			if fact[0] < 0 {
				found[[2]int32(fact)] = true
			} else {
				pending = append(pending, inquiry{q.node, fact[0], fact[1]})
			}
		}
	}
	return pending
}
