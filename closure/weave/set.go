// Package weave joins grammars into one language. For every state and token it works out, once, each move that
// the parser can make, with calls replaced by the tokens that start them and with conditions as tests. It also
// finds what no grammar can see alone: cycles that consume no token, and overlaps. It does no I/O.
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
	Linked   *link.Set  // the first sets and bit maps that the decisions were made from; nil from [Alone]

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

// A Grammar is one automaton of a set, with its decisions.
type Grammar struct {
	*lr.Automaton
	TokenOf  []Token    // by terminal; NoToken unless it is a token
	ThreadOf []ThreadID // by terminal; NoThread unless it is a call

	decisions []decisionRow // by state
	shifts    []*Decision   // by state, the decision to shift to it
	symbolOf  map[Token]lr.Sym

	// Only in a set made by Alone.
	alone      *Resolver
	aloneTable *decisionTable
	symbols    []lr.Sym // by token
}
