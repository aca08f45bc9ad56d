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
	token Token   // the one in hand
	ahead []Token // the longest sequence that a condition looks for and that some reading of the input starts with; or nil
}

func (s situation) satisfies(m *member, c *lr.Condition) bool {
	return c.Holds(s.gap, func(sequence []lr.Sym) bool {
		if len(sequence) == 1 && m.TokenOf[sequence[0]] == s.token {
			return true
		}
		return len(sequence) <= len(s.ahead) && slices.Equal(m.tokensOf(sequence), s.ahead[:len(sequence)])
	})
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
	lookFor           []*Condition      // one for each sequence of the conditions, from the shortest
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
	neighbours := all.findNeighbours()
	for t := range Token(len(w.Tokens)) {
		next := all.forkOnGap(situation{token: t}, true)
		for _, test := range all.lookFor {
			ahead := test.Sequences[0]
			if isOwn := ahead[0] == t; isOwn && len(ahead) > 1 || !isOwn && neighbours[ahead[0]].Has(int(t)) {
				next = all.branch(test, all.forkOnGap(situation{token: t, ahead: ahead}, isOwn), next)
			}
		}
		all.forkOf = append(all.forkOf, next)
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
	slices.SortStableFunc(sequences, func(a, b []Token) int { return len(a) - len(b) })
	for _, sequence := range sequences {
		all.lookFor = append(all.lookFor, &Condition{Kind: Ahead, Sequences: [][]Token{sequence}})
	}
}

// findNeighbours returns, for each token that starts a sequence, those that can be read in the same place.
func (all *situations) findNeighbours() map[Token]bitset.Set {
	neighbours := map[Token]bitset.Set{}
	for _, test := range all.lookFor {
		neighbours[test.Sequences[0][0]] = all.newTokens()
	}
	if len(neighbours) == 0 {
		return nil
	}
	for soft := range all.soft.All() {
		readings := all.wildcard
		if all.OtherReadings != nil {
			readings = all.newTokens()
			readings.Add(soft)
			for _, name := range all.OtherReadings(all.Tokens[soft].Name) {
				readings.Add(int(all.Token(name)))
			}
		}
		for t, set := range neighbours {
			if readings.Has(int(t)) {
				set.Union(readings)
			}
		}
	}
	return neighbours
}

// forkOnGap returns the fork for a situation whose gap is not known. If it arises only
// through another reading of the token, then %soft has allowed whatever choices it brings.
func (all *situations) forkOnGap(s situation, isOwnReading bool) *fork {
	with := func(gap lr.Gap) *fork {
		s.gap = gap
		p := all.plannerFor(s)
		p.serves.Add(int(s.token))
		if isOwnReading {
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
