package java_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/examples/java"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var (
	jdk   = flag.String("jdk", "", "a folder with the unpacked src.zip of a JDK 21")
	every = flag.Int("every", 1, "read every nth file of the JDK")
)

// Only what follows the '>' tells a declaration from a comparison.
func Example() {
	tree, err := java.Parse([]byte(`class A { void f() { a<b> c; d = a<b>c; } }`))
	for node := range tree.Root().Preorder() {
		if kind := node.Kind(); kind == java.KindLocalVariables || kind == java.KindBinary {
			fmt.Println(kind, node.Text())
		}
	}
	fmt.Println(err)
	// Output:
	// LocalVariables a<b> c
	// Binary a<b>c
	// Binary a<b
	// <nil>
}

// verdict returns what testdata/Javac.java prints for a valid source, or else the error.
func verdict(src []byte) string {
	tree, err := java.ParseWith(src, java.ParseOptions{FailFast: true})
	if err != nil {
		return err.Error()
	}
	var spans strings.Builder
	for node := range tree.Root().Preorder() {
		switch node.Kind() {
		case java.KindClassDeclaration, java.KindEnumDeclaration, java.KindRecordDeclaration, java.KindInterfaceDeclaration,
			java.KindAnnotationDeclaration, java.KindMethodDeclaration, java.KindConstructorDeclaration, java.KindElementDeclaration:
			fmt.Fprintf(&spans, " %d-%d", node.Span().Start, node.Span().End)
		}
	}
	return "ok" + spans.String()
}

func askJavac(t *testing.T, paths []string) []string {
	list := filepath.Join(testenv.WriteFiles(t, map[string]string{"list": strings.Join(paths, "\n")}), "list")
	if strings.Contains(testenv.Run(t, ".", testenv.Program(t, "java"), "--version"), "openjdk 1") {
		t.Skip("java is older than 21")
	}
	return strings.Split(testenv.Run(t, ".", "java", "-XX:TieredStopAtLevel=1", "testdata/Javac.java", list), "\n")
}

// isBeyondGrammar reports whether javac's parser has refused a source by a rule that the specification gives only in its text.
func isBeyondGrammar(src []byte, javac string) bool {
	if tree, _ := java.Parse(src); strings.HasPrefix(javac, "syntax compiler.err.not.stmt") {
		// Only the text says that the rules of a switch statement hold statement expressions.
		return slices.ContainsFunc(slices.Collect(tree.Root().Preorder()), func(n java.Node) bool {
			parent, _ := n.Parent()
			return n.Kind() == java.KindSwitchRule && parent.Kind() == java.KindSwitchStatement
		})
	}
	return slices.ContainsFunc([]string{
		"repeated.modifier", "int.number.too.large", "restricted.type.not.allowed", "invalid.permits.clause", "record.cannot.declare.instance.fields",
		"instance.initializer.not.allowed.in.records", "invalid.meth.decl.ret.type.req", "varargs.must.be.last", "variable.not.allowed",
		"try.with.resources.expr.needs.var", "initializer.not.allowed", "extraneous.semicolon",
		"enum.constant.not.expected", // for a constructor that is not named after its enum
	}, func(code string) bool { return strings.HasPrefix(javac, "syntax compiler.err."+code) })
}

// Where javac's parser lets pass what the grammar refuses, its later stages must refuse it.
func TestMutantsAgainstJavac(t *testing.T) {
	t.Parallel()
	sample := []byte(testenv.ReadFile(t, "testdata", "Sample.java"))
	tree, err := java.Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	var tokens []sourcetest.Span
	for token := range tree.Root().Tokens() {
		tokens = append(tokens, sourcetest.Span(token.Span))
	}
	mutants, random, dir := []sourcetest.Mutant{{Source: sample}}, rand.New(rand.NewPCG(1, 2)), t.TempDir()
	for len(mutants) < 400 || *jdk != "" && len(mutants) < 5000 {
		mutants = append(mutants, sourcetest.Mutate(random, sample, tokens))
	}
	var paths, verdicts []string
	for i, m := range mutants {
		paths, verdicts = append(paths, filepath.Join(dir, fmt.Sprint(i, ".java"))), append(verdicts, verdict(m.Source))
		if err := os.WriteFile(paths[i], m.Source, 0o666); err != nil {
			t.Fatal(err)
		}
		if i == 0 || !strings.HasPrefix(verdicts[i], "ok") {
			paths[i] += "!"
		}
	}
	for i, javac := range askJavac(t, paths)[:len(paths)] {
		isAccepted := strings.HasPrefix(verdicts[i], "ok")
		if isAccepted && verdicts[i] != javac && !isBeyondGrammar(mutants[i].Source, javac) || !isAccepted && strings.HasPrefix(javac, "ok") {
			t.Errorf("%v\nwe say %.80s; javac says %.80s", mutants[i], verdicts[i], javac)
		}
	}
}

func TestJDK(t *testing.T) {
	if *jdk == "" {
		t.Skip("-jdk names no folder")
	}
	paths, err := sourcetest.Files(*jdk, ".java", *every)
	if err != nil {
		t.Fatal(err)
	}
	for i, javac := range askJavac(t, paths)[:len(paths)] {
		ours := verdict([]byte(testenv.ReadFile(t, paths[i])))
		if difference := sourcetest.Difference(strings.Fields(ours), strings.Fields(javac)); difference != nil {
			t.Errorf("%s: %q", paths[i], difference)
		}
	}
	t.Log(len(paths), "files")
}

func TestResaved(t *testing.T) {
	sourcetest.CheckResaved(t, testenv.ReadFile(t, "testdata", "Sample.java"), java.Parse, func(comment java.Token) string { return comment.Text })
}
