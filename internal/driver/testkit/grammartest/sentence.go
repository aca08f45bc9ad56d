package grammartest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
)

// Sentences derives random sentences from a grammar's rules, leaving out those with the error token.
// Where a grammar has conflicts or %nonassoc, its parser may reject some of them.
type Sentences struct {
	Start lr.Sym // what they derive from; at first the start symbol

	grammar  *lr.Grammar
	random   *rand.Rand
	shortest []int         // by symbol, the length of its shortest sentence
	ending   []lr.RuleID   // by nonterminal, the rule that gives that sentence
	usable   [][]lr.RuleID // by nonterminal
}

const never = math.MaxInt32

// NewSentences returns the sequence of sentences that a seed stands for.
func NewSentences(g *lr.Grammar, seed uint64) *Sentences {
	s := &Sentences{
		Start:    g.Start(),
		grammar:  g,
		random:   rand.New(rand.NewPCG(seed, 1)),
		shortest: slices.Repeat([]int{never}, len(g.Symbols)),
		ending:   make([]lr.RuleID, len(g.Symbols)),
		usable:   make([][]lr.RuleID, len(g.Symbols)),
	}
	for t := int(lr.Unknown) + 1; t < g.Terminals; t++ {
		s.shortest[t] = 1
	}
	for changed := true; changed; {
		changed = false
		for id, rule := range g.Rules {
			if n := s.length(rule.RHS); n < s.shortest[rule.LHS] {
				s.shortest[rule.LHS], s.ending[rule.LHS], changed = n, lr.RuleID(id), true
			}
		}
	}
	for id, rule := range g.Rules {
		if s.length(rule.RHS) < never {
			s.usable[rule.LHS] = append(s.usable[rule.LHS], lr.RuleID(id))
		}
	}
	return s
}

func (s *Sentences) length(symbols []lr.Sym) (n int) {
	for _, symbol := range symbols {
		n = min(n+s.shortest[symbol], never)
	}
	return n
}

// Next returns a sentence of at most size terminals, or else a shortest one, without $end.
// It is nil if every sentence needs the error token.
func (s *Sentences) Next(size int) []lr.Sym {
	g := s.grammar
	if s.shortest[s.Start] == never {
		return nil
	}
	sentence := []lr.Sym{}
	pending := []lr.Sym{s.Start}
	spare := size - s.shortest[s.Start]
	for choices := 20*size + 20; len(pending) > 0; choices-- { // cycles and empty rules spend no length
		symbol := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if g.IsTerminal(symbol) {
			sentence = append(sentence, symbol)
			continue
		}
		rhs := g.Rules[pick(s.random, s.usable[symbol])].RHS
		if extra := s.length(rhs) - s.shortest[symbol]; extra <= max(spare, 0) && choices > 0 {
			spare -= extra
		} else {
			rhs = g.Rules[s.ending[symbol]].RHS
		}
		for _, part := range slices.Backward(rhs) {
			pending = append(pending, part)
		}
	}
	return sentence
}

// Break returns a copy of a sentence with one terminal put in, taken out or replaced. It may still be valid.
func (s *Sentences) Break(sentence []lr.Sym) []lr.Sym {
	other := lr.Unknown + lr.Sym(s.random.IntN(s.grammar.Terminals-int(lr.Unknown)))
	i := s.random.IntN(len(sentence) + 1)
	switch change := s.random.IntN(3); {
	case change == 0 || i == len(sentence):
		return slices.Concat(sentence[:i], []lr.Sym{other}, sentence[i:])
	case change == 1:
		return slices.Concat(sentence[:i], sentence[i+1:])
	default:
		return slices.Concat(sentence[:i], []lr.Sym{other}, sentence[i+1:])
	}
}

// Long returns a sentence of nearly size terminals, if the grammar has any. Next seldom does:
// most random derivations end at once. Long shares out the length among the symbols that can grow.
func (s *Sentences) Long(size int) []lr.Sym {
	const small = 8
	g, grows := s.grammar, s.growing()
	var sentence []lr.Sym
	var derive func(symbol lr.Sym, spare, depth int)
	derive = func(symbol lr.Sym, spare, depth int) {
		if g.IsTerminal(symbol) {
			sentence = append(sentence, symbol)
			return
		}
		rules := slices.DeleteFunc(slices.Clone(s.usable[symbol]), func(id lr.RuleID) bool {
			rhs := g.Rules[id].RHS
			return s.length(rhs)-s.shortest[symbol] > spare || spare > small && !slices.ContainsFunc(rhs, grows)
		})
		if len(rules) == 0 || depth > size {
			rules = []lr.RuleID{s.ending[symbol]}
		}
		rhs := g.Rules[pick(s.random, rules)].RHS
		spare -= s.length(rhs) - s.shortest[symbol]
		weights, total := make([]int, len(rhs)), 0
		for i, part := range rhs {
			if grows(part) {
				weights[i] = 1 + s.random.IntN(100)
				total += weights[i]
			}
		}
		for i, part := range rhs {
			derive(part, spare*weights[i]/max(total, 1), depth+1)
		}
	}
	derive(s.Start, size-s.shortest[s.Start], 0)
	return sentence
}

// growing returns a test for the symbols that have derivations of any depth.
func (s *Sentences) growing() func(lr.Sym) bool {
	grows := slices.Repeat([]bool{true}, len(s.grammar.Symbols))
	test := func(symbol lr.Sym) bool { return grows[symbol] }
	for changed := true; changed; {
		changed = false
		for symbol, rules := range s.usable {
			if grows[symbol] && !slices.ContainsFunc(rules, func(id lr.RuleID) bool { return slices.ContainsFunc(s.grammar.Rules[id].RHS, test) }) {
				grows[symbol], changed = false, true
			}
		}
	}
	return test
}
