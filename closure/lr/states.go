package lr

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/arena"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// The LR(0) construction. goyacc numbers a state when it first meets it: it takes the states in
// order, and a state's edges in the order in which their symbols first follow a dot in its closure.
//
// A state's leads are the symbols that follow a dot in its kernel. They alone decide the rest of
// the closure, and so every edge but their own. The first state with given leads works all that
// out as an expansion; later ones copy it and redo only the edges on the leads.

// An expansion is what states with the same leads have in common.
type expansion struct {
	leads    []Sym
	expanded bitset.Set // the nonterminals whose rules are in the closure
	empty    []RuleID   // the empty ones of those rules
	first    StateID
}

type stateFinder struct {
	*builder
	startingWith [][]starter // by symbol, the rules that start with it
	openers      [][]Sym     // by nonterminal, the first symbol of each of its rules, or NoSym

	firstItem  []int32   // by rule, the index of its first item in loneKernel
	loneKernel []StateID // by item, the state whose kernel is just that item, or 0
	kernels    interner  // the longer kernels
	kernelOf   []StateID // by number in kernels

	expansionKeys interner
	expansions    []expansion

	// In a grammar with many keywords hundreds of states shift the same hundreds of tokens.
	// They share one list, and work that depends on it alone is done once.
	shiftKeys  interner
	shiftLists [][]Edge

	items      arena.Arena[Item]
	edges      arena.Arena[Edge]
	reductions arena.Arena[Reduction]
	symbols    arena.Arena[Sym]

	// Scratch space for the state in hand.
	order    []Sym      // its leads, and then the other symbols that it has edges on
	seen     bitset.Set // the symbols in order
	advanced [][]Item   // by lead, the kernel items with the dot moved over it
	target   []StateID  // by symbol
	kernel   []Item
	edgeList []Edge
	finished []Reduction
}

// A starter is a rule, seen from its first symbol.
type starter struct {
	rule RuleID
	lhs  Sym
}

// findStates builds the LR(0) automaton, and reports whether it stayed within the limits.
func (b *builder) findStates() bool {
	f := newStateFinder(b)
	var kernel []Item
	for _, start := range b.Starts {
		kernel = append(kernel, Item{Rule: start.Rule})
	}
	f.addState(NoSym, kernel)
	for id := StateID(0); int(id) < len(b.States); id++ {
		f.complete(id)
		if !b.spend(0) {
			return false
		}
	}
	return true
}

func newStateFinder(b *builder) *stateFinder {
	symbols := len(b.Symbols)
	f := &stateFinder{
		builder:   b,
		firstItem: make([]int32, len(b.Rules)),
		seen:      bitset.New(symbols),
		advanced:  make([][]Item, symbols),
		target:    make([]StateID, symbols),
	}
	f.openers = group(symbols, func(add func(Sym, Sym)) {
		for id := range b.Rules {
			add(b.Rules[id].LHS, b.After(Item{Rule: RuleID(id)}))
		}
	})
	f.startingWith = group(symbols, func(add func(Sym, starter)) {
		for id := range b.Rules {
			if rule := &b.Rules[id]; len(rule.RHS) > 0 {
				add(rule.RHS[0], starter{RuleID(id), rule.LHS})
			}
		}
	})
	items := 0
	for id := range b.Rules {
		f.firstItem[id] = int32(items)
		items += len(b.Rules[id].RHS) + 1
	}
	f.loneKernel = make([]StateID, items)
	b.States = make([]State, 0, min(items-len(b.Rules), MaxStates)+1) // real grammars have about a state for each symbol of a rule
	return f
}

// complete gives a state its edges and reductions.
func (f *stateFinder) complete(id StateID) {
	f.readKernel(id)
	leads := len(f.order)
	e, isNew := f.expansionFor(id)
	for i, s := range f.order {
		var advanced []Item
		if i < leads {
			advanced, f.advanced[s] = f.advanced[s], f.advanced[s][:0]
		}
		f.target[s] = f.stateAfter(s, advanced, e.expanded)
	}
	if isNew {
		f.collectEdges(id)
	} else {
		f.copyEdges(id, e.first)
	}
	for _, s := range f.order {
		f.seen.Remove(int(s))
	}

	for _, rule := range e.empty {
		f.finished = append(f.finished, Reduction{Rule: rule})
	}
	slices.SortFunc(f.finished, func(a, b Reduction) int { return cmp.Compare(a.Rule, b.Rule) })
	f.States[id].Reductions = f.reductions.Clone(f.finished)
	f.spend(len(f.States[id].Shifts) + len(f.States[id].Gotos) + 4*len(f.finished))
}

// readKernel sorts a kernel's items into the finished ones and those that advance over each lead.
func (f *stateFinder) readKernel(id StateID) {
	f.order, f.finished = f.order[:0], f.finished[:0]
	for _, item := range f.States[id].Kernel {
		switch s := f.After(item); {
		case s == NoSym:
			f.finished = append(f.finished, Reduction{Rule: item.Rule})
		case s == End && f.IsAccept(item.Rule):
			f.States[id].Accepts = true
		default:
			f.meet(s)
			f.advanced[s] = append(f.advanced[s], Item{item.Rule, item.Dot + 1})
		}
	}
}

