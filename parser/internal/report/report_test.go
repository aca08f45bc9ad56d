package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/parser/internal/report"
)

// Three reports on "l: l '.' | ;".
const (
	goyaccReport = `
state 0
	$accept: .l $end
	l: .    (2)
	.  reduce 2 (src line 3)
	l  goto 1
state 1
	$accept:  l.$end
	l:  l.'.'
	$end  accept
	'.'  shift 2
	.  error
state 2
	l:  l '.'.    (1)
	.  reduce 1 (src line 2)
4 terminals, 2 nonterminals
3 grammar rules, 3/16000 states
`
	byaccReport = `
   0  $accept : l $end
   1  l : l '.'
   2    |
state 0
	$accept : . l $end  (0)
	l : .  (2)
	.  reduce 2
	l  goto 1
state 1
	$accept : l . $end  (0)
	l : l . '.'  (1)
	$end  accept
	'.'  shift 2
	.  error
state 2
	l : l '.' .  (1)
	.  reduce 1
3 terminals, 2 nonterminals
3 grammar rules, 3 states
`
	oldBisonReport = `Grammar
    0 $accept: l $end
    1 l: l '.'
    2  | /* empty */
Terminals, with rules where they appear
$end (0) 0
'.' (46) 1
state 0
    0 $accept: . l $end
    $default  reduce using rule 2 (l)
    l  go to state 1
state 1
    0 $accept: l . $end
    1 l: l . '.'
    $end  shift, and go to state 2
    '.'   shift, and go to state 3
state 2
    0 $accept: l $end .
    $default  accept
state 3
    1 l: l '.' .
    $default  reduce using rule 1 (l)
`
)

func Example() {
	listing, _ := report.Parse(diag.NewFile("y.output", goyaccReport))
	a, _ := lr.FromReport(listing)
	fmt.Println(a.Report.Tool, "leaves out", strings.Join(a.Report.Omits, " and "))
	fmt.Println(a.RuleText(1), "is on line", a.Rules[1].SourceLine)
	// Output:
	// goyacc leaves out precedence levels and tokens that no rule uses
	// l: l '.' is on line 2
}

func TestGrammarsAreNotReports(t *testing.T) {
	for _, text := range []string{"", awkward, "/*\nstate 0\n\t$accept: .s $end\n*/\n%%\ns: ;", "state: X;"} {
		if report.Is(text) {
			t.Errorf("%q is taken for a report", text)
		}
	}
}

func TestATokenMayBeNamedLikeTheDefault(t *testing.T) {
	if got := treeOf(t, mustLoad(t, strings.ReplaceAll(goyaccReport, "'.'", ".")), ". ."); got != "(l (l (l) .) .)" {
		t.Errorf("got %s", got)
	}
}

