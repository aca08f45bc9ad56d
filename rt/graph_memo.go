package rt

import "math/bits"

// A memo remembers how choices were settled. What a graph does depends only on the answers to the questions that it
// asks: the kind of the next token, a state of the parser's stack, or a test. So the memo is a tree of questions with
// picks at its leaves, and a choice that was met before in a like place costs a few lookups. It is emptied when it is full.
//
// Most questions have had only one answer. What follows the first answer is the next in nodes, so only the others need a hash table.
type memo struct {
	nodes []question // a leaf is askNothing, with its picks from subject to answer
	forks []memoFork // by parent and answer
	count int        // of those
	picks []int32

	asked       []question // by the graph that is growing
	statesAsked uint64     // by depth in the stack
	isNoting    bool
}

type question struct{ kind, subject, answer int32 }

// The kinds of question.
const (
	askToken = 1 + iota
	askState // at a depth below the top
	askTest  // an action, about the last token that was asked for
	askNothing
)

// A memoFork is the node that follows another answer to a question. The parent of a first node is a state, negated.
type memoFork struct{ parent, answer, node int32 }

// A long choice is kept only if it is much like one before it, as with lists of different lengths. Others seldom come again.
const maxQuestions, maxNewQuestions = 1000, 40

// fork returns the one for an answer. Its node is 0 if there is none yet.
func (m *memo) fork(parent, answer int32) *memoFork {
	const golden = 0x9E3779B97F4A7C15
	mask := len(m.forks) - 1
	for i := int((uint64(parent)<<32|uint64(answer))*golden>>40) & mask; ; i = (i + 1) & mask {
		if f := &m.forks[i]; f.parent == parent && f.answer == answer || f.node == 0 {
			return f
		}
	}
}

// recall returns the picks for the choice at a place, if they are known.
func (p *Parser) recall(at place) []int32 {
	m, pos := &p.graph.memo, at.pos
	if m.nodes == nil || p.others(pos) != nil || p.options.Watcher != nil {
		return nil
	}
	for i := m.fork(-at.state, p.Tokens[pos].Kind).node; ; {
		var answer int32
		node := &m.nodes[i]
		switch node.kind {
		case askToken:
			if pos++; int(pos) == len(p.Tokens) {
				p.read(batchSize)
			}
			answer = p.Tokens[pos].Kind // an unread one is never in the memo
		case askState:
			answer = p.Slots[at.top+1-node.subject].Under
		case askTest:
			answer = int32(p.test(0, node.subject, lookahead{p.Tokens[pos].Kind, pos, p.gapBefore(p.Tokens[pos], p.endBefore(pos))}))
		case askNothing:
			return m.picks[node.subject:node.answer]
		default:
			return nil
		}
		if answer == node.answer {
			i++
		} else {
			i = m.fork(i, answer).node
		}
	}
}

// begin has the questions of a new graph noted.
func (m *memo) begin() { m.asked, m.statesAsked, m.isNoting = m.asked[:0], 0, true }

func (m *memo) note(kind, subject, answer int32) {
	m.isNoting = m.isNoting && len(m.asked) < maxQuestions
	if m.isNoting {
		m.asked = append(m.asked, question{kind, subject, answer})
	}
}

func (m *memo) noteState(depth, state int32) {
	if bit := uint64(1) << (depth & 63); depth >= 64 {
		m.isNoting = false
	} else if m.statesAsked&bit == 0 {
		m.statesAsked |= bit
		m.note(askState, depth, state)
	}
}

// remember stores the picks to which the questions have led from a state.
func (m *memo) remember(l *Language, state int32, picks []int32) {
	if m.forks == nil {
		const forksPerState, maxBits = 16, 15
		m.forks = make([]memoFork, 1<<min(bits.Len(uint(len(l.states)*forksPerState)), maxBits))
	}
	if m.nodes == nil || m.count >= len(m.forks)/2 {
		clear(m.forks)
		m.nodes, m.count, m.picks = append(m.nodes[:0], question{}), 0, m.picks[:0]
	}
	parent := -state
	for n, q := range m.asked {
		if n > 0 && q.answer == m.nodes[parent].answer {
			parent++
		} else if f := m.fork(parent, q.answer); f.node != 0 {
			parent = f.node
		} else if len(m.asked)-n > maxNewQuestions {
			return
		} else {
			*f, m.count = memoFork{parent, q.answer, int32(len(m.nodes))}, m.count+1
			m.nodes = append(append(m.nodes, m.asked[n+1:]...), question{askNothing, int32(len(m.picks)), int32(len(m.picks) + len(picks))})
			m.picks = append(m.picks, picks...)
			return
		}
	}
}
