package rt

// A closure is the working memory for making all the moves on one token.
type closure struct {
	next    lookahead
	isTrial bool  // it only asks whether the token can be shifted
	fresh   int32 // the first edge that was made for this token
	nodeOf  []int32
	pending []task
	shifts  []edge

	// A reduction that passes through a fresh node must also take the edges that the node gets later (Farshi, 1991).
	// That can happen only above a symbol of no tokens.
	waiting []waiter
	path    []int32

	crowded        map[[2]int32]int32 // the edges of fresh nodes that have many, by state and by the node under them
	nextCheck      int                // the number of edges at which the limits are looked at again
	nextDepthCheck int                // the same, for the depth of the stacks
}

// A task is an action to take on top of an edge.
type task struct {
	edge, action int32
	is           edgeFlags
}

// A waiter is a reduction that has come down to a node. It has taken the edges before since.
type waiter struct {
	task
	node, since int32
	path        []int32
}

const checkEvery = 1 << 14

func (g *Graph) beginClosure() {
	g.fresh, g.waiting, g.crowded = int32(len(g.edges)), g.waiting[:0], nil
}

// close makes every move that the nodes in hand have on the next token, and lists the shifts.
func (g *Graph) close(isTrial bool) {
	l, isShown := g.language, g.steps != nil && !isTrial
	g.beginClosure()
	g.isTrial, g.shifts, g.pending = isTrial, g.shifts[:0], g.pending[:0]
	for i := len(g.nodes) - 1; i >= 0; i-- {
		if action := l.Action(g.edges[g.nodes[i]].state, g.next.kind); action != Fail || isShown {
			for e := g.nodes[i]; e != 0; e = g.edges[e].sibling {
				g.pending = append(g.pending, task{edge: e, action: action})
			}
		}
	}
	for len(g.pending) > 0 && g.failure == nil {
		t := g.pending[len(g.pending)-1]
		g.pending = g.pending[:len(g.pending)-1]
		if isShown && t.action != resume && (g.edges[t.edge].is&sibling == 0 || l.reduces(t.action) != nil && l.reduces(t.action).length > 0) {
			g.steps.Move(g, t.edge, t.action)
		}
		switch r, top := l.reduces(t.action), &g.edges[t.edge]; {
		case r != nil && r.length > 0:
			g.reduce(t, r)
		case t.action >= l.firstBranch:
			g.branch(t)
		case t.action == resume:
			g.resume(t.edge)
		case top.is&sibling != 0 || t.action == Fail: // the other moves are made once for a node
		case r != nil:
			g.derive(t, r, t.edge, 0)
		default:
			g.shifts = append(g.shifts, edge{state: t.action, under: t.edge, move: t.action, turn: int32(len(g.turns) - 1), is: t.is})
			if isTrial {
				return
			}
		}
	}
}

// branch lines up the moves that a choice or a test allows.
func (g *Graph) branch(t task) {
	kind, rest := g.language.branch(t.action)
	moves := rest[1:]
	if kind == Choice {
		moves = moves[:rest[0]]
	} else {
		if g.next.at >= 0 && kind != TestAhead {
			g.next.gap = g.in.gapBefore(g.in.Tokens[g.next.at], g.here.offset)
		}
		g.hasTested = g.hasTested || kind != TestAhead
		outcome := g.in.test(g.edges[t.edge].state, t.action, g.next)
		if g.memo.isNoting && !g.language.isByKind(t.action, g.next.kind) {
			g.memo.note(askTest, t.action, int32(outcome))
		}
		switch outcome {
		case yes:
			moves = rest[:1]
		case no:
			moves = rest[1:2]
		case perhaps:
			moves = rest[:2]
		}
	}
	for i := len(moves) - 1; i >= 0; i-- {
		g.pending = append(g.pending, task{t.edge, moves[i], picked})
	}
}

// reduce reduces by a rule along every path that starts with an edge.
func (g *Graph) reduce(t task, r *rule) {
	node := g.edges[t.edge].under
	for left := r.length - 1; left > 0; left-- {
		if node < 0 {
			node += left
			break
		}
		e := &g.edges[node]
		if e.sibling != 0 || node >= g.fresh {
			g.path = g.path[:0]
			g.walk(t, t.edge)
			return
		}
		node = e.under
	}
	g.derive(t, r, node, t.edge)
}

// walk goes on with a reduction, which has come along path, by an edge.
func (g *Graph) walk(t task, e int32) {
	r, depth, node := g.language.reduces(t.action), len(g.path), e+1
	if g.path = append(g.path, e); e > 0 {
		node = g.edges[e].under
	}
	switch since := int32(len(g.edges)); {
	case g.failure != nil:
	case len(g.path) == int(r.length):
		t.is |= hasPath
		g.derive(t, r, node, int32(len(g.paths)))
	case node < 0:
		g.walk(t, node)
	default:
		if node >= g.fresh {
			g.waiting = append(g.waiting, waiter{t, node, since, nil})
			g.paths = append(g.paths, g.path...)
			g.waiting[len(g.waiting)-1].path = g.paths[len(g.paths)-len(g.path):]
		}
		for next := node; next != 0; next = g.edges[next].sibling {
			if next < since {
				g.walk(t, next)
			}
		}
	}
	g.path = g.path[:depth]
}