func TestFaults(t *testing.T) {
	for _, test := range []struct{ text, old, new, want string }{
		{"nothing", "", "", "1:1: error: this is not a y.output"},
		{"Grammar\n\n    0 $accept: l $end\n", "", "", "3:22: error: the report ends before its first state"},
		{"State 3 conflicts: 1 shift/reduce\n", "", "", "1:34: error: the report ends before its first state"},
		{oldBisonReport, "Grammar", "Grammatik", "2:5: error: this report of Bison is not in English"},
		{oldBisonReport, "state 3\n    1", "state 4\n    1", "20:1: error: expected state 3 here"},
		{oldBisonReport, "go to state 3", "go to state 1", "16:5: error: this does not follow from the items of state 1"},
		{oldBisonReport, "go to state 3", "go to state 9", "16:5: error: the report is cut off: it names state 9, but ends with state 3"},
		{oldBisonReport, "1 l: l . '.'", "7 l: l . '.'", "14:5: error: expected an item of a listed rule"},
		{oldBisonReport, "    1 l: l . '.'\n", "", "12:1: error: the report's rules give no state 1 with these items"},
		{oldBisonReport, "2  | /* empty */", "2 $accept: l", "4:5: error: a report must have one start symbol"},
		{goyaccReport, "reduce 1", "reduce 2", "15:2: error: this does not follow from the items of state 2"},
		{goyaccReport, "\t.  reduce 1", "\tX  reduce 1", "15:2: error: this does not follow from the items of state 2"},
		{goyaccReport, "\tl  goto 1\n", "", "2:1: error: state 0 lacks a goto"},
		{goyaccReport, "\t'.'  shift 2\n", "", "7:1: error: state 1 lacks an action on '.'"},
		{goyaccReport, "l.'.'", "l.X", "9:2: error: this item fits no rule"},
		{goyaccReport, "shift 2", "shift 99999999999", "11:2: error: expected an item or an action"},
		{goyaccReport, "3 grammar", "2000000000 grammar", "17:1: error: the report counts 2000000000 rules but does not show rule 3"},
		{oldBisonReport, "'.'   shift, and", "'.'   jump, and", "16:5: error: expected an item or an action"},
		{oldBisonReport, "go to state 3", "go to state 3 or 4", "16:5: error: expected an item or an action"},
		{oldBisonReport, "1 l: l . '.'", "1 l l . '.'", "14:5: error: expected an item here"},
		{oldBisonReport, "1 l: l . '.'", "3 l: l . '.'", "14:5: error: expected an item of a listed rule"},
		{oldBisonReport, "1 l: l . '.'", "1 l: l '.'", "14:5: error: expected an item that agrees with its rule"},
		{oldBisonReport, "1 l: l '.'\n", "2 l: l '.'\n", "3:5: error: expected the next rule"},
		{oldBisonReport, "1 l: l '.'\n", "1 l l '.'\n", "3:5: error: expected a rule"},
		{oldBisonReport, "Grammar", "State 4 conflicts: 1 shift/reduce\nGrammar", "23:38: error: the report is cut off: it ends in state 3"},
		{oldBisonReport, "Grammar", "State 3 conflicts: 1 shift/reduce\nGrammar", "23:38: error: the report is cut off: it ends in state 3"},
		{goyaccReport, "'.'.    (1)", "'.'    (1)", "14:2: error: expected a finished item that agrees with its rule"},
		{goyaccReport, "state 2", "1: shift/reduce conflict (shift 2(0), red'n 1(0)) on '.'\nstate 2", "13:1: error: expected an item or an action"},
		{goyaccReport, "state 2", "2: shift/reduce conflict (shift 2(0), red'n (0)) on '.'\nstate 2", "13:1: error: expected an item or an action"},
		{goyaccReport, "state 2", "2: reduce/reduce conflict (red'ns 1 or 2) on '.'\nstate 2", "13:1: error: expected an item or an action"},
		{byaccReport, "l . '.'  (1)", "l . '.'", "12:2: error: expected an item with its rule's number"},
		{byaccReport, "3 states\n", "3 states\n0 0 $end\n", "21:9: error: the report is cut off: it ends in its list of tokens"},
		{byaccReport, "3 states", "4 states", "20:1: error: the report counts 4 states but lists 3"},
		{byaccReport, "3 grammar rules, 3 states\n", "", "19:28: error: the report is cut off"},
	} {
		a, diags := load(strings.Replace(test.text, test.old, test.new, 1))
		if a != nil || len(diags) != 1 || !strings.HasPrefix(diags[0].Error(), "y.output:"+test.want) {
			t.Errorf("with %q for %q: got %v, want %s", test.new, test.old, diags, test.want)
		}
	}
}

func TestADamagedLineGetsAdviceOrItsOddCharacter(t *testing.T) {
	_, tab := load(strings.Replace(goyaccReport, "shift 2", "shift\t2x", 1))
	_, odd := load(strings.Replace(goyaccReport, "'.'  shift 2", "'.'  shift 2\u200b", 1))
	if !strings.Contains(tab[0].Fix, "another tool") || tab[0].Notes != nil || len(odd[0].Notes) != 1 || !strings.Contains(odd[0].Notes[0].Message, "U+200B") {
		t.Errorf("got %+v and %+v", tab[0], odd[0])
	}
}

func TestAReportIsKnownByItsFirstLine(t *testing.T) {
	for line, want := range map[string]bool{
		"Grammar": true, "Nonterminals useless in grammar": true, "Terminals unused in grammar": true, "Rules useless in parser due to conflicts": true,
		"0: shift/reduce conflict (shift 2(0), red'n 1(0)) on X": true, "0: reduce/reduce conflict  (red'ns 1 and 2) on X": true, "state 0": true,
		"State conflicts: 1": false, "s:\nGrammar": false, "0: other conflict": false, "%token X\n$accept: .s": false, "state 1": false,
	} {
		_, diags := load(line + "\n")
		if report.Is(line+"\n") != want || strings.Contains(diags[0].Message, "ends before") != want {
			t.Errorf("%q is a report: %t, with %v", line, !want, diags)
		}
	}
}

