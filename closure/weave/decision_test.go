package weave_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

// decisionAfter describes the decision for a token in the state that some symbols lead to.
func decisionAfter(set *weave.Set, thread, symbols, token string) string {
	th := set.Threads[slices.IndexFunc(set.Threads, func(th weave.Thread) bool { return th.Name == thread })]
	g, state := set.Grammars[th.Grammar], th.Start
	for name := range strings.FieldsSeq(symbols) {
		state = g.States[state].Next(g.Lookup(name))
	}
	t := settest.Tokens(set, token)[0]
	if token == "$end" {
		t = weave.End
	}
	return describe(set, g, g.Decision(state, t))
}

func describe(set *weave.Set, g *weave.Grammar, d *weave.Decision) string {
	if d.Test != nil {
		test := [...]string{"newline", "adjacent", "ahead", "unclaimed"}[d.Test.Kind]
		for _, sequence := range d.Test.Sequences {
			test += "[" + settest.Words(set, sequence) + "]"
		}
		return fmt.Sprintf("(%s ? %s : %s)", test, describe(set, g, d.Then), describe(set, g, d.Else))
	}
	var words []string
	for _, move := range d.Moves {
		word := [...]string{"shift", "pass", "reduce", "call", "finish"}[move.Kind]
		switch move.Kind {
		case weave.MoveReduce:
			word += " " + g.Symbols[g.Rules[move.Rule].LHS].Name
		case weave.MoveCall:
			word += " " + set.Threads[move.Thread].Name
		}
		words = append(words, word)
	}
	if words == nil {
		return "fail"
	}
	return strings.Join(words, ", ")
}

