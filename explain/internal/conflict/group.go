package conflict

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// A Group is the conflicts that have one cause, and that one change would remove.
type Group struct {
	Cause     Cause
	Conflicts []*Conflict // by state, then by token
	Best      *Conflict   // the one with the simplest examples
	Fixes     []*Fix      // alternatives, each of which removes the whole group; those that lose input come last

	// Operand is a nonterminal whose operators lack a precedence, or NoSym if the cause is another.
	Operand lr.Sym

	isPastLimit bool // not all fixes were tried
}

// A groupKey is what the conflicts of a group have in common: for operators only their operand,
// and otherwise the nonterminals that the two actions would finish.
type groupKey struct {
	cause    Cause
	operand  lr.Sym
	finished [2]lr.Sym // NoSym for a shift
	isChoice bool
	isPair   bool // only two actions compete, or it needs no fix that could tell
	isTwin   bool // they reduce by rules that are spelled alike
}

// rules returns those that the conflicts of g could reduce.
func (g *Group) rules() (rules []lr.RuleID) {
	for _, c := range g.Conflicts {
		rules = append(rules, c.Rules()...)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func (an *Analysis) group() {
	groups, byPlace := map[groupKey]*Group{}, map[string]*Group{}
	sameText := partition{}
	for _, c := range an.Conflicts {
		key := an.groupKey(c)
		g := groups[key]
		if g == nil {
			g = &Group{Cause: c.Cause, Operand: key.operand}
			groups[key], an.Groups = g, append(an.Groups, g)
		}
		g.Conflicts = append(g.Conflicts, c)
		// A rule with parameters has its conflicts once for each argument.
		if place := an.writtenAt(c, key); byPlace[place] != nil {
			sameText.unite(byPlace[place], g)
		} else if place != "" {
			byPlace[place] = g
		}
	}
	parts := sameText.parts(an.Groups)
	an.Groups = nil
	for _, part := range parts {
		an.Groups = append(an.Groups, an.joined(part))
	}
	an.sortGroups()
}

func (an *Analysis) sortGroups() {
	slices.SortStableFunc(an.Groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.section(), b.section()), cmp.Compare(len(b.Conflicts), len(a.Conflicts)))
	})
}

// joined returns one group with the conflicts of several that have one cause.
func (an *Analysis) joined(groups []*Group) *Group {
	all := &Group{Cause: groups[0].Cause, Operand: lr.NoSym}
	for _, g := range groups {
		all.Conflicts = append(all.Conflicts, g.Conflicts...)
		if all.Operand == lr.NoSym {
			all.Operand = g.Operand
		}
	}
	slices.SortFunc(all.Conflicts, func(a, b *Conflict) int { return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(a.Token, b.Token)) })
	isOtherKind := func(c *Conflict) bool { return (an.operand(c) == lr.NoSym) != (all.Operand == lr.NoSym) }
	all.Best = an.best(slices.DeleteFunc(slices.Clone(all.Conflicts), isOtherKind))
	return all
}

// writtenAt describes a conflict by where the rules of its state and its actions are in the grammar. It is "" for a report.
func (an *Analysis) writtenAt(c *Conflict, key groupKey) string {
	if an.Report != nil {
		return ""
	}
	var kernel, reduced []int
	for _, item := range an.States[c.State].Kernel {
		kernel = append(kernel, an.RuleSpan(item.Rule).Start)
	}
	for _, at := range c.Pair {
		if action := c.Examples[at].Action; action.Kind == lr.Reduce {
			reduced = append(reduced, an.RuleSpan(action.Rule).Start)
		}
	}
	slices.Sort(kernel)
	slices.Sort(reduced)
	return fmt.Sprint(key.cause, key.operand == lr.NoSym, key.isChoice, key.isPair, key.isTwin, slices.Compact(kernel), reduced)
}

// twins returns the two rules of a conflict if they have the same symbols on both sides.
func (an *Analysis) twins(c *Conflict) (first, second *lr.Rule, ok bool) {
	a, b := c.Examples[c.Pair[0]].Action, c.Examples[c.Pair[1]].Action
	if a.Kind != lr.Reduce || b.Kind != lr.Reduce {
		return nil, nil, false
	}
	first, second = &an.Rules[a.Rule], &an.Rules[b.Rule]
	return first, second, first.LHS == second.LHS && slices.Equal(first.RHS, second.RHS)
}

func (an *Analysis) groupKey(c *Conflict) groupKey {
	key := groupKey{cause: c.Cause, operand: an.operand(c), finished: [2]lr.Sym{lr.NoSym, lr.NoSym}, isChoice: c.IsChoice, isPair: c.IsChoice || len(c.Examples) == 2}
	_, _, key.isTwin = an.twins(c)
	for i, at := range c.Pair {
		if action := c.Examples[at].Action; action.Kind == lr.Reduce && key.operand == lr.NoSym {
			key.finished[i] = an.Rules[action.Rule].LHS
		}
	}
	slices.Sort(key.finished[:])
	return key
}

// operand returns N if c asks which of two operators gets an N: a rule for an N that
// ends with one is finished, and the token could make that last N longer.
func (an *Analysis) operand(c *Conflict) lr.Sym {
	if c.Cause != Ambiguity || !c.HasShift() || len(c.Examples) != 2 || !extendsLastSymbol(c.Examples[0].Tree) {
		return lr.NoSym
	}
	rule := &an.Rules[c.Examples[1].Action.Rule]
	if len(rule.RHS) < 2 || !an.standsFor(rule.RHS[len(rule.RHS)-1], rule.LHS) {
		return lr.NoSym
	}
	return rule.RHS[len(rule.RHS)-1]
}

// extendsLastSymbol reports whether the symbol before the dot is the first of its rule.
func extendsLastSymbol(root *tree.Node) (isFirst bool) {
	depth := 0
	for v := range root.Walk() {
		if v.IsDot {
			break
		}
		if !v.Expanded {
			isFirst = v.Depth > depth
		}
		depth = v.Depth
	}
	return isFirst
}

// standsFor reports whether outer is inner, or derives it by rules of one symbol.
func (an *Analysis) standsFor(outer, inner lr.Sym) bool {
	found := []lr.Sym{outer}
	for i := 0; i < len(found); i++ {
		if found[i] == inner {
			return true
		}
		for _, id := range an.RulesOf[found[i]] {
			if rhs := an.Rules[id].RHS; len(rhs) == 1 && !an.IsTerminal(rhs[0]) && !slices.Contains(found, rhs[0]) {
				found = append(found, rhs[0])
			}
		}
	}
	return false
}

// best returns the conflict with the smallest trees, unless one of the next few has a sentence that reaches it and it has none.
func (an *Analysis) best(conflicts []*Conflict) *Conflict {
	const few = 8
	ranks := map[*Conflict]int{}
	for _, c := range conflicts {
		ranks[c] = c.obscurity()
	}
	ranked := slices.SortedStableFunc(slices.Values(conflicts), func(a, b *Conflict) int { return cmp.Compare(ranks[a], ranks[b]) })
	return ranked[max(slices.IndexFunc(ranked[:min(len(ranked), few)], func(c *Conflict) bool { return an.Trial(c) != nil }), 0)]
}

// obscurity ranks conflicts as illustrations of their group, by the size of their trees.
func (c *Conflict) obscurity() (nodes int) {
	const unhelpful = 1000
	if c.IsCutOff || c.Token == lr.Error || c.Token == lr.End {
		nodes = unhelpful
	}
	for _, e := range c.Examples {
		for range e.Tree.Walk() {
			nodes++
		}
	}
	return nodes
}
