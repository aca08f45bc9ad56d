package rt

import "slices"

// A Graph is a graph of stacks (Tomita, 1985): it makes every move that the tables allow, and stacks that come to
// the same state at the same place share one node. It only recognises, and remembers how each edge was derived.
//
// It grows on top of a parser's stack, whose slots it reads as nodes with negative numbers.
// Callers at one place share the start state of a thread, and so one context for the call.
type Graph struct {
	language *Language
	in       *Input
	base     []Slot
	depth    int32 // of that stack
	chains   chainCache

	edges []edge  // edge 0 is not used
	paths []int32 // the symbols of the derivations that go through a node with several edges, the last first
	turns []turn

	fronts []front // by offset
	nodes  []int32 // those of the front in hand
	here   front   // that front, without its shifts
	level  int32   // how many fronts have been in hand
	first  int32   // the position at which the graph starts
	forked bool    // Tokens has readings that exclude one another

	closure
	derivations
	trials
	memo  memo
	steps *Steps // while they are to be told

	// A [recognizer] wants no derivations, and must be able to come back to any front.
	isRecognizing bool
	exits         map[[2]int32]exit // by the two states on top of a stack

	canTake  func(kind int32) bool
	pauseGap gap // before the token that is being read

	failure  error // why it gave up
	failedAt Span
}

// An edge is a symbol on top of a node. A node is known by its first edge.
type edge struct {
	state   int32 // of the node that it leaves
	under   int32 // the node that it leads to
	sibling int32 // the next edge of the same node
	rival   int32 // another derivation of this symbol

	move int32 // the action that made it; Fail for the parser's top slot
	last int32 // the edge of its last symbol, or where its path is if it hasPath
	turn int32
	is   edgeFlags
}

type edgeFlags uint8

const (
	picked   edgeFlags = 1 << iota // the move was one of a branch
	hasPath                        // its symbols are not just the first edges of the nodes below last
	sibling                        // it is not the first edge of its node
	resolved                       // it has the best of its derivations
	linear                         // one stack lies below its node
	forking                        // several do
	plain                          // no branch and no rival lies anywhere in its derivation
	copied                         // it is in no node, and sibling is the rule for whose last operand it was copied
)

// A turn is the moves that were made on one reading of a token.
type turn struct {
	token      int32 // its position
	level      int32
	reading    uint16 // 0 for the best
	hasContest bool
}

// A front is the stacks that have shifted a token and stand at one place of the input.
type front struct {
	shifts []edge
	last   Lexeme // the token that they have shifted, or the best of several
	offset int32  // where it ends, or -1
	at     int32  // the position of the next, or -1 if it is yet to be scanned from state
	state  ScanState
}

// The edges of a graph may grow with the input, and beyond that by so many.
const edgesPerToken, spareEdges = 256, 1 << 25

func (g *Graph) init(l *Language, in *Input) {
	g.language, g.in, g.chains, g.nodeOf = l, in, newChainCache(l), make([]int32, len(l.states))
	g.canTake = func(kind int32) bool { return l.Traits[kind]&IsWatched != 0 || g.takes(kind, g.pauseGap) }
}

// start begins a graph on a stack.
func (g *Graph) start(slots []Slot, at place) {
	g.base, g.edges = slots, append(g.edges[:0], edge{}, edge{state: at.state, under: ^(at.top - 1), is: linear})
	g.paths, g.turns, g.nodes, g.fronts = g.paths[:0], append(g.turns[:0], turn{}), append(g.nodes[:0], 1), g.fronts[:0]
	g.here.at, g.here.offset = at.pos, g.in.endBefore(at.pos)
	g.level, g.first, g.forked, g.failure, g.nextCheck = 0, at.pos, false, nil, checkEvery
	g.reset()
	g.depth, g.memo.isNoting, g.steps, g.nextDepthCheck = at.top, false, nil, 0
}

// stateOf returns the state of a node.
func (g *Graph) stateOf(node int32) int32 {
	if node < 0 {
		return g.stateOfSlot(^node)
	}
	return g.edges[node].state
}

func (g *Graph) stateOfSlot(slot int32) int32 {
	if g.memo.isNoting {
		g.memo.noteState(g.depth-slot, g.base[slot+1].Under)
	}
	return g.base[slot+1].Under
}

