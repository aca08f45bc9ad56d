package backend

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/rt"
)

const (
	// maxCases is the most actions that a state written as code tells apart.
	// One with more, such as one that takes any of a hundred keywords, uses its table row.
	maxCases = 64

	// minShared is the size from which states with the same shifts share a switch.
	// A smaller one is better repeated, for the sake of branch prediction.
	minShared = 9

	// minFamily is the number of like shifts from which looking up their state beats telling them apart.
	minFamily = 5
)

// isShared reports whether a state only shifts, and so can use the switch of another with the same row,
// as all those before an operand do.
func (s *stateWriter) isShared(state int) bool {
	row := s.States[state].Row
	return row != nil && len(row.Entries) >= minShared && s.States[state].Default == table.Fail &&
		!slices.ContainsFunc(row.Entries, func(e table.Entry) bool {
			_, shifts := s.Shifts(table.Action(e.Value))
			return !shifts
		})
}

func (s *stateWriter) sharedLabel(state int, has table.Lookahead) string {
	key := fmt.Sprintf("%p %d", s.States[state].Row, has)
	return s.label(s.Sprintf("yylike%d", len(s.labels)), key, func() { s.decide(state, has) })
}

// decide writes a state's switch on the lookahead.
func (s *stateWriter) decide(state int, has table.Lookahead) {
	fallback, tokens, firsts := s.States[state].Default, map[int][]int{}, map[passage]table.Action{}
	for _, e := range s.States[state].Row.Entries {
		action := table.Action(e.Value)
		if _, shifts := s.Shifts(action); shifts && s.dialect.IsRare(int(e.Key)) {
			action = table.Fail
		}
		if passage, ok := s.passageOf(action); ok {
			action = cmp.Or(firsts[passage], action)
			firsts[passage] = action
		}
		if action != fallback {
			tokens[int(action)] = append(tokens[int(action)], int(e.Key))
		}
	}
	s.dialect.Look(s.Writer, has)
	isFamily := s.joinFamilies(tokens)
	if len(tokens) > maxCases {
		s.Linef("goto yydecide")
		return
	}
	s.choose(state, tokens, isFamily)
	s.action(state, fallback, nil)
}

// A passage is a shift that a reduction follows whatever comes next. Nothing sees the state between
// the two, so passages that differ only in the written order of their rules can share their code.
type passage struct {
	identity string
	rule     int
}

func (s *stateWriter) passageOf(action table.Action) (_ passage, ok bool) {
	to, shifts := s.Shifts(action)
	if !shifts || s.States[to].Row != nil {
		return passage{}, false
	}
	rule, reduces := s.Reduces(s.States[to].Default)
	if !reduces || rule == table.FinishRule || s.Rules[rule].Length == 0 {
		return passage{}, false
	}
	return passage{s.dialect.Identity(to), s.unranked[rule]}, true
}

// choose writes a switch among actions, each with its tokens. It falls out for any other token.
func (s *stateWriter) choose(state int, tokens map[int][]int, isFamily map[int]bool) {
	// Tests of one kind share a case. Their tokens often differ only in what an error is, and cannot be predicted.
	tests, firsts := map[int]map[int][]int{}, map[int32]int{}
	for _, action := range slices.Sorted(maps.Keys(tokens)) {
		if kind, isTest := s.gapTest(table.Action(action)); isTest {
			first := cmp.Or(firsts[kind], action)
			if firsts[kind] = first; first == action {
				tests[first] = map[int][]int{action: tokens[action]}
				continue
			}
			tests[first][action], tokens[first] = tokens[action], slices.Concat(tokens[first], tokens[action])
			delete(tokens, action)
		}
	}
	s.branch(subject{code: "yytoken", limit: s.Tokens}, tokens, func(action int) {
		switch {
		case isFamily[action]:
			s.dialect.LookUp(s.Writer, state)
			s.Linef("goto %s", s.familyLabel(action))
		case tests[action] != nil:
			s.test(state, tests[action])
		default:
			s.action(state, table.Action(action), tokens[action])
		}
	})
}

// gapTest returns the kind of a test of what lies before the lookahead, if an action is one.
func (s *stateWriter) gapTest(action table.Action) (kind int32, ok bool) {
	if b := s.Branching(action); b != nil {
		return b.Kind, b.Kind == rt.TestNewline || b.Kind == rt.TestAdjacent
	}
	return 0, false
}

// test writes some tests of one kind, each with its tokens.
func (s *stateWriter) test(state int, tests map[int][]int) {
	actions := slices.Sorted(maps.Keys(tests))
	kind, _ := s.gapTest(table.Action(actions[0]))
	s.dialect.Gap(s.Writer, kind)
	s.branch(subject{code: "yykey", limit: 2}, map[int][]int{0: {1}, 1: {0}}, func(side int) {
		tokens := map[int][]int{}
		var last table.Action
		for _, test := range actions {
			last = s.Branching(table.Action(test)).Actions[side]
			if _, shifts := s.Shifts(last); shifts {
				last = table.Fail // the loop notes a shift that one lookup does not give
			}
			tokens[int(last)] = append(tokens[int(last)], tests[test]...)
		}
		rest := tokens[int(last)]
		delete(tokens, int(last))
		s.choose(state, tokens, nil)
		s.action(state, last, rest)
	})
	s.Linef("goto yydecide")
}

// joinFamilies gives one outcome to shifts that differ only in the number of their state, such as those of the
// binary operators. A lookup then takes the place of a branch that is hard to predict. It returns those outcomes.
func (s *stateWriter) joinFamilies(tokens map[int][]int) (isFamily map[int]bool) {
	type likeness struct {
		row      *table.Row
		identity string
	}
	families := map[likeness][]int{}
	for action := range tokens {
		if to, shifts := s.Shifts(table.Action(action)); shifts && s.isShared(to) {
			like := likeness{s.States[to].Row, s.dialect.Identity(to)}
			families[like] = append(families[like], to)
		}
	}
	isFamily = map[int]bool{}
	for _, family := range families {
		if len(family) < minFamily {
			continue
		}
		slices.Sort(family)
		for _, to := range family[1:] {
			tokens[family[0]] = append(tokens[family[0]], tokens[to]...)
			delete(tokens, to)
		}
		isFamily[family[0]] = true
	}
	return isFamily
}

// familyLabel returns the shift to the state in yyaction, which is of the family of first.
func (s *stateWriter) familyLabel(first int) string {
	key := fmt.Sprintf("family %p %s", s.States[first].Row, s.dialect.Identity(first))
	return s.label(s.Sprintf("yyfamily%d", first), key, func() {
		s.dialect.Shift(s.Writer, first)
		s.Linef("yycur = yyaction")
		s.Linef("goto %s", s.sharedLabel(first, table.Never))
	})
}
