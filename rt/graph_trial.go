package rt

// A trial asks whether a token could be shifted, and leaves the graph as it was.
//
// The token may first reduce all of a long right-recursive list, and so may that of each later error.
// A trial that goes far down therefore leaves its verdict at some nodes on the way.
type trials struct {
	orError   bool  // a state that shifts error is as good as a shift
	hasTested bool  // some move has depended on what lies between two tokens
	descent   int   // how many reductions this trial has made
	lowest    int32 // the last node from before the trial that it has come down to
	stable    int32 // the edges before this one outlast the verdicts
	asked     []query
	verdicts  map[query]bool
}

// A query is whether a token will be shifted once a state lies on a node. A slot is known by where its symbol starts too.
type query struct {
	state, under, underState, start, kind int32
	gap                                   gap
	orError                               bool
}

// takes reports whether some stack in hand could shift a token that came after a gap.
func (g *Graph) takes(kind int32, before gap) bool {
	return g.trial(lookahead{kind, -1, before}, false)
}

func (g *Graph) trial(next lookahead, orError bool) bool {
	edges, paths := len(g.edges), len(g.paths)
	g.next, g.orError, g.descent, g.asked = next, orError, 0, g.asked[:0]
	g.lowest = 0
	g.close(true)
	g.edges, g.paths = g.edges[:edges], g.paths[:paths]
	for _, q := range g.asked {
		if g.verdicts == nil {
			g.verdicts = map[query]bool{}
		}
		g.verdicts[q] = len(g.shifts) > 0
	}
	return len(g.shifts) > 0
}

// endsTrial reports whether the verdict is known once a reduction has put a state on a node.
func (g *Graph) endsTrial(state, under int32) bool {
	const shallow, golden, oneIn = 32, 0x9E3779B1, 32
	verdict := g.orError && g.language.afterError(state) != 0
	isKnown := verdict
	if g.descent++; !isKnown && g.descent > shallow && under < g.stable && uint32(under)*golden < 1<<32/oneIn && len(g.pending) == 0 && (g.next.at < 0 || g.language.Ahead == 0) {
		q := query{state, under, g.stateOf(under), 0, g.next.kind, g.next.gap, g.orError}
		if under < 0 {
			q.start = g.base[^under].Start
		}
		verdict, isKnown = g.verdicts[q]
		g.asked = append(g.asked, q)
	}
	if !isKnown && under < g.fresh && under != g.lowest && len(g.pending) == 0 {
		g.lowest = under // until it goes lower, merging still ends a cycle of rules
		g.beginClosure() // one stack is left, so there is none to merge with
	}
	if verdict {
		g.shifts, g.pending = append(g.shifts, edge{}), g.pending[:0]
	}
	return isKnown
}

// expected returns the tokens that some stack in hand could shift after a gap, with the end of input last.
func (g *Graph) expected(before gap) (kinds []int32) {
	for kind := int32(Invalid + 1); kind < g.language.errorColumn(); kind++ {
		if g.takes(kind, before) {
			kinds = append(kinds, kind)
		}
	}
	if g.takes(End, hasNewline) {
		kinds = append(kinds, End)
	}
	return kinds
}
