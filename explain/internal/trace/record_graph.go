package trace

import (
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/rt"
)

// branching follows a graph of stacks, and numbers them. A number goes with the moves that one move of a choice leads to.
type branching struct {
	stacks   map[int32]stack // by edge
	promised map[promise]int // the numbers that a choice or a shift has given out
	slots    []*Frame        // the parser's stack when the graph started
	count    int             // of the numbers so far
	current  stack           // the one that made the last move
	hasDied  bool            // every stack has
	resumeAt int             // the position up to which the parser only follows the graph
}

type stack struct {
	*Frame
	number int
}

// A promise is a move on top of an edge.
type promise struct{ edge, action int32 }

// begin starts on a new graph, which lies on the parser's stack.
func (r *recorder) begin(pos, state int) {
	r.catchUp(pos, state)
	r.slots = make([]*Frame, len(r.trees))
	for slot, f := len(r.slots)-1, r.top; slot > 0; slot, f = slot-1, f.under {
		r.slots[slot] = f
	}
	r.stacks, r.promised, r.count = map[int32]stack{rt.FirstEdge: {r.top, 1}}, map[promise]int{}, 1
}

// end is told how many tokens the stack that is left has taken.
func (r *recorder) end(tokens int, isStuck bool) {
	if r.resumeAt, r.hasDied = r.pos+tokens, isStuck; isStuck {
		r.resumeAt++
	}
}

func (r *recorder) graphMove(g *rt.Graph, edge, action int32) {
	token, isFirstReading := g.Lookahead()
	r.current = r.stacks[edge]
	if number, isPromised := r.promised[promise{edge, action}]; isPromised {
		r.current.number = number
	}
	m := move{stack: r.current.Frame, position: r.current.position, token: token, number: r.current.number}
	switch moves := r.language.Moves(action); {
	case action == rt.OtherReading && !isFirstReading:
		r.count++
		r.stacks[edge] = stack{r.current.Frame, r.count}
		m.kind, m.number, m.other = Reading, r.count, r.current.number
	case action == rt.OtherReading:
		return
	case moves != nil:
		m.kind, m.other, m.action = Part, r.count+1, table.Action(len(moves))
		for _, inner := range moves {
			r.count++
			r.promised[promise{edge, inner}] = r.count
		}
	case r.language.IsTest(action):
		for _, inner := range r.language.Outcomes(action) {
			r.promised[promise{edge, inner}] = r.current.number
		}
		return
	default:
		m.action = table.Action(action)
		if _, shifts := r.machine.Shifts(m.action); shifts {
			r.promised[promise{edge, action}] = r.current.number
		}
	}
	r.add(m)
}

func (r *recorder) graphMade(g *rt.Graph, edge, met int32, isShift bool) {
	state, under := g.Edge(edge)
	below, made := r.stacks[under].Frame, r.current
	if under < 0 {
		below = r.slots[^under]
	}
	position := made.position
	if isShift {
		made.number, position = r.promised[promise{under, state}], below.position+1
	}
	made.Frame = r.push(below, int(state), position)
	if r.stacks[edge] = made; met != 0 {
		_, metUnder := g.Edge(met)
		m := move{stack: made.Frame, position: position, kind: Meet, number: made.number, other: r.stacks[met].number}
		if metUnder == under {
			m.kind = Rival
		}
		if m.kind == Rival || m.other != m.number {
			r.add(m)
		}
	}
}
