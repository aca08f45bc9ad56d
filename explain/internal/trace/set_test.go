package trace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

func runSet(set *weave.Set, sentence []weave.Token) *trace.Trace {
	return trace.NewTracer(set, table.Vocabulary{}).Run(settest.Entry(set), trace.SourceOf(sentence))
}

// Each thread is two empty matches of the next: a tree of 2^40 nodes.
func TestSharedEmptyMatchesCannotMakeAHugeTree(t *testing.T) {
	texts := settest.Texts{"main.y": "%import t0\n%%\ns: t0", "t40.y": "%thread t40\n%%\ns: %empty"}
	for i := range 40 {
		texts[fmt.Sprintf("t%d.y", i)] = fmt.Sprintf("%%thread t%d\n%%import t%d\n%%%%\ns: t%[2]d t%[2]d", i, i+1)
	}
	set := settest.Build(t, texts, weave.Options{})
	if p := runSet(set, nil); p.Outcome != trace.TooLong {
		t.Errorf("the outcome is %d", p.Outcome)
	}
}

func TestNestedContestsTakeLinearSteps(t *testing.T) {
	set := settest.Build(t, settest.Texts{
		"e.y":      "%thread e\n%export\n%import round square\n%contest round square\n%%\ns: round | square | 'x'",
		"round.y":  "%thread round\n%import e\n%%\ns: '(' e ')'",
		"square.y": "%thread square\n%import e\n%%\ns: '(' e ']'",
	}, weave.Options{})
	const depth = 2000
	sentence := settest.Tokens(set, strings.Repeat("( ", depth)+"x"+strings.Repeat(" ]", depth))
	if run := runSet(set, sentence); run.Outcome != trace.Accepted || len(run.Steps) > 25*depth {
		t.Errorf("the outcome is %d after %d steps", run.Outcome, len(run.Steps))
	}
}

func TestATraceThatIsTooLongKeepsNoSteps(t *testing.T) {
	set := settest.Build(t, settest.Texts{"main.y": "%%\ns: | s 'x'"}, weave.Options{})
	sentence := slices.Repeat(settest.Tokens(set, "x"), trace.MaxSteps)
	if run := runSet(set, sentence); run.Outcome != trace.TooLong || run.Steps != nil || run.Furthest != trace.MaxSteps/2 {
		t.Errorf("the outcome is %d at token %d, with %d steps", run.Outcome, run.Furthest, len(run.Steps))
	}
}