func TestByaccListsTokensThatNoRuleUses(t *testing.T) {
	if a := mustLoad(t, byaccReport+"\nSymbol table\n\n0 0 $end\n2 257 UNUSED\n3 3 $accept\n4 4 l\n"); a.Lookup("UNUSED") == lr.NoSym || a.IsTerminal(a.Lookup("l")) {
		t.Errorf("the symbols are %v", a.Symbols)
	}
}

// Each word of a report either counts for nothing or is missed.
func TestEveryLostWordIsAnErrorOrLosesNothing(t *testing.T) {
	const grammar = "%left '+'\n%%\ne: e '+' e | 'x' | e '*' e | f; f: 'x';"
	for _, w := range writers()[1:] {
		text := w.write(t, grammar)
		whole := mustLoad(t, text)
		for _, at := range regexp.MustCompile(`\b(\d+|shift|reduce|goto|go to|red'ns?|conflict|on|state)\b`).FindAllStringIndex(text, -1) {
			if a, diags := load(text[:at[0]] + text[at[1]:]); a == nil && len(diags) != 1 || a != nil && !cmp.Equal(a.States, whole.States) {
				t.Errorf("%s: without the last word of %q, the report is misread: %v", w.name, text[max(0, at[0]-40):at[1]], diags)
			}
		}
	}
}

func TestEveryCutIsAnErrorOrLosesNothing(t *testing.T) {
	// The last state has conflicts and no default, so in Bison's report brackets end the file.
	const grammar = "%left '+'\n%%\ne: e '+' e | 'x' | e '*' '(' e | e error;"
	for _, w := range writers() {
		t.Run(w.name, func(t *testing.T) {
			text := w.write(t, grammar)
			whole := mustLoad(t, text)
			for end := range len(text) {
				a, diags := load(text[:end])
				if a != nil && !cmp.Equal(a.States, whole.States) {
					t.Fatalf("a cut after %q changes the automaton", text[max(0, end-40):end])
				}
				if a == nil && (len(diags) != 1 || !diags[0].Span.IsValid()) {
					t.Fatalf("a cut after %q gives %v", text[max(0, end-40):end], diags)
				}
				if a == nil && diags[0].Code != "cut-off-report" && diags[0].Code != "no-states" {
					t.Errorf("a cut after %q is not called one: %v", text[max(0, end-40):end], diags)
				}
			}
		})
	}
}

func TestLayoutMeansNothing(t *testing.T) {
	for _, w := range writers() {
		t.Run(w.name, func(t *testing.T) {
			text := w.write(t, awkward)
			want := mustLoad(t, text).States
			for name, saved := range map[string]string{
				"tabs as blanks": strings.ReplaceAll(text, "\t", "    "),
				"trimmed":        regexp.MustCompile(`(?m)^\s+|\s+$`).ReplaceAllString(text, "\n"),
				"with a title":   "From the nightly build:\n\n" + text,
			} {
				if !cmp.Equal(mustLoad(t, saved).States, want) {
					t.Errorf("%s, the report reads differently", name)
				}
			}
		})
	}
}

func TestRulesKeepTheirNumbersAndLines(t *testing.T) {
	want := grammartest.Build(t, awkward)
	got := mustLoad(t, writers()[1].write(t, awkward))
	for id := range lr.RuleID(len(want.Rules)) {
		if got.RuleText(id) != want.RuleText(id) {
			t.Errorf("rule %d is %s, want %s", id, got.RuleText(id), want.RuleText(id))
		}
		if line := got.Rules[id].SourceLine; id != lr.AcceptRule && want.Reduced[id] && line != want.RuleSpan(id).Line() {
			t.Errorf("%s is on line %d, want %d", want.RuleText(id), line, want.RuleSpan(id).Line())
		}
	}
}

