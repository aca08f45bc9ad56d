package weave_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

const seeds = 300

// parse returns a sentence's tree, or where it fails and what was expected.
func parse(set *weave.Set, sentence []weave.Token) (result string, accepted bool) {
	p := settest.Parse(set, sentence)
	if p.Outcome == explain.Accepted {
		return p.Tree.String(), true
	}
	return fmt.Sprintf("at %d expected %s", p.Furthest, strings.Join(p.Expected, " ")), false
}

// The oracle is the whole grammar's own table, which knows nothing of plans.
func TestCutGrammarParsesAsTheWhole(t *testing.T) {
	compared := 0
	for seed := range uint64(seeds) {
		whole, pieces := settest.Cut(seed)
		set, a := settest.Build(t, pieces.Texts(), weave.Options{}), grammartest.Build(t, whole.String())
		shiftReduce, reduceReduce := a.CountConflicts()
		sentences := grammartest.NewSentences(a.Grammar, seed)
		for i := range 40 {
			symbols := sentences.Next(i / 2)
			if i%2 == 1 {
				symbols = sentences.Break(symbols)
			}
			var sentence []weave.Token
			for _, s := range symbols {
				sentence = append(sentence, max(set.Token(a.Symbols[s].Name), weave.Invalid))
			}
			got, accepted := parse(set, sentence)
			want := "a tree"
			if shiftReduce+reduceReduce == 0 {
				want = wholeParse(set, a, symbols)
				compared++
			} else if accepted || i%2 == 1 {
				continue
			}
			if got != want {
				t.Fatalf("%s\n%s\n%s\n got %s\nwant %s", whole, pieces.Texts(), settest.Words(set, sentence), got, want)
			}
		}
	}
	if compared < 30*seeds {
		t.Errorf("only %d sentences were compared", compared)
	}
}

func wholeParse(set *weave.Set, a *lr.Automaton, sentence []lr.Sym) string {
	run := explain.Run(a, sentence)
	if run.Outcome == explain.Accepted {
		return run.Tree.String()
	}
	var expected []weave.Token
	for _, name := range run.Expected {
		expected = append(expected, max(set.Token(name), weave.End))
	}
	slices.Sort(expected)
	return fmt.Sprintf("at %d expected %s", run.Last().Position, settest.Words(set, expected))
}
