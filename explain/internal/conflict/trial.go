package conflict

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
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
	step, isAccepted := trace.FindStep(an.Automaton, tokens, c.State, c.Token)
	if step < 0 {
		return nil
	}
	return &Trial{an.names(tokens), step, !isAccepted, tokens}
}
