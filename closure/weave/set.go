// Package weave joins linked grammars into one language. For every state and token it
// works out, once, what the parser tries and in which order; the generated parser and
// the reference interpreter both follow these plans. It also finds what no grammar can see alone:
// cycles that consume no token, and overlaps. It does no I/O.
package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
)

// A Token indexes [Set.Tokens]. Unlike an [lr.Sym], it means the same in every grammar.
type Token int32

// Every set starts with these tokens. NoToken stands for none.
const (
	End     Token = iota // the end of input
	Invalid              // text that is no token; nothing shifts it, not even %any
	NoToken Token = -1
)

// A Terminal describes a token of the set.
type Terminal struct {
	Name  string    // as in a grammar: NAME or '+'
	Alias string    // with its quotes, or empty
	Span  diag.Span // its first use in a rule; zero if only the token spec names it
}

// A GrammarID indexes [Set.Grammars].
type GrammarID int32

// A Set is a language made of grammars that call one another.
type Set struct {
	Tokens   []Terminal
	Grammars []*Grammar // one for each file: those with %thread and then the others, each by name
	Threads  []Thread   // the first start of each grammar, in their order, and then their other starts
	Overlaps []Overlap  // those that %contest allows too
	Schema   *Schema    // of its trees; nil if it has no nodes
	Linked   *link.Set  // the first sets and bit maps that the plans were made from; nil from [Alone]

	tokenNamed map[string]Token
}

// Entries returns the threads in which a parse can start.
func (s *Set) Entries() (entries []ThreadID) {
	for id, thread := range s.Threads {
		if thread.IsEntry {
			entries = append(entries, ThreadID(id))
		}
	}
	return entries
}

// EntryName returns what users call an entry: its grammar's name, or its symbol's if %start has several.
func (s *Set) EntryName(id ThreadID) string {
	thread := s.Threads[id]
	if g := s.Grammars[thread.Grammar]; g.Source != nil && len(g.Source.Starts) > 1 {
		return g.Symbols[thread.Symbol].Name
	}
	return thread.Name
}

// Token returns the token with a name, or NoToken.
func (s *Set) Token(name string) Token {
	if s.IsAlone() {
		return Token(slices.IndexFunc(s.Tokens, func(t Terminal) bool { return t.Name == name }))
	}
	if t, known := s.tokenNamed[first.TokenName(name)]; known {
		return t
	}
	return NoToken
}

// A Grammar is one automaton of a set, with its plans.
type Grammar struct {
	*lr.Automaton
	TokenOf  []Token    // by terminal; NoToken unless it is a token
	ThreadOf []ThreadID // by terminal; NoThread unless it is a call
	Rows     []Row      // by state

	decisions []decisionRow // by state
	shifts    []*Decision   // by state, the decision to shift to it
	symbolOf  map[Token]lr.Sym

	// Only in a set made by Alone.
	alone      *Resolver
	aloneTable *decisionTable
	symbols    []lr.Sym // by token
}

// A Row holds the plans of one state.
type Row struct {
	Cases     []Case // no token is in two
	Otherwise Plan
}

// A Case is a plan and the tokens, in ascending order, that select it.
type Case struct {
	Tokens []Token
	Plan   Plan
}

// Plan returns what the state does on t.
func (r *Row) Plan(t Token) *Plan {
	for i := range r.Cases {
		if _, found := slices.BinarySearch(r.Cases[i].Tokens, t); found {
			return &r.Cases[i].Plan
		}
	}
	return &r.Otherwise
}

// A Plan lists what a state tries on one token. The first that works is taken:
// the longest non-empty match among Starts, the earliest of them on a tie; then the
// first of Empties that matches the empty input here; then Else.
type Plan struct {
	Starts  []Call
	Empties []Call
	Else    Step

	// Plain says that the plan names one thread, and that if it does not match, the parse
	// fails at this token whatever Else does. The thread can then run at once, with its actions.
	Plain bool

	// Doomed marks a plan without calls where the parse is sure to fail at this token, and Else would
	// leave an error rule behind. A parser with actions calls Rescuer if there is one, and else
	// recovers here. A candidate that is only being recognised takes Else.
	Doomed  bool
	Rescuer *Call
}

// A Call is a thread to run, and the caller's state after it.
type Call struct {
	Thread ThreadID
	Then   lr.StateID
}

// A StepKind says what a parser does without calling a thread.
type StepKind uint8

// The kinds of step.
const (
	Fail           StepKind = iota
	Shift                   // the token, by name or as %any, to State
	ShiftInvisible          // to State, consuming nothing: %invisible, or a rule's name for the end of input
	Reduce                  // by Rule, perhaps as the state's default
	Finish                  // the grammar has matched; the token is left for the caller
)

// A Step is one move within a grammar.
type Step struct {
	Kind  StepKind
	State lr.StateID
	Rule  lr.RuleID
}
