package rt

import "math/bits"

// A memo remembers how short choices were settled. What a graph does depends only on the answers to the questions that it
// asks: the kind of the next token, a state of the parser's stack, or a test. So the memo is a tree of questions with
// picks at its leaves, and a choice that was met before in a like place costs a few lookups. It is emptied when it is full.
type memo struct {
	nodes []memoNode // a hash table, by parent and answer
	count int
	picks []int32 // for the leaves, each list after its length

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

// A memoNode is the question that follows an answer to its parent's. That of a leaf is askNothing, with its picks as the subject.
type memoNode struct{ parent, answer, kind, subject int32 }

// maxQuestions keeps out the long choices, which seldom come again.
const maxQuestions = 40

// slot returns where a node is, or where it would go.
func (m *memo) slot(parent, answer int32) int {
	const golden = 0x9E3779B97F4A7C15
	mask := len(m.nodes) - 1
	for i := int((uint64(parent)<<32|uint64(answer))*golden>>40) & mask; ; i = (i + 1) & mask {
		if node := &m.nodes[i]; node.parent == parent && node.answer == answer || node.kind == 0 {
			return i
		}
	}
}

// recall returns the picks for the choice at a place, if they are known.
func (p *Parser) recall(at place) []int32 {
	m, pos := &p.graph.memo, at.pos
	if m.nodes == nil || p.others(pos) != nil || p.options.Watcher != nil {
		return nil
	}
	for i := m.slot(-at.state, p.Tokens[pos].Kind); ; {
		var answer int32
		switch node := &m.nodes[i]; node.kind {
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
			return m.picks[node.subject+1:][:m.picks[node.subject]]
		default:
			return nil
		}
		i = m.slot(int32(i), answer)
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
	if m.nodes == nil {
		const nodesPerState, maxBits = 32, 17
		m.nodes = make([]memoNode, 1<<min(bits.Len(uint(len(l.states)*nodesPerState+4*maxQuestions)), maxBits))
	}
	if m.count += len(m.asked); m.count > len(m.nodes)/2 {
		clear(m.nodes)
		m.count, m.picks = len(m.asked), m.picks[:0]
	}
	parent := -state
	for n, q := range m.asked {
		next := question{kind: askNothing, subject: int32(len(m.picks))}
		if n+1 < len(m.asked) {
			next = m.asked[n+1]
		}
		i := m.slot(parent, q.answer)
		if m.nodes[i].kind != 0 {
			m.count--
		}
		m.nodes[i], parent = memoNode{parent, q.answer, next.kind, next.subject}, int32(i)
	}
	m.picks = append(append(m.picks, int32(len(picks))), picks...)
}
