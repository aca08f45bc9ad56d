// Package conflict explains the conflicts of an automaton: it finds an example for each
// competing action, tells what causes each conflict, groups those with one cause, and
// tests fixes. [Analyze] gives all that as values, which can then be written as text or JSON.
package conflict

import (
	"context"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/order"
	"github.com/weft-lr/weft/explain/internal/trace"
)

// An Analysis is all that is known about the conflicts of an automaton.
type Analysis struct {
	*lr.Automaton
	Conflicts []*Conflict   // by state, then by token
	Groups    []*Group      // from the largest; choices come last, by what decides them
	Losers    []order.Loser // under %glr-parser, the alternatives that never win

	// Impossible counts the conflicts that a report lists but that no input leads to. They are
	// left out. Only a table with several states for the same items can have any.
	Impossible int

	finder  *example.Finder // made on first use
	ranking *order.Ranking  // likewise
	tracer  *trace.Tracer   // likewise, to run sentences through choices
	dropped <-chan struct{} // closed when nobody waits for the result any more; may be nil
}

// A Conflict is a state and a token for which precedence left several actions.
type Conflict struct {
	State    lr.StateID
	Token    lr.Sym
	Decision *lr.Decision
	Cause    Cause
	IsCutOff bool // precedence keeps the parser from ever coming to State
	IsChoice bool // %glr-parser allows it

	// Examples has one entry for each action: a shift first, then reductions in the order of their rules.
	Examples []*example.Example

	// Pair indexes the two examples that show the cause. Those of an Ambiguity are the same
	// symbols; those of Lookahead and Undecided are the same up to the dot.
	Pair [2]int

	isBarred bool // its examples are the same symbols, but precedence or a condition bars one of their trees
	trial    *Trial
	isTried  bool
}

// A Cause says why a conflict exists. Its value is its name in JSON.
type Cause string

// The causes. All but Undecided are proven.
const (
	Ambiguity Cause = "ambiguity" // one sentence has two trees, which differ in this choice
	Merging   Cause = "merging"   // no state of the canonical LR(1) automaton has the conflict
	Lookahead Cause = "lookahead" // no sentence can take two of the actions, but one token does not tell which
	Undecided Cause = "undecided" // it is an Ambiguity or Lookahead, and the search could not tell which
)

// Analyze explains the conflicts of a. The search for ambiguities may do effort times the usual work.
// The result depends on nothing else: not on the clock, and not on the machine.
func Analyze(a *lr.Automaton, effort int) *Analysis { return AnalyzeIn(nil, a, effort) }

// AnalyzeIn is [Analyze] for one grammar of a language, with whose other grammars its fixes are tested.
func AnalyzeIn(language []*lr.Automaton, a *lr.Automaton, effort int) *Analysis {
	return analyze(context.Background(), newWorkshops(language), a, effort)
}

// analyze returns nil soon after ctx is done.
func analyze(ctx context.Context, all *workshops, a *lr.Automaton, effort int) *Analysis {
	an := &Analysis{Automaton: a, dropped: ctx.Done()}
	for state, d := range a.Conflicts() {
		c := &Conflict{State: state, Token: d.Terminal, Decision: d, IsCutOff: a.States[state].IsCutOff || a.Report != nil && an.examples().IsCutOff(state)}
		c.IsChoice = isChoice(a.Grammar, d)
		an.Conflicts = append(an.Conflicts, c)
	}
	an.findCauses(min(max(effort, 1), MaxEffort))
	if an.isDropped() {
		return nil
	}
	if a.IsGLR {
		an.examineChoices()
	}
	an.group()
	an.findFixes(all)
	if an.isDropped() {
		return nil
	}
	return an
}

func (an *Analysis) isDropped() bool {
	select {
	case <-an.dropped:
		return true
	default:
		return false
	}
}

func (an *Analysis) examples() *example.Finder {
	if an.finder == nil {
		an.finder = example.NewFinder(an.Automaton)
	}
	return an.finder
}

// maxPath keeps a list of all states from growing with the square of the longest path.
const maxPath = 100

// path names the shortest sequence of symbols that leads to a state. A very long one starts with "…".
func (an *Analysis) path(state lr.StateID) []string {
	names := an.names(an.examples().PathEnd(state, maxPath+1))
	if len(names) > maxPath {
		names[0] = "…"
	}
	return names
}

// Actions returns those that compete in c, in the order of its examples.
func (c *Conflict) Actions() []lr.Action {
	var actions []lr.Action
	for _, loss := range c.Decision.Losses {
		if loss.Reason.IsConflict() {
			actions = append(actions, loss.To, loss.Action)
		}
	}
	// A shift comes first, and so does a condition that stands for one.
	order := func(a lr.Action) int {
		if slices.ContainsFunc(c.Decision.Losses, func(l lr.Loss) bool { return l.Reason == lr.ByShift && l.To == a }) {
			return 0
		}
		return int(a.Rule)
	}
	slices.SortFunc(actions, func(a, b lr.Action) int { return order(a) - order(b) })
	return slices.Compact(actions)
}

func (c *Conflict) pair() [2]*example.Example {
	return [2]*example.Example{c.Examples[c.Pair[0]], c.Examples[c.Pair[1]]}
}

// HasShift reports whether one of the actions is to shift the token, or to accept.
func (c *Conflict) HasShift() bool {
	return slices.ContainsFunc(c.Decision.Losses, func(l lr.Loss) bool { return l.Reason == lr.ByShift })
}

// Kind returns "shift/reduce" or "reduce/reduce".
func (c *Conflict) Kind() string {
	if c.HasShift() {
		return "shift/reduce"
	}
	return "reduce/reduce"
}

// Rules returns the rules that c could reduce.
func (c *Conflict) Rules() (rules []lr.RuleID) {
	for i, action := range c.Actions() {
		if action.Kind == lr.Reduce && (i > 0 || !c.HasShift()) {
			rules = append(rules, action.Rule)
		}
	}
	return rules
}
