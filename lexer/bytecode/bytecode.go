// Package bytecode defines the instructions in which a lexer's NFA and DFA are both written.
package bytecode

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/weft-lr/weft/lexer/spec"
)

// An Op is an operation code.
type Op uint8

// The operations. Byte and Peek jump on a match and fall through otherwise,
// so a run of them amounts to a jump table.
const (
	Stop    Op = iota // end this path
	StopAll           // end all paths, once each has come as far as this one
	Split             // NFA only: go on at both To and Alt
	Jump              // go on at To
	Byte              // take a byte from Lo to Hi into the token, and go to To
	Peek              // the same, but the byte is trailing context
	Token             // offer a match of Rule; of those that end here the highest Priority wins
	Head              // DFA only: the token is the head of the match; Program.Heads[Rule] finds it
	Unless            // pass over the Token that comes next, if a character of the class in Rule's (?!...) follows
)

// A PC is the index of an instruction.
type PC int32

// An Inst is one instruction.
type Inst struct {
	Op       Op
	Lo, Hi   byte
	Ordered  bool // NFA only: Rule is lazy, so a Split prefers To, and a Token ends the paths that it is preferred to
	To, Alt  PC
	Priority int32 // unique to the rule in an NFA, and 0 in a DFA
	Rule     int32 // in an NFA every instruction has the rule that it came from, or NoRule
}

// A Program is an automaton for all the modes of a spec.
type Program struct {
	Spec   *spec.Spec
	Insts  []Inst
	Starts []PC               // see StartIndex
	Heads  map[int32]HeadPlan // by rule
}

// StartIndex returns the place in Program.Starts of the entry for a mode.
// A mode has another for the start of a line, where rules with ^ apply too, and then one for the start of the input.
func StartIndex(mode int, lineStart bool) int {
	if lineStart {
		return StartsPerMode*mode + 1
	}
	return StartsPerMode * mode
}

// StartsPerMode is the number of entries of each mode.
const StartsPerMode = 3

// InputStartIndex is StartIndex for the start of the input.
func InputStartIndex(mode int) int { return StartsPerMode*mode + 2 }

// A HeadPlan says how to find the end of a token in a match that includes trailing context.
type HeadPlan struct {
	Method HeadMethod
	Length int // for FixedHead and FixedTail

	// For Search, the entries of two automata: one for the head, and one for the tail read backwards.
	Forward, Backward PC
}

// A HeadMethod is a way to find the end of a token.
type HeadMethod uint8

// The methods.
const (
	FixedHead HeadMethod = iota
	FixedTail
	Search
)

// A Match is what a machine found at a position.
type Match struct {
	Rule int // NoRule if none matches
	End  int // of the token, without its trailing context
}

// NoRule is the Rule of a failed match.
const NoRule = -1

// Disassemble returns the program as text, an instruction to a line.
func (p *Program) Disassemble() []byte {
	labels := map[PC][]string{}
	for i, mode := range p.Spec.Modes {
		start, atLine := p.Starts[StartIndex(i, false)], p.Starts[StartIndex(i, true)]
		labels[start] = append(labels[start], mode.Name)
		if atLine != start {
			labels[atLine] = append(labels[atLine], mode.Name+" at the start of a line")
		}
		if first := p.Starts[InputStartIndex(i)]; first != atLine && i == 0 {
			labels[first] = append(labels[first], "the start of the input")
		} else if first != atLine {
			labels[first] = append(labels[first], mode.Name+" at the start of the input")
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(p.Heads)) {
		if plan := p.Heads[rule]; plan.Method == Search {
			labels[plan.Forward] = append(labels[plan.Forward], fmt.Sprintf("head of rule %d", rule))
			labels[plan.Backward] = append(labels[plan.Backward], fmt.Sprintf("tail of rule %d, backwards", rule))
		}
	}
	var text []byte
	for pc, inst := range p.Insts {
		for _, label := range labels[PC(pc)] {
			text = fmt.Appendf(text, "%s:\n", label)
		}
		text = fmt.Appendf(text, "%5d  %s\n", pc, p.format(inst))
	}
	return text
}

func (p *Program) format(inst Inst) string {
	switch inst.Op {
	case StopAll:
		return "STOPALL"
	case Split:
		return fmt.Sprintf("SPLIT %d, %d", inst.To, inst.Alt)
	case Jump:
		return fmt.Sprintf("JMP %d", inst.To)
	case Byte:
		return fmt.Sprintf("BYTE %s, %d", formatRange(inst), inst.To)
	case Peek:
		return fmt.Sprintf("PEEK %s, %d", formatRange(inst), inst.To)
	case Token:
		operands, action := strconv.Itoa(int(inst.Rule)), p.Spec.Describe(p.Spec.Rules[inst.Rule].Action)
		if inst.Priority != 0 {
			operands = fmt.Sprintf("%d, %s", inst.Priority, operands)
		}
		return fmt.Sprintf("TOKEN %s  ; %s", operands, action)
	case Unless:
		return fmt.Sprintf("UNLESS %d", inst.Rule)
	case Head:
		switch plan := p.Heads[inst.Rule]; plan.Method {
		case FixedHead:
			return fmt.Sprintf("HEAD %d  ; the head has length %d", inst.Rule, plan.Length)
		case FixedTail:
			return fmt.Sprintf("HEAD %d  ; the tail has length %d", inst.Rule, plan.Length)
		default:
			return fmt.Sprintf("HEAD %d  ; forwards from %d, backwards from %d", inst.Rule, plan.Forward, plan.Backward)
		}
	}
	return "STOP"
}

func formatRange(inst Inst) string {
	if inst.Lo == inst.Hi {
		return QuoteByte(inst.Lo)
	}
	return QuoteByte(inst.Lo) + "-" + QuoteByte(inst.Hi)
}

// QuoteByte spells a byte as a Go constant: a character if it is ASCII, else a number.
func QuoteByte(b byte) string {
	if b < 0x80 {
		return strconv.QuoteRune(rune(b))
	}
	return fmt.Sprintf("0x%X", b)
}
