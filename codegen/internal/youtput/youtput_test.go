package youtput_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/internal/youtput"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// Equal reports mean equal numbers for symbols, rules and states, and equal default reductions.

func TestRandomGrammarsAgainstGoyacc(t *testing.T) {
	goyacc := testenv.Goyacc(t)
	for seed := range uint64(400) {
		options := grammartest.Options{Precedence: seed%4 > 0, Empty: seed%3 > 0, Errors: seed%2 > 0, Literals: true, MidRule: seed%5 == 0}
		if text := grammartest.Random(seed, options).String(); !grammartest.GoyaccMayLoseLookaheads(grammartest.Build(t, text)) {
			compareWithGoyacc(t, goyacc, text)
		}
	}
}

// goyacc takes seconds over a grammar with this many states.
const manyStates = 6000

var all = flag.Bool("all", false, "compare the reports on the largest grammars of the corpus too")

func TestCorpusAgainstGoyacc(t *testing.T) {
	goyacc := testenv.Goyacc(t)
	for _, path := range testenv.CorpusFiles(t, "grammars/*.y") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text := testenv.ReadFile(t, path)
			a := grammartest.Build(t, text)
			if estimate, size := youtput.EstimateSize(a), len(youtput.Write(a)); estimate < size || estimate > size*7/4 {
				t.Errorf("a report of %d bytes is estimated at %d", size, estimate)
			}
			if len(a.States) < manyStates || *all {
				compareWithGoyacc(t, goyacc, text)
			}
		})
	}
}

func TestAReportThatCouldNotBeReadBackIsRefused(t *testing.T) {
	// Each of a rule's states spells it out.
	for length, isRefused := range map[int]bool{1000: false, 4000: true} {
		name := strings.Repeat("X", 2*diag.MaxFileSize/4000/4000)
		diags := youtput.Check(grammartest.Build(t, "%token "+name+"\n%%\ns:"+strings.Repeat(" "+name, length)))
		if diags.HasErrors() != isRefused {
			t.Errorf("a rule of %d symbols gives %v", length, diags)
		}
	}
}

func TestGoyaccsOwnWays(t *testing.T) {
	goyacc := testenv.Goyacc(t)
	for name, text := range map[string]string{
		"explicit numbers":      "%token A 300 B C 7 D\n%left E 400 F\n%%\ns: A B C D E F;",
		"first seen elsewhere":  "%union{\nv int\n}\n%type <v> t '+'\n%left '-' B\n%token A\n%%\ns: t '*' %prec '^' {} | u; u: A B '-'; t: '+';",
		"start after a type":    "%union{\nv int\n}\n%type <v> b\n%start c\n%type <v> a\n%%\na: b; b: 'x' {}; c: a b;",
		"start before a type":   "%union{\nv int\n}\n%start c\n%type <v> b\n%%\na: b; b: 'x' {}; c: a b;",
		"strings of one letter": "%union{\n}\n%token A \"a\" B, \"b\" C \"c\" 5\n%%\ns: A \"a\" B \"b\" \"\\\"\" '\\'' 'é';",
		"old spellings":         "%term A B;\n%binary '<'\n%struct{\nv int\n}\n%%\ns: s '<' s = { } | A %= '<' = f();\n;; | B\n",
		"dots and dollars":      "%token a.b $c\n%%\n.s: a.b $c;",
		"mid-rule lines":        "%%\ns\n:\n'a' {}\n'b' {}\nt\n|\n{} t;\nt: 'c'",
		"two mid-rule actions":  "%%\ns: 'a'\n{}\n'b'\n'c' {}\n'd'\n| 'e' {}\n'f'",
		"two empty rules first": "%%\ns: b 'x' | a 'y' | 'c' s; a: ; b: ;",
		"settled, then not":     "%left '+'\n%%\ns: a '+' | b '+' | 'n' '+' 'c'; b: 'n'; a: 'n' %prec '+';",
		"last token has none":   "%left '+'\n%%\ne: e '+' 'x' e | 'n';",
		"tied defaults":         "%token A B\n%%\ns: x B | y A; x: 'c'; y: 'c';",
		"nonassoc on error":     "%nonassoc error\n%%\ns: t error | t 'b' | 'a' error; t: 'a' %prec error;",
		"accept meets a rule":   "%%\ns: s | 'a';",
		"shift and two rules":   "%left '+'\n%%\ns: a '+' 'a' | b '+' 'b' | 'n' '+' 'c'; a: 'n'; b: 'n' %prec '+';",
		"after an error":        "%nonassoc '+'\n%left '*'\n%%\ns: a '+' | b '+' | c '+' | 'n' '+'; a: 'n' %prec '+'; b: 'n'; c: 'n' %prec '*';",
		"empty rule goes last":  "%left '+'\n%%\ns: 'n' a '+' | b '+' | 'n' '+'; a: ; b: 'n' %prec '+';",
		"unreachable":           "%%\ns: 'a'; t: 'b' t | ;",
		"error messages":        "%token A B\n%error A A: \"one A\"\n%error B : \"no B\"\n%%\ns: A;",
		"own grammar":           testenv.ReadFile(t, testenv.Root(t), "grammars", "yacc.y"),
	} {
		t.Run(name, func(t *testing.T) { compareWithGoyacc(t, goyacc, text) })
	}
}

