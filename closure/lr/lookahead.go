package lr

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// LALR(1) lookaheads, after DeRemer and Pennello (1982). For a goto (p, A), from state p on A:
//
//	Read(p, A)     = the terminals shifted after it, looking through symbols that can be empty
//	Follow(p, A)   = Read(p, A) ∪ ⋃ { Follow(p', B) | (p, A) includes (p', B) }
//	LA(q, A → ω)   = ⋃ { Follow(p, A) | (q, A → ω) looks back to (p, A) }
//
// (q, A → ω) looks back to (p, A) if ω leads from p to q. See [Includes] for the other relation.
//
// There are three departures from the paper. The call of a thread has a Follow set as a goto has.
// Read depends only on the state that an edge leads to, so it is computed by state. And a rule that
// starts with a token takes the same path from all states with the same shifts, so it is walked once
// for them all, on behalf of a pool: an extra node that includes their gotos on its left side.
// That spares most of the work on keywords. Rules that start with nonterminals are pooled too,
// while those lead to the same states.

// Follows holds the sets of terminals that can come after each goto, call and reduction of an automaton.
type Follows struct {
	automaton      *Automaton
	firstGoto      []int32        // by state, the node of its first goto
	calls          map[call]int32 // the nodes of the calls that can end a rule
	firstReduction []int32        // by state, the row of its first reduction; and at the end, the number of rows

	read       bitset.Matrix // by state
	follow     bitset.Matrix // by node
	lookaheads bitset.Matrix // by row
}

type call struct {
	from   StateID
	thread Sym
}

// Follows finds the sets anew, for when the symbols marked in empty can match nothing.
// Once grammars are linked, some of their terminals are known to.
// If there are several Starts, a set that has $end also has the marker of each whose end that is.
func (a *Automaton) Follows(empty []bool) *Follows {
	follows, _ := findFollows(a, empty, len(a.Starts) > 1, math.MaxInt)
	return follows
}

// Next returns the terminals that can be shifted next in a state, and $end if it can accept.
func (f *Follows) Next(p StateID) bitset.Set { return f.read.Row(int(p)) }

// After returns the terminals that can come after a state's edge on a nonterminal or a thread.
func (f *Follows) After(p StateID, s Sym) bitset.Set {
	if !f.automaton.IsTerminal(s) {
		return f.follow.Row(int(f.gotoNode(p, s)))
	}
	if node, endsRule := f.calls[call{p, s}]; endsRule {
		return f.follow.Row(int(node))
	}
	return f.Next(f.automaton.States[p].Next(s))
}

// Lookahead returns the terminals that can come after a rule that a state reduces.
func (f *Follows) Lookahead(q StateID, rule RuleID) bitset.Set {
	return f.lookaheads.Row(int(f.reductionRow(q, rule)))
}

func (f *Follows) gotoNode(p StateID, s Sym) int32 {
	return f.firstGoto[p] + int32(edgeIndex(f.automaton.States[p].Gotos, s))
}

func (f *Follows) reductionRow(q StateID, rule RuleID) int32 {
	row := f.firstReduction[q]
	if f.firstReduction[q+1] > row+1 {
		i, _ := slices.BinarySearchFunc(f.automaton.States[q].Reductions, rule, func(r Reduction, id RuleID) int { return cmp.Compare(r.Rule, id) })
		row += int32(i)
	}
	return row
}

func (a *Automaton) reads(empty []bool, marksEnds bool, byShifts [][]StateID) bitset.Matrix {
	read := bitset.NewMatrix(len(a.States), a.Terminals)
	for _, states := range byShifts {
		shifted := read.Row(int(states[0]))
		for _, e := range a.States[states[0]].Shifts {
			shifted.Add(int(e.Sym))
		}
		for _, p := range states[1:] {
			copy(read.Row(int(p)), shifted)
		}
	}
	for p := range a.States {
		if a.States[p].Accepts {
			read.Row(p).Add(int(End))
			if marksEnds {
				read.Row(p).Add(int(a.Starts[a.Accepted(&a.States[p])].Marker))
			}
		}
	}
	a.EmptyEdges(empty).Close(read)
	return read
}

