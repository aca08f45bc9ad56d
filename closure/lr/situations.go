package lr

import (
	"math"
	"slices"
	"sync"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A condition is an empty rule, so lookaheads see through it. But it can be reduced only where it holds, and two
// actions are in conflict only if some place in the input allows both. A place is known by the gap before its token
// and by the tokens ahead. Few such situations differ in which conditions hold, and each has lookaheads of its own.

// A Gap is what lies between two tokens.
type Gap uint8

// The gaps.
const (
	Blank   Gap = iota // some text, in which no line ends
	NoGap              // nothing
	LineEnd            // also the start and the end of the input
)

// Holds reports whether a condition holds after a gap, where isAhead tells which sequences of tokens come next.
func (c *Condition) Holds(gap Gap, isAhead func(sequence []Sym) bool) bool {
	switch c.Kind {
	case Newline:
		return gap == LineEnd != c.IsNegated
	case Adjacent:
		return gap == NoGap != c.IsNegated
	default:
		return slices.ContainsFunc(c.Sequences, isAhead) != c.IsNegated
	}
}

// Conditions returns those of the grammar.
func (g *Grammar) Conditions() (conditions []*Condition) {
	for _, s := range g.conditions {
		conditions = append(conditions, g.Symbols[s].Condition)
	}
	return conditions
}

// IsCondition reports whether a rule is that of a condition.
func (g *Grammar) IsCondition(id RuleID) bool {
	return g.conditions != nil && g.Symbols[g.Rules[id].LHS].Condition != nil
}

// RuleAround returns a rule in which a state passes a condition, since that is where to look for it. Any other rule is its own.
func (a *Automaton) RuleAround(state StateID, id RuleID) RuleID {
	if !a.IsCondition(id) {
		return id
	}
	return a.States[a.States[state].Next(a.Rules[id].LHS)].Kernel[0].Rule
}

// Where returns the automaton with the lookaheads and decisions that it has where just some of its conditions hold.
func (a *Automaton) Where(holds func(*Condition) bool) *Automaton {
	g := *a.Grammar
	if g.failing = bitset.New(len(g.Symbols)); g.conditions == nil {
		return a
	}
	for _, s := range g.conditions {
		if !holds(g.Symbols[s].Condition) {
			g.failing.Add(int(s))
		}
	}
	if known := a.situations[string(g.failing.AppendBytes(nil))]; known != nil {
		return known
	}
	g.Nullable = g.Derives(func(Sym) bool { return false })

	here := &Automaton{Grammar: &g, States: slices.Clone(a.States)}
	follows, _ := findFollows(here, g.Nullable, false, math.MaxInt)
	orders := sync.OnceValue(g.Orders)
	for q := range StateID(len(here.States)) {
		state := &here.States[q]
		state.Reductions = slices.Clone(state.Reductions)
		for i := range state.Reductions {
			r := &state.Reductions[i]
			r.Lookahead = follows.Lookahead(q, r.Rule)
			if g.failing.Has(int(g.Rules[r.Rule].LHS)) || g.IsCondition(r.Rule) && here.hasTwin(state, r.Rule, orders) {
				clear(r.Lookahead)
			}
		}
	}
	here.settle(func(int) bool { return true }) // it is no larger than a
	return here
}

// hasTwin reports whether another condition holds, leads on just as one of a state's reductions does, and is written before it.
// So a group such as (%newline | &'}') is passed once, even where both hold.
func (a *Automaton) hasTwin(s *State, rule RuleID, orders func() []Order) bool {
	after := func(id RuleID) []Item { return a.States[s.Next(a.Rules[id].LHS)].Kernel }
	isAlike := func(x, y Item) bool {
		one, other := &a.Rules[x.Rule], &a.Rules[y.Rule]
		return one.LHS == other.LHS && one.Span == other.Span && one.Action == other.Action && one.Node == other.Node &&
			one.Prec == other.Prec && x.Dot == y.Dot && slices.Equal(one.RHS[x.Dot:], other.RHS[y.Dot:])
	}
	isEarlier := func(x, y Item) bool { return orders()[x.Rule].isBefore(orders()[y.Rule]) }
	return slices.ContainsFunc(s.Reductions, func(r Reduction) bool {
		if r.Rule == rule || !a.IsCondition(r.Rule) || a.failing.Has(int(a.Rules[r.Rule].LHS)) {
			return false
		}
		twin, own := after(r.Rule), after(rule)
		// Rules may name the two in either order. If choices are allowed, the input then says which rule counts.
		return slices.EqualFunc(twin, own, isAlike) && isEarlier(twin[0], own[0]) && (!a.IsGLR || slices.EqualFunc(twin, own, isEarlier))
	})
}

// A teller tells actions apart by the situations in which they can be taken.
type teller struct {
	*Automaton
	sequences  [][]Sym        // all that conditions look for
	byTerminal [][]*Automaton // see before
}

// tellApart settles anew each terminal that has several actions, with regard to conditions.
func (a *Automaton) tellApart() {
	conditions := a.Conditions()
	if conditions == nil {
		return
	}
	t := &teller{Automaton: a, byTerminal: make([][]*Automaton, a.Terminals)}
	a.situations = map[string]*Automaton{}
	for _, c := range conditions {
		t.sequences = append(t.sequences, c.Sequences...)
	}
	clear(a.Reduced)
	scratch := bitset.New(a.Terminals)
	for q := range StateID(len(a.States)) {
		s := &a.States[q]
		for i := range s.Decisions {
			s.Decisions[i] = t.decide(q, s.Decisions[i].Terminal)
		}
		s.Decisions, s.Default = slices.DeleteFunc(s.Decisions, func(d Decision) bool { return len(d.Losses) == 0 }), NoRule
		s.chooseDefault(scratch, a.Reduced)
	}
}

// before returns the automaton as it is in each situation in which a terminal can be next.
func (t *teller) before(next Sym) []*Automaton {
	if t.byTerminal[next] != nil {
		return t.byTerminal[next]
	}
	isCalled := slices.ContainsFunc(t.Starts, func(s Start) bool { return s.IsThread })
	standsForOthers := t.Symbols[next].Kind != Token || next == Error || next == End && isCalled
	gaps := []Gap{Blank, NoGap, LineEnd}
	if next == End && !standsForOthers {
		gaps = []Gap{LineEnd}
	}
	for _, ahead := range append([][]Sym{{next}}, t.sequences...) {
		for _, gap := range gaps {
			if ahead[0] != next && !standsForOthers {
				break
			}
			if here := t.in(gap, ahead); !slices.Contains(t.byTerminal[next], here) {
				t.byTerminal[next] = append(t.byTerminal[next], here)
			}
		}
	}
	return t.byTerminal[next]
}

func (t *teller) in(gap Gap, ahead []Sym) *Automaton {
	holds := func(c *Condition) bool {
		return c.Holds(gap, func(sequence []Sym) bool { return slices.Equal(sequence, ahead[:min(len(ahead), len(sequence))]) })
	}
	here := t.Where(holds)
	t.situations[string(here.failing.AppendBytes(nil))] = here
	return here
}

// decide joins the decisions of all situations. A rule that has the terminal in none drops it from its lookahead.
func (t *teller) decide(q StateID, on Sym) Decision {
	state, all := &t.States[q], make([]Decision, 0, 4)
	for _, here := range t.before(on) {
		if state.Symbol != NoSym && here.failing.Has(int(state.Symbol)) {
			continue
		}
		if d := here.States[q].Decision(on); d != nil {
			all = append(all, *d)
		} else if action := here.States[q].Action(on); action.Kind != None {
			all = append(all, Decision{Terminal: on, Winner: action})
		}
	}
	chosen := Decision{Terminal: on}
	if len(all) == 1 {
		chosen = all[0]
	} else if len(all) > 1 {
		chosen = joinDecisions(all)
	}
	for _, r := range state.Reductions {
		if !chosen.has(Action{Kind: Reduce, Rule: r.Rule}) {
			r.Lookahead.Remove(int(on))
		}
	}
	return chosen
}

// joinDecisions returns the decision with the most conflicts. What stands only in the others loses ByCondition.
func joinDecisions(all []Decision) Decision {
	chosen := slices.MaxFunc(all, func(a, b Decision) int { return len(a.AppendStanding(nil)) - len(b.AppendStanding(nil)) })
	chosen.Losses = slices.Clone(chosen.Losses)
	for _, d := range all {
		for _, action := range d.AppendStanding(nil) {
			if action.Kind != Reject && !slices.Contains(chosen.AppendStanding(nil), action) {
				chosen.Losses = slices.DeleteFunc(chosen.Losses, func(l Loss) bool { return l.Action == action })
				chosen.Losses = append(chosen.Losses, Loss{action, chosen.Winner, ByCondition})
			}
		}
	}
	for _, d := range all {
		for _, loss := range d.Losses {
			if !chosen.has(loss.Action) {
				chosen.Losses = append(chosen.Losses, loss)
			}
		}
	}
	return chosen
}

// has reports whether an action took part in a decision.
func (d *Decision) has(action Action) bool {
	return d.Winner == action || slices.ContainsFunc(d.Losses, func(l Loss) bool { return l.Action == action })
}

// canWin reports whether an action wins, or does so where other conditions hold.
func (d *Decision) canWin(action Action) bool {
	return d.Winner == action || slices.ContainsFunc(d.Losses, func(l Loss) bool { return l.Action == action && l.Reason == ByCondition })
}

// settleThrough settles a terminal on which some of the rules are conditions. To pass one is to be
// on the way to shifting the terminal, so each fares against the other rules as a shift does.
func (g *Grammar) settleThrough(t Sym, shift Action, rules []RuleID) Decision {
	var passes []Action
	var others []RuleID
	if shift.Kind != None {
		passes = append(passes, shift)
	}
	for _, id := range rules {
		if g.IsCondition(id) {
			passes = append(passes, Action{Kind: Reduce, Rule: id})
		} else {
			others = append(others, id)
		}
	}
	d := g.settleAsBison(t, passes[0], others)
	fate := Loss{To: passes[0], Reason: ByShift}
	if shift.Kind == None {
		fate.Reason = ByOrder
	}
	if i := slices.IndexFunc(d.Losses, func(l Loss) bool { return l.Action == passes[0] }); i >= 0 {
		fate = d.Losses[i]
	}
	for _, pass := range passes[1:] {
		d.Losses = append(d.Losses, Loss{pass, fate.To, fate.Reason})
	}
	return d
}
