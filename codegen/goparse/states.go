package goparse

import (
	"fmt"

	"github.com/weft-lr/weft/codegen/goparse/internal/table"
)

// Code runs faster than tables but takes longer to compile, so there is a budget for it.
const (
	// maxBranches takes the compiler about 1.3 s. Each case of a switch counts 1, and each piece of code pieceCost.
	maxBranches = 8500
	pieceCost   = 4

	// maxStates spares a machine that cannot fit the attempt.
	maxStates = 1500
)

// A stateWriter writes states as labelled code. With the state in the program counter,
// the processor predicts each one's branches apart, and most gotos are plain jumps.
type stateWriter struct {
	*writer
	*table.Quotient
	dialect  dialect
	acts     map[int]bool // the rules that have a block
	branches int

	// Go refuses an unused label, so a piece of code is written only once something jumps to it.
	labels  map[string]string // by what the piece does
	pending []func()
}

// statesAsCode returns the jump by which the table-driven loop hands over, and
// the code of the states and the blocks, unless that would be slow to compile.
func statesAsCode(n *naming, m *table.Machine, d dialect, blocks []*block, acts map[int]bool) (enter, code []byte, fits bool) {
	if len(m.States) > maxStates {
		return nil, nil, false
	}
	s := &stateWriter{writer: newWriter(n, 1), dialect: d, acts: acts, labels: map[string]string{}}
	s.Quotient = m.Quotient(d.identity, s.acts)

	s.ifCareful("yyshifted", -1)
	entered := map[int][]int{}
	for state := range s.States {
		if s.IsEntered(state) {
			entered[state] = s.Members(state)
		}
	}
	s.branch("yycur", len(s.States), entered, func(state int) { s.linef("goto %s", s.stateLabel(state)) })
	enter, s.writer = s.Bytes(), newWriter(n, 1)

	for _, b := range blocks {
		writeBlock(s.writer, b)
		s.ifCareful("yyreduced", b.rule)
		s.linef("goto %s", s.gotoLabel(b.rule, s.Reducing(b.rule)))
		s.branches += pieceCost
	}
	for ; len(s.pending) > 0 && s.branches <= maxBranches; s.pending = s.pending[1:] {
		s.pending[0]()
	}
	return enter, s.Bytes(), len(s.pending) == 0
}

// ifCareful writes the way back to a label of the table-driven loop, which may need to know a rule.
func (s *stateWriter) ifCareful(label string, rule int) {
	if condition := s.dialect.careful(); condition != "" {
		s.linef("if " + condition + " {")
		if rule >= 0 {
			s.linef("yyrule = %d", rule)
		}
		s.linef("goto " + label)
		s.linef("}")
	}
}

// label returns the label of the code that a key describes, and sees to it that the code is written once.
func (s *stateWriter) label(name, key string, write func()) string {
	if _, seen := s.labels[key]; !seen {
		s.labels[key] = name
		s.branches += pieceCost
		s.pending = append(s.pending, func() {
			s.linef("%s:", name)
			write()
		})
	}
	return s.labels[key]
}

func (s *stateWriter) numbered(kind string, number int, write func()) string {
	name := s.sprintf(kind+"%d", number)
	return s.label(name, name, write)
}

func (s *stateWriter) stateLabel(state int) string {
	return s.numbered("yyenter", state, func() { s.state(state, s.LookaheadIn(state)) })
}

func (s *stateWriter) shiftLabel(to int) string {
	return s.numbered("yyshift", to, func() {
		s.dialect.shift(s.writer, to)
		s.state(to, table.Never)
	})
}

func (s *stateWriter) state(state int, has table.Lookahead) {
	s.linef("yycur = %d", state)
	switch {
	case s.States[state].Row == nil:
		s.action(state, s.States[state].Default)
	case s.isShared(state):
		s.linef("goto %s", s.sharedLabel(state, has))
	default:
		s.decide(state, has)
	}
}

func (s *stateWriter) action(state int, action table.Action) {
	to, shifts := s.Shifts(action)
	rule, reduces := s.Reduces(action)
	choice, chooses := s.Chooses(action)
	switch {
	case shifts:
		s.linef("goto %s", s.shiftLabel(to))
	case reduces && rule == table.FinishRule:
		s.finish(s.States[state].Grammar)
	case reduces:
		s.reduce(state, rule)
	case chooses && choice.Plain:
		s.call(state, choice.Calls[0])
	default:
		s.linef("goto yydecide")
	}
}

func (s *stateWriter) reduce(state, rule int) {
	switch length := s.Rules[rule].Length; {
	case length == 0:
		leaveIf(s.writer, stackIsFull)
		if s.IsEntered(state) {
			s.dialect.overwrite(s.writer)
		}
		s.linef("yyslots[yytop].yys = %d", state)
		s.linef("yytop++")
		s.dialect.pushed(s.writer)
	case length > 1:
		s.linef("yytop -= %d", length-1)
	}
	if s.acts[rule] {
		s.linef("goto yyrule%d", rule)
	} else {
		s.linef("goto %s", s.gotoLabel(rule, []int{state}))
	}
}

// gotoLabel returns where to go after reducing by a rule in one of some states.
func (s *stateWriter) gotoLabel(rule int, states []int) string {
	targets := s.After(rule, states)
	if len(targets) == 1 {
		for target := range targets {
			return s.stateLabel(target)
		}
	}
	return s.label(s.sprintf("yygoto%d", len(s.labels)), fmt.Sprint(targets), func() {
		if len(targets) == 0 {
			s.linef("goto yyreduced") // no state reduces by this rule
			return
		}
		s.jump("yyslots[yytop-1].yys", targets)
	})
}

func (s *stateWriter) call(state int, call table.Call) {
	s.linef("goto %s", s.numbered(fmt.Sprintf("yycall%d_", state), call.Start, func() {
		leaveIf(s.writer, "uint(yym.depth) >= uint(len(yym.contexts))")
		s.linef("{")
		s.linef("yyc := &yym.contexts[yym.depth]")
		s.linef("yyc.parser, yyc.caller, yyc.then = %d, %d, %d", call.Start, state, call.Then)
		s.linef("yyc.base, yyc.start = int32(yytop), int32(yypos)")
		s.linef("}")
		s.linef("yym.depth++")
		s.linef("goto %s", s.stateLabel(call.Start))
	}))
}

// finish returns from a thread.
func (s *stateWriter) finish(grammar int) {
	targets := map[int][]int{}
	for _, then := range s.Returns(s.Starts[grammar]) {
		targets[then] = []int{then}
	}
	if len(targets) == 0 {
		s.dialect.accept(s.writer)
		return
	}
	s.linef("goto %s", s.numbered("yyreturn", grammar, func() {
		leaveIf(s.writer, "yym.depth == 1")
		s.linef("yym.depth--")
		s.linef("yyslots[yytop-1].yys = int(yym.contexts[yym.depth].caller)")
		s.jump("yym.contexts[yym.depth].then", targets)
	}))
}

// stackIsFull is written so that the compiler can drop the bounds checks of a push.
const stackIsFull = "uint(yytop) >= uint(len(yyslots)) || uint(yytop+1) >= uint(len(yyslots))"

// leaveIf hands the move to the table-driven loop under a condition.
func leaveIf(w *writer, condition string) {
	w.linef("if " + condition + " {")
	w.linef("goto yydecide")
	w.linef("}")
}
