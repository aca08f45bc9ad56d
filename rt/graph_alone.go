package rt

import "slices"

// runAlone makes the moves of the only stack in hand, for as long as it meets no branch and stays above the node where
// the stacks below it join. It leaves the same edges as advance would, but has nothing to merge or to line up (McPeak, 2004).
func (g *Graph) runAlone() {
	if len(g.fronts) != 1 || len(g.fronts[0].shifts) != 1 || g.fronts[0].at < 0 || g.steps != nil {
		return
	}
	const room = 1024
	g.edges = slices.Grow(g.edges, room)
	front, tokens := &g.fronts[0], g.in.Tokens
	shift, edges := &front.shifts[0], g.edges[:max(len(g.edges), min(cap(g.edges), g.nextCheck))]
	for top := int32(len(g.edges)); int(front.at) < len(tokens) && int(top) < len(edges) && tokens[front.at].Kind != End; top++ {
		token, action := &tokens[front.at], int32(0)
		edges[top].set(shift.state, shift.under, shift.move, 0, shift.turn, shift.is)
		if shift.is&picked == 0 {
			edges[top].is |= plain
		}
		if top, action = g.reduceAlone(edges, top, token.Kind); !g.language.isShift(action) {
			return
		}
		g.memo.note(askToken, 0, token.Kind)
		shift.set(action, top, action, 0, int32(len(g.turns)), 0)
		g.edges, g.level = g.edges[:top+1], g.level+1
		g.turns = append(g.turns, turn{token: front.at, level: g.level})
		front.at, front.offset = front.at+1, token.End
	}
}

// reduceAlone makes the reductions on a token, in the edges after the top one. It returns the new top, and the first action that it does not take.
func (g *Graph) reduceAlone(edges []edge, top, token int32) (_, action int32) {
	l := g.language
	for action = l.Action(edges[top].state, token); ; top++ {
		r := l.reduces(action)
		if r == nil || r.contest != 0 || int(top)+1 == len(edges) {
			return top, action
		}
		under, is := top, plain
		for left := r.length; left > 0; left-- {
			symbol := &edges[under]
			if symbol.sibling != 0 || symbol.under < 0 {
				return top, action
			}
			under, is = symbol.under, is&symbol.is
		}
		from, move := edges[under].state, action
		state := l.after(from, r)
		if action = l.Action(state, token); l.isUnit(action) {
			state, action = g.chains.follow(l, from, state, token)
		}
		edges[top+1].set(state, under, move, top, int32(len(g.turns)), is)
	}
}

// set fills in an edge that has no sibling and no rival. Copying a whole one that was just put together would stall the processor.
func (e *edge) set(state, under, move, last, turn int32, is edgeFlags) {
	e.state, e.under, e.sibling, e.rival, e.move, e.last, e.turn, e.is = state, under, 0, 0, move, last, turn, is
}
