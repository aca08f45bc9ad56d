package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// A situation is all that conditions can tell about one place in the input. Once it is known, each condition is an
// empty rule that either can or cannot be reduced. So the set is woven once for each way in which its conditions can
// come out, with no regard to them, and a state's decision tests as much as it takes to tell the results apart.
type situation struct {
	gap   lr.Gap
	token Token     // the one in hand
	ahead [][]Token // sequences that conditions look for, and that readings of the input start with
}

func (s situation) satisfies(m *member, c *lr.Condition) bool {
	return c.Holds(s.gap, func(sequence []lr.Sym) bool { return s.implies(m.tokensOf(sequence)) })
}

// implies reports whether some reading of the input is known to start with a sequence.
func (s situation) implies(sequence []Token) bool {
	startsWithIt := func(ahead []Token) bool { return slices.Equal(sequence, ahead[:min(len(sequence), len(ahead))]) }
	return startsWithIt([]Token{s.token}) || slices.ContainsFunc(s.ahead, startsWithIt)
}

func (m *member) tokensOf(sequence []lr.Sym) []Token {
	tokens := make([]Token, len(sequence))
	for i, s := range sequence {
		tokens[i] = m.TokenOf[s]
	}
	return tokens
}

// A fork finds the planner for the situation before a token. It is a test with two branches, or else a planner.
type fork struct {
	test            *Condition
	then, otherwise *fork
	planner         *planner
}

// situations holds a planner for each way in which the conditions of a set can come out.
type situations struct {
	*weaver
	planners []*planner
	forkOf   []*fork    // by token
	unusual  bitset.Set // the tokens whose fork is not that of Invalid

	conditions        [][]*lr.Condition // by member
	lookFor           []*Condition      // one for each sequence of the conditions, from the longest
	neighbours        map[[2]Token]bool // tokens that can be readings of one place
	newline, adjacent *Condition
	byOutcome         map[string]*planner
	forks             map[fork]*fork
}

func (w *weaver) findSituations() *situations {
	all := &situations{
		weaver: w, unusual: w.newTokens(), newline: &Condition{Kind: Newline}, adjacent: &Condition{Kind: Adjacent},
		byOutcome: map[string]*planner{}, forks: map[fork]*fork{},
	}
	all.listConditions()
	all.findNeighbours()
	for t := range Token(len(w.Tokens)) {
		all.forkOf = append(all.forkOf, all.forkOnTokens(situation{token: t}, all.lookFor))
	}
	for t, f := range all.forkOf {
		if f != all.forkOf[Invalid] {
			all.unusual.Add(t)
		}
	}
	return all
}

func (all *situations) listConditions() {
	var sequences [][]Token
	for _, m := range all.members {
		conditions := m.Conditions()
		all.conditions = append(all.conditions, conditions)
		for _, c := range conditions {
			for _, sequence := range c.Sequences {
				sequences = append(sequences, m.tokensOf(sequence))
			}
		}
	}
	slices.SortFunc(sequences, slices.Compare)
	sequences = slices.CompactFunc(sequences, slices.Equal)
	slices.SortStableFunc(sequences, func(a, b []Token) int { return len(b) - len(a) })
	for _, sequence := range sequences {
		all.lookFor = append(all.lookFor, &Condition{Kind: Ahead, Sequences: [][]Token{sequence}})
	}
}

func (all *situations) findNeighbours() {
	if all.lookFor == nil || all.OtherReadings == nil {
		return
	}
	all.neighbours = map[[2]Token]bool{}
	for soft := range all.soft.All() {
		readings := []Token{Token(soft)}
		for _, name := range all.OtherReadings(all.Tokens[soft].Name) {
			readings = append(readings, all.Token(name))
		}
		for _, a := range readings {
			for _, b := range readings {
				all.neighbours[[2]Token{a, b}] = true
			}
		}
	}
}

// canBothCome reports whether readings of one input can start with each of two sequences.
func (all *situations) canBothCome(a, b []Token) bool {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return all.neighbours[[2]Token{a[i], b[i]}]
		}
	}
	return true
}

// forkOnTokens returns the fork for a situation in which some tests have yet to be made, and the gap is not known.
func (all *situations) forkOnTokens(s situation, tests []*Condition) *fork {
	for i, test := range tests {
		sequence := test.Sequences[0]
		rulesItOut := func(known []Token) bool { return !all.canBothCome(known, sequence) }
		if s.implies(sequence) || rulesItOut([]Token{s.token}) || slices.ContainsFunc(s.ahead, rulesItOut) {
			continue
		}
		with := situation{token: s.token, ahead: append(slices.Clip(s.ahead), sequence)}
		return all.branch(test, all.forkOnTokens(with, tests[i+1:]), all.forkOnTokens(s, tests[i+1:]))
	}
	return all.forkOnGap(s)
}

func (all *situations) forkOnGap(s situation) *fork {
	isOneReading := s.ahead == nil || len(s.ahead) == 1 && s.ahead[0][0] == s.token
	with := func(gap lr.Gap) *fork {
		s.gap = gap
		p := all.plannerFor(s)
		p.serves.Add(int(s.token))
		if isOneReading {
			p.possible.Add(int(s.token))
		}
		return all.intern(fork{planner: p})
	}
	if s.token == End {
		return with(lr.LineEnd)
	}
	return all.branch(all.newline, with(lr.LineEnd), all.branch(all.adjacent, with(lr.NoGap), with(lr.Blank)))
}

func (all *situations) branch(test *Condition, then, otherwise *fork) *fork {
	if then == otherwise {
		return then
	}
	return all.intern(fork{test: test, then: then, otherwise: otherwise})
}

func (all *situations) intern(f fork) *fork {
	if all.forks[f] == nil {
		all.forks[f] = &f
	}
	return all.forks[f]
}

// outcome spells which of a member's conditions hold in a situation.
func (all *situations) outcome(text []byte, m *member, s situation) []byte {
	for _, c := range all.conditions[m.id] {
		if s.satisfies(m, c) {
			text = append(text, '+')
		} else {
			text = append(text, '-')
		}
	}
	return text
}

func (all *situations) plannerFor(s situation) *planner {
	var outcome []byte
	for _, m := range all.members {
		outcome = all.outcome(outcome, m, s)
	}
	if all.byOutcome[string(outcome)] == nil {
		w := all.weaver
		if len(outcome) > 0 {
			w = all.weaverFor(s)
		}
		p := w.newPlanner()
		all.byOutcome[string(outcome)], all.planners = p, append(all.planners, p)
	}
	return all.byOutcome[string(outcome)]
}

// weaverFor returns the set as it is in a situation.
func (all *situations) weaverFor(s situation) *weaver {
	w := &weaver{common: all.common}
	for _, m := range all.members {
		here := *m
		here.Automaton = m.Where(func(c *lr.Condition) bool { return s.satisfies(m, c) })
		here.threads, here.calls = nil, nil
		w.members = append(w.members, &here)
	}
	for _, th := range all.threads {
		here := *th
		here.member, here.callers, here.CanBeEmpty = w.members[th.Grammar], nil, false
		w.threads, here.member.threads = append(w.threads, &here), append(here.member.threads, &here)
	}
	w.findOpenings()
	for _, th := range w.threads { // a condition at its start can rule out a token whose bit map names it
		th.start = all.consumed(all.members[th.Grammar], th.opening)
		th.start.Intersect(all.threads[th.id].start)
	}
	w.findFollows()
	return w
}
