package lr

import "github.com/weft-lr/weft/diag"

// The limits of an automaton. A few dozen rules can have more states than any machine can hold.
const (
	// MaxStates is over thirty times the states of the largest SQL grammars.
	MaxStates = 250_000

	// MaxSize bounds the items, edges and lookahead words that are stored or visited, each about
	// 8 bytes. It keeps a build within seconds and 2 GB; the largest SQL grammars need a fortieth of it.
	MaxSize = 60_000_000
)

// Build makes the LALR(1) automaton of a grammar, or the IELR(1) one if it asks for that, and settles its
// actions. Its starts share states, but for those that IELR(1) would split; under %glr-parser
// sharing costs only a choice, while a grammar that is far from LR could be split many times over.
// It warns of rules that are never reduced, and leaves conflicts to [Automaton.CheckConflicts].
// The automaton is nil if it would pass a limit.
func Build(g *Grammar) (*Automaton, diag.List) {
	b := &builder{Automaton: &Automaton{Grammar: g}}
	if !b.findStates() || !b.findLookaheads() || !b.settle(b.spend) || (g.IsIELR() || len(g.Starts) > 1 && !g.IsGLR) && !b.splitStates() {
		return nil, b.refusal()
	}
	b.tellApart()
	b.markCutOff()
	return b.Automaton, b.checkReduced()
}

// A builder is an automaton in the making.
type builder struct {
	*Automaton
	size    int // as MaxSize counts it
	follows *Follows
}

// spend counts size against the limit, and reports whether the build may go on.
func (b *builder) spend(size int) bool {
	b.size += size
	return b.size <= MaxSize && len(b.States) <= MaxStates
}

// refusal blames the nonterminal whose rules are in the most kernels.
func (b *builder) refusal() (diags diag.List) {
	counts := make([]int, len(b.Symbols))
	worst := b.Start()
	for i := range b.States {
		for _, item := range b.States[i].Kernel {
			lhs := b.Rules[item.Rule].LHS
			counts[lhs]++
			if counts[lhs] > counts[worst] && !b.IsAccept(item.Rule) {
				worst = lhs
			}
		}
	}
	limit, unit := MaxSize, "items, edges and lookahead words"
	if len(b.States) > MaxStates {
		limit, unit = MaxStates, "states"
	}
	diags.Errorf(b.Symbols[worst].Span, "automaton-too-large", "the automaton grows past the limit of %d %s, most of all through the rules of %s",
		limit, unit, b.Symbols[worst].Name).Fixf("merge rules that start alike, or cut the grammar into threads")
	return diags
}

// An interner numbers distinct slices from 0. The caller keeps the slices.
type interner struct {
	newest map[uint64]int32 // by hash, the last number given, plus one
	older  []int32          // by number, the one before it with the same hash, plus one
}

// intern returns the number of the slice with this hash for which equal holds, or else the next new one.
func (t *interner) intern(hash uint64, equal func(int32) bool) (number int32, isNew bool) {
	newest := t.newest[hash]
	for n := newest; n > 0; n = t.older[n-1] {
		if equal(n - 1) {
			return n - 1, false
		}
	}
	if t.newest == nil {
		t.newest = map[uint64]int32{}
	}
	t.older = append(t.older, newest)
	t.newest[hash] = int32(len(t.older))
	return int32(len(t.older) - 1), true
}

// mix folds a pair of numbers into a hash.
func mix[A, B ~int32](hash uint64, a A, b B) uint64 {
	return (hash>>32 ^ hash ^ uint64(a)<<32 ^ uint64(b)) * 0x9E3779B97F4A7C15
}
