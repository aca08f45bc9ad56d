package table

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/rt"
)

// A reduction by default may take off the stack the only state that could recover:
//
//	list: NUM | list ';' item
//	item: NAME | error
//
// After an item, a stray token would reduce the list, and with it the state after ';'. So such a move
// is guarded: the parser first asks whether the token is an error. Most need no guard, because on every
// stack the moves that follow either shift the token or come to another state that shifts error.
type guardFinder struct {
	*Quotient
	errorColumn int
	catches     []bool // by state: it shifts error
	moves       map[int][]move
	doubtful    map[int]bitset.Set // by state: the tokens on which the parse might fail before that
}

// A move is an action of a state, the tokens on which it is taken, and the states to which it can lead.
type move struct {
	action Action
	tokens bitset.Set
	next   []int
}

// recovers reports whether a language follows error rules. One with nodes is repaired instead.
func (m *Linked) recovers() bool {
	return m.Set.Schema == nil && slices.ContainsFunc(m.States, m.catches)
}

func (m *Linked) catches(s State) bool {
	action, _ := s.Row.Get(m.ErrorColumn())
	_, shifts := m.Shifts(Action(action))
	return shifts
}

// addGuards guards each move that needs it, on the tokens for which it does.
func (m *Linked) addGuards() {
	f := guardFinder{errorColumn: m.ErrorColumn(), moves: map[int][]move{}, doubtful: map[int]bitset.Set{}}
	var selves []int
	for state, s := range m.States {
		f.catches, selves = append(f.catches, m.catches(s)), append(selves, state)
	}
	f.Quotient = m.quotient(selves)

	var risky []int
	for state := range m.States {
		if slices.ContainsFunc(distinctActions(&m.States[state]), func(a Action) bool { return f.popsCatcher(state, a) }) {
			risky = append(risky, state)
		}
	}
	f.findDoubts(risky)
	for _, state := range risky {
		m.guard(state, &f)
	}
}

func distinctActions(s *State) []Action {
	actions := s.Actions()
	slices.Sort(actions)
	return slices.Compact(actions)
}

// popsCatcher reports whether an action might take off the stack a state that shifts error.
func (f *guardFinder) popsCatcher(state int, action Action) bool {
	if branch := f.Branching(action); branch != nil {
		return slices.ContainsFunc(branch.Actions, func(a Action) bool { return f.popsCatcher(state, a) })
	}
	rule, reduces := f.Reduces(action)
	if !reduces {
		return false
	}
	states := []int{state}
	for range f.Rules[rule].Length {
		if slices.ContainsFunc(states, func(s int) bool { return f.catches[s] }) {
			return true
		}
		states = f.below(states)
	}
	return false
}

// findDoubts fills in doubtful for some states and all that they lead to, as a least fixed point.
func (f *guardFinder) findDoubts(states []int) {
	type arrival struct {
		from   int
		tokens bitset.Set
	}
	arrivals := map[int][]arrival{}
	for pending := slices.Clone(states); len(pending) > 0; pending = pending[1:] {
		state := pending[0]
		if f.doubtful[state] != nil {
			continue
		}
		f.doubtful[state] = bitset.New(f.Tokens)
		f.findMoves(state)
		for _, m := range f.moves[state] {
			pending = append(pending, m.next...)
			for _, next := range m.next {
				arrivals[next] = append(arrivals[next], arrival{state, m.tokens})
			}
		}
	}

	fresh := bitset.New(f.Tokens)
	for pending := slices.Sorted(maps.Keys(f.doubtful)); len(pending) > 0; pending = pending[1:] {
		for _, a := range arrivals[pending[0]] {
			copy(fresh, f.doubtful[pending[0]])
			fresh.Intersect(a.tokens)
			fresh.Subtract(f.doubtful[a.from])
			if !fresh.IsEmpty() {
				f.doubtful[a.from].Union(fresh)
				pending = append(pending, a.from)
			}
		}
	}
}

// findMoves lists a state's moves, and notes the tokens that are doubtful whatever follows.
func (f *guardFinder) findMoves(state int) {
	s := &f.States[state]
	tokens := map[Action]bitset.Set{}
	for token := range f.errorColumn {
		action := s.action(token)
		if tokens[action] == nil {
			tokens[action] = bitset.New(f.Tokens)
		}
		tokens[action].Add(token)
	}
	for _, action := range slices.Sorted(maps.Keys(tokens)) {
		m := move{action: action, tokens: tokens[action]}
		if rule, reduces := f.Reduces(action); reduces {
			m.next = slices.Sorted(maps.Keys(f.After(rule, []int{state})))
		} else if _, shifts := f.Shifts(action); !shifts {
			f.doubtful[state].Union(m.tokens)
		}
		m.next = slices.DeleteFunc(m.next, func(next int) bool { return f.catches[next] })
		f.moves[state] = append(f.moves[state], m)
	}
}

// guard rewrites the row of a state. What it does before the token is read stays, so it still does not wait for a hook.
func (m *Linked) guard(state int, f *guardFinder) {
	s := &m.States[state]
	actions := make([]Action, m.Tokens)
	for token := range actions {
		actions[token] = s.action(token)
	}
	for _, move := range f.moves[state] {
		if !f.popsCatcher(state, move.action) || !move.tokens.Overlaps(f.doubtful[state]) {
			continue
		}
		guarded := m.branch(Branch{Kind: rt.Guard, Actions: []Action{move.action}})
		for token := range move.tokens.All() {
			if f.doubtful[state].Has(token) {
				actions[token] = guarded
			}
		}
	}
	s.Default = actions[rt.Invalid] // which is doubtful if any token is
	var entries []Entry
	for token, action := range actions {
		if action != s.Default && (token != m.ErrorColumn() || f.catches[state]) {
			entries = append(entries, Entry{int32(token), int32(action)})
		}
	}
	if s.Row = nil; entries != nil {
		s.Row = m.row(entries)
	}
}