func (f *stateFinder) meet(s Sym) {
	if !f.seen.Has(int(s)) {
		f.seen.Add(int(s))
		f.order = append(f.order, s)
	}
}

// expansionFor returns the expansion of the leads in f.order. If it is new, f.order grows by its other symbols.
func (f *stateFinder) expansionFor(id StateID) (e expansion, isNew bool) {
	if !slices.ContainsFunc(f.order, func(s Sym) bool { return !f.IsTerminal(s) }) {
		return expansion{}, true
	}
	var hash uint64
	for _, s := range f.order {
		hash = mix(hash, s, s)
	}
	n, isNew := f.expansionKeys.intern(hash, func(n int32) bool { return slices.Equal(f.expansions[n].leads, f.order) })
	if !isNew {
		return f.expansions[n], false
	}
	e = expansion{leads: f.symbols.Clone(f.order), first: id}
	for i := 0; i < len(f.order); i++ { // the list grows
		lhs := f.order[i]
		for j, s := range f.openers[lhs] {
			if s == NoSym {
				e.empty = append(e.empty, f.RulesOf[lhs][j])
			} else {
				f.meet(s)
			}
		}
	}
	e.expanded = f.seen.Clone()
	f.spend(len(e.expanded) + len(e.leads))
	f.expansions = append(f.expansions, e)
	return e, true
}

// stateAfter returns the state that follows s. Its kernel is the advanced items
// merged with the rules that start with s and belong to an expanded nonterminal.
func (f *stateFinder) stateAfter(s Sym, advanced []Item, expanded bitset.Set) StateID {
	kernel := f.kernel[:0]
	if expanded != nil {
		f.size += len(f.startingWith[s]) / 16
		for _, o := range f.startingWith[s] {
			if !expanded.Has(int(o.lhs)) {
				continue
			}
			for len(advanced) > 0 && advanced[0].Rule < o.rule {
				kernel, advanced = append(kernel, advanced[0]), advanced[1:]
			}
			kernel = append(kernel, Item{o.rule, 1})
		}
	}
	kernel = append(kernel, advanced...)
	f.kernel = kernel

	if len(kernel) == 1 {
		known := &f.loneKernel[f.firstItem[kernel[0].Rule]+kernel[0].Dot]
		if *known == 0 {
			*known = f.addState(s, kernel)
		}
		return *known
	}
	var hash uint64
	for _, item := range kernel {
		hash = mix(hash, item.Rule, item.Dot)
	}
	f.size += len(kernel) / 4
	n, isNew := f.kernels.intern(hash, func(n int32) bool { return slices.Equal(f.States[f.kernelOf[n]].Kernel, kernel) })
	if isNew {
		f.kernelOf = append(f.kernelOf, f.addState(s, kernel))
	}
	return f.kernelOf[n]
}

func (f *stateFinder) addState(s Sym, kernel []Item) StateID {
	f.spend(len(kernel))
	f.States = append(f.States, State{Symbol: s, Kernel: f.items.Clone(kernel), Default: NoRule})
	return StateID(len(f.States) - 1)
}

// collectEdges gives a state an edge on each symbol of f.order.
func (f *stateFinder) collectEdges(id StateID) {
	edges, shifts := f.edgeList[:0], 0
	add := func(s Sym) {
		edges = append(edges, Edge{s, f.target[s]})
		if f.IsTerminal(s) {
			shifts++
		}
	}
	if len(f.order)*8 < len(f.seen) {
		slices.Sort(f.order)
		for _, s := range f.order {
			add(s)
		}
	} else {
		for s := range f.seen.All() {
			add(Sym(s))
		}
	}
	f.edgeList = edges
	f.States[id].Gotos = f.edges.Clone(edges[shifts:])
	f.setShifts(id, edges[:shifts])
}

// copyEdges gives a state the edges of an earlier one, apart from those on the leads.
func (f *stateFinder) copyEdges(id, from StateID) {
	gotos := f.edges.Clone(f.States[from].Gotos)
	f.States[id].Gotos = gotos
	shifts := f.edgeList[:0]
	for _, s := range f.order {
		edges := gotos
		if f.IsTerminal(s) {
			if len(shifts) == 0 {
				shifts = append(shifts, f.States[from].Shifts...)
			}
			edges = shifts
		}
		edges[edgeIndex(edges, s)].To = f.target[s]
	}
	f.edgeList = shifts
	if len(shifts) > 0 {
		f.setShifts(id, shifts)
		return
	}
	f.States[id].Shifts = f.States[from].Shifts
}

func (f *stateFinder) setShifts(id StateID, shifts []Edge) {
	var hash uint64
	for _, e := range shifts {
		hash = mix(hash, e.Sym, e.To)
	}
	n, isNew := f.shiftKeys.intern(hash, func(n int32) bool { return slices.Equal(f.shiftLists[n], shifts) })
	if isNew {
		f.shiftLists = append(f.shiftLists, f.edges.Clone(shifts))
	}
	f.States[id].Shifts = f.shiftLists[n]
}
