package page

import (
	"encoding/json"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A row is all that the stepper knows of a state: a switch on the next token.
type row struct {
	Cases     [][2]int `json:"p,omitempty"` // a set of tokens, and the index of the decision on them
	Otherwise int      `json:"o"`
}

// A decision is a [weave.Decision].
type decision struct {
	Moves []move           `json:"moves,omitempty"`
	Test  *weave.Condition `json:"test,omitempty"`
	Then  *decision        `json:"then,omitempty"`
	Else  *decision        `json:"else,omitempty"`
}

// A move is a [weave.Move]. A shift of a token by its name does not say where it leads, so that all states and tokens can share it.
type move struct {
	Kind   weave.MoveKind `json:"kind"`
	To     lr.StateID     `json:"to,omitempty"`
	Rule   lr.RuleID      `json:"rule,omitempty"`
	Thread weave.ThreadID `json:"thread,omitempty"`
}

// addDecisions gives each state its row.
func (d *data) addDecisions(set *weave.Set, g *weave.Grammar) {
	d.TokenOf, d.ThreadOf = g.TokenOf, g.ThreadOf
	for s := range g.Terminals {
		d.Symbols[s].Place = g.ContestRank(lr.Sym(s))
	}
	byText, byPointer := map[string]int{}, map[*weave.Decision]int{}
	index := func(from *weave.Decision) int {
		if _, known := byPointer[from]; !known {
			text, _ := json.Marshal(newDecision(g, from)) // these types always encode
			if _, known := byText[string(text)]; !known {
				byText[string(text)], d.Decisions = len(d.Decisions), append(d.Decisions, text)
			}
			byPointer[from] = byText[string(text)]
		}
		return byPointer[from]
	}
	for id := range d.States {
		cases, otherwise := g.Decisions(lr.StateID(id))
		r := &d.States[id].row
		r.Otherwise = index(otherwise)

		var order []int
		tokensOf := map[int]bitset.Set{}
		for _, c := range cases {
			i := index(c.Decision)
			if tokensOf[i] == nil {
				order, tokensOf[i] = append(order, i), bitset.New(len(set.Tokens))
			}
			for _, t := range c.Tokens {
				tokensOf[i].Add(int(t))
			}
		}
		for _, i := range order {
			r.Cases = append(r.Cases, [2]int{d.set(tokensOf[i]), i})
		}
	}
}

func newDecision(g *weave.Grammar, from *weave.Decision) *decision {
	if from.Test != nil {
		return &decision{Test: from.Test, Then: newDecision(g, from.Then), Else: newDecision(g, from.Else)}
	}
	d := &decision{}
	for _, m := range from.Moves {
		if m.Kind == weave.MoveShift && g.Symbols[g.States[m.State].Symbol].Kind != lr.Any {
			m.State = 0
		}
		d.Moves = append(d.Moves, move{m.Kind, m.State, m.Rule, m.Thread})
	}
	return d
}
