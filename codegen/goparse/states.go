package goparse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/codegen/goparse/internal/table"
)

// maxCodeCost bounds the machines whose states are written as code, which runs faster than
// tables but takes longer to compile. A state costs 1, and so does a rule's block.
// At this size Go compiles the file in about a second and a half.
const maxCodeCost = 1000

// maxBranches is the most actions that a state written as code tells apart.
// One with more, such as one that takes any of a hundred keywords, uses its table row.
const maxBranches = 48

func fitsAsCode(m *table.Machine, blocks []*block) bool {
	return len(m.States)+len(blocks) <= maxCodeCost
}

// A stateWriter writes states as labelled code. With the state in the program counter,
// the processor predicts each one's branches apart, and most gotos are plain jumps.
type stateWriter struct {
	*writer
	*table.Machine
	dialect dialect
	blocks  []*block
	acts    map[int]bool // the rules that have a block
	paths   *table.Paths

	// Go refuses an unused label, so a piece of code is written only once something jumps to it.
	labels  map[string]bool
	pending []func()
}

func newStateWriter(w *writer, m *table.Machine, d dialect, blocks []*block) *stateWriter {
	s := &stateWriter{writer: w, Machine: m, dialect: d, blocks: blocks, acts: map[int]bool{}, paths: m.Paths(), labels: map[string]bool{}}
	for _, b := range blocks {
		s.acts[b.rule] = true
	}
	return s
}

// write writes all the code, and to enter the jump by which the table-driven loop hands over.
func (s *stateWriter) write(enter *writer) {
	condition := s.dialect.careful()
	if condition != "" {
		enter.linef("if " + condition + " {")
		enter.linef("goto yyshifted")
		enter.linef("}")
	}
	enter.linef("switch yycur {")
	for state := range s.States {
		if s.paths.IsEntered(state) {
			enter.linef("case %d:", state)
			enter.linef("goto %s", s.stateLabel(state))
		}
	}
	enter.linef("}")

	for _, b := range s.blocks {
		writeBlock(s.writer, b)
		if condition != "" {
			s.linef("if " + condition + " {")
			s.linef("yyrule = %d", b.rule)
			s.linef("goto yyreduced")
			s.linef("}")
		}
		s.linef("goto %s", s.gotoLabel(b.rule, s.paths.Reducing(b.rule)))
	}
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		s.pending[0]()
	}
}

// label returns the label of a piece of code, and sees to it that the code is written once.
func (s *stateWriter) label(name string, write func()) string {
	if !s.labels[name] {
		s.labels[name] = true
		s.pending = append(s.pending, func() {
			s.linef("%s:", name)
			write()
		})
	}
	return name
}

func (s *stateWriter) stateLabel(state int) string {
	return s.label(s.sprintf("yyenter%d", state), func() { s.state(state, false) })
}

func (s *stateWriter) shiftLabel(to int) string {
	return s.label(s.sprintf("yyshift%d", to), func() {
		s.dialect.shift(s.writer, to)
		s.state(to, true)
	})
}

func (s *stateWriter) state(state int, justShifted bool) {
	row, fallback := s.States[state].Row, s.States[state].Default
	s.linef("yycur = %d", state)
	if row == nil {
		s.action(state, fallback, justShifted)
		return
	}
	s.dialect.look(s.writer, state, justShifted)
	tokens := map[int][]int{}
	for _, e := range row.Entries {
		action := table.Action(e.Value)
		if _, shifts := s.Shifts(action); shifts && s.dialect.isRare(int(e.Key)) {
			action = table.Fail
		}
		if action != fallback {
			tokens[int(action)] = append(tokens[int(action)], int(e.Key))
		}
	}
	if len(tokens) > maxBranches {
		s.linef("goto yydecide")
		return
	}
	s.branch("yytoken", tokens, func(action int) { s.action(state, table.Action(action), justShifted) })
	s.action(state, fallback, justShifted)
}

// branch writes a switch with one case for each outcome. It falls out if nothing matches.
func (s *stateWriter) branch(subject string, keys map[int][]int, write func(outcome int)) {
	if len(keys) == 0 {
		return
	}
	s.linef("switch " + subject + " {")
	for _, outcome := range slices.Sorted(maps.Keys(keys)) {
		list := make([]string, len(keys[outcome]))
		for i, key := range keys[outcome] {
			list[i] = strconv.Itoa(key)
		}
		s.linef("case %s:", strings.Join(list, ", "))
		write(outcome)
	}
	s.linef("}")
}

func (s *stateWriter) action(state int, action table.Action, justShifted bool) {
	to, shifts := s.Shifts(action)
	rule, reduces := s.Reduces(action)
	choice, chooses := s.Chooses(action)
	switch {
	case shifts:
		s.linef("goto %s", s.shiftLabel(to))
	case reduces && rule == table.FinishRule:
		s.finish(s.States[state].Grammar)
	case reduces:
		s.reduce(state, rule, justShifted)
	case chooses && choice.Plain:
		s.call(state, choice.Calls[0])
	default:
		s.linef("goto yydecide")
	}
}

func (s *stateWriter) reduce(state, rule int, justShifted bool) {
	switch length := s.Rules[rule].Length; {
	case length == 0:
		leaveIf(s.writer, stackIsFull)
		if !justShifted {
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
	targets := s.paths.After(rule, states)
	if len(targets) == 1 {
		for target := range targets {
			return s.stateLabel(target)
		}
	}
	return s.label(s.sprintf("yygoto%d_%d", rule, append(states, 0)[0]), func() {
		if len(targets) == 0 {
			s.linef("goto yyreduced") // no state reduces by this rule
			return
		}
		s.jump("yyslots[yytop-1].yys", targets)
	})
}

// jump goes to the state among targets whose keys hold subject. The one with most keys needs no test.
func (s *stateWriter) jump(subject string, targets map[int][]int) {
	likeliest := slices.MaxFunc(slices.Sorted(maps.Keys(targets)), func(a, b int) int { return len(targets[a]) - len(targets[b]) })
	delete(targets, likeliest)
	s.branch(subject, targets, func(target int) { s.linef("goto %s", s.stateLabel(target)) })
	s.linef("goto %s", s.stateLabel(likeliest))
}

func (s *stateWriter) call(state int, call table.Call) {
	s.linef("goto %s", s.label(s.sprintf("yycall%d_%d", state, call.Start), func() {
		leaveIf(s.writer, "uint(yym.depth) >= uint(len(yym.contexts))")
		s.linef("yym.contexts[yym.depth] = yyContext{%d, %d, %d, int32(yytop), int32(yypos)}", call.Start, state, call.Then)
		s.linef("yym.depth++")
		s.linef("goto %s", s.stateLabel(call.Start))
	}))
}

// finish returns from a thread. The end of the whole parse is left to the table-driven loop.
func (s *stateWriter) finish(grammar int) {
	targets := map[int][]int{}
	for _, then := range s.paths.Returns(s.Starts[grammar]) {
		targets[then] = []int{then}
	}
	if len(targets) == 0 {
		s.linef("goto yydecide")
		return
	}
	s.linef("goto %s", s.label(s.sprintf("yyreturn%d", grammar), func() {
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
