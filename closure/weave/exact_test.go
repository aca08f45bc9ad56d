package weave_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

var exactSets = flag.Uint64("sets", 80, "how many random sets of each kind are held against the oracle")

// A search tries every move that the decisions give, on one stack after another.
type search struct {
	*weave.Set
	text
	seen map[string]bool
}

// A text is a sentence, with End, and the gap before each of its tokens.
type text struct {
	input []weave.Token
	gaps  []lr.Gap
}

func newText(sentence []weave.Token, random *rand.Rand) text {
	x := text{input: append(slices.Clone(sentence), weave.End), gaps: make([]lr.Gap, len(sentence)+1)}
	for i := range x.gaps {
		x.gaps[i] = lr.Gap(random.IntN(3))
	}
	x.gaps[0], x.gaps[len(sentence)] = lr.LineEnd, lr.LineEnd
	return x
}

func (x text) startsWith(at int, sequence []weave.Token) bool {
	return slices.Equal(sequence, x.input[at:min(at+len(sequence), len(x.input))])
}

func (x text) movesAt(at int, d *weave.Decision) []weave.Move {
	if d.Test == nil {
		return d.Moves
	}
	if d.Test.Kind == weave.Newline && x.gaps[at] == lr.LineEnd || d.Test.Kind == weave.Adjacent && x.gaps[at] == lr.NoGap ||
		slices.ContainsFunc(d.Test.Sequences, func(sequence []weave.Token) bool { return x.startsWith(at, sequence) }) {
		return x.movesAt(at, d.Then)
	}
	return x.movesAt(at, d.Else)
}

type frame struct {
	grammar weave.GrammarID
	state   lr.StateID
}

// maxDepth cuts off hidden left recursion. No short sentence needs a deeper stack.
const maxDepth = 14

func accepts(set *weave.Set, x text) bool {
	entry := set.Threads[slices.IndexFunc(set.Threads, func(t weave.Thread) bool { return t.IsEntry })]
	s := &search{set, x, map[string]bool{}}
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
	return slices.ContainsFunc(s.movesAt(at, g.Decision(top.state, s.input[at])), func(move weave.Move) bool {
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
func derives(set *weave.Set, x text) bool {
	sentence := x.input[:len(x.input)-1]
	type place struct {
		grammar weave.GrammarID
		symbol  lr.Sym
		from    int
	}
	ends := map[place]uint{} // as bits
	after := func(id weave.GrammarID, s lr.Sym, from int) uint {
		switch g := set.Grammars[id]; {
		case g.Symbols[s].Condition != nil && !x.satisfies(from, g, g.Symbols[s].Condition):
		case !g.IsTerminal(s):
			return ends[place{id, s, from}]
		case g.Symbols[s].Kind == lr.Thread:
			callee := set.Threads[g.ThreadOf[s]]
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

func (x text) satisfies(at int, g *weave.Grammar, c *lr.Condition) bool {
	holds := c.Kind == lr.Newline && x.gaps[at] == lr.LineEnd || c.Kind == lr.Adjacent && x.gaps[at] == lr.NoGap
	for _, symbols := range c.Sequences {
		var sequence []weave.Token
		for _, s := range symbols {
			sequence = append(sequence, g.TokenOf[s])
		}
		holds = holds || x.startsWith(at, sequence)
	}
	return holds != c.IsNegated
}

// randomSet returns grammars with some declarations, which call one another and use some more symbols.
func randomSet(random *rand.Rand, names []string, declarations string, extra []string) (*weave.Set, settest.Texts) {
	for {
		texts := settest.Texts{}
		for i, name := range names {
			for {
				symbols := slices.Clone(names[i+1:])
				for range min(len(extra), 3) {
					symbols = append(symbols, extra[random.IntN(len(extra))])
				}
				g := grammartest.Random(random.Uint64(), grammartest.Options{Tokens: 3, Nonterminals: 2, Empty: true, Extra: symbols})
				g.Declarations += declarations
				if i > 0 {
					g.Declarations += "%thread " + name + "\n"
				}
				for _, callee := range names[i+1:] {
					g.Declarations += "%import " + callee + "\n"
				}
				texts[name+".y"] = g.String()
				if a, diags := grammartest.Compile(name+".y", g.String()); !diags.HasErrors() && a.CheckConflicts(diag.Error) == nil {
					break
				}
			}
		}
		if set, diags := settest.Weave(texts, weave.Options{}); !diags.HasErrors() {
			return set, texts
		}
	}
}

func TestDecisionsAcceptExactlyTheSentencesOfTheRules(t *testing.T) {
	conditions := []string{"%newline", "%sameline", "%adjacent", "&A", "!A", "!(B | A C)", "&(A C)", "&$end", "(%newline | &B)"}
	contests := []string{"%longest(n0 | n1)", "%longest(n1 | n1+)"}
	for name, c := range map[string]struct {
		names        []string
		declarations string
		extra        []string
	}{
		"choices":                {[]string{"main", "x", "y"}, "%glr-parser\n", nil},
		"choices and conditions": {[]string{"main", "x"}, "%glr-parser\n", conditions},
		"candidates":             {[]string{"main"}, "%start n0\n", contests},
		"choices and candidates": {[]string{"main", "x"}, "%glr-parser\n", slices.Concat(contests, conditions[:2])},
		"conditions":             {[]string{"main"}, "", conditions},
		"conditions and threads": {[]string{"main", "x"}, "", conditions},
	} {
		t.Run(name, func(t *testing.T) {
			accepted := 0
			for seed := range *exactSets {
				random := rand.New(rand.NewPCG(seed, 7))
				set, texts := randomSet(random, c.names, c.declarations, c.extra)
				if c.declarations == "" && hasChoice(set) {
					t.Fatalf("seed %d: there is a choice, but no conflict or overlap\n%s", seed, texts)
				}
				for _, sentence := range settest.Sentences(set, seed, 30) {
					x := newText(sentence[:min(len(sentence), 4)], random)
					want := derives(set, x)
					if accepts(set, x) != want {
						t.Fatalf("seed %d: %q with the gaps %v is a sentence: %v\n%s", seed, settest.Words(set, x.input), x.gaps, want, texts)
					}
					if want {
						accepted++
					}
				}
			}
			if accepted < 300 {
				t.Errorf("only %d sentences were accepted", accepted)
			}
		})
	}
}

func hasChoice(set *weave.Set) bool {
	var isChoice func(*weave.Decision) bool
	isChoice = func(d *weave.Decision) bool {
		return len(d.Moves) > 1 || d.Test != nil && (isChoice(d.Then) || isChoice(d.Else))
	}
	for _, g := range set.Grammars {
		for state := range lr.StateID(len(g.States)) {
			cases, otherwise := g.Decisions(state)
			if isChoice(otherwise) || slices.ContainsFunc(cases, func(c weave.DecisionCase) bool { return isChoice(c.Decision) }) {
				return true
			}
		}
	}
	return false
}

func TestCuttingMakesNoChoice(t *testing.T) {
	for seed := range uint64(60) {
		_, pieces := settest.Cut(seed)
		if hasChoice(settest.Build(t, pieces.Texts(), weave.Options{})) {
			t.Fatalf("there is a choice in\n%s", pieces.Texts())
		}
	}
}
