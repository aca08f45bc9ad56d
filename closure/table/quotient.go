package table

import (
	"maps"
	"slices"
)

// A Quotient is a machine in which the first of the states that behave alike stands for all of them.
// It knows which states can lie under which on the stack, and so where reductions can lead.
type Quotient struct {
	*Machine
	members   [][]int // by state; nil for one that another stands for
	under     [][]int
	entered   []bool
	lookahead []Lookahead
	reducing  map[int][]int // states, by rule
}

// Lookahead says whether a parser that reads tokens only when it must has the next one.
type Lookahead uint8

// The answers.
const (
	Always Lookahead = iota
	Sometimes
	Never
)

// Quotient merges the states of equal identity that behave alike, given which rules have actions.
func (m *Machine) Quotient(identity func(state int) string, likeness Likeness) *Quotient {
	merged, class := m.merge(identity, likeness)
	return merged.quotient(class)
}

// quotient returns the quotient of a machine in which each state has been replaced by its class.
func (m *Machine) quotient(class []int) *Quotient {
	n := len(m.States)
	q := &Quotient{m, make([][]int, n), make([][]int, n), make([]bool, n), make([]Lookahead, n), map[int][]int{}}
	for _, start := range m.Starts {
		q.entered[start] = true
	}
	for state, s := range q.States {
		q.members[class[state]] = append(q.members[class[state]], state)
		if class[state] != state {
			continue
		}
		for _, action := range s.Actions() {
			q.add(state, action)
		}
		if s.Gotos != nil {
			for _, e := range s.Gotos.Entries {
				q.under[e.Value], q.entered[e.Value] = appendNew(q.under[e.Value], state), true
			}
		}
	}
	for _, start := range m.Starts {
		q.lacksLookahead(start)
	}
	for _, s := range q.States {
		for _, action := range s.Actions() {
			if to, ok := q.Shifts(action); ok {
				q.lacksLookahead(to)
			}
		}
	}
	return q
}

func (q *Quotient) add(state int, action Action) {
	if to, ok := q.Shifts(action); ok {
		q.under[to] = appendNew(q.under[to], state)
	}
	if rule, ok := q.Reduces(action); ok {
		q.reducing[rule] = appendNew(q.reducing[rule], state)
	}
	if b := q.Branching(action); b != nil {
		for _, inner := range b.Actions {
			q.add(state, inner)
		}
	}
}

func appendNew(list []int, n int) []int {
	if len(list) > 0 && list[len(list)-1] == n {
		return list
	}
	return append(list, n)
}

// lacksLookahead notes that a state can be reached without the next token, as can those that it leads to without reading one.
func (q *Quotient) lacksLookahead(state int) {
	if q.lookahead[state] != Always {
		return
	}
	q.lookahead[state] = Sometimes
	if rule, ok := q.Reduces(q.States[state].Default); ok && q.States[state].Row == nil {
		for next := range q.After(rule, []int{state}) {
			q.lacksLookahead(next)
		}
	}
}

// LookaheadIn returns whether the next token has been read on coming to a state.
func (q *Quotient) LookaheadIn(state int) Lookahead { return q.lookahead[state] }

// Members returns the states that a state stands for.
func (q *Quotient) Members(state int) []int { return q.members[state] }

// IsEntered reports whether a parser comes to a state otherwise than by shifting a token.
func (q *Quotient) IsEntered(state int) bool { return q.entered[state] }

// Reducing returns the states that reduce by a rule.
func (q *Quotient) Reducing(rule int) []int { return q.reducing[rule] }

// below returns the states that can lie right under some states.
func (q *Quotient) below(states []int) []int {
	var under []int
	for _, state := range states {
		under = append(under, q.under[state]...)
	}
	slices.Sort(under)
	return slices.Compact(under)
}

// After returns the states that reducing by a rule in one of some states can lead to, each with
// the uncovered states that lead there. Those are all their members, since the tables push any.
func (q *Quotient) After(rule int, states []int) map[int][]int {
	for range q.Rules[rule].Length {
		states = q.below(states)
	}
	targets := map[int][]int{}
	for _, state := range states {
		if to, ok := q.States[state].Gotos.Get(q.Rules[rule].Column); ok {
			targets[to] = append(targets[to], q.members[state]...)
		}
	}
	return targets
}

// MayRefuse reports whether a token can turn out to be an error, or meet a branch, after a state has reduced by a rule on it.
func (q *Quotient) MayRefuse(state, rule, token int) bool {
	const most = 32 // past that many states the answer is not worth its time
	states := slices.Collect(maps.Keys(q.After(rule, []int{state})))
	for i := 0; i < len(states); i++ {
		if len(states) > most { // asked for every state, so that their order cannot change the answer
			return true
		}
		action := q.States[states[i]].action(token)
		if _, shifts := q.Shifts(action); shifts {
			continue
		}
		rule, reduces := q.Reduces(action)
		if !reduces || rule == FinishRule {
			return true
		}
		for next := range q.After(rule, states[i:i+1]) {
			if !slices.Contains(states, next) {
				states = append(states, next)
			}
		}
	}
	return false
}
