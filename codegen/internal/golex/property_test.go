package golex_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/codegen/internal/golex"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/lexertest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

var firstSeed = flag.Uint64("seed", 0, "the first seed of the random specs")

// A trial is a spec and the inputs to give its generated lexer.
type trial struct {
	spec   string
	soft   []string
	inputs [][]byte
}

func TestGeneratedCodeAgreesWithTables(t *testing.T) {
	t.Parallel()
	var trials []trial
	for seed := *firstSeed; seed < *firstSeed+45; seed++ {
		r := rand.New(rand.NewPCG(seed, 2))
		s := randomSpec(r, seed)
		next := trial{spec: s.String(), soft: s.Soft}
		for range 8 {
			next.inputs = append(next.inputs, s.Input(r, 12), s.Input(r, 40), s.Input(r, 300))
		}
		trials = append(trials, next)
	}
	run(t, trials)
}

// The generator does its own layout, so it meets more specs here than there is time to compile.
func TestGeneratedCodeIsFormatted(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+100; seed++ {
		s := randomSpec(rand.New(rand.NewPCG(seed, 3)), seed)
		tablesFile(t, trial{spec: s.String(), soft: s.Soft}.compile(t), "l")
	}
}

func randomSpec(r *rand.Rand, seed uint64) *lexertest.Spec {
	s := lexertest.Language(r)
	if seed%2 == 0 {
		s = lexertest.Random(r)
	}
	if r.IntN(2) == 0 {
		s.AddLines(r)
	}
	if r.IntN(4) == 0 {
		s.AddCloser(r)
	}
	if r.IntN(3) == 0 {
		s.AddPauses(r)
	}
	if r.IntN(4) == 0 {
		s.AddEnds(r)
	}
	return s
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	var trials []trial
	specs := testenv.CorpusFiles(t, "cases/lexer/*.l")
	for _, path := range specs {
		input := []byte(testenv.ReadFile(t, strings.TrimSuffix(path, ".l")+".txt"))
		trials = append(trials, trial{spec: testenv.ReadFile(t, path), inputs: [][]byte{input, bytes.Repeat(input, 10)}})
	}
	run(t, trials)
}

// The fast path checks UTF-8 by itself, so it meets both ends of each byte's range and the bytes just outside.
func TestEdgesOfUTF8(t *testing.T) {
	t.Parallel()
	var input []byte
	for _, lead := range []byte("\x80\xbf\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5\xff") {
		for _, second := range []byte("\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0") {
			for _, rest := range []string{"", "\x80", "\xc0", "\x7f\x80", "\xbf\xbf", "\x80\xc0", "\x80\x7f"} {
				input = append(append(input, '<', lead, second), rest+">"...)
			}
		}
	}
	run(t, []trial{{spec: "%%\n<[^>]*> TAG\n", inputs: [][]byte{input}}})
}

// Done naively, each of these takes more than 10^9 steps.
func TestBackingUpTakesLinearTime(t *testing.T) {
	t.Parallel()
	long := func(piece string) [][]byte { return [][]byte{bytes.Repeat([]byte(piece), 1<<18/len(piece))} }
	const regexps = "%%\n" + `"/"([^/[]|"["[^]]*"]")+"/" REGEXP` + "\n\"/\" DIVIDE\n[][ ] skip\n"
	run(t, []trial{
		{spec: "%%\n" + `"/*"([^*]|"*"+[^*/])*"*"+"/" COMMENT` + "\n[/* ] skip\n", inputs: long("/* ")},
		{spec: "%%\n<[^>]*> TAG\n< skip\n", inputs: long("<")},
		{spec: "%%\n" + `\"([^"\\]|\\.)*\" STRING` + "\na+ skip\n", inputs: long(`\"aaaaaaaaaaaaaa`)},
		{spec: "%%\n(aaa)+b THREES\naaaa/a skip\n", inputs: long("a")},
		{spec: "%%\n" + `"<"(?<n>[0-9]+) DOC until(^\k<n>$)` + "\n\\n skip\n", inputs: long("<1\n")},
		{spec: "%%\n" + `"<"(?<n>[0-9]+) DOC until(^\k<n>$)` + "\n\"<\" LESS\n[0-9\\n] skip\n", soft: []string{"DOC"}, inputs: long("<1\n")},
		{spec: "%x C\n%%\n<*>\\( more() push(C)\n<C>\\) NESTED pop\n", inputs: long("(")},
		{spec: regexps, soft: []string{"REGEXP"}, inputs: [][]byte{long("/[")[0]}},
		{spec: regexps, soft: []string{"REGEXP"}, inputs: [][]byte{append(long("/[      ")[0], "]/"...)}},
	})
}

