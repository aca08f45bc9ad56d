package weft

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/conflict"
	"github.com/weft-lr/weft/explain/graph"
	"github.com/weft-lr/weft/internal/grammartest"
	"github.com/weft-lr/weft/internal/testenv"
)

func TestYaccRefusesWhatWouldGrowQuadratically(t *testing.T) {
	for name, test := range map[string]struct {
		rules, report string
		refused       bool
	}{
		"a long rule":                  {strings.Repeat(" 'a'", 20_000), "y.output", true},
		"a long rule without a report": {strings.Repeat(" 'a'", 20_000), "", false},
		"deep blocks":                  {strings.Repeat("{", 20_000) + strings.Repeat("}", 20_000), "", true},
		"a long sum":                   {"{ _ = 1" + strings.Repeat("+1", 20_000) + "}", "", true},
		"a sum within the limit":       {"{ _ = 1" + strings.Repeat("+1", 1900) + "}", "", false},
	} {
		t.Chdir(testenv.WriteFiles(t, map[string]string{"g.y": "%{\npackage p\n%}\n%union{n int}\n%%\ns: 'a' " + test.rules}))
		diags := Yacc("g.y", YaccOptions{Output: "y.go", Report: test.report, Prefix: "yy"}).Diagnostics
		if diags.HasErrors() != test.refused || test.refused && diags[0].Code != "too-large" {
			t.Errorf("%s: got %v", name, diags)
		}
	}
}

func TestListsOfStatesGrowLinearlyWithARule(t *testing.T) {
	size := func(symbols int) int {
		a := grammartest.Build(t, "%%\ns:"+strings.Repeat(" 'a'", symbols))
		analysis, view := conflict.Analyze(a, 1), conflict.View{States: true}
		var out strings.Builder
		if analysis.WriteText(&out, "g.y", view) != nil || analysis.WriteJSON(&out, view) != nil {
			t.Fatal("the analysis cannot be written")
		}
		if item := "s: … " + strings.Repeat("'a' ", 50) + "• 'a' 'a'\n"; !strings.Contains(out.String(), item) {
			t.Errorf("no state shows %s", item)
		}
		return out.Len() + len(graph.Select(a, graph.Options{}).DOT())
	}
	if small, large := size(500), size(2000); large > 5*small {
		t.Errorf("they grow from %d to %d bytes", small, large)
	}
}

func TestASpecGetsFewWarningsOfAKind(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"t.l": "%%\n" + strings.Repeat("a A\n", 1000)}))
	if got := len(Lex("t.l", LexOptions{Dump: "dfa"}).Diagnostics); got != diag.MaxAlike {
		t.Errorf("got %d", got)
	}
}
