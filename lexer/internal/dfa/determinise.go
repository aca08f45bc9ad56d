package dfa

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/lexer/bytecode"
)

const (
	// MaxStates is the most states before minimising. A generated lexer keeps a state
	// in 16 bits, and SQL with 500 keywords and Unicode identifiers needs about 3,000.
	MaxStates = 60_000
	// maxWork bounds the instructions visited, for an NFA whose few states are each huge.
	// It is about two seconds.
	maxWork = 100_000_000
	// maxMembers bounds the memory of those states.
	maxMembers = 20_000_000
)

// A determiniser does the subset construction. A subset holds only the instructions that
// tell subsets apart: each TOKEN, and the first test of each run of BYTE or PEEK.
// They ascend, except that those of a lazy rule keep the order in which it prefers them.
type determiniser struct {
	table
	nfa     *bytecode.Program
	subsets [][]bytecode.PC
	origins []state // by state: the one from which it was first reached, or 0 for an entry
	known   map[string]state
	after   []state // by instruction: the state that it alone leads to, once known

	seenAt        []int32 // by instruction: the last closure that held it
	cutAt         []int32 // by lazy rule: the last closure that reached its TOKEN
	closures      int32
	work, members int
	stack, subset []bytecode.PC
	key           []byte
	cuts          []int
	targets       [256][]bytecode.PC // by stretch; see split
}

func newDeterminiser(n *bytecode.Program) *determiniser {
	d := &determiniser{
		nfa: n, known: map[string]state{},
		seenAt: make([]int32, len(n.Insts)), after: make([]state, len(n.Insts)), cutAt: make([]int32, len(n.Spec.Rules)),
	}
	d.add(nil, 0)
	return d
}

func isTest(inst bytecode.Inst) bool { return inst.Op == bytecode.Byte || inst.Op == bytecode.Peek }

// run builds the states breadth first, and reports whether they stayed within the limits.
func (d *determiniser) run(entries []bytecode.PC) bool {
	for _, pc := range entries {
		d.entries = append(d.entries, d.closure([]bytecode.PC{pc}, 0))
		if d.tooLarge() {
			return false
		}
	}
	var edges []edge
	for s := state(1); int(s) < len(d.subsets); s++ {
		var to state
		edges = edges[:0]
		cuts := d.split(s)
		for i, pcs := range d.targets[:len(cuts)-1] {
			switch {
			case d.tooLarge():
				return false
			case len(pcs) == 0:
				continue
			case i > 0 && slices.Equal(pcs, d.targets[i-1]):
			case len(pcs) == 1 && d.after[pcs[0]] != 0:
				to = d.after[pcs[0]]
			default:
				to = d.closure(pcs, s)
				if len(pcs) == 1 {
					d.after[pcs[0]] = to
				}
			}
			edges = appendEdge(edges, edge{byte(cuts[i]), byte(cuts[i+1] - 1), to})
		}
		d.edges[s] = slices.Clone(edges)
	}
	return !d.tooLarge()
}

// split cuts the bytes into stretches that no test of a state tells apart, and fills in
// where the tests lead on each. It returns the first byte of each stretch, and then 256.
func (d *determiniser) split(s state) []int {
	var words [5]uint64
	isCut := bitset.Set(words[:])
	isCut.Add(256)
	for _, pc := range d.subsets[s] {
		for ; isTest(d.nfa.Insts[pc]); pc++ {
			isCut.Add(int(d.nfa.Insts[pc].Lo))
			isCut.Add(int(d.nfa.Insts[pc].Hi) + 1)
		}
	}
	var stretchAt [257]uint16
	d.cuts = d.cuts[:0]
	for b := range isCut.All() {
		stretchAt[b], d.cuts = uint16(len(d.cuts)), append(d.cuts, b)
	}
	for i := range len(d.cuts) - 1 {
		d.targets[i] = d.targets[i][:0]
	}
	for _, pc := range d.subsets[s] {
		for ; isTest(d.nfa.Insts[pc]); pc++ {
			inst := &d.nfa.Insts[pc]
			for i := stretchAt[inst.Lo]; i < stretchAt[int(inst.Hi)+1]; i++ {
				d.targets[i] = append(d.targets[i], inst.To)
				d.work++
			}
		}
	}
	return d.cuts
}

func (d *determiniser) tooLarge() bool {
	return len(d.subsets) > MaxStates || d.work > maxWork || d.members > maxMembers
}

// closure returns the state for all that pcs reach without reading a byte.
func (d *determiniser) closure(pcs []bytecode.PC, via state) state {
	d.closures++
	d.stack, d.subset = append(d.stack[:0], pcs...), d.subset[:0]
	slices.Reverse(d.stack)
	stops, ordered := false, false
	for len(d.stack) > 0 {
		pc := d.stack[len(d.stack)-1]
		d.stack = d.stack[:len(d.stack)-1]
		inst := &d.nfa.Insts[pc]
		d.work++
		if d.seenAt[pc] == d.closures || inst.Ordered && d.cutAt[inst.Rule] == d.closures {
			continue
		}
		d.seenAt[pc] = d.closures
		ordered = ordered || inst.Ordered
		switch inst.Op {
		case bytecode.Split:
			d.stack = append(d.stack, inst.Alt, inst.To)
		case bytecode.Jump:
			d.stack = append(d.stack, inst.To)
		case bytecode.Unless:
			d.stack = append(d.stack, pc+1)
		case bytecode.Byte, bytecode.Peek:
			d.subset = append(d.subset, pc)
		case bytecode.Token:
			d.subset, d.cutAt[inst.Rule] = append(d.subset, pc), d.closures
			stops = stops || d.nfa.Insts[pc+1].Op == bytecode.StopAll
		}
	}
	if stops {
		d.subset = slices.DeleteFunc(d.subset, func(pc bytecode.PC) bool { return isTest(d.nfa.Insts[pc]) })
	}
	if ordered {
		slices.SortStableFunc(d.subset, d.compareUnordered)
	} else {
		slices.Sort(d.subset)
	}
	d.key = appendKey(d.key[:0], d.subset)
	s, ok := d.known[string(d.key)]
	if !ok {
		s = d.add(slices.Clone(d.subset), via)
		d.known[string(d.key)] = s
	}
	return s
}

// compareUnordered orders instructions, but for those of one lazy rule.
func (d *determiniser) compareUnordered(a, b bytecode.PC) int {
	if x, y := &d.nfa.Insts[a], &d.nfa.Insts[b]; x.Ordered && x.Rule == y.Rule {
		return 0
	}
	return cmp.Compare(a, b)
}

func appendKey[N ~int32](key []byte, numbers []N) []byte {
	for _, n := range numbers {
		key = binary.LittleEndian.AppendUint32(key, uint32(n))
	}
	return key
}

func (d *determiniser) add(subset []bytecode.PC, via state) state {
	var tokens []bytecode.Inst
	for _, pc := range subset {
		if inst := d.nfa.Insts[pc]; inst.Op == bytecode.Token {
			tokens = append(tokens, inst)
		}
	}
	slices.SortFunc(tokens, func(a, b bytecode.Inst) int { return cmp.Compare(b.Priority, a.Priority) })
	var rules []int32
	for _, token := range tokens {
		rules = append(rules, token.Rule)
	}
	d.members += len(subset)
	d.subsets, d.origins = append(d.subsets, subset), append(d.origins, via)
	d.accepts, d.edges = append(d.accepts, rules), append(d.edges, nil)
	return state(len(d.subsets) - 1)
}
