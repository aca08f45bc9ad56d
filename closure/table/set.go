package table

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// A Linked is one machine for all the grammars of a set, in which calling and finishing a thread
// are reductions, as [rt.Tables] explains. A token's column is its number in the set.
type Linked struct {
	*Machine
	Set      *weave.Set
	Calls    []Call
	Choosers []Chooser

	firstStates, firstRules []int // by grammar
	callOf                  map[callKey]int
	callAt                  map[int]int // by start state
	startsAnywhere          bool        // every thread can be an entry
}

// A Call is one way to call a thread. Each contest has its own, with copies of the
// thread's first and last state, so that finishing leads back to the right terminal.
type Call struct {
	Thread        weave.ThreadID
	Start, Accept int // its states
	Rule          int // that makes the call; the next one finishes it
	Contest       int // its place in a contest, from 1, or 0
	Chooser       int // the number of its %choose, from 1, or 0
}

// A Chooser is a %choose.
type Chooser struct {
	lr.Chooser
	Candidates []string // their names, by place
}

// A callKey has a caller and a terminal only for a call that a contest names.
type callKey struct {
	thread   weave.ThreadID
	caller   weave.GrammarID
	terminal lr.Sym
}

// FromSet returns the machine of a set.
func FromSet(set *weave.Set) *Linked {
	m := unguarded(set, false)
	if m.recovers() {
		m.addGuards()
	}
	return m
}

// unguarded returns the machine of a set without what recovery needs.
func unguarded(set *weave.Set, startsAnywhere bool) *Linked {
	m := &Linked{Machine: &Machine{Tokens: len(set.Tokens) + 2, Rules: []Rule{{ID: lr.NoRule}}}, Set: set, startsAnywhere: startsAnywhere, callOf: map[callKey]int{}, callAt: map[int]int{}}
	states := rt.AcceptedState + 1
	for i, g := range set.Grammars {
		m.firstStates, m.firstRules = append(m.firstStates, states), append(m.firstRules, len(m.Rules))
		states += len(g.States)
		m.addRules(i, g.Grammar)
		for n := range passedTerminals(g) {
			m.Rules = append(m.Rules, Rule{Grammar: i, ID: lr.NoRule, Column: column(g.Grammar, lr.Sym(len(g.Symbols)+n))})
		}
	}
	m.States = make([]State, states)
	m.findCalls()
	m.addEntries()

	builders := make([]*stateBuilder, len(set.Grammars))
	for i, g := range set.Grammars {
		builders[i] = m.newStateBuilder(weave.GrammarID(i))
		for s := range lr.StateID(len(g.States)) {
			m.States[m.State(weave.GrammarID(i), s)] = builders[i].state(s, nil)
		}
	}
	for i := range m.Calls {
		call, thread := &m.Calls[i], set.Threads[m.Calls[i].Thread]
		m.States[call.Start] = builders[thread.Grammar].state(thread.Start, call)
		m.States[call.Accept] = builders[thread.Grammar].state(m.acceptOf(thread), call)
		m.Starts = append(m.Starts, call.Start)
	}
	return m
}

// ErrorColumn holds the shifts of error.
func (m *Linked) ErrorColumn() int { return m.Tokens - 2 }

// UnreadColumn stands for a token that has not been read yet. Every state that looks at it fails, and so has it read.
func (m *Linked) UnreadColumn() int { return m.Tokens - 1 }

// State returns the machine's number for a state of a grammar.
func (m *Linked) State(g weave.GrammarID, s lr.StateID) int { return m.firstStates[g] + int(s) }

// Rule returns the machine's number for a rule of a grammar.
func (m *Linked) Rule(g weave.GrammarID, id lr.RuleID) int { return m.firstRules[g] + int(id) }

// Entry returns the state in which a parse starts.
func (m *Linked) Entry(thread weave.ThreadID) int {
	return m.Calls[m.callOf[callKey{thread: thread}]].Start
}

// acceptOf returns the state in which a thread finishes. In Bison's report that comes after a shift of $end.
func (m *Linked) acceptOf(t weave.Thread) lr.StateID {
	states := m.Set.Grammars[t.Grammar].States
	after := states[t.Start].Next(t.Symbol)
	if !states[after].Accepts && states[after].Next(lr.End) != lr.NoState {
		return states[after].Next(lr.End)
	}
	return after
}

// CallAt returns the call that starts in a state, or nil.
func (m *Linked) CallAt(state int) *Call {
	if i, isStart := m.callAt[state]; isStart {
		return &m.Calls[i]
	}
	return nil
}

// Origin returns the grammar of a state, and its number there. The grammar is nil for the states that every machine has.
func (m *Linked) Origin(state int) (*weave.Grammar, lr.StateID) {
	id := m.States[state].Grammar
	if id < 0 {
		return nil, lr.NoState
	}
	g := m.Set.Grammars[id]
	if s := state - m.firstStates[id]; s < len(g.States) {
		return g, lr.StateID(s)
	}
	if call := m.CallAt(state); call != nil {
		return g, m.Set.Threads[call.Thread].Start
	}
	return g, m.acceptOf(m.Set.Threads[m.CallAt(state-1).Thread])
}