// resume is the task of taking the waiting reductions along a new edge.
const resume = -1

func (g *Graph) resume(e int32) {
	node := g.nodeOf[g.edges[e].state]
	for _, w := range g.waiting {
		if w.node == node && e >= w.since {
			g.path = append(g.path[:0], w.path...)
			g.walk(w.task, e)
		}
	}
}

// derive pushes the left side of a rule on a node. The reductions of one symbol that must follow are made at once, and leave no edges.
func (g *Graph) derive(t task, r *rule, under, last int32) {
	l, from := g.language, g.stateOf(under)
	if r.contest != 0 && !g.isTrial && !g.isRecognizing {
		g.noteContest(t, r, from)
	}
	state := l.after(from, r)
	if g.isTrial && g.endsTrial(state, under) {
		return
	}
	action := l.Action(state, g.next.kind)
	if l.isUnit(action) && g.steps == nil {
		state, action = g.chains.follow(l, from, state, g.next.kind)
	}
	if g.isTrial && g.orError && g.endsTrial(state, under) || action == Fail && g.steps == nil {
		return
	}
	if t.is&hasPath != 0 {
		g.paths = append(g.paths, g.path...)
	}
	e := g.insert(edge{state: state, under: under, move: t.action, last: last, turn: int32(len(g.turns) - 1), is: t.is})
	if g.steps != nil && !g.isTrial {
		g.showMade(false)
	}
	if e == 0 {
		return
	}
	if len(g.waiting) > 0 && g.edges[e].is&sibling != 0 {
		g.pending = append(g.pending, task{edge: e, action: resume})
	}
	g.pending = append(g.pending, task{edge: e, action: action})
}

// insert adds an edge to the fresh node of its state. It returns 0 if that is only another derivation of an edge that is there.
func (g *Graph) insert(e edge) int32 {
	number := int32(len(g.edges))
	if int(number) >= g.nextCheck {
		g.checkLimits()
	}
	node := g.nodeOf[e.state]
	if node < g.fresh || node >= number || g.edges[node].state != e.state {
		g.nodeOf[e.state], g.edges = number, append(g.edges, e)
		return number
	}
	if twin := g.find(node, e.under, number); twin != 0 {
		if !g.isTrial && !g.isRecognizing {
			if e.rival = g.edges[twin].rival; e.rival == 0 {
				g.ambiguous = append(g.ambiguous, twin)
			}
			g.edges[twin].rival = number
			g.edges = append(g.edges, e)
		}
		return 0
	}
	e.sibling, e.is = g.edges[node].sibling, e.is|sibling
	g.edges[node].sibling = number
	g.edges = append(g.edges, e)
	return number
}

// find returns the edge from a fresh node to another node. If there is none it returns 0, and notes the number that it will have.
func (g *Graph) find(node, under, number int32) int32 {
	const few = 8
	state, seen := g.edges[node].state, 0
	for e := node; e != 0 && seen <= few; e, seen = g.edges[e].sibling, seen+1 {
		if g.edges[e].under == under {
			return e
		}
	}
	if seen < few {
		return 0
	}
	if g.crowded == nil {
		g.crowded = map[[2]int32]int32{}
	}
	for e := node; seen == few && e != 0; e = g.edges[e].sibling {
		g.crowded[[2]int32{state, g.edges[e].under}] = e
	}
	e := g.crowded[[2]int32{state, under}]
	if e == 0 {
		g.crowded[[2]int32{state, under}] = number
	}
	return e
}

func (g *Graph) checkLimits() {
	g.nextCheck = len(g.edges) + checkEvery
	if err := g.in.options.interrupted(); err != nil {
		g.giveUp(err)
	} else if size := int64(len(g.edges)) + int64(len(g.paths)/4); size > min(spareEdges+edgesPerToken*int64(g.level), never/2) {
		g.giveUp(ErrTooAmbiguous)
	} else if g.isTooDeep() {
		g.giveUp(ErrTooDeep)
	}
}

// isTooDeep reports whether every stack in hand has more symbols and calls than the parser's could. It looks only when the graph has grown by a half.
func (g *Graph) isTooDeep() bool {
	limit := 2*g.in.options.maxDepth() + 3
	if g.isTrial || g.isRecognizing || len(g.edges) < max(limit, g.nextDepthCheck) {
		return false
	}
	g.nextDepthCheck = len(g.edges) + len(g.edges)/2
	depths := make([]int32, len(g.edges)) // by node, of its shallowest stack
	for node := int32(FirstEdge); int(node) < len(g.edges); node++ {
		depths[node] = never
		for e := node; e != 0 && g.edges[node].is&sibling == 0; e = g.edges[e].sibling {
			if under := g.edges[e].under; under < 0 {
				depths[node] = min(depths[node], ^under+1)
			} else if under < node {
				depths[node] = min(depths[node]-1, depths[under]) + 1
			}
		}
	}
	for _, node := range g.nodes {
		if int(depths[node]) <= limit {
			return false
		}
	}
	return len(g.nodes) > 0
}
