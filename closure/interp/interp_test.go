package interp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/lexer"
)

func Example() {
	set, _ := settest.Weave(settest.Texts{
		"pair.y": "%import item\n%%\npair: item ',' item",
		"item.y": "%thread item\n%token NAME\n%%\nitem: %empty | NAME",
	}, weave.Options{})
	entry := set.Entries()[0]

	parse, _ := interp.Parse(set, entry, interp.Words(settest.Tokens(set, ", NAME")), interp.Options{})
	for _, n := range parse.Reductions {
		fmt.Println(n.First, n.Next, set.Grammars[n.Grammar].RuleText(n.Rule))
	}

	parse, _ = interp.Parse(set, entry, interp.Words(settest.Tokens(set, ", ,")), interp.Options{})
	fmt.Println("at", parse.Errors[0].Position, "expected", settest.Words(set, parse.Errors[0].Expected))
	// Output:
	// 0 0 item: %empty
	// 1 2 item: NAME
	// 0 2 pair: item ',' item
	// at 1 expected $end NAME
}

// language loads a grammar and its threads. A NAME is one letter, and the other tokens are quoted.
func language(t testing.TB, grammar string, threads ...string) *load.Language {
	t.Helper()
	texts := settest.Texts{"main.y": "%token NAME\n" + grammar, "tokens.l": "%%\n[a-z]  NAME\n\" \"  skip\n"}
	for _, thread := range threads {
		name, _, _ := strings.Cut(thread, "\n")
		texts[name+".y"] = "%token NAME\n%thread " + thread
	}
	l, diags := settest.Load(texts)
	if diags.HasErrors() {
		t.Fatal(diags.Err())
	}
	return l
}

func parseText(l *load.Language, text string, options interp.Options) (*interp.Result, error) {
	return interp.Parse(l.Set, l.Set.Entries()[0], l.Scan([]byte(text), lexer.DFA).Input, options)
}

// wantParses checks the tree and the errors of each text.
func wantParses(t *testing.T, l *load.Language, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		parse, err := parseText(l, text, interp.Options{})
		got := settest.Tree(l.Set, parse.Root)
		for _, e := range parse.Errors {
			got += fmt.Sprintf("; at %d expected %s", e.Found.Start, settest.Words(l.Set, e.Expected))
		}
		if err != nil || got != want {
			t.Errorf("%q: %v\n got %s\nwant %s", text, err, got, want)
		}
	}
}

const sum = "sum\n%%\nsum: NAME | sum '+' NAME"

func TestAContestMakesNoRuleUnusable(t *testing.T) {
	wantParses(t, language(t, "%import sum\n%contest sum\n%%\nstmt: sum | NAME ':' stmt", sum), map[string]string{
		"a":     "(stmt (sum NAME))",
		"a:b+c": "(stmt NAME ':' (stmt (sum (sum NAME) '+' NAME)))",
		"a b":   "nothing; at 2 expected $end '+' ':'",
		"a:+":   "nothing; at 2 expected NAME",
	})
}

func TestASecondMatchComesAfterTheCallersOwnMove(t *testing.T) {
	label := "label\n%import sum\n%contest sum\n%%\nlabel: sum '!' | NAME ':' | NAME '?'"
	wantParses(t, language(t, "%import label\n%contest label\n%%\ns: label | NAME ':' | NAME '!'", label, sum), map[string]string{
		"a!": "(s (label (sum NAME) '!'))",
		"a:": "(s NAME ':')",
		"a?": "(s (label NAME '?'))",
	})
}

func TestAChoiceIsFinalAWindowLater(t *testing.T) {
	l := language(t, "%import sum\n%contest sum\n%%\ns: sum dots '!' | NAME dots '?'\ndots: %empty | dots '.'", sum)
	for dots, want := range map[int]int{interp.Window - 1: 0, interp.Window: 1} {
		if parse, _ := parseText(l, "a"+strings.Repeat(".", dots)+"?", interp.Options{}); len(parse.Errors) != want {
			t.Errorf("after %d dots the errors are %v", dots, parse.Errors)
		}
	}
}

func TestNoDefaultReductionCostsARecovery(t *testing.T) {
	const item = "item: NAME | NAME '0' | error"
	wantParses(t, language(t, "%%\nfile: list | list ';'\nlist: item | list ';' item\n"+item), map[string]string{
		"a;0;b": "(file (list (list (list (item NAME)) ';' (item error)) ';' (item NAME))); at 2 expected $end NAME",
	})
	wantParses(t, language(t, "%%\nfile: list\nlist: '0' | list ';' item\n"+item), map[string]string{
		"0;c d;e": "(file (list (list (list '0') ';' (item error)) ';' (item NAME))); at 4 expected $end '0' ';'",
	})
}

func TestOneThreadCanBeTwoCandidates(t *testing.T) {
	wantParses(t, language(t, "%import sum\n%contest sum\n%%\nl: %empty | l s\ns: %longest(sum | dot) '!' | sum '?'\ndot: '.'", sum), map[string]string{
		"a?b!": "(l (l (l) (s (sum NAME) '?')) (s (sum NAME) '!'))",
	})
}

