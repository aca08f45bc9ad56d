package nfa

import "github.com/weft-lr/weft/lexer/bytecode"

// A Machine runs a program over one input, advancing all of its paths in step.
type Machine struct {
	program *bytecode.Program
	input   []byte
	memo    bytecode.Memo

	// The paths are kept with the longest token first, so when two meet, the one to keep is there already.
	paths, read, peeked []path
	branches            []bytecode.PC
	ranAt               []int // by instruction: the last step in which it ran
	cutAt               []int // by lazy rule: the last step in which it matched
	step                int
	stopped             bool // by a STOPALL in this step

	best offer
}

// An offer is a match with what it is ranked by.
type offer struct {
	bytecode.Match
	at       int // the end of its trailing context
	priority int32
}

// A path has an end of its own only for the sake of trailing context.
type path struct {
	pc  bytecode.PC
	end int
}

// NewMachine returns a machine for a program without HEAD.
func NewMachine(program *bytecode.Program, input []byte) *Machine {
	return &Machine{program: program, input: input, ranAt: make([]int, len(program.Insts)), cutAt: make([]int, len(program.Spec.Rules))}
}

// Match runs the program from entry on the input from start, and returns the best match.
func (m *Machine) Match(entry bytecode.PC, start int) bytecode.Match {
	m.paths, m.stopped = append(m.paths[:0], path{entry, start}), false
	m.best = offer{Match: bytecode.Match{Rule: bytecode.NoRule}, at: start}
	for pos := start; len(m.paths) > 0 && !m.stopped; pos++ {
		m.step++
		m.read, m.peeked = m.read[:0], m.peeked[:0]
		for _, p := range m.paths {
			if m.memo.Visit(p.pc, pos) {
				m.follow(p, pos)
			}
		}
		m.paths = append(append(m.paths[:0], m.read...), m.peeked...)
	}
	m.memo.Finish(m.best.at)
	return m.best.Match
}

// follow runs a path and its branches until each has taken the byte at pos or stopped.
func (m *Machine) follow(p path, pos int) {
	m.branches = append(m.branches[:0], p.pc)
	for len(m.branches) > 0 {
		last := len(m.branches) - 1
		pc := m.branches[last]
		m.branches = m.branches[:last]
		inst := &m.program.Insts[pc]
		if m.ranAt[pc] == m.step || inst.Ordered && m.cutAt[inst.Rule] == m.step {
			continue
		}
		m.ranAt[pc] = m.step

		switch inst.Op {
		case bytecode.Split:
			m.branches = append(m.branches, inst.Alt, inst.To)
		case bytecode.Jump:
			m.branches = append(m.branches, inst.To)
		case bytecode.Byte, bytecode.Peek:
			switch {
			case pos == len(m.input) || m.input[pos] < inst.Lo || m.input[pos] > inst.Hi:
				m.branches = append(m.branches, pc+1)
			case inst.Op == bytecode.Byte:
				m.read = append(m.read, path{inst.To, pos + 1})
			case inst.Ordered: // it keeps its place among the paths of its rule
				m.read = append(m.read, path{inst.To, p.end})
			default:
				m.peeked = append(m.peeked, path{inst.To, p.end})
			}
		case bytecode.Unless:
			if m.program.Spec.Rules[inst.Rule].Unless.Starts(m.input[pos:]) {
				pc++
			}
			m.branches = append(m.branches, pc+1)
		case bytecode.Token:
			if pos > m.best.at || inst.Priority > m.best.priority {
				m.best = offer{bytecode.Match{Rule: int(inst.Rule), End: p.end}, pos, inst.Priority}
			}
			m.branches, m.cutAt[inst.Rule] = append(m.branches, pc+1), m.step
		case bytecode.StopAll:
			m.stopped = true
		}
	}
}
