package lr

import (
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// Settle applies yacc's rules to terminal t, on which a state can shift (or accept; the zero Action
// if neither) and can reduce the given rules, in ascending order or in that of [Grammar.Rivals].
//
// Each rule in turn meets the shift, and precedence drops one or both. Bison and goyacc part ways
// only where a shift meets several rules, and g.AsGoyacc chooses between them.
func (g *Grammar) Settle(t Sym, shift Action, rules []RuleID) Decision {
	if slices.ContainsFunc(rules, g.IsCondition) {
		return g.settleThrough(t, shift, rules)
	}
	if g.AsGoyacc {
		return g.settleAsGoyacc(t, shift, rules)
	}
	return g.settleAsBison(t, shift, rules)
}

// FollowGoyacc sets g.AsGoyacc, unless g asks for IELR(1), which is defined by Bison's choices. goyacc has no GLR.
func (g *Grammar) FollowGoyacc() { g.AsGoyacc, g.IsGLR = !g.IsIELR(), false }

// precedence says how a rule fares against shifting t: it wins (Left), it loses (Right),
// both lose (Nonassoc), or precedence does not decide (NoAssoc).
func (g *Grammar) precedence(t Sym, rule RuleID) (Assoc, Reason) {
	switch token, level := &g.Symbols[t], g.RuleLevel(rule); {
	case level == 0 || token.Level == 0:
		return NoAssoc, ByShift
	case level > token.Level:
		return Left, ByLevel
	case level < token.Level:
		return Right, ByLevel
	default:
		return token.Assoc, ByAssoc
	}
}

// settleAsGoyacc makes one pass. A rule that does not beat the shift is out for good, even if a later one does,
// and a later rule can beat an error made by %nonassoc as it would the shift.
func (g *Grammar) settleAsGoyacc(t Sym, shift Action, rules []RuleID) Decision {
	d := Decision{Terminal: t, Winner: shift, Losses: make([]Loss, 0, len(rules))}
	for len(rules) > 0 && d.Winner.Kind != None {
		reduce := Action{Kind: Reduce, Rule: rules[0]}
		assoc, reason := g.precedence(t, reduce.Rule)
		if d.Winner == shift && (assoc == Left || assoc == Nonassoc) {
			d.Losses = append(d.Losses, Loss{shift, reduce, reason})
		}
		switch assoc {
		case Left:
			d.Winner = Action{}
			continue // the rule goes on to meet those after it
		case Nonassoc:
			d.Winner = Action{Kind: Reject}
		case NoAssoc:
			reason = ByShift
		}
		d.Losses, rules = append(d.Losses, Loss{reduce, shift, reason}), rules[1:]
	}
	if len(rules) > 0 {
		d.Winner = Action{Kind: Reduce, Rule: slices.Min(rules)}
	}
	for _, id := range rules {
		if id != d.Winner.Rule {
			d.Losses = append(d.Losses, Loss{Action{Kind: Reduce, Rule: id}, d.Winner, ByOrder})
		}
	}
	return d
}

// settleAsBison lets precedence go first, for as long as the shift stands.
// Of what is left an error made by %nonassoc wins, then the shift, then the first rule.
func (g *Grammar) settleAsBison(t Sym, shift Action, rules []RuleID) Decision {
	d := Decision{Terminal: t, Winner: shift, Losses: make([]Loss, 0, len(rules))}
	standing := make([]Action, 0, 4)
	for _, id := range rules {
		reduce := Action{Kind: Reduce, Rule: id}
		assoc, reason := g.precedence(t, id)
		if d.Winner.Kind == None || d.Winner.Kind == Reject {
			assoc = NoAssoc
		}
		switch assoc {
		case NoAssoc:
			standing = append(standing, reduce)
		case Left:
			standing = append(standing, reduce)
			d.Winner, d.Losses = Action{}, append(d.Losses, Loss{shift, reduce, reason})
		case Right:
			d.Losses = append(d.Losses, Loss{reduce, shift, reason})
		case Nonassoc:
			d.Winner, d.Losses = Action{Kind: Reject}, append(d.Losses, Loss{shift, reduce, reason}, Loss{reduce, shift, reason})
		}
	}
	for i, reduce := range standing {
		switch {
		case d.Winner == shift && shift.Kind != None:
			d.Losses = append(d.Losses, Loss{reduce, shift, ByShift})
		case i > 0:
			d.Losses = append(d.Losses, Loss{reduce, standing[0], ByOrder})
		case d.Winner.Kind == Reject:
			d.Losses = append(d.Losses, Loss{reduce, d.Winner, ByAssoc})
		default:
			d.Winner = reduce
		}
	}
	return d
}

// Rivals returns the reductions of s in the order in which they meet a shift. For Bison that is the order
// of the rules. goyacc takes the kernel's first, and then the empty ones as its closure finds them.
func (g *Grammar) Rivals(s *State) []Reduction {
	isEmpty := func(r Reduction) bool { return len(g.Rules[r.Rule].RHS) == 0 }
	if !g.AsGoyacc || len(s.Reductions) < 2 || !slices.ContainsFunc(s.Reductions, isEmpty) {
		return s.Reductions
	}
	rivals := make([]Reduction, 0, len(s.Reductions))
	for _, item := range g.Closure(s.Kernel) {
		if g.After(item) != NoSym {
			continue
		}
		if i, found := slices.BinarySearchFunc(s.Reductions, item.Rule, func(r Reduction, id RuleID) int { return int(r.Rule - id) }); found {
			rivals = append(rivals, s.Reductions[i])
		}
	}
	return rivals
}

// A Departure is a terminal on which Bison's parser would not do what goyacc's does.
type Departure struct {
	State    StateID
	Decision *Decision // goyacc's
	Bison    Action
}

// Departures returns where Bison would settle the automaton otherwise. There are none unless a.AsGoyacc.
func (a *Automaton) Departures() (departures []Departure) {
	for id := range a.States {
		s := &a.States[id]
		for i := 0; a.AsGoyacc && len(s.Reductions) > 1 && i < len(s.Decisions); i++ {
			d := &s.Decisions[i]
			bison := a.settleAsBison(d.Terminal, s.shift(d.Terminal), appendRulesOn(nil, s.Reductions, d.Terminal))
			if bison.Winner != d.Winner {
				departures = append(departures, Departure{StateID(id), d, bison.Winner})
			}
		}
	}
	return departures
}

// Resettle makes the decision of s on t anew under g, which may differ from the grammar of s in precedence.
func (g *Grammar) Resettle(s *State, t Sym) Decision {
	return g.settleWithout(s.IsDropped, t, s.shift(t), appendRulesOn(make([]RuleID, 0, 4), g.Rivals(s), t))
}

// settle makes every state's decisions and default, unless spend refuses their size.
func (a *Automaton) settle(spend func(size int) bool) bool {
	a.Reduced = make([]bool, len(a.Rules))
	operators := newOperators(a)
	contested, scratch := bitset.New(a.Terminals), bitset.New(a.Terminals)
	for i := range a.States {
		s := &a.States[i]
		s.Decisions, s.Default = nil, NoRule
		if len(s.Reductions) == 0 {
			continue
		}
		if len(s.Reductions) > 1 || len(s.Shifts) > 0 || s.Accepts {
			s.findContested(contested, scratch)
			if !spend(4 * contested.Len() * (1 + len(s.Reductions))) {
				return false
			}
			a.decide(s, contested, operators.dropper(StateID(i)))
		}
		s.chooseDefault(scratch, a.Reduced)
	}
	return true
}

// findContested sets contested to the terminals on which s has several actions. The other set is scratch space.
func (s *State) findContested(contested, taken bitset.Set) {
	clear(taken)
	clear(contested)
	for _, e := range s.Shifts {
		taken.Add(int(e.Sym))
	}
	if s.Accepts {
		taken.Add(int(End))
	}
	for _, r := range s.Reductions {
		for i, word := range r.Lookahead {
			contested[i] |= taken[i] & word
			taken[i] |= word
		}
	}
}

func (a *Automaton) decide(s *State, contested bitset.Set, isDropped func(Sym, Action) bool) {
	s.Decisions = slices.Grow(s.Decisions, contested.Len())
	if contested.Len() == 0 {
		return
	}
	rivals, rules := a.Rivals(s), make([]RuleID, 0, 4)
	for t := range contested.All() {
		rules = appendRulesOn(rules[:0], rivals, Sym(t))
		s.Decisions = append(s.Decisions, a.settleWithout(isDropped, Sym(t), s.shift(Sym(t)), rules))
	}
}

// appendRulesOn appends the rules of those reductions that t may follow.
func appendRulesOn(rules []RuleID, reductions []Reduction, t Sym) []RuleID {
	for _, r := range reductions {
		if r.Lookahead.Has(int(t)) {
			rules = append(rules, r.Rule)
		}
	}
	return rules
}

// chooseDefault makes goyacc's choice: the rule that won the most terminals, and of equals the one
// that won the earliest. It marks the rules that won any. The set is scratch space.
func (s *State) chooseDefault(won bitset.Set, reduced []bool) {
	most, earliest := 0, 0
	for _, r := range s.Reductions {
		clear(won)
		copy(won, r.Lookahead)
		for i := range s.Decisions {
			if d := &s.Decisions[i]; d.Winner != (Action{Kind: Reduce, Rule: r.Rule}) {
				won.Remove(int(d.Terminal))
			}
		}
		if first, ok := won.Min(); ok {
			reduced[r.Rule] = true
			if count := won.Len(); count > most || count == most && first < earliest {
				s.Default, most, earliest = r.Rule, count, first
			}
		}
	}
	if onError := s.Action(Error).Kind; onError == Shift || onError == Reject {
		s.Default = NoRule
	}
}
