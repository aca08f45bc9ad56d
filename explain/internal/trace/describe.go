package trace

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// A describer turns moves into steps, which share their texts.
type describer struct {
	*table.Linked
	trace  *Trace
	source Source

	ruleTexts map[*lr.Rule]string
	resolvers map[*weave.Grammar]*weave.Resolver
}

func newDescriber(m *table.Linked, t *Trace, source Source) *describer {
	return &describer{m, t, source, map[*lr.Rule]string{}, map[*weave.Grammar]*weave.Resolver{}}
}

func (d *describer) describe(moves []move) []Step {
	steps := make([]Step, 0, len(moves))
	for i, m := range moves {
		if m.stack.grammar == nil { // the entry has finished
			if last := len(steps) - 1; last >= 0 && m.action == table.Fail {
				steps[last].Kind = cmp.Or(m.kind, Fail)
			}
			continue
		}
		if m.token == (rt.Lexeme{}) {
			m.token = d.trace.input[min(m.position, len(d.trace.input)-1)]
		}
		step := Step{
			Stack: m.stack, Position: m.position, Lookahead: d.trace.nameOf(m.token), token: m.token, Kind: m.kind,
			Grammar: m.stack.thread, Depth: m.stack.calls, Branch: m.number,
		}
		d.trace.hasChoices = d.trace.hasChoices || m.number != 0
		if skipped := d.skipped(m); skipped != nil && (i == 0 || moves[i-1].kind != Part) && (m.number == 0 || m.kind == Part) {
			skip := step
			skip.Kind, skip.Threads = Skip, skipped
			steps = append(steps, skip)
		}
		switch m.kind {
		case Part:
			for n := range int(m.action) {
				step.Branches = append(step.Branches, m.other+n)
			}
		case Meet, Rival, Reading:
			step.Branches = []int{m.other}
		default:
			d.describeAction(&step, m)
		}
		steps = append(steps, step)
		if step.Kind == Finish && m.number == 0 && i+1 < len(moves) && moves[i+1].stack.Below != nil {
			then := moves[i+1].stack
			step.Kind, step.Stack, step.Position, step.Number, step.Text = Choose, then.Below, then.Below.position, then.State, step.Grammar
			step.Grammar, step.Depth, step.token = then.thread, then.calls, d.trace.input[step.Position]
			step.Lookahead = d.trace.nameOf(step.token)
			steps = append(steps, step)
		}
	}
	return steps
}

func (d *describer) describeAction(step *Step, m move) {
	g, kind := m.stack.grammar, step.Kind
	to, shifts := d.Shifts(m.action)
	number, reduces := d.Reduces(m.action)
	switch {
	case reduces && d.Rules[number].ID != lr.NoRule:
		id := d.Rules[number].ID
		step.Kind, step.Number, step.Text = Reduce, int(id), d.ruleText(g, id)
		step.Decision, step.Default = d.decision(m, lr.Action{Kind: lr.Reduce, Rule: id}), !d.trace.hasCalls && d.ownMove(m).On == lr.NoSym
	case reduces && d.Rules[number].Length > 0 && m.stack.calls == 0:
		step.Kind, step.Decision = Accept, d.decision(m, lr.Action{Kind: lr.Accept})
	case reduces && d.Rules[number].Length > 0:
		step.Kind, step.Length = Finish, m.position-m.stack.start.position
	case reduces || shifts:
		if reduces {
			to, _ = d.States[m.stack.state].Gotos.Get(d.Rules[number].Column)
		}
		d.describePush(step, m, to, shifts)
	default:
		step.Kind, step.Decision = Fail, d.decision(m, lr.Action{Kind: lr.Reject})
	}
	if kind == Error {
		step.Kind = Error
	}
}

// describePush describes a call, or the shift of a token or of nothing.
func (d *describer) describePush(step *Step, m move, to int, takesToken bool) {
	if call := d.CallAt(to); call != nil {
		step.Kind, step.Text, step.Contested = Call, d.Set.Threads[call.Thread].Name, m.number != 0
		return
	}
	g, state := d.Origin(to)
	symbol := g.States[state].Symbol
	step.Kind, step.Number, step.Text = Shift, int(state), g.Symbols[symbol].Name
	if !g.IsGLR || m.number == 0 {
		step.Decision = Decision(g.Automaton, lr.StateID(m.stack.State), symbol)
	}
	if d.source.IsText && takesToken && !ast.IsLiteral(step.Text) {
		step.Source = d.source.File.Text[m.token.Start:m.token.End]
	}
}

// skipped returns the threads that a state calls and that the token does not start.
func (d *describer) skipped(m move) (names []string) {
	if !d.trace.hasCalls || int(m.token.Kind) >= len(d.Set.Tokens) {
		return nil
	}
	g, id := m.stack.grammar, lr.StateID(m.stack.State)
	state, decision := &g.States[id], g.Decision(id, weave.Token(m.token.Kind))
	for _, edge := range state.Shifts {
		thread := g.ThreadOf[edge.Sym]
		if thread != weave.NoThread && state.Action(edge.Sym).Kind == lr.Shift && !mayCall(decision, thread) {
			names = append(names, d.Set.Threads[thread].Name)
		}
	}
	return slices.Compact(names) // a thread may be called by its name and in a %longest
}

func mayCall(d *weave.Decision, thread weave.ThreadID) bool {
	if d.Test != nil {
		return mayCall(d.Then, thread) || mayCall(d.Else, thread)
	}
	return slices.ContainsFunc(d.Moves, func(m weave.Move) bool { return m.Kind == weave.MoveCall && m.Thread == thread })
}

// ownMove returns what the running grammar would do on the token if it ran alone.
func (d *describer) ownMove(m move) weave.Response {
	g, symbol := m.stack.grammar, lr.NoSym
	if d.resolvers[g] == nil {
		d.resolvers[g] = weave.NewResolver(g.Automaton)
	}
	if m.token.Kind != rt.Invalid {
		if symbol = lr.Sym(slices.Index(g.TokenOf, weave.Token(m.token.Kind))); symbol == lr.NoSym {
			symbol = lr.Unknown
		}
	}
	return d.resolvers[g].Move(lr.StateID(m.stack.State), symbol)
}

// decision says why a grammar takes an action on its token, if it had to choose.
func (d *describer) decision(m move, action lr.Action) string {
	own := d.ownMove(m)
	if own.On == lr.NoSym || own.Action != action || m.stack.grammar.IsGLR && m.number != 0 {
		return ""
	}
	return Decision(m.stack.grammar.Automaton, lr.StateID(m.stack.State), own.On)
}

func (d *describer) ruleText(g *weave.Grammar, id lr.RuleID) string {
	rule := &g.Rules[id]
	if _, known := d.ruleTexts[rule]; !known {
		d.ruleTexts[rule] = g.RuleText(id)
	}
	return d.ruleTexts[rule]
}
