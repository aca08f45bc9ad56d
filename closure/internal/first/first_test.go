package first_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/parser/ast"
)

// build names the grammars a.y, b.y and so on.
func build(t *testing.T, texts ...string) (automata []*lr.Automaton) {
	t.Helper()
	for i, text := range texts {
		a, diags := grammartest.Compile(fmt.Sprintf("%c.y", 'a'+i), text)
		if a == nil {
			t.Fatalf("%v in\n%s", diags.Err(), text)
		}
		automata = append(automata, a)
	}
	return automata
}

func texts(names []ast.Name) (list []string) {
	for _, name := range names {
		list = append(list, name.Text)
	}
	return list
}

// members returns the native terminals and then the transitive threads.
func members(set *ast.FirstSet) []string {
	list := texts(set.Native.Terminals)
	for _, ref := range set.Calls.Threads {
		list = append(list, ref.Name.Text)
	}
	return list
}

func TestRules(t *testing.T) {
	for _, test := range [][2]string{
		{"%% s: 'b' 'x' | t; t: 'a' 'y'", "'a' 'b'"},
		{"%% s: t t 'c' 'd'; t: | 'a'", "'a' 'c'"},
		{"%% s: {} 'a'", "'a'"},
		{"%% s: error 'a' | 'b'", "'b'"},
		{"%% s: %invisible 'a' | t 'b'; t: u u; u: %invisible", "'a' 'b'"},
		{"%% s: %any 'a'", "LR1_all_shift_operator"},
		{"%import u v w %% s: t u 'a' | 'b' w; t: | v", "'b' u v"},
		{"%% s: | 'a'", "LR1_eog 'a'"},
		{"%thread t %% s: | 'a'", "LR1_eolr 'a'"},
		{"%thread t %boundary ';' 'a' %% s: %invisible | 'a'", "LR1_eog ';' 'a'"},
		{"%thread t %boundary ';' %% s: 'a'", "'a'"},
		{"%thread t %token END 0 %boundary END %% s: | 'a'", "LR1_eog 'a'"},
		{"%thread t %token END 0 %% s: END | 'a'", "LR1_eog 'a'"},
		{`%token TO "->" %% s: "->" | '\012' | "+" | "other"`, `"other" '+' '\n' TO`},
		{"%left 'a' %left X %% s: t 'b' | 'a' | t 'a' 'c'; t: %prec X", "'a' 'b'"},
	} {
		_, sets := first.Sets(build(t, test[0]))
		if got := strings.Join(members(sets[0]), " "); got != test[1] {
			t.Errorf("%s: got %s, want %s", test[0], got, test[1])
		}
	}
}

// firstByRules is the textbook fixed point, with %invisible as the empty string.
func firstByRules(g *grammartest.Grammar) []string {
	starts := map[string]map[string]bool{}
	empty := map[string]bool{"%invisible": true, "{}": true}
	for _, rule := range g.Rules {
		starts[rule.LHS] = map[string]bool{}
	}
	for range len(g.Rules) + 1 {
		for _, rule := range g.Rules {
			rest := rule.RHS
			for ; len(rest) > 0; rest = rest[1:] {
				maps.Copy(starts[rule.LHS], starts[rest[0]])
				if starts[rest[0]] == nil && !empty[rest[0]] {
					starts[rule.LHS][strings.Replace(rest[0], "%any", "LR1_all_shift_operator", 1)] = true
				}
				if !empty[rest[0]] {
					break
				}
			}
			empty[rule.LHS] = empty[rule.LHS] || len(rest) == 0
		}
	}
	want := starts["n0"]
	delete(want, "error")
	if empty["n0"] {
		want["LR1_eolr"] = true
	}
	return slices.Sorted(maps.Keys(want))
}

func TestAutomatonAgreesWithRules(t *testing.T) {
	for seed := range uint64(3000) {
		g := grammartest.Random(seed, grammartest.Options{
			Tokens: 3, Nonterminals: 7, Empty: true, Errors: true, MidRule: true, Precedence: seed%2 == 0,
			Extra: []string{"%invisible", "%invisible", "%any", "callee"},
		})
		_, sets := first.Sets(build(t, "%thread t\n%import callee\n"+g.String()))
		if got, want := slices.Sorted(slices.Values(members(sets[0]))), firstByRules(g); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, for\n%s", got, want, g)
		}
	}
}

func TestAlphabet(t *testing.T) {
	alphabet := first.Alphabet(
		build(t, `%token b B %left UNUSED %import t %% s: b '\n' error t %any`, `%thread t %token B %% s: B '\012' "+"`),
		[]ast.Name{{Text: "SPACE"}, {Text: "B"}})
	want := append(link.ConstantNames(), "'+'", `'\n'`, "B", "SPACE", "UNUSED", "b")
	if got := texts(alphabet.Terminals); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChecks(t *testing.T) {
	for _, test := range [][3]string{
		{"%thread t %% s:", "%thread t %% s:", "1:9: error: two threads are named t"},
		{"%thread value %% s:", "%import valeu %% s: valeu", "1:9: error: no grammar of this set is the thread valeu (did you mean value?)"},
		{"%% s:", "%import a %% s: a", "1:9: error: a is a monolithic grammar, and only a thread can be called (add %thread a to a.y)"},
		{"%% s:", "%token LR1_eog %% s:", "1:8: error: LR1_eog is one of the linker's constants, so no token can have that name"},
		{`%token TO "->" %% s:`, `%token TO "=>" %% s:`, `1:8: error: TO has the alias "=>" here, but "->" in another grammar`},
		{`%token TO "->" %% s:`, `%token GO "->" %% s:`, `1:8: error: "->" stands for GO here, but for TO in another grammar`},
		{`%token TO "->" %% s:`, `%% s: "->"`, `1:7: error: "->" is a token of its own here, but stands for TO in another grammar (declare it here too: %token TO "->")`},
		{`%token TO "->" %% s:`, `%token TO %% s: TO`, ""},
		{"%% s:", "%thread a %import a %% s: '(' a |", ""},
	} {
		automata := build(t, test[0], test[1])
		diags := first.Check(automata)
		diags.Merge(first.CheckImports(automata, diag.Error))
		if got := strings.Join(grammartest.Messages(diags), "\n"); got != test[2] {
			t.Errorf("%s and %s:\n got %s\nwant %s", test[0], test[1], got, test[2])
		}
	}
}

func ExampleSets() {
	number, _ := grammartest.Compile("number.y", "%thread number %token DIGITS %% number: DIGITS | '-' DIGITS")
	term, _ := grammartest.Compile("term.y", "%thread term %import number %% term: number | '(' term ')'")
	alphabet, sets := first.Sets([]*lr.Automaton{number, term})
	linked, _ := link.Link(alphabet, sets)
	for terminal := range linked.Threads()[1].First.All() {
		fmt.Println(linked.Terminals[terminal])
	}
	// Output:
	// '('
	// '-'
	// DIGITS
}
