// Package repairtest checks what the generated parser of an example makes of broken input.
package repairtest

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

// A Node is that of any generated language.
type Node[N, Token any] interface {
	fmt.Stringer
	Text() string
	Preorder() iter.Seq[N]
	Tokens() iter.Seq[Token]
	Comments() iter.Seq[Token]
}

// A Language is the generated parser of the example whose test is running.
type Language[N Node[N, Token], Token any] struct {
	Parse  func(src []byte, failFast bool) (root N, err error)
	SpanOf func(Token) sourcetest.Span
	Sample string // a valid source
}

// cases returns the files of testdata/*.txtar by name.
func cases(t testing.TB) (inputs []string, files map[string]string) {
	paths, _ := filepath.Glob("testdata/*.txtar") // the pattern is well formed
	files = map[string]string{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			name := path + "/" + file.Name
			files[name] = string(file.Data)
			if filepath.Ext(name) != ".tree" && filepath.Ext(name) != ".errors" {
				inputs = append(inputs, name)
			}
		}
	}
	if inputs == nil {
		t.Fatal("testdata has no cases")
	}
	return inputs, files
}

// Cases holds the generated parser to the trees and errors that weft test has stored.
func (l Language[N, Token]) Cases(t *testing.T) {
	inputs, files := cases(t)
	for _, name := range inputs {
		root, err := l.Parse([]byte(files[name]), false)
		messages := ""
		if err != nil {
			messages = err.Error() + "\n"
		}
		if got, want := messages+root.String()+"\n", files[name+".errors"]+files[name+".tree"]; got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
		l.check(t, []byte(files[name]))
		if _, resaved := l.Parse([]byte(sourcetest.Resaved(files[name])["CRLF"]), false); fmt.Sprint(resaved) != fmt.Sprint(err) {
			t.Errorf("%s with CRLF: got %v, want %v", name, resaved, err)
		}
	}
}

// Mutants checks a number of texts: the sample with a few wrong tokens, cut off, or with random bytes.
func (l Language[N, Token]) Mutants(t *testing.T, count int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < count && !t.Failed(); i++ {
		src := []byte(l.Sample)
		for range 1 + random.IntN(3) {
			root, _ := l.Parse(src, false)
			switch tokens := l.written(root.Tokens()); {
			case len(tokens) == 0:
			case random.IntN(6) == 0:
				src = src[:random.IntN(len(src))]
			case random.IntN(6) == 0:
				noise := make([]byte, 1+random.IntN(20))
				for j := range noise {
					noise[j] = byte(random.Uint32() >> random.IntN(2) & 0xFF)
				}
				src = slices.Insert(src, random.IntN(len(src)), noise...)
			default:
				src = sourcetest.Mutate(random, src, tokens).Source
			}
		}
		l.check(t, src)
	}
}

// Fuzz checks any text, starting from the cases.
func (l Language[N, Token]) Fuzz(f *testing.F) {
	inputs, files := cases(f)
	for _, name := range inputs {
		f.Add([]byte(files[name]))
	}
	f.Fuzz(l.check)
}

// written returns the spans of those tokens that are not empty.
func (l Language[N, Token]) written(tokens iter.Seq[Token]) (spans []sourcetest.Span) {
	for token := range tokens {
		if span := l.SpanOf(token); span.Start < span.End {
			spans = append(spans, span)
		}
	}
	return spans
}

func (l Language[N, Token]) check(t *testing.T, src []byte) {
	root, err := l.Parse(src, false)
	if _, refusal := l.Parse(src, true); (err == nil) != (refusal == nil) {
		t.Errorf("%q: with repair %v, but without it %v", src, err, refusal)
	}
	if _, again := l.Parse(edited(src, err), true); again != nil {
		t.Errorf("%q: %v\nits edits give %q: %v", src, err, edited(src, err), again)
	}
	if problem := l.checkCover(root, src); problem != nil {
		t.Errorf("%q: %v", src, problem)
	}
	for node := range root.Preorder() {
		readFields(reflect.ValueOf(node))
	}
}

// checkCover requires that each byte lies in one token or comment, or is space that the lexer skips.
func (l Language[N, Token]) checkCover(root N, src []byte) error {
	if root.Text() != string(src) {
		return errors.New("the root is not the whole source")
	}
	spans := slices.Concat(l.written(root.Tokens()), l.written(root.Comments()), []sourcetest.Span{{Start: len(src), End: len(src)}})
	slices.SortFunc(spans, func(a, b sourcetest.Span) int { return a.Start - b.Start })
	end := 0
	for _, span := range spans {
		if span.Start < end {
			return fmt.Errorf("two tokens overlap at %d", span.Start)
		}
		if gap := src[end:span.Start]; len(bytes.Trim(gap, " \t\r\n\f\v\\\uFEFF")) > 0 {
			return fmt.Errorf("%q at %d is in no token", gap, end)
		}
		end = span.End
	}
	return nil
}

// edited makes the edits of a ParseErrors, which is another type in each language.
func edited(src []byte, err error) (out []byte) {
	at := 0
	if err != nil {
		for _, e := range reflect.ValueOf(err).Seq2() {
			for _, edit := range e.Elem().FieldByName("Edits").Seq2() {
				span := edit.FieldByName("Span").Convert(reflect.TypeFor[sourcetest.Span]()).Interface().(sourcetest.Span)
				out, at = append(append(out, src[at:span.Start]...), edit.FieldByName("Text").String()...), span.End
			}
		}
	}
	return append(out, src[at:]...)
}

// readFields calls each method without parameters that the type of a node's kind adds to Node.
func readFields(node reflect.Value) {
	as := node.MethodByName(fmt.Sprint("As", node.MethodByName("Kind").Call(nil)[0]))
	if !as.IsValid() {
		return
	}
	typed := as.Call(nil)[0]
	for i := range typed.NumMethod() {
		if name := typed.Type().Method(i).Name; node.MethodByName(name).IsValid() || typed.Method(i).Type().NumIn() > 0 {
			continue
		}
		if field := typed.Method(i).Call(nil)[0]; field.Kind() == reflect.Func {
			for range field.Seq() {
				continue // the iterator does the reading
			}
		}
	}
}