func TestStatesThatBisonDropsAreKeptButNotCounted(t *testing.T) {
	text := writers()[3].write(t, awkward)
	a := mustLoad(t, text)
	if listed := len(regexp.MustCompile(`(?m)^State \d+$`).FindAllString(text, -1)); a.Listed() != listed || len(a.States) != listed+2 {
		t.Errorf("%d of %d states are listed, want %d of %d", a.Listed(), len(a.States), listed, listed+2)
	}
	if !slices.Contains(a.Report.Omits, "the states that precedence made unreachable (2)") {
		t.Errorf("it is said to leave out only %q", a.Report.Omits)
	}
}

func TestSplitStatesHaveTheReportsActions(t *testing.T) {
	const rules = "%%\ns: 'a' p 'x' | 'a' q 'y' | 'b' p 'y' | 'b' q 'x'; p: 'c'; q: 'c';"
	for _, kind := range []string{"ielr", "canonical-lr"} {
		a := mustLoad(t, writers()[3].write(t, "%define lr.type "+kind+"\n"+rules))
		for id := range a.States {
			if len(a.States[id].Decisions) > 0 {
				t.Errorf("%s: state %d has decisions %v", kind, id, a.States[id].Decisions)
			}
		}
		for sentence, want := range map[string]string{"a c x": "(s 'a' (p 'c') 'x')", "b c x": "(s 'b' (q 'c') 'x')"} {
			if got := treeOf(t, a, sentence); got != want {
				t.Errorf("%s: %s is %s, want %s", kind, sentence, got, want)
			}
		}
	}
}

func TestBisonsEndHasAnyNameAndMayBeInRules(t *testing.T) {
	a := mustLoad(t, writers()[3].write(t, "%token END 0 \"end of file\"\n%%\ns: 'x' eol; eol: ';' | END;"))
	if got := treeOf(t, a, "x"); got != "(s 'x' (eol $end))" {
		t.Errorf("got %s", got)
	}
}

func TestWeftsSpecialTerminalsReadBack(t *testing.T) {
	a := mustLoad(t, writers()[0].write(t, "%%\ns: 'a' %invisible %any;"))
	if got := treeOf(t, a, "a a"); got != "(s 'a' %invisible (%any 'a'))" {
		t.Errorf("got %s", got)
	}
}

func treeOf(t *testing.T, a *lr.Automaton, words string) string {
	t.Helper()
	sentence, diags := explain.ReadSentence(a.Grammar, []string{words})
	parse := explain.Run(a, sentence.Tokens)
	if diags != nil || parse.Outcome != explain.Accepted {
		t.Fatal(words, "is not accepted:", diags.Err())
	}
	return parse.Tree.String()
}

// FuzzParse also runs what it reads, since an automaton that is not sound would fail only there.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{goyaccReport, byaccReport, oldBisonReport, string(codegen.Report(grammartest.Build(f, awkward)))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, diags := load(text)
		if a == nil {
			if err := diags.Err(); err == nil || !strings.HasPrefix(err.Error(), "y.output:") {
				t.Fatalf("refused with %v", err)
			}
			return
		}
		explain.SelectGraph([]*lr.Automaton{a}, explain.GraphOptions{Conflicts: true, Depth: 2}).DOT()
		for token := lr.Error; a.IsTerminal(token); token++ {
			explain.Run(a, []lr.Sym{token, token})
		}
	})
}

func TestCorpusReports(t *testing.T) {
	dir := testenv.Corpus(t, "cases", "conflicts", "reports")
	for _, tool := range []string{"goyacc", "byacc", "bison-ascii", "bison-utf8"} {
		a := mustLoad(t, testenv.ReadFile(t, dir, "dot-token."+tool+".output"))
		var tokens []string
		for _, d := range a.Conflicts() {
			tokens = append(tokens, a.Symbols[d.Terminal].Name)
		}
		if !slices.Equal(tokens, []string{"'.'"}) {
			t.Errorf("%s has conflicts on %s", tool, tokens)
		}
	}
}

func TestBisonsTraceShiftsEnd(t *testing.T) {
	a := mustLoad(t, oldBisonReport)
	var got []string
	for _, step := range explain.Run(a, []lr.Sym{a.Lookup("'.'")}).Steps {
		got = append(got, fmt.Sprint(step.Stack.State, " ", step.Kind))
	}
	if want := []string{"0 reduce", "1 shift", "3 reduce", "1 shift", "2 accept"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
