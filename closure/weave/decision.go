package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A ThreadID indexes [Set.Threads].
type ThreadID int32

// NoThread stands for no thread.
const NoThread ThreadID = -1

// A Thread is a place where a call or a parse can start.
type Thread struct {
	Grammar GrammarID
	Start   lr.StateID
	Symbol  lr.Sym // what it matches
	Name    string

	IsEntry     bool // a parse can start here
	IsCandidate bool // a %longest or %choose made it from a nonterminal
	CanBeEmpty  bool // it can match without consuming a token

	Follow bitset.Set // the tokens of its boundary that can come after one of its calls; End too, in an entry
}

// A Decision is what a state does on a token.
type Decision struct {
	// Moves holds all that the parser can do, if there is no Test. With none the token is a syntax error, and
	// several are a choice. Calls come first, in the order of their contest, then a shift, then reductions by rule.
	Moves []Move

	Test       *Condition
	Then, Else *Decision
}

// A MoveKind says what a parser does next.
type MoveKind uint8

// The kinds of move.
const (
	MoveShift  MoveKind = iota // the token, by name or as %any, to State
	MovePass                   // to State, taking no token: %invisible, a condition, or a rule's name for the end of input
	MoveReduce                 // by Rule
	MoveCall                   // Thread, and go on in State once it has finished
	MoveFinish                 // Thread has matched, and leaves the token to its caller
)

// A Move is one step of the parser.
type Move struct {
	Kind   MoveKind
	State  lr.StateID
	Rule   lr.RuleID
	Thread ThreadID
}

// A ConditionKind says what a parser tests.
type ConditionKind uint8

// The kinds of condition.
const (
	Newline  ConditionKind = iota // a line ends between the last token and the next, or the input starts or ends
	Adjacent                      // nothing lies between the two, and Newline does not hold
	Ahead                         // some readings of the next tokens are one of the Sequences

	// Unclaimed guards a move on %invisible in a language with soft tokens. It holds
	// unless another reading of the token has a different action in this state.
	Unclaimed
)

// A Condition is a fact about the input that the token in hand does not settle.
type Condition struct {
	Kind      ConditionKind
	Sequences [][]Token
}

// A DecisionCase is a decision and the tokens, in ascending order, that select it.
type DecisionCase struct {
	Tokens []Token
	*Decision
}

// A decisionRow holds the decisions of one state. In a grammar with many keywords thousands of states shift
// thousands of tokens, so a token that is just shifted is not listed: the automaton has its edge.
type decisionRow struct {
	shifted   bitset.Set // nil if there are none
	cases     []DecisionCase
	otherwise *Decision
}

// Decisions returns what a state does: no token is in two cases, and equal decisions share a pointer.
//
// In place of an error, a decision may reduce, finish, or call a thread that can be empty and has an error rule.
// That never leads to a shift of the token, and never goes round for ever.
func (g *Grammar) Decisions(state lr.StateID) (cases []DecisionCase, otherwise *Decision) {
	if g.alone != nil {
		row := g.rowAlone(state)
		return row.cases, row.otherwise
	}
	row := &g.decisions[state]
	if row.shifted == nil {
		return row.cases, row.otherwise
	}
	cases = append(make([]DecisionCase, 0, len(row.cases)+len(g.States[state].Shifts)), row.cases...)
	for _, e := range g.States[state].Shifts {
		if t := g.TokenOf[e.Sym]; t != NoToken && row.shifted.Has(int(t)) {
			cases = append(cases, DecisionCase{g.TokenOf[e.Sym : e.Sym+1 : e.Sym+1], g.shifts[e.To]})
		}
	}
	return cases, row.otherwise
}

// Decision returns what a state does on one token.
func (g *Grammar) Decision(state lr.StateID, t Token) *Decision {
	if g.alone != nil {
		return g.decideAlone(state, t)
	}
	row := &g.decisions[state]
	if row.shifted.Has(int(t)) {
		return g.shifts[g.States[state].Next(g.symbolOf[t])]
	}
	for _, c := range row.cases {
		if _, found := slices.BinarySearch(c.Tokens, t); found {
			return c.Decision
		}
	}
	return row.otherwise
}

// ContestRank returns the place of a call, from 1, in its %longest or %choose or else in %contest.
// It is 0 if neither names it.
func (g *Grammar) ContestRank(call lr.Sym) int {
	if symbol := &g.Symbols[call]; symbol.Contest > 0 {
		return symbol.Rank + 1
	}
	return slices.Index(g.Contest, call) + 1
}

// moveOf returns the move of an action on a terminal that is no thread.
func moveOf(action lr.Action, takesToken bool) Move {
	switch {
	case action.Kind == lr.Reduce:
		return Move{Kind: MoveReduce, Rule: action.Rule}
	case action.Kind == lr.Accept:
		return Move{Kind: MoveFinish}
	case takesToken:
		return Move{Kind: MoveShift, State: action.State}
	default:
		return Move{Kind: MovePass, State: action.State}
	}
}
