package weave

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// continuation returns the move that the state in hand makes on t in place of its move on $end, if there is one.
// An %invisible is no such move: it is written in order to win over what comes after it.
func (p *planner) continuation(t Token) (move Rival, ok bool) {
	on := t
	switch empties := p.empties[t]; {
	case len(p.starts[t]) > 0:
		return p.starts[t][0].rival(), true
	case p.actions[t].Kind != lr.None:
	case len(empties) > 0:
		return empties[0].rival(), empties[0].tails == nil // as a tail call it is an overlap of this state
	case p.actions[p.invisible].Kind == lr.None:
		on = p.any
	}
	if action := p.actions[on]; action.Kind == lr.None || action.Kind == lr.Reject || action == p.actions[End] {
		return Rival{}, false
	}
	return p.rivalsOn(on)[0], true
}

// findContinuations traces each token that can both continue and follow a thread back to the
// calls that it follows: those of the thread, and those of the threads that end in calling it.
func (w *weaver) findContinuations() {
	for _, th := range w.threads {
		if len(th.continues) == 0 {
			continue
		}
		tokens := w.newTokens()
		for t := range th.continues {
			tokens.Add(int(t))
		}
		w.traceBack(th, tokens)
	}
}

// A trail leads from a thread back to one that ends where it does.
type trail struct {
	to      *thread
	allowed bool // a grammar on the way has a %contest for it
}

func (w *weaver) traceBack(continued *thread, tokens bitset.Set) {
	type visit struct {
		trail
		tokens bitset.Set
	}
	seen := map[trail]bitset.Set{{to: continued}: tokens.Clone()}
	for queue := []visit{{trail{to: continued}, tokens}}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		for _, call := range v.to.callers {
			allowed := v.allowed || call.caller.IsGLR || call.isCandidate() || call.caller.contests(v.to.id) || call.caller.contests(continued.id)
			for t := range v.tokens.All() {
				if call.next.Has(t) {
					w.noteContinuation(continued, call, Token(t), allowed)
				}
			}
			for _, th := range call.tails {
				outer := trail{th, allowed}
				if seen[outer] == nil {
					seen[outer] = w.newTokens()
				}
				fresh := v.tokens.Clone()
				fresh.Intersect(th.Follow)
				fresh.Subtract(seen[outer])
				if !fresh.IsEmpty() {
					seen[outer].Union(fresh)
					queue = append(queue, visit{outer, fresh})
				}
			}
		}
	}
}

func (w *weaver) noteContinuation(continued *thread, call *site, t Token, allowed bool) {
	m, moves := continued.member, continued.continues[t]
	// Where going on means a call, the thread's own %contest already lets that call compete with its other moves.
	allowed = allowed || m.IsGLR || moves[0].Action.Kind == lr.Shift && m.contests(m.ThreadOf[moves[0].Terminal])
	w.record(Overlap{
		Kind: Continuation, Caller: call.caller.id, Threads: []ThreadID{call.callee.id}, Continued: continued.id, Allowed: allowed,
		Rivals: []Rival{moves[0], moves[1], call.rival()},
	}, t)
}

// moveAfter returns a move by which the state after a call takes t, or else gets nearer to it by passing something empty.
func (w *weaver) moveAfter(call Rival, t Token) Rival {
	m := w.members[call.Grammar]
	state := &m.States[call.Action.State]
	best := Rival{Grammar: m.id, State: call.Action.State, Terminal: lr.NoSym}
	for s := range m.ahead.After(call.State, call.Terminal).All() {
		move := Rival{Grammar: m.id, State: best.State, Terminal: lr.Sym(s)}
		for _, r := range state.Reductions {
			if r.Lookahead.Has(s) {
				move.Action = reduceBy(r.Rule)
			}
		}
		if to := state.Next(move.Terminal); to != lr.NoState {
			move.Action = lr.Action{Kind: lr.Shift, State: to}
		}
		on, callee := m.lookaheads[move.Terminal], w.callee(m, move.Terminal)
		switch {
		case move.Action.Kind == lr.None:
		case on == t || on == w.any || callee != nil && callee.start.Has(int(t)):
			return move
		case w.freeIn(m)(move.Terminal):
			best = move
		}
	}
	return best
}
