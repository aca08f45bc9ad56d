package goparse_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
)

// withActions gives every rule an action that prints itself and joins the text of its symbols.
func withActions(files settest.Files) settest.Texts {
	texts := settest.Texts{}
	for name, g := range files {
		var nonterminals []string
		text := g.Text(func(i int, rule grammartest.Rule) string {
			nonterminals = append(nonterminals, rule.LHS)
			parts := []string{`""`}
			for n, symbol := range rule.RHS {
				switch {
				case symbol == "%any" || symbol[0] == '\'' || slices.Contains(g.Tokens, symbol):
					parts = append(parts, fmt.Sprintf("$%d.Text", n+1))
				case symbol != "%invisible" && symbol != "error":
					parts = append(parts, fmt.Sprintf("$%d", n+1))
				}
			}
			return fmt.Sprintf(`{ $$ = act("%s/%d", @$.Start, @$.End, %s) }`, name, i+1, strings.Join(parts, "+"))
		})
		texts[name] = "%{\npackage main\n%}\n%type <string> " + strings.Join(slices.Compact(nonterminals), " ") + "\n" + text
	}
	return texts
}

var actionName = regexp.MustCompile(`act\("(.*?)"`)

// A randomLanguage is a set with printing actions. If it has a spelling, it has a lexer and soft tokens.
type randomLanguage struct {
	*load.Language
	seed     uint64
	texts    settest.Texts
	spelling *settest.Spelling
}

func newRandomLanguage(t *testing.T, seed uint64) *randomLanguage {
	random := rand.New(rand.NewPCG(seed, 0))
	l, errorRules := &randomLanguage{seed: seed}, random.IntN(3) > 0
	var files settest.Files
	kind := random.IntN(12)
	switch {
	case kind == 0:
		files = settest.Files{"main.y": grammartest.Expressions(seed)}
	case kind == 1:
		_, files = settest.Cut(seed)
	case kind < 5:
		files = settest.WithLongest(seed, errorRules)
	default:
		files = settest.Wild(seed, errorRules)
	}
	if errorRules && random.IntN(3) > 0 {
		files.MakeList()
	}
	if spellings := settest.Spellings(); kind > 1 && random.IntN(2) == 0 {
		l.spelling = &spellings[random.IntN(len(spellings))]
		files["main.y"].Declarations += "%soft " + l.spelling.Soft + "\n"
	}
	l.texts = withActions(files)
	if l.spelling != nil {
		l.texts["tokens.l"] = l.spelling.Spec
	}
	loaded, diags := settest.Load(l.texts)
	if diags.HasErrors() {
		t.Fatalf("seed %d: %v\n%s", seed, diags.Err(), l.texts)
	}
	l.Language = loaded
	return l
}

// forgets reports whether the parser is to forget its tokens at every chance, as any does now and then in a long input.
func (l *randomLanguage) forgets() bool { return l.seed%4 == 0 }

var expectedList = regexp.MustCompile(` expected \[.*\]`)

// agrees compares transcripts. A parser that forgets cannot ask what the contests before that would expect.
func (l *randomLanguage) agrees(got, want string) bool {
	if l.forgets() && (len(l.Set.Overlaps) > 0 || l.spelling != nil) {
		return expectedList.ReplaceAllString(got, "") == expectedList.ReplaceAllString(want, "")
	}
	return got == want
}

// sources returns good and bad input. Some has several errors, and some is long enough for a choice to become final.
func (l *randomLanguage) sources(count int) (sources []string) {
	random := rand.New(rand.NewPCG(l.seed, 1))
	sentences := settest.Sentences(l.Set, l.seed, count)
	for i, sentence := range sentences {
		switch {
		case i%5 == 0 && i+4 < count:
			sentence = slices.Concat(sentences[i : i+4]...)
		case i%5 == 1 && len(sentence) > 0:
			from := random.IntN(len(sentence))
			part := sentence[from:min(from+1+random.IntN(3), len(sentence))]
			sentence = slices.Concat(sentence[:from], slices.Repeat(part, (interp.Window-4+random.IntN(12))/len(part)), sentence[from:])
		}
		if l.spelling != nil {
			sources = append(sources, l.spelling.Write(random, l.Set, sentence))
			continue
		}
		letters := make([]byte, len(sentence))
		for i, token := range sentence {
			letters[i] = 'a' + byte(token)
		}
		sources = append(sources, string(letters))
	}
	return sources
}

func (l *randomLanguage) input(src string) interp.Input {
	if l.spelling != nil {
		return l.Scan([]byte(src), lexer.NFA).Input
	}
	tokens := make([]weave.Token, len(src))
	for i := range tokens {
		tokens[i] = weave.Token(src[i] - 'a')
	}
	return interp.Words(tokens)
}

