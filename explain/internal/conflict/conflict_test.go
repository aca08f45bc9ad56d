package conflict_test

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func ExampleAnalyze() {
	automaton, _ := grammartest.Compile("sum.y", "%token NUM\n%%\nsum: NUM | sum '+' sum")
	analysis := conflict.Analyze(automaton, 1)
	group := analysis.Groups[0]
	fmt.Println(group.Cause, "in state", group.Best.State)
	for _, example := range group.Best.Examples {
		fmt.Println(example.Tree)
	}
	fmt.Println(group.Fixes[0].Steps[0].Lines)
	// Output:
	// ambiguity in state 4
	// (sum sum '+' (sum sum '+' sum))
	// (sum (sum sum '+' sum) '+' sum)
	// [%left '+']
}

// analyze explains an automaton, checks all that needs no other oracle, and writes every view.
func analyze(t *testing.T, a *lr.Automaton, source string) *conflict.Analysis {
	t.Helper()
	an := conflict.Analyze(a, 1)
	for _, c := range an.Conflicts {
		fail := func(format string, args ...any) {
			t.Helper()
			t.Fatalf("state %d on %s: %s\n%s", c.State, a.Symbols[c.Token].Name, fmt.Sprintf(format, args...), source)
		}
		for i, action := range c.Actions() {
			if e := c.Examples[i]; e == nil || e.Action != action {
				fail("no example of %v", action)
			} else if err := checkExample(a, c, e); err != nil {
				fail("%s: %v", e.Tree.Dotted(), err)
			}
		}
		if trial := an.Trial(c); trial != nil && c == an.Conflicts[0] {
			var sentence []lr.Sym
			for _, name := range trial.Tokens {
				sentence = append(sentence, a.Lookup(name))
			}
			parse := trace.Run(a, sentence)
			if parse.Steps[trial.Step].Stack.State != int(c.State) || trial.IsRejected == (parse.Outcome == trace.Accepted) {
				fail("the trace of %v does not bear out its trial", trial.Tokens)
			}
		}
		x, y := c.Examples[c.Pair[0]], c.Examples[c.Pair[1]]
		xStack, _, _ := strings.Cut(x.String(), "•")
		if c.Cause != conflict.Merging && (!slices.Equal(x.Context, y.Context) || x.Root != y.Root || !strings.HasPrefix(y.String(), xStack+"•")) {
			fail("%s and %s have different stacks", x, y)
		}
		if same := x.String() == y.String(); c.Cause != conflict.Merging && same != (c.Cause == conflict.Ambiguity) {
			fail("the cause is %s, with %s and %s", c.Cause, x, y)
		}
	}
	view := conflict.View{All: true, Settled: true, States: len(a.States) < 500}
	if an.WriteText(io.Discard, "test.y", view) != nil || an.WriteJSON(io.Discard, view) != nil {
		t.Fatal("cannot write the analysis")
	}
	return an
}

func TestCauses(t *testing.T) {
	for rules, want := range map[string]string{
		"s: A B":                               "",
		"s: A | s B s":                         "ambiguity: s B s • B s",
		"s: A s | A s B s | C":                 "ambiguity: A A s • B s",
		"s: x | y; x: A; y: A":                 "ambiguity: A • $end",
		"s: s | A":                             "ambiguity: s • $end",
		"s: x x; x: | A":                       "ambiguity: • A",
		"s: x A B | y A C; x: ; y: ":           "lookahead: • A B",
		"s: A B C | x B D; x: A":               "lookahead: A • B C",
		"s: x B | y C; x: A | x D; y: A | y D": "lookahead: A • D B",
		"s: A s A | B":                         "",
		"s: A s A | ":                          "undecided: A • A s A A",
		"s: A x C | A y D | B x D | B y C; x: C; y:C": "merging: A C • C; merging: B C • D",
	} {
		var got []string
		for _, c := range analyze(t, grammartest.Build(t, "%token A B C D\n%%\n"+rules), rules).Conflicts {
			got = append(got, fmt.Sprintf("%s: %s", c.Cause, c.Examples[0]))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q\nwant %q", rules, got, want)
		}
	}
}

