package weave

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A planner makes the rows of one state after another. It looks at a token only if the state has
// something to say about it; the others all get one plan, so the work is as sparse as the rows.
type planner struct {
	*weaver

	// The grammar in hand.
	m            *member
	emptyThreads bitset.Set // terminals
	hiding       *lookaheads
	expanded     memo

	// The state in hand.
	at     lr.StateID
	state  *lr.State
	row    []lr.Action // by terminal
	claims []claim
	calls  []*site // in the order that breaks ties
	cases  caseTable

	catches bool // it shifts error
	rescuer *Call

	table     *decisionTable
	unclaimed *Condition
	moves     []Move
	scratch   []lr.Action

	// By token, and cleared after each state.
	touched         bitset.Set
	actions         []lr.Action // step 2, and at their own places steps 4 to 6
	starts, empties [][]*site   // the calls that the token starts, and those that can be empty before it
}

func (w *weaver) newPlanner() *planner {
	size := int(w.any) + 1
	return &planner{weaver: w, unclaimed: &Condition{Kind: Unclaimed}, touched: w.newTokens(), actions: make([]lr.Action, size), starts: make([][]*site, size), empties: make([][]*site, size)}
}

func (p *planner) planGrammar(m *member) {
	p.m, p.hiding, p.expanded, p.row = m, nil, memo{}, make([]lr.Action, m.Terminals)
	p.emptyThreads = bitset.New(m.Terminals)
	for s := range m.threads.All() {
		if p.isEmptyThread(m, lr.Sym(s)) {
			p.emptyThreads.Add(s)
		}
	}
	m.Rows = make([]Row, len(m.States))
	m.decisions, p.table = make([]decisionRow, len(m.States)), newDecisionTable()
	later := m.calls
	for p.at = 0; int(p.at) < len(m.States); p.at++ {
		n := 0
		for n < len(later) && later[n].from == p.at {
			n++
		}
		p.state, p.calls, later = &m.States[p.at], later[:n], later[n:]
		if s := p.state; len(s.Shifts) == 0 && !s.Accepts && len(s.Reductions) == 1 && s.Default != lr.NoRule && !m.loops.Has(int(p.at)) {
			// Every token gets the one reduction. Most states are such, and their lookaheads are the largest.
			m.Rows[p.at].Otherwise.Else = stepOf(reduceBy(s.Default), false)
			m.decisions[p.at].otherwise = p.table.moves([]Move{{Kind: MoveReduce, Rule: s.Default}})
			continue
		}
		p.findActions()
		p.findCandidates()
		p.findOverlaps()
		p.findRecovery()
		m.Rows[p.at] = p.makeRow()
		if p.actions[End].Kind != lr.None {
			p.touched.Union(m.Follow)
		}
		m.decisions[p.at] = p.decideRow()
		for t := range p.touched.All() {
			p.actions[t], p.starts[t], p.empties[t] = lr.Action{}, p.starts[t][:0], p.empties[t][:0]
		}
		clear(p.touched)
	}
}

// findCandidates finds the calls that each token selects.
func (p *planner) findCandidates() {
	rank := func(call *site) int {
		if symbol := &p.m.Symbols[call.on]; symbol.Contest > 0 {
			return symbol.Rank
		}
		return cmp.Or(p.m.rank[call.callee.id], math.MaxInt)
	}
	slices.SortFunc(p.calls, func(a, b *site) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.callee.id, b.callee.id))
	})
	for _, call := range p.calls {
		p.touched.Union(call.callee.start)
		for t := range call.callee.start.All() {
			p.starts[t] = append(p.starts[t], call)
		}
		if call.callee.CanBeEmpty {
			follow := p.newTokens()
			call.addFollow(follow)
			p.touched.Union(follow)
			for t := range follow.All() {
				p.empties[t] = append(p.empties[t], call)
			}
		}
	}
}

// makeRow groups the tokens by their plans, and makes the commonest the row's Otherwise.
func (p *planner) makeRow() Row {
	// The tokens that are not touched must all fare alike.
	p.touched.Add(int(End))
	p.touched.Add(int(Invalid))
	if p.actions[End].Kind != lr.None && p.m.boundary.Len() < len(p.Tokens) {
		p.touched.Union(p.m.boundary)
	}
	if p.EveryThread && len(p.calls) > 0 {
		p.touched.Union(p.everyToken)
	}
	p.cases.reset()
	for t := range p.touched.All() {
		if t < len(p.Tokens) {
			p.cases.add(p.caseOf(Token(t)), Token(t))
		}
	}
	most := p.cases.largest()

	rest := p.everyToken.Clone()
	rest.Subtract(p.touched)
	if sample, ok := rest.Min(); ok {
		if c := p.caseOf(Token(sample)); len(p.cases.tokens[c])+rest.Len() >= len(p.cases.tokens[most]) {
			most = c
		} else {
			for t := range rest.All() {
				p.cases.add(c, Token(t))
			}
			slices.Sort(p.cases.tokens[c])
		}
	}
	return p.cases.row(most)
}

