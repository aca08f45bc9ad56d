package lr

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/internal/bitset"
	"github.com/weft-lr/weft/internal/digraph"
)

// LALR(1) lookaheads, after DeRemer and Pennello (1982). For a goto (p, A), from state p on A:
//
//	Read(p, A)     = the terminals shifted after it, looking through nonterminals that can be empty
//	Follow(p, A)   = Read(p, A) ∪ ⋃ { Follow(p', B) | (p, A) includes (p', B) }
//	LA(q, A → ω)   = ⋃ { Follow(p, A) | (q, A → ω) looks back to (p, A) }
//
// (p, A) includes (p', B) if B → β A γ, γ can be empty, and β leads from p' to p.
// (q, A → ω) looks back to (p, A) if ω leads from p to q.
//
// There are two departures from the paper. Read depends only on the state that a goto leads to,
// so it is computed by state. And a rule that starts with a terminal takes the same path from all
// states with the same shifts, so it is walked once for them all, on behalf of a pool: an extra
// node that includes their gotos on its left side. That spares most of the work on keywords.

type lookaheadFinder struct {
	*builder
	firstGoto      []int32 // by state, the node of its first goto; pools come after all gotos
	firstReduction []int32 // by state, the row of its first reduction
	nodes          int32
	words          int // in a set of terminals

	emptyFrom []int // by rule, the least dot after which everything can be empty
	includes  relation
	lookback  relation // from a reduction's row to a node
}

// A relation is a list of pairs. It grows in chunks, since copying it would cost as much as finding them.
type relation struct {
	full [][]pair
	last []pair
}

type pair struct{ from, to int32 }

func (r *relation) add(from, to int32) {
	if len(r.last) == cap(r.last) {
		r.full, r.last = append(r.full, r.last), make([]pair, 0, nextChunk(len(r.last)))
	}
	r.last = append(r.last, pair{from, to})
}

func (r *relation) each(visit func(from, to int32)) {
	for _, chunk := range append(r.full, r.last) {
		for _, p := range chunk {
			visit(p.from, p.to)
		}
	}
}

// findLookaheads fills in the lookaheads of all reductions, and reports whether it stayed within the limits.
func (b *builder) findLookaheads() bool {
	f := &lookaheadFinder{builder: b, words: len(bitset.New(b.Terminals))}
	reductions := f.number()
	if !f.relate() || !b.spend(f.words*(len(b.States)+len(b.shiftLists)+int(f.nodes)+reductions)) {
		return false
	}

	read := f.readSets()
	follow := bitset.NewMatrix(int(f.nodes), b.Terminals)
	for p := range b.States {
		for i, e := range b.States[p].Gotos {
			copy(follow.Row(int(f.firstGoto[p])+i), read.Row(int(e.To)))
		}
	}
	digraph.Graph(group(int(f.nodes), f.includes.each)).Close(follow)

	lookaheads := bitset.NewMatrix(reductions, b.Terminals)
	f.lookback.each(func(row, node int32) { lookaheads.Row(int(row)).Union(follow.Row(int(node))) })
	for q := range b.States {
		for i := range b.States[q].Reductions {
			b.States[q].Reductions[i].Lookahead = lookaheads.Row(int(f.firstReduction[q]) + i)
		}
	}
	return true
}

// number gives each goto its node and each reduction its row, and returns how many rows there are.
func (f *lookaheadFinder) number() (reductions int) {
	f.firstGoto, f.firstReduction = make([]int32, len(f.States)), make([]int32, len(f.States))
	for p := range f.States {
		f.firstGoto[p], f.firstReduction[p] = f.nodes, int32(reductions)
		f.nodes += int32(len(f.States[p].Gotos))
		reductions += len(f.States[p].Reductions)
	}
	f.emptyFrom = make([]int, len(f.Rules))
	for id := range f.Rules {
		rhs := f.Rules[id].RHS
		for len(rhs) > 0 && f.Nullable[rhs[len(rhs)-1]] {
			rhs = rhs[:len(rhs)-1]
		}
		f.emptyFrom[id] = len(rhs)
	}
	return reductions
}

