package lr

import (
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// FirstSets tell which terminals can start the symbols of a grammar.
type FirstSets struct {
	g      *Grammar
	sets   bitset.Matrix // by symbol
	isMade bool
}

// NewFirstSets returns those of a grammar. They are worked out on first use.
func NewFirstSets(g *Grammar) *FirstSets { return &FirstSets{g: g} }

// Of returns the terminals that can start a sequence of symbols.
func (f *FirstSets) Of(symbols []Sym) bitset.Set {
	if !f.isMade {
		f.make()
	}
	set := bitset.New(f.g.Terminals)
	for _, s := range f.corners(symbols) {
		set.Union(f.sets.Row(int(s)))
	}
	return set
}

func (f *FirstSets) make() {
	f.sets, f.isMade = bitset.NewMatrix(len(f.g.Symbols), f.g.Terminals), true
	for t := range f.g.Terminals {
		f.sets.Row(t).Add(t)
	}
	f.startsWith().Close(f.sets)
}

// startsWith returns, by nonterminal, the symbols that one of its rules can start with.
func (f *FirstSets) startsWith() digraph.Graph {
	graph := make(digraph.Graph, len(f.g.Symbols))
	for id := range f.g.Rules {
		rule := &f.g.Rules[id]
		for _, s := range f.corners(rule.RHS) {
			graph[rule.LHS] = append(graph[rule.LHS], int32(s))
		}
	}
	return graph
}

// corners returns the symbols up to the first that cannot be empty.
func (f *FirstSets) corners(symbols []Sym) []Sym {
	for i, s := range symbols {
		if !f.g.Nullable[s] {
			return symbols[:i+1]
		}
	}
	return symbols
}
