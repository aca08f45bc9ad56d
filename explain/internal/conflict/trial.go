package conflict

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/trace"
)

// A Trial is a sentence of the grammar on which the settled parser was seen to meet a conflict.
type Trial struct {
	Tokens     []string
	Step       int // of its trace, at which the conflict is decided
	IsRejected bool

	sentence []lr.Sym
}

// Trial turns an example of c into a sentence and parses it. For an ambiguity that is the winning action's;
// otherwise a loser's comes first, to show what the conflict costs. It returns nil if the parser takes
// another way on each, as other decisions can make it.
func (an *Analysis) Trial(c *Conflict) *Trial {
	if !c.isTried {
		c.trial, c.isTried = an.findTrial(c), true
	}
	return c.trial
}

func (an *Analysis) findTrial(c *Conflict) *Trial {
	order := []int{c.Pair[1], c.Pair[0]}
	if c.Cause == Ambiguity {
		order = []int{0}
	}
	for _, i := range order {
		if trial := an.parse(c, c.Examples[i]); trial != nil {
			return trial
		}
	}
	return nil
}

func (an *Analysis) parse(c *Conflict, e *example.Example) *Trial {
	tokens, ok := an.examples().Sentence(e)
	if !ok || slices.ContainsFunc(tokens, func(t lr.Sym) bool { return an.Symbols[t].Kind == lr.Invisible || an.Symbols[t].Kind == lr.Any }) {
		return nil
	}
	if an.IsGLR {
		return an.parseWithChoices(c, tokens)
	}
	step, isAccepted := trace.FindStep(an.Automaton, tokens, c.State, c.Token)
	if step < 0 {
		return nil
	}
	return &Trial{an.names(tokens), step, !isAccepted, tokens}
}

// parseWithChoices returns nil unless the sentence is accepted: whatever rejects it, that is not the choice.
func (an *Analysis) parseWithChoices(c *Conflict, tokens []lr.Sym) *Trial {
	if an.tracer == nil && weave.DerivesItself(an.Automaton) {
		return nil
	}
	parse := an.runGLR(tokens)
	step := slices.IndexFunc(parse.Steps, func(s trace.Step) bool { return s.Stack.State == int(c.State) && s.Lookahead == an.name(c.Token) })
	if step < 0 || parse.Outcome != trace.Accepted {
		return nil
	}
	return &Trial{an.names(tokens), step, false, tokens}
}

// runGLR traces a sentence as under %glr-parser, whether or not the grammar says that. No rule may derive itself.
func (an *Analysis) runGLR(sentence []lr.Sym) *trace.Trace {
	if an.tracer == nil {
		a, g := *an.Automaton, *an.Grammar
		a.Grammar, g.IsGLR = &g, true
		an.tracer = trace.Alone(&a)
	}
	return an.tracer.RunTerminals(sentence)
}
