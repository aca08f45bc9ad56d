package weave

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/internal/cycle"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// maxNamed keeps the report of a long cycle short.
const maxNamed = 8

// checkCycles reports each way round that consumes no token, inside a grammar or through calls.
func (w *weaver) checkCycles() (diags diag.List) {
	for _, m := range w.members {
		for _, c := range cycle.Find(m.Automaton, w.passableIn(m)) {
			if !c.Grows || !m.IsGLR {
				w.noteEmptyThreads(c.Report(m.Automaton.Grammar, &diags), m, c.Items...)
			}
		}
		checkEndUnused(m, &diags)
	}
	openingCalls := make(digraph.Graph, len(w.threads))
	for _, th := range w.threads {
		for s := range th.opening.All() {
			if th.member.callNames.Has(s) {
				openingCalls[th.id] = append(openingCalls[th.id], int32(th.member.ThreadOf[s]))
			}
		}
	}
	for _, threads := range openingCalls.Cycles() {
		w.reportCallCycle(threads, &diags)
	}
	return diags
}

// noteEmptyThreads points to the threads in some rules that can match empty, which their caller does not show.
func (w *weaver) noteEmptyThreads(d *diag.Diagnostic, m *member, items ...lr.Item) {
	empty := m.Derives(w.freeIn(m))
	seen := make([]bool, len(m.Symbols))
	var pending []lr.Sym
	for _, item := range items {
		pending = append(pending, m.Rules[item.Rule].RHS...)
	}
	for ; len(pending) > 0 && len(d.Notes) < 2*maxNamed; pending = pending[1:] {
		s := pending[0]
		if seen[s] || !empty[s] {
			continue
		}
		seen[s] = true
		if m.IsTerminal(s) && w.isEmptyThread(m, s) {
			callee := w.callee(m, s)
			d.Notef(w.emptyRule(callee), "the thread %s can match without consuming a token", callee.Name)
		}
		for _, id := range m.RulesOf[s] {
			if allOf(m.Rules[id].RHS, empty) {
				pending = append(pending, m.Rules[id].RHS...)
			}
		}
	}
}

func allOf(symbols []lr.Sym, marked []bool) bool {
	return !slices.ContainsFunc(symbols, func(s lr.Sym) bool { return !marked[s] })
}

// emptyRule returns where the start symbol of a thread that can be empty has a rule that can.
func (w *weaver) emptyRule(th *thread) diag.Span {
	m := th.member
	empty := m.Derives(w.freeIn(m))
	rules := m.RulesOf[th.Symbol]
	return m.RuleSpan(rules[slices.IndexFunc(rules, func(id lr.RuleID) bool { return allOf(m.Rules[id].RHS, empty) })])
}

// checkEndUnused refuses a thread that names the end of input in a rule: for a thread, $end is wherever it finishes.
func checkEndUnused(m *member, diags *diag.List) {
	var symbols []lr.Sym
	for _, start := range m.Starts {
		if start.IsThread {
			symbols = append(symbols, start.Symbol)
		}
	}
	isInThread := m.ReachedFrom(symbols...)
	for id := range lr.RuleID(len(m.Rules)) {
		if dot := slices.Index(m.Rules[id].RHS, lr.End); dot >= 0 && isInThread[m.Rules[id].LHS] {
			diags.Errorf(m.ItemSpan(lr.Item{Rule: id, Dot: int32(dot)}), "end-in-thread", "a thread cannot shift the end of input").
				Fixf("leave it out; %%boundary says where a thread may finish")
		}
	}
}

func (w *weaver) reportCallCycle(threads []int32, diags *diag.List) {
	var names []string
	for _, id := range threads[:min(len(threads), maxNamed)] {
		names = append(names, w.threads[id].Name)
	}
	if len(threads) > maxNamed {
		names = append(names, "...")
	}
	var d *diag.Diagnostic
	for i, id := range threads[:min(len(threads), maxNamed)] {
		caller, callee := w.threads[id], w.threads[threads[(i+1)%len(threads)]]
		item := w.openingItem(caller, caller.openingCall(callee))
		span := caller.member.ItemSpan(item)
		if d == nil {
			d = diags.Errorf(span, "call-cycle", "a cycle of calls consumes no token: %s -> %s", strings.Join(names, " -> "), names[0])
			span = diag.Span{}
		}
		d.Notef(span, "%s can start by calling %s, as in (%s)", caller.Name, callee.Name, caller.member.ItemText(item))
		if item.Dot > 0 {
			w.noteEmptyThreads(d, caller.member, item)
		}
	}
	d.Fixf("move the left recursion into one grammar, where it is allowed, or consume a token before one of these calls")
}

