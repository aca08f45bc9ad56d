package goparse

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// branch writes a switch on a subject below size, with one case for each outcome. It falls out if nothing matches.
func (s *stateWriter) branch(subject string, size int, keys map[int][]int, write func(outcome int)) {
	if len(keys) == 0 {
		return
	}
	outcomes := slices.Sorted(maps.Keys(keys))
	cases := make([]string, len(outcomes))
	// Go would search among scattered keys, and mispredict on the way to one and the same outcome.
	// A constant string that names each key's outcome leaves only the branches that matter.
	const firstName, spareRuns = '1', 1
	if runs := countRuns(keys); runs > len(outcomes)+spareRuns && firstName+len(outcomes) <= math.MaxInt8 {
		names := bytes.Repeat([]byte{firstName - 1}, size)
		for i, outcome := range outcomes {
			for _, key := range keys[outcome] {
				names[key] = byte(firstName + i)
			}
			cases[i] = strconv.QuoteRune(rune(firstName + i))
		}
		s.linef("switch %q["+subject+"] {", names)
	} else {
		for i, outcome := range outcomes {
			list := make([]string, len(keys[outcome]))
			for j, key := range keys[outcome] {
				list[j] = strconv.Itoa(key)
			}
			cases[i] = strings.Join(list, ", ")
		}
		s.linef("switch " + subject + " {")
	}
	for i, outcome := range outcomes {
		s.linef("case %s:", cases[i])
		s.branches++
		write(outcome)
	}
	s.linef("}")
}

// countRuns returns how many ranges of consecutive keys the outcomes have.
func countRuns(keys map[int][]int) (runs int) {
	for _, list := range keys {
		slices.Sort(list)
		for i, key := range list {
			if i == 0 || key != list[i-1]+1 {
				runs++
			}
		}
	}
	return runs
}

// jump goes to the state among targets whose keys hold subject, a state. The one with most keys needs no test.
func (s *stateWriter) jump(subject string, targets map[int][]int) {
	likeliest := slices.MaxFunc(slices.Sorted(maps.Keys(targets)), func(a, b int) int { return len(targets[a]) - len(targets[b]) })
	delete(targets, likeliest)
	s.branch(subject, len(s.States), targets, func(target int) { s.linef("goto %s", s.stateLabel(target)) })
	s.linef("goto %s", s.stateLabel(likeliest))
}