func (tr trial) compile(t *testing.T) *lexer.Lexer {
	s, diags := spec.Parse(diag.NewFile("t.l", tr.spec))
	if s == nil {
		t.Fatalf("%v\n%s", diags.Err(), tr.spec)
	}
	for i := range s.Tokens {
		s.Tokens[i].Soft = slices.Contains(tr.soft, s.Tokens[i].Name)
	}
	l, diags := lexer.Build(s)
	if l == nil {
		t.Fatalf("%v\n%s", diags.Err(), tr.spec)
	}
	return l
}

// run builds the lexers in one package, and holds their sessions against those of the tables, with and without a fast loop.
func run(t *testing.T, trials []trial) {
	runtime, err := bundle.Package("rt")
	if err != nil {
		t.Fatal(err)
	}
	session := testenv.ReadFile(t, "../../../internal/driver/testkit/lexertest/session.go")
	files := map[string]string{
		"go.mod":     "module trial\n\ngo 1.23\n",
		"main.go":    testenv.ReadFile(t, "testdata", "driver.go.txt"),
		"session.go": strings.NewReplacer("package lexertest", "package main", "github.com/weft-lr/weft/rt", "trial/rt").Replace(session),
		"rt/rt.go":   string(runtime),
	}
	lexers := make([]*lexer.Lexer, len(trials))
	var list, requests strings.Builder
	for i, trial := range trials {
		lexers[i] = trial.compile(t)
		files[fmt.Sprintf("l%d.go", i)] = tablesFile(t, lexers[i], fmt.Sprintf("l%dx", i))
		fmt.Fprintf(&list, "l%dx_scanTables(),\n", i)
		if i%5 == 0 && lexers[i].Hooks == nil { // a whole file has only to compile
			code, diags := golex.File(lexers[i], golex.Options{Package: "main", Prefix: fmt.Sprint("Whole", i)})
			if diags != nil {
				t.Fatal(diags.Err())
			}
			testenv.CheckFormatted(t, code)
			files[fmt.Sprintf("whole%d.go", i)] = string(code)
		}
		for _, input := range trial.inputs {
			fmt.Fprintf(&requests, "%d %q\n", i, input)
		}
	}
	files["lexers.go"] = "package main\n\nimport \"trial/rt\"\n\nvar lexers = []*rt.ScanTables{\n" + list.String() + "}\n"
	dir := testenv.WriteFiles(t, files)
	testenv.Run(t, dir, "go", "vet", ".")
	testenv.Run(t, dir, "go", "build", "-o", "driver.exe", ".")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	driver := exec.CommandContext(ctx, filepath.Join(dir, "driver.exe"))
	driver.Stdin = strings.NewReader(requests.String())
	out, err := driver.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out[max(0, len(out)-2000):])
	}
	answers := strings.Split(string(out), "\n")
	for i, trial := range trials {
		plain, slow := lexers[i].Tables(kindsOf(lexers[i])), lexers[i].Tables(kindsOf(lexers[i]))
		slow.Fast = nil
		for _, input := range trial.inputs {
			for name, tables := range map[string]*rt.ScanTables{"ScanPlain": plain, "no fast loop": slow} {
				if want := lexertest.Session(tables, input); answers[0] != want {
					t.Fatalf("input %.2000q, soft %v:\n%s\ngenerated: %s\n%s: %s", input, trial.soft, trial.spec, fromDifference(answers[0], want), name, fromDifference(want, answers[0]))
				}
			}
			answers = answers[1:]
		}
	}
}

// fromDifference returns the part of a text around the place where it departs from another.
func fromDifference(text, other string) string {
	n := 0
	for n < min(len(text), len(other)) && text[n] == other[n] {
		n++
	}
	return text[max(0, n-100):min(len(text), n+100)]
}

func kindsOf(l *lexer.Lexer) lexer.Kinds {
	kinds := lexer.Kinds{Invalid: lexertest.Invalid, Pause: lexertest.Pause, After: lexertest.After}
	for i := range l.Tokens {
		kinds.Tokens = append(kinds.Tokens, int32(lexertest.FirstKind+i))
	}
	return kinds
}

func tablesFile(t *testing.T, l *lexer.Lexer, prefix string) string {
	b := bundle.New(bundle.Options{Private: prefix, Runtime: "trial/rt"})
	code := golex.Tables(l, kindsOf(l), b)
	_, imports, err := b.Code()
	if err != nil {
		t.Fatal(err)
	}
	file := fmt.Sprintf("package main\n\nimport (\n\t%s\n)\n%s", strings.Join(imports, "\n\t"), code)
	testenv.CheckFormatted(t, []byte(file))
	return file
}
