package goparse_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/oracletest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const exactMain = `package main

import ("bufio"; "fmt"; "os")

var parsers = map[string]func(src []byte){}

var log string

func act(kind string, start, end int) { log += fmt.Sprintf("%s %d %d, ", kind, start, end) }

func main() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); fmt.Println("==") {
		var name, src string
		if _, err := fmt.Sscanf(input.Text(), "%s %q", &name, &src); err != nil {
			panic(err)
		}
		log = ""
		parsers[name]([]byte(src))
	}
}
`

const exactAdapter = `package main

import "fmt"

func init() {
	parsers["Yy"] = func(src []byte) {
		result, err := YyParseWith(src, YyParseOptions{FailFast: true})
		if errors, _ := err.(YyParseErrors); errors != nil {
			fmt.Print("error at ", errors[0].Span.Start)
		} else if log != "" {
			fmt.Print(log)
		} else {
			fmt.Print(result)
		}
	}
}
`

// sharedRuntime adds the run time's package to the files of a test's program, and returns its import path.
// It is then compiled once for all the parsers.
func sharedRuntime(t *testing.T, files map[string]string) string {
	code, err := bundle.Package("rt")
	if err != nil {
		t.Fatal(err)
	}
	files["rt/rt.go"] = string(code)
	return "generated/rt"
}

func generate(t *testing.T, l *load.Language, options goparse.BuildOptions) string {
	t.Helper()
	options.Path, options.Vocabulary = options.Prefix+".go", l.Vocabulary()
	code, diags := goparse.Build(l.Set, options)
	if diags.HasErrors() {
		t.Fatalf("%s: %v", options.Prefix, diags.Err())
	}
	testenv.CheckFormatted(t, code)
	return string(code)
}

// Generated parsers must have the verdicts and the trees of the brute-force definition, and run the actions of just those trees.
func TestBuildAgainstBruteForce(t *testing.T) {
	t.Parallel()
	type parse struct {
		texts      settest.Texts
		hasActions bool
		oracletest.Verdict
	}
	files := map[string]string{"main.go": exactMain}
	runtime := sharedRuntime(t, files)
	var input []string
	var parses []parse
	for i := range uint64(*programtest.Grammars / 2) {
		seed := *programtest.FirstSeed + 1000 + i
		oracle, l := settest.Exact(seed)
		hasActions, prefix, random := seed%2 == 0, fmt.Sprint("P", seed, "x"), rand.New(rand.NewPCG(seed, 0))
		texts := settest.Texts(oracle.Files(hasActions))
		if hasActions {
			l, _ = settest.Load(texts)
		}
		files[prefix+".go"] = generate(t, l, goparse.BuildOptions{Prefix: prefix, TablesOnly: seed%5 == 0, Runtime: runtime})
		files[prefix+"adapter.go"] = strings.ReplaceAll(exactAdapter, "Yy", prefix)
		for n := range 40 {
			src := oracle.Sentence(random, 2+n/3)
			input, parses = append(input, fmt.Sprintf("%s %q", prefix, src)), append(parses, parse{texts, hasActions, oracle.Judge(src)})
		}
	}

	for i, got := range programtest.Run(t, "1.23", files, input) {
		p, isAccepted := parses[i], !strings.HasPrefix(got, "error at ")
		want := fmt.Sprint("error at ", p.ErrorAt)
		switch {
		case !p.IsAccepted:
		case !p.HasOrder: // any tree will do
			got, want = fmt.Sprint(isAccepted), "true"
		case p.hasActions:
			want = p.Actions
		case isAccepted:
			got, want = oracletest.OneLine(got), p.Tree
		}
		if got != want || isAccepted != p.IsAccepted {
			t.Fatalf("%s\n got %s\nwant %s\n%s", input[i], got, want, p.texts)
		}
	}
}
