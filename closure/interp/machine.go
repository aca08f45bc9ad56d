package interp

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
)

// A machine makes single moves, for the parser and its scouts alike, and counts them.
type machine struct {
	*weave.Set
	plans [][][]*weave.Plan // by grammar, state and token: those that have been looked up
	roots []*Stack          // by grammar: where it starts as a candidate

	mostTokens        int // that any trail has had behind it
	reach             int // the start of the furthest token that any has stood at
	maxDepth          int
	parsing, scouting budget
	err               error
}

// A budget is the steps that are left, apart from those that come with each token.
type budget struct{ left, perToken int }

func newMachine(set *weave.Set) *machine {
	m := &machine{Set: set, maxDepth: defaultMaxDepth}
	m.parsing, m.scouting = budget{parserSteps, parserStepsPerToken}, budget{scoutSteps, scoutStepsPerToken}
	for id := range set.Threads {
		m.roots = append(m.roots, newStack(set.Threads, weave.ThreadID(id), contested))
	}
	for _, g := range set.Grammars {
		m.plans = append(m.plans, make([][]*weave.Plan, len(g.States)))
		if len(g.Chooser) > 0 && !set.IsAlone() {
			m.err = ErrNeedsGo
		}
	}
	return m
}

// begin returns the trail at the start of a parse.
func (m *machine) begin(grammar weave.ThreadID, input Input) trail {
	t := trail{stack: newStack(m.Threads, grammar, entry), open: &opening{}}
	t.moveTo(read(input, 0), 0)
	return t
}

// spend reports whether the parse may go on after some more steps.
func (m *machine) spend(b *budget, steps int) bool {
	b.left -= steps
	if b.left+b.perToken*m.mostTokens < 0 && m.err == nil {
		m.err = ErrTooLong
	}
	return m.err == nil
}

func (m *machine) plan(s *Stack, token weave.Token) *weave.Plan {
	row := &m.plans[s.Grammar][s.State]
	if *row == nil {
		*row = make([]*weave.Plan, len(m.Tokens))
	}
	if (*row)[token] == nil {
		(*row)[token] = m.Grammars[s.Grammar].Plan(s.State, token)
	}
	return (*row)[token]
}

// plainCall returns the one call of a plan that is Plain.
func plainCall(plan *weave.Plan) weave.Call {
	if len(plan.Starts) > 0 {
		return plan.Starts[0]
	}
	return plan.Empties[0]
}

func isContested(plan *weave.Plan) bool { return !plan.Plain && len(plan.Starts)+len(plan.Empties) > 0 }

// move makes a shift or a reduction.
func (m *machine) move(t *trail, step weave.Step) {
	switch step.Kind {
	case weave.Shift:
		t.stack = t.stack.push(step.State)
		t.moveTo(t.place.Next(), 1)
		m.mostTokens = max(m.mostTokens, t.count)
	case weave.ShiftInvisible:
		t.stack = t.stack.push(step.State)
	case weave.Reduce:
		g := m.Grammars[t.stack.Grammar]
		rule := &g.Rules[step.Rule]
		for range rule.RHS {
			t.stack = t.stack.Below
		}
		t.stack = t.stack.push(g.States[t.stack.State].Next(rule.LHS))
	}
	m.reach = max(m.reach, t.place.Start)
	if max(t.stack.height, t.open.depth) > m.maxDepth {
		m.err = ErrTooDeep
	}
}

// finishesProperly reports whether the trail's token can come after its grammar.
func (m *machine) finishesProperly(t *trail) bool {
	if t.stack.role == entry {
		return t.place.Kind == weave.End
	}
	return m.Threads[t.stack.Thread].Follow.Has(int(t.place.Kind))
}

// onError returns what the top state of a stack does on the error token.
func (m *machine) onError(s *Stack) lr.Action {
	return m.Grammars[s.Grammar].States[s.State].Action(lr.Error)
}

// catches reports whether the top state of a stack shifts the error token.
func (m *machine) catches(s *Stack) bool { return m.onError(s).Kind == lr.Shift }
