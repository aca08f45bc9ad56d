package table

import "slices"

// Paths knows which states can lie under which on the stack, and so where reductions can lead.
type Paths struct {
	machine  *Machine
	under    [][]int       // by state
	entered  []bool        // by state
	reducing map[int][]int // states, by rule
	returns  map[int][]int // states after a call, by the thread's start state
}

// Paths reads the paths off the tables.
func (m *Machine) Paths() *Paths {
	p := &Paths{m, make([][]int, len(m.States)), make([]bool, len(m.States)), map[int][]int{}, map[int][]int{}}
	for _, start := range m.Starts {
		p.entered[start] = true
	}
	for state, s := range m.States {
		for _, action := range s.Actions() {
			p.add(state, action)
		}
		if s.Gotos != nil {
			for _, e := range s.Gotos.Entries {
				p.under[e.Value], p.entered[e.Value] = append(p.under[e.Value], state), true
			}
		}
	}
	return p
}

func (p *Paths) add(state int, action Action) {
	if to, ok := p.machine.Shifts(action); ok {
		p.under[to] = appendNew(p.under[to], state)
	}
	if rule, ok := p.machine.Reduces(action); ok {
		p.reducing[rule] = appendNew(p.reducing[rule], state)
	}
	if choice, ok := p.machine.Chooses(action); ok {
		for _, call := range choice.Calls {
			p.under[call.Then], p.entered[call.Then] = appendNew(p.under[call.Then], state), true
			p.returns[call.Start] = appendNew(p.returns[call.Start], call.Then)
		}
		p.add(state, choice.Else)
	}
}

func appendNew(list []int, n int) []int {
	if len(list) > 0 && list[len(list)-1] == n {
		return list
	}
	return append(list, n)
}

// IsEntered reports whether a parser comes to a state otherwise than by shifting a token.
func (p *Paths) IsEntered(state int) bool { return p.entered[state] }

// Reducing returns the states that reduce by a rule.
func (p *Paths) Reducing(rule int) []int { return p.reducing[rule] }

// Returns returns the states in which callers go on after the thread with a start state.
func (p *Paths) Returns(start int) []int { return p.returns[start] }

// After returns the states that reducing by a rule in one of some states can lead to,
// each with the uncovered states that lead there.
func (p *Paths) After(rule int, states []int) map[int][]int {
	for range p.machine.Rules[rule].Length {
		var under []int
		for _, state := range states {
			under = append(under, p.under[state]...)
		}
		slices.Sort(under)
		states = slices.Compact(under)
	}
	targets := map[int][]int{}
	for _, state := range states {
		if to, ok := p.machine.States[state].Gotos.Get(p.machine.Rules[rule].Column); ok {
			targets[to] = append(targets[to], state)
		}
	}
	return targets
}
