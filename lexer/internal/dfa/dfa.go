// Package dfa turns an NFA program into the smallest program with no SPLIT and no priorities, and runs it.
//
// A state of that program is a TOKEN for each rule that it offers, best first, then a run of BYTEs in
// ascending order, and a STOPALL. A TOKEN has an UNLESS before it and a HEAD after it if its rule needs them.
package dfa

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
)

// A state is an index into a table. State 0 is dead: it accepts nothing and never leaves.
type state int32

// A table is a DFA. It keeps ranges of bytes, since the many states of a Unicode class have only a few each.
type table struct {
	edges   [][]edge  // by state, in ascending order; none leads to the dead state
	accepts [][]int32 // by state: the rules that match, best first
	entries []state   // the program's Starts, then Forward and Backward of each rule in searched
}

// An edge is a move on the bytes from lo to hi.
type edge struct {
	lo, hi byte
	to     state
}

func (t *table) step(s state, b byte) state {
	for _, e := range t.edges[s] {
		if e.lo <= b && b <= e.hi {
			return e.to
		}
	}
	return 0
}

// appendEdge adds an edge above those in a list, as part of the last one if it can.
func appendEdge(edges []edge, e edge) []edge {
	if last := len(edges) - 1; last >= 0 && edges[last].to == e.to && edges[last].hi+1 == e.lo {
		edges[last].hi = e.hi
		return edges
	}
	return append(edges, e)
}

// Build determinises and minimises an NFA, and reports the rules that tie or never win.
// It returns nil if there are errors.
func Build(n *bytecode.Program) (*bytecode.Program, diag.List) {
	var searched []int32
	entries := slices.Clone(n.Starts)
	for _, rule := range slices.Sorted(maps.Keys(n.Heads)) {
		if plan := n.Heads[rule]; plan.Method == bytecode.Search {
			searched, entries = append(searched, rule), append(entries, plan.Forward, plan.Backward)
		}
	}
	d := newDeterminiser(n)
	if !d.run(entries) {
		return nil, d.blame()
	}
	diags := d.check()
	if diags.HasErrors() {
		return nil, diags
	}
	d.dropLosers(n.Spec)
	return d.assemble(d.minimise(), n, searched), diags
}

// dropLosers leaves each state only the rules that a scan can use, so that more states can merge.
// To the same end, the first of the rules that do the same stands for all.
func (t *table) dropLosers(s *spec.Spec) {
	isPlain := func(rule *spec.Rule) bool { return rule.Tail == nil && rule.Unless == nil && rule.Closer == nil }
	first := map[spec.Action]int32{}
	for i, rule := range slices.Backward(s.Rules) {
		if isPlain(&rule) {
			first[rule.Action] = int32(i)
		}
	}
	pauses := s.Pauses()
	for i, rules := range t.accepts {
		kept, settled := rules[:0], false
		for _, number := range rules {
			rule := &s.Rules[number]
			if isPlain(rule) {
				number = first[rule.Action]
			}
			// A lexer that pauses is asked for the losers too.
			if (!settled || pauses && rule.Produces()) && !slices.Contains(kept, number) {
				kept = append(kept, number)
			}
			settled = settled || rule.Unless == nil
		}
		t.accepts[i] = kept
	}
}

// assemble writes the code of the first state in each block of equivalent states.
func (t *table) assemble(blockOf []int32, n *bytecode.Program, searched []int32) *bytecode.Program {
	p := &bytecode.Program{Spec: n.Spec, Heads: maps.Clone(n.Heads)}
	address := make([]bytecode.PC, len(blockOf)) // by block
	written := make([]bool, len(blockOf))
	size := 0
	for _, edges := range t.edges {
		size += len(edges) + 2
	}
	p.Insts = make([]bytecode.Inst, 0, size)
	var merged []edge
	for s := state(1); int(s) < len(blockOf); s++ {
		block := blockOf[s]
		if written[block] {
			continue
		}
		address[block], written[block] = bytecode.PC(len(p.Insts)), true
		for _, rule := range t.accepts[s] {
			if n.Spec.Rules[rule].Unless != nil {
				p.Insts = append(p.Insts, bytecode.Inst{Op: bytecode.Unless, Rule: rule})
			}
			p.Insts = append(p.Insts, bytecode.Inst{Op: bytecode.Token, Rule: rule})
			if _, trailing := p.Heads[rule]; trailing {
				p.Insts = append(p.Insts, bytecode.Inst{Op: bytecode.Head, Rule: rule})
			}
		}
		merged = merged[:0]
		for _, e := range t.edges[s] {
			merged = appendEdge(merged, edge{e.lo, e.hi, state(blockOf[e.to])})
		}
		for _, e := range merged {
			p.Insts = append(p.Insts, bytecode.Inst{Op: bytecode.Byte, Lo: e.lo, Hi: e.hi, To: bytecode.PC(e.to)})
		}
		p.Insts = append(p.Insts, bytecode.Inst{Op: bytecode.StopAll})
	}
	for i := range p.Insts {
		if inst := &p.Insts[i]; inst.Op == bytecode.Byte {
			inst.To = address[inst.To]
		}
	}
	var entries []bytecode.PC
	for _, s := range t.entries {
		entries = append(entries, address[blockOf[s]])
	}
	p.Starts, entries = entries[:len(n.Starts)], entries[len(n.Starts):]
	for i, rule := range searched {
		p.Heads[rule] = bytecode.HeadPlan{Method: bytecode.Search, Forward: entries[2*i], Backward: entries[2*i+1]}
	}
	return p
}
