package goparse_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// A treeLanguage is a random set with nodes, fields and the notation for rules.
type treeLanguage struct {
	*load.Language
	random *rand.Rand
	files  settest.Files
	nodes  map[*grammartest.Rule]string
	spec   string
	texts  settest.Texts
}

func newTreeLanguage(t *testing.T, seed uint64) *treeLanguage {
	l := &treeLanguage{random: rand.New(rand.NewPCG(seed, 0)), nodes: map[*grammartest.Rule]string{}}
	switch seed % 4 {
	case 0:
		_, l.files = settest.Cut(seed)
	case 1:
		l.files = settest.WithLongest(seed, false)
	case 2:
		l.files = settest.Files{"main.y": grammartest.Expressions(seed)}
	default:
		l.files = settest.Wild(seed, false)
	}
	main := l.files["main.y"]
	main.Rules = slices.Insert(main.Rules, 0, grammartest.Rule{LHS: "top", RHS: []string{main.Rules[0].LHS}})
	l.nodes[&main.Rules[0]] = "-> Top"
	l.writeSpec(main)
	if !l.load() {
		t.Fatalf("seed %d does not load:\n%s", seed, l.texts)
	}
	for range 60 {
		l.decorate()
	}
	l.load()
	return l
}

// writeSpec spells each token as its letter. Sometimes b#c is A C, or else B and a comment; sometimes a line end is a C.
func (l *treeLanguage) writeSpec(main *grammartest.Grammar) {
	l.spec = "%%\n"
	if slices.Contains(main.Tokens, "C") && l.random.IntN(2) == 0 {
		l.spec = "%terminator C A B\n%%\n"
	}
	if slices.Contains(main.Tokens, "C") && l.random.IntN(2) == 0 {
		l.spec, main.Declarations = l.spec+"\"b#\" A\n", main.Declarations+"%soft A\n"
	}
	for _, token := range main.Tokens {
		l.spec += strings.ToLower(token) + " " + token + "\n"
	}
	l.spec += "\"#\"c+ COMMENT skip\n\"!\"+ JUNK skip\n[ \\n] skip\n"
}

func (l *treeLanguage) load() (ok bool) {
	l.texts = settest.Texts{"tokens.l": l.spec}
	for name, g := range l.files {
		l.texts[name] = g.Text(func(i int, _ grammartest.Rule) string { return l.nodes[&g.Rules[i]] })
	}
	loaded, diags := settest.Load(l.texts)
	l.Language = loaded
	return !diags.HasErrors()
}

// decorate gives one rule a node, or one of its symbols a field or some notation, unless the language is then faulty.
func (l *treeLanguage) decorate() {
	pick := func(choices ...string) string { return choices[l.random.IntN(len(choices))] }
	g := l.files[pick(slices.Sorted(maps.Keys(l.files))...)]
	rule := &g.Rules[l.random.IntN(len(g.Rules))]
	node, symbols := l.nodes[rule], slices.Clone(rule.RHS)
	if len(symbols) == 0 || l.random.IntN(6) == 0 {
		l.nodes[rule] = "-> " + pick("K", "L", "M")
	} else {
		symbol := &rule.RHS[l.random.IntN(len(symbols))]
		*symbol = fmt.Sprintf(pick("%s", "%s", "%s", "%s", "%s?", "%s*", "%s+", "sep(%s, ',')", "('<' %s '>')", "(%s ';')*", "(%s -> N)", "(%s | '@')"), *symbol) +
			pick("", "", "[x]", "[y]", "[z]")
	}
	if !l.load() {
		l.nodes[rule], rule.RHS = node, symbols
	}
}

func (l *treeLanguage) write(sentence []weave.Token) string {
	gap := func() string {
		return []string{"", "", "", " ", "\n", " #c ", "! ", " !#cc !! ", "#c "}[l.random.IntN(9)]
	}
	text := gap()
	for _, token := range sentence {
		text += strings.ToLower(strings.Trim(l.Set.Tokens[token].Name, "'")) + gap()
	}
	return text
}

// parser returns what weft parse runs.
func (l *treeLanguage) parser() *pipeline.Parser {
	entry := slices.IndexFunc(l.Set.Threads, func(t weave.Thread) bool { return t.IsEntry })
	return pipeline.ParserOf(l.Language, weave.ThreadID(entry))
}

