package lr

import (
	"math"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// A rule with > between its alternatives has levels of operators, the tightest first. Its meaning is that of
// precedence climbing: the last operand of an operator takes all the tighter operators that follow it, and no others.
//
// That is a preference among trees (see [Order]), and so refuses no sentence. The automaton is that of the rules
// as they stand, less the actions that lead only to trees which could not be preferred. In the state after "e '+' e":
//   - Going on is dropped for a terminal that starts only looser operators, unless e may stand in some other rule here.
//   - Reducing is dropped for a terminal that starts only tighter ones, unless it can also follow e in some other rule.
//
// What is left is a conflict, or under %glr-parser a choice.

// An Operator is the place of an alternative among the levels of its rule.
type Operator struct {
	Level int // from 1 for the loosest

	// Least is the loosest level that its last part may hold, if that part is its left side itself. Otherwise it is 0.
	Least int
}

// isExtension reports whether a rule with a level starts with its left side, as binary and suffix operators do.
func (r *Rule) isExtension() bool { return r.Operator.Level > 0 && len(r.RHS) > 1 && r.RHS[0] == r.LHS }

// isOpen reports whether a rule with a level ends with its left side, as binary and prefix operators do.
func (r *Rule) isOpen() bool {
	return r.Operator.Level > 0 && len(r.RHS) > 1 && r.RHS[len(r.RHS)-1] == r.LHS
}

// resolveOperators gives levels to the rules of each nonterminal that has them. Those take no precedence from their tokens.
func (r *resolver) resolveOperators() {
	for id := 0; r.plain.Rules != nil && id < len(r.Rules); id++ {
		rule := &r.Rules[id]
		written := rule.Written()
		if written.Taken == nil || written.Taken.Level == 0 || r.IsMidRule(RuleID(id)) {
			continue
		}
		source := written.Taken.Source
		rule.Operator.Level = written.Taken.Level
		if rule.isOpen() && written.Pieces[len(written.Pieces)-1].IsSymbol() {
			rule.Operator.Least = rule.Operator.Level + 1
			if source.Assoc.Text == "right" {
				rule.Operator.Least--
			}
		}
		if source.Prec.Text == "" {
			rule.Prec = NoSym
		}
	}
}

// operators holds what is needed to drop the actions that levels rule out.
type operators struct {
	*Automaton
	firsts  *FirstSets
	follows map[Sym]bitset.Set // by nonterminal with levels, the terminals that follow it other than as its own operators
	least   []int              // by state after such a nonterminal, the loosest level that it may hold there
}

// newOperators returns nil for a grammar without levels.
func newOperators(a *Automaton) *operators {
	if !slices.ContainsFunc(a.Rules, func(r Rule) bool { return r.Operator.Level > 0 }) {
		return nil
	}
	o := &operators{Automaton: a, firsts: NewFirstSets(a.Grammar), follows: map[Sym]bitset.Set{}}
	o.least = slices.Repeat([]int{math.MaxInt}, len(a.States))
	startsOf := o.firsts.startsWith().Reverse()
	for e, rules := range a.RulesOf {
		if slices.ContainsFunc(rules, func(id RuleID) bool { return a.Rules[id].isOpen() }) {
			o.follows[Sym(e)] = o.otherFollow(Sym(e))
			o.findLeast(Sym(e), digraph.Reached([]int32{int32(e)}, startsOf))
		}
	}
	return o
}

// otherFollow returns the terminals that can follow e, if it is never the left operand of one of its operators.
func (o *operators) otherFollow(e Sym) bitset.Set {
	ends := make(digraph.Graph, len(o.Symbols))
	for id := range o.Rules {
		rule := &o.Rules[id]
		for _, s := range slices.Backward(rule.RHS) {
			if ends[s] = append(ends[s], int32(rule.LHS)); !o.Nullable[s] {
				break
			}
		}
	}
	follow, canEndWithE := bitset.New(o.Terminals), digraph.Reached([]int32{int32(e)}, ends)
	for id := range o.Rules {
		rule := &o.Rules[id]
		for dot, s := range rule.RHS {
			if canEndWithE[s] && (dot > 0 || rule.LHS != e || !rule.isExtension()) {
				follow.Union(o.firsts.Of(rule.RHS[dot+1:]))
			}
		}
	}
	return follow
}

// findLeast fills least for the states after e, given the symbols that can start with e.
func (o *operators) findLeast(e Sym, startsWithE []bool) {
	for p := range o.States {
		after := o.States[p].Next(e)
		if after == NoState {
			continue
		}
		for _, item := range o.States[p].Kernel {
			rule := &o.Rules[item.Rule]
			if s := o.After(item); s == e && rule.LHS == e && int(item.Dot) == len(rule.RHS)-1 {
				o.least[after] = min(o.least[after], rule.Operator.Least)
			} else if s != NoSym && startsWithE[s] {
				o.least[after] = 0
			}
		}
	}
}

// A goingOn is a kernel item that is not finished.
type goingOn struct {
	level int        // of its operator, or 0 if it is not just past the left operand of one
	first bitset.Set // nil if it can finish with no more terminals
}

// dropper returns a function that says which of a state's actions on a terminal are dropped. It is nil if none can be.
func (o *operators) dropper(id StateID) func(t Sym, action Action) bool {
	if o == nil || o.follows[o.States[id].Symbol] == nil {
		return nil
	}
	s := &o.States[id]
	var items []goingOn
	for _, item := range s.Kernel {
		rule := &o.Rules[item.Rule]
		rest := rule.RHS[item.Dot:]
		if len(rest) == 0 {
			continue
		}
		var next goingOn
		if slices.ContainsFunc(rest, func(s Sym) bool { return !o.Nullable[s] }) {
			next.first = o.firsts.Of(rest)
			if item.Dot == 1 && rule.isExtension() {
				next.level = rule.Operator.Level
			}
		}
		items = append(items, next)
	}
	return func(t Sym, action Action) bool {
		loosest, tightest, hasOthers := math.MaxInt, 0, false
		for _, next := range items {
			if next.level == 0 {
				hasOthers = hasOthers || next.first == nil || next.first.Has(int(t))
			} else if next.first.Has(int(t)) {
				loosest, tightest = min(loosest, next.level), max(tightest, next.level)
			}
		}
		if tightest == 0 {
			return false
		}
		if action.Kind != Reduce || len(o.Rules[action.Rule].RHS) == 0 {
			return !hasOthers && tightest < o.least[id]
		}
		rule := &o.Rules[action.Rule]
		return rule.isOpen() && loosest >= rule.Operator.Least && !o.follows[s.Symbol].Has(int(t))
	}
}

// settleWithout is [Grammar.Settle] for the actions that levels do not drop. The others are among the losses.
func (g *Grammar) settleWithout(isDropped func(Sym, Action) bool, t Sym, shift Action, rules []RuleID) Decision {
	if isDropped == nil {
		return g.Settle(t, shift, rules)
	}
	var dropped []Action
	if shift.Kind != None && isDropped(t, shift) {
		dropped, shift = append(dropped, shift), Action{}
	}
	rules = slices.DeleteFunc(rules, func(id RuleID) bool {
		reduce := Action{Kind: Reduce, Rule: id}
		if !isDropped(t, reduce) {
			return false
		}
		dropped = append(dropped, reduce)
		return true
	})
	d := g.Settle(t, shift, rules)
	for _, action := range dropped {
		d.Losses = append(d.Losses, Loss{action, d.Winner, ByOperators})
	}
	return d
}

// IsDropped reports whether the levels of a rule have taken an action on t out of s.
func (s *State) IsDropped(t Sym, action Action) bool {
	d := s.Decision(t)
	return d != nil && slices.ContainsFunc(d.Losses, func(l Loss) bool { return l.Action == action && l.Reason == ByOperators })
}
