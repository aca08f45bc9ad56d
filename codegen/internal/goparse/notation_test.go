package goparse_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/notationtest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const notationMain = `package main

import ("bufio"; "fmt"; "os"; "reflect"; "strings")

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println("==") {
		name, text, _ := strings.Cut(lines.Text(), " ")
		if value, err := parsers[name]([]byte(text)); err == nil {
			fmt.Print(value)
		}
	}
}
`

// buildTexts returns the parser of some grammars with the token spec of the random ones, or nil if they are refused.
func buildTexts(grammars map[string]string) ([]byte, diag.List) {
	files := maps.Clone(grammars)
	files["t.l"] = notationtest.Spec
	language := load.Loader{Overlay: files}.Language(slices.Sorted(maps.Keys(files))...)
	diags := slices.Concat(language.Diagnostics, language.Link(), explain.CheckChoices(language.Automata, language.Set))
	if diags.HasErrors() {
		return nil, diags
	}
	return goparse.Build(language.Set, goparse.BuildOptions{Path: "weft.go", Vocabulary: language.Vocabulary()})
}

// TestNotationAgainstMatcher holds the sentences and values of random grammars to a matcher of the notation itself.
func TestNotationAgainstMatcher(t *testing.T) {
	t.Parallel()
	// A random grammar may well deserve these.
	refusals := []diag.Code{"conflicts", "overlap", "empty-repeat", "empty-cycle", "call-cycle", "unproductive-symbol", "bad-inline", "bad-contest", "untyped-value"}
	texts, grammars := map[string]string{}, map[string]*notationtest.Grammar{}
	var input, parsers []string
	for seed := *programtest.FirstSeed; len(texts) < 2**programtest.Grammars; seed++ {
		g, name := notationtest.Random(seed), fmt.Sprint("G", seed)
		text := "%{ package main %}\n" + g.String()
		code, diags := buildTexts(map[string]string{name + ".y": text})
		for _, d := range diags {
			// Only the rules with parameters use values that may have no type.
			if d.Severity == diag.Error && (!slices.Contains(refusals, d.Code) || d.Code == "untyped-value" && d.Span.Start < strings.Index(text, "pair(x, y):")) {
				t.Fatalf("%v\n%s", d, text)
			}
		}
		if code == nil {
			continue
		}
		texts[name+".y"], grammars[name], parsers = text, g, append(parsers, fmt.Sprintf("%q: Parse%[1]s,", name))
		for _, sentence := range g.Sentences(15) {
			input = append(input, name+" "+sentence)
		}
	}
	code, diags := buildTexts(texts)
	if code == nil {
		t.Fatal(diags.Err())
	}
	testenv.CheckFormatted(t, code)
	program := notationMain + notationtest.Show + "var parsers = map[string]func([]byte) (string, error){" + strings.Join(parsers, "") + "}"

	accepted, contested := 0, 0
	for i, got := range programtest.Run(t, "1.21", map[string]string{"weft.go": string(code), "main.go": program}, input) {
		name, sentence, _ := strings.Cut(input[i], " ")
		g := grammars[name]
		want := g.Values(sentence)
		isRight := strings.Join(want, " or ") == got
		if g.HasContest && len(want) > 0 { // another test says which
			isRight = slices.Contains(want, got)
		}
		if !isRight {
			t.Fatalf("%s\n got %s\nwant %q\n%s", input[i], got, want, g)
		}
		if got != "" {
			accepted++
		}
		if got != "" && g.HasContest {
			contested++
		}
	}
	t.Logf("of %d sentences %d are accepted, %d of them by grammars with contests", len(input), accepted, contested)
	if accepted < len(input)/3 || contested == 0 {
		t.Error("that is too few to show anything")
	}
}