// parse returns the outline of a source's tree, and a listing of its errors, whose edits must make it parse.
func (l *treeLanguage) parse(t *testing.T, parser *pipeline.Parser, src string) (outline, errors string) {
	file := diag.NewFile("", src)
	parsed := parser.Parse(file)
	var edits []diag.Edit
	for i, d := range parsed.Errors {
		errors += fmt.Sprintln("error", d.Span.Start, d.Span.End, d.Message)
		for _, edit := range parsed.Repairs[i] {
			errors += fmt.Sprintf("edit %d %d %q\n", edit.Span.Start, edit.Span.End, edit.Text)
			edits = append(edits, diag.Edit{Span: file.Span(edit.Span.Start, edit.Span.End), Text: edit.Text})
		}
	}
	outline = parsed.Tree.Root().String() + "\n"
	if outline != "Error\n" && parser.Parse(diag.NewFile("", file.Apply(edits))).Errors != nil {
		t.Fatalf("%q is rejected, and still is after these edits:\n%s%s", src, errors, l.texts)
	}
	return outline, errors
}

// Far more languages than can be compiled are repaired by weft itself, with the same code.
func TestRepairsGiveSourcesThatParse(t *testing.T) {
	t.Parallel()
	broken := 0
	for i := range uint64(*programtest.Grammars) {
		seed := *programtest.FirstSeed + i
		l := newTreeLanguage(t, seed)
		parser := l.parser()
		sentences := settest.Sentences(l.Set, seed, 40)
		if !slices.ContainsFunc(sentences, func(s []weave.Token) bool { return parser.Parse(diag.NewFile("", l.write(s))).Errors == nil }) {
			continue // perhaps no source parses
		}
		for n := range sentences {
			src := l.write(slices.Concat(sentences[n:min(len(sentences), n+1+n%4)]...))
			outline, errors := l.parse(t, parser, src)
			if errors == "" {
				continue
			}
			// Greedy threads, and terminators where no rule takes them, make starts that no text can finish.
			canAlwaysEnd := seed%2 == 0 && l.Lexer().Terminator == nil
			if outline == "Error\n" && canAlwaysEnd {
				t.Errorf("seed %d: %q gets no tree:\n%s", seed, src, errors)
			}
			broken++
		}
	}
	if broken < 100 {
		t.Errorf("only %d sources have errors", broken)
	}
}

// A generated parser's tree must be that of weft parse. The program also holds the typed fields and all other
// methods to each node's children, and checks that those and the gaps between them give back the source.
// Sources with errors must get the repairs that weft parse makes.
func TestTreesAgainstWeftParse(t *testing.T) {
	t.Parallel()
	files := map[string]string{"main.go": testenv.ReadFile(t, "testdata", "tree_main.go.txt")}
	adapter, runtime := testenv.ReadFile(t, "testdata", "tree_adapter.go.txt"), sharedRuntime(t, files)
	var input, want []string
	var languages []*treeLanguage // by line of input
	for i := range uint64(*programtest.Grammars / 6) {
		seed := *programtest.FirstSeed + i
		l, prefix := newTreeLanguage(t, seed), fmt.Sprint("P", seed, "x")
		files[prefix+".go"], files[prefix+"adapter.go"] = generate(t, l.Language, goparse.BuildOptions{Prefix: prefix, TablesOnly: seed%3 == 0, Runtime: runtime}), strings.ReplaceAll(adapter, "Yy", prefix)
		parser := l.parser()
		for n, sentence := range settest.Sentences(l.Set, seed, 300) {
			src := l.write(sentence)
			if n%10 == 0 {
				src += "?" + l.write(sentence)
			}
			outline, errors := l.parse(t, parser, src)
			input = append(input, fmt.Sprintf("%s %q", prefix, src))
			want, languages = append(want, errors+outline), append(languages, l)
		}
	}

	got, shortest := programtest.Run(t, "1.23", files, input), map[*treeLanguage]int{}
	for i, l := range languages {
		if known, ok := shortest[l]; got[i] != want[i] && (!ok || len(input[i]) < len(input[known])) {
			shortest[l] = i
		}
	}
	for l, i := range shortest {
		t.Errorf("%s\n%s(-loaded +generated):\n%s", input[i], l.texts, cmp.Diff(strings.Split(want[i], "\n"), strings.Split(got[i], "\n")))
	}
	all := strings.Join(want, "")
	for _, sign := range []string{": ", " K\n", "missing ", "Error\n", "COMMENT", "error "} {
		if n := strings.Count(all, sign); n < len(want)/20 {
			t.Errorf("%d trees have %q only %d times", len(want), sign, n)
		}
	}
	t.Logf("%d trees, %d lines", len(want), strings.Count(all, "\n"))
}
