package link_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
	"github.com/weft-lr/weft/parser/ast"
)

func ExampleLink() {
	set, _ := link.Link(linktest.Alphabet("digit", "quote"), linktest.Files(
		"value: quote > number", // starts with a quote, or by calling number
		"number: digit",
	))
	for terminal := link.FirstOrdinary; terminal < len(set.Terminals); terminal++ {
		fmt.Printf("%s %02b\n", set.Terminals[terminal], set.Map(terminal))
	}
	// Output:
	// digit [11]
	// quote [10]
}

func TestConstants(t *testing.T) {
	const everything = "LR1_eog a b"
	for number, want := range []string{everything, "LR1_eog", everything, "", "", everything, "a b", ""} {
		name := link.ConstantNames()[number]
		set := linktest.Link(t, linktest.Alphabet("a", "b"), linktest.Files("own: "+name, "caller: > own"))
		if got := strings.Join(linktest.First(set, "caller"), " "); got != want {
			t.Errorf("%s adds %q, want %q", name, got, want)
		}
	}
}

func TestIDsAreInByteOrder(t *testing.T) {
	files := linktest.Files("é:", "b:", "!A:", "a_b:", "Z:", "aB:", "a10:", "a2:")
	files[0].Namespace.Text = "AA" // it counts for nothing
	set := linktest.Link(t, linktest.Alphabet(), files)
	if diff := cmp.Diff([]string{"Z", "a10", "a2", "aB", "a_b", "b", "é"}, link.Names(set.Threads())); diff != "" {
		t.Error(diff)
	}
}

