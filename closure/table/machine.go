// Package table turns one automaton, or a set of linked ones, into a single machine
// with numbered states, and packs its tables.
package table

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
)

// An Action is a table entry. After Fail the numbers run through three ranges:
// a shift to each state but 0, a reduction by each rule, and the Machine.Branches.
type Action int32

// Fail is the action of a syntax error.
const Fail Action = 0

// FinishRule is the rule whose reduction accepts, in the machine of one automaton.
const FinishRule = 0

// A Machine is everything that a generated parser looks up.
type Machine struct {
	Tokens   int // how many columns a row has
	States   []State
	Rules    []Rule
	Starts   []int // the states that keep their numbers, since a parse or a call starts there
	Branches []Branch

	branches map[string]Action
	rows     map[uint64][]*Row // by hash
}

// A State is one state of one grammar.
type State struct {
	Grammar int
	Row     *Row // by token; nil if the state does not look at the next token
	Default Action
	Gotos   *Row // by Rule.Column; nil if there are none
}

// A Row is the sparse part of a table. Equal rows are one value.
type Row struct {
	Entries []Entry // by ascending key
}

// An Entry is an action under a token, or a state under a rule's column.
type Entry struct{ Key, Value int32 }

// Get returns the value under key.
func (r *Row) Get(key int) (value int, ok bool) {
	if r == nil {
		return 0, false
	}
	i, ok := slices.BinarySearchFunc(r.Entries, int32(key), func(e Entry, key int32) int { return cmp.Compare(e.Key, key) })
	if !ok {
		return 0, false
	}
	return int(r.Entries[i].Value), true
}

// A Rule is what a reduction needs to know.
type Rule struct {
	Grammar int
	ID      lr.RuleID // in its grammar; NoRule for a call, its end, or a shift that consumes nothing
	Length  int
	Column  int // of its left side, among the gotos of its grammar
}

// GrammarID returns the grammar of a rule in the machine of a set.
func (r Rule) GrammarID() weave.GrammarID { return weave.GrammarID(r.Grammar) }

// Reduce returns the action that reduces by a rule.
func (m *Machine) Reduce(rule int) Action { return Action(len(m.States) + rule) }

// Shifts returns the state that a shifts to, if it does.
func (m *Machine) Shifts(a Action) (state int, ok bool) {
	return int(a), a != Fail && a < m.Reduce(0)
}

// Reduces returns the rule that a reduces by, if it does.
func (m *Machine) Reduces(a Action) (rule int, ok bool) {
	rule = int(a - m.Reduce(0))
	return rule, rule >= 0 && rule < len(m.Rules)
}

func (s *State) action(token int) Action {
	if action, ok := s.Row.Get(token); ok {
		return Action(action)
	}
	return s.Default
}

// Actions returns every action of a state, some perhaps more than once.
func (s *State) Actions() []Action {
	actions := []Action{s.Default}
	if s.Row != nil {
		for _, e := range s.Row.Entries {
			actions = append(actions, Action(e.Value))
		}
	}
	return actions
}

// row returns the shared row with these entries, which the caller may reuse.
func (m *Machine) row(entries []Entry) *Row {
	const prime = 0x9e3779b97f4a7c15
	var hash uint64
	for _, e := range entries {
		hash = (hash<<5 | hash>>59) ^ (uint64(e.Key)<<32|uint64(e.Value))*prime
	}
	for _, r := range m.rows[hash] {
		if slices.Equal(r.Entries, entries) {
			return r
		}
	}
	if m.rows == nil {
		m.rows = map[uint64][]*Row{}
	}
	r := &Row{slices.Clone(entries)}
	m.rows[hash] = append(m.rows[hash], r)
	return r
}

// addRules appends the rules of a grammar.
func (m *Machine) addRules(grammar int, g *lr.Grammar) {
	for id, r := range g.Rules {
		m.Rules = append(m.Rules, Rule{Grammar: grammar, ID: lr.RuleID(id), Length: len(r.RHS), Column: column(g, r.LHS)})
	}
}

func column(g *lr.Grammar, nonterminal lr.Sym) int { return int(nonterminal) - g.Terminals }