// passedTerminals returns those that can be shifted without a token: $end, where a rule names it, and %invisible.
// To the machine each is an empty rule, numbered after the grammar's own.
func passedTerminals(g *weave.Grammar) (passed []lr.Sym) {
	for s := range lr.Sym(g.Terminals) {
		if s == lr.End || g.Symbols[s].Kind == lr.Invisible {
			passed = append(passed, s)
		}
	}
	return passed
}

func (m *Linked) keyOf(caller weave.GrammarID, terminal lr.Sym, thread weave.ThreadID) callKey {
	if m.Set.Grammars[caller].ContestRank(terminal) == 0 {
		return callKey{thread: thread}
	}
	return callKey{thread, caller, terminal}
}

// findCalls numbers the ways in which the threads are called, and gives each its two rules and states.
func (m *Linked) findCalls() {
	firstColumn := 1 + slices.MaxFunc(m.Rules, func(a, b Rule) int { return a.Column - b.Column }).Column
	isUsed := make([]bool, len(m.Set.Threads))
	add := func(key callKey) *Call {
		if _, known := m.callOf[key]; !known {
			thread := m.Set.Threads[key.thread]
			call := Call{Thread: key.thread, Start: m.State(thread.Grammar, thread.Start), Accept: m.State(thread.Grammar, m.acceptOf(thread)), Rule: len(m.Rules)}
			if isUsed[key.thread] {
				call.Start, call.Accept, m.States = len(m.States), len(m.States)+1, append(m.States, State{}, State{})
			}
			g := m.Set.Grammars[thread.Grammar]
			column, length := firstColumn+2*len(m.Calls), 2
			if g.States[m.acceptOf(thread)].Symbol == lr.End {
				length++
			}
			m.Rules = append(m.Rules, Rule{Grammar: -1, ID: lr.NoRule, Column: column}, Rule{Grammar: -1, ID: lr.NoRule, Length: length, Column: column + 1})
			m.callAt[call.Start] = len(m.Calls)
			m.callOf[key], m.Calls, isUsed[key.thread] = len(m.Calls), append(m.Calls, call), true
		}
		return &m.Calls[m.callOf[key]]
	}
	for id, thread := range m.Set.Threads {
		if thread.IsEntry || m.startsAnywhere {
			add(callKey{thread: weave.ThreadID(id)})
		}
	}
	for i, g := range m.Set.Grammars {
		choosers := map[int]int{} // by contest
		for s := range lr.Sym(g.Terminals) {
			if g.ThreadOf[s] == weave.NoThread {
				continue
			}
			call := add(m.keyOf(weave.GrammarID(i), s, g.ThreadOf[s]))
			call.Contest = g.ContestRank(s)
			if function, isChosen := g.Chooser[s]; isChosen {
				contest := g.Symbols[s].Contest
				if choosers[contest] == 0 {
					m.Choosers = append(m.Choosers, Chooser{Chooser: function})
					choosers[contest] = len(m.Choosers)
				}
				call.Chooser = choosers[contest]
				names := &m.Choosers[call.Chooser-1].Candidates
				*names = append(*names, make([]string, max(0, call.Contest-len(*names)))...)
				(*names)[call.Contest-1] = g.Symbols[s].Name
			}
		}
	}
}

// addEntries fills in the states that lie under and after a whole parse.
func (m *Linked) addEntries() {
	var gotos []Entry
	for _, call := range m.Calls {
		if (m.Set.Threads[call.Thread].IsEntry || m.startsAnywhere) && call.Contest == 0 {
			gotos = append(gotos, Entry{int32(m.Rules[call.Rule].Column), int32(call.Start)}, Entry{int32(m.Rules[call.Rule+1].Column), rt.FinishedState})
		}
	}
	m.States[rt.BottomState] = State{Grammar: -1, Gotos: m.row(gotos)}
	m.States[rt.FinishedState] = State{Grammar: -1, Row: m.row([]Entry{{rt.End, rt.AcceptedState}})}
	m.States[rt.AcceptedState] = State{Grammar: -1}
	m.Starts = []int{rt.BottomState, rt.FinishedState, rt.AcceptedState}
}

// A stateBuilder makes the states of one grammar.
type stateBuilder struct {
	*Linked
	id      weave.GrammarID
	grammar *weave.Grammar
	passed  []lr.Sym
	call    *Call // whose copy of a state is being made, or nil

	actions map[*weave.Decision]Action
	dense   []Action // by token
	entries []Entry
}

func (m *Linked) newStateBuilder(id weave.GrammarID) *stateBuilder {
	g := m.Set.Grammars[id]
	return &stateBuilder{Linked: m, id: id, grammar: g, passed: passedTerminals(g), actions: map[*weave.Decision]Action{}, dense: make([]Action, m.Tokens)}
}

