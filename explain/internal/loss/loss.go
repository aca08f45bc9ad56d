// Package loss looks for a sentence that one parser accepts and another rejects.
//
// No method decides that for all pairs of parsers, so there are two searches, each with a budget.
// Both run the parsers side by side, a token at a time, and meet each pair of stacks once.
// The wide search tries every input, from the shortest, which covers a small grammar well.
// The deep search starts from given inputs that lead to where the parsers differ,
// and goes on only while their stacks are apart.
package loss

import (
	"math/bits"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/pairmap"
)

// Budgets are in the parsers' moves, of which they make some thirty million a second.
const (
	wideBudget = 30_000

	// The deep search gets this much for each state, up to what a grammar of 400 states gets.
	deepBudgetPerState = 400
	mostDeepBudget     = 160_000

	completionCost = 150 // of finding how to finish a sentence, and trying that
)

// maxOpeners is how many ways to begin a phrase the deep search tries, where both parsers begin it alike.
const maxOpeners = 2

// A Baseline is the parser whose sentences are to be kept.
type Baseline struct {
	*lr.Automaton
	Examples *example.Finder

	// Approaches has, for each place of interest, the inputs that lead there, from the best.
	Approaches [][][]lr.Sym
}

// Lost returns a sentence that b accepts and after rejects, if it finds one. The terminals of the two are matched by name.
func (b Baseline) Lost(after *lr.Automaton) (sentence []lr.Sym, found bool) {
	s := &search{Baseline: b, old: newParser(b.Automaton, b.Grammar), new: newParser(after, b.Grammar)}
	s.run([][][]lr.Sym{{nil}}, wideBudget)
	s.isDeep = true
	s.run(slices.Clone(b.Approaches), min(deepBudgetPerState*len(b.States), mostDeepBudget))
	return s.lost, s.lost != nil
}

// Accepts reports whether an automaton accepts a sentence that is in the terminals of g.
func Accepts(a *lr.Automaton, g *lr.Grammar, sentence []lr.Sym) bool {
	return newParser(a, g).accepts(bottom, sentence)
}

// A node is an input, and the stacks that the two parsers have after it.
type node struct {
	stacks [2]stackID
	parent int32
	token  lr.Sym
}

type search struct {
	Baseline
	old, new *parser
	lost     []lr.Sym // nil until one is found

	isDeep bool
	nodes  []node
	seen   pairmap.Map                // by the two stacks
	tokens map[[2]lr.StateID][]lr.Sym // those worth trying, by the states on top
}

// run searches breadth first. The approaches to a place join in as it goes, twice as many in each round.
func (s *search) run(approaches [][][]lr.Sym, budget int) {
	s.seen.Clear()
	s.nodes, s.tokens = []node{{stacks: [2]stackID{bottom, bottom}, parent: -1}}, map[[2]lr.StateID][]lr.Sym{}
	limit := s.work() + budget
	isOver := func() bool { return s.lost != nil || s.work() > limit }

	var round []int32
	for depth := 0; len(approaches)+len(round) > 0; depth++ {
		for _, inputs := range approaches {
			for i, input := range inputs {
				if bits.Len(uint(i)) == depth && !isOver() {
					round = s.enter(round, input)
				}
			}
		}
		// Only those that have inputs left for a later round stay.
		approaches = slices.DeleteFunc(approaches, func(inputs [][]lr.Sym) bool { return bits.Len(uint(max(len(inputs), 1)-1)) <= depth })
		var next []int32
		for _, id := range round {
			if isOver() {
				return
			}
			next = s.expand(next, id)
		}
		round = next
	}
}

func (s *search) work() int { return s.old.work + s.new.work }

// enter adds the node of a whole input to a round.
func (s *search) enter(round []int32, input []lr.Sym) []int32 {
	id := int32(0)
	for _, t := range input {
		n := s.after(id, t)
		if n.stacks[0] == dead {
			return round
		}
		id, s.nodes = int32(len(s.nodes)), append(s.nodes, n)
	}
	if !s.isNew(s.nodes[id]) {
		return round
	}
	return append(round, id)
}

