// Package order applies the rule of written order to derivations that are drawn from a grammar
// and not parsed from a text: it says which of two wins, and finds alternatives that never do.
package order

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// A Tree is a derivation. A leaf that is a nonterminal stands for any text of that, the same in both of two trees.
type Tree struct {
	Symbol   lr.Sym
	Rule     lr.RuleID // NoRule for a leaf
	Children []*Tree
}

// Leaf returns a symbol that is not expanded.
func Leaf(symbol lr.Sym) *Tree { return &Tree{Symbol: symbol, Rule: lr.NoRule} }

// A Verdict says which of two trees comes first, and why.
type Verdict struct {
	IsFirst bool // the first of the two wins
	Reason  Reason

	// Winner and Loser are the rules at which the trees first differ. One is NoRule if a list ends there in its tree.
	Winner, Loser lr.RuleID
}

// A Reason is a clause of the rule of written order. Its value is its name in JSON.
type Reason string

// The reasons.
const (
	Unknown       Reason = "unknown" // it depends on the text of a leaf
	ByAlternative Reason = "alternative"
	ByOption      Reason = "option" // or by the alternatives of a group, within one alternative of a rule
	ByList        Reason = "list"   // one more item comes before stopping, or after it if the list is lazy
	ByLevel       Reason = "level"  // the loser puts a looser operator into the last operand of a tighter one
)

// A Ranking compares the trees of one grammar.
type Ranking struct {
	*lr.Grammar
	orders []lr.Order
}

// NewRanking returns the ranking of a grammar.
func NewRanking(g *lr.Grammar) *Ranking { return &Ranking{g, g.Orders()} }

// Compare ranks two trees of one symbol that start at one place. The verdict is zero if they are the same.
func (r *Ranking) Compare(a, b *Tree) Verdict { return r.compare(a, b, lr.NoRule) }

// compare is told the rule whose last symbol the trees are, if any.
func (r *Ranking) compare(a, b *Tree, operator lr.RuleID) Verdict {
	spineA, spineB := r.spine(a), r.spine(b)
	for i := range max(len(spineA), len(spineB)) {
		x, y := Leaf(lr.NoSym), Leaf(lr.NoSym) // for a spine that has ended
		if i < len(spineA) {
			x = spineA[i]
		}
		if i < len(spineB) {
			y = spineB[i]
		}
		var v Verdict
		switch isLooseX, isLooseY := r.isTooLoose(x, operator), r.isTooLoose(y, operator); {
		case isLooseX != isLooseY:
			v = verdict(isLooseY, ByLevel, x, y)
		case i >= len(spineA):
			v = verdict(r.orders[y.Rule].IsLazy, ByList, x, y)
		case i >= len(spineB):
			v = verdict(!r.orders[x.Rule].IsLazy, ByList, x, y)
		case x.Rule != lr.NoRule && y.Rule != lr.NoRule:
			v = r.compareRules(x, y)
		case x.Rule != y.Rule || x.Symbol != y.Symbol:
			v.Reason = Unknown
		}
		if v.Reason != "" {
			return v
		}
	}
	return Verdict{}
}

func verdict(isFirst bool, reason Reason, a, b *Tree) Verdict {
	if !isFirst {
		a, b = b, a
	}
	return Verdict{isFirst, reason, a.Rule, b.Rule}
}

// spine reads a tree as an operand, and then the rules that extend it.
func (r *Ranking) spine(t *Tree) []*Tree {
	spine := []*Tree{t}
	for t.Rule != lr.NoRule && r.orders[t.Rule].Extends {
		t = t.Children[0]
		spine = append(spine, t)
	}
	slices.Reverse(spine)
	return spine
}

func (r *Ranking) isTooLoose(t *Tree, operator lr.RuleID) bool {
	if t.Rule == lr.NoRule || operator == lr.NoRule || t.Symbol != r.Rules[operator].LHS {
		return false
	}
	order := &r.orders[t.Rule]
	return order.Extends && order.Level != 0 && order.Level < r.orders[operator].Least
}

// compareRules compares two members of spines, without what they extend.
func (r *Ranking) compareRules(a, b *Tree) Verdict {
	orderA, orderB := &r.orders[a.Rule], &r.orders[b.Rule]
	if orderA.Rank != orderB.Rank {
		return verdict(orderA.Rank < orderB.Rank, ByAlternative, a, b)
	}
	picksA, picksB := orderA.Picks, orderB.Picks
	for i := 0; ; i++ {
		for ; len(picksA) > 0 && len(picksB) > 0 && picksA[0].Before == i; picksA, picksB = picksA[1:], picksB[1:] {
			if picksA[0].Way != picksB[0].Way {
				return verdict(picksA[0].Way < picksB[0].Way, ByOption, a, b)
			}
		}
		if i == len(a.Children) || i == len(b.Children) {
			return Verdict{}
		}
		if i == 0 && orderA.Extends {
			continue
		}
		operator := lr.NoRule
		if i == len(a.Children)-1 {
			operator = a.Rule
		}
		if v := r.compare(a.Children[i], b.Children[i], operator); v.Reason != "" {
			return v
		}
	}
}