// caseOf returns the number of the plan for t.
func (p *planner) caseOf(t Token) int {
	starts, empties := p.candidates(t)
	step, isDoomed := p.fallback(t)
	if p.actions[t].Kind == lr.Shift && len(starts) == 0 { // no other token leads to that state
		return p.cases.enter(Plan{Else: step})
	}
	if isDoomed && len(starts)+len(empties) == 0 && p.actions[t].Kind == lr.None {
		// As in one grammar, a state that shifts error does not reduce or finish before a bad token,
		// and a list that can be empty is begun, so that its error rule can take that token.
		if p.catches && step.Kind != Fail || !p.catches && step.Kind == Fail && p.rescuer != nil {
			return p.cases.doomed(step, p.rescuer)
		}
	}
	return p.cases.number(starts, empties, step, isDoomed && namesOneThread(starts, empties))
}

// findRecovery finds whether the state shifts error, or else calls a thread that can be empty and has an error rule.
func (p *planner) findRecovery() {
	p.catches, p.rescuer = p.state.Action(lr.Error).Kind == lr.Shift, nil
	if p.catches {
		p.touched.Union(p.m.Follow)
	} else if i := slices.IndexFunc(p.calls, func(call *site) bool { return call.callee.CanBeEmpty && call.callee.recovers }); i >= 0 {
		p.rescuer = &Call{Thread: p.calls[i].callee.id, Then: p.calls[i].then}
	}
}

// candidates returns the calls of steps 1 and 3.
func (p *planner) candidates(t Token) (starts, empties []*site) {
	starts = p.starts[t]
	if p.EveryThread {
		starts = p.calls
	} else if p.soft.Has(int(t)) {
		starts = p.withRivals(starts)
	}
	if p.actions[t].Kind == lr.None {
		empties = p.empties[t]
	}
	return starts, empties
}

// withRivals adds to the calls that a soft token starts all that contest one of them, since those may read it in another way.
func (p *planner) withRivals(starts []*site) []*site {
	contests := func(a, b *site) bool {
		if own := p.m.Symbols[a.on].Contest; own > 0 {
			return own == p.m.Symbols[b.on].Contest
		}
		return p.m.contests(a.callee.id) && p.m.contests(b.callee.id)
	}
	return slices.DeleteFunc(slices.Clone(p.calls), func(call *site) bool {
		return !slices.ContainsFunc(starts, func(started *site) bool { return started == call || contests(started, call) })
	})
}

func namesOneThread(starts, empties []*site) bool {
	return len(starts)+len(empties) == 1 || len(starts) == 1 && slices.Equal(starts, empties)
}

// fallback returns what the state does on t if no thread matches, and whether the parse must then fail at t.
func (p *planner) fallback(t Token) (step Step, isDoomed bool) {
	actionOn := func(on Token) lr.Action { return p.actions[on] }
	if action, on := ownAction(actionOn, t, p.invisible, p.any, t > Invalid); action.Kind != lr.None {
		// An error hides an empty match, which a thread that ran at once could still make.
		return stepOf(action, on == p.invisible || on == End), action.Kind == lr.Reject && (on != t || len(p.empties[t]) == 0)
	}
	if action := p.actions[End]; action.Kind != lr.None && p.m.boundary.Has(int(t)) {
		return stepOf(action, true), !p.m.Follow.Has(int(t)) && !p.mayLeadOn(action)
	}
	if p.state.Default != lr.NoRule {
		return stepOf(reduceBy(p.state.Default), false), !p.mayLeadOn(reduceBy(p.state.Default))
	}
	return Step{}, true
}

// mayLeadOn reports whether a reduction on a token that is not in its lookahead might still come to take it.
// That can happen only after a thread that can be empty, if the rule lost that thread to another action.
func (p *planner) mayLeadOn(action lr.Action) bool {
	return action.Kind == lr.Reduce && !p.emptyThreads.IsEmpty() && slices.ContainsFunc(p.state.Decisions, func(d lr.Decision) bool {
		return p.emptyThreads.Has(int(d.Terminal)) && !p.m.Keeps(&d, action)
	})
}

func stepOf(action lr.Action, consumesNothing bool) Step {
	switch {
	case action.Kind == lr.Shift && consumesNothing:
		return Step{Kind: ShiftInvisible, State: action.State}
	case action.Kind == lr.Shift:
		return Step{Kind: Shift, State: action.State}
	case action.Kind == lr.Reduce:
		return Step{Kind: Reduce, Rule: action.Rule}
	case action.Kind == lr.Accept:
		return Step{Kind: Finish}
	default:
		return Step{}
	}
}