// statesByShifts groups the states that share one slice of shifts, or have none.
func (a *Automaton) statesByShifts() [][]StateID {
	numbers, numberOf := map[*Edge]int32{nil: 0}, make([]int32, len(a.States))
	for p := range a.States {
		if shifts := a.States[p].Shifts; len(shifts) > 0 {
			numberOf[p] = numbers[&shifts[0]]
			if numberOf[p] == 0 {
				numberOf[p] = int32(len(numbers))
				numbers[&shifts[0]] = numberOf[p]
			}
		}
	}
	groups := group(len(numbers), func(add func(int32, StateID)) {
		for p, n := range numberOf {
			add(n, StateID(p))
		}
	})
	return slices.DeleteFunc(groups, func(states []StateID) bool { return states == nil })
}

// findLookaheads fills in the lookaheads of all reductions, and reports whether it stayed within the limits.
func (b *builder) findLookaheads() bool {
	var size int
	b.follows, size = findFollows(b.Automaton, b.Nullable, false, MaxSize-b.size)
	if !b.spend(size) {
		return false
	}
	for q := range StateID(len(b.States)) {
		for i := range b.States[q].Reductions {
			reduction := &b.States[q].Reductions[i]
			reduction.Lookahead = b.follows.Lookahead(q, reduction.Rule)
		}
	}
	return true
}

type followFinder struct {
	*Follows
	*Grammar
	relation    *Includes
	nodes       int32 // the gotos, and after them the pools and calls
	words       int   // in a set of terminals
	size, limit int

	nodeOn    []int32   // by nonterminal, the node of its goto from the state in hand
	firstStep []StateID // by rule that starts with a nonterminal, where that led in its latest walk
	stepPool  []int32   // by nonterminal, the pool for the firstStep of its rules, or 0

	includes pairList
	lookback pairList // from a reduction's row to a node
}

// findFollows returns the sets and their size as MaxSize counts it. They are nil if that passes the limit.
func findFollows(a *Automaton, empty []bool, marksEnds bool, limit int) (follows *Follows, size int) {
	f := &followFinder{
		Follows:   &Follows{automaton: a, calls: map[call]int32{}},
		Grammar:   a.Grammar,
		relation:  NewIncludes(a.Grammar, a.States, empty),
		words:     len(bitset.New(a.Terminals)),
		limit:     limit,
		firstStep: make([]StateID, len(a.Rules)),
		stepPool:  make([]int32, len(a.Symbols)),
		nodeOn:    make([]int32, len(a.Symbols)),
	}
	reductions := f.number()
	byShifts := a.statesByShifts()
	f.relate(byShifts)
	f.size += f.words * (len(a.States) + int(f.nodes) + reductions)
	if f.size > limit {
		return nil, f.size
	}

	f.read, f.follow = a.reads(empty, marksEnds, byShifts), bitset.NewMatrix(int(f.nodes), a.Terminals)
	for p := range a.States {
		for i, e := range a.States[p].Gotos {
			copy(f.follow.Row(int(f.firstGoto[p])+i), f.Next(e.To))
		}
	}
	for c, node := range f.calls {
		copy(f.follow.Row(int(node)), f.Next(a.States[c.from].Next(c.thread)))
	}
	digraph.Graph(group(int(f.nodes), f.includes.each)).Close(f.follow)

	f.lookaheads = bitset.NewMatrix(reductions, a.Terminals)
	f.lookback.each(func(row, node int32) { f.lookaheads.Row(int(row)).Union(f.follow.Row(int(node))) })
	return f.Follows, f.size
}

// number gives each goto its node and each reduction its row, and returns how many rows there are.
func (f *followFinder) number() (reductions int) {
	states := f.automaton.States
	f.firstGoto, f.firstReduction = make([]int32, len(states)), make([]int32, len(states)+1)
	for p := range states {
		f.firstGoto[p], f.firstReduction[p] = f.nodes, int32(reductions)
		f.nodes += int32(len(states[p].Gotos))
		reductions += len(states[p].Reductions)
	}
	f.firstReduction[len(states)] = int32(reductions)
	return reductions
}

