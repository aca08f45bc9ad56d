package table

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/bitset"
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
	catches  []bool // by state: it shifts error
	isEntry  []bool // by grammar
	moves    map[int][]move
	doubtful map[int]bitset.Set // by state: the tokens on which the parse might fail before that
}

// A move is an action of a state, the tokens on which it is taken, and the states to which it can lead.
type move struct {
	action Action
	tokens bitset.Set
	next   []int
}

// addGuards makes a choice of each move that needs a guard, on the tokens for which it does.
func (b *setBuilder) addGuards() {
	f := guardFinder{catches: make([]bool, len(b.States)), moves: map[int][]move{}, doubtful: map[int]bitset.Set{}}
	selves := make([]int, len(b.States))
	for state := range b.States {
		_, f.catches[state] = b.States[state].Row.Get(b.ErrorColumn())
		selves[state] = state
	}
	if !slices.Contains(f.catches, true) {
		return
	}
	for _, g := range b.set.Grammars {
		f.isEntry = append(f.isEntry, g.IsEntry())
	}
	f.Quotient = b.quotient(selves)

	var risky []int
	for state := range b.States {
		if slices.ContainsFunc(distinctActions(&b.States[state]), func(a Action) bool { return f.popsCatcher(state, a) }) {
			risky = append(risky, state)
		}
	}
	f.findDoubts(risky)
	for _, state := range risky {
		b.guard(state, &f)
	}
}

func distinctActions(s *State) []Action {
	actions := s.Actions()
	slices.Sort(actions)
	return slices.Compact(actions)
}

// popsCatcher reports whether an action, or the Else of a contest, might take off the stack a state that shifts error.
func (f *guardFinder) popsCatcher(state int, action Action) bool {
	if choice, ok := f.Chooses(action); ok && choice.kind == contested {
		action = choice.Else
	}
	rule, reduces := f.Reduces(action)
	if !reduces {
		return false
	}
	if rule == FinishRule {
		return f.catches[state] || f.catches[f.Starts[f.States[state].Grammar]]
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
	for token := range f.ErrorColumn() {
		action := s.action(token)
		if tokens[action] == nil {
			tokens[action] = bitset.New(f.Tokens)
		}
		tokens[action].Add(token)
	}
	for _, action := range slices.Sorted(maps.Keys(tokens)) {
		m := move{action: action, tokens: tokens[action]}
		choice, chooses := f.Chooses(action)
		switch rule, reduces := f.Reduces(action); {
		case chooses && choice.IsPlain():
			m.next = []int{choice.Calls[0].Start}
		case chooses || action == Fail:
			f.doubtful[state].Union(m.tokens)
		case reduces && rule == FinishRule:
			m.next = slices.Clone(f.Returns(f.Starts[s.Grammar]))
			if f.isEntry[s.Grammar] {
				rest := m.tokens.Clone()
				rest.Remove(int(weave.End))
				f.doubtful[state].Union(rest)
			}
		case reduces:
			m.next = slices.Sorted(maps.Keys(f.After(rule, []int{state})))
		}
		m.next = slices.DeleteFunc(m.next, func(next int) bool { return f.catches[next] })
		f.moves[state] = append(f.moves[state], m)
	}
}

// guard rewrites the row of a state. One that had no row gets none for the unread token, so it still does not wait for a hook.
func (b *setBuilder) guard(state int, f *guardFinder) {
	clear(b.choices)
	s := &b.States[state]
	actions := make([]Action, b.ErrorColumn())
	for _, m := range f.moves[state] {
		guarded := m.action
		if choice, chooses := b.Chooses(m.action); f.popsCatcher(state, m.action) && m.tokens.Overlaps(f.doubtful[state]) {
			if !chooses {
				choice = Choice{kind: callless, Else: m.action}
			}
			choice.isGuarded = true
			guarded = b.choose(choice)
		}
		for token := range m.tokens.All() {
			actions[token] = m.action
			if f.doubtful[state].Has(token) {
				actions[token] = guarded
			}
		}
	}
	if len(b.choices) == 0 {
		return // no move needed a guard
	}
	hadRow := s.Row != nil
	s.Default = actions[weave.Invalid] // which is doubtful if any token is
	var entries []Entry
	for token, action := range actions {
		if action != s.Default {
			entries = append(entries, Entry{int32(token), int32(action)})
		}
	}
	if to, catches := s.Row.Get(b.ErrorColumn()); catches {
		entries = append(entries, Entry{int32(b.ErrorColumn()), int32(to)})
	}
	if hadRow && s.Default != Fail {
		entries = append(entries, Entry{int32(b.UnreadColumn()), int32(Fail)})
	}
	s.Row = nil
	if entries != nil {
		s.Row = b.row(entries)
	}
}
