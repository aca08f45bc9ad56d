package trace_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func Example() {
	a, _ := grammartest.Compile("sum.y", "%token N\n%left '+'\n%%\ne: e '+' e | N;")
	sentence, _ := trace.ReadSentence(a.Grammar, []string{"N", "+", "N", "+"})
	if err := trace.Run(a, sentence.Tokens).WriteText(os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// step  states   symbols             input  action
	//    1  0                 N '+' N '+' $end  shift N, go to 2
	//    2  0 2      N          '+' N '+' $end  reduce 2 (e: N)
	//    3  0 1      e          '+' N '+' $end  shift '+', go to 3
	//    4  0 1 3    e '+'          N '+' $end  shift N, go to 2
	//    5  0 1 3 2  e '+' N          '+' $end  reduce 2 (e: N)
	//    6  0 1 3 4  e '+' e          '+' $end  reduce 1 (e: e '+' e)
	//       └─ precedence: '+' is %left, so reduce 1 rather than shift
	//    7  0 1      e                '+' $end  shift '+', go to 3
	//    8  0 1 3    e '+'                $end  error
	//
	// expected: N
}

// A graph of stacks would never come to the end of its best tree.
func TestARuleThatDerivesItselfUnderGLR(t *testing.T) {
	if parse := run(t, "%glr-parser\n%%\ns: s | s s | 'a'", "a a"); parse.Outcome != trace.Looping {
		t.Errorf("the outcome is %d", parse.Outcome)
	}
}

func run(t *testing.T, grammar, words string) *trace.Trace {
	t.Helper()
	a := grammartest.Build(t, grammar)
	sentence, diags := trace.ReadSentence(a.Grammar, []string{words})
	if diags != nil {
		t.Fatal(diags.Err())
	}
	return trace.Run(a, sentence.Tokens)
}

func summary(parse *trace.Trace) string {
	switch parse.Outcome {
	case trace.Accepted:
		return parse.Tree.String()
	case trace.Rejected:
		return "expected " + strings.Join(parse.Expected, " ")
	case trace.Looping:
		return "loops"
	}
	return "too long"
}

func TestOutcomes(t *testing.T) {
	doubling := "%%\n"
	for n := range 30 {
		doubling += fmt.Sprintf("a%d: a%d a%[2]d;\n", n, n+1)
	}
	for _, test := range []struct{ name, grammar, words, want string }{
		{"empty sentence", "%%\ns: ;", "", "(s)"},
		{"default reductions hide no token", "%%\ns: 'a' x y 'z'; x: | 'x'; y: | 'y';", "a a", "expected 'z' 'x' 'y'"},
		{"merged lookaheads add none", "%%\ns: 'a' e 'x' | 'b' e 'y'; e: 'c';", "a c y", "expected 'x'"},
		{"nonassoc", "%nonassoc '<'\n%%\ne: e '<' e | 'n';", "n < n < n", "expected $end"},
		{"error is never expected", "%%\ns: 'a' 'b' | 'a' error;", "a", "expected 'b'"},
		{"error may be given", "%%\ns: 'a' 'b' | 'a' error;", "a error", "(s 'a' error)"},
		{"thread", "%import value\n%%\ns: '=' value;", "= value", "(s '=' value)"},
		{"token before invisible", "%%\ns: 'a' | %invisible 'a' | %invisible 'b';", "a", "(s 'a')"},
		{"invisible", "%%\ns: 'a' | %invisible 'a' | %invisible 'b';", "b", "(s %invisible 'b')"},
		{"expected through invisible", "%%\ns: 'a' | %invisible 'b';", "", "expected 'a' 'b'"},
		{"reduce on invisible, not by default", "%%\ns: p 'x' | p 'y' | q %invisible 'z'; p: 'a'; q: 'a';", "a z", "(s (q 'a') %invisible 'z')"},
		{"invisible before any", "%%\ns: %any | %invisible 'b';", "b", "(s %invisible 'b')"},
		{"any", "%%\ns: 'a' 'b' | 'a' %any;", "a $unk", "(s 'a' (%any $unk))"},
		{"any is not the end", "%%\ns: 'a' 'b' | 'a' %any;", "a", "expected 'b' %any"},
		{"cycle", "%start s\n%%\nb: a; s: a; a: b | 'x';", "x", "loops"},
		{"growing cycle", "%start s\n%%\ne: ; l: e l | ; s: l;", "", "loops"},
		{"invisible cycle", "%%\nl: 'x' | l %invisible;", "x x", "loops"},
		{"the same state twice is no cycle", "%%\ns: p p; p: e e; e: ;", "", "(s (p (e) (e)) (p (e) (e)))"},
		{"exponential", doubling + "a30: ;", "", "too long"},
	} {
		if got := summary(run(t, test.grammar, test.words)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestDecisions(t *testing.T) {
	const operators = "%nonassoc '<'\n%left '+' '-'\n%right '^'\n%%\ne: e '<' e | e '+' e | e '-' e | e '^' e | e '?' e | 'n' | 'r' | r; r: 'r';"
	for words, want := range map[string]string{
		"n + n ^ n": "precedence: '^' binds tighter than '+', so shift rather than reduce 2",
		"n ^ n + n": "precedence: '^' binds tighter than '+', so reduce 4 rather than shift",
		"n ^ n ^ n": "precedence: '^' is %right, so shift rather than reduce 4",
		"n + n - n": "precedence: '+' and '-' are on one %left level, so reduce 2 rather than shift",
		"n < n < n": "precedence: '<' is %nonassoc, so neither shift nor reduce 1",
		"n ? n + n": "conflict on '+': shift rather than reduce 5, as yacc prefers to shift",
		"r":         "conflict on $end: reduce 7 rather than reduce 9, as yacc prefers the earlier rule",
	} {
		var got string
		for _, step := range run(t, operators, words).Steps {
			got += step.Decision
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	g := grammartest.Build(t, "%token X ARROW \"->\" TWO \"a b\" PLUS \"+\"\n%%\ns: X 'X' ARROW TWO PLUS '+' ' ' '\\n' '\\'';").Grammar
	for word, want := range map[string]string{
		"X": "X", "'X'": "'X'", "->": "ARROW", `"->"`: "ARROW", "a b": "TWO", "+": "'+'", `"+"`: "PLUS",
		" ": "' '", `\n`: `'\n'`, "\n": `'\n'`, "'": `'\''`, "X -> $end": "X ARROW",
		"ARORW":  "sentence:1:1: error: the grammar has no token ARORW: did you mean ARROW?",
		"X s":    "sentence:1:3: error: s is a nonterminal, and a sentence has only tokens: write tokens that s derives",
		"$end X": "sentence:1:1: error: $end can only be the last token: ",
	} {
		sentence, diags := trace.ReadSentence(g, []string{word})
		var names []string
		for _, token := range sentence.Tokens {
			names = append(names, g.Symbols[token].Name)
		}
		got := strings.Join(names, " ")
		if diags != nil {
			got = diags[0].Error() + ": " + diags[0].Fix
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}

// plainParse is the textbook parser. It returns how many tokens it shifts, $end included,
// and takes many moves without a shift for a loop.
func plainParse(a *lr.Automaton, sentence []lr.Sym) (shifted int, loops bool) {
	sentence = append(slices.Clone(sentence), lr.End)
	stack := []lr.StateID{0}
	for range 2000 {
		state := &a.States[stack[len(stack)-1]]
		action := state.Action(sentence[shifted])
		if action.Kind == lr.None && state.Default != lr.NoRule {
			action = lr.Action{Kind: lr.Reduce, Rule: state.Default}
		}
		switch action.Kind {
		case lr.Shift:
			stack, shifted = append(stack, action.State), shifted+1
		case lr.Reduce:
			rule := a.Rules[action.Rule]
			stack = stack[:len(stack)-len(rule.RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(rule.LHS))
		case lr.Accept:
			return shifted + 1, false
		default:
			return shifted, false
		}
	}
	return shifted, true
}

func TestRandomSentencesAgreeWithAPlainParser(t *testing.T) {
	seen := map[trace.Outcome]int{}
	for seed := range uint64(400) {
		grammar := grammartest.Random(seed, grammartest.Options{Precedence: seed%2 == 0, Empty: true}).String()
		a := grammartest.Build(t, grammar)
		sentences := grammartest.NewSentences(a.Grammar, seed)
		for i := range 10 {
			sentence := sentences.Next(8)
			if i%2 == 1 {
				sentence = sentences.Break(sentence)
			}
			parse := trace.Run(a, sentence)
			seen[parse.Outcome]++
			checkParse(t, a, sentence, parse)
			if t.Failed() {
				t.Fatalf("seed %d, on %s:\n%s", seed, names(a, sentence), grammar)
			}
		}
	}
	if seen[trace.Accepted] == 0 || seen[trace.Rejected] == 0 || seen[trace.Looping] == 0 {
		t.Errorf("the sentences miss an outcome: %v", seen)
	}
}

func names(a *lr.Automaton, sentence []lr.Sym) (names []string) {
	for _, s := range sentence {
		names = append(names, a.Symbols[s].Name)
	}
	return names
}

func checkParse(t *testing.T, a *lr.Automaton, sentence []lr.Sym, parse *trace.Trace) {
	shifted, loops := plainParse(a, sentence)
	switch {
	case loops != (parse.Outcome == trace.Looping) || (shifted > len(sentence)) != (parse.Outcome == trace.Accepted):
		t.Errorf("got %s, but the plain parser shifts %d", summary(parse), shifted)
	case parse.Outcome == trace.Accepted:
		if leaves, _ := parse.Tree.Leaves(); !slices.Equal(leaves, names(a, sentence)) {
			t.Errorf("the tree is %s", parse.Tree)
		}
	case parse.Outcome == trace.Rejected:
		var want []string
		for token := range lr.Sym(a.Terminals) {
			longer := slices.Clone(sentence[:shifted])
			if token != lr.End {
				longer = append(longer, token)
			}
			if n, _ := plainParse(a, longer); n > shifted {
				want = append(want, a.Symbols[token].Name)
			}
		}
		if parse.Last().Position != shifted || !slices.Equal(parse.Expected, want) {
			t.Errorf("got %s at %d, want %s at %d", parse.Expected, parse.Last().Position, want, shifted)
		}
	}
}

func TestLongSentencesGiveShortRows(t *testing.T) {
	const tokens = 20_000
	var text strings.Builder
	if err := run(t, "%%\nl: 'x' l | ;", strings.Repeat("x ", tokens)).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	if text.Len() > 700*tokens || !strings.Contains(text.String(), "… 2 2 2") {
		t.Errorf("the text has %d bytes, and starts:\n%.2000s", text.Len(), text.String())
	}
}

func TestJSONHasWholeStacks(t *testing.T) {
	var text strings.Builder
	if err := run(t, "%%\nl: '\"' l | ;", strings.Repeat(`" `, 30)).WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Accepted bool
		Steps    []struct {
			States  []int
			Symbols []string
		}
	}
	if err := json.Unmarshal([]byte(text.String()), &got); err != nil {
		t.Fatal(err)
	}
	if deepest := got.Steps[30]; !got.Accepted || len(deepest.States) != 31 || !slices.Equal(deepest.Symbols, slices.Repeat([]string{`'"'`}, 30)) {
		t.Errorf("the deepest step is %v", deepest)
	}
}

func FuzzSentence(f *testing.F) {
	a := grammartest.Build(f, "%token N TO \"->\"\n%left '-'\n%%\ne: e '-' e | N | '(' %any ')' | e TO %invisible;")
	f.Add("N - ( N ) ->")
	f.Add("$end e '")
	f.Fuzz(func(t *testing.T, words string) {
		set := weave.Alone(a)
		source, diags := trace.ReadWords(set, []string{words})
		if diags == nil {
			parse := trace.Alone(a).Run(0, source)
			if diags = parse.Diagnose(source.File); (diags == nil) != (parse.Outcome == trace.Accepted) {
				t.Errorf("%s, with %v", summary(parse), diags)
			}
		}
		if err := diags.WriteText(&strings.Builder{}); err != nil {
			t.Error(err)
		}
	})
}
