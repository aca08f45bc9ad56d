package lr

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
)

// A StateID indexes [Automaton.States]. The first start state is 0.
type StateID int32

// NoState stands for no state.
const NoState StateID = -1

// An Automaton is a grammar's LR(0) states with their lookaheads and settled actions.
// States have goyacc's numbers, or those of the report that they came from. The copies that IELR(1) makes come last.
type Automaton struct {
	*Grammar
	States  []State
	Reduced []bool  // by rule: it wins some terminal in some state; nil in a report
	Report  *Report // nil unless it was read from a y.output

	situations map[string]*Automaton // those that building needed, by their failing conditions
}

// A Report says where an automaton that was read from a y.output came from.
//
// Such an automaton is as complete as a grammar's: it has every LR(0) edge, also the shifts
// that precedence removed, and LALR(1) lookaheads. It differs in these ways:
//   - No symbol or rule has a precedence, and Default is the report's own.
//   - Bison shifts $end into one more state, and that one Accepts.
//   - Bison drops the states that only removed shifts lead to. They follow the listed ones,
//     with no Decisions; see [Automaton.Listed].
type Report struct {
	Tool   ast.Tool
	Omits  []string // what the file leaves out, each a phrase such as "precedence levels"
	States int      // how many states it lists

	// Verdicts has Bison's words, such as "%left '+'", for the losses ByPrecedence that it explains.
	Verdicts map[Choice]string
}

// A Choice is one between shifting a terminal and reducing a rule.
type Choice struct {
	State    StateID
	Terminal Sym
	Rule     RuleID
}

// Listed returns the number of states to show and to count: those that a report lists, or else all.
func (a *Automaton) Listed() int {
	if a.Report != nil {
		return a.Report.States
	}
	return len(a.States)
}

// An Item is a rule with Dot symbols of its right side behind it.
type Item struct {
	Rule RuleID
	Dot  int32
}

// An Edge leads to the state that follows a symbol.
type Edge struct {
	Sym Sym
	To  StateID
}

// A Reduction is a finished rule and the terminals that may follow it here.
type Reduction struct {
	Rule      RuleID
	Lookahead bitset.Set
}

// A State keeps every action that the rules allow, also those that lost. Where a terminal
// has several, a Decision names the winner; [State.Action] gives the settled result.
// Slices may be shared between states, and are read-only.
type State struct {
	Symbol     Sym // the symbol on every edge into this state; NoSym for the start
	Kernel     []Item
	Shifts     []Edge      // sorted by terminal
	Gotos      []Edge      // sorted by nonterminal
	Reductions []Reduction // sorted by rule
	Accepts    bool        // it has an Accept action on $end
	IsCutOff   bool        // precedence removed a shift on every way to it; never set in a report
	Decisions  []Decision  // sorted by terminal

	// Default is reduced on every terminal without an action, or is NoRule. It is goyacc's choice:
	// the reduction that won the most terminals, and none in a state that shifts error.
	Default RuleID
}

// An ActionKind says what a parser does next.
type ActionKind uint8

// The kinds of action.
const (
	None   ActionKind = iota // nothing of its own: the state's default applies
	Shift                    // to State
	Reduce                   // by Rule
	Accept
	Reject // an error made by %nonassoc, which no default may hide
)

// An Action is one entry of the parse table.
type Action struct {
	Kind  ActionKind
	State StateID
	Rule  RuleID
}

// String returns "shift 4", "reduce 2", "accept" or "error".
func (a Action) String() string {
	switch a.Kind {
	case Shift:
		return "shift " + strconv.Itoa(int(a.State))
	case Reduce:
		return "reduce " + strconv.Itoa(int(a.Rule))
	case Accept:
		return "accept"
	}
	return "error"
}

// A Reason says why an action was dropped.
type Reason uint8

// The reasons. ByShift and ByOrder are yacc's last resorts, and make a conflict.
const (
	ByLevel      Reason = iota // the rule and the terminal differ in precedence
	ByAssoc                    // they have the same, and the terminal's associativity decided
	ByPrecedence               // one of those two, and the report does not say which
	ByOperators                // the order of one rule's alternatives decided
	ByCondition                // the other is taken where some conditions hold, and this one elsewhere
	ByShift                    // a shift beats a reduction
	ByOrder                    // the earlier rule beats the later
)