// transcript returns what a generated parser must print for a parse.
func (l *randomLanguage) transcript(src string, parse *interp.Result) string {
	var out strings.Builder
	values := map[*interp.Node]string{}
	for _, n := range parse.Reductions {
		for _, child := range n.Children {
			if child.Rule == lr.NoRule && child.Symbol != lr.Error {
				values[child] = src[child.Start:child.End]
			}
			values[n] += values[child]
		}
		if action := l.Set.Grammars[n.Grammar].Rules[n.Rule].Action; action != nil {
			fmt.Fprintln(&out, "rule", actionName.FindStringSubmatch(action.Span.Text())[1], n.Start, n.End, values[n])
		}
	}
	fmt.Fprintln(&out, "result", values[parse.Root])
	for _, e := range parse.Errors {
		fmt.Fprintf(&out, "error %d %d <nil> in", e.Found.Start, e.Found.End)
		for _, call := range e.Calls {
			if g := l.Set.Grammars[call.Grammar]; g.Parent == nil { // a candidate of %longest is no thread to the reader
				fmt.Fprintf(&out, " %s@%d", g.Name, call.Start)
			}
		}
		var expected []string
		for _, token := range e.Expected {
			expected = append(expected, l.Set.Tokens[token].Name)
		}
		if len(expected) > 0 && e.Expected[0] == weave.End {
			expected = append(expected[1:], "end of input")
		}
		fmt.Fprintf(&out, " expected %q\n", expected)
	}
	return out.String()
}

// A coverage counts the parses that show something.
type coverage struct{ accepted, severalErrors, recoveredResults, otherReadings int }

func (c *coverage) add(l *randomLanguage, src string, parse *interp.Result) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	count(&c.accepted, parse.Errors == nil)
	count(&c.severalErrors, len(parse.Errors) > 1)
	count(&c.recoveredResults, parse.Errors != nil && parse.Root != nil)
	rest := l.input(src)
	count(&c.otherReadings, slices.ContainsFunc(parse.Tokens, func(taken interp.Token) bool {
		var best interp.Token
		best, rest, _ = rest.Read()
		return taken != best
	}))
}

// Generated parsers must run the interpreter's actions in its order, and have its result and all its errors.
func TestBuildAgainstTheInterpreter(t *testing.T) {
	t.Parallel()
	files := map[string]string{"main.go": testenv.ReadFile(t, "testdata", "build_main.go.txt")}
	adapter := testenv.ReadFile(t, "testdata", "build_adapter.go.txt")
	var input, want []string
	var languages []*randomLanguage // by line of input
	var seen coverage
	gaveUp := 0 // a few random sets are so ambiguous that a parse runs out of steps
	for i := range uint64(*programtest.Grammars / 2) {
		seed := *programtest.FirstSeed + i
		l, prefix := newRandomLanguage(t, seed), fmt.Sprint("P", seed, "x")
		options := goparse.BuildOptions{Path: prefix + ".go", Prefix: prefix, TablesOnly: seed%3 == 0, Lexer: l.Lexer(), TokenOf: l.TokenOf}
		if l.forgets() {
			options.Window = 1
		}
		code, diags := goparse.Build(l.Set, options)
		if diags.HasErrors() {
			t.Fatalf("%v\n%s", diags.Err(), l.texts)
		}
		testenv.CheckFormatted(t, code)
		files[prefix+".go"], files[prefix+"adapter.go"] = string(code), strings.ReplaceAll(adapter, "Yy", prefix)

		for n, src := range l.sources(300) {
			maxErrors := 0
			if n%15 == 0 {
				maxErrors = 2
			}
			parse, err := interp.Parse(l.Set, l.Set.Entries()[0], l.input(src), interp.Options{MaxErrors: maxErrors})
			if err != nil {
				gaveUp++
				continue
			}
			seen.add(l, src, parse)
			input = append(input, fmt.Sprintf("%s %t %d %q", prefix, l.spelling != nil, maxErrors, src))
			want, languages = append(want, l.transcript(src, parse)), append(languages, l)
		}
	}

	// The shortest input on which a language's parser differs tells most.
	got, shortest := programtest.Run(t, "1.21", files, input), map[*randomLanguage]int{}
	for i, l := range languages {
		if strings.Contains(got[i], "too many ways") {
			gaveUp++
		} else if known, ok := shortest[l]; !l.agrees(got[i], want[i]) && (!ok || len(input[i]) < len(input[known])) {
			shortest[l] = i
		}
	}
	for l, i := range shortest {
		t.Errorf("seed %d: %s\n%s(-interpreter +generated):\n%s", l.seed, input[i], l.texts,
			cmp.Diff(strings.Split(want[i], "\n"), strings.Split(got[i], "\n")))
	}
	if gaveUp > len(input)/200 {
		t.Errorf("%d of %d parses ran out of steps", gaveUp, len(input))
	}
	if *programtest.Grammars >= 40 && min(seen.accepted, seen.severalErrors, seen.recoveredResults, seen.otherReadings) < len(input)/100 {
		t.Errorf("of %d parses too few show anything: %+v", len(input), seen)
	}
}
