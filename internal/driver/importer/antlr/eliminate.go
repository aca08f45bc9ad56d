package antlr

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer/spec"
)

// Past these, a pattern that is made from an automaton would be of no use to a reader.
const maxPatternStates, maxPatternLength = 60, 2000

// pattern returns one without lazy repeats for the texts that lead to a final state. It takes the states out
// one by one, and writes the ways through each on the arcs that are left (Brzozowski and McCluskey, 1963).
func (dfa automaton) pattern(isFinal func(*state) bool) (p *pattern.Pattern, ok bool) {
	classOf, n := dfa.classes(isFinal)
	if n > maxPatternStates {
		return nil, false
	}
	const outside = 0 // where all ways start and end; its number is that of the dead states
	ways := make([][]*pattern.Pattern, n)
	for i := range ways {
		ways[i] = make([]*pattern.Pattern, n)
	}
	var left []int
	for i, s := range dfa {
		from := classOf[i]
		if from == outside || slices.Contains(left, from) {
			continue
		}
		left = append(left, from)
		sets := make([]spec.Set, n)
		for _, a := range s.arcsAmong(classOf) {
			sets[a.to] = append(sets[a.to], a.Range)
		}
		for to, set := range sets {
			ways[from][to] = oneOf(set)
		}
		if i == 0 {
			ways[outside][from] = pattern.Text("")
		} else if isFinal(s) {
			ways[from][outside] = pattern.Text("")
		}
	}
	for len(left) > 0 {
		k := slices.MinFunc(left, func(a, b int) int { return weight(ways, a) - weight(ways, b) })
		left = slices.DeleteFunc(left, func(other int) bool { return other == k })
		loop, out := pattern.Repeat(ways[k][k], 0, pattern.Unbounded, false), ways[k]
		ways[k], out[k] = make([]*pattern.Pattern, n), nil
		for _, row := range ways {
			for to := range row {
				if through := pattern.Sequence(row[k], loop, out[to]); through != nil {
					if row[to] = pattern.Choice(through, row[to]); len(row[to].String()) > maxPatternLength {
						return nil, false
					}
				}
			}
			row[k] = nil
		}
	}
	return ways[outside][outside], true
}

// weight is how many ways lead through a state.
func weight(ways [][]*pattern.Pattern, k int) int {
	in, out := 0, 0
	for other := range ways {
		if other != k && ways[other][k] != nil {
			in++
		}
		if other != k && ways[k][other] != nil {
			out++
		}
	}
	return in * out
}

// classes gives one number to the states that no text tells apart (Moore, 1956). Those that lead to no final one get 0.
func (dfa automaton) classes(isFinal func(*state) bool) (classOf []int, n int) {
	classOf = make([]int, len(dfa))
	for before := -1; n != before && n <= maxPatternStates; {
		next, numbers := make([]int, len(dfa)), map[string]int{fmt.Sprint(false, []arc{}): 0}
		for i, s := range dfa {
			key := fmt.Sprint(i > 0 && isFinal(s), s.arcsAmong(classOf))
			if _, ok := numbers[key]; !ok {
				numbers[key] = len(numbers)
			}
			next[i] = numbers[key]
		}
		classOf, before, n = next, n, len(numbers)
	}
	return classOf, n
}

// arcsAmong returns those of a state, to classes other than 0.
func (s *state) arcsAmong(classOf []int) (arcs []arc) {
	for _, a := range s.arcs {
		switch last := len(arcs) - 1; {
		case classOf[a.to] == 0:
		case last >= 0 && arcs[last].to == classOf[a.to] && arcs[last].Hi+1 == a.Lo:
			arcs[last].Hi = a.Hi
		default:
			arcs = append(arcs, arc{a.Range, classOf[a.to]})
		}
	}
	return arcs
}

// oneOf returns the pattern for some ascending ranges. If they hold the last character, it names the others.
func oneOf(set spec.Set) *pattern.Pattern {
	if len(set) == 1 && set[0].Lo == set[0].Hi {
		return pattern.Text(string(set[0].Lo))
	}
	class, next := pattern.Class{IsNegated: len(set) > 0 && set[len(set)-1].Hi == unicode.MaxRune}, rune(0)
	for _, r := range set {
		if class.IsNegated {
			r, next = spec.Range{Lo: next, Hi: r.Lo - 1}, r.Hi+1
		}
		if r.Lo+1 == r.Hi {
			class.Ranges, r.Lo = append(class.Ranges, pattern.Range{Lo: r.Lo, Hi: r.Lo}), r.Hi
		}
		class.Ranges = append(class.Ranges, pattern.Range(r))
	}
	return pattern.OneOf(class)
}
