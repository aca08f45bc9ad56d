package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// A site is a state that calls a thread.
type site struct {
	caller, callee *member
	edge
	then lr.StateID

	next bitset.Set // the tokens that the caller can take after the call
	tail bool       // the caller can finish after the call, without taking one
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

// findEmpty finds the grammars that can match without consuming a token.
func (w *weaver) findEmpty() {
	importers := make(digraph.Graph, len(w.members))
	for _, m := range w.members {
		for s := range m.threads.All() {
			importers[m.CalleeOf[s]] = append(importers[m.CalleeOf[s]], int32(m.id))
		}
	}
	propagate(importers, func(id int32) bool {
		m := w.members[id]
		if m.CanBeEmpty {
			return false
		}
		m.CanBeEmpty = m.Derives(w.freeIn(m))[m.Start()]
		return m.CanBeEmpty
	})
}

// openingCalls returns the threads that each grammar can call before it has consumed a token.
func (w *weaver) openingCalls() digraph.Graph {
	calls := make(digraph.Graph, len(w.members))
	for _, m := range w.members {
		for s := range m.ahead.opening.All() {
			if m.threads.Has(s) {
				calls[m.id] = append(calls[m.id], int32(m.CalleeOf[s]))
			}
		}
	}
	return calls
}

// findStarts finds the tokens that can begin a match of each grammar. The linker's first set
// holds them all, but for a thread that can be empty it also holds whatever may come after it.
func (w *weaver) findStarts() {
	starts := bitset.NewMatrix(len(w.members), int(w.any)+1)
	for _, m := range w.members {
		m.ahead = findLookaheads(m, w.freeIn(m))
		native := m.ahead.opening.Clone()
		native.Subtract(m.threads)
		m.start = starts.Row(int(m.id))
		copy(m.start, w.consumed(m, native))
	}
	w.openingCalls().Close(starts)
	for _, m := range w.members {
		m.start.Intersect(m.mapped)
	}
}

// expand returns the lookaheads that some terminals of m stand for: a thread for the tokens that start it.
func (w *weaver) expand(m *member, terminals bitset.Set) bitset.Set {
	tokens := w.newTokens()
	for s := range terminals.All() {
		if callee := w.callee(m, lr.Sym(s)); callee != nil {
			tokens.Union(callee.start)
		} else if t := w.lookaheadOf(m, lr.Sym(s)); t != NoToken {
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

// findSites lists the calls of m. One that lost to another action is no call.
func (w *weaver) findSites(m *member) {
	if m.threads.IsEmpty() {
		return
	}
	next := memo{}
	for p := range lr.StateID(len(m.States)) {
		for _, e := range m.States[p].Shifts {
			if callee := w.callee(m, e.Sym); callee != nil && m.States[p].Action(e.Sym).Kind == lr.Shift {
				after := m.ahead.After(p, e.Sym)
				call := &site{caller: m, callee: callee, edge: edge{p, e.Sym}, then: e.To, tail: after.Has(int(lr.End))}
				call.next = next.get(after, func() bitset.Set { return w.consumed(m, after) })
				m.calls, callee.callers = append(m.calls, call), append(callee.callers, call)
			}
		}
	}
}

// findFollows finds the tokens that can come after each grammar.
func (w *weaver) findFollows() {
	for _, m := range w.members {
		m.recovers = slices.ContainsFunc(m.Rules, func(r lr.Rule) bool { return slices.Contains(r.RHS, lr.Error) })
		w.findSites(m)
	}
	tailCalls := make(digraph.Graph, len(w.members))
	for _, m := range w.members {
		m.Follow = w.newTokens()
		if m.IsEntry() {
			m.Follow.Add(int(End))
		}
		for _, call := range m.calls {
			if call.tail {
				tailCalls[m.id] = append(tailCalls[m.id], int32(call.callee.id))
			}
		}
	}
	propagate(tailCalls, func(id int32) bool {
		m := w.members[id]
		before := m.Follow.Len()
		for _, call := range m.callers {
			call.addFollow(m.Follow)
		}
		return m.Follow.Len() > before
	})
}

// addFollow adds the tokens that can come after the call. It keeps only those in the callee's boundary.
func (call *site) addFollow(tokens bitset.Set) {
	tokens.Union(call.next)
	if call.tail {
		tokens.Union(call.caller.Follow)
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
