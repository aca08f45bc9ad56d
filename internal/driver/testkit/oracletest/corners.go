package oracletest

import "slices"

// An emptiness reports whether a nonterminal or a condition can be passed without a token.
type emptiness func(*term) bool

// canBeEmpty reports whether some terms can match no token.
func canBeEmpty(terms []*term, isEmpty emptiness) bool {
	return !slices.ContainsFunc(terms, func(t *term) bool {
		switch t.kind {
		case nonterminal, condition:
			return !isEmpty(t)
		case option:
			return false
		}
		return !slices.ContainsFunc(t.parts, func(part []*term) bool { return canBeEmpty(part, isEmpty) })
	})
}

// emptyWhere returns the emptiness at a place where some conditions hold.
func (l *Language) emptyWhere(holds func(*term) bool) emptiness {
	rules := map[int]bool{}
	isEmpty := func(t *term) bool { return t.kind == condition && holds(t) || t.kind == nonterminal && rules[t.rule] }
	for range l.rules {
		for i, r := range l.rules {
			rules[i] = slices.ContainsFunc(r.alternatives, func(a alternative) bool { return canBeEmpty(a.terms, isEmpty) })
		}
	}
	return isEmpty
}

func mayHold(*term) bool { return true }

// openings returns the tokens and nonterminals that can come first in some terms.
func openings(terms []*term, isEmpty emptiness) (found []*term) {
	for _, t := range terms {
		if t.kind == token || t.kind == nonterminal {
			found = append(found, t)
		}
		for i := 0; i < len(t.parts) && t.kind != condition; i++ {
			found = append(found, openings(t.parts[i], isEmpty)...)
		}
		if !canBeEmpty([]*term{t}, isEmpty) {
			break
		}
	}
	return found
}

// closure returns the pairs of rules of which the first is the second, or leads to it by the terms that are given for each alternative.
func (l *Language) closure(leads func(alternative) []*term) map[[2]int]bool {
	pairs := map[[2]int]bool{}
	for range len(l.rules) + 1 {
		for from, r := range l.rules {
			pairs[[2]int{from, from}] = true
			for _, a := range r.alternatives {
				for _, t := range leads(a) {
					for to := 0; to < len(l.rules) && t.kind == nonterminal; to++ {
						pairs[[2]int{from, to}] = pairs[[2]int{from, to}] || pairs[[2]int{t.rule, to}]
					}
				}
			}
		}
	}
	return pairs
}

// leftCorners is the closure over the first symbols of alternatives.
func (l *Language) leftCorners() map[[2]int]bool {
	return l.closure(func(a alternative) []*term { return a.terms[:min(1, len(a.terms))] })
}

// hasOrder reports whether all left recursion is by first symbols.
func (l *Language) hasOrder() bool {
	isEmpty := l.emptyWhere(mayHold)
	leads := l.closure(func(a alternative) []*term { return openings(a.terms, isEmpty) })
	for i, r := range l.rules {
		for _, a := range r.alternatives {
			if slices.ContainsFunc(openings(a.terms, isEmpty), func(t *term) bool { return t.kind == nonterminal && t != a.terms[0] && leads[[2]int{t.rule, i}] }) {
				return false
			}
		}
	}
	return true
}

func (l *Language) firstTokens(of *term, isEmpty emptiness) map[string]bool {
	first := map[string]bool{}
	for pending, seen := openings([]*term{of}, isEmpty), map[int]bool{}; len(pending) > 0; pending = pending[1:] {
		if t := pending[0]; t.kind == token {
			first[t.text] = true
		} else if !seen[t.rule] {
			seen[t.rule] = true
			for _, a := range l.rules[t.rule].alternatives {
				pending = append(pending, openings(a.terms, isEmpty)...)
			}
		}
	}
	return first
}

// hasEmptyCandidate reports whether a contest names something that can be empty. Two empty matches
// at one place have no order of their own, since what follows them decides which is the outer.
func (l *Language) hasEmptyCandidate() bool {
	isEmpty := l.emptyWhere(mayHold)
	var has func(t *term) bool
	has = func(t *term) bool {
		return t.kind == longest && canBeEmpty([]*term{t}, isEmpty) || slices.ContainsFunc(slices.Concat(t.parts...), has)
	}
	return slices.ContainsFunc(l.contests, func(thread int) bool { return isEmpty(&term{kind: nonterminal, rule: thread}) }) || slices.ContainsFunc(l.rules, func(r rule) bool {
		return slices.ContainsFunc(r.alternatives, func(a alternative) bool { return slices.ContainsFunc(a.terms, has) })
	})
}
