package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// Alone returns an automaton as a set of one, to be studied as it stands: it may come from a report, call
// threads that are not there, or go round for ever. Nothing is linked or checked, and every condition is taken to hold.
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

// rowAlone returns the decisions of a state. It treats the tokens that it does not mention as it does $unk.
func (g *Grammar) rowAlone(id lr.StateID) decisionRow {
	state, table := &g.States[id], g.aloneTable
	otherwise := g.decideAlone(id, g.TokenOf[lr.Unknown])
	table.add(End, g.decideAlone(id, End))
	table.add(Invalid, g.decideAlone(id, Invalid))
	add := func(s lr.Sym, d *Decision) {
		if t := g.TokenOf[s]; t > Invalid && state.Decision(s) == nil {
			table.add(t, d)
		}
	}
	for _, e := range state.Shifts {
		add(e.Sym, table.only(Move{Kind: MoveShift, State: e.To}))
	}
	for _, r := range state.Reductions {
		if d := table.only(Move{Kind: MoveReduce, Rule: r.Rule}); d != otherwise {
			for s := range r.Lookahead.All() {
				add(lr.Sym(s), d)
			}
		}
	}
	for _, d := range state.Decisions {
		if t := g.TokenOf[d.Terminal]; t > Invalid {
			table.add(t, g.decideAlone(id, t))
		}
	}
	return table.row(otherwise)
}

// decideAlone returns what a yacc parser does, or every choice under %glr-parser.
func (g *Grammar) decideAlone(state lr.StateID, t Token) *Decision {
	response := g.alone.Move(state, g.symbols[t])
	actions := []lr.Action{response.Action}
	if d := g.States[state].Decision(response.On); d != nil && g.IsGLR {
		actions = d.AppendStanding(nil)
	}
	if g.IsGLR && response.On == lr.NoSym { // in hidden left recursion a default would go round for ever
		actions = nil
	}
	var moves []Move
	for _, action := range actions {
		if action.Kind != lr.None && action.Kind != lr.Reject {
			moves = append(moves, moveOf(action, response.Consumes))
		}
	}
	return g.aloneTable.moves(moves)
}
