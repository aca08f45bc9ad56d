package rt_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/oracletest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/rt"
)

// A language is ready to parse from its first entry.
type language struct {
	*rt.Language
	entry int32
}

func ready(l *load.Language) language {
	m := table.FromSet(l.Set)
	return language{m.Load(l.Vocabulary()), int32(m.Entry(settest.Entry(l.Set)))}
}

// parse returns the tree of a text on one line, or its first error.
func (l language) parse(src string, options rt.Options) (tree string, fault *rt.Error) {
	options.FailFast = true
	p := l.Start([]byte(src), l.entry, &options)
	defer p.Release()
	p.RunAll()
	made := new(rt.Tree)
	p.FinishTree(made)
	root := made.Root()
	if p.Errors != nil {
		return "", p.Errors[0]
	}
	return oracletest.OneLine(root.String()), nil
}

// disagreement says how the run time departs from a verdict, if it does.
func (l language) disagreement(src string, want oracletest.Verdict, options rt.Options) string {
	tree, fault := l.parse(src, options)
	switch {
	case fault == nil && !want.IsAccepted:
		return "accepted as " + tree
	case fault == nil && want.HasOrder && tree != want.Tree:
		return fmt.Sprintf("got  %s\nwant %s", tree, want.Tree)
	case fault == nil:
		return ""
	case want.IsAccepted:
		return fmt.Sprintf("refused at %d: %v", fault.Span.Start, fault.Err)
	case fault.Span.Start != want.ErrorAt:
		return fmt.Sprintf("the error is at %d, not at %d", fault.Span.Start, want.ErrorAt)
	}
	var expected []string
	for _, token := range fault.Expected {
		expected = append(expected, l.Names[token])
	}
	if slices.Sort(expected); want.Expected != nil && !slices.Equal(expected, want.Expected) {
		return fmt.Sprintf("expected %q, not %q", expected, want.Expected)
	}
	return ""
}

// Random languages in the whole notation must have the verdicts, trees and errors of the brute-force definition, wrapped or not.
func TestAgainstBruteForce(t *testing.T) {
	t.Parallel()
	accepted, ambiguous, all := 0, 0, 0
	wrapped := rt.Options{Wrap: func(source rt.Source) rt.Source { return source }}
languages:
	for i := range uint64(*programtest.Grammars * 4) {
		seed := *programtest.FirstSeed + i
		oracle, loaded := settest.Exact(seed)
		l, random := ready(loaded), rand.New(rand.NewPCG(seed, 0))
		for n := range 16 {
			src := oracle.Sentence(random, 2+n)
			want := oracle.Judge(src)
			for _, options := range []rt.Options{{}, wrapped} {
				if fault := l.disagreement(src, want, options); fault != "" {
					t.Errorf("seed %d, wrapped %t, %q:\n%s\n%s", seed, options.Wrap != nil, src, fault, settest.Texts(oracle.Files(false)))
					continue languages
				}
			}
			if all++; want.IsAccepted {
				accepted++
			}
			if want.IsAccepted && want.IsAmbiguous && want.HasOrder {
				ambiguous++
			}
		}
	}
	if t.Logf("%d texts, %d accepted, %d with trees to choose from", all, accepted, ambiguous); accepted < all/3 || ambiguous < all/30 {
		t.Error("too few show anything")
	}
}

func languageOf(t *testing.T, grammar string) language {
	t.Helper()
	return languageWith(t, grammar, "[a-z] NAME\n")
}

func languageWith(t *testing.T, grammar, tokens string) language {
	t.Helper()
	loaded, diags := settest.Load(settest.Texts{"g.y": grammar, "t.l": "%%\n" + tokens})
	if diags.HasErrors() {
		t.Fatal(diags.Err())
	}
	return ready(loaded)
}

// Nested and open choices take moves in proportion to the input.
func TestChoicesTakeLinearMoves(t *testing.T) {
	l := languageOf(t, `%glr-parser
		%token NAME
		%%
		file: expr -> File
		expr: NAME | NAME '=' expr | '(' sep1(expr, ',') ')' | '(' sep1(param, ',') ')' '>'
		param: NAME ('=' expr)?`)
	const n = 20_000
	for _, src := range []string{strings.Repeat("(a=", n) + "a" + strings.Repeat(")>", n), "(" + strings.Repeat("a,", n) + "a)>"} {
		moves := 0
		watcher := &rt.Watcher{Choice: func(_ rt.Lexeme, _ int32, more int) { moves += more }, Derived: func(*rt.Graph, int32) {}}
		if _, fault := l.parse(src, rt.Options{Watcher: watcher}); fault != nil || moves < n || moves > 10*len(src) {
			t.Errorf("%.12s takes %d moves, with the error %v", src, moves, fault)
		}
	}
}

// Every way to bracket the text is a tree, so this would take seconds.
func TestAContextEndsAnOpenChoice(t *testing.T) {
	l := languageOf(t, "%glr-parser\n%token NAME\n%%\nfile: a -> File\na: NAME | b b b\nb: a")
	ctx, cancel := context.WithCancel(t.Context())
	tokens := 0
	options := rt.Options{Context: ctx, NoReadAhead: true, Wrap: func(source rt.Source) rt.Source {
		return func() (int32, rt.Span, error) {
			if tokens++; tokens == 50 {
				cancel()
			}
			return source()
		}
	}}
	if _, fault := l.parse(strings.Repeat("a", 2001), options); fault == nil || !errors.Is(fault.Err, context.Canceled) || tokens > 51 {
		t.Errorf("after %d tokens the error is %v", tokens, fault)
	}
}

