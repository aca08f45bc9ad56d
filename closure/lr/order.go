package lr

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// An Order says when a top-down search of the grammar, as it is written, would try a plain rule.
//
// Two trees of one symbol, from one place, are compared by Rank, and then from left to right: at each
// symbol first by the Picks before it, and then by its own trees. So a choice inside an earlier child
// counts before a later option. Left recursion, direct or not, is read as an operand and then a list
// of the rules that extend it.
type Order struct {
	Rank    int    // of its alternative, among all those of the grammar; lower is tried first
	Picks   []Pick // the options and groups that were written out, in the order in which the search meets them
	Extends bool   // its first symbol is its left side, or leads back to that by first symbols
	IsLazy  bool   // with Extends: stopping comes before one more

	// Where the last symbol of a rule is compared, an extension of that symbol whose Level is not 0 and is
	// below the rule's Least comes after stopping, and after any other. See [Operator].
	Level, Least int
}

// A Pick is the way that a plain rule takes through an option, a group or an %inline rule.
type Pick struct {
	Before int // how many symbols of the rule come before it
	Way    int // lower is tried first
}

// isBefore reports whether one rule is tried before another, if their symbols have the same trees.
func (o Order) isBefore(other Order) bool {
	byWay := func(a, b Pick) int { return cmp.Compare(a.Way, b.Way) }
	return cmp.Or(cmp.Compare(o.Rank, other.Rank), slices.CompareFunc(o.Picks, other.Picks, byWay)) < 0
}

// Orders returns the order of each rule.
func (g *Grammar) Orders() []Order {
	orders, group := make([]Order, len(g.Rules)), g.leftRecursions()
	for id := range g.Rules {
		rule, order := &g.Rules[id], &orders[id]
		order.Extends = len(rule.RHS) > 0 && group[rule.RHS[0]] == group[rule.LHS]
		if order.Least = rule.Operator.Least; rule.isExtension() {
			order.Level = rule.Operator.Level
		}
		if helper := g.Symbols[rule.LHS].Helper; helper != nil {
			order.IsLazy = helper.IsLazy && order.Extends && rule.RHS[0] == rule.LHS
		}
		if !g.IsMidRule(RuleID(id)) {
			order.Picks = appendPicks(nil, rule.Written().Pieces, 0)
		}
	}
	g.rank(orders)
	return orders
}

// leftRecursions numbers the symbols, so that two have one number if each leads to the other by first symbols.
func (g *Grammar) leftRecursions() []int32 {
	startsWith := make(digraph.Graph, len(g.Symbols))
	for id := range g.Rules {
		if rule := &g.Rules[id]; len(rule.RHS) > 0 {
			startsWith[rule.LHS] = append(startsWith[rule.LHS], int32(rule.RHS[0]))
		}
	}
	group := make([]int32, len(g.Symbols))
	for component := range startsWith.Components() {
		for _, s := range component {
			group[s] = component[0]
		}
	}
	return group
}

// rank numbers the alternatives by their %dprec, highest first, and then by their places in the file.
// In a rule with levels, a suffix operator comes after those that go on to take an operand.
func (g *Grammar) rank(orders []Order) {
	ids := make([]RuleID, len(g.Rules))
	for id := range ids {
		ids[id] = RuleID(id)
	}
	slices.SortStableFunc(ids, func(a, b RuleID) int {
		x, y := &g.Rules[a], &g.Rules[b]
		return cmp.Or(cmp.Compare(y.dprec(), x.dprec()), cmp.Compare(x.suffixes(), y.suffixes()), cmp.Compare(x.Span.Start, y.Span.Start))
	})
	ranks := map[*lower.Alternative]int{}
	for rank, id := range ids {
		if written := g.Rules[id].Written().Taken; written != nil && !g.IsMidRule(id) {
			if _, known := ranks[written]; !known {
				ranks[written] = rank
			}
			rank = ranks[written]
		}
		orders[id].Rank = rank
	}
}

// suffixes is 1 for a suffix operator, and else 0.
func (r *Rule) suffixes() int {
	if r.isExtension() && r.Operator.Least == 0 {
		return 1
	}
	return 0
}

func (r *Rule) dprec() int {
	if written := r.Written().Taken; written != nil {
		return written.Source.Dprec.Value
	}
	return 0
}

// appendPicks appends those in some pieces, which start after so many symbols of their rule.
func appendPicks(picks []Pick, pieces []lower.Piece, before int) []Pick {
	for _, p := range pieces {
		if p.Kind == lower.Option || len(p.Alternatives) > 1 {
			picks = append(picks, Pick{Before: before, Way: p.Way()})
		}
		picks = appendPicks(picks, p.Pieces, before)
		before += p.Length
	}
	return picks
}
