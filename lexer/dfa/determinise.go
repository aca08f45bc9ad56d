package dfa

import (
	"encoding/binary"
	"slices"

	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/nfa"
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
type determiniser struct {
	table
	nfa     *nfa.NFA
	subsets [][]bytecode.PC
	origins []origin
	known   map[string]state
	after   []state // by instruction: the state that it alone leads to, once known

	seenAt        []int32 // by instruction: the last closure that held it
	closures      int32
	work, members int
	stack, subset []bytecode.PC
	key           []byte
}

// An origin is the edge by which a state was first reached; an entry has from == 0.
type origin struct {
	from  state
	class uint8
}

func newDeterminiser(n *nfa.NFA) *determiniser {
	d := &determiniser{
		nfa: n, known: map[string]state{},
		seenAt: make([]int32, len(n.Insts)), after: make([]state, len(n.Insts)),
	}
	var endsClass [256]bool
	endsClass[255] = true
	for _, inst := range n.Insts {
		if isTest(inst) {
			endsClass[inst.Lo-1], endsClass[inst.Hi] = true, true
		}
	}
	for b, ends := range endsClass {
		if d.classOf[b] = uint8(d.classes); ends {
			d.classes++
		}
	}
	d.add(nil, origin{})
	return d
}

func isTest(inst bytecode.Inst) bool { return inst.Op == bytecode.Byte || inst.Op == bytecode.Peek }

// run builds the states breadth first, and reports whether they stayed within the limits.
func (d *determiniser) run(entries []bytecode.PC) bool {
	for _, pc := range entries {
		if d.entries = append(d.entries, d.closure([]bytecode.PC{pc}, origin{})); d.tooLarge() {
			return false
		}
	}
	targets := make([][]bytecode.PC, d.classes)
	for s := state(1); int(s) < len(d.subsets); s++ {
		for class := range targets {
			targets[class] = targets[class][:0]
		}
		for _, pc := range d.subsets[s] {
			for ; isTest(d.nfa.Insts[pc]); pc++ {
				inst := &d.nfa.Insts[pc]
				for class := int(d.classOf[inst.Lo]); class <= int(d.classOf[inst.Hi]); class++ {
					targets[class] = append(targets[class], inst.To)
					d.work++
				}
			}
		}
		var to state
		for class, pcs := range targets {
			switch {
			case d.tooLarge():
				return false
			case len(pcs) == 0:
				continue
			case class > 0 && slices.Equal(pcs, targets[class-1]):
			case len(pcs) == 1 && d.after[pcs[0]] != 0:
				to = d.after[pcs[0]]
			default:
				if to = d.closure(pcs, origin{s, uint8(class)}); len(pcs) == 1 {
					d.after[pcs[0]] = to
				}
			}
			d.row(s)[class] = to
		}
	}
	return !d.tooLarge()
}

func (d *determiniser) tooLarge() bool {
	return len(d.subsets) > MaxStates || d.work > maxWork || d.members > maxMembers
}

// closure returns the state for all that pcs reach without reading a byte.
func (d *determiniser) closure(pcs []bytecode.PC, via origin) state {
	d.closures++
	d.stack, d.subset = append(d.stack[:0], pcs...), d.subset[:0]
	for len(d.stack) > 0 {
		pc := d.stack[len(d.stack)-1]
		d.stack = d.stack[:len(d.stack)-1]
		if d.work++; d.seenAt[pc] == d.closures {
			continue
		}
		d.seenAt[pc] = d.closures
		switch inst := &d.nfa.Insts[pc]; inst.Op {
		case bytecode.Split:
			d.stack = append(d.stack, inst.To, inst.Alt)
		case bytecode.Jump:
			d.stack = append(d.stack, inst.To)
		case bytecode.Byte, bytecode.Peek, bytecode.Token:
			d.subset = append(d.subset, pc)
		}
	}
	slices.Sort(d.subset)
	d.key = appendKey(d.key[:0], d.subset)
	s, ok := d.known[string(d.key)]
	if !ok {
		s = d.add(slices.Clone(d.subset), via)
		d.known[string(d.key)] = s
	}
	return s
}

func appendKey(key []byte, pcs []bytecode.PC) []byte {
	for _, pc := range pcs {
		key = binary.LittleEndian.AppendUint32(key, uint32(pc))
	}
	return key
}

func (d *determiniser) add(subset []bytecode.PC, via origin) state {
	winner := bytecode.Inst{Rule: bytecode.NoRule}
	for _, pc := range subset {
		if inst := d.nfa.Insts[pc]; inst.Op == bytecode.Token && inst.Priority > winner.Priority {
			winner = inst
		}
	}
	d.members += len(subset)
	d.subsets, d.origins = append(d.subsets, subset), append(d.origins, via)
	d.accepts = append(d.accepts, winner.Rule)
	if cap(d.next)-len(d.next) < d.classes {
		d.next = slices.Grow(d.next, len(d.next)) // append would grow a large table in many small steps
	}
	d.next = append(d.next, make([]state, d.classes)...)
	return state(len(d.subsets) - 1)
}
