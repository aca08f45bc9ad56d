// Package link closes first sets over the calls between grammars, and turns them round into
// a map from each terminal to the threads that it starts. It does no I/O.
//
// A thread is a grammar that others call, and a monolithic grammar is one that stands alone.
// What a grammar can start with by itself is native to it. Its first set also takes in
// the whole set of any thread that it may call while it is still at its first token.
package link

import (
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/parser/ast"
)

// MaxPairs limits grammars × terminals, which is the number of bits in the maps.
// It is several hundred times what PostgreSQL's grammar needs when cut into a thread for each rule.
const MaxPairs = 1 << 28

// MaxListed bounds the names in all first sets, for an output that spells each out. That is then some 300 MB.
const MaxListed = 1 << 24

// WordBits is the number of threads in each word of a bit map.
const WordBits = 32

// A Set is a linked set of grammars.
type Set struct {
	Terminals []string // by number

	// Grammars holds the threads, where the index is the id, and then the monolithic grammars.
	// Each part is in byte order of the names.
	Grammars    []Grammar
	ThreadCount int

	// These list indexes into Grammars, each once and in the order written.
	Calls digraph.Graph // what each grammar can call before it consumes a token
	Uses  digraph.Graph // what else it calls

	terminalNumbers map[string]int
	meanings        bitset.Matrix // by constant
	starters        bitset.Matrix // by terminal
}

// A Grammar is a thread or a monolithic grammar.
type Grammar struct {
	Name, Namespace string
	First           bitset.Set // terminals; of the constants it can hold only EndOfInput
	Source          *ast.FirstSet
}

// Link checks first-set files against one another and the alphabet, and links them.
// It returns a nil Set if there are errors, if a file is damaged, or if the alphabet is nil,
// having checked what it could. [Set.Warnings] has the warnings about the linked set.
func Link(alphabet *ast.Alphabet, files []*ast.FirstSet) (*Set, diag.List) {
	r := &resolver{Set: &Set{}}
	r.numberTerminals(alphabet, files)
	r.numberGrammars(files)
	first := r.resolveLists()
	if r.diags.HasErrors() || r.incomplete {
		return nil, r.diags
	}
	r.Calls.Close(first)
	r.starters = first.Top(r.ThreadCount).Transpose(len(r.Terminals))
	return r.Set, r.diags
}

// Threads returns the threads, by id.
func (s *Set) Threads() []Grammar { return s.Grammars[:s.ThreadCount] }

// Monolithic returns the grammars that are not threads.
func (s *Set) Monolithic() []Grammar { return s.Grammars[s.ThreadCount:] }

// Terminal returns the number of the terminal with the given name.
func (s *Set) Terminal(name string) (number int, ok bool) {
	number, ok = s.terminalNumbers[name]
	return number, ok
}

// Starters returns the ids of the threads that can start on a terminal.
func (s *Set) Starters(terminal int) bitset.Set { return s.starters.Row(terminal) }

// MapWords returns the length of each bit map.
func (s *Set) MapWords() int { return (s.ThreadCount + WordBits - 1) / WordBits }

// Map returns a terminal's bit map. Thread n is bit n%32 of word n/32.
func (s *Set) Map(terminal int) []uint32 {
	starters := s.Starters(terminal)
	words := make([]uint32, s.MapWords())
	for i := range words {
		words[i] = uint32(starters[i/2] >> (i % 2 * WordBits))
	}
	return words
}

// Classes groups the terminals that start the same threads, and so can share a map.
// They are in order of their first terminals, so class 0, which has the markers, starts no thread.
func (s *Set) Classes() (classes [][]int, classOf []int) {
	classOf = make([]int, len(s.Terminals))
	seen := map[string]int{}
	var key []byte
	for terminal := range s.Terminals {
		key = s.Starters(terminal).AppendBytes(key[:0])
		class, ok := seen[string(key)]
		if !ok {
			class = len(classes)
			seen[string(key)] = class
			classes = append(classes, nil)
		}
		classes[class] = append(classes[class], terminal)
		classOf[terminal] = class
	}
	return classes, classOf
}

// Native returns the terminals that a grammar can start with by itself, with wildcards widened.
func (s *Set) Native(grammar int) bitset.Set {
	native := bitset.New(len(s.Terminals))
	for _, name := range s.Grammars[grammar].Source.Native.Terminals {
		s.addMeaning(native, s.terminalNumbers[name.Text])
	}
	return native
}

// addMeaning adds to a first set what a terminal in a native list stands for.
func (s *Set) addMeaning(first bitset.Set, terminal int) {
	if terminal < FirstOrdinary {
		first.Union(s.meanings.Row(terminal))
	} else {
		first.Add(terminal)
	}
}

// Listed returns the number of names in all first sets.
func (s *Set) Listed() (names int) {
	for _, g := range s.Grammars {
		names += g.First.Len()
	}
	return names
}
