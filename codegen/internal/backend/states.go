package backend

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/emit"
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
	*emit.Writer
	*table.Quotient
	dialect  Dialect
	acts     table.Acts
	unranked []int          // by rule, the first that is like it but for its written order
	blocks   map[int]*Block // by rule
	isInline bool
	branches int
	outcomes []byte // see nameOutcomes

	// Go refuses an unused label, so a piece of code is written only once something jumps to it.
	labels  map[string]string // by what the piece does
	pending []func()
}

// statesAsCode returns the jump by which the table-driven loop hands over, and the code of
// the states and their blocks, unless that would be slow to compile. The loop jumps to some blocks too.
func statesAsCode(f *emit.File, m *table.Machine, d Dialect, blocks []*Block, options Options, dispatched []*target) (enter []byte, code *emit.Writer, fits bool) {
	if len(m.States) > maxStates {
		return nil, nil, false
	}
	s := &stateWriter{Writer: emit.NewWriter(f.Naming, 1), dialect: d, acts: options.Acts, isInline: options.Inline, blocks: map[int]*Block{}, labels: map[string]string{}}
	s.Quotient, s.unranked = m.Quotient(d.Identity, options.Likeness), m.LikeRules(table.Likeness{Acts: options.Acts})
	for _, b := range blocks {
		s.blocks[b.Rule] = b
	}
	for _, t := range dispatched {
		s.ruleLabel(t.rules[0])
	}

	s.ifCareful("yyshifted", -1)
	entered := map[int][]int{}
	var isResumed map[int]bool
	if options.Resumed != nil {
		isResumed = options.Resumed()
	}
	for state := range s.States {
		isUseful := s.IsEntered(state) && (!s.isInline || s.States[state].Row != nil) // the loop can make one more reduction itself
		if isUseful || slices.ContainsFunc(s.Members(state), func(member int) bool { return isResumed[member] }) {
			entered[state] = s.Members(state)
		}
	}
	s.branch(subject{code: "yycur", limit: len(s.States)}, entered, func(state int) { s.Linef("goto %s", s.stateLabel(state)) })
	enter, s.Writer = s.Bytes(), emit.NewWriter(f.Naming, 1)
	for ; len(s.pending) > 0 && s.branches <= maxBranches; s.pending = s.pending[1:] {
		s.pending[0]()
	}
	if len(s.pending) == 0 && s.outcomes != nil {
		f.Tail.Linef("\nconst yyoutcomes = %q", s.outcomes)
	}
	return enter, s.Writer, len(s.pending) == 0
}

func (s *stateWriter) ruleLabel(rule int) string {
	return s.numbered("yyrule", rule, func() {
		writeBlock(s.Writer, s.blocks[rule])
		s.ifCareful("yyreduced", rule)
		s.Linef("goto %s", s.gotoLabel(rule, s.Reducing(rule)))
	})
}

// ifCareful writes the way back to a label of the table-driven loop, which may need to know a rule.
func (s *stateWriter) ifCareful(label string, rule int) {
	if condition := s.dialect.Careful(); condition != "" {
		s.Linef("if " + condition + " {")
		if rule >= 0 {
			s.Linef("yyrule = %d", rule)
		}
		s.Linef("goto " + label)
		s.Linef("}")
	}
}

// label returns the label of the code that a key describes, and sees to it that the code is written once.
func (s *stateWriter) label(name, key string, write func()) string {
	if _, seen := s.labels[key]; !seen {
		s.labels[key] = name
		s.branches += pieceCost
		s.pending = append(s.pending, func() {
			s.Linef("%s:", name)
			write()
		})
	}
	return s.labels[key]
}

func (s *stateWriter) numbered(kind string, number int, write func()) string {
	name := s.Sprintf(kind+"%d", number)
	return s.label(name, name, write)
}

func (s *stateWriter) stateLabel(state int) string {
	return s.numbered("yyenter", state, func() { s.state(state, s.LookaheadIn(state)) })
}

func (s *stateWriter) shiftLabel(to int) string {
	return s.numbered("yyshift", to, func() {
		if s.isShared(to) {
			s.Linef("yyaction = %d", to)
			s.Linef("goto %s", s.familyLabel(to))
			return
		}
		s.dialect.Shift(s.Writer, to)
		s.state(to, table.Never)
	})
}

func (s *stateWriter) state(state int, has table.Lookahead) {
	if rule, reduces := s.Reduces(s.States[state].Default); !reduces || s.States[state].Row != nil || s.Rules[rule].Length == 0 {
		s.Linef("yycur = %d", state) // for a push, or for the table-driven loop
	}
	switch {
	case s.States[state].Row == nil:
		s.action(state, s.States[state].Default, nil)
	case s.isShared(state):
		s.Linef("goto %s", s.sharedLabel(state, has))
	default:
		s.decide(state, has)
	}
}

// action writes what a state does on some tokens, which are nil if they are not known.
func (s *stateWriter) action(state int, action table.Action, tokens []int) {
	to, shifts := s.Shifts(action)
	rule, reduces := s.Reduces(action)
	_, isTest := s.gapTest(action)
	switch {
	case isTest:
		s.test(state, map[int][]int{int(action): nil})
	case shifts:
		s.Linef("goto %s", s.shiftLabel(to))
	case reduces && rule == table.FinishRule:
		s.dialect.Accept(s.Writer)
	case reduces:
		s.reduce(state, rule, tokens)
	default:
		s.Linef("goto yydecide")
	}
}

func (s *stateWriter) reduce(state, rule int, tokens []int) {
	switch length := s.Rules[rule].Length; {
	case length == 0:
		mayRefuse := func(token int) bool { return s.MayRefuse(state, rule, token) }
		s.dialect.PushEmpty(s.Writer, state, s.IsEntered(state) && (tokens == nil || slices.ContainsFunc(tokens, mayRefuse)))
	case length > 1:
		s.Linef("yytop -= %d", length-1)
	}
	if s.acts[rule] != 0 && !s.isInline {
		s.Linef("goto %s", s.ruleLabel(rule))
		return
	}
	if s.acts[rule] != 0 {
		s.Statements(s.blocks[rule].Before)
	}
	s.Linef("goto %s", s.gotoLabel(rule, []int{state}))
}

// gotoLabel returns where to go after reducing by a rule in one of some states.
func (s *stateWriter) gotoLabel(rule int, states []int) string {
	targets := s.After(rule, states)
	if len(targets) == 1 {
		for target := range targets {
			return s.stateLabel(target)
		}
	}
	return s.label(s.Sprintf("yygoto%d", len(s.labels)), fmt.Sprint(targets), func() {
		if len(targets) == 0 {
			s.Linef("goto yyreduced") // no state reduces by this rule
			return
		}
		s.jump(s.dialect.Uncovered(), targets)
	})
}

// LeaveIf hands the move to the table-driven loop under a condition.
func LeaveIf(w *emit.Writer, condition string) {
	w.Linef("if " + condition + " {")
	w.Linef("goto yydecide")
	w.Linef("}")
}
