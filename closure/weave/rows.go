package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// decideAll gives every state its decisions, and finds the overlaps on the way.
func (w *weaver) decideAll() {
	for _, m := range w.members {
		w.findLoops(m)
	}
	r := &rowMaker{situations: w.findSituations(), touched: w.newTokens(), rest: w.newTokens(), unclaimed: &Condition{Kind: Unclaimed}}
	for _, m := range w.members {
		r.decideGrammar(m)
	}
	for _, th := range w.threads {
		w.Threads[th.id] = th.Thread
	}
	for _, p := range r.planners {
		p.findContinuations()
	}
}

// A rowMaker joins what the planners say about one state after another. It looks at a token only if one of
// them has something to say about it; the others all get one decision, so the work is as sparse as the rows.
type rowMaker struct {
	*situations
	table         *decisionTable
	unclaimed     *Condition
	touched, rest bitset.Set
}

func (r *rowMaker) decideGrammar(m *member) {
	m.decisions, r.table = make([]decisionRow, len(m.States)), newDecisionTable(m.Automaton)
	m.shifts = r.table.shifts
	for to := range lr.StateID(len(m.States)) {
		if on := m.States[to].Symbol; on != lr.NoSym && m.IsTerminal(on) {
			r.table.only(Move{Kind: MoveShift, State: to})
		}
	}
	for _, p := range r.planners {
		p.enterGrammar(p.members[m.id])
	}
	for at := range lr.StateID(len(m.States)) {
		if s := &m.States[at]; len(s.Shifts) == 0 && !s.Accepts && len(s.Reductions) == 1 && m.defaultOf(at) != lr.NoRule {
			// Every token gets the one reduction. Most states are such, and their lookaheads are the largest.
			m.decisions[at].otherwise = r.table.only(Move{Kind: MoveReduce, Rule: s.Default})
			continue
		}
		copy(r.touched, r.unusual)
		for _, p := range r.planners {
			p.enterState(at)
			r.touched.Union(p.touched)
		}
		m.decisions[at] = r.row()
	}
}

// defaultOf returns the rule that a state may reduce in place of an error, or NoRule.
func (m *member) defaultOf(state lr.StateID) lr.RuleID {
	rule := m.Grammar.States[state].Default
	if rule == lr.NoRule || m.IsCondition(rule) || m.loops.Has(int(state)) {
		return lr.NoRule
	}
	return rule
}

// row makes the decisions of the state in hand.
func (r *rowMaker) row() decisionRow {
	r.touched.Intersect(r.everyToken)
	var shifted bitset.Set
	for t := range r.touched.All() {
		if f := r.forkOf[t]; !f.justShifts(Token(t)) {
			r.table.add(Token(t), r.decide(f, Token(t)))
			continue
		}
		if shifted == nil {
			shifted = r.newTokens()
		}
		shifted.Add(t)
	}
	copy(r.rest, r.everyToken)
	r.rest.Subtract(r.touched)
	var usual *Decision
	if sample, ok := r.rest.Min(); ok {
		usual = r.decide(r.forkOf[sample], Token(sample))
	}
	otherwise := r.table.commonest(usual, r.rest.Len())
	if otherwise != usual {
		for t := range r.rest.All() {
			r.table.add(Token(t), usual)
		}
	}
	row := r.table.row(otherwise)
	row.shifted = shifted
	return row
}

func (r *rowMaker) decide(f *fork, t Token) *Decision {
	if f.test != nil {
		return r.table.test(f.test, r.decide(f.then, t), r.decide(f.otherwise, t))
	}
	if action := f.planner.actions[t]; action.Kind != lr.None && !f.planner.disputed.Has(int(t)) {
		return r.table.only(moveOf(action, true))
	}
	moves, isInvisible := f.planner.movesOn(t)
	decision := r.table.moves(moves)
	if isInvisible && t != End && !r.soft.IsEmpty() && f.planner.hasOtherActions() {
		calls := slices.DeleteFunc(moves, func(move Move) bool { return move.Kind != MoveCall })
		return r.table.test(r.unclaimed, decision, r.table.moves(calls))
	}
	return decision
}

// justShifts reports whether the state in hand shifts a token by name and does nothing else, in every situation.
func (f *fork) justShifts(t Token) bool {
	if f.test != nil {
		return f.then.justShifts(t) && f.otherwise.justShifts(t)
	}
	return f.planner.actions[t].Kind == lr.Shift && !f.planner.disputed.Has(int(t))
}
