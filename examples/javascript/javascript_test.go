package javascript_test

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/examples/javascript"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var test262 = flag.String("test262", "", "a folder with tc39/test262-parser-tests")

// Only the arrow tells parameters from a sequence, and only the line end makes two statements.
func Example() {
	tree, err := javascript.ParseScript([]byte("f = (a, b) => a / b / 2\ng = (a, /b/)"))
	for node := range tree.Root().Preorder() {
		if kind := node.Kind(); kind == javascript.KindArrowFunctionExpression || kind == javascript.KindSequenceExpression {
			fmt.Println(kind, node.Text())
		}
	}
	fmt.Println(err)
	// Output:
	// ArrowFunctionExpression (a, b) => a / b / 2
	// SequenceExpression a, /b/
	// <nil>
}

// outline returns the kinds of a script's nodes, without the commonest, or "error".
func outline(src string) string {
	tree, err := javascript.ParseScriptWith([]byte(src), javascript.ParseOptions{FailFast: true})
	if err != nil {
		return "error"
	}
	var kinds []string
	for node := range tree.Root().Preorder() {
		if kind := node.Kind(); kind != javascript.KindScript && kind != javascript.KindIdentifier {
			kinds = append(kinds, strings.TrimSuffix(kind.String(), "Expression"))
		}
	}
	return strings.ReplaceAll(strings.Join(kinds, " "), "ExpressionStatement", ";")
}

func TestContext(t *testing.T) {
	for _, test := range [][2]string{
		{"a b", "error"},
		{"a\nb", "; ;"},
		{"a\u2028b", "; ;"},
		{"a /*\n*/ b", "; ;"},
		{"a\n(b)", "; Call"},
		{"a\n++b", "; ; Update"},
		{"a\n/b/g", "; Binary Binary"},
		{"if (a) /b/g", "IfStatement ; Literal"},
		{"do; while (a) b", "DoWhileStatement EmptyStatement ;"},
		{"do; while (a); b", "DoWhileStatement EmptyStatement ;"},
		{"for (a\nb\n);", "error"},
		{"throw\na", "error"},
		{"return", "error"},
		{"() => { return\na }", "; ArrowFunction BlockStatement ReturnStatement ;"},
		{"a\n=> b", "error"},
		{"async\nfunction f() {}", "; FunctionDeclaration BlockStatement"},
		{"yield * await", "; Binary"},
		{"async function* f() { yield * await a }", "FunctionDeclaration BlockStatement ; Yield Await"},
		{"function f() { await a }", "error"},
		{"let\na", "VariableDeclaration VariableDeclarator"},
		{"let = of", "; Assignment"},
		{"for (a in b;;);", "error"},
		{"for ((a in b);;);", "ForStatement Parenthesized Binary EmptyStatement"},
		{"[a, {b = c}] = [d]", "; Assignment ArrayPattern ObjectPattern PatternProperty AssignmentPattern Array"},
		{"({b = c})", "error"},
		{"[a + b] = c", "error"},
		{"`a${ {b}.c }d${`e`}`", "; TemplateLiteral Member Object Property TemplateLiteral"},
		{"a?.5:b?.c", "; Conditional Literal Member"},
		{"a ?? b || c", "error"},
		{"-a ** b", "error"},
		{"class A { static #a = 1; get\n*b() { #a in c } }", "ClassDeclaration PropertyDefinition PrivateIdentifier Literal PropertyDefinition Method BlockStatement ; Binary PrivateIdentifier"},
		{"a-->b\n--> c", "; Binary Update"},
		{"3in a", "error"},
	} {
		if got := outline(test[0]); got != test[1] {
			t.Errorf("%q\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestErrors(t *testing.T) {
	for src, want := range map[string]string{
		"a\n}\nb\n":                                  `2:1: unexpected '}'; there is nothing for it to close`,
		"f(`a${b}c`, 'd' 'e' 'f')":                   "1:17: probably missing ',' before a string\n1:21: probably missing ',' before a string",
		"class A { b() {} }\nc = (d 'e')":            "2:8: probably missing ',' before a string",
		"`${f(a null 2)}`\n{ b }":                    "1:8: probably missing ',' before \"null\"\n1:13: probably missing ',' before \"2\"",
		"if (a) {} else 'b' 'c'":                     "1:20: unexpected string",
		"`a${b} c\nd\n":                              `1:6: the text that starts here is not closed (incomplete)`,
		"f(a => {\n  b\n})\ng\n  c;\n  return\n})\n": `4:2: this line looks unfinished`,
	} {
		_, err := javascript.ParseScript([]byte(src))
		got := fmt.Sprint(err)
		if errors.Is(err, javascript.ErrIncomplete) {
			got += " (incomplete)"
		}
		if got != want {
			t.Errorf("%q\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestModule(t *testing.T) {
	const src = `import a, * as b from "c"; export { a as "d", b as default }; export default async function () {}; await a`
	if _, err := javascript.ParseModule([]byte(src)); err != nil {
		t.Error(err)
	}
	if outline(src) != "error" {
		t.Error("it is taken for a script")
	}
	for _, comment := range []string{"<!-- a", "--> a", "a\n--> b", "a /*\n*/ --> b"} {
		if _, err := javascript.ParseModule([]byte(comment)); err == nil || outline(comment) == "error" {
			t.Errorf("%q: only a script may have such a comment", comment)
		}
	}
	if _, err := javascript.ParseModule([]byte("#!node\na<!--b")); err != nil {
		t.Error(err)
	}
}

func TestTest262(t *testing.T) {
	if *test262 == "" {
		t.Skip("-test262 names no folder")
	}
	paths, _ := filepath.Glob(filepath.Join(*test262, "pass", "*.js"))
	if len(paths) == 0 {
		t.Fatal("the folder has no pass/*.js")
	}
	for _, path := range paths {
		parse := javascript.ParseScript
		if strings.HasSuffix(path, ".module.js") {
			parse = javascript.ParseModule
		}
		if _, err := parse([]byte(testenv.ReadFile(t, path))); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
