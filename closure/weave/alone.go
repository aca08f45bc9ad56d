package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// Alone returns an automaton as a set of one, to be studied as it stands: it may come from a report, call
// threads that are not there, or go round for ever. Nothing is linked or checked, and there are no Rows.
//
// Its threads are tokens, and so are error and $unk, which is any token that the grammar does not name.
func Alone(a *lr.Automaton) *Set {
	g := &Grammar{
		Automaton: a, TokenOf: make([]Token, a.Terminals), CalleeOf: make([]GrammarID, a.Terminals), ThreadOf: slices.Repeat([]ThreadID{NoThread}, a.Terminals), Follow: bitset.New(1),
		alone: NewResolver(a), aloneTable: newDecisionTable(a), symbols: []lr.Sym{End: lr.End, Invalid: lr.NoSym},
	}
	g.Follow.Add(int(End))
	set := &Set{Grammars: []*Grammar{g}, Tokens: []Terminal{End: {Name: a.Symbols[lr.End].Name}, Invalid: {}}}
	set.Threads = []Thread{{Symbol: a.Start(), Name: a.Name, IsEntry: true}}
	for s := range lr.Sym(a.Terminals) {
		g.TokenOf[s], g.CalleeOf[s] = NoToken, NoGrammar
		switch symbol := &a.Symbols[s]; {
		case s == lr.End:
			g.TokenOf[s] = End
		case symbol.Kind == lr.Token || symbol.Kind == lr.Thread:
			g.TokenOf[s] = Token(len(set.Tokens))
			g.symbols = append(g.symbols, s)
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