// expand adds to a round the inputs that are one token longer than a node's.
func (s *search) expand(round []int32, id int32) []int32 {
	stacks := s.nodes[id].stacks
	if stacks[1] == dead {
		s.complete(id)
	} else if s.old.accepts(stacks[0], nil) && !s.new.accepts(stacks[1], nil) {
		s.report(id, nil)
	}
	for _, t := range s.worthTrying(stacks) {
		n := s.after(id, t)
		if n.stacks[0] == dead || s.isDeep && s.areTogether(n) || !s.isNew(n) {
			continue
		}
		round, s.nodes = append(round, int32(len(s.nodes))), append(s.nodes, n)
		if n.stacks[1] == dead && stacks[1] != dead {
			s.complete(round[len(round)-1]) // now, since the budget may not last until its round
		}
	}
	return round
}

func (s *search) after(id int32, t lr.Sym) node {
	stacks := s.nodes[id].stacks
	stacks[0] = s.old.take(stacks[0], t)
	if stacks[0] != dead && stacks[1] != dead {
		stacks[1] = s.new.take(stacks[1], t)
	}
	return node{stacks, id, t}
}

func (s *search) isNew(n node) bool {
	seen := s.seen.At(int32(n.stacks[0]), int32(n.stacks[1]))
	isNew := *seen == 0
	*seen = 1
	s.old.work++
	return isNew
}

func (s *search) areTogether(n node) bool {
	return n.stacks[1] != dead && s.old.cells[n.stacks[0]].symbols == s.new.cells[n.stacks[1]].symbols
}

// worthTrying returns the tokens on which the old parser has a move. Of those with which both parsers
// just begin a new phrase, the deep search takes only the ones with the shortest phrases.
func (s *search) worthTrying(stacks [2]stackID) []lr.Sym {
	tops := [2]lr.StateID{s.old.cells[stacks[0]].state, lr.NoState}
	if s.isDeep && stacks[1] != dead {
		tops[1] = s.new.cells[stacks[1]].state
	}
	tokens, known := s.tokens[tops]
	if known {
		return tokens
	}
	var openers []lr.Sym
	for _, t := range s.old.inputs {
		switch move := s.old.move(tops[0], t); {
		case move.On == lr.NoSym:
		case tops[1] != lr.NoState && s.old.opens(move) && s.new.opens(s.new.move(tops[1], t)):
			openers = append(openers, t)
		default:
			tokens = append(tokens, t)
		}
	}
	for range min(len(openers), maxOpeners) {
		best := slices.MinFunc(openers, func(a, b lr.Sym) int { return s.old.phraseLength(tops[0], a) - s.old.phraseLength(tops[0], b) })
		tokens, openers = append(tokens, best), slices.DeleteFunc(openers, func(t lr.Sym) bool { return t == best })
	}
	s.tokens[tops] = tokens
	return tokens
}

// complete tries the shortest way that the rules have to finish a node's input, which the new parser has rejected.
func (s *search) complete(id int32) {
	if s.lost != nil {
		return
	}
	stack := s.nodes[id].stacks[0]
	if s.old.accepts(stack, nil) {
		s.report(id, nil)
	} else if rest, ok := s.Examples.Completion(s.old.symbolsOn(stack)); ok && s.old.accepts(stack, rest) {
		s.report(id, rest)
	}
	s.old.work += completionCost
}

func (s *search) report(id int32, rest []lr.Sym) {
	sentence := []lr.Sym{}
	for ; id > 0; id = s.nodes[id].parent {
		sentence = append(sentence, s.nodes[id].token)
	}
	slices.Reverse(sentence)
	if s.lost == nil {
		s.lost = append(sentence, rest...)
	}
}
