package rt_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-lr/weft"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/oracletest"
	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/rt"
	"github.com/weft-lr/weft/rt/api"
)

var rounds = flag.Int("repair-rounds", 1, "try so many times as many mistakes")

func loadTexts(files map[string]string) (*api.Language, error) {
	fs := fstest.MapFS{}
	for name, text := range files {
		fs[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return weft.Load(fs)
}

func mustLoad(t *testing.T, grammar, tokens string) *api.Language {
	t.Helper()
	l, err := loadTexts(map[string]string{"g.y": grammar, "t.l": tokens})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestRulesOfRepairInTheExamples(t *testing.T) {
	for name, sample := range map[string]string{
		"json": "testdata/sample.json", "lua": "testdata/sample.lua", "python": "testdata/sample.py", "java": "testdata/Sample.java", "golang": "repair_test.go",
		"javascript": "testdata/sample.js",
	} {
		t.Run(name, func(t *testing.T) {
			l, err := weft.LoadEntry(os.DirFS("../examples/"+name), map[string]string{"javascript": "script"}[name])
			text, readErr := os.ReadFile("../examples/" + name + "/" + sample)
			if err := errors.Join(err, readErr); err != nil {
				t.Fatal(err)
			}
			tree, _ := l.Parse(text)
			random, source := rand.New(rand.NewPCG(1, 2)), repairtest.NewSource(tree)
			for range 8 * *rounds {
				for _, mistake := range repairtest.Mistakes() {
					mutant, ok := mistake.Try(random, l, source)
					if ok && random.IntN(3) == 0 { // a second mistake, in the source as the first has left it
						mutant, ok = mistake.Try(random, l, repairtest.NewSource(repairtest.Repair(l, mutant.Source).Tree))
					}
					if !ok {
						continue
					}
					if err := repairtest.Repair(l, mutant.Source).Check(strings.Fields(", ; : + = . x 1 ( ) ] } end")); err != nil {
						t.Errorf("%s, %v: %v", mistake.Name, mutant, err)
					}
				}
			}
		})
	}
}

func TestRulesOfRepairInRandomLanguages(t *testing.T) {
	checked, values, names := 0, regexp.MustCompile(`\b[BC]\b`), regexp.MustCompile(`(?m)^([bc]|\w\w+) (\w+)$`)
	for seed := uint64(0); checked < 600**rounds && !t.Failed(); seed++ {
		random := rand.New(rand.NewPCG(seed, 3))
		language := oracletest.Random(random)
		files := language.Files(false)
		for name, text := range files { // but for the keyword "a", the tokens become like names, which have several texts
			files[name] = values.ReplaceAllString(text, "${0}_WORD")
			files[name] = names.ReplaceAllString(files[name], "$1|z$1 $2")
		}
		l, err := loadTexts(files)
		if err != nil {
			continue // it has a conflict
		}
		var texts []string
		for range 20 {
			texts = append(texts, language.Sentence(random, 8))
		}
		if !slices.ContainsFunc(texts, func(text string) bool { return repairtest.Repair(l, []byte(text)) == nil }) {
			continue // its conditions may leave it no sentence
		}
		for _, text := range texts {
			at := random.IntN(len(text) + 1)
			text = text[:at] + []string{"", "a ", "b ", "c ", "?", "\n"}[random.IntN(6)] + text[min(len(text), at+random.IntN(3)):]
			if r := repairtest.Repair(l, []byte(text)); r != nil {
				checked++
				if err := r.Check([]string{"a", "b", "c"}); err != nil {
					t.Errorf("seed %d, %q: %v\n%v\n%v", seed, text, err, r.Errors, files)
					break
				}
			}
		}
	}
}

const (
	settings = `%token NAME NUMBER TEXT
%label value "a value"
%nonassoc '<'
%right "not"
%%
file: (setting %newline)* -> File
setting: NAME '=' value -> Set | "use" %sameline NAME (%adjacent '!')? -> Use | "group" NAME '{' (setting %newline)* '}' -> Group
value: (NUMBER | TEXT) -> Atom | '[' sep(value, ',') ']' -> List | value '<' value -> Less | "not" value -> Not
`
	settingsTokens = `%%
[a-z]+              NAME
[0-9]+              NUMBER
\"[^"\n]*\"         TEXT
\"{3}(?s:.)*?\"{3}  TEXT
"{"                 '{' push(INITIAL)
"}"                 '}' pop
[ \r\n]+            skip
`
)

func TestMessages(t *testing.T) {
	l := mustLoad(t, settings, settingsTokens)
	for src, want := range map[string]string{
		"a = [1 2 3]":                       "1:8: probably missing ',' before \"2\"\n1:10: probably missing ',' before \"3\"",
		"a = [\n 1\n 2\n 3\n]":              "2:3: probably missing ',' at the end of the line\n3:3: probably missing ',' at the end of the line",
		"a = [1, 2":                         `1:10: missing ']' at the end of the input; the '[' at 1:5 is not closed (fix "]") (incomplete)`,
		"a = [1,, 2]":                       `1:8: expected a value, found ','`,
		"a =\nb = 2":                        `1:4: expected a value after '='`,
		"a = 1 b = 2":                       `1:7: expected '<', end of input or the end of the line, found "b"`,
		"use\nb":                            `2:1: "b" must be on the same line as what comes before it`,
		"use b !":                           `1:7: no space may come before '!'`,
		"a = 1 < 2 < 3":                     `1:11: '<' is non-associative, so it cannot be chained with the operator before it`,
		"a = \"one\nb = 2":                  `1:9: probably missing " here`,
		"a = 1\nb = \"\"\"\nsome words\n":   `2:5: the text that starts here is not closed (incomplete)`,
		"gruop a {\n}":                      `1:1: "gruop" looks wrong here; did you mean "group"? (fix "group")`,
		"group a {\n group b {\n  c = 1\n}": `3:8: missing '}' after this line; the '{' at 2:10 is not closed (fix "\n}") (incomplete)`,
		"a = x:y:z":                         `1:5: expected a value, found "x"`,
	} {
		r := repairtest.Repair(l, []byte(src))
		got := r.Errors.Error()
		for _, e := range r.Errors {
			if e.IsSure {
				got += fmt.Sprintf(" (fix %q)", e.Edits[0].Text)
			}
		}
		if errors.Is(r.Errors, api.ErrIncomplete) {
			got += " (incomplete)"
		}
		if err := r.Check([]string{",", "1"}); got != want || err != nil {
			t.Errorf("%q: %v\n got %q\nwant %q", src, err, got, want)
		}
	}
}

// The shorter reading of ">>" is shifted too, and dies at the next token.
func TestRepairAfterSoftToken(t *testing.T) {
	l := mustLoad(t, "%token NAME\n%soft \">>\"\n%%\ns: NAME ('>' | \">>\") NAME '!' -> S", "%%\n[a-z]+ NAME\n\" \" skip")
	if r := repairtest.Repair(l, []byte("a >> !")); repairtest.Dropped(r.Tree) != nil || r.Errors[0].Edits[0].Span.Start < len("a >>") {
		t.Errorf("%v gives %v", r.Errors[0].Edits, r.Tree.Root())
	}
}

// Each of these has lost a written token, or got errors in the text after its mistake.
func TestWrittenTokensAreKept(t *testing.T) {
	const filler = "a.b(c, d);"
	for name, errorsOf := range map[string]map[string]int{
		"python": {
			"def f(a=None * b=None): pass\n":     1,
			"def f(* a: b | c = d e=()): pass\n": 2,
			"(a.b\n c.d.e.f\n *g.h) = i\n":       2,
		},
		"golang": {
			"package p\nfunc f() {\nval _ ok = g(val)\n}\n": 2,
			"package p\nfunc f() (A b.C d.E) {}\n":          1,
		},
		"java": {"class A { A() { f(a (char[]) b); } }": 1},
		"javascript": {
			"x = [\n  [a]\n  [\n    b,\n  ]\n  [\n    c,\n  ]\n]\n":               2,
			"if (a) {\n  f(`b ${c.d\n}\ng(`e f ${h} i`)\n":                        1,
			"f(g(\n  a(), b\n))\nh(\n  c()\n})\nk(d => {\n  e\n})\n":              1,
			"if (a) {\n  f(`b ${c\n} else {\n  f(`d ${e}`)\n}\n":                  1,
			"x = {\n  a: `b${c}d${e}f`,\n  g: h.i}`,\n  j: 1,\n  k: `${l}`,\n}\n": 1,
			`f("a);` + strings.Repeat(filler, 20) + `g("b c");h()`:                1,
		},
	} {
		l, err := weft.LoadEntry(os.DirFS("../examples/"+name), map[string]string{"javascript": "script"}[name])
		if err != nil {
			t.Fatal(err)
		}
		for src, want := range errorsOf {
			r := repairtest.Repair(l, []byte(src))
			dropped := slices.DeleteFunc(repairtest.Dropped(r.Tree), func(token api.Token) bool { return token.Text == `"a` || token.Text == "}`" }) // they lack a quote
			if len(dropped) > 0 || len(r.Errors) != want {
				t.Errorf("%q: %v\ndrops %v", src, r.Errors, dropped)
			}
		}
	}
}

func TestRepairLeavesNoSpaceWhereNoneMayCome(t *testing.T) {
	l := mustLoad(t, "%token NAME NUMBER\n%%\nsheet: rule* -> Sheet\nrule: (NAME | '.' %adjacent NAME)+ '{' '}' -> Rule", "%%\n[a-z]+ NAME\n[0-9]+ NUMBER\n[ \\n]+ skip")
	for src, want := range map[string]string{
		"a .\n.b {}\n":      "a .x{}\n.b {}\n",
		"a . 1 {}\n.b {}":   "a .x {}\n.b {}",
		"a . } c {}\n.b {}": "a .c {}\n.b {}",
	} {
		r := repairtest.Repair(l, []byte(src))
		if got, err := r.Tree.Replace(r.Errors[0].Edits...); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v, want %q", src, got, err, want)
		}
	}
}

// Between brackets nearly anything is valid, and a string may span lines, so these mistakes show only at the end.
func TestMistakesThatShowLate(t *testing.T) {
	l := mustLoad(t, "%token NAME TEXT\n%%\nfile: list* -> File\nlist: '(' (NAME | TEXT | list)* ')' -> List", "%%\n[a-z]+ NAME\n\\\"[^\"]*\\\" TEXT\n[ \\n]+ skip")
	rest := strings.Repeat("(a \"b\"\n  c)\n", 20)
	for _, mistake := range []string{"(d e", `(d "e)`, `(d e")`} {
		r := repairtest.Repair(l, []byte("(a)\n"+mistake+"\n"+rest))
		if lists := slices.Collect(r.Tree.Root().Children()); len(r.Errors) != 1 || r.Errors[0].Line != 2 || len(lists) != 22 {
			t.Errorf("%s: %v leaves %d lists", mistake, r.Errors, len(lists))
		}
	}
}

// Many repairs that only insert get a little way here, and they use up the work that a search may do.
func TestWrongWordBeforeTheError(t *testing.T) {
	l, err := weft.Load(os.DirFS("../examples/python"))
	if err != nil {
		t.Fatal(err)
	}
	r := repairtest.Repair(l, []byte("class A:\n    def f(self):\n        g()\n\n    self h(self, a, b):\n        if a:\n            b = a\n        return b\n"))
	if len(r.Errors) != 1 || len(r.Errors[0].Edits) != 1 || r.Errors[0].Column != 5 {
		t.Errorf("got %v with %v, want a keyword for the first word of line 5", r.Errors, r.Errors[0].Edits)
	}
}

func TestLinePastedTwice(t *testing.T) {
	l, err := weft.Load(os.DirFS("../examples/python"))
	if err != nil {
		t.Fatal(err)
	}
	const want = "3:7: this line repeats the one before it, and may be one too many"
	if got := repairtest.Repair(l, []byte("def f(a,\n      b=1):\n      b=1):\n    return a\n")).Errors.Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The lines after one that starts with a keyword such as "if" are indented because of that, not because of its other brackets.
func TestBracketInTheHeadOfABlock(t *testing.T) {
	l, err := weft.Load(os.DirFS("../internal/driver/bench/testdata/repair/cmake"))
	if err != nil {
		t.Fatal(err)
	}
	const rest = "  b(c)\n  d(e)\nendif()\nf(g)\n"
	for src, want := range map[string]string{
		"if(a\n" + rest:          "if(a)\n" + rest,
		"if(a)\n  b c)\n" + rest: "if(a)\n  b(c)\n" + rest,
	} {
		r := repairtest.Repair(l, []byte(src))
		if got, err := r.Tree.Replace(r.Errors[0].Edits...); err != nil || strings.ReplaceAll(string(got), "( ", "(") != want {
			t.Errorf("%q: got %q, %v, want %q", src, got, err, want)
		}
	}
}

// The grammar names all its tokens, as many for yacc do. Its strings may span lines, and its comments are tokens.
func TestRepairOfNamedTokens(t *testing.T) {
	l := mustLoad(t, `%token NAME TEXT COMMENT OPEN CLOSE COMMA KW_DEF KW_IS KW_END STOP
%%
file: (call | definition | COMMENT)* -> File
call: NAME OPEN sep(value, COMMA) (CLOSE | COMMENT CLOSE) -> Call | KW_END NAME sep1(TEXT, COMMA) -> Last
definition: KW_DEF NAME OPEN NAME CLOSE NAME (STOP | KW_IS TEXT STOP) -> Definition
value: (NAME | TEXT | NAME TEXT) -> Value
`, `%%
def        KW_DEF
(?i:is)    KW_IS
end        KW_END
[a-z]+     NAME
\"[^"]*\"  TEXT
;.*        COMMENT
"("        OPEN
")"        CLOSE
","        COMMA
"."        STOP
[ \n]+     skip
`)
	rest := strings.Repeat("h(\"i\", j)\n", 30)
	for src, want := range map[string]string{
		"f(a, b":                     `1:7: missing ")" at the end of the input; the "(" at 1:2 is not closed`,
		"def f(IS) b.":               `1:7: "IS" is a keyword, so it cannot be a name`,
		"def f(a) b is .":            `1:15: expected TEXT, found "."`,
		"end a \"b\" \"c\" \"d\"":    "1:11: probably missing \",\" before TEXT \"\\\"c\\\"\"\n1:15: probably missing \",\" before TEXT \"\\\"d\\\"\"",
		"def f(a\n\"b\".\n" + rest:   `1:8: expected ")" after NAME "a"; the "(" at 1:6 is not closed`,
		"f(\"a)\ng(b)\n" + rest:      `1:5: probably missing " here`,
		"f(\"a\n  b)\ng(b)\n" + rest: `2:4: probably missing " here`,
		"end a b c\n d e\"\n" + rest: `1:7: probably missing " here`,
	} {
		if got := repairtest.Repair(l, []byte(src)).Errors.Error(); got != want {
			t.Errorf("%q:\n got %q\nwant %q", src, got, want)
		}
	}
}

func TestLongStringIsClosedByItsOwnQuotes(t *testing.T) {
	l, err := weft.Load(os.DirFS("../examples/python"))
	if err != nil {
		t.Fatal(err)
	}
	r := repairtest.Repair(l, []byte("'''a\nb c\n"+strings.Repeat("def f():\n    \"\"\"d\"\"\"\n    pass\n", 100)+`# """`))
	if edits := r.Errors[0].Edits; len(r.Errors) != 1 || len(edits) != 1 || edits[0].Text != "'''" {
		t.Errorf("%v has the edits %v", r.Errors, edits)
	}
}

// An error shows at a token that the repair before it has made, by inserting a quote.
func TestErrorAtATokenThatHasBeenEdited(t *testing.T) {
	l, err := weft.Load(os.DirFS("../examples/json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, src := range []string{"#{\n  \"\n/*\"\"\"[", "{\n  \"name\": \"weft\",\n  \"size>{\n  /*\"\"\""} {
		if err := repairtest.Repair(l, []byte(src)).Check(nil); err != nil {
			t.Errorf("%q: %v", src, err)
		}
	}
}

// What is inserted at the first token of these would be part of a comment.
func TestRepairOfTextThatStartsWithAComment(t *testing.T) {
	l := mustLoad(t, "%token NAME\n%%\ns: '=' NAME -> S", "%%\n[ \\n]+ skip\n#[a-z #=]* COMMENT skip\n[a-z]+ NAME")
	for _, src := range []string{"# a", "# a\n# b", "\ufeff# a", "# a?", "# a? b\n"} {
		if err := repairtest.Repair(l, []byte(src)).Check(nil); err != nil {
			t.Errorf("%q: %v", src, err)
		}
	}
}

// In these languages the shortest text by the rules is no sentence.
func TestTreeIsWholeWhateverTheConditions(t *testing.T) {
	for _, c := range []struct{ rules, tokens, src string }{
		{"%%\ns: C t -> S\nt: !B &B -> T | %newline A B -> U", "a A\nb B\nc C", "b"},
		{"%%\ns: %newline %newline -> S | %adjacent A %sameline %newline B C -> T", "a A\nb B\nc C", "a?"},
		{"%soft A\n%%\ns: C &A B -> S", "a A\na|b B\nc C", "cc"},
		{"%soft A B\n%%\ns: t C -> S\nt: C %adjacent B -> T", "bc A\nb|bc B\nb|c C", "\n"},
	} {
		l := mustLoad(t, "%token A B C\n"+c.rules, "%%\n[ \\n]+ skip\n"+c.tokens)
		if err := repairtest.Repair(l, []byte(c.src)).Check(nil); err != nil {
			t.Errorf("%s: %v", c.rules, err)
		}
	}
}

func TestContextEndsRepair(t *testing.T) {
	l := mustLoad(t, settings, settingsTokens)
	ctx := &countdown{Context: t.Context(), left: 500}
	_, err := l.ParseWith([]byte(strings.Repeat("a = ] 1\n", 1000)), api.ParseOptions{Context: ctx})
	if list, _ := errors.AsType[api.ParseErrors](err); !errors.Is(err, context.Canceled) || len(list) > 20 || ctx.left < -1000 {
		t.Errorf("the context was asked %d times after it ended: %v", -ctx.left, err)
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

// Each repair that waits to be tried is an allocation, and takes time for each of the others.
func TestCandidatesDoNotGrowWithTheText(t *testing.T) {
	l, err := weft.Load(os.DirFS("../examples/golang"))
	if err != nil {
		t.Fatal(err)
	}
	for _, shape := range []struct{ head, part, tail string }{
		{"package p\n", "func f() { g(a, b+1) }\n", "func f() {\n\tx := h((((a(b(c[(((((((((((((\n"},
		{"package p\nvar x = `", "a b\n", "` + f(`c` `d)\n"},
	} {
		allocations := func(count int) float64 {
			src := []byte(shape.head + strings.Repeat(shape.part, count) + shape.tail)
			return testing.AllocsPerRun(1, func() { _, _ = l.Parse(src) })
		}
		if short, long := allocations(5000), allocations(50_000); long > 2*short {
			t.Errorf("%q: %.0f allocations, and %.0f for ten times as much", shape.part, short, long)
		}
	}
}

// The work of a repair is counted in moves of the parser.
func TestRepairIsLinear(t *testing.T) {
	python := load.Loader{}.Language("../examples/python")
	if diags := python.Link(); diags.HasErrors() {
		t.Fatal(diags.Err())
	}
	machine := table.FromSet(python.Set)
	l := machine.Load(python.Vocabulary())
	for _, shape := range []struct{ head, part, tail string }{
		{"", "match (((((((((( ]\n", ""},
		{"x = [", "1 ", "]\n"},
		{"x = ", "(", "]\n"},
		{"x = ", "not ", "] ] ]\n"},
		{"match x:\n case 1:\n", "  f(a, g(b))\n", "  f(a b)\n"},
		{"", "x = ''' ) '' ?\n", ""},
	} {
		for _, count := range []int{30, 3000} {
			src := shape.head + strings.Repeat(shape.part, count) + shape.tail
			p := l.Start([]byte(src), int32(machine.Calls[0].Start), &rt.Options{MaxErrors: 20})
			p.RunAll()
			if work, errors := p.RepairWork(); errors == 0 || work > 100*len(src)+60_000*errors {
				t.Errorf("%d times %q: %d units for %d bytes and %d errors", count, shape.part, work, len(src), errors)
			}
		}
	}
}