// To find the best of many trees can take longer than to find them all.
func TestAContextEndsTheChoiceOfATree(t *testing.T) {
	l := languageOf(t, "%glr-parser\n%token NAME\n%%\nfile: a ';' -> File\na: NAME | b b b\nb: a")
	ctx := &countdown{Context: t.Context(), left: 50}
	if _, fault := l.parse(strings.Repeat("a", 41)+";", rt.Options{Context: ctx}); fault == nil || !errors.Is(fault.Err, context.Canceled) {
		t.Errorf("the error is %v", fault)
	}
}

// Each of these has an ambiguity inside every other, from the left or from the right.
func TestNestedAmbiguitiesUseLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20))
	const n = 50_000
	for rules, src := range map[string]string{
		"a: NAME | a '!' -> B | b '!' -> C\nb: NAME | a '!' -> B | b '!' -> C": "a" + strings.Repeat("!", n) + "?",
		"a: NAME | '(' a b -> B\nb: ')' | %empty":                              strings.Repeat("(", n) + "a)?",
	} {
		l := languageOf(t, "%glr-parser\n%token NAME\n%%\nfile: (one | other) a '?' -> File | other a ';' -> Other\none: %empty\nother: %empty\n"+rules)
		if got, fault := l.parse(src, rt.Options{}); fault != nil || !strings.HasPrefix(got, "(File (B (") || strings.Contains(got, "(C") {
			t.Errorf("%q: %.60s, %v", rules, got, fault)
		}
	}
}

func TestAnEmptyMatchIsTheShortest(t *testing.T) {
	l := languageOf(t, "%token NAME\n%%\nfile: %longest(none | some) NAME? -> File\nnone: %empty -> None\nsome: NAME -> Some")
	for src, want := range map[string]string{"": "(File (None))", "a": "(File (Some NAME))", "ab": "(File (Some NAME) NAME)"} {
		if got, fault := l.parse(src, rt.Options{}); got != want {
			t.Errorf("%q gives %s and %v, want %s", src, got, fault, want)
		}
	}
}

// Conditions that exclude each other can both hold at a token with two readings, even without %glr-parser.
func TestWrittenOrderDecidesBetweenConditions(t *testing.T) {
	for _, rules := range []string{"&B -> First | !(A B) -> Second", "!(A B) -> First | &B -> Second"} {
		l := languageWith(t, "%token A B C\n%soft B\n%%\ntop: before C -> Top\nbefore: "+rules+"\n", "a A\nb B\nb C\n")
		if tree, fault := l.parse("b", rt.Options{}); tree != "(Top (First) C)" {
			t.Errorf("%s: got %s, %v", rules, tree, fault)
		}
	}
}

// Of the conditions that hold and lead on alike only one is passed. It must be the one that is written first.
func TestTheFirstOfLikeConditionsIsPassed(t *testing.T) {
	for _, rules := range []string{
		"(%sameline A[x] | &A A[y]) -> K",
		"(&A A[x] | %sameline A[y]) -> K",
		"(%sameline A[x] | A[z] | &A A[y]) -> K",
		"(&A A[x] | A[z] | %sameline A[x]) -> K",
		"(&A | %sameline) 'b' | (%sameline A[x] | &A A[y]) -> K",
		"(&A | %sameline) A 'b' | (%sameline A[x] | &A A[y]) -> K",
		"(%sameline | &A) A 'b' | (&A A[x] | %sameline A[y]) -> K",
		"(%sameline A[x] | &A A[y]) -> K | (&A | %sameline) A 'b'",
	} {
		l := languageWith(t, "%token A\n%glr-parser\n%%\ntop: A last -> Top\nlast: "+rules, "a A\n")
		if tree, fault := l.parse("aa", rt.Options{}); tree != "(Top A (K x:A))" {
			t.Errorf("%s: got %s, %+v", rules, tree, fault)
		}
	}
}

// Where all stacks die, the parser follows one of them there. It must meet the same readings, or it would go on.
func TestAConditionSeesAllReadingsAfterAChoice(t *testing.T) {
	for _, rules := range []string{"A !B A | B !B A", "A !(B $end) A | B !B A", "(one | other) B !B A"} {
		l := languageWith(t, "%token A B\n%glr-parser\n%soft A\n%%\ntop: all -> Top\none: %empty\nother: %empty\nall: one other 'x' | "+rules, "a A\na B\n")
		if tree, fault := l.parse("aa", rt.Options{}); fault == nil || fault.Span.Start != 1 {
			t.Errorf("%s: got %s, %+v", rules, tree, fault)
		}
	}
}

// The short reading takes two tokens and the long one only itself, but that gets further.
func TestTheErrorIsOfTheReadingThatGetsFurthest(t *testing.T) {
	l := languageWith(t, "%token LONG\n%soft LONG\n%%\ntop: (LONG 'x' | 'a' 'b' 'x') -> Top\n", "abc LONG\n[ ] skip\n")
	if _, fault := l.parse("abc a", rt.Options{}); fault == nil || fault.Span.Start != len("abc ") {
		t.Errorf("got %+v", fault)
	}
}

// A shape has a byte for the place of a symbol, and later ones take another way.
func TestALongRuleNamesItsLastSymbols(t *testing.T) {
	const many = 300
	dashes := strings.Repeat("'-' ", many)
	l := languageOf(t, "%token NAME\n%%\ntop: "+dashes+"inner NAME[last] -> Top\ninner: "+dashes+"leaf[x] leaf+[y]\nleaf: '+' -> Leaf")
	tree, fault := l.parse(strings.Repeat("-", 2*many)+"+++a", rt.Options{})
	if want := "(x:Leaf ('+')) (y:Leaf ('+')) (y:Leaf ('+')) last:NAME)"; !strings.HasSuffix(tree, want) {
		t.Errorf("got %s and %v, want it to end in %s", tree, fault, want)
	}
}
