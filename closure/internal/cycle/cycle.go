// Package cycle finds the ways in which a parser can run for ever without consuming a token.
// It does no I/O.
//
// Such a run either keeps its stack within bounds, and then some nonterminal derives itself,
// or grows it, and then the automaton has a loop of edges whose symbols can all be empty.
// [Find] looks for those two shapes. They are needed for an endless run but do not always
// give one, since precedence may cut the loop; [Check] asks the settled tables.
package cycle

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// A Cycle is a way round that consumes no token.
type Cycle struct {
	// Grows tells a loop of edges, which deepens the stack, from a nonterminal that derives itself.
	Grows bool

	// Symbols label the edges of the loop, or else each derives the next and the last the first.
	Symbols []lr.Sym

	// Items holds, for each of the symbols, a rule that takes the cycle on. In a loop of edges the dot
	// is after the symbol; otherwise the rule is the symbol's own, and the dot is before the next symbol.
	Items []lr.Item
}

// Find returns one cycle for each group of rules that has any. The terminals for
// which isFree holds can be passed without consuming a token.
func Find(a *lr.Automaton, isFree func(terminal lr.Sym) bool) []Cycle {
	empty := a.Derives(isFree)
	// One rule can make cycles of both shapes, and a loop in each of the contexts that it is used in.
	var cycles []Cycle
	named := map[lr.RuleID]bool{}
	for _, c := range append(derivationCycles(a.Grammar, empty), edgeCycles(a, empty)...) {
		if !slices.ContainsFunc(c.Items, func(item lr.Item) bool { return named[item.Rule] }) {
			cycles = append(cycles, c)
		}
		for _, item := range c.Items {
			named[item.Rule] = true
		}
	}
	return cycles
}

// soleDots calls visit with each place in a rule whose symbol is a nonterminal with only empty ones beside it.
func soleDots(g *lr.Grammar, id lr.RuleID, empty []bool, visit func(dot int)) {
	rhs := g.Rules[id].RHS
	isSolid := func(s lr.Sym) bool { return !empty[s] }
	solid := slices.IndexFunc(rhs, isSolid)
	if solid >= 0 && slices.ContainsFunc(rhs[solid+1:], isSolid) {
		return
	}
	for dot, s := range rhs {
		if !g.IsTerminal(s) && (solid < 0 || dot == solid) {
			visit(dot)
		}
	}
}

func derivationCycles(g *lr.Grammar, empty []bool) (cycles []Cycle) {
	derives := make(digraph.Graph, len(g.Symbols))
	for id := range lr.RuleID(len(g.Rules)) {
		rule := &g.Rules[id]
		soleDots(g, id, empty, func(dot int) { derives[rule.LHS] = append(derives[rule.LHS], int32(rule.RHS[dot])) })
	}
	reachable := sync.OnceValue(g.Reachable)
	for _, nodes := range derives.Cycles() {
		if !reachable()[nodes[0]] {
			continue
		}
		c := Cycle{Symbols: make([]lr.Sym, len(nodes)), Items: make([]lr.Item, len(nodes))}
		for i, node := range nodes {
			c.Symbols[i] = lr.Sym(node)
			for _, id := range slices.Backward(g.RulesOf[node]) {
				soleDots(g, id, empty, func(dot int) {
					if g.Rules[id].RHS[dot] == lr.Sym(nodes[(i+1)%len(nodes)]) {
						c.Items[i] = lr.Item{Rule: id, Dot: int32(dot)}
					}
				})
			}
		}
		cycles = append(cycles, c)
	}
	return cycles
}

func edgeCycles(a *lr.Automaton, empty []bool) (cycles []Cycle) {
	for _, states := range a.EmptyEdges(empty).Cycles() {
		c := Cycle{Grows: true}
		for _, q := range states {
			c.Symbols = append(c.Symbols, a.States[q].Symbol)
			c.Items = append(c.Items, recursiveItem(a, &a.States[q], empty))
		}
		cycles = append(cycles, c)
	}
	return cycles
}

// recursiveItem picks the item of a state in a loop that best shows it: one that has
// consumed nothing so far, and still has a nonterminal to come.
func recursiveItem(a *lr.Automaton, state *lr.State, empty []bool) lr.Item {
	for _, item := range state.Kernel {
		rhs := a.Rules[item.Rule].RHS
		if !slices.ContainsFunc(rhs[:item.Dot], func(s lr.Sym) bool { return !empty[s] }) &&
			slices.ContainsFunc(rhs[item.Dot:], func(s lr.Sym) bool { return !a.IsTerminal(s) }) {
			return item
		}
	}
	return state.Kernel[0]
}

// maxNamed keeps the report of a long cycle short.
const maxNamed = 8

// Report adds an error for c, at the first of its rules.
func (c Cycle) Report(g *lr.Grammar, diags *diag.List) *diag.Diagnostic {
	var names []string
	for _, s := range c.Symbols {
		names = append(names, g.Symbols[s].Name)
	}
	names = english.Abridge(names, maxNamed)
	var rules []lr.RuleID
	for _, item := range c.Items {
		rules = append(rules, item.Rule)
	}
	if c.Grows {
		return report(g, rules, diags, "%s can be passed again and again without consuming a token", strings.Join(names, " ")).
			Fixf("make the rule consume a token before it recurses")
	}
	return report(g, rules, diags, "%s derives itself without consuming a token: %s -> %[1]s", names[0], strings.Join(names, " -> ")).
		Fixf("make each round consume a token; a list of things that can be empty needs a separator")
}

// report adds an error at the first rule, with a note at each of the others.
func report(g *lr.Grammar, rules []lr.RuleID, diags *diag.List, format string, args ...any) *diag.Diagnostic {
	d := diags.Errorf(g.RuleSpan(rules[0]), "empty-cycle", format, args...)
	for i, id := range rules {
		if i > 0 && len(d.Notes) < maxNamed && !slices.Contains(rules[:i], id) {
			d.Notef(g.RuleSpan(id), "the cycle goes on through %s", g.RuleText(id))
		}
	}
	return d
}