func TestErrorCoversWhatWasDropped(t *testing.T) {
	const text = "a=b; c=d e f; g=h;"
	parse, _ := parseText(language(t, "%%\nl: %empty | l NAME '=' NAME ';' | l error ';'"), text, interp.Options{})
	dropped := parse.Root.Children[0].Children[1]
	if got := text[dropped.Start:dropped.End]; got != "c=d e f" || len(dropped.Children) != 3 {
		t.Errorf("error covers %q, and has %d children", got, len(dropped.Children))
	}
}

func TestErrorsEndAtTheLimit(t *testing.T) {
	l := language(t, "%%\nl: %empty | l NAME ';' | l error ';'")
	for maxErrors, want := range map[int]int{0: 100, 3: 3, 1000: 150} {
		if parse, _ := parseText(l, strings.Repeat("a a; a;", 150), interp.Options{MaxErrors: maxErrors}); len(parse.Errors) != want {
			t.Errorf("MaxErrors %d gives %d errors", maxErrors, len(parse.Errors))
		}
	}
}

func TestSoftTokens(t *testing.T) {
	wantParses(t, language(t, `%soft "k" ">>"`+"\n%%\n"+`s: "k" t | NAME '=' NAME ">>" NAME`+"\nt: NAME | NAME '<' t '>'"), map[string]string{
		"k k":       `(s "k" (t NAME))`,
		"k a<b<k>>": `(s "k" (t NAME '<' (t NAME '<' (t NAME) '>') '>'))`,
		"a=k>>k":    `(s NAME '=' NAME ">>" NAME)`,
		"k=a>>b":    `nothing; at 1 expected NAME`,
		"k a>>":     `nothing; at 3 expected $end '<'`,
	})
	wantParses(t, language(t, `%soft "k"`+"\n%%\n"+`s: %longest(let | set)`+"\n"+`let: "k" NAME`+"\nset: NAME '=' NAME"), map[string]string{
		"k a": `(s (let "k" NAME))`,
		"k=k": `(s (set NAME '=' NAME))`,
	})
}

func TestChooseIsRefused(t *testing.T) {
	l := language(t, "%%\ns: %choose(pick, a | b)\na: NAME\nb: NAME")
	if _, err := parseText(l, "x", interp.Options{}); !errors.Is(err, interp.ErrNeedsGo) {
		t.Errorf("got %v", err)
	}
}

// The limit on steps grows with the input, so a parse that stays within it is linear.
func TestHardInputTakesLinearSteps(t *testing.T) {
	const n = 20_000
	for name, test := range map[string]struct {
		language *load.Language
		text     string
		errors   int
	}{
		"nested contests": {
			language(t, "%%\ne: %longest(round | square) | NAME\nround: '(' e ')'\nsquare: '(' e ']'"),
			strings.Repeat("(", n) + "x" + strings.Repeat("]", n), 0,
		},
		"ties before an error": {
			language(t, "%%\nl: %empty | l %longest(a | b | c)\na: NAME\nb: NAME\nc: NAME"),
			strings.Repeat("x", n) + "?", 1,
		},
		"candidates that fail far ahead": {
			language(t, "%import link\n%contest link\n%%\nl: %empty | l link | l NAME | l '['", "link\n%%\nlink: '[' body ']'\nbody: %empty | body NAME | body '['"),
			strings.Repeat("[a", n), 0,
		},
		"a right-recursive list that recovers": {
			language(t, "%%\nl: %empty | NAME ';' l | error ';' l"),
			strings.Repeat("a;", n) + "a a", 1,
		},
		"an end that no open place allows": {
			language(t, "%%\ns: l '!'\nl: %empty | NAME ';' l | error ';' l"),
			strings.Repeat("a;", n) + "a a", 1,
		},
		"junk after a long list": {
			language(t, "%%\ns: '(' l ')' | '[' l ']'\nl: error | NAME l"),
			"(" + strings.Repeat("a", n) + strings.Repeat("]", n) + ")", 1,
		},
	} {
		if parse, err := parseText(test.language, test.text, interp.Options{}); err != nil || len(parse.Errors) != test.errors {
			t.Errorf("%s: %v, and %d errors", name, err, len(parse.Errors))
		}
	}
}

func TestTheLimitOfDepth(t *testing.T) {
	for _, rules := range []string{"e: '(' e ')' | NAME", "e: %longest(round | square) | NAME\nround: '(' e ')'\nsquare: '(' e ']'"} {
		for depth, want := range map[int]error{40: nil, 60: interp.ErrTooDeep} {
			text := strings.Repeat("(", depth) + "x" + strings.Repeat(")", depth)
			if _, err := parseText(language(t, "%%\n"+rules), text, interp.Options{MaxDepth: 50}); !errors.Is(err, want) {
				t.Errorf("%s, %d deep: got %v", rules, depth, err)
			}
		}
	}
}

func TestAnErrorKeepsOnlyTheInnermostCalls(t *testing.T) {
	l, diags := settest.Load(map[string]string{
		"top.y": "%import round\n%%\ntop: round", "round.y": "%thread round\n%import inner\n%%\nround: '(' inner ')'",
		"inner.y": "%thread inner\n%import round\n%%\ninner: round | 'x'", "tokens.l": "%%\nx 'x'",
	})
	if diags.HasErrors() {
		t.Fatal(diags.Err())
	}
	parse, _ := parseText(l, strings.Repeat("(", 200)+"x", interp.Options{})
	if calls := parse.Errors[0].Calls; len(calls) != interp.MaxCalls || calls[0].Start < 199 {
		t.Errorf("got %v", calls)
	}
}
