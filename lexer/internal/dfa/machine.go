package dfa

import (
	"iter"
	"slices"

	"github.com/weft-lr/weft/lexer/bytecode"
)

// A Machine runs a DFA program over one input.
type Machine struct {
	program  *bytecode.Program
	input    []byte
	memo     bytecode.Memo
	headEnds []bool

	// A parser may refuse a long match, take a short one, and so come to scan the same text again and again.
	// So Matches leaves behind, at some places before horizon, all that it found from there on.
	ahead   map[place][]bytecode.Match
	horizon int
	path    []bytecode.PC
	matches []bytecode.Match
}

type place struct {
	state bytecode.PC
	pos   int
}

// NewMachine returns a machine for a program that [Build] made.
func NewMachine(program *bytecode.Program, input []byte) *Machine {
	return &Machine{program: program, input: input}
}

// Reset gives the machine another input.
func (m *Machine) Reset(input []byte) {
	m.input, m.memo, m.ahead, m.horizon = input, bytecode.Memo{}, nil, 0
}

// Match runs the program from entry on the input from start, and returns the best match.
func (m *Machine) Match(entry bytecode.PC, start int) bytecode.Match {
	match := bytecode.Match{Rule: bytecode.NoRule, End: start}
	if start < m.horizon {
		if all := m.Matches(entry, start); len(all) > 0 {
			return all[0]
		}
		return match
	}
	for pc, pos, alive := entry, start, true; alive && m.memo.Visit(pc, pos); pos++ {
		for rule := range m.offers(pc, pos) {
			match = bytecode.Match{Rule: rule, End: pos}
			break
		}
		if pos == len(m.input) {
			break
		}
		pc, alive = m.step(pc, m.input[pos])
	}
	m.memo.Finish(match.End)
	return m.cutTail(match, start)
}

// Matches returns the longest match of each rule that the program offers, best first. The next call reuses the slice.
func (m *Machine) Matches(entry bytecode.PC, start int) []bytecode.Match {
	var known []bytecode.Match
	m.path = m.path[:0]
	for pc, pos := entry, start; pos < len(m.input); {
		var alive bool
		if pc, alive = m.step(pc, m.input[pos]); !alive {
			break
		}
		pos++
		if pos%bytecode.MemoStride == 0 {
			if found, seen := m.ahead[place{pc, pos}]; seen {
				known = found
				break
			}
		}
		m.path = append(m.path, pc)
	}
	remember := len(m.path) > bytecode.MemoStride
	if remember {
		m.horizon = max(m.horizon, start+len(m.path))
		if m.ahead == nil {
			m.ahead = map[place][]bytecode.Match{}
		}
	}
	m.matches = append(m.matches[:0], known...)
	for i, pc := range slices.Backward(m.path) {
		pos := start + i + 1
		for rule := range m.offers(pc, pos) {
			if !slices.ContainsFunc(m.matches, func(longer bytecode.Match) bool { return longer.Rule == rule }) {
				m.matches = append(m.matches, bytecode.Match{Rule: rule, End: pos})
			}
		}
		if remember && pos%bytecode.MemoStride == 0 {
			if len(known) < len(m.matches) {
				known = slices.Clone(m.matches)
			}
			m.ahead[place{pc, pos}] = known
		}
	}
	for i, match := range m.matches {
		m.matches[i] = m.cutTail(match, start)
	}
	return m.matches
}

// offers yields the rules that match in a state at a position, best first.
func (m *Machine) offers(state bytecode.PC, pos int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for pc := state; ; pc++ {
			switch inst := &m.program.Insts[pc]; inst.Op {
			case bytecode.Unless:
				if m.program.Spec.Rules[inst.Rule].Unless.Starts(m.input[pos:]) {
					pc++
				}
			case bytecode.Token:
				if !yield(int(inst.Rule)) {
					return
				}
			case bytecode.Byte, bytecode.StopAll:
				return
			}
		}
	}
}

// cutTail does a match's HEAD, which is put off until the match is known to stand.
func (m *Machine) cutTail(match bytecode.Match, start int) bytecode.Match {
	if match.Rule != bytecode.NoRule && m.program.Spec.Rules[match.Rule].Tail != nil {
		match.End = start + m.HeadLength(m.program.Heads[int32(match.Rule)], m.input[start:match.End])
	}
	return match
}

// StateAtEnd returns the state in which a scan reaches the end of the input, if it does.
func (m *Machine) StateAtEnd(entry bytecode.PC, start int) (state bytecode.PC, ok bool) {
	state, ok = entry, true
	for pos := start; ok && pos < len(m.input); pos++ {
		state, ok = m.step(state, m.input[pos])
	}
	return state, ok
}

// accepts reports whether a state of one of HEAD's automata accepts.
func (m *Machine) accepts(pc bytecode.PC) bool {
	op := m.program.Insts[pc].Op
	return op == bytecode.Token || op == bytecode.Unless
}

// step returns the state that follows the one at pc on b.
func (m *Machine) step(pc bytecode.PC, b byte) (next bytecode.PC, ok bool) {
	for insts := m.program.Insts; insts[pc].Op != bytecode.StopAll; pc++ {
		if inst := &insts[pc]; inst.Op == bytecode.Byte && b <= inst.Hi {
			return inst.To, b >= inst.Lo
		}
	}
	return 0, false
}

// HeadLength returns the length of the longest head of text that leaves a matching tail.
func (m *Machine) HeadLength(plan bytecode.HeadPlan, text []byte) int {
	switch plan.Method {
	case bytecode.FixedHead:
		return plan.Length
	case bytecode.FixedTail:
		return len(text) - plan.Length
	}
	m.headEnds = append(m.headEnds[:0], make([]bool, len(text)+1)...)
	for pc, n, alive := plan.Forward, 0, true; alive && n < len(text); n++ {
		pc, alive = m.step(pc, text[n])
		m.headEnds[n+1] = alive && m.accepts(pc)
	}
	// The whole text matched, so the tail lives until it meets the end of a head.
	n := len(text)
	for pc := plan.Backward; n > 0 && (!m.accepts(pc) || !m.headEnds[n]); n-- {
		pc, _ = m.step(pc, text[n-1])
	}
	return n
}
