package lr

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// origins tells where the lookaheads of the LALR(1) automaton come from. Few states are
// ever asked about, so it works them out on demand.
type origins struct {
	*builder
	standIns   bitset.Set // see findStandIns
	preds      [][]StateID
	gotos      []*gotoOrigins // by state
	lookaheads [][]bitset.Set // by state and kernel item
}

// gotoOrigins splits the Follow sets of one state's gotos. Each matrix has a row for each goto.
type gotoOrigins struct {
	always bitset.Matrix // the terminals that follow it however the state was reached
	kernel bitset.Matrix // the kernel items whose lookaheads follow it too
}

func newOrigins(b *builder) *origins {
	return &origins{
		builder:    b,
		standIns:   b.findStandIns(),
		gotos:      make([]*gotoOrigins, len(b.States)),
		lookaheads: make([][]bitset.Set, len(b.States)),
		preds: group(len(b.States), func(add func(StateID, StateID)) {
			for p := range StateID(len(b.States)) {
				for _, edges := range [...][]Edge{b.States[p].Shifts, b.States[p].Gotos} {
					for _, e := range edges {
						add(e.To, p)
					}
				}
			}
		}),
	}
}

// ofGoto returns what follows a state's goto on s: the paper's always_follows and follow_kernel_items.
func (o *origins) ofGoto(p StateID, s Sym) (always, kernelItems bitset.Set) {
	if o.gotos[p] == nil {
		o.gotos[p] = o.findGotoOrigins(p)
	}
	i := edgeIndex(o.States[p].Gotos, s)
	return o.gotos[p].always.Row(i), o.gotos[p].kernel.Row(i)
}

func (o *origins) findGotoOrigins(p StateID) *gotoOrigins {
	state := &o.States[p]
	found := &gotoOrigins{bitset.NewMatrix(len(state.Gotos), o.Terminals), bitset.NewMatrix(len(state.Gotos), len(state.Kernel))}
	internal := make(digraph.Graph, len(state.Gotos)) // the part of includes that stays within the state
	for i, e := range state.Gotos {
		copy(found.always.Row(i), o.follows.Next(e.To))
		for _, item := range o.States[e.To].Kernel {
			switch rule := &o.Rules[item.Rule]; {
			case slices.ContainsFunc(rule.RHS[item.Dot:], func(s Sym) bool { return !o.Nullable[s] }):
			case item.Dot == 1:
				internal[i] = append(internal[i], int32(edgeIndex(state.Gotos, rule.LHS)))
			default:
				found.kernel.Row(i).Add(state.kernelIndex(Item{item.Rule, item.Dot - 1}))
			}
		}
		o.size += len(found.always.Row(i)) + len(found.kernel.Row(i))
	}
	internal.Close(found.always)
	internal.Close(found.kernel)
	return found
}

// lookahead returns the LALR(1) lookahead of a state's kernel item.
func (o *origins) lookahead(q StateID, k int) bitset.Set {
	if o.lookaheads[q] == nil {
		o.lookaheads[q] = make([]bitset.Set, len(o.States[q].Kernel))
	}
	if o.lookaheads[q][k] == nil {
		item, set := o.States[q].Kernel[k], bitset.New(o.Terminals)
		for _, p := range o.preds[q] {
			if item.Dot > 1 {
				set.Union(o.lookahead(p, o.States[p].kernelIndex(Item{item.Rule, item.Dot - 1})))
			} else if !o.IsAccept(item.Rule) {
				set.Union(o.follows.After(p, o.Rules[item.Rule].LHS))
			}
		}
		o.lookaheads[q][k] = set
		o.size += len(set)
	}
	return o.lookaheads[q][k]
}

// kernelIndex returns the place of an item that is in the kernel.
func (s *State) kernelIndex(item Item) int {
	i, _ := slices.BinarySearchFunc(s.Kernel, item, compareItems)
	return i
}

func compareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Dot, b.Dot))
}
