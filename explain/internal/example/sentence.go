package example

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// A derivation is the smallest way in which a symbol derives terminals.
type derivation struct {
	tokens, nodes int // a rule that loses a conflict counts as more tokens, unless it derives none
	rule          lr.RuleID
}

// maxNodes bounds the smallest derivation of a symbol, which can double with each rule of
// a grammar. A larger one gives no sentence, and if it is empty it is shown as its top node alone.
const maxNodes = 1000

// loserTokens steers sentences away from rules that the parser may not take.
const loserTokens = 3

// losers reports for each rule whether an earlier one beats it anywhere.
func (g *graph) losers() []bool {
	loses := make([]bool, len(g.Rules))
	for id := range g.states {
		for _, d := range g.states[id].Decisions {
			for _, loss := range d.Losses {
				if loss.Reason == lr.ByOrder {
					loses[loss.Action.Rule] = true
				}
			}
		}
	}
	return loses
}

// smallestDerivations is Knuth's generalisation of Dijkstra's algorithm:
// a rule is priced when the last symbol of its right side is.
func (g *graph) smallestDerivations() []derivation {
	var open queue[derivation]
	smallest := make([]derivation, len(g.Symbols))
	loses := g.losers()
	offer := func(id lr.RuleID) {
		d := derivation{nodes: 1, rule: id}
		for _, sym := range g.Rules[id].RHS {
			d.tokens, d.nodes = min(d.tokens+smallest[sym].tokens, maxNodes), min(d.nodes+smallest[sym].nodes, maxNodes)
		}
		if loses[id] && d.tokens > 0 {
			d.tokens = min(d.tokens+loserTokens, maxNodes)
		}
		open.push(d.tokens*(maxNodes+1)+d.nodes, d)
	}
	for t := range g.Terminals {
		smallest[t] = derivation{tokens: 1, nodes: 1}
	}
	smallest[lr.Error].tokens = maxNodes

	usedBy, missing := make([][]lr.RuleID, len(g.Symbols)), make([]int, len(g.Rules))
	for id := range lr.RuleID(len(g.Rules)) {
		for _, sym := range g.Rules[id].RHS {
			if !g.IsTerminal(sym) {
				usedBy[sym] = append(usedBy[sym], id)
				missing[id]++
			}
		}
		if missing[id] == 0 {
			offer(id)
		}
	}
	for !open.isEmpty() {
		_, d := open.pop()
		if lhs := g.Rules[d.rule].LHS; smallest[lhs].nodes == 0 {
			smallest[lhs] = d
			for _, id := range usedBy[lhs] {
				missing[id]--
				if missing[id] == 0 {
					offer(id)
				}
			}
		}
	}
	return smallest
}

// erased derives nothing from each of symbols.
func (f *Finder) erased(symbols []lr.Sym) []*tree.Node {
	nodes := make([]*tree.Node, len(symbols))
	for i, sym := range symbols {
		nodes[i] = f.branch(sym, nil)
		if d := f.smallest[sym]; d.nodes < maxNodes {
			nodes[i].Children = f.erased(f.Rules[d.rule].RHS)
		}
	}
	return nodes
}

// Sentence completes an example to a short sentence of the grammar, without $end.
// It reports false if that needs the error token, or would be huge.
func (f *Finder) Sentence(e *Example) (tokens []lr.Sym, ok bool) {
	for v := range e.Tree.Walk() {
		if v.Expanded && len(v.Children) == 0 && f.isHuge(v.ID) {
			return nil, false
		}
	}
	form := f.completed(e)
	return f.Tokens(form[:len(form)-1])
}

// areProductive reports whether each of symbols derives terminals. Only a report can have one that does not.
func (f *Finder) areProductive(symbols []lr.Sym) bool {
	return !slices.ContainsFunc(symbols, func(s lr.Sym) bool { return f.smallest[s].nodes == 0 })
}

// completed returns the symbols of e with all that must come before and after them, up to $end.
func (f *Finder) completed(e *Example) []lr.Sym {
	form := slices.Concat(e.Context, e.leaves())
	s := f.newSpine(e.Context)
	s.open.push(0, step{rung: rung{e.Root, int32(len(e.Context)), true}, item: f.Finished(lr.AcceptRule), isFirst: true}) // with nothing ahead
	return append(form, s.restOfSentence()...)
}

func (f *Finder) expand(tokens, form []lr.Sym) []lr.Sym {
	for _, sym := range form {
		if f.IsTerminal(sym) {
			tokens = append(tokens, sym)
		} else {
			tokens = f.expand(tokens, f.Rules[f.smallest[sym].rule].RHS)
		}
	}
	return tokens
}

// Tokens returns the shortest tokens that some symbols derive. It reports false if that needs the error token, or would be huge.
func (f *Finder) Tokens(form []lr.Sym) (tokens []lr.Sym, ok bool) {
	if !f.areProductive(form) || slices.ContainsFunc(form, f.isHuge) {
		return nil, false
	}
	return f.expand(nil, form), true
}

func (f *Finder) isHuge(s lr.Sym) bool {
	return max(f.smallest[s].nodes, f.smallest[s].tokens) == maxNodes
}

// Completion returns few tokens, without $end, that the rules allow to finish a stack of symbols.
func (f *Finder) Completion(stack []lr.Sym) (tokens []lr.Sym, ok bool) {
	s := f.newSpine(stack)
	for _, item := range f.states[s.path[len(stack)]].Kernel {
		s.rise(step{item: item, isFirst: true}, int32(len(stack)), true, f.price(f.ahead(item)...))
	}
	form := s.restOfSentence()
	if len(form) == 0 { // $end is on the stack
		return nil, false
	}
	return f.Tokens(form[:len(form)-1])
}

// restOfSentence grows a spine up to $accept, and returns the symbols that come after its stack.
func (s *spine) restOfSentence() (form []lr.Sym) {
	s.grow()
	for _, up := range s.chain(rung{s.Rules[lr.AcceptRule].LHS, 0, true}) {
		form = append(form, s.ahead(up.item)...)
	}
	return form
}

// Approaches returns short inputs after which a state can reduce a rule: at most limit, from the shortest,
// and each for another state that the reduction leads to.
func (f *Finder) Approaches(state lr.StateID, rule lr.RuleID, limit int) (inputs [][]lr.Sym) {
	bases := []lr.StateID{state}
	for range f.Rules[rule].RHS {
		var below []lr.StateID
		for _, base := range bases {
			below = append(below, f.preds[base]...)
		}
		slices.Sort(below)
		bases = slices.Compact(below)
	}
	slices.SortStableFunc(bases, func(a, b lr.StateID) int { return f.routePrice(a) - f.routePrice(b) })

	seen := map[lr.StateID]bool{}
	for _, base := range bases {
		if to := f.next(base, f.Rules[rule].LHS); !seen[to] && len(inputs) < limit {
			if tokens, ok := f.Tokens(append(f.Path(base), f.Rules[rule].RHS...)); ok {
				seen[to], inputs = true, append(inputs, tokens)
			}
		}
	}
	return inputs
}