// relate finds the includes and lookback relations. It stops early past the limit.
func (f *followFinder) relate(byShifts [][]StateID) {
	pooled, opened, unpooled := f.rulesOfShape(startsWithToken), f.rulesOfShape(startsWithNonterminal), f.rulesOfShape(anyOther)
	pool := make([]int32, len(f.Symbols)) // by nonterminal, its latest pool
	for _, states := range byShifts {
		firstPool := f.nodes
		for _, p := range states {
			gotos := f.automaton.States[p].Gotos
			for i, e := range gotos {
				f.nodeOn[e.Sym] = f.firstGoto[p] + int32(i)
			}
			for _, e := range gotos {
				node := f.nodeOn[e.Sym]
				f.walkOpened(node, p, e.Sym, opened[e.Sym])
				f.walk(node, p, unpooled[e.Sym])
				if len(states) == 1 || pooled[e.Sym] == nil {
					f.walk(node, p, pooled[e.Sym])
					continue
				}
				if pool[e.Sym] < firstPool {
					pool[e.Sym] = f.newNode()
					f.walk(pool[e.Sym], p, pooled[e.Sym])
				}
				f.includes.add(pool[e.Sym], node)
			}
			if f.size > f.limit {
				return
			}
		}
	}
}

// A shape says how a rule is walked.
type shape int

const (
	startsWithToken shape = iota
	startsWithNonterminal
	anyOther
)

// rulesOfShape returns those rules of each nonterminal.
func (f *followFinder) rulesOfShape(wanted shape) [][]RuleID {
	return group(len(f.Symbols), func(add func(Sym, RuleID)) {
		for id, path := range f.relation.paths {
			found := anyOther
			if len(path.symbols) > 0 && !f.hasFollow(path.symbols[0]) {
				found = startsWithToken
			} else if len(path.symbols) > 0 && !f.IsTerminal(path.symbols[0]) {
				found = startsWithNonterminal
			}
			if found == wanted {
				add(f.Rules[id].LHS, RuleID(id))
			}
		}
	})
}

// walkOpened is walk for the rules of lhs that start with a nonterminal.
func (f *followFinder) walkOpened(node int32, p StateID, lhs Sym, rules []RuleID) {
	if rules == nil {
		return
	}
	gotos, isAsBefore := f.automaton.States[p].Gotos, true
	for _, id := range rules {
		path := &f.relation.paths[id]
		inner := f.nodeOn[path.symbols[0]]
		if path.emptyFrom <= 1 {
			f.includes.add(inner, node)
		}
		if to := gotos[inner-f.firstGoto[p]].To; to != f.firstStep[id] {
			f.firstStep[id], isAsBefore = to, false
		}
	}
	f.size += len(rules) * (1 + f.words/16)
	if !isAsBefore {
		f.stepPool[lhs] = 0
		f.walk(node, p, rules)
		return
	}
	if f.stepPool[lhs] == 0 {
		f.stepPool[lhs] = f.newNode()
		f.walk(f.stepPool[lhs], p, rules)
	}
	f.includes.add(f.stepPool[lhs], node)
}

// walk follows rules from state p, and relates what it passes to node, but for p's own gotos.
func (f *followFinder) walk(node int32, p StateID, rules []RuleID) {
	for _, id := range rules {
		symbols := f.relation.paths[id].symbols
		q := f.relation.Walk(p, id, func(q StateID, item Item) {
			if s := symbols[item.Dot]; item.Dot > 0 || f.IsTerminal(s) {
				f.includes.add(f.nodeOf(q, s), node)
				f.size += 1 + f.words/16
			}
		})
		f.lookback.add(f.reductionRow(q, id), node)
		f.size += 1 + len(symbols)/2 + f.words/16
	}
}

func (f *followFinder) nodeOf(p StateID, s Sym) int32 {
	if !f.IsTerminal(s) {
		return f.gotoNode(p, s)
	}
	if _, known := f.calls[call{p, s}]; !known {
		f.calls[call{p, s}] = f.newNode()
	}
	return f.calls[call{p, s}]
}

func (f *followFinder) newNode() int32 {
	f.nodes++
	return f.nodes - 1
}

// A pairList grows in chunks, since copying it would cost as much as finding its pairs.
type pairList struct {
	full [][]pair
	last []pair
}

type pair struct{ from, to int32 }

func (l *pairList) add(from, to int32) {
	if len(l.last) == cap(l.last) {
		l.full, l.last = append(l.full, l.last), make([]pair, 0, arena.NextChunk(len(l.last)))
	}
	l.last = append(l.last, pair{from, to})
}

func (l *pairList) each(visit func(from, to int32)) {
	for _, chunk := range append(l.full, l.last) {
		for _, p := range chunk {
			visit(p.from, p.to)
		}
	}
}
