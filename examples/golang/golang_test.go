package golang_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/inspector"

	"github.com/weft-lr/weft/examples/golang"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var every = flag.Int("every", 40, "read every nth file of Go's source tree; 1 reads them all")

func reference(src []byte) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments|parser.SkipObjectResolution)
}

// sourceTree yields the path and text of files of Go's source tree.
func sourceTree(t *testing.T) iter.Seq2[string, []byte] {
	root := strings.TrimSpace(testenv.Run(t, ".", "go", "env", "GOROOT"))
	paths, err := sourcetest.Files(filepath.Join(root, "src"), ".go", *every)
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no Go files: %v", root, err)
	}
	return func(yield func(string, []byte) bool) {
		for _, path := range paths {
			if !yield(path, []byte(testenv.ReadFile(t, path))) {
				return
			}
		}
	}
}

func parse(src []byte) (*golang.Tree, error) {
	return golang.ParseWith(src, golang.ParseOptions{FailFast: true})
}

// nodes lists the field, kind and span of each declaration, statement, expression and comment of a tree.
func nodes(tree *golang.Tree) (found []string) {
	for n := range tree.Root().Preorder() {
		switch n.Kind() {
		case golang.KindFile, golang.KindField, golang.KindFieldList, golang.KindEmptyStmt:
		default:
			found = append(found, fmt.Sprint(commonName(n.FieldName()), " ", n.Kind(), " ", n.Span().Start, " ", n.Span().End))
		}
	}
	for comment := range tree.Root().Comments() {
		found = append(found, fmt.Sprint("Comment ", comment.Span.Start))
	}
	return found
}

// referenceNodes does the same for go/ast, but for the differences that the package comment lists.
func referenceNodes(file *ast.File, src []byte) (found []string) {
	isSignature := map[ast.Node]bool{}
	for at := range inspector.New([]*ast.File{file}).Root().Preorder() {
		n := at.Node()
		switch n := n.(type) {
		case *ast.FuncDecl:
			isSignature[n.Type] = true
		case *ast.File, *ast.Field, *ast.FieldList, *ast.EmptyStmt, *ast.CommentGroup, *ast.Comment:
			continue
		}
		if !isSignature[n] {
			edge, _ := at.ParentEdge()
			field := commonName(strings.ToLower(edge.FieldName()))
			if name := edge.String(); name == "RangeStmt.Key" || name == "RangeStmt.Value" {
				field = "vars"
			}
			found = append(found, fmt.Sprint(field, " ", reflect.TypeOf(n).Elem().Name(), " ", n.Pos()-file.FileStart, " ", end(n, file.FileStart, src)))
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			found = append(found, fmt.Sprint("Comment ", comment.Pos()-file.FileStart))
		}
	}
	return found
}

// commonName returns one name for a field that go/ast calls otherwise, or puts inside a Field.
func commonName(field string) string {
	names := map[string]string{"package": "name", "imports": "decls", "elem": "elt", "elements": "elts", "types": "type", "results": "type"}
	return cmp.Or(names[field], field)
}

// end returns the offset at which our node for n ends.
func end(n ast.Node, base token.Pos, src []byte) int {
	var body []ast.Stmt
	switch n := n.(type) {
	case *ast.LabeledStmt:
		if _, isEmpty := n.Stmt.(*ast.EmptyStmt); isEmpty {
			return int(n.Colon + 1 - base)
		}
		return end(n.Stmt, base, src)
	case *ast.CaseClause:
		body = n.Body
	case *ast.CommClause:
		body = n.Body
	}
	if len(body) == 0 {
		return int(n.End() - base)
	}
	last := end(body[len(body)-1], base, src)
	if rest := bytes.TrimSpace(src[last:]); rest[0] == ';' {
		return last + bytes.IndexByte(src[last:], ';') + 1
	}
	return last
}

func TestSourceTree(t *testing.T) {
	for path, src := range sourceTree(t) {
		want, wantErr := reference(src)
		if tree, err := parse(src); wantErr != nil {
			continue
		} else if err != nil {
			t.Errorf("%s:%v", path, err)
		} else if difference := sourcetest.Difference(nodes(tree), referenceNodes(want, src)); difference != nil {
			t.Errorf("%s: %q", path, difference)
		}
	}
}

// TestMutants allows for the few checks that go/parser makes outside Go's grammar, or leaves to the type checker.
func TestMutants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	mutants, differing := 0, 0
	for path, src := range sourceTree(t) {
		if _, err := reference(src); err != nil || len(src) > 10_000 {
			continue
		}
		tokens := sourcetest.GoTokens(src)
		for range 20 {
			mutant := sourcetest.Mutate(random, src, tokens)
			_, theirs := reference(mutant.Source)
			_, ours := parse(mutant.Source)
			mutants++
			if (ours == nil) != (theirs == nil) {
				differing++
				t.Logf("%s, %v\n\twe say %v; go/parser says %v", path, mutant, ours, theirs)
			}
		}
	}
	t.Logf("%d of %d verdicts differ", differing, mutants)
	if differing > mutants/200 {
		t.Fail()
	}
}

func TestOddCharacters(t *testing.T) {
	for _, value := range []string{
		`"\ud7ff"`, `"\ud800"`, `'\uDFFF'`, `"\ue000"`, `"\U0000d800"`, `"\U0001d800"`, `'\U0010ffff'`, `"\U00110000"`,
		"\"\x00\"", "`\x00`", "'\x00'", "1 // \x00", "1 /* \x00 */", "1 /* * */ /**/",
	} {
		src := []byte("package p; var _ = " + value)
		_, theirs := reference(src)
		if _, ours := parse(src); (ours == nil) != (theirs == nil) {
			t.Errorf("%q: we say %v; go/parser says %v", value, ours, theirs)
		}
	}
}

func TestHoweverItIsSaved(t *testing.T) {
	sourcetest.CheckResaved(t, testenv.ReadFile(t, "golang_test.go"), parse, func(comment golang.Token) string { return comment.Text })
}

// TestHardInputs would not end if one of them took more than linear time.
func TestHardInputs(t *testing.T) {
	const n = 100_000
	for name, c := range map[string]struct {
		src     string
		isValid bool
	}{
		"blocks":            {"func f() " + strings.Repeat("{", n) + strings.Repeat("}", n), true},
		"contests":          {strings.Repeat("type T [len(func() {", n/10) + strings.Repeat("})]int", n/10), true},
		"type parameters":   {strings.Repeat("type T [P *[func() {", n/10) + strings.Repeat("}]int,]int", n/10), true},
		"unclosed contests": {strings.Repeat("type T [len(func() {", n/10), false},
		"unclosed comments": {strings.Repeat("/* \n", n), false},
		"unclosed runes":    {strings.Repeat(`'\`, n), false},
	} {
		if _, err := golang.Parse([]byte("package p\n" + c.src)); (err == nil) != c.isValid {
			t.Errorf("%s: %v", name, err)
		}
	}
}
