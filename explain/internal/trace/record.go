package trace

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// A recorder turns the interpreter's events into steps. Steps share their frames and texts.
type recorder struct {
	*weave.Set
	source Source
	trace  *Trace

	frames     map[*interp.Stack]*Frame
	passedOver map[*weave.Plan][]string
	ruleTexts  map[*lr.Rule]string
	resolvers  []*weave.Resolver        // by grammar
	symbolOf   []map[weave.Token]lr.Sym // by grammar
}

func newRecorder(set *weave.Set, source Source, t *Trace) *recorder {
	r := &recorder{
		Set: set, source: source, trace: t,
		frames: map[*interp.Stack]*Frame{}, passedOver: map[*weave.Plan][]string{}, ruleTexts: map[*lr.Rule]string{},
	}
	for _, g := range set.Grammars {
		symbolOf := map[weave.Token]lr.Sym{weave.Invalid: lr.NoSym}
		for s, token := range g.TokenOf {
			symbolOf[token] = lr.Sym(s)
		}
		r.resolvers, r.symbolOf = append(r.resolvers, weave.NewResolver(g.Automaton)), append(r.symbolOf, symbolOf)
	}
	return r
}

// isShown reports whether an event is a step. To consult a plan is one only if that passes over a thread.
func (r *recorder) isShown(e interp.Event) bool {
	return e.Kind != interp.Consult || r.skipped(e) != nil
}

func (r *recorder) record(e interp.Event) bool {
	if !r.isShown(e) {
		return true
	}
	g := r.Grammars[e.Stack.Grammar]
	step := Step{
		Stack: r.frame(e.Stack), Position: e.Position, Lookahead: r.Tokens[e.Place.Kind].Name, place: e.Place,
		Grammar: g.Name, Depth: e.Depth, Length: e.Length,
	}
	switch e.Kind {
	case interp.Consult:
		step.Kind, step.Threads = Skip, r.skipped(e)
	case interp.Enter:
		step.Kind, step.Text, step.Contested = Call, r.Threads[e.Call.Thread].Name, !e.Plan.Plain
	case interp.Recall:
		step.Kind, step.Text = Recall, r.Threads[e.Call.Thread].Name
	case interp.Choose:
		step.Kind, step.Text = Choose, r.Threads[e.Call.Thread].Name
		step.Number, step.Decision = int(e.Call.Then), r.arbitration(e.Options)
	case interp.Back:
		step.Kind = Back
	case interp.Finish:
		step.Kind = Finish
	case interp.Accept:
		step.Kind, step.Decision = Accept, r.decision(e, lr.Accept)
	case interp.Stuck:
		step.Kind, step.Decision = Fail, r.decision(e, lr.Reject)
	case interp.DeadEnd:
		step.Kind, step.Decision = Fail, "an earlier path has gone on from here, and failed"
	case interp.Loop:
		step.Kind = Error
	case interp.Shift:
		r.describeShift(&step, e)
	case interp.Reduce:
		step.Kind, step.Number, step.Text = Reduce, int(e.Plan.Else.Rule), r.ruleText(g, e.Plan.Else.Rule)
		step.Decision, step.Default = r.decision(e, lr.Reduce), !r.trace.hasCalls && r.ownMove(e).On == lr.NoSym
	}
	r.trace.Steps = append(r.trace.Steps, step)
	return true
}

func (r *recorder) describeShift(step *Step, e interp.Event) {
	g, shift := r.Grammars[e.Stack.Grammar], e.Plan.Else
	symbol := g.States[shift.State].Symbol
	step.Kind, step.Number, step.Text = Shift, int(shift.State), g.Symbols[symbol].Name
	step.Decision = Decision(g.Automaton, e.Stack.State, symbol)
	if r.source.IsText && shift.Kind == weave.Shift && !ast.IsLiteral(step.Text) {
		step.Source = r.source.File.Text[e.Place.Start:e.Place.End]
	}
}

// frame returns the part of a stack that is its own grammar's. An earlier step has shown all but its top.
func (r *recorder) frame(s *interp.Stack) *Frame {
	if r.frames[s] == nil {
		f := &Frame{State: int(s.State), Depth: s.Depth}
		if g := r.Grammars[s.Grammar]; s.Depth > 0 {
			f.Symbol, f.Below = g.Symbols[g.States[s.State].Symbol].Name, r.frame(s.Below)
		}
		r.frames[s] = f
	}
	return r.frames[s]
}

// skipped returns the threads that a state calls and that its plan leaves out.
func (r *recorder) skipped(e interp.Event) []string {
	names, known := r.passedOver[e.Plan]
	if known || !r.trace.hasCalls {
		return names
	}
	planned := map[weave.ThreadID]bool{}
	for _, call := range slices.Concat(e.Plan.Starts, e.Plan.Empties) {
		planned[call.Thread] = true
	}
	g := r.Grammars[e.Stack.Grammar]
	state := &g.States[e.Stack.State]
	for _, edge := range state.Shifts {
		if thread := g.ThreadOf[edge.Sym]; thread != weave.NoThread && !planned[thread] && state.Action(edge.Sym).Kind == lr.Shift {
			names = append(names, r.Threads[thread].Name)
		}
	}
	names = slices.Compact(names) // a thread may be called by its name and in a %longest
	r.passedOver[e.Plan] = names
	return names
}

// ownMove returns what the running grammar would do on the token if it ran alone.
func (r *recorder) ownMove(e interp.Event) weave.Response {
	symbol, isNamed := r.symbolOf[e.Stack.Grammar][e.Place.Kind]
	if !isNamed {
		symbol = lr.Unknown
	}
	return r.resolvers[e.Stack.Grammar].Move(e.Stack.State, symbol)
}

// decision says why a grammar takes an action of some kind on its token, if it had to choose.
func (r *recorder) decision(e interp.Event, kind lr.ActionKind) string {
	move := r.ownMove(e)
	if move.On == lr.NoSym || move.Kind != kind || kind == lr.Reduce && move.Rule != e.Plan.Else.Rule {
		return ""
	}
	return Decision(r.Grammars[e.Stack.Grammar].Automaton, e.Stack.State, move.On)
}

// arbitration says why the first of a contest's options comes before the next, if both consume input.
func (r *recorder) arbitration(options []interp.Option) string {
	if len(options) < 2 || options[1].Length() == 0 {
		return ""
	}
	name, rival := r.Threads[options[0].Call.Thread].Name, r.Threads[options[1].Call.Thread].Name
	if options[0].Ties(options[1]) {
		return fmt.Sprintf("%s ties with %s, and is named first", name, rival)
	}
	return fmt.Sprintf("the longest match wins, and %s has only %s", rival, english.Count(options[1].Length(), "token"))
}

func (r *recorder) ruleText(g *weave.Grammar, id lr.RuleID) string {
	rule := &g.Rules[id]
	if _, known := r.ruleTexts[rule]; !known {
		r.ruleTexts[rule] = g.RuleText(id)
	}
	return r.ruleTexts[rule]
}
