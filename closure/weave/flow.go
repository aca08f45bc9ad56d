package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// A site is a state that calls a thread.
type site struct {
	caller     *member
	callee     *thread
	from, then lr.StateID
	on         lr.Sym

	next  bitset.Set // the tokens that the caller can take after the call
	tails []*thread  // those of the caller that can finish after the call, without taking one
}

// propagate updates every node, and again those that depend on one whose update reports a change.
func propagate(dependents digraph.Graph, update func(node int32) (changed bool)) {
	var pending []int32 // a node is above its dependents, so that only cycles take a second visit
	for component := range dependents.Components() {
		pending = append(pending, component...)
	}
	isDone := make([]bool, len(dependents))
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending, isDone[node] = pending[:len(pending)-1], true
		if !update(node) {
			continue
		}
		for _, next := range dependents[node] {
			if isDone[next] {
				pending, isDone[next] = append(pending, next), false
			}
		}
	}
}

// isEmptyThread reports whether a terminal of m is a thread that can match empty.
func (w *weaver) isEmptyThread(m *member, s lr.Sym) bool {
	callee := w.callee(m, s)
	return callee != nil && callee.CanBeEmpty
}

// freeIn returns the test for the terminals of m that can be passed without consuming a token.
func (w *weaver) freeIn(m *member) func(lr.Sym) bool {
	return func(s lr.Sym) bool { return m.Symbols[s].Kind == lr.Invisible || w.isEmptyThread(m, s) }
}

// findEmpty finds the threads that can match without consuming a token.
func (w *weaver) findEmpty() {
	importers := make(digraph.Graph, len(w.members))
	for _, m := range w.members {
		for s := range m.callNames.All() {
			callee := w.callee(m, lr.Sym(s)).Grammar
			importers[callee] = append(importers[callee], int32(m.id))
		}
	}
	propagate(importers, func(id int32) (changed bool) {
		m := w.members[id]
		empty := m.Derives(w.freeIn(m))
		for _, th := range m.threads {
			changed = changed || empty[th.Symbol] != th.CanBeEmpty
			th.CanBeEmpty = empty[th.Symbol]
		}
		return changed
	})
}

// findOpenings finds each grammar's lookaheads over again, now that some of its terminals are known
// to match without a token: what comes after such a terminal is in every set that the terminal is in.
func (w *weaver) findOpenings() {
	w.findEmpty()
	for _, m := range w.members {
		if len(m.threads) > 1 && m.ends == nil {
			m.ends = w.pastEmptyThreads(m)
		}
		if !m.callNames.IsEmpty() {
			m.ahead = m.Follows(m.Derives(w.freeIn(m)))
		}
		for _, th := range m.threads {
			if m.ahead != nil {
				th.opening = m.ahead.Next(th.Start)
			} else {
				th.opening = m.Opening(th.index).Terminals
			}
		}
	}
}

// pastEmptyThreads returns the lookaheads in which %invisible still hides what follows it.
func (w *weaver) pastEmptyThreads(m *member) *lr.Follows {
	return m.Follows(m.Derives(func(s lr.Sym) bool { return w.isEmptyThread(m, s) }))
}

// expand returns the lookaheads that some terminals of m stand for: a thread for the tokens that start it.
func (w *weaver) expand(m *member, terminals bitset.Set) bitset.Set {
	tokens := w.newTokens()
	for s := range terminals.All() {
		if callee := w.callee(m, lr.Sym(s)); callee != nil {
			tokens.Union(callee.start)
		} else if t := m.lookaheads[s]; t != NoToken {
			tokens.Add(int(t))
		}
	}
	return tokens
}

// consumed returns the tokens that some terminals of m can consume first.
func (w *weaver) consumed(m *member, terminals bitset.Set) bitset.Set {
	tokens := w.expand(m, terminals)
	if tokens.Has(int(w.any)) {
		tokens.Union(w.wildcard)
	}
	tokens.Intersect(w.wildcard)
	return tokens
}

// finishing returns the threads of m whose end is among some terminals of [lr.Follows].
func (m *member) finishing(terminals bitset.Set) []*thread {
	switch {
	case !terminals.Has(int(lr.End)):
		return nil
	case len(m.threads) == 1:
		return m.threads
	}
	return slices.DeleteFunc(slices.Clone(m.threads), func(th *thread) bool { return !terminals.Has(int(m.Starts[th.index].Marker)) })
}

// findSites lists the calls of m. One that lost to another action is no call.
func (w *weaver) findSites(m *member) {
	if m.callNames.IsEmpty() {
		return
	}
	next := memo{}
	for p := range lr.StateID(len(m.States)) {
		for _, e := range m.States[p].Shifts {
			callee := w.callee(m, e.Sym)
			if callee == nil {
				continue
			}
			if d := m.States[p].Decision(e.Sym); d == nil || m.Keeps(d, lr.Action{Kind: lr.Shift, State: e.To}) {
				after := m.ahead.After(p, e.Sym)
				call := &site{caller: m, callee: callee, from: p, on: e.Sym, then: e.To, tails: m.finishing(after)}
				call.next = next.get(after, func() bitset.Set { return w.consumed(m, after) })
				m.calls, callee.callers = append(m.calls, call), append(callee.callers, call)
			}
		}
	}
}

// findFollows finds the tokens that can come after each thread.
func (w *weaver) findFollows() {
	tailCalls := make(digraph.Graph, len(w.threads))
	for _, m := range w.members {
		w.findSites(m)
		for _, call := range m.calls {
			for _, th := range call.tails {
				tailCalls[th.id] = append(tailCalls[th.id], int32(call.callee.id))
			}
		}
	}
	for _, th := range w.threads {
		th.Follow, th.continues = w.newTokens(), map[Token][2]Rival{}
		if th.IsEntry {
			th.Follow.Add(int(End))
		}
	}
	propagate(tailCalls, func(id int32) bool {
		th := w.threads[id]
		before := th.Follow.Len()
		for _, call := range th.callers {
			call.addFollow(th.Follow)
		}
		return th.Follow.Len() > before
	})
}

// addFollow adds the tokens that can come after the call. It keeps only those in the callee's boundary.
func (call *site) addFollow(tokens bitset.Set) {
	tokens.Union(call.next)
	for _, th := range call.tails {
		tokens.Union(th.Follow)
	}
	tokens.Intersect(call.callee.boundary)
}

// A memo remembers a set that is costly to make from another. Most states of a grammar ask for the same few.
type memo map[string]bitset.Set

func (m memo) get(from bitset.Set, compute func() bitset.Set) bitset.Set {
	key := from.AppendBytes(make([]byte, 0, 128))
	result, known := m[string(key)]
	if !known {
		result = compute()
		m[string(key)] = result
	}
	return result
}