// IsConflict reports whether r is a last resort, and not precedence.
func (r Reason) IsConflict() bool { return r == ByShift || r == ByOrder }

// A Loss is an action that was dropped in favour of another.
type Loss struct {
	Action Action
	To     Action // the rival that beat it; under %nonassoc the two beat each other
	Reason Reason
}

// A Decision settles a terminal that has several actions in one state.
type Decision struct {
	Terminal Sym
	Winner   Action
	Losses   []Loss
}

// IsConflict reports whether precedence left more than one action standing.
func (d *Decision) IsConflict() bool {
	return slices.ContainsFunc(d.Losses, func(l Loss) bool { return l.Reason.IsConflict() })
}

// Decision returns how terminal t was settled in s, or nil if nothing competed for it.
func (s *State) Decision(t Sym) *Decision {
	i, found := slices.BinarySearchFunc(s.Decisions, t, func(d Decision, t Sym) int { return cmp.Compare(d.Terminal, t) })
	if !found {
		return nil
	}
	return &s.Decisions[i]
}

// Next returns the state that follows s on a symbol in the LR(0) automaton, or NoState.
func (s *State) Next(sym Sym) StateID {
	edges := s.Shifts
	if len(s.Gotos) > 0 && sym >= s.Gotos[0].Sym {
		edges = s.Gotos
	}
	if i := edgeIndex(edges, sym); i < len(edges) && edges[i].Sym == sym {
		return edges[i].To
	}
	return NoState
}

// edgeIndex returns where the edge on sym is or would be. It is the builder's inner loop,
// where a call to compare each edge would cost more than the search.
func edgeIndex(edges []Edge, sym Sym) int {
	low, high := 0, len(edges)
	for low < high {
		if middle := int(uint(low+high) / 2); edges[middle].Sym < sym {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// shift returns the Accept or Shift action of s on t, whether or not it won, or the zero Action.
func (s *State) shift(t Sym) Action {
	if t == End && s.Accepts {
		return Action{Kind: Accept}
	}
	if to := s.Next(t); to != NoState {
		return Action{Kind: Shift, State: to}
	}
	return Action{}
}

// Action returns the settled action of s on terminal t, without applying the default.
func (s *State) Action(t Sym) Action {
	if d := s.Decision(t); d != nil {
		return d.Winner
	}
	if shift := s.shift(t); shift.Kind != None {
		return shift
	}
	for _, r := range s.Reductions {
		if r.Lookahead.Has(int(t)) {
			return Action{Kind: Reduce, Rule: r.Rule}
		}
	}
	return Action{}
}

// ActionOrDefault is [State.Action] with the default applied: what a parser does in s on t.
func (s *State) ActionOrDefault(t Sym) Action {
	action := s.Action(t)
	if action.Kind == None && s.Default != NoRule {
		return Action{Kind: Reduce, Rule: s.Default}
	}
	return action
}

// OnlyShifts reports whether the actions of s, apart from its default, are just its Shifts.
func (s *State) OnlyShifts() bool {
	onlyDefault := len(s.Reductions) == 0 || len(s.Reductions) == 1 && s.Reductions[0].Rule == s.Default
	return onlyDefault && len(s.Decisions) == 0 && !s.Accepts
}

// Actions yields actions on terminals. The last for each is that of [State.Action].
func (s *State) Actions() iter.Seq2[Sym, Action] {
	return func(yield func(Sym, Action) bool) {
		goOn := true
		for _, r := range s.Reductions {
			for t := range r.Lookahead.All() {
				goOn = goOn && yield(Sym(t), Action{Kind: Reduce, Rule: r.Rule})
			}
		}
		for _, e := range s.Shifts {
			goOn = goOn && yield(e.Sym, Action{Kind: Shift, State: e.To})
		}
		goOn = goOn && (!s.Accepts || yield(End, Action{Kind: Accept}))
		for i := range s.Decisions {
			goOn = goOn && yield(s.Decisions[i].Terminal, s.Decisions[i].Winner)
		}
	}
}

// Row sets row[t] to s.Action(t) for every terminal, much faster than asking for each.
func (s *State) Row(row []Action) {
	clear(row)
	for t, action := range s.Actions() {
		row[t] = action
	}
}
