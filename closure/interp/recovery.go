package interp

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
)

// calmAfter is how many tokens must be shifted after a recovery before another error is reported.
const calmAfter = 3

// fits reports whether recognition from a trail gets past its token, or accepts.
func (p *parser) fits(t trail) bool {
	return p.scout.run(newScope(t, wholeParse(t.place.position+1))).status == succeeded
}

// costsRecovery reports whether a move would give up a state that shifts error, only to fail at this token.
func (p *parser) costsRecovery(step weave.Step) bool {
	if p.isCleared || !p.popsCatcher(step) {
		return false
	}
	after := p.trail
	p.movePlainly(&after, step)
	p.isCleared = p.comesToCatcher(after) || p.fits(after)
	return !p.isCleared
}

// popsCatcher reports whether a move takes a state that shifts error off the stack.
func (p *parser) popsCatcher(step weave.Step) bool {
	popped := 0
	switch step.Kind {
	case weave.Reduce:
		popped = len(p.Grammars[p.stack.Grammar].Rules[step.Rule].RHS)
	case weave.Finish:
		popped = p.stack.Depth + 1
	}
	for s := p.stack; popped > 0; s, popped = s.Below, popped-1 {
		if p.catches(s) {
			return true
		}
	}
	return false
}

// comesToCatcher reports whether the moves that need no contest lead to a state that shifts error, with the token still ahead.
func (p *parser) comesToCatcher(t trail) bool {
	for !p.catches(t.stack) && p.spend(&p.scouting, 1) {
		p.decide(&t)
		switch plan := p.plan(t.stack, t.place.Kind); {
		case plan.Rescuer != nil:
			t.enter(*plan.Rescuer, plain)
		case plan.Plain:
			t.enter(plainCall(plan), plain)
		case plan.Else.Kind == weave.Fail, plan.Else.Kind == weave.Shift, plan.Else.Kind == weave.Finish && t.stack.role == entry:
			return false
		default:
			p.movePlainly(&t, plan.Else)
		}
	}
	return true
}

// movePlainly makes a move that may finish a thread.
func (p *parser) movePlainly(t *trail, step weave.Step) {
	if step.Kind == weave.Finish {
		t.leave()
	} else {
		p.move(t, step)
	}
}

// recover deals with a token that the parser cannot take.
func (p *parser) recover() {
	if p.recoveries == 0 || p.count >= p.checkpoint.count+calmAfter {
		p.report()
	}
	if len(p.Errors) == p.options.MaxErrors || p.err != nil {
		p.isOver = true
		return
	}

	var thrownAway []*Node // from right to left
	for !p.catches(p.stack) {
		if !p.abandon(&thrownAway) {
			return
		}
	}
	p.recoveries, p.lastWhole = p.recoveries+1, nil
	first := p.count
	p.stack = p.stack.push(p.onError(p.stack).State)
	p.moveTo(p.place, 0)
	fits := p.dropTokens()
	p.pushError(first, thrownAway)
	if !fits {
		p.salvage()
	}
	p.setCheckpoint()
	p.isCleared = false
}

func (p *parser) report() {
	e := Error{Position: p.count, Found: p.place.Token}
	if !p.options.NoExpected {
		e.Expected, e.Wild = p.expected(p.checkpoint, p.place.position)
	}
	for s, open := p.stack, p.open; s != nil && len(e.Calls) < MaxCalls; s, open = s.base.Below, open.outer {
		if !p.Threads[s.Thread].IsCandidate { // a candidate of a %longest is no thread to the reader
			e.Calls = append(e.Calls, Call{s.Grammar, p.startOf(open.count)})
		}
	}
	p.Errors = append(p.Errors, e)
}

// abandon gives up the last symbol or call. If there is none, it ends the parse and reports false.
func (p *parser) abandon(thrownAway *[]*Node) bool {
	top := p.stack
	if !p.pop() {
		p.Root, p.isOver = p.lastWhole, true
		return false
	}
	if top.Depth == 0 {
		return true
	}
	last := len(p.values) - 1
	// What was parsed before an error from which there is no recovery is still a result, if an earlier one had a recovery.
	p.lastWhole = nil
	if last == 0 && top.role == entry && p.recoveries > 0 && p.plan(top, weave.End).Else.Kind == weave.Finish {
		p.lastWhole = p.values[0]
	}
	*thrownAway, p.values = append(*thrownAway, p.values[last]), p.values[:last]
	return true
}

// dropTokens drops tokens until one fits. It reports false if it comes to the end of input, and that does not.
func (p *parser) dropTokens() bool {
	refused := map[weave.Token]bool{} // the stack stays the same, so only a soft token is worth asking about again
	for p.isDecided && refused[p.place.Kind] || !p.fits(p.trail) {
		refused[p.place.Kind] = true
		if p.place.Kind == weave.End || p.err != nil {
			return false
		}
		p.Tokens = append(p.Tokens, p.place.Token)
		p.moveTo(p.place.Next(), 1)
		p.mostTokens = max(p.mostTokens, p.count)
	}
	return true
}

// pushError gives the error token its value. It covers what was thrown away, and the tokens dropped from first on.
func (p *parser) pushError(first int, thrownAway []*Node) {
	slices.Reverse(thrownAway)
	if len(thrownAway) > 0 {
		first = thrownAway[0].First
	}
	n := p.node(lr.Error, first)
	n.Children, p.values = thrownAway, append(p.values, n)
}

// salvage deals with input that ends before an error rule does. It goes back to the nearest
// place that has such a rule and where the input may end, so that there is a partial result.
func (p *parser) salvage() {
	var thrownAway []*Node
	for p.err == nil && p.abandon(&thrownAway) {
		if p.catches(p.stack) && p.fits(p.trail) {
			return
		}
	}
}
