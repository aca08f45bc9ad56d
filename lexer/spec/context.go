package spec

import (
	"slices"
	"unicode/utf8"
)

// Rescanning returns the rules whose trailing context can be scanned again and again, as that of a/a*b is on aaa…b.
// That takes a context with no greatest length, and such a rule that can start inside its repeats.
// So [a-z]+/" "*"(" is not among them.
func (s *Spec) Rescanning() (rules []int) {
	isUnbounded := func(r *Rule) bool { return r.Origin != Cut && r.Tail != nil && r.Tail.MaxLen == Unbounded }
	var starts sketch
	for i := range s.Rules {
		if isUnbounded(&s.Rules[i]) {
			starts.addFirsts(s.Rules[i].Head)
		}
	}
	for i := range s.Rules {
		if isUnbounded(&s.Rules[i]) && starts.meetsRepeats(s.Rules[i].Tail, false) {
			rules = append(rules, i)
		}
	}
	return rules
}

// A sketch is a set of ASCII characters, with one more member that stands for all the others.
type sketch [utf8.RuneSelf + 1]bool

func (s *sketch) part(r Range) []bool {
	return s[min(r.Lo, utf8.RuneSelf) : min(r.Hi, utf8.RuneSelf)+1]
}

// addFirsts adds the characters with which a match of p can start.
func (s *sketch) addFirsts(p *Pattern) {
	for _, r := range p.Set {
		members := s.part(r)
		for i := range members {
			members[i] = true
		}
	}
	for _, part := range p.Parts {
		s.addFirsts(part)
		if p.Op == Sequence && part.MinLen > 0 {
			return
		}
	}
}

// meetsRepeats reports whether p can match a member of s in a repeat that has no bound.
func (s *sketch) meetsRepeats(p *Pattern, repeated bool) bool {
	repeated = repeated || p.Op == Repeat && p.Max == Unbounded
	return repeated && slices.ContainsFunc(p.Set, func(r Range) bool { return slices.Contains(s.part(r), true) }) ||
		slices.ContainsFunc(p.Parts, func(part *Pattern) bool { return s.meetsRepeats(part, repeated) })
}
