package weave

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// movesOn returns what the state does on t: its calls, and beside them its own moves on t or else on %invisible or else
// on %any. Finishing is one more move, but %invisible is written in order to win over it. The slice is scratch space.
func (p *planner) movesOn(t Token) (moves []Move, isInvisible bool) {
	on := t
	if p.actions[t].Kind == lr.None {
		if on = p.invisible; p.actions[on].Kind == lr.None && t > Invalid {
			on = p.any
		}
	}
	isRefused, isInvisible := p.actions[on].Kind == lr.Reject, on == p.invisible && p.actions[on].Kind != lr.None

	moves = p.moves[:0]
	for _, call := range p.callsOn(t) {
		moves = append(moves, call.move())
	}
	calls := len(moves)
	for _, action := range p.standing(on) {
		moves = append(moves, p.moveOf(action, on != End && on != p.invisible))
	}
	if !isRefused && !isInvisible && t != End {
		moves = p.appendEndings(moves, t, on)
	}
	if len(moves) == 0 && !isRefused {
		moves = p.appendDefault(moves, t)
	}
	slices.SortFunc(moves[calls:], func(a, b Move) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Rule, b.Rule)) })
	p.moves = slices.Compact(moves)
	return p.moves, isInvisible
}

// callsOn returns the calls that a token selects. An error made by %nonassoc hides those that could only be empty.
func (p *planner) callsOn(t Token) []*site {
	if len(p.empties[t]) == 0 || p.actions[t].Kind == lr.Reject {
		return p.starts[t]
	}
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(p.starts[t], p.empties[t])), p.compareCalls))
}

func (call *site) move() Move { return Move{Kind: MoveCall, State: call.then, Thread: call.callee.id} }

func (p *planner) moveOf(action lr.Action, takesToken bool) Move {
	move := moveOf(action, takesToken)
	if move.Kind == MoveFinish {
		move.Thread = p.m.threads[p.m.Accepted(p.state)].id
	}
	return move
}

// hasOtherActions reports whether some token makes the state do something other than what it does on %invisible.
func (p *planner) hasOtherActions() bool {
	own := p.actions[p.invisible]
	isOtherShift := func(e lr.Edge) bool { return e.Sym > lr.Error && p.m.lookaheads[e.Sym] < p.invisible }
	isOtherRule := func(r lr.Reduction) bool { return reduceBy(r.Rule) != own && !r.Lookahead.IsEmpty() }
	return slices.ContainsFunc(p.state.Shifts, isOtherShift) || slices.ContainsFunc(p.state.Reductions, isOtherRule)
}

// appendEndings appends the moves towards the end of a thread that t can follow. It leaves out a rule that has
// lost the state's own lookahead for t, or the thread could go on in a way that precedence has closed.
func (p *planner) appendEndings(moves []Move, t, on Token) []Move {
	for _, e := range p.endings {
		if !e.comesBefore(t) {
			continue
		}
		if d := p.decisionOn(on); d == nil || !slices.ContainsFunc(d.Losses, func(l lr.Loss) bool { return l.Action == e.action && l.Reason != lr.ByOperators }) {
			moves = append(moves, p.moveOf(e.action, false))
		}
	}
	return moves
}

// decisionOn returns how the grammar alone settled a lookahead, or nil if nothing competed for it.
func (p *planner) decisionOn(on Token) *lr.Decision {
	if len(p.state.Decisions) == 0 {
		return nil
	}
	return p.state.Decision(p.symbolFor(on))
}

// standing returns the state's actions on a lookahead that nothing has taken out. It is valid until the next call.
func (p *planner) standing(on Token) []lr.Action {
	actions := p.scratch[:0]
	if kind := p.actions[on].Kind; kind == lr.None || kind == lr.Reject {
		return nil
	}
	settled := p.decisionOn(on)
	isClaimed := func(action lr.Action) bool {
		return slices.ContainsFunc(p.claims, func(c claim) bool { return action == reduceBy(c.rule) && c.tokens.Has(int(on)) })
	}
	switch {
	case slices.ContainsFunc(p.claims, func(c claim) bool { return c.tokens.Has(int(on)) }):
		all := p.settleAll(on)
		actions = slices.DeleteFunc(all.AppendStanding(actions), func(action lr.Action) bool {
			return settled != nil && !p.m.Keeps(settled, action) && !isClaimed(action)
		})
	case settled != nil && p.m.IsGLR:
		actions = settled.AppendStanding(actions)
	case settled != nil && !p.possible.Has(int(on)):
		expected := p.m.Grammar.States[p.at].Decision(settled.Terminal)
		actions = slices.DeleteFunc(settled.AppendStanding(actions), func(action lr.Action) bool {
			return action != settled.Winner && expected != nil && slices.Contains(expected.AppendStanding(nil)[1:], action)
		})
	default:
		actions = append(actions, p.actions[on])
	}
	p.scratch = actions
	return actions
}

// appendDefault appends the move that stands for an error on t, if there is a safe one. As in one grammar, a state that
// shifts error makes none, and a list that can be empty is begun, so that its error rule can take the token.
func (p *planner) appendDefault(moves []Move, t Token) []Move {
	switch rule := p.m.defaultOf(p.at); {
	case p.catches || p.m.loops.Has(int(p.at)):
	case p.actions[End].Kind == lr.Accept && p.endings[0].threads[0].boundary.Has(int(t)):
		moves = append(moves, p.moveOf(p.actions[End], false))
	case rule != lr.NoRule && !p.mayLeadOn(reduceBy(rule)):
		moves = append(moves, Move{Kind: MoveReduce, Rule: rule})
	case p.rescuer != nil:
		moves = append(moves, p.rescuer.move())
	}
	return moves
}

// mayLeadOn reports whether a reduction on a token that is not in its lookahead might still come to take it.
// That can happen only after a thread that can be empty, if the rule lost that thread to another action.
func (p *planner) mayLeadOn(action lr.Action) bool {
	return action.Kind == lr.Reduce && !p.emptyThreads.IsEmpty() && slices.ContainsFunc(p.state.Decisions, func(d lr.Decision) bool {
		return p.emptyThreads.Has(int(d.Terminal)) && !p.m.Keeps(&d, action)
	})
}