func (b *stateBuilder) state(id lr.StateID, call *Call) State {
	if b.call = call; call != nil {
		clear(b.actions) // each call finishes by a rule of its own
	}
	cases, otherwise := b.grammar.Decisions(id)
	s := State{Grammar: int(b.id), Default: b.action(otherwise), Gotos: b.gotos(id)}
	onError := b.grammar.States[id].Action(lr.Error)
	if _, reduces := b.Reduces(s.Default); len(cases) == 0 && onError.Kind != lr.Shift && (reduces || s.Default == Fail) {
		return s
	}
	for t := range b.dense {
		b.dense[t] = s.Default
	}
	for _, c := range cases {
		action := b.action(c.Decision)
		for _, t := range c.Tokens {
			b.dense[t] = action
		}
	}
	if b.dense[b.UnreadColumn()] = Fail; onError.Kind == lr.Shift {
		b.dense[b.ErrorColumn()] = Action(b.State(b.id, onError.State))
	}
	b.entries = b.entries[:0]
	for t, action := range b.dense {
		if action != s.Default {
			b.entries = append(b.entries, Entry{int32(t), int32(action)})
		}
	}
	s.Row = b.row(b.entries)
	return s
}

func (b *stateBuilder) gotos(id lr.StateID) *Row {
	g, from := b.grammar, &b.grammar.States[id]
	b.entries = b.entries[:0]
	add := func(column, to int) { b.entries = append(b.entries, Entry{int32(column), int32(to)}) }
	for _, e := range from.Gotos {
		if to := b.State(b.id, e.To); b.call != nil && b.call.Start != b.State(b.id, id) && id == b.Set.Threads[b.call.Thread].Start && e.Sym == b.Set.Threads[b.call.Thread].Symbol {
			add(column(g.Grammar, e.Sym), b.call.Accept)
		} else {
			add(column(g.Grammar, e.Sym), to)
		}
	}
	own := len(b.entries)
	for _, e := range from.Shifts {
		if g.TokenOf[e.Sym] > weave.End {
			continue
		}
		if thread := g.ThreadOf[e.Sym]; thread != weave.NoThread {
			call := &b.Calls[b.callOf[b.keyOf(b.id, e.Sym, thread)]]
			add(b.Rules[call.Rule].Column, call.Start)
			add(b.Rules[call.Rule+1].Column, b.State(b.id, e.To))
		} else if slices.Contains(b.passed, e.Sym) {
			add(b.Rules[b.passRule(e.Sym)].Column, b.State(b.id, e.To))
		}
	}
	if len(b.entries) == 0 {
		return nil
	}
	slices.SortFunc(b.entries[own:], func(x, y Entry) int { return cmp.Compare(x.Key, y.Key) })
	return b.row(b.entries)
}

func (b *stateBuilder) passRule(terminal lr.Sym) int {
	return b.Rule(b.id, lr.RuleID(len(b.grammar.Rules)+slices.Index(b.passed, terminal)))
}

func (b *stateBuilder) action(d *weave.Decision) Action {
	action, known := b.actions[d]
	switch {
	case known:
		return action
	case d.Test != nil:
		kinds := [...]int32{weave.Newline: rt.TestNewline, weave.Adjacent: rt.TestAdjacent, weave.Ahead: rt.TestAhead, weave.Unclaimed: rt.TestUnclaimed}
		test := Branch{Kind: kinds[d.Test.Kind], Actions: []Action{b.action(d.Then), b.action(d.Else)}}
		for _, tokens := range d.Test.Sequences {
			test.Sequences = append(test.Sequences, int32s(tokens))
		}
		action = b.branch(test)
	case len(d.Moves) == 1:
		action = b.move(d.Moves[0])
	case len(d.Moves) > 1:
		choice := Branch{Kind: rt.Choice}
		for _, move := range d.Moves {
			choice.Actions = append(choice.Actions, b.move(move))
		}
		action = b.branch(choice)
	}
	b.actions[d] = action
	return action
}

func (b *stateBuilder) move(move weave.Move) Action {
	switch move.Kind {
	case weave.MoveShift:
		return Action(b.State(b.id, move.State))
	case weave.MovePass:
		return b.Reduce(b.passRule(b.grammar.States[move.State].Symbol))
	case weave.MoveReduce:
		return b.Reduce(b.Rule(b.id, move.Rule))
	case weave.MoveCall:
		return b.Reduce(b.Calls[b.callOf[b.keyOf(b.id, b.grammar.States[move.State].Symbol, move.Thread)]].Rule)
	}
	if b.call == nil {
		return Fail // nothing calls this thread, or the state is about to be made again for its call
	}
	return b.Reduce(b.call.Rule + 1)
}

func int32s[Number ~int32](numbers []Number) []int32 {
	converted := make([]int32, len(numbers))
	for i, n := range numbers {
		converted[i] = int32(n)
	}
	return converted
}
