package weave

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// decideRow makes the decisions of the state in hand. The tokens that it has not touched all fare alike.
func (p *planner) decideRow() decisionRow {
	for t := range p.touched.All() {
		if t < len(p.Tokens) {
			p.table.add(Token(t), p.decide(Token(t)))
		}
	}
	rest := p.everyToken.Clone()
	rest.Subtract(p.touched)
	var usual *Decision
	if sample, ok := rest.Min(); ok {
		usual = p.decide(Token(sample))
	}
	otherwise := p.table.commonest(usual, rest.Len())
	if otherwise != usual {
		for t := range rest.All() {
			p.table.add(Token(t), usual)
		}
	}
	return p.table.row(otherwise)
}

// decide returns what the state does on t: its calls, and beside them its own moves on t or else on
// %invisible or else on %any. Finishing is one more move, but %invisible is written in order to win over it.
func (p *planner) decide(t Token) *Decision {
	on := t
	if p.actions[t].Kind == lr.None {
		if on = p.invisible; p.actions[on].Kind == lr.None && t > Invalid {
			on = p.any
		}
	}
	isRefused, isInvisible := p.actions[on].Kind == lr.Reject, on == p.invisible && p.actions[on].Kind != lr.None

	moves := p.moves[:0]
	for _, call := range p.calls {
		if call.callee.start.Has(int(t)) || p.actions[t].Kind != lr.Reject && slices.Contains(p.empties[t], call) {
			moves = append(moves, call.move())
		}
	}
	calls := len(moves)
	moves = p.appendOwn(moves, on)
	if !isRefused && !isInvisible && t != End && p.m.Follow.Has(int(t)) {
		moves = p.appendFinishing(moves, on)
	}
	if len(moves) == 0 && !isRefused {
		moves = p.appendDefault(moves, t)
	}
	slices.SortFunc(moves[calls:], func(a, b Move) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Rule, b.Rule)) })
	p.moves = slices.Compact(moves)

	decision := p.table.moves(p.moves)
	if isInvisible && t != End && !p.soft.IsEmpty() && p.hasOtherActions() {
		return p.table.test(p.unclaimed, decision, p.table.moves(p.moves[:calls]))
	}
	return decision
}

func (call *site) move() Move {
	return Move{Kind: MoveCall, State: call.then, Thread: ThreadID(call.callee.id)}
}

// hasOtherActions reports whether some token makes the state do something other than what it does on %invisible.
func (p *planner) hasOtherActions() bool {
	for t := range p.touched.All() {
		if action := p.actions[t]; t != int(End) && t != int(p.any) && action.Kind != lr.None && action != p.actions[p.invisible] {
			return true
		}
	}
	return len(p.calls) > 0 || len(p.standing(p.invisible)) > 1 || p.m.IsGLR && len(p.state.Decisions) > 0
}

// appendOwn appends the state's moves on a lookahead, calls aside.
func (p *planner) appendOwn(moves []Move, on Token) []Move {
	for _, action := range p.standing(on) {
		moves = append(moves, moveOf(action, on != End && on != p.invisible, ThreadID(p.m.id)))
	}
	return moves
}

// appendFinishing appends the moves towards the end of the thread. It leaves out a rule
// that has lost this very lookahead, or the thread could go on in a way that precedence has closed.
func (p *planner) appendFinishing(moves []Move, on Token) []Move {
	var settled *lr.Decision
	if s, isNamed := p.m.symbolOf[on]; isNamed {
		settled = p.state.Decision(s)
	}
	for _, action := range p.standing(End) {
		hasLost := settled != nil && slices.ContainsFunc(settled.Losses, func(l lr.Loss) bool { return l.Action == action })
		if !hasLost {
			moves = append(moves, moveOf(action, false, ThreadID(p.m.id)))
		}
	}
	return moves
}

// standing returns the state's actions on a lookahead that nothing has taken out. It is valid until the next call.
func (p *planner) standing(on Token) []lr.Action {
	actions := p.scratch[:0]
	if kind := p.actions[on].Kind; kind == lr.None || kind == lr.Reject {
		return nil
	}
	s, isNamed := p.m.symbolOf[on]
	var settled *lr.Decision
	if isNamed {
		settled = p.state.Decision(s)
	}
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
	default:
		actions = append(actions, p.actions[on])
	}
	p.scratch = actions
	return actions
}

// appendDefault appends the move that stands for an error on t, if there is a safe one. As in one grammar, a state that
// shifts error makes none, and a list that can be empty is begun, so that its error rule can take the token.
func (p *planner) appendDefault(moves []Move, t Token) []Move {
	finishing := p.actions[End]
	switch isInBoundary := p.m.boundary.Has(int(t)); {
	case p.catches || p.m.loops.Has(int(p.at)):
	case finishing.Kind == lr.Accept && isInBoundary:
		moves = append(moves, Move{Kind: MoveFinish, Thread: ThreadID(p.m.id)})
	case finishing.Kind == lr.Reduce && isInBoundary && p.m.IsThread() && !p.mayLeadOn(finishing):
		moves = append(moves, Move{Kind: MoveReduce, Rule: finishing.Rule})
	case p.state.Default != lr.NoRule && !p.mayLeadOn(reduceBy(p.state.Default)):
		moves = append(moves, Move{Kind: MoveReduce, Rule: p.state.Default})
	case p.rescuer != nil:
		moves = append(moves, Move{Kind: MoveCall, State: p.rescuer.Then, Thread: ThreadID(p.rescuer.Thread)})
	}
	return moves
}
