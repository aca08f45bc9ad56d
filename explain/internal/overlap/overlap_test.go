package overlap_test

import (
	"os"
	"testing"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/overlap"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

func ExampleCheck() {
	set, _ := settest.Weave(settest.Texts{
		"line.y": "%import sum\n%%\nline: sum ';' | sum '+' '=' ;",
		"sum.y":  "%thread sum\n%token N\n%%\nsum: N | sum '+' N ;",
	}, weave.Options{})
	_ = overlap.Check(set).WriteText(os.Stdout)
	// Output:
	// line.y:3:17: error: '+' can both continue the thread sum and follow its call in line [overlap]
	//     line: sum ';' | sum '+' '=' ;
	//                     ^^^
	// sum.y:4:14: note: sum can shift '+', as in: sum • '+' N
	//     sum: N | sum '+' N ;
	//                  ^^^
	// sum.y:4:1: note: sum can finish, with '+' as its $end, as in: sum • $end
	//     sum: N | sum '+' N ;
	//     ^^^
	//     note: line can take '+' after sum, as in: sum • '+' '='
	//     fix: put a different token after the call, or add %contest sum to line.y (the parser follows both, and sum goes on where both give a tree)
}

func TestEveryChoiceHasAPositionAndAnExample(t *testing.T) {
	kinds := map[weave.OverlapKind]int{}
	for seed := range uint64(300) {
		texts := settest.Wild(seed, seed%2 == 0).Texts()
		for _, x := range overlap.Explain(settest.Build(t, texts, weave.Options{})) {
			kinds[x.Kind]++
			if len(x.Choices) < 2 || len(x.Threads) == 0 || x.Outcome == "" {
				t.Fatalf("%s\n%+v", texts, x)
			}
			for _, c := range x.Choices {
				if !c.Span.IsValid() || c.Example == nil && c.Text != "fail by %nonassoc" {
					t.Fatalf("%s\n%s: %+v", texts, x.Summary, c)
				}
			}
		}
	}
	if min(kinds[weave.Start], kinds[weave.Lookahead], kinds[weave.Continuation]) < 10 {
		t.Errorf("too few of some kind: %v", kinds)
	}
}
