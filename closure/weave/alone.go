package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// Alone returns an automaton as a set of one, to be studied as it stands: it may come from a report, call
// threads that are not there, or go round for ever. Nothing is linked or checked, and there are no Rows.
//
// Its threads and the markers of its starts are tokens, and so are error and $unk, which is any token that the grammar does not name.
func Alone(a *lr.Automaton) *Set {
	g := &Grammar{
		Automaton: a, TokenOf: slices.Repeat([]Token{NoToken}, a.Terminals), ThreadOf: slices.Repeat([]ThreadID{NoThread}, a.Terminals),
		alone: NewResolver(a), aloneTable: newDecisionTable(a), symbols: []lr.Sym{End: lr.End, Invalid: lr.NoSym},
	}
	g.TokenOf[lr.End] = End
	set := &Set{
		Grammars: []*Grammar{g}, Tokens: []Terminal{End: {Name: a.Symbols[lr.End].Name}, Invalid: {}},
		Threads: []Thread{{Symbol: a.Start(), Name: a.Name, IsEntry: true, Follow: bitset.New(1)}},
	}
	set.Threads[0].Follow.Add(int(End))
	for s := lr.Error; a.IsTerminal(s); s++ {
		if symbol := &a.Symbols[s]; symbol.Kind != lr.Invisible && symbol.Kind != lr.Any {
			g.TokenOf[s], g.symbols = Token(len(set.Tokens)), append(g.symbols, s)
			set.Tokens = append(set.Tokens, Terminal{Name: symbol.Name, Alias: symbol.Alias, Span: symbol.Span})
		}
	}
	return set
}

// IsAlone reports whether the set was made by [Alone].
func (s *Set) IsAlone() bool { return s.tokenNamed == nil }

// Plan returns what a state does on a token.
func (g *Grammar) Plan(state lr.StateID, t Token) *Plan {
	if g.alone == nil {
		return g.Rows[state].Plan(t)
	}
	move := g.alone.Move(state, g.symbols[t])
	return &Plan{Else: stepOf(move.Action, !move.Consumes)}
}

// decideAlone returns what a yacc parser does, or every choice under %glr-parser.
func (g *Grammar) decideAlone(state lr.StateID, t Token) *Decision {
	response := g.alone.Move(state, g.symbols[t])
	actions := []lr.Action{response.Action}
	if d := g.States[state].Decision(response.On); d != nil && g.IsGLR {
		actions = d.AppendStanding(nil)
	}
	var moves []Move
	for _, action := range actions {
		if action.Kind != lr.None && action.Kind != lr.Reject {
			moves = append(moves, moveOf(action, response.Consumes))
		}
	}
	return g.aloneTable.moves(moves)
}
