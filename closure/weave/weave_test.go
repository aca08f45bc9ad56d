package weave_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

// texts makes a set from grammars on one line each, in which "%%" needs no line of its own. The first
// word is the name, main for the monolithic one. All have the tokens A to D.
func texts(grammars ...string) settest.Texts {
	texts := settest.Texts{}
	for _, g := range grammars {
		name, text, _ := strings.Cut(g, " ")
		if name != "main" {
			text = "%thread " + name + " " + text
		}
		texts[name+".y"] = "%token A B C D\n" + strings.Replace(text, "%%", "\n%%\n", 1)
	}
	return texts
}

func ExampleLink() {
	list, _ := grammartest.Compile("list.y", "%import item\n%%\nlist: item | list ',' item")
	item, _ := grammartest.Compile("item.y", "%thread item\n%token NAME\n%%\nitem: NAME")
	set, _ := weave.Link([]*lr.Automaton{list, item}, nil, weave.Options{})

	entry := set.Threads[set.Entries()[0]]
	move := set.Grammars[entry.Grammar].Decision(entry.Start, set.Token("NAME")).Moves[0]
	fmt.Println(move.Kind == weave.MoveCall, set.Threads[move.Thread].Name)
	// Output: true item
}

func TestChecks(t *testing.T) {
	const optional = "opt %% o: | C"
	for _, c := range []struct {
		grammars []string
		want     string
	}{
		{[]string{"main %import x %% m: x", "x %import y %% s: y A | A", "y %import x opt %% s: opt x", optional}, "a cycle of calls consumes no token: x -> y -> x"},
		{[]string{"main %import x %% m: x", "x %import x %% s: A | %invisible x"}, "a cycle of calls consumes no token: x -> x"},
		{[]string{"main %import x %% l: A | l x", "x %import opt %% s: opt opt", optional}, "l derives itself without consuming a token: l -> l"},
		{[]string{"main %import opt %% l: A | opt l B", optional}, "opt can be passed again and again without consuming a token"},
		{[]string{"main %glr-parser %import opt %% l: A | opt l B", optional}, ""},
		{[]string{"main %glr-parser %% l: A | %invisible l B"}, "before $end the parser would go round l: %invisible l B for ever without consuming a token"},
		{[]string{"main %glr-parser %% l: A | l o; o: | B"}, "l derives itself without consuming a token: l -> l"},
		{[]string{"main %% m: A %sameline (B | C) | A %adjacent (B | D)"}, "1 reduce/reduce conflict between this rule and the one on line 4, before B"},
		{[]string{"x %% s: A"}, "no parse can start anywhere: every grammar is a thread, and none has %export"},
		{[]string{"x %export %% s: A", "y %% s: A"}, "no entry grammar reaches thread y"},
		{[]string{"x %export %token EOF 0 %% s: A EOF"}, "a thread cannot shift the end of input"},

		{[]string{"main %import x y %% m: x | y | D x | D y", "x %% s: A | B", "y %% s: A A | B B"}, "on A or B, main can call x or call y"},
		{[]string{"main %import x y %contest x %% m: x | y", "x %% s: A", "y %% s: A A"}, "on A, main can call x or call y"},
		{[]string{"main %% m: %longest(a | b) B | %longest(b | c) C; a: C; b: A; c: D"}, "on A, main can call b (at main.y:4:34) or call b (at main.y:4:18)"},
		{[]string{"main %glr-parser %import x %% m: x | A B | x B C", "x %% s: A | s B"}, ""},
		{[]string{"main %glr-parser %expect 2 %% m: a B | A B C; a: A"}, "the grammar has 1 shift/reduce conflict, but expects 2"},
		{[]string{"main %import x %% m: x | A B", "x %% s: A"}, "on A, main can call x or shift A"},
		{[]string{"main %import opt %% m: opt A | A B", optional}, "on A, main can shift A or call opt for an empty match"},
		{[]string{"main %import x %% m: x B", "x %import opt %% s: A | A opt", optional}, "on B, x can reduce (s: A) and finish or call opt for an empty match"},
		{[]string{"main %import x %% m: a x | A B; a: A", "x %% s: B"}, "on B, main can shift B or reduce (a: A) before x"},
		{[]string{"main %import opt %% m: a opt | b; a: A; b: A", optional}, "on $end, main can reduce (a: A) before opt or reduce (b: A)"},
		{[]string{"main %import opt %% m: a opt %any | A %any; a: A", "opt %boundary D %% o: | C"}, "on %invisible or %any, main can shift %any or reduce (a: A) before opt"},

		{[]string{"main %import x %% m: x B", "x %% s: A | s B"}, "B can both continue the thread x and follow its call in main"},
		{[]string{"main %import x %% m: x B", "x %% s: A | s %any"}, "B can both continue the thread x and follow its call in main"},
		{[]string{"main %import x opt %% m: x opt B", "x %% s: A | s B", optional}, "B can both continue the thread x and follow its call in main"},
		{[]string{"main %import x %% m: x B | x C", "x %boundary C %% s: A | s B"}, ""},
		{[]string{"main %import x %% m: x B", "x %boundary C %% s: A | s B"}, "this call of x can never succeed: no token of its %boundary can come after it"},
		{[]string{"main %import x %% m: x B", "x %% s: A | A %invisible B"}, ""},
		{[]string{"main %import y %% m: y B", "y %import x %% s: C x", "x %% s: A | s B"}, "B can both continue the thread x and follow main's call of y, which can end in x"},
		{[]string{"main %import y %contest y %% m: y B", "y %import x %% s: C x", "x %% s: A | s B"}, ""},
		{[]string{"main %import y %% m: y B", "y %import x %contest x %% s: C x", "x %% s: A | s B"}, ""},
		{[]string{"main %import x y %contest x %% m: y B | D x", "y %import x %% s: C x", "x %% s: A | s B"}, ""},
		{[]string{"main %import x %% m: x B", "x %import y %contest y %% s: A | A y", "y %% s: B C"}, ""},
	} {
		_, diags := settest.Weave(texts(c.grammars...), weave.Options{})
		if got := messages(diags); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", strings.Join(c.grammars, "\n"), got, c.want)
		}
	}
}

