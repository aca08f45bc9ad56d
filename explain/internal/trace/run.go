package trace

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// MaxSteps bounds a trace. Empty rules can make a parse exponentially long without any cycle;
// real grammars take up to 20 steps a token, so this is room for 50,000 tokens.
const MaxSteps = 1_000_000

// A Tracer has the run time parse with one set. The set must have no %choose.
type Tracer struct {
	machine    *table.Linked
	language   *rt.Language
	vocabulary table.Vocabulary
}

// NewTracer makes the tables of a set. Without a lexer it can take only tokens, not text.
func NewTracer(set *weave.Set, v table.Vocabulary) *Tracer {
	machine, language := table.Recognizer(Runnable(set), v)
	// The run time then comes back at each reduction, and keeps all its tokens.
	for rule := range language.Effects {
		language.Effects[rule] = rt.RunsCode
	}
	language.Tree = &rt.TreeTables{}
	return &Tracer{machine, language.Ready(), v}
}

// Runnable returns the set that a trace follows. A rule that derives itself has no best tree, so such a grammar,
// which can only be studied alone, makes yacc's choices in spite of %glr-parser.
func Runnable(set *weave.Set) *weave.Set {
	if !set.IsAlone() || !set.Grammars[0].IsGLR || !weave.DerivesItself(set.Grammars[0].Automaton) {
		return set
	}
	a, g := *set.Grammars[0].Automaton, *set.Grammars[0].Grammar
	a.Grammar, g.IsGLR = &g, false
	return weave.Alone(&a)
}

// Alone returns the tracer of one automaton, in which a thread's name is a token.
func Alone(a *lr.Automaton) *Tracer { return NewTracer(weave.Alone(a), table.Vocabulary{}) }

// Run traces a sentence of an automaton's terminals, which does not include $end.
func Run(a *lr.Automaton, sentence []lr.Sym) *Trace { return Alone(a).RunTerminals(sentence) }

// RunTerminals is [Run] for the tracer of one automaton.
func (t *Tracer) RunTerminals(sentence []lr.Sym) *Trace {
	tokens := make([]weave.Token, len(sentence))
	for i, s := range sentence {
		tokens[i] = max(t.machine.Set.Grammars[0].TokenOf[s], weave.End)
	}
	return t.Run(0, SourceOf(tokens))
}

// Run parses up to the first error, and records every step, also those of stacks that die. A parse that is TooLong has no steps.
func (t *Tracer) Run(entry weave.ThreadID, source Source) *Trace {
	trace := t.record(entry, source)
	if trace.Outcome == Rejected {
		trace.Expected = t.expectedNames(entry, source, trace)
	}
	return trace
}

// expectedNames names the expected tokens. An automaton that runs alone does not know
// all the tokens there are, so those that only %any would take are listed as that.
func (t *Tracer) expectedNames(entry weave.ThreadID, source Source, rejected *Trace) (names []string) {
	set, expected := t.machine.Set, slices.Sorted(slices.Values(rejected.expected))
	g := set.Grammars[0]
	if !set.IsAlone() {
		for _, token := range expected {
			names = append(names, set.Tokens[token].Name)
		}
		return names
	}
	wildcard := slices.IndexFunc(g.Symbols, func(s lr.Symbol) bool { return s.Kind == lr.Any })
	isWild := func(token weave.Token) bool {
		if wildcard < 0 {
			return false
		}
		probe := source
		probe.Tokens = append(slices.Clone(source.Tokens[:rejected.Furthest]), rt.Lexeme{Kind: int32(token), Start: rejected.Found.Start, End: rejected.Found.End})
		return !slices.ContainsFunc(t.record(entry, probe).Steps, func(step Step) bool {
			return step.Kind == Shift && step.Position == rejected.Furthest && step.Text == set.Tokens[token].Name || token == weave.End
		})
	}
	for s, token := range g.TokenOf {
		if s == wildcard {
			token = g.TokenOf[lr.Unknown]
		}
		if lr.Sym(s) != lr.Error && slices.Contains(expected, int32(token)) && isWild(token) == (s == wildcard) {
			names = append(names, g.Symbols[s].Name)
		}
	}
	return names
}

// FindStep returns the first step of a sentence's trace that is taken in a state and before a terminal, or -1, and whether
// the sentence is accepted. It needs no tables, so it is much faster than [Run] for one short sentence. It makes no choice.
func FindStep(a *lr.Automaton, sentence []lr.Sym, state lr.StateID, t lr.Sym) (step int, isAccepted bool) {
	const stepsPerToken = 1000 // more than that is a loop
	resolver, stack, step := weave.NewResolver(a), []lr.StateID{0}, -1
	sentence = append(slices.Clip(sentence), lr.End)
	for n, limit := 0, stepsPerToken*len(sentence); n < limit; n++ {
		top := stack[len(stack)-1]
		if step < 0 && top == state && sentence[0] == t {
			step = n
		}
		switch move := resolver.Move(top, sentence[0]); move.Kind {
		case lr.Shift:
			if stack = append(stack, move.State); move.Consumes {
				sentence = sentence[1:]
			}
		case lr.Reduce:
			rule := &a.Rules[move.Rule]
			stack = stack[:len(stack)-len(rule.RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(rule.LHS))
		default:
			return step, move.Kind == lr.Accept
		}
	}
	return step, false
}
