package dfa

import (
	"iter"

	"github.com/weft-lr/weft/lexer/bytecode"
)

// A Machine runs a DFA program over one input.
type Machine struct {
	program  *bytecode.Program
	input    []byte
	memo     bytecode.Memo
	headEnds []bool
}

// NewMachine returns a machine for a program that [Build] made.
func NewMachine(program *bytecode.Program, input []byte) *Machine {
	return &Machine{program: program, input: input}
}

// Match runs the program from entry on the input from start, and returns the best match.
func (m *Machine) Match(entry bytecode.PC, start int) bytecode.Match {
	match := bytecode.Match{Rule: bytecode.NoRule, End: start}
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