func TestDecisions(t *testing.T) {
	const optional = "opt %% o: | C"
	const statements = `main %left '+' %left "++" '[' %%
		file: stmt*;
		stmt: "return" (%sameline e)? semi | !('{' | "let" '[') e semi | '{' stmt* '}' | &("let" '[') "let" '[' ']' semi;
		semi: ';' | %invisible (%newline | &'}');
		e: A | "let" | '{' '}' | e '[' ']' | e '+' e | e %sameline "++" | "++" A`
	type query struct{ thread, after, token, want string }
	for name, c := range map[string]struct {
		grammars []string
		queries  []query
	}{
		"calls come in the order of %contest, beside the state's own move": {
			[]string{"main %import x y z %contest z x y %% m: x | y | z | A B", "x %% s: A", "y %% s: A | B", "z %% s: A"},
			[]query{{"main", "", "A", "call z, call x, call y, shift"}, {"main", "", "B", "call y"}, {"main", "", "C", "fail"}},
		},
		"an empty thread is called only before what can follow its call": {
			[]string{"main %import x %% m: x D", "x %import opt %% s: A | A opt B", optional},
			[]query{{"x", "A", "B", "call opt"}, {"x", "A", "C", "call opt"}, {"x", "A", "D", "reduce s"}},
		},
		"a thread that both starts and can be empty is called once": {
			[]string{"main %import opt %contest opt %% m: opt C", optional},
			[]query{{"main", "", "C", "call opt"}, {"opt", "", "C", "shift, reduce o"}},
		},
		"a tail call is followed by what follows the caller": {
			[]string{"main %import x %% m: x D", "x %import opt %% s: A opt", optional},
			[]query{{"x", "A", "D", "call opt"}, {"x", "A", "B", "fail"}},
		},
		"an empty thread in a lookahead stands for what follows that call alone": {
			[]string{"main %import opt %% m: a opt B | b D | b A | D opt D; a: A; b: A", optional},
			[]query{{"main", "A", "B", "reduce a"}, {"main", "A", "C", "reduce a"}, {"main", "A", "D", "reduce b"}},
		},
		"%invisible after an empty thread still hides what follows": {
			[]string{"main %import opt %% m: a opt %invisible B | A B; a: A", optional},
			[]query{{"main", "A", "B", "shift"}, {"main", "A", "D", "reduce a"}, {"main", "a", "B", "call opt"}},
		},
		"a thread finishes beside going on": {
			[]string{"main %import x %contest x %% m: x B", "x %import y %% s: A | A y", "y %% s: B C | C"},
			[]query{{"x", "A", "B", "call y, reduce s"}, {"x", "A", "C", "call y"}},
		},
		"but not by a rule that precedence has ruled out": {
			[]string{"main %import x %contest x %% m: x B", "x %right B %% e: A | e B e"},
			[]query{{"x", "e B e", "B", "shift"}, {"x", "e", "B", "shift, finish"}},
		},
		"%invisible and %any stand beside a call": {
			[]string{"main %import x %% m: x | %any | B x | B %invisible A", "x %% s: A A"},
			[]query{{"main", "", "A", "call x, shift"}, {"main", "", "$end", "fail"}, {"main", "", "$unk", "fail"}, {"main", "B", "A", "call x, pass"}},
		},
		"a boundary limits finishing": {
			[]string{"main %import x %% m: x B | x C", "x %boundary B %% s: A"},
			[]query{{"x", "s", "B", "finish"}, {"x", "s", "$end", "finish"}, {"x", "s", "C", "fail"}, {"main", "m", "B", "fail"}},
		},
		"precedence settles a clash in a lookahead": {
			[]string{"main %import x %contest x %left B %left A %% m: a x | A B; a: A", "x %% s: B"},
			[]query{{"main", "A", "B", "reduce a"}},
		},
		"and without it both sides stay": {
			[]string{"main %import x %contest x %% m: a x | A B; a: A", "x %% s: B"},
			[]query{{"main", "A", "B", "shift, reduce a"}},
		},
		"%nonassoc makes an error, for a thread too": {
			[]string{"main %import op %nonassoc op B %% e: e op e | e B e | A", "op %% s: C"},
			[]query{{"main", "e op e", "C", "fail"}, {"main", "e op e", "B", "fail"}, {"main", "e op e", "D", "reduce e"}},
		},
		"a named end of input is not consumed": {
			[]string{"main %token EOF 0 %% m: A EOF"},
			[]query{{"main", "A", "$end", "pass"}, {"main", "A", "B", "fail"}},
		},
		"a state that shifts error has no default, and an empty list with an error rule is begun": {
			[]string{"main %import list %% m: A list B", "list %% l: | l C | l error D"},
			[]query{{"main", "A", "D", "call list"}, {"list", "l", "D", "fail"}, {"list", "l", "B", "finish"}},
		},
		"%glr-parser keeps what precedence leaves": {
			[]string{"main %glr-parser %left B %% e: e B e | C e | A"},
			[]query{{"main", "e B e", "B", "reduce e"}, {"main", "C e", "B", "shift, reduce e"}},
		},
		"hidden left recursion has no default": {
			[]string{"main %glr-parser %% s: o s A | B; o: %empty"},
			[]query{{"main", "o", "B", "shift, reduce o"}, {"main", "o", "C", "fail"}},
		},
		"a format of lines": {
			[]string{"main %% file: (pair %newline)*; pair: A B (%sameline A)*"},
			[]query{{"main", "A B", "A", "(newline ? reduce pair : reduce %sameline)"}, {"main", "pair", "$end", "reduce %newline"}},
		},
		"semicolons that may be left out": {
			[]string{statements},
			[]query{
				{"main", `"return"`, "A", "(newline ? pass : reduce %sameline)"},
				{"main", `"return" %invisible`, "}", "(newline ? reduce %newline : reduce &'}')"},
				{"main", `"return" %invisible`, "A", "(newline ? reduce %newline : fail)"},
				{"main", "", "{", "shift"},
				{"main", "", `"let"`, `(ahead["let" '['] ? reduce &("let" '[') : reduce !('{' | "let" '['))`},
			},
		},
		"a condition that is sure to hold spares the test of those written after it": {
			[]string{"main %% m: A (&B | %newline) (B | C)"},
			[]query{{"main", "A", "B", "reduce &B"}, {"main", "A", "C", "(newline ? reduce %newline : fail)"}},
		},
		"precedence works through a condition": {
			[]string{"main %left B %left C %left D %% s: e | s %newline C; e: A | e B e | e D e | e %sameline C"},
			[]query{{"main", "e B e", "C", "(newline ? reduce e : reduce %sameline)"}, {"main", "e D e", "C", "reduce e"}},
		},
		"conditions tell threads apart": {
			[]string{"main %import x y %% m: x %newline A | y | B B", "x %% s: A | s %adjacent A", "y %% s: !(A | B) t; t: A | B | C"},
			[]query{{"main", "", "A", "call x"}, {"x", "s", "A", "(adjacent ? reduce %adjacent : finish)"}},
		},
		"another reading of a token can claim it, or fail a condition": {
			[]string{"main %soft B %% m: A (C | %invisible) D | D !B (A | C)"},
			[]query{{"main", "A", "D", "(unclaimed ? pass : fail)"}, {"main", "D", "A", "(ahead[B] ? fail : reduce !B)"}, {"main", "D", "C", "reduce !B"}},
		},
		"several readings can meet conditions at once, and %soft allows the choice that this makes": {
			[]string{"main %soft B %% m: C &B &'b' A | D &B A | D A A"},
			[]query{{"main", "C", "A", "(ahead['b'] ? (ahead[B] ? reduce &B : fail) : fail)"}, {"main", "D", "A", "(ahead[B] ? shift, reduce &B : shift)"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			readings := []string{"A"}
			if strings.Contains(c.grammars[0], "'b'") {
				readings = append(readings, "'b'")
			}
			set := settest.Build(t, texts(c.grammars...), weave.Options{OtherReadings: func(string) []string { return readings }})
			for _, q := range c.queries {
				if got := decisionAfter(set, q.thread, q.after, q.token); got != q.want {
					t.Errorf("%s after %q on %s: got %s, want %s", q.thread, q.after, q.token, got, q.want)
				}
			}
		})
	}
}

func TestTheLinkersMapsDecideWhatATokenStarts(t *testing.T) {
	automata := []*lr.Automaton{
		grammartest.Build(t, "%import outer\n%%\nm: outer"),
		grammartest.Build(t, "%thread outer\n%import inner\n%token B\n%%\ns: inner | B"),
		grammartest.Build(t, "%thread inner\n%token A\n%%\ns: A"),
	}
	whole := weave.LinkAndChange(automata, func(*link.Set) {})
	unclosed := weave.LinkAndChange(automata, func(linked *link.Set) {
		for id := range linked.Threads() {
			for terminal := range linked.Terminals {
				if !linked.Native(id).Has(terminal) {
					linked.Starters(terminal).Remove(id)
				}
			}
		}
	})
	entry := automata[0].Name
	got := []string{decisionAfter(whole, entry, "", "A"), decisionAfter(unclosed, entry, "", "A"), decisionAfter(unclosed, entry, "", "B")}
	if want := []string{"call outer", "fail", "call outer"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARowHasTheDecisionOfEachToken(t *testing.T) {
	for seed := range uint64(20) {
		set := settest.Build(t, settest.Wild(seed, true).Texts(), weave.Options{})
		for _, g := range set.Grammars {
			checkRows(t, set, g)
			alone := weave.Alone(g.Automaton)
			checkRows(t, alone, alone.Grammars[0])
		}
	}
}

func checkRows(t *testing.T, set *weave.Set, g *weave.Grammar) {
	t.Helper()
	for state := range lr.StateID(len(g.States)) {
		cases, otherwise := g.Decisions(state)
		row := slices.Repeat([]*weave.Decision{otherwise}, len(set.Tokens))
		for _, c := range cases {
			for _, token := range c.Tokens {
				row[token] = c.Decision
			}
		}
		for token, d := range row {
			if d != g.Decision(state, weave.Token(token)) {
				t.Fatalf("the row of state %d differs on %s in\n%s", state, set.Tokens[token].Name, g.Source.File.Text)
			}
		}
	}
}