// naiveFirstSets repeats the definition until nothing changes.
func naiveFirstSets(alphabet *ast.Alphabet, files []*ast.FirstSet) map[string]map[string]bool {
	first := map[string]map[string]bool{}
	for _, file := range files {
		own := map[string]bool{}
		first[file.ThreadName.Text] = own
		for _, native := range file.Native.Terminals {
			number := slices.Index(alphabet.Terminals, native)
			for n, terminal := range alphabet.Terminals {
				all, allAndEnd := number == 6, number == 0 || number == 2 || number == 5
				if n >= 8 && (n == number || all || allAndEnd) || n == 1 && (number == 1 || allAndEnd) {
					own[terminal.Text] = true
				}
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, file := range files {
			own := first[file.ThreadName.Text]
			before := len(own)
			for _, call := range file.Calls.Threads {
				maps.Copy(own, first[call.Name.Text])
			}
			changed = changed || len(own) > before
		}
	}
	return first
}

func TestAgainstNaiveFixedPoint(t *testing.T) {
	cycles := 0
	for seed := range 300 {
		alphabet, files := linktest.Random(uint64(seed), seed%140, seed*7%130)
		want := naiveFirstSets(alphabet, files)
		set := linktest.Link(t, alphabet, files)
		cycles += len(set.Calls.Cycles())
		classes, classOf := set.Classes()
		listed := 0
		for _, first := range want {
			listed += len(first)
		}
		if set.Listed() != listed {
			t.Fatalf("seed %d: %d names are listed, want %d", seed, set.Listed(), listed)
		}
		for terminal, name := range set.Terminals {
			if number, ok := set.Terminal(name); !ok || number != terminal || !slices.Contains(classes[classOf[terminal]], terminal) {
				t.Fatalf("seed %d: %s has the number %d, and is in the class %v", seed, name, number, classes[classOf[terminal]])
			}
			wantMap := make([]uint32, (set.ThreadCount+31)/32)
			for i, g := range set.Grammars {
				if g.First.Has(terminal) != want[g.Name][name] {
					t.Fatalf("seed %d: %s in the first set of %s is %v", seed, name, g.Name, !want[g.Name][name])
				}
				if want[g.Name][name] && i < set.ThreadCount {
					wantMap[i/32] |= 1 << (i % 32)
				}
			}
			if got := set.Map(terminal); !slices.Equal(got, wantMap) {
				t.Fatalf("seed %d: the map of %s is %x, want %x", seed, name, got, wantMap)
			}
			if other := terminal / 2; (classOf[terminal] == classOf[other]) != slices.Equal(wantMap, set.Map(other)) {
				t.Fatalf("seed %d: terminals %d and %d are in the wrong classes", seed, terminal, other)
			}
		}
	}
	if cycles < 100 {
		t.Errorf("only %d cycles were tried", cycles)
	}
}

func TestWhyGivesRealChains(t *testing.T) {
	for seed := range uint64(30) {
		alphabet, files := linktest.Random(seed, 25, 10)
		set := linktest.Link(t, alphabet, files)
		for g := range set.Grammars {
			for terminal := range set.Terminals {
				reason, ok := set.Why(g, terminal)
				if ok != set.Grammars[g].First.Has(terminal) {
					t.Fatalf("seed %d: Why(%d, %d) is %v", seed, g, terminal, ok)
				}
				for i, step := range reason.Chain {
					linked := i == 0 && step == g || i > 0 && slices.Contains(set.Calls[reason.Chain[i-1]], int32(step))
					if !linked || set.Native(step).Has(terminal) != (i == len(reason.Chain)-1) {
						t.Fatalf("seed %d: Why(%d, %d) gives the chain %v", seed, g, terminal, reason.Chain)
					}
				}
			}
		}
	}
}

func TestWhyIsShortest(t *testing.T) {
	set := linktest.Link(t, linktest.Alphabet("x"), linktest.Files("a: > b d", "b: > c", "c: x", "d: LR1_eolr x"))
	reason, _ := set.Why(0, link.FirstOrdinary)
	if !slices.Equal(reason.Chain, []int{0, 3}) || reason.Native.Text != "x" {
		t.Errorf("got %+v", reason)
	}
}

func TestWhyNamesTheFirstWildcard(t *testing.T) {
	set := linktest.Link(t, linktest.Alphabet("x"), linktest.Files("a: LR1_eolr LR1_all_shift_operator"))
	if reason, _ := set.Why(0, link.FirstOrdinary); reason.Native.Text != "LR1_eolr" {
		t.Errorf("got %+v", reason)
	}
}

func TestACallIsListedOnce(t *testing.T) {
	set := linktest.Link(t, linktest.Alphabet("x"), linktest.Files("a: > c c > c b b", "b: > c", "c: x"))
	if got := fmt.Sprint(set.Calls, set.Uses); got != "[[2] [2] []] [[1] [] []]" {
		t.Errorf("the calls and uses are %s", got)
	}
}

func TestLongChain(t *testing.T) {
	const length = 60_000
	lines := []string{fmt.Sprintf("g%d: x > g0", length)}
	for i := range length {
		lines = append(lines, fmt.Sprintf("g%d: > g%d", i, i+1))
	}
	set := linktest.Link(t, linktest.Alphabet("x"), linktest.Files(lines...))
	if got := set.Starters(link.FirstOrdinary).Len(); got != length+1 {
		t.Errorf("x starts %d threads", got)
	}
	if reason, _ := set.Why(0, link.FirstOrdinary); len(reason.Chain) != length+1 {
		t.Errorf("the chain has %d grammars", len(reason.Chain))
	}
	if got := set.Warnings(); len(got) != 1 || !strings.HasSuffix(got[0].Message, "g19 -> (59981 more) -> g0") {
		t.Errorf("the warnings are %v", got)
	}
}

func codes(diags diag.List) string {
	var all []string
	for _, d := range diags {
		all = append(all, string(d.Code))
	}
	return strings.Join(all, " ")
}

func TestChecks(t *testing.T) {
	for _, c := range []struct{ files, want string }{
		{"!m: x > > a; a: > b; b: x", ""},
		{"a: x; b: x", ""},
		{"!a: > a; a: x", ""},
		{"a: y", "unknown-terminal"},
		{"a: x > b > b", "unknown-thread"},
		{"a: x > > m; !m: x", "monolithic-call"},
		{"a: x; a: x; a: x", "duplicate-thread duplicate-thread"},
		{"!m: x; !m: x", "duplicate-thread"},
		{"a: y > b; a: x", "duplicate-thread unknown-terminal unknown-thread"},
		{"a: x > a", "call-cycle"},
		{"a: x > > a", ""},
		{"a: > b; b: > a", "call-cycle empty-first-set empty-first-set"},
		{"a: LR1_parallel_operator", "empty-first-set"},
		{"!m: x; a: > b; b: x", "unreachable-thread unreachable-thread"},
	} {
		set, diags := link.Link(linktest.Alphabet("x"), linktest.Files(strings.Split(c.files, "; ")...))
		if set != nil {
			diags.Merge(set.Warnings())
		}
		if got := codes(diags); got != c.want || (set == nil) != diags.HasErrors() {
			t.Errorf("%s: got %q, want %q", c.files, got, c.want)
		}
	}
}

func TestDamageCausesNoFurtherErrors(t *testing.T) {
	files := append(linktest.Files("a: y > lost"), &ast.FirstSet{Damaged: true}, &ast.FirstSet{Damaged: true})
	if set, diags := link.Link(nil, files); set != nil || diags != nil {
		t.Errorf("got %v, %v", set, diags)
	}
	if _, diags := link.Link(linktest.Alphabet("x"), files); codes(diags) != "unknown-terminal" {
		t.Errorf("got %v", diags)
	}
	// Damage alone is enough to give no set, and a sound file after it does not make up for it.
	files = slices.Insert(linktest.Files("a: x > lost"), 0, &ast.FirstSet{Damaged: true})
	if set, diags := link.Link(linktest.Alphabet("x"), files); set != nil || diags != nil {
		t.Errorf("got %v, %v", set, diags)
	}
	if set, _ := link.Link(nil, linktest.Files("a:")); set != nil {
		t.Error("a set links without an alphabet")
	}
}

func TestTooManyPairs(t *testing.T) {
	alphabet := &ast.Alphabet{Terminals: make([]ast.Name, 1<<14)}
	var lines []string
	for i := range link.MaxPairs>>14 + 1 {
		lines = append(lines, fmt.Sprint(i, ":"))
	}
	if set, diags := link.Link(alphabet, linktest.Files(lines...)); set != nil || codes(diags) != "too-large" {
		t.Errorf("got %v", diags)
	}
}

func alphabetOf(names []string) *ast.Alphabet {
	alphabet := &ast.Alphabet{}
	for _, name := range names {
		alphabet.Terminals = append(alphabet.Terminals, ast.Name{Text: name})
	}
	return alphabet
}

func TestNamesOfTheConstants(t *testing.T) {
	usual := strings.Join(link.ConstantNames(), " ")
	for _, c := range []struct{ alphabet, native, code, first string }{
		{"q eog eolr parallel reduce invisible all transience x", "all", "", "x"},
		{`"|?|" EOF eolr "|||" "|r|" "|.|" "|+|" "|t|" x`, "eolr", "", "EOF x"},
		{strings.ToUpper(usual) + " x", "LR1_EOG", "", "LR1_EOG"},
		{"a b c d e f g h x", "a", "missing-constant", ""},
		{"a b c d e f g h x", "x", "missing-constant", "x"},
		{"q eolr eog parallel reduce invisible all transience x", "eog", "missing-constant", ""},
		{"a b c d e f g h LR1_eolr x", "LR1_eolr", "misplaced-constant", ""},
		{"LR1_eolr b c d e f g h x", "x", "misplaced-constant", "x"},
		{"a b c d e f g h LR1_questionable_shift_operator x", "x", "misplaced-constant", "x"},
		{"a b c d e f g h LR1_questionable_shift_operator x", "LR1_questionable_shift_operator", "misplaced-constant", ""},
		{"a b c d e f g h x", "y", "missing-constant unknown-terminal", ""},
		{usual + ` "+" '' 'ab'`, `'+' 'cd'`, "unknown-terminal unknown-terminal", ""},
		{usual + ` '+'`, `"+" y`, "unknown-terminal unknown-terminal", ""},
		{"q eog c d e f g h x", "x", "missing-constant", "x"},
		{"q eog eolr parallel reduce invisible all transience LR1_eog x", "x", "misplaced-constant", "x"},
		{"q eog eolr parallel reduce invisible all transience LR1_questionable_shift_operator x", "x", "misplaced-constant", "x"},
		{"z eog eolr parallel reduce invisible all transience x", "x", "missing-constant", "x"},
		{"x " + usual + " y", "y", "misplaced-constant", "y"},
		{usual + ` '+' '\n'`, `'\x2b' '\012'`, "", `'+' '\n'`},
		{usual + ` '+' '\x2b'`, `'\x2b'`, "", `'\x2b'`},
		{usual + ` '+' '\x2b'`, `'\053'`, "unknown-terminal", ""},
	} {
		set, diags := link.Link(alphabetOf(strings.Fields(c.alphabet)), linktest.Files("g: "+c.native))
		first := ""
		if set != nil {
			first = strings.Join(linktest.First(set, "g"), " ")
		}
		if codes(diags) != c.code || first != c.first || (set == nil) != (c.first == "") {
			t.Errorf("%s in %s: got %q and %q, want %q and %q", c.native, c.alphabet, codes(diags), first, c.code, c.first)
		}
	}
}

// TestSpoiltAlphabets drops and moves constants. Whatever still links must have the first sets of the sound alphabet.
func TestSpoiltAlphabets(t *testing.T) {
	linked, refused := 0, 0
	for seed := range uint64(500) {
		sound, files := linktest.Random(seed, 3, 30)
		want := linktest.Link(t, sound, files)
		random := rand.New(rand.NewPCG(seed, 1))
		names := slices.Clone(want.Terminals)
		if i, j := random.IntN(link.FirstOrdinary), random.IntN(12); seed%2 == 0 {
			names[i], names[j] = names[j], names[i]
		} else {
			names = slices.Delete(names, i, min(i+1+j, link.FirstOrdinary))
		}
		got, _ := link.Link(alphabetOf(names), files)
		if got == nil {
			refused++
			continue
		}
		linked++
		for _, g := range want.Grammars {
			if a, b := linktest.First(got, g.Name), linktest.First(want, g.Name); !slices.Equal(a, b) {
				t.Fatalf("seed %d: with the alphabet %v, %s starts with %v, want %v", seed, names, g.Name, a, b)
			}
		}
	}
	if linked < 50 || refused < 50 {
		t.Errorf("%d sets linked and %d were refused", linked, refused)
	}
}