// openingCall returns a terminal by which a thread can start by calling another.
func (th *thread) openingCall(callee *thread) lr.Sym {
	for s := range th.opening.All() {
		if th.member.ThreadOf[s] == callee.id {
			return lr.Sym(s)
		}
	}
	return lr.NoSym
}

// openingItem returns an item in which a thread takes a terminal of its opening before it has consumed a token.
func (w *weaver) openingItem(th *thread, s lr.Sym) lr.Item {
	m := th.member
	reached := digraph.Reached([]int32{int32(th.Start)}, m.EmptyEdges(m.Derives(w.freeIn(m))))
	var p lr.StateID
	for !reached[p] || m.States[p].Next(s) == lr.NoState {
		p++
	}
	return m.shiftItem(p, s)
}

// checkBoundaries warns of a call that can never succeed, because nothing in its thread's %boundary can come after it.
func (w *weaver) checkBoundaries() (diags diag.List) {
	for _, th := range w.threads {
		for _, call := range th.callers {
			follow := w.newTokens()
			call.addFollow(follow)
			if follow.IsEmpty() && !call.next.IsEmpty() {
				diags.Warnf(call.caller.RuleSpan(call.caller.shiftItem(call.from, call.on).Rule), "closed-boundary",
					"this call of %s can never succeed: no token of its %%boundary can come after it", th.Name).
					Notef(th.member.Source.Boundary[0].Span, "the boundary is here").
					Fixf("add the token that follows the call to the %%boundary")
				break
			}
		}
	}
	return diags
}

// checkEntries reports a set in which no parse can start, and the threads that no parse can come to.
func (w *weaver) checkEntries() (diags diag.List) {
	imports := make(digraph.Graph, len(w.members))
	isImported := make([]bool, len(w.members))
	for _, m := range w.members {
		for s := range m.callNames.All() {
			callee := w.callee(m, lr.Sym(s)).Grammar
			imports[m.id] = append(imports[m.id], int32(callee))
			isImported[callee] = isImported[callee] || callee != m.id
		}
	}
	var entries []int32
	for _, th := range w.threads {
		if th.IsEntry {
			entries = append(entries, int32(th.Grammar))
		}
	}
	if len(entries) == 0 {
		likely := w.members[max(0, slices.Index(isImported, false))]
		diags.Errorf(likely.Source.Thread.Span, "no-entry", "no parse can start anywhere: every grammar is a thread, and none has %%export").
			Fixf("add %%export to the thread that is the whole language, or add a grammar without %%thread that calls it")
		return diags
	}
	for id, reached := range digraph.Reached(entries, imports) {
		if m := w.members[id]; !reached {
			diags.Warnf(m.Source.Thread.Span, "unreachable-thread", "no entry grammar reaches thread %s", m.Name).
				Fixf("call it, give it %%export, or leave it out")
		}
	}
	return diags
}

// shiftItem returns an item of a state whose dot is before a terminal that it shifts.
func (g *Grammar) shiftItem(p lr.StateID, s lr.Sym) lr.Item {
	item := g.States[g.States[p].Next(s)].Kernel[0]
	return lr.Item{Rule: item.Rule, Dot: item.Dot - 1}
}

// ItemSpan returns the position of the symbol after an item's dot, or of its rule if the dot is last.
// Accepting is shown at the start symbol.
func (g *Grammar) ItemSpan(item lr.Item) diag.Span {
	switch rule := &g.Rules[item.Rule]; {
	case g.IsAccept(item.Rule):
		return g.Symbols[rule.RHS[len(rule.RHS)-2]].Span
	case int(item.Dot) < len(rule.RHS):
		return rule.Parts()[item.Dot].Span
	default:
		return g.RuleSpan(item.Rule)
	}
}
