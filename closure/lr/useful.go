package lr

import (
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// index fills RulesOf and Nullable from the symbols and rules.
func (g *Grammar) index() {
	g.RulesOf = group(len(g.Symbols), func(add func(Sym, RuleID)) {
		for id := range g.Rules {
			add(g.Rules[id].LHS, RuleID(id))
		}
	})
	g.Nullable = g.Derives(func(Sym) bool { return false })
	g.conditions = nil
	for s := range Sym(len(g.Symbols)) {
		if g.Symbols[s].Condition != nil {
			g.conditions = append(g.conditions, s)
		}
	}
	g.Starts = []Start{g.ownStart()}
}

// group returns, for each key below size, the values that pairs adds for it, in one allocation.
// It calls pairs twice.
func group[K ~int32, V any](size int, pairs func(add func(K, V))) [][]V {
	next := make([]int32, size+1) // by key, where its next value goes
	pairs(func(key K, _ V) { next[key+1]++ })
	for key := range size {
		next[key+1] += next[key]
	}
	lists, store := make([][]V, size), make([]V, next[size])
	for key := range lists {
		if from, to := next[key], next[key+1]; from < to {
			lists[key] = store[from:to:to]
		}
	}
	pairs(func(key K, value V) {
		store[next[key]] = value
		next[key]++
	})
	return lists
}

// Derives reports for each symbol whether it derives a string, perhaps empty, of terminals that are allowed.
func (g *Grammar) Derives(allowed func(terminal Sym) bool) []bool {
	derives := make([]bool, len(g.Symbols))
	var found []Sym
	mark := func(s Sym) {
		if !derives[s] {
			derives[s], found = true, append(found, s)
		}
	}
	for t := range Sym(g.Terminals) {
		derives[t] = allowed(t)
	}
	missing := make([]int32, len(g.Rules)) // the symbols of each rule that are not yet known to derive one
	var uses pairList
	for id := range g.Rules {
		for _, s := range g.Rules[id].RHS {
			if !derives[s] {
				missing[id]++
				uses.add(int32(s), int32(id))
			}
		}
		if missing[id] == 0 && !g.failing.Has(int(g.Rules[id].LHS)) {
			mark(g.Rules[id].LHS)
		}
	}
	usedBy := group(len(g.Symbols), uses.each)
	for ; len(found) > 0; found = found[1:] {
		for _, id := range usedBy[found[0]] {
			missing[id]--
			if missing[id] == 0 {
				mark(g.Rules[id].LHS)
			}
		}
	}
	return derives
}

// Reachable reports for each symbol whether some derivation from one of the starts holds it.
func (g *Grammar) Reachable() []bool { return g.ReachedFrom(g.Rules[AcceptRule].LHS) }

// ReachedFrom reports for each symbol whether some derivation from one of the given ones holds it.
func (g *Grammar) ReachedFrom(starts ...Sym) []bool { return g.reachedFrom(nil, starts...) }

// reachedFrom marks the symbols that derivations from start hold, and the targets of those.
func (g *Grammar) reachedFrom(targets map[Sym]Sym, starts ...Sym) []bool {
	reached := make([]bool, len(g.Symbols))
	var found []Sym
	reach := func(s Sym) {
		if !reached[s] {
			reached[s], found = true, append(found, s)
		}
	}
	for _, s := range starts {
		reach(s)
	}
	for ; len(found) > 0; found = found[1:] {
		if target, ok := targets[found[0]]; ok {
			reach(target)
		}
		for _, id := range g.RulesOf[found[0]] {
			for _, s := range g.Rules[id].RHS {
				reach(s)
			}
		}
	}
	return reached
}

// checkReachable reports the nonterminals and threads that take no part in any sentence.
func (r *resolver) checkReachable() {
	starts := []Sym{r.Rules[AcceptRule].LHS}
	for _, name := range r.otherStarts() {
		starts = append(starts, r.find(name))
	}
	for s, reached := range r.reachedFrom(r.targets(), starts...) {
		switch symbol := &r.Symbols[s]; {
		case reached || symbol.Helper != nil || symbol.Contest > 0:
		case symbol.Kind == Thread:
			r.diags.Warnf(symbol.Span, "unused-import", "the thread %s is imported but never called", symbol.Name)
		case symbol.Kind == Nonterminal && !r.IsMidRule(r.RulesOf[s][0]):
			r.diags.Warnf(symbol.Span, "unreachable-symbol", "%s cannot be reached from the start symbol %s", symbol.Name, r.Symbols[r.Start()].Name)
		}
	}
}

// checkProductive reports the nonterminals that can never be finished. One that is
// stuck only because it needs another such is no fault of its own, and is left out.
func (r *resolver) checkProductive() {
	productive := r.Derives(func(Sym) bool { return true })
	if !slices.Contains(productive, false) {
		return
	}
	needs := make(digraph.Graph, len(r.Symbols))
	for _, rule := range r.Rules {
		for _, s := range rule.RHS {
			if !productive[rule.LHS] && !productive[s] {
				needs[rule.LHS] = append(needs[rule.LHS], int32(s))
			}
		}
	}
	for component := range needs.Components() {
		s := Sym(slices.Min(component))
		if productive[s] {
			continue
		}
		// What a component needs comes before it and counts as mended, so it is at fault if no rule leads out of it.
		stuckAt := func(id RuleID) int {
			return slices.IndexFunc(r.Rules[id].RHS, func(s Sym) bool { return !productive[s] })
		}
		hasWayOut := slices.ContainsFunc(component, func(member int32) bool {
			return slices.ContainsFunc(r.RulesOf[member], func(id RuleID) bool { return stuckAt(id) < 0 })
		})
		if id := r.RulesOf[s][0]; !hasWayOut {
			use := r.Rules[id].Parts()[stuckAt(id)]
			r.diags.Errorf(use.Span, "unproductive-symbol", "%s can never be finished: each of its rules recurses with no way out", r.Symbols[s].Name).
				Fixf("give %s a rule that does not lead back to it", r.Symbols[s].Name)
		}
		for _, member := range component {
			productive[member] = true
		}
	}
}

// checkReduced reports the rules that lose every terminal on which they could be reduced.
func (a *Automaton) checkReduced() (diags diag.List) {
	reachable, live := a.Reachable(), a.LiveRules()
	for id := range a.OwnRules() {
		if !live[id] && reachable[a.Rules[id].LHS] {
			diags.Warnf(a.RuleSpan(id), "never-reduced", "this rule is never reduced, since other actions always win: %s", a.RuleText(id))
		}
	}
	return diags.Limit(diag.MaxAlike)
}
