package weave_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

// A search tries every move that the decisions give, on one stack after another.
type search struct {
	*weave.Set
	input []weave.Token // with End
	seen  map[string]bool
}

type frame struct {
	grammar weave.GrammarID
	state   lr.StateID
}

// maxDepth cuts off hidden left recursion. No short sentence needs a deeper stack.
const maxDepth = 14

func accepts(set *weave.Set, sentence []weave.Token) bool {
	entry := set.Threads[slices.IndexFunc(set.Threads, func(t weave.Thread) bool { return t.IsEntry })]
	s := &search{set, append(slices.Clone(sentence), weave.End), map[string]bool{}}
	return s.from([]frame{{entry.Grammar, entry.Start}}, 0)
}

func (s *search) from(stack []frame, at int) bool {
	key := fmt.Sprint(at, stack)
	if s.seen[key] || len(stack) > maxDepth {
		return false
	}
	s.seen[key] = true
	top := stack[len(stack)-1]
	g := s.Grammars[top.grammar]
	return slices.ContainsFunc(g.Decision(top.state, s.input[at]).Moves, func(move weave.Move) bool {
		next := append(slices.Clip(stack), frame{top.grammar, move.State})
		switch move.Kind {
		case weave.MoveShift:
			return s.from(next, at+1)
		case weave.MoveCall:
			next = append(next, frame{s.Threads[move.Thread].Grammar, s.Threads[move.Thread].Start})
		case weave.MoveReduce:
			rule := g.Rules[move.Rule]
			next = next[:len(stack)-len(rule.RHS)]
			next = append(next, frame{top.grammar, g.States[next[len(next)-1].state].Next(rule.LHS)})
		case weave.MoveFinish:
			if next = next[:len(stack)-2]; len(next) == 0 {
				return s.input[at] == weave.End
			}
		}
		return s.from(next, at)
	})
}

// derives is the oracle. It reads only the rules, and finds what each symbol matches until nothing is new.
func derives(set *weave.Set, sentence []weave.Token) bool {
	type place struct {
		grammar weave.GrammarID
		symbol  lr.Sym
		from    int
	}
	ends := map[place]uint{} // as bits
	after := func(id weave.GrammarID, s lr.Sym, from int) uint {
		switch g := set.Grammars[id]; {
		case !g.IsTerminal(s):
			return ends[place{id, s, from}]
		case g.Symbols[s].Kind == lr.Thread:
			callee := set.Threads[g.CalleeOf[s]]
			return ends[place{callee.Grammar, callee.Symbol, from}]
		case from < len(sentence) && sentence[from] == g.TokenOf[s]:
			return 1 << (from + 1)
		}
		return 0
	}
	for grew := true; grew; {
		grew = false
		for id, g := range set.Grammars {
			for _, rule := range g.Rules {
				for from := range len(sentence) + 1 {
					reached := uint(1) << from
					for _, s := range rule.RHS {
						var next uint
						for at := range len(sentence) + 1 {
							if reached>>at&1 != 0 {
								next |= after(weave.GrammarID(id), s, at)
							}
						}
						reached = next
					}
					if p := (place{weave.GrammarID(id), rule.LHS, from}); reached&^ends[p] != 0 {
						ends[p], grew = ends[p]|reached, true
					}
				}
			}
		}
	}
	entry := set.Threads[slices.IndexFunc(set.Threads, func(t weave.Thread) bool { return t.IsEntry })]
	return ends[place{entry.Grammar, entry.Symbol, 0}]>>len(sentence) != 0
}

// ambiguousSet returns random grammars under %glr-parser, which call one another.
func ambiguousSet(seed uint64) (*weave.Set, settest.Texts) {
	random := rand.New(rand.NewPCG(seed, 7))
	for {
		names, texts := []string{"main", "x", "y"}, settest.Texts{}
		for i, name := range names {
			g := grammartest.Random(random.Uint64(), grammartest.Options{Tokens: 3, Nonterminals: 2, Empty: true, Extra: names[i+1:]})
			g.Declarations += "%glr-parser\n"
			if i > 0 {
				g.Declarations += "%thread " + name + "\n"
			}
			for _, callee := range names[i+1:] {
				g.Declarations += "%import " + callee + "\n"
			}
			texts[name+".y"] = g.String()
		}
		if set, diags := settest.Weave(texts, weave.Options{}); !diags.HasErrors() {
			return set, texts
		}
	}
}

func TestDecisionsAcceptExactlyTheSentencesOfTheRules(t *testing.T) {
	accepted := 0
	for seed := range uint64(100) {
		set, texts := ambiguousSet(seed)
		for _, sentence := range settest.Sentences(set, seed, 30) {
			sentence = sentence[:min(len(sentence), 4)]
			want := derives(set, sentence)
			if accepts(set, sentence) != want {
				t.Fatalf("seed %d: %q is a sentence: %v\n%s", seed, settest.Words(set, sentence), want, texts)
			}
			if want {
				accepted++
			}
		}
	}
	if accepted < 500 {
		t.Errorf("only %d sentences were accepted", accepted)
	}
}

func TestCuttingMakesNoChoice(t *testing.T) {
	for seed := range uint64(seeds) {
		_, pieces := settest.Cut(seed)
		set := settest.Build(t, pieces.Texts(), weave.Options{})
		for _, g := range set.Grammars {
			for state := range lr.StateID(len(g.States)) {
				for token := range weave.Token(len(set.Tokens)) {
					if d := g.Decision(state, token); len(d.Moves) > 1 {
						t.Fatalf("%s\nstate %d of %s on %s: %+v", pieces.Texts(), state, g.Name, set.Tokens[token].Name, d)
					}
				}
			}
		}
	}
}
