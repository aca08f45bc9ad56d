package backend

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Go compiles a switch of minSearched ranges or more as a binary search, which can mispredict at every level.
// A row of tests mispredicts once, and is the quicker up to maxInRow outcomes. More get a jump table.
const minSearched, maxInRow = 4, 12

// A subject is an expression to switch on. It is from 0 up to limit, or else one of a few sorted values.
type subject struct {
	code   string
	limit  int
	values []int
}

// branch writes a switch with one case for each outcome. It falls out if nothing matches.
func (s *stateWriter) branch(on subject, keys map[int][]int, write func(outcome int)) {
	if len(keys) == 0 {
		return
	}
	outcomes, runs := slices.Sorted(maps.Keys(keys)), 0
	cases := make([][]int, len(outcomes))
	for i, outcome := range outcomes {
		cases[i] = slices.Sorted(slices.Values(keys[outcome]))
		runs += len(runsOf(cases[i]))
	}
	inRow, isVariable := len(outcomes) <= maxInRow, token.IsIdentifier(on.code)
	subject := s.Sprintf(on.code)
	// Scattered keys would mispredict on the way to one and the same outcome.
	// A constant string that names each key's outcome leaves only the branches that matter.
	const spareRuns = 1
	if (runs > len(cases)+spareRuns || inRow && runs >= minSearched && runs > len(cases)) && firstName+len(cases) <= math.MaxInt8 {
		names := map[int]byte{}
		for i := range cases {
			for _, key := range cases[i] {
				names[key] = byte(firstName + i)
			}
			cases[i] = []int{firstName + i}
		}
		subject, isVariable = s.nameOutcomes(on, names), false
	}

	// Each variable in the parsing function costs the compiler a walk over all of it, even the hidden one of
	// a switch with a tag. So the rows of tests share yykey.
	switch {
	case !inRow:
		s.Linef("switch %s {", subject)
	case isVariable:
		s.Linef("switch {")
	default:
		s.Linef("switch yykey = int(%s); {", subject)
		subject = s.Sprintf("yykey")
	}
	for i, list := range cases {
		if inRow {
			s.Linef("case %s:", tests(subject, list))
		} else {
			s.Linef("case %s:", joinNumbers(list))
		}
		s.branches++
		write(outcomes[i])
	}
	s.Linef("}")
}

// The outcomes of a switch are named by the characters from firstName on.
const noOutcome, firstName = '0', '1'

// nameOutcomes returns an expression for the name of a subject's outcome.
// Subjects of few values share one string, each at an offset where it agrees with the others.
func (s *stateWriter) nameOutcomes(on subject, names map[int]byte) string {
	nameOf := func(key int) byte { return cmp.Or(names[key], noOutcome) }
	if on.values == nil {
		text := make([]byte, on.limit)
		for key := range text {
			text[key] = nameOf(key)
		}
		return s.Sprintf("%q["+on.code+"]", text)
	}
	offset := -on.values[0]
	clashes := func(key int) bool {
		return key+offset < len(s.outcomes) && s.outcomes[key+offset] != unused && s.outcomes[key+offset] != nameOf(key)
	}
	for slices.ContainsFunc(on.values, clashes) {
		offset++
	}
	for _, key := range on.values {
		for len(s.outcomes) <= key+offset {
			s.outcomes = append(s.outcomes, unused)
		}
		s.outcomes[key+offset] = nameOf(key)
	}
	return s.Sprintf("yyoutcomes["+on.code+"%+d]", offset)
}

const unused = '.'

// tests returns the conditions of a case that holds when a variable is among some sorted keys.
func tests(variable string, keys []int) string {
	var list []string
	for _, run := range runsOf(keys) {
		if len(run) == 1 {
			list = append(list, fmt.Sprintf("%s == %d", variable, run[0]))
		} else {
			list = append(list, fmt.Sprintf("uint(%s-%d) < %d", variable, run[0], len(run)))
		}
	}
	return strings.Join(list, ", ")
}

func joinNumbers(numbers []int) string {
	list := make([]string, len(numbers))
	for i, n := range numbers {
		list[i] = strconv.Itoa(n)
	}
	return strings.Join(list, ", ")
}

// runsOf cuts sorted keys into ranges of consecutive ones.
func runsOf(keys []int) (runs [][]int) {
	start := 0
	for i, key := range keys {
		if i+1 == len(keys) || keys[i+1] != key+1 {
			runs, start = append(runs, keys[start:i+1]), i+1
		}
	}
	return runs
}

// jump goes to the state among targets whose keys hold another state. The one with most keys needs no test.
func (s *stateWriter) jump(state string, targets map[int][]int) {
	likeliest := slices.MaxFunc(slices.Sorted(maps.Keys(targets)), func(a, b int) int { return len(targets[a]) - len(targets[b]) })
	all := slices.Concat(slices.Collect(maps.Values(targets))...)
	delete(targets, likeliest)
	s.branch(subject{code: state, values: slices.Sorted(slices.Values(all))}, targets, func(target int) { s.Linef("goto %s", s.stateLabel(target)) })
	s.Linef("goto %s", s.stateLabel(likeliest))
}
