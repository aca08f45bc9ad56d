package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// makeRow groups the tokens by their plans, and makes the commonest the row's Otherwise.
func (p *planner) makeRow() Row {
	// The tokens that are not touched must all fare alike.
	p.touched.Add(int(End))
	p.touched.Add(int(Invalid))
	if p.actions[End].Kind != lr.None && p.m.threads[0].boundary.Len() < len(p.Tokens) {
		p.touched.Union(p.m.threads[0].boundary)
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
			return p.cases.doomed(step, p.oldRescuer())
		}
	}
	return p.cases.number(starts, empties, step, isDoomed && namesOneThread(starts, empties))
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

// fallback returns what the state does on t if no thread matches, and whether the parse must then fail at t.
func (p *planner) fallback(t Token) (step Step, isDoomed bool) {
	actionOn := func(on Token) lr.Action { return p.actions[on] }
	if action, on := ownAction(actionOn, t, p.invisible, p.any, t > Invalid); action.Kind != lr.None {
		// An error hides an empty match, which a thread that ran at once could still make.
		return stepOf(action, on == p.invisible || on == End), action.Kind == lr.Reject && (on != t || len(p.empties[t]) == 0)
	}
	if action := p.actions[End]; action.Kind != lr.None && p.endings != nil && (len(p.m.threads) > 1 || p.m.threads[0].boundary.Has(int(t))) {
		return stepOf(action, true), !p.endings[0].comesBefore(t) && !p.mayLeadOn(action)
	}
	if p.state.Default != lr.NoRule {
		return stepOf(reduceBy(p.state.Default), false), !p.mayLeadOn(reduceBy(p.state.Default))
	}
	return Step{}, true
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

func (p *planner) oldRescuer() *Call {
	if p.rescuer == nil {
		return nil
	}
	return &callsOf([]*site{p.rescuer})[0]
}
