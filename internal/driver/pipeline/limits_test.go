package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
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
		"a name in a long rule":        {strings.Repeat(" 'a'", 1000) + " 'b'[b] { _ = $<n>b }", "", true},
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
		analysis, view := explain.Analyze(a, 1), explain.View{States: true}
		var out strings.Builder
		if analysis.WriteText(&out, "g.y", view) != nil || analysis.WriteJSON(&out, view) != nil {
			t.Fatal("the analysis cannot be written")
		}
		if item := "s: … " + strings.Repeat("'a' ", 50) + "• 'a' 'a'\n"; !strings.Contains(out.String(), item) {
			t.Errorf("no state shows %s", item)
		}
		return out.Len() + len(explain.SelectGraph([]*lr.Automaton{a}, explain.GraphOptions{}).DOT())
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

func TestExplainRefusesTooMuchWork(t *testing.T) {
	var tokens, operators strings.Builder
	for i := range 450 {
		fmt.Fprintf(&tokens, " T%d", i)
		fmt.Fprintf(&operators, " | e T%d e", i)
	}
	for grammar, want := range map[string]string{
		"%token" + tokens.String() + "\n%%\ne: 'x'" + operators.String(): "g has 202500 conflicts",
		"%%\ns:" + strings.Repeat(" o", 3000) + "; o: | 'a'":             "the examples of the 2999 conflicts",
	} {
		t.Chdir(testenv.WriteFiles(t, map[string]string{"g.y": grammar}))
		_, alone := Explain([]string{"g.y"}, ExplainOptions{})
		_, inFolder := Explain([]string{"."}, ExplainOptions{})
		for _, r := range []*Result{alone, inFolder} {
			if len(r.Diagnostics) != 1 || !strings.HasPrefix(r.Diagnostics[0].Message, want) {
				t.Errorf("got %v, want %s", r.Diagnostics, want)
			}
		}
	}
}

func TestAFaultInEveryGrammarIsReportedOnlySoOften(t *testing.T) {
	files := map[string]string{}
	for i := range 2 * diag.MaxAlike {
		files[fmt.Sprint(i, ".y")] = "%%\ns: UNDECLARED"
	}
	t.Chdir(testenv.WriteFiles(t, files))
	for _, r := range []*Result{Build(nil, BuildOptions{}), Compile("out", slices.Collect(maps.Keys(files))...)} {
		if len(r.Diagnostics) != diag.MaxAlike {
			t.Errorf("got %d", len(r.Diagnostics))
		}
	}
}

func TestADeepTraceIsNotWrittenAsJSON(t *testing.T) {
	a := grammartest.Build(t, "%%\ns: | 'a' s")
	var out strings.Builder
	if err := explain.Run(a, slices.Repeat([]lr.Sym{a.Lookup("'a'")}, 20_000)).WriteJSON(&out); err == nil || out.Len() > 0 {
		t.Errorf("got %d bytes, and %v", out.Len(), err)
	}
}

func TestOnlySomeFormatsSpellOutEveryFirstSet(t *testing.T) {
	terminals := make([]string, 1<<15)
	for i := range terminals {
		terminals[i] = fmt.Sprint("T", i)
	}
	lines := []string{"base: " + strings.Join(terminals, " ")}
	for i := range link.MaxListed / len(terminals) {
		lines = append(lines, fmt.Sprintf("g%d: > base", i))
	}
	set := linktest.Link(t, linktest.Alphabet(terminals...), linktest.Files(lines...))
	for path, want := range map[string]bool{"t.go": true, "d.html": true, "d.dot": true, "t.json": false, "d.MD": false, "d.w": false} {
		if r := new(Result); r.hasRoomFor(path, set) != want || r.Diagnostics.HasErrors() == want {
			t.Errorf("%s: got %v", path, r.Diagnostics)
		}
	}
}

func TestBuildTakesTenMillionShifts(t *testing.T) {
	var tokens []string
	for i := range 3200 {
		tokens = append(tokens, fmt.Sprint("T", i))
	}
	grammar := fmt.Sprintf("%%token %s\n%%%%\ns: %s x; x: %s", strings.Join(tokens, " "), strings.Join(tokens, " x | "), strings.Join(tokens, " | "))
	t.Chdir(testenv.WriteFiles(t, map[string]string{"g.y": grammar}))
	if diags := Build(nil, BuildOptions{}).Diagnostics; len(diags) != 0 {
		t.Errorf("got %v", diags)
	}
}