func TestMergingAgreesWithCanonicalLR(t *testing.T) {
	merged := 0
	for seed := range uint64(250) {
		text := mergeProne(seed)
		a := grammartest.Build(t, text)
		canonical := canonicalReductions(a)
		for _, c := range analyze(t, a, text).Conflicts {
			inLR1 := slices.ContainsFunc(canonical[place{c.State, c.Token}], func(rules []lr.RuleID) bool { return c.HasShift() || len(rules) > 1 })
			if inLR1 == (c.Cause == conflict.Merging) {
				t.Fatalf("state %d on %s is %s\n%s", c.State, a.Symbols[c.Token].Name, c.Cause, text)
			}
			if !inLR1 {
				merged++
			}
		}
	}
	if merged < 20 {
		t.Errorf("only %d conflicts came from merging", merged)
	}
}

// mergeProne returns a random grammar in which some uses of the tokens A and B go through twin nonterminals.
func mergeProne(seed uint64) string {
	g := grammartest.Random(seed, grammartest.Options{Tokens: 4, Nonterminals: 3, Empty: seed%2 == 0})
	for _, rule := range g.Rules {
		for i, name := range rule.RHS {
			if name == "A" || name == "B" {
				rule.RHS[i] = "twin" + name
			}
		}
	}
	return g.String() + "\nn0: 'x' twinA C | 'x' twinB D | 'y' twinB C | 'y' twinA n0 ;\ntwinA: A ;\ntwinB: A ;\n"
}

func TestAmbiguitiesAgreeWithBruteForce(t *testing.T) {
	total := 0
	for seed := range uint64(300) {
		text := grammartest.Random(seed, grammartest.Options{Tokens: 3, Nonterminals: 3, Empty: seed%2 == 0}).String()
		a := grammartest.Build(t, text)
		ambiguous := ambiguousPlaces(a)
		total += len(ambiguous)
		for _, c := range analyze(t, a, text).Conflicts {
			if ambiguous[place{c.State, c.Token}] && c.Cause != conflict.Ambiguity {
				t.Errorf("state %d on %s is ambiguous, not %s\n%s", c.State, a.Symbols[c.Token].Name, c.Cause, text)
			}
		}
	}
	if total < 200 {
		t.Errorf("brute force found only %d ambiguities", total)
	}
}

func TestExamplesAvoidWhatPrecedenceRemoved(t *testing.T) {
	// The shortest way into the conflict on X is "e '*' e '+'", but there the parser reduces.
	const text = "%token X Y\n%left '+'\n%left '*'\n%%\n" +
		"s: e '*' e '+' list | Y Y Y Y Y list | product '+' Y; product: e '*' e; e: '('; list: X | list list"
	an := analyze(t, grammartest.Build(t, text), text)
	if got := len(an.Conflicts[0].Examples[0].Context); got != 5 || an.Trial(an.Conflicts[0]) == nil {
		t.Errorf("the example starts after %d symbols, and has the trial %v", got, an.Trial(an.Conflicts[0]))
	}

	closed := strings.Replace(text, "| Y Y Y Y Y list", "", 1)
	if c := analyze(t, grammartest.Build(t, closed), closed).Conflicts[0]; !c.IsCutOff {
		t.Error("the conflict is said to be reachable")
	}
}

func TestHugeDerivations(t *testing.T) {
	for _, leaf := range []string{"", "B"} {
		text := "%token A B\n%%\ns: x d60 A | y d60 A; x: A; y: A; d0: " + leaf + ";\n"
		for i := range 60 {
			text += fmt.Sprintf("d%d: d%d d%[2]d;\n", i+1, i)
		}
		an := conflict.Analyze(grammartest.Build(t, text), 1)
		var out strings.Builder
		if err := an.WriteText(&out, "test.y", conflict.View{}); err != nil || len(an.Conflicts) != 1 || out.Len() > 1<<20 {
			t.Errorf("%d conflicts in %d bytes: %v", len(an.Conflicts), out.Len(), err)
		}
	}
}

