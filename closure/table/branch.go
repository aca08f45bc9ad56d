package table

import (
	"fmt"
	"iter"
	"slices"

	"github.com/weft-lr/weft/rt"
)

// A Branch is an action that one lookup cannot settle: a choice, a test or a guard. Only the machine of a set has any.
type Branch struct {
	Kind      int32    // as package rt lists them
	Actions   []Action // of a test, the one if it holds and the one if not
	Sequences [][]int32
}

func (m *Machine) firstBranch() Action { return m.Reduce(len(m.Rules)) }

// branch returns the action for a branch. The states and rules must all have their numbers.
func (m *Machine) branch(b Branch) Action {
	key := fmt.Sprint(b)
	if _, seen := m.branches[key]; !seen {
		if m.branches == nil {
			m.branches = map[string]Action{}
		}
		m.branches[key], m.Branches = m.firstBranch()+Action(len(m.Branches)), append(m.Branches, b)
	}
	return m.branches[key]
}

// Branching returns the branch that an action stands for, or nil.
func (m *Machine) Branching(a Action) *Branch {
	if a < m.firstBranch() {
		return nil
	}
	return &m.Branches[a-m.firstBranch()]
}

// Moves yields the shifts, reductions and failures that an action can come to.
func (m *Machine) Moves(a Action) iter.Seq[Action] {
	return func(yield func(Action) bool) { m.eachMove(a, yield) }
}

func (m *Machine) eachMove(a Action, yield func(Action) bool) bool {
	b := m.Branching(a)
	if b == nil {
		return yield(a)
	}
	return !slices.ContainsFunc(b.Actions, func(inner Action) bool { return !m.eachMove(inner, yield) })
}

// packBranches lays the branches end to end. It also returns the run time's number for each action.
func (m *Machine) packBranches() (packed []int32, number func(Action) int32) {
	offsets := make([]int32, len(m.Branches))
	number = func(a Action) int32 {
		if a < m.firstBranch() {
			return int32(a)
		}
		return int32(m.firstBranch()) + offsets[a-m.firstBranch()]
	}
	for i, b := range m.Branches { // each comes after those inside it
		offsets[i], packed = int32(len(packed)), append(packed, b.Kind)
		if b.Kind == rt.Choice {
			packed = append(packed, int32(len(b.Actions)))
		}
		for _, a := range b.Actions {
			packed = append(packed, number(a))
		}
		if b.Kind == rt.TestAhead {
			packed = append(packed, int32(len(b.Sequences)))
		}
		for _, sequence := range b.Sequences {
			packed = append(append(packed, int32(len(sequence))), sequence...)
		}
	}
	return packed, number
}