// readSets returns, by state, the Read set of the gotos that lead to it.
func (f *lookaheadFinder) readSets() bitset.Matrix {
	shifted := bitset.NewMatrix(len(f.shiftLists), f.Terminals)
	for n, shifts := range f.shiftLists {
		row := shifted.Row(n)
		for _, e := range shifts {
			row.Add(int(e.Sym))
		}
	}
	read := bitset.NewMatrix(len(f.States), f.Terminals)
	for p := range f.States {
		if copy(read.Row(p), shifted.Row(int(f.shiftsOf[p]))); f.States[p].Accepts {
			read.Row(p).Add(int(End))
		}
	}
	digraph.Graph(group(len(f.States), func(add func(int32, int32)) {
		for p := range f.States {
			for _, e := range f.States[p].Gotos {
				if f.Nullable[e.Sym] {
					add(int32(p), int32(e.To))
				}
			}
		}
	})).Close(read)
	return read
}

// relate finds the includes and lookback relations, and reports whether it stayed within the limits.
func (f *lookaheadFinder) relate() bool {
	pooled, unpooled := f.rulesByOpening(true), f.rulesByOpening(false)
	next := make([]StateID, len(f.Symbols)) // the edges of the state in hand
	pool := make([]int32, len(f.Symbols))   // by nonterminal, its latest pool
	for n, states := range group(len(f.shiftLists), func(add func(int32, StateID)) {
		for p := range f.States {
			if len(f.States[p].Gotos) > 0 {
				add(f.shiftsOf[p], StateID(p))
			}
		}
	}) {
		for _, e := range f.shiftLists[n] {
			next[e.Sym] = e.To
		}
		firstPool := f.nodes
		for _, p := range states {
			for _, e := range f.States[p].Gotos {
				next[e.Sym] = e.To
			}
			for i, e := range f.States[p].Gotos {
				node := f.firstGoto[p] + int32(i)
				f.walk(node, p, next, unpooled[e.Sym])
				if len(states) == 1 || pooled[e.Sym] == nil {
					f.walk(node, p, next, pooled[e.Sym])
					continue
				}
				if pool[e.Sym] < firstPool {
					pool[e.Sym] = f.nodes
					f.nodes++
					f.walk(pool[e.Sym], p, next, pooled[e.Sym])
				}
				f.includes.add(pool[e.Sym], node)
			}
			if !f.spend(0) {
				return false
			}
		}
	}
	return true
}

// rulesByOpening returns, by nonterminal, its rules that do or do not start with a terminal.
func (f *lookaheadFinder) rulesByOpening(terminal bool) [][]RuleID {
	return group(len(f.Symbols), func(add func(Sym, RuleID)) {
		for id := range f.Rules {
			if rule := &f.Rules[id]; terminal == (len(rule.RHS) > 0 && f.IsTerminal(rule.RHS[0])) {
				add(rule.LHS, RuleID(id))
			}
		}
	})
}

// walk follows rules from state p, whose edges are in next, and relates what it passes to node.
func (f *lookaheadFinder) walk(node int32, p StateID, next []StateID, rules []RuleID) {
	for _, id := range rules {
		q, rhs := p, f.Rules[id].RHS
		for dot, s := range rhs {
			state := &f.States[q]
			switch {
			case dot+1 >= f.emptyFrom[id] && !f.IsTerminal(s):
				i := edgeIndex(state.Gotos, s)
				f.includes.add(f.firstGoto[q]+int32(i), node)
				f.size += 1 + f.words/16
				q = state.Gotos[i].To
			case dot == 0:
				q = next[s]
			default:
				q = state.Next(s)
			}
		}
		row := f.firstReduction[q]
		if reductions := f.States[q].Reductions; len(reductions) > 1 {
			i, _ := slices.BinarySearchFunc(reductions, id, func(r Reduction, id RuleID) int { return cmp.Compare(r.Rule, id) })
			row += int32(i)
		}
		f.lookback.add(row, node)
		f.size += 1 + len(rhs)/2 + f.words/16
	}
}