// advance takes the earliest front past its next token. It reports false if no stack is left, or if it gives up.
// In the first case nodes are the stacks that got furthest, and here.at is the token that none of them takes.
func (g *Graph) advance() bool {
	if g.level > 0 {
		g.open()
	}
	g.level++
	in, here := g.in, &g.here
	if here.at < 0 {
		in.scanner.Restore(here.state)
		here.at, in.readEnd = int32(len(in.Tokens)), here.offset
	}
	if int(here.at) == len(in.Tokens) && in.at != here.at {
		if len(g.fronts) > 0 || g.isRecognizing {
			in.read(1)
		} else {
			in.read(batchSize)
		}
	}
	if int(here.at) < len(in.Tokens) && in.Tokens[here.at].Kind == g.language.unread() {
		g.pauseGap, g.memo.isNoting = in.gapBefore(in.Tokens[here.at], here.offset), false
		if list := in.findReadings(g.canTake); len(list) == 1 {
			in.Tokens = append(in.Tokens, list[0].Lexeme)
		}
	}
	if int(here.at) < len(in.Tokens) {
		g.takeToken(here.at, 0, len(g.fronts) > 0 || g.isRecognizing)
		return len(g.fronts) > 0 && g.failure == nil
	}
	g.forked, g.hasPreferences = true, true
	for _, r := range in.list {
		in.Tokens = append(in.Tokens, r.Lexeme)
	}
	for i := range in.list {
		in.take(i)
		g.takeToken(here.at+int32(i), i, true)
	}
	return len(g.fronts) > 0 && g.failure == nil
}

// open takes the earliest front in hand, and makes nodes of its shifts.
func (g *Graph) open() {
	earliest := &g.fronts[0]
	if g.here.at, g.here.offset, g.here.last = earliest.at, earliest.offset, earliest.last; earliest.at < 0 {
		g.here.state = earliest.state
	}
	g.nodes = g.nodes[:0]
	g.beginClosure()
	for i := range earliest.shifts {
		if e := g.insert(earliest.shifts[i]); e != 0 && g.edges[e].is&sibling == 0 {
			g.nodes = append(g.nodes, e)
		}
		if g.steps != nil {
			g.showMade(true)
		}
	}
	for i := 1; i < len(g.fronts); i++ { // the front goes to the end, where its memory is reused
		g.fronts[i-1], g.fronts[i] = g.fronts[i], g.fronts[i-1]
	}
	g.fronts = g.fronts[:len(g.fronts)-1]
}

// takeToken makes all the moves on the token at a position, and adds its shifts to the front after it.
// If stacks stand at different places, that front is known by where the scanner now stands.
func (g *Graph) takeToken(pos int32, reading int, isApart bool) {
	token := g.in.Tokens[pos]
	g.turns = append(g.turns, turn{token: pos, level: g.level, reading: uint16(reading)})
	g.next = lookahead{kind: token.Kind, at: pos}
	g.memo.note(askToken, 0, token.Kind)
	for i := 0; g.steps != nil && i < len(g.nodes); i++ {
		g.steps.Move(g, g.nodes[i], OtherReading)
	}
	if g.close(false); len(g.shifts) == 0 {
		return
	}
	n := len(g.fronts)
	if n == cap(g.fronts) {
		g.fronts = append(g.fronts, front{})
	}
	g.fronts = g.fronts[:n+1]
	next := &g.fronts[n]
	next.offset, next.at, next.last = token.End, pos+1, token
	next.shifts, g.shifts = g.shifts, next.shifts
	if token.Kind == End {
		next.offset = never // it waits for the other fronts to get there
	}
	if !isApart {
		return
	}
	g.in.scanner.Context = 0 // so that all the readings which end at one byte meet there
	next.at, next.state, g.in.isUntidy = -1, g.in.scanner.State(), true
	for i := range g.fronts[:n] {
		if other := &g.fronts[i]; other.offset == next.offset && (other.state == next.state || token.Kind == End) {
			other.shifts, g.fronts = append(other.shifts, next.shifts...), g.fronts[:n]
			return
		}
	}
	slices.SortStableFunc(g.fronts, func(a, b front) int { return int(a.offset) - int(b.offset) })
}

// isSettled reports whether one stack is left, or the input has been accepted.
func (g *Graph) isSettled() bool {
	if len(g.fronts) > 1 {
		return false
	}
	shifts := g.fronts[0].shifts
	return shifts[0].state == AcceptedState || len(shifts) == 1 && g.isLinear(shifts[0].under)
}

// isLinear reports whether one stack lies below a node. The answers are kept, so that each node is looked at once.
func (g *Graph) isLinear(node int32) bool {
	end := node
	for end > 0 && g.edges[end].is&(linear|forking) == 0 && g.edges[end].sibling == 0 {
		end = g.edges[end].under
	}
	verdict := forking
	if end < 0 || g.edges[end].is&linear != 0 {
		verdict = linear
	}
	for ; verdict == forking && node != end; node = g.edges[node].under {
		g.edges[node].is |= verdict
	}
	return verdict == linear
}

// giveUp ends the search at the place in hand.
func (g *Graph) giveUp(err error) {
	offset := int(max(g.here.offset, 0))
	g.failure, g.failedAt = err, Span{offset, offset}
}
