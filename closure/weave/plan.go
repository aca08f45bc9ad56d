package weave

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A planner works out what one state after another does in one situation, once threads are replaced by tokens.
type planner struct {
	*weaver
	serves   bitset.Set // the lookaheads that it is asked about
	possible bitset.Set // those before which the situation needs no second reading; %soft allows the choices of the others

	// The grammar in hand.
	m            *member
	emptyThreads bitset.Set // terminals
	hiding       *lr.Follows
	expanded     memo
	served       []lr.Sym // the terminals for what it serves; nil if they are many
	later        []*site  // its calls from the state in hand on

	// The state in hand.
	at      lr.StateID
	state   *lr.State
	claims  []claim
	calls   []*site // in the order of their contests
	endings []ending
	catches bool  // it shifts error
	rescuer *site // else its call of a thread that can be empty and has an error rule

	// By lookahead. Those that are not touched have nothing.
	touched         bitset.Set
	disputed        bitset.Set  // those that may have more to them than one shift or reduction
	actions         []lr.Action // the state's own action, or the winner if it has several
	starts, empties [][]*site   // the calls that the token starts, and those that can be empty before it

	moves   []Move      // scratch space
	scratch []lr.Action // likewise
}

// An ending is an action on $end, which a thread also takes before the tokens that can follow it.
type ending struct {
	action  lr.Action
	threads []*thread
}

func (e ending) comesBefore(t Token) bool {
	return slices.ContainsFunc(e.threads, func(th *thread) bool { return th.Follow.Has(int(t)) })
}

func (w *weaver) newPlanner() *planner {
	size := int(w.any) + 1
	p := &planner{
		weaver: w, serves: w.newTokens(), possible: w.newTokens(), touched: w.newTokens(), disputed: w.newTokens(),
		actions: make([]lr.Action, size), starts: make([][]*site, size), empties: make([][]*site, size),
	}
	p.possible.Add(int(w.invisible))
	p.possible.Add(int(w.any))
	p.serves.Union(p.possible)
	p.serves.Add(int(End))
	return p
}

func (p *planner) enterGrammar(m *member) {
	p.m, p.hiding, p.expanded, p.later, p.served = m, nil, memo{}, m.calls, nil
	if p.serves.Len() < m.Terminals/8 {
		p.served = []lr.Sym{}
		for s := range lr.Sym(m.Terminals) {
			if t := m.lookaheads[s]; t == NoToken || p.serves.Has(int(t)) {
				p.served = append(p.served, s)
			}
		}
	}
	p.emptyThreads = bitset.New(m.Terminals)
	for s := range m.callNames.All() {
		if p.isEmptyThread(m, lr.Sym(s)) {
			p.emptyThreads.Add(s)
		}
	}
}

// enterState makes a later state of the grammar the one in hand, and notes its overlaps.
func (p *planner) enterState(at lr.StateID) {
	for t := range p.touched.All() {
		p.actions[t] = lr.Action{}
	}
	for t := range p.disputed.All() {
		p.starts[t], p.empties[t] = p.starts[t][:0], p.empties[t][:0]
	}
	clear(p.touched)
	clear(p.disputed)
	n := 0
	for n < len(p.later) && p.later[n].from == at {
		n++
	}
	p.at, p.state, p.calls, p.later = at, &p.m.States[at], p.later[:n], p.later[n:]
	p.findActions()
	p.findCalls()
	p.findEndings()
	p.disputed.Add(int(End)) // %any takes neither
	p.disputed.Add(int(Invalid))
	p.touched.Union(p.disputed)
	p.findOverlaps()
	p.findRecovery()
}

// findCalls finds the calls that each token selects.
func (p *planner) findCalls() {
	slices.SortFunc(p.calls, p.compareCalls)
	for _, call := range p.calls {
		p.disputed.Union(call.callee.start)
		for t := range call.callee.start.All() {
			p.starts[t] = append(p.starts[t], call)
		}
		if call.callee.CanBeEmpty {
			follow := p.newTokens()
			call.addFollow(follow)
			p.disputed.Union(follow)
			for t := range follow.All() {
				p.empties[t] = append(p.empties[t], call)
			}
		}
	}
}

func (p *planner) compareCalls(a, b *site) int {
	rank := func(call *site) int { return cmp.Or(p.m.ContestRank(call.on), math.MaxInt) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.callee.id, b.callee.id), cmp.Compare(a.on, b.on))
}

// findEndings finds the threads that each action on $end leads to the end of.
func (p *planner) findEndings() {
	p.endings = p.endings[:0]
	for _, action := range p.standing(End) {
		e := ending{action, p.m.threads}
		if action.Kind == lr.Accept {
			e.threads = e.threads[p.m.Accepted(p.state):][:1]
		} else if action.Kind == lr.Reduce && len(e.threads) > 1 {
			e.threads = p.m.finishing(p.m.ends.Lookahead(p.at, action.Rule))
		}
		p.endings = append(p.endings, e)
		for _, th := range e.threads {
			p.disputed.Union(th.Follow)
		}
		if action.Kind == lr.Accept && e.threads[0].boundary.Len() < len(p.Tokens) {
			p.touched.Union(e.threads[0].boundary)
		}
	}
}

func (p *planner) findRecovery() {
	p.catches, p.rescuer = p.state.Action(lr.Error).Kind == lr.Shift, nil
	if i := slices.IndexFunc(p.calls, func(call *site) bool { return call.callee.CanBeEmpty && call.callee.member.recovers }); i >= 0 && !p.catches {
		p.rescuer = p.calls[i]
	}
}