func TestReports(t *testing.T) {
	for name, command := range map[string][]string{
		"goyacc": {"goyacc"}, "byacc": {"byacc"}, "bison": {"bison"}, "ielr": {"bison", "-Dlr.type=ielr"},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(12) {
				text := mergeProne(seed)
				got := causes(analyze(t, grammartest.ReadReport(t, testenv.YaccReport(t, command[0], text, command[1:]...)), text))
				want := causes(conflict.Analyze(grammartest.Build(t, text), 1))
				if name == "ielr" && got[conflict.Merging] > 0 {
					t.Errorf("IELR(1) has conflicts from merging in\n%s", text)
				}
				if name != "ielr" && (got[conflict.Merging] != want[conflict.Merging] || got[conflict.Ambiguity] == 0 != (want[conflict.Ambiguity] == 0)) {
					t.Errorf("the report has %v and the grammar %v:\n%s", got, want, text)
				}
			}
		})
	}
}

func TestNoAmbiguityInRulesThatNeverEnd(t *testing.T) {
	const text = "%token A B\n%%\ns: B | x stuck | y stuck; x: A; y: A; stuck: B stuck;\n"
	a := grammartest.ReadReport(t, testenv.YaccReport(t, "byacc", text))
	if got := causes(conflict.Analyze(a, 1)); got[conflict.Ambiguity] > 0 || len(got) == 0 {
		t.Errorf("the causes are %v", got)
	}
}

func TestAConflictThatNoInputLeadsTo(t *testing.T) {
	const grammar = "%token A B C D\n%%\ns: A x C | B x D; x: A | A D D;\n"
	text := testenv.YaccReport(t, "bison", grammar, "-Dlr.type=canonical-lr", "-Dlr.default-reduction=most")
	// After "A A" only C can follow x. Claim that D can too, as it does after "B A".
	forged := strings.Replace(text, "    $default  reduce using rule 3", "    D  [reduce using rule 3 (x)]\n    $default  reduce using rule 3", 1)
	before, after := analyze(t, grammartest.ReadReport(t, text), text), analyze(t, grammartest.ReadReport(t, forged), forged)
	if after.Impossible != 1 || len(after.Conflicts) != len(before.Conflicts) {
		t.Errorf("%d conflicts became %d, and %d are impossible", len(before.Conflicts), len(after.Conflicts), after.Impossible)
	}
}

// Bison lets a grammar give $end a name and use it in rules.
func TestRulesThatUseTheEnd(t *testing.T) {
	const text = "%token EOF 0\n%token A B\n%%\ns: l | s EOF t | s EOF t t; t: B | t A; l: A | l l | l B l;\n"
	if got := causes(analyze(t, grammartest.Build(t, text), text)); got[conflict.Ambiguity] == 0 {
		t.Errorf("the causes are %v", got)
	}
}

func causes(an *conflict.Analysis) map[conflict.Cause]int {
	counts := map[conflict.Cause]int{}
	for _, c := range an.Conflicts {
		counts[c.Cause]++
	}
	return counts
}

func TestCorpus(t *testing.T) {
	type counts struct{ Conflicts, Ambiguous, Groups int }
	want := map[string]counts{
		"anko.y": {398, 258, 18}, "awk.y": {129, 127, 11}, "c11.y": {2, 2, 2}, "gopher-lua.y": {3, 3, 3}, "promql.y": {441, 436, 9},
	}
	paths := testenv.CorpusFiles(t, "grammars/*.y")
	for _, path := range paths {
		an := analyze(t, grammartest.Build(t, testenv.ReadFile(t, path)), path)
		got := counts{len(an.Conflicts), causes(an)[conflict.Ambiguity], len(an.Groups)}
		if diff := cmp.Diff(want[filepath.Base(path)], got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}
