package cycle_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/internal/cycle"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// build returns nil if the grammar is refused.
func build(text string) *lr.Automaton {
	a, _ := grammartest.Compile("g.y", text)
	return a
}

func messages(diags diag.List) string {
	var lines []string
	for _, d := range diags {
		lines = append(lines, d.Message)
	}
	return strings.Join(lines, "\n")
}

func ExampleCheck() {
	a := build("%token X\n%start s\n%%\na: b | X;\nb: a;\ns: a;")
	fmt.Println(cycle.Check(a).Err())
	// Output: g.y:5:4: error: before $end the parser would go round b: a for ever without consuming a token
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ rules, want string }{
		{"l: X | l X", ""},
		{"l: X | l %invisible", "l derives itself without consuming a token: l -> l"},
		{"l: X | %invisible l X", "%invisible can be passed again and again without consuming a token"},
		{"a: X | n b n; b: a; n: ", "a derives itself without consuming a token: a -> b -> a"},
		{"a: X | n a X; n: ", "n can be passed again and again without consuming a token"},
		{"a: X | a n X; n: ", ""},
		{"a: X; unused: X | unused", ""},
	} {
		a := build("%token X\n%%\n" + c.rules)
		var diags diag.List
		for _, found := range cycle.Find(a, func(t lr.Sym) bool { return a.Symbols[t].Kind == lr.Invisible }) {
			found.Report(a.Grammar, &diags)
		}
		if got := messages(diags); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.rules, got, c.want)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, c := range []struct{ grammar, want string }{
		{"%token X\n%%\ns: X | s", ""},
		{"%left X\n%%\ns: a X; a: X | a %prec X", "the parser would go round a: a"},
		{"%token X\n%%\ns: a; a: X | b; b: a", ""}, // s: a is the earlier rule, and always wins
		{"%token X EOF 0\n%%\ns: X | s EOF", ""},   // accepting wins
		{"%token X EOF 0\n%%\ns: l X; l: X | l EOF", "before $end the parser would go round l: l $end"},
		{"%left X\n%left HIGH\n%%\na: X | n a X; n: %prec HIGH", "the parser would go round n: %empty"},
	} {
		if got := messages(cycle.Check(build(c.grammar))); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s:\n got %s\nwant %s", c.grammar, got, c.want)
		}
	}
}

// loopsWithin reports whether the tables loop on any input of at most n tokens, by running them.
func loopsWithin(a *lr.Automaton, from []lr.StateID, n int) bool {
	const endless = 500
tokens:
	for token := range lr.Sym(a.Terminals) {
		stack := slices.Clone(from)
		for range endless {
			state := &a.States[stack[len(stack)-1]]
			action := state.Action(token)
			if action.Kind == lr.None && state.Default != lr.NoRule {
				action = lr.Action{Kind: lr.Reduce, Rule: state.Default}
			}
			if action.Kind == lr.Shift && n > 0 && loopsWithin(a, append(stack, action.State), n-1) {
				return true
			}
			if action.Kind != lr.Reduce {
				continue tokens
			}
			rule := a.Rules[action.Rule]
			stack = stack[:len(stack)-len(rule.RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(rule.LHS))
		}
		return true
	}
	return false
}

func TestCheckAgreesWithRunning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	symbols := strings.Fields("a b c a b c X Y")
	looping, harmless := 0, 0
	for range 3000 {
		text := []string{"%token X Y", "%left X\n%right Y", "%nonassoc Y\n%left X"}[random.IntN(3)] + "\n%%\n"
		for _, lhs := range symbols[:3] {
			for range 1 + random.IntN(3) {
				text += lhs + ":"
				for range random.IntN(3) {
					text += " " + symbols[random.IntN(len(symbols))]
				}
				text += []string{"", "", " %prec X", " %prec Y"}[random.IntN(4)] + ";\n"
			}
		}
		a := build(text)
		if a == nil {
			continue
		}
		loops := loopsWithin(a, []lr.StateID{0}, 7)
		if refused := cycle.Check(a).HasErrors(); refused != loops {
			t.Errorf("refused = %v, but loops = %v:\n%s", refused, loops, text)
		}
		if loops {
			looping++
		} else if len(cycle.Find(a, func(lr.Sym) bool { return false })) > 0 {
			harmless++
		}
	}
	if looping < 100 || harmless < 100 {
		t.Errorf("only %d grammars loop and %d have a harmless cycle", looping, harmless)
	}
}