func compareWithGoyacc(t *testing.T, goyacc, text string) {
	t.Helper()
	a := grammartest.AsGoyacc(grammartest.Build(t, text))
	dir := testenv.WriteFiles(t, map[string]string{"g.y": text})
	printed := testenv.Run(t, dir, goyacc, "g.y")
	compareTokens(t, a, testenv.ReadFile(t, dir, "y.go"))

	ourReport := strings.Replace(string(youtput.Write(a)), fmt.Sprint("/", lr.MaxStates), "/16000", 1)
	theirReport := testenv.ReadFile(t, dir, "y.output")
	ours, theirs := statesOf(ourReport), statesOf(theirReport)
	if len(ours) != len(theirs) {
		t.Fatalf("%d states, but goyacc has %d, for:\n%.2000s", len(ours), len(theirs), text)
	}
	alike := true
	for id := range ours {
		if slices.ContainsFunc(a.States[id].Decisions, func(d lr.Decision) bool { return goyaccDiffers(a, &a.States[id], d) }) {
			alike = false
			ours[id], theirs[id] = itemsOf(ours[id]), itemsOf(theirs[id])
		}
		if ours[id] != theirs[id] {
			t.Fatalf("state %d differs (-goyacc +weft):\n%s\nfor:\n%.2000s", id, cmp.Diff(theirs[id], ours[id]), text)
		}
	}
	if line := youtput.ConflictsLine(a); alike && (!strings.HasSuffix(printed, line) || line == "" && strings.Contains(printed, "conflicts")) {
		t.Errorf("goyacc prints %q, and weft %q, for:\n%.2000s", printed, line, text)
	}
	if alike && !strings.HasPrefix(theirReport, ourReport) {
		t.Fatalf("the reports differ (-goyacc +weft):\n%s\nfor:\n%.2000s", cmp.Diff(theirReport, ourReport), text)
	}
}

// goyaccDiffers reports whether goyacc may settle a decision otherwise, as a level does not fit in its six bits.
func goyaccDiffers(a *lr.Automaton, s *lr.State, d lr.Decision) bool {
	level := a.Symbols[d.Terminal].Level
	for _, r := range s.Reductions {
		if r.Lookahead.Has(int(d.Terminal)) {
			level = max(level, a.RuleLevel(r.Rule))
		}
	}
	return level > 63
}

// statesOf returns each state with the conflicts above it.
func statesOf(report string) (states []string) {
	start, inState := 0, false
	for at := 0; ; {
		line, _, _ := strings.Cut(report[at:], "\n")
		if line != "" && line[0] != '\t' {
			if inState {
				states, start = append(states, strings.TrimSpace(report[start:at])), at
			}
			inState = strings.HasPrefix(line, "state ")
			if !inState && !strings.Contains(line, " conflict ") {
				return states
			}
		}
		at += len(line) + 1
	}
}

func itemsOf(state string) string {
	_, items, _ := strings.Cut(state, "state ")
	items, _, _ = strings.Cut(items, "\n\n")
	return items
}

func compareTokens(t *testing.T, a *lr.Automaton, generated string) {
	t.Helper()
	names := "var yyToknames = [...]string{\n"
	for _, symbol := range a.Symbols[:a.Terminals] {
		names += fmt.Sprintf("\t%q,\n", symbol.Name)
	}
	if !strings.Contains(generated, names+"}") {
		t.Fatalf("goyacc's tokens are not\n%s", names)
	}
	for _, match := range regexp.MustCompile(`(?m)^const (\S+) = (\d+)$`).FindAllStringSubmatch(generated[:strings.Index(generated, names)], -1) {
		if got := a.Symbols[a.Lookup(match[1])].Code; fmt.Sprint(got) != match[2] {
			t.Errorf("%s has the code %d, but goyacc's is %s", match[1], got, match[2])
		}
	}
}

func ExampleWrite() {
	automaton, _ := grammartest.Compile("one.y", "%token X\n%%\nlist: X;")
	for line := range strings.Lines(string(youtput.Write(automaton))) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Println(line)
		}
	}
	// Output:
	// state 0
	// $accept: .list $end
	// X  shift 2
	// .  error
	// list  goto 1
	// state 1
	// $accept:  list.$end
	// $end  accept
	// .  error
	// state 2
	// list:  X.    (1)
	// .  reduce 1 (src line 3)
	// 4 terminals, 2 nonterminals
	// 2 grammar rules, 3/250000 states
	// 0 shift/reduce, 0 reduce/reduce conflicts reported
}