func messages(diags diag.List) string {
	var lines []string
	for _, d := range diags {
		lines = append(lines, d.Message)
	}
	return strings.Join(lines, "\n")
}

// wideSet has a list of items, each one of n threads with a keyword of its own.
func wideSet(t testing.TB, n int, body string) (automata []*lr.Automaton) {
	var imports, items []string
	for i := range n {
		imports, items = append(imports, fmt.Sprint("t", i)), append(items, fmt.Sprint("item: t", i, ";"))
		automata = append(automata, grammartest.Build(t, fmt.Sprintf("%%thread t%d\n%%import items\n%%token K%[1]d\n%%%%\ns: K%[1]d %s", i, body)))
	}
	return append(automata, grammartest.Build(t,
		"%thread items\n%export\n%import "+strings.Join(imports, " ")+"\n%%\nlist: %empty | list item;\n"+strings.Join(items, "\n")))
}

func TestRowsAreSparse(t *testing.T) {
	const threads = 200
	set, diags := weave.Link(wideSet(t, threads, "'{' items '}'"), nil, weave.Options{})
	if len(diags) > 0 || len(set.Overlaps) > 0 {
		t.Fatal(diags, set.Overlaps)
	}
	for _, g := range set.Grammars {
		for state := range lr.StateID(len(g.States)) {
			cases, _ := g.Decisions(state)
			listed := 0
			for _, c := range cases {
				listed += len(c.Tokens)
			}
			if isDispatch := len(cases) >= threads; !isDispatch && listed > 4 {
				t.Fatalf("state %d of %s lists %d tokens", state, g.Name, listed)
			}
		}
	}
}

func BenchmarkLink(b *testing.B) {
	automata := wideSet(b, 1000, "'{' items '}'")
	for b.Loop() {
		weave.Link(automata, nil, weave.Options{})
	}
}

func TestOneGrammarUnderGLRMayHideLeftRecursion(t *testing.T) {
	for rules, want := range map[string]string{
		"o: %empty; s: o s 'a' | p 'b'; p: %empty": "",
		"s: s o | 'a'; o: %empty":                  "s derives itself without consuming a token: s -> s",
	} {
		a, _ := grammartest.Compile("g.y", "%glr-parser\n%start s\n%%\n"+rules)
		if got := messages(weave.CheckCycles(a)); got != want {
			t.Errorf("%s\n got %s\nwant %s", rules, got, want)
		}
	}
}
