package lr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/diagtest"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/parser"
)

func TestSettle(t *testing.T) {
	a := grammartest.Build(t, `%left LOW
%left L
%right R
%nonassoc N
%precedence P
%left HIGH
%token X
%%
s: LOW | L | R | N | P | HIGH | X | X X;`)
	const low, l, r, n, p, high, none, other = 1, 2, 3, 4, 5, 6, 7, 8
	reasons := map[lr.Reason]string{lr.ByLevel: "level", lr.ByAssoc: "assoc", lr.ByShift: "shift", lr.ByOrder: "order"}
	show := func(action lr.Action) string {
		return map[lr.ActionKind]string{lr.Shift: "s", lr.Reject: "error", lr.Reduce: fmt.Sprint("r", action.Rule)}[action.Kind]
	}
	for _, test := range []struct {
		terminal string
		shift    lr.ActionKind
		rules    []lr.RuleID
		want     string // the winner, then each loser<rival:reason
	}{
		{"L", lr.Shift, []lr.RuleID{low}, "s r1<s:level"},
		{"L", lr.Shift, []lr.RuleID{high}, "r6 s<r6:level"},
		{"L", lr.Shift, []lr.RuleID{l}, "r2 s<r2:assoc"},
		{"R", lr.Shift, []lr.RuleID{r}, "s r3<s:assoc"},
		{"N", lr.Shift, []lr.RuleID{n}, "error s<r4:assoc r4<s:assoc"},
		{"P", lr.Shift, []lr.RuleID{p}, "s r5<s:shift"},
		{"X", lr.Shift, []lr.RuleID{high}, "s r6<s:shift"},
		{"L", lr.Shift, []lr.RuleID{none, other}, "s r7<s:shift r8<s:shift"},
		{"L", lr.None, []lr.RuleID{low, high}, "r1 r6<r1:order"},
		{"L", lr.Shift, []lr.RuleID{low, high}, "r6 r1<s:level s<r6:level"},
		{"L", lr.Shift, []lr.RuleID{l, high}, "r2 s<r2:assoc r6<r2:order"},
		{"N", lr.Shift, []lr.RuleID{n, none, other}, "error s<r4:assoc r4<s:assoc r7<error:assoc r8<r7:order"},
	} {
		d := a.Settle(a.Lookup(test.terminal), lr.Action{Kind: test.shift}, test.rules)
		got := show(d.Winner)
		for _, loss := range d.Losses {
			got += " " + show(loss.Action) + "<" + show(loss.To) + ":" + reasons[loss.Reason]
		}
		if got != test.want {
			t.Errorf("%s and rules %v: got %q, want %q", test.terminal, test.rules, got, test.want)
		}
	}
}

func TestResettleEqualsBuildingAgain(t *testing.T) {
	for seed := range uint64(200) {
		text := grammartest.Random(seed, grammartest.Options{Precedence: true, Empty: true, Errors: true}).String()
		a := grammartest.Build(t, text)
		other := grammartest.Build(t, strings.NewReplacer("%left", "%nonassoc", "%nonassoc", "%right", "%right", "%left").Replace(text))
		for id := range other.States {
			for _, want := range other.States[id].Decisions {
				if got := other.Resettle(&a.States[id], want.Terminal); !cmp.Equal(got, want) {
					t.Fatalf("state %d has %v, not %v, for\n%s", id, got, want, text)
				}
			}
		}
	}
}

// A parser without conflicts or precedence accepts every sentence of its rules.
func TestSentencesAreAccepted(t *testing.T) {
	tried := 0
	for seed := range uint64(600) {
		text := grammartest.Random(seed, grammartest.Options{Tokens: 9, Empty: true, MidRule: true, Errors: true}).String()
		a := grammartest.Build(t, text)
		if a.CheckConflicts(diag.Error) != nil {
			continue
		}
		sentences := grammartest.NewSentences(a.Grammar, seed)
		for size := range 20 {
			if sentence := sentences.Next(size); sentence != nil {
				tried++
				if !accepts(a, sentence) {
					t.Fatalf("%v is rejected by\n%s", sentence, text)
				}
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d sentences were tried", tried)
	}
}

func accepts(a *lr.Automaton, sentence []lr.Sym) bool {
	stack, input := []lr.StateID{0}, append(sentence, lr.End)
	for {
		switch action := a.States[stack[len(stack)-1]].Action(input[0]); action.Kind {
		case lr.Shift:
			stack, input = append(stack, action.State), input[1:]
		case lr.Reduce:
			rule := a.Rules[action.Rule]
			stack = stack[:len(stack)-len(rule.RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(rule.LHS))
		default:
			return action.Kind == lr.Accept
		}
	}
}

func TestManyStatesAndLevels(t *testing.T) {
	a := grammartest.Build(t, grammartest.Large(5000, 200))
	if len(a.States) < 20_000 || a.CheckConflicts(diag.Error) != nil {
		t.Fatalf("%d states, with %v", len(a.States), a.CheckConflicts(diag.Error))
	}
	sentences := grammartest.NewSentences(a.Grammar, 1)
	for range 200 {
		if sentence := sentences.Next(40); !accepts(a, sentence) {
			t.Fatalf("%v is rejected", sentence)
		}
	}
}

func TestLimits(t *testing.T) {
	var wide strings.Builder
	for i := range 60_000 {
		fmt.Fprintf(&wide, `s: "word %d";`, i)
	}
	for limit, text := range map[int]string{lr.MaxStates: grammartest.Explosive(24), lr.MaxSize: "%%\n" + wide.String()} {
		a, diags := grammartest.Compile("g.y", text)
		if a != nil || !strings.Contains(diagtest.Want(t, diags, "automaton-too-large").Message, fmt.Sprint(" ", limit, " ")) {
			t.Errorf("want a refusal at %d, got %v", limit, diags)
		}
	}
}

func ExampleBuild() {
	tree, _ := parser.Grammar(diag.NewFile("sum.y", "%token N\n%%\nsum: sum '+' sum | N;"))
	grammar, _ := lr.NewGrammar(tree)
	automaton, _ := lr.Build(grammar)
	for id, decision := range automaton.Conflicts() {
		fmt.Println("state", id, "on", automaton.Symbols[decision.Terminal].Name)
		for _, item := range automaton.States[id].Kernel {
			fmt.Println(automaton.ItemText(item))
		}
	}
	// Output:
	// state 4 on '+'
	// sum: sum • '+' sum
	// sum: sum '+' sum •
}

func TestAStateThatShiftsErrorHasNoDefault(t *testing.T) {
	for last, hasDefault := range map[string]bool{"'b'": true, "error": false} {
		a := grammartest.Build(t, "%%\ns: 'a' | 'a' "+last)
		after := a.States[a.States[0].Shifts[0].To]
		if got := after.Default != lr.NoRule; got != hasDefault {
			t.Errorf("before %s it is %v that there is a default", last, got)
		}
	}
}
