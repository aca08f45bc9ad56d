package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/parser"
)

var layouts = [][3]string{
	{"g.y", "%token<a>A  %token <bb> B\n  C %left '+'%%\ns :A|B ;t:\n;", "%token <a>  A\n%token <bb> B\n\tC\n%left '+'\n%%\ns: A | B ;\nt: ;\n"},
	{"g.y", "%%\ns /* why */\n  : /* empty */\n  | s  A{ f( $1 ) }  // one\n\n\n  // two\n  | s\n B\n  ;", "%%\ns: /* why */\n\t/* empty */\n|\ts A { f( $1 ) } // one\n\n\t// two\n|\ts\n\t\tB\n;\n"},
	{"g.y", "%%\ne : A->X\n > e  '+' e ->Sum |\n e '-'e", "%%\ne:\n\tA       -> X\n>\te '+' e -> Sum\n|\te '-' e\n"},
	{"g.y", "%%\ns: p( A , B ) [x] ( !A |\n~B )* %longest (a|b) %lazy A? %inline p( x , y ):x", "%%\ns: p(A, B)[x] (!A |\n\t\t~B)* %longest(a | b) %lazy A?\n%inline p(x, y): x\n"},
	{"g.y", "%%\ns:\nA (\nB\nA\n// or\n| (\nA\n| B\n)*\n) -> S", "%%\ns:\n\tA (\n\t\tB\n\t\t\tA\n\t\t// or\n\t|\t(\n\t\t\tA\n\t\t|\tB\n\t\t)*\n\t) -> S\n"},
	{"g.y", "%{ a\n b %}\n%name-prefix=\"p\"\n%%\ns: A\n    {\n      `\n `\n    }\n%%  \n\n code", "%{ a\n b %}\n%name-prefix=\"p\"\n%%\ns: A\n    {\n      `\n `\n    }\n%%  \n\n code"},
	{"t.l", "\n d [0-9] // digit\nword   \\w+\n%x  M\n%%\n  \\   skip\n// blank\n<M>{d}+\tN   pop\n\n\n{word} |\n\"a  b\" error(\"x  y\")", "d     [0-9]  // digit\nword  \\w+\n%x M\n%%\n\\        skip\n// blank\n<M>{d}+  N pop\n\n{word}  |\n\"a  b\"  error(\"x  y\")\n"},
}

func TestFormatLayout(t *testing.T) {
	for _, test := range layouts {
		if got := checkFormat(t, test[0], test[1]); got != test[2] {
			t.Errorf("%q\n got %q\nwant %q", test[1], got, test[2])
		}
	}
}

// checkFormat formats a text, which it returns, and checks that nothing is lost and that a second run has nothing to do.
func checkFormat(t *testing.T, name, text string) string {
	t.Helper()
	once, diags := pipeline.Format(diag.NewFile(name, text))
	if diags.HasErrors() {
		return ""
	}
	if twice, diags := pipeline.Format(diag.NewFile(name, once)); twice != once {
		t.Fatalf("%.2000q becomes\n%.2000q and then\n%.2000q %v", text, once, twice, diags)
	}
	if before, after := meaning(name, text), meaning(name, once); before != after {
		t.Fatalf("%.2000q becomes\n%.2000q, and its meaning goes from\n%.2000s\nto\n%.2000s", text, once, before, after)
	}
	if !slices.Equal(marks(text), marks(once)) {
		t.Fatalf("%.2000q gains or loses a character in\n%.2000q", text, once)
	}
	return once
}

func marks(text string) []rune {
	return slices.DeleteFunc(slices.Sorted(slices.Values([]rune(text))), unicode.IsSpace)
}

// meaning describes a spec's program, or a grammar's code and the symbols and rules from which its automaton is made.
func meaning(name, text string) string {
	var out strings.Builder
	if filepath.Ext(name) == ".l" {
		if l, _ := lexer.Compile(diag.NewFile(name, text)); l != nil {
			fmt.Fprint(&out, *l.NFA, l.Messages)
			for _, rule := range l.Rules {
				fmt.Fprintln(&out, rule.Span.Text(), l.Describe(rule.Action))
			}
		}
		return regexp.MustCompile(`0xc?[0-9a-f]{6,}`).ReplaceAllString(out.String(), "")
	}
	tree, _ := parser.Grammar(diag.NewFile(name, text))
	for _, code := range append(tree.Prologue, tree.Union, tree.Epilogue) {
		fmt.Fprintf(&out, "%q\n", strings.TrimSuffix(code.Text(), "\n"))
	}
	for _, rule := range tree.Rules {
		fmt.Fprintln(&out, rule.String(), rule.IsLooser())
	}
	g, _ := lr.NewGrammar(tree)
	if g == nil {
		return out.String()
	}
	for _, s := range g.Symbols {
		fmt.Fprintln(&out, s.Name, s.Alias, s.Code, s.Level, s.Assoc, s.Type.Text)
	}
	for _, rule := range g.Rules {
		fmt.Fprintln(&out, rule.LHS, rule.RHS, rule.Prec, rule.Operator)
		if rule.Action != nil {
			fmt.Fprintln(&out, rule.Action.Span.Text())
		}
	}
	return out.String()
}

// ownFiles returns the project's grammars and token specs.
func ownFiles(t *testing.T) []string {
	var paths []string
	for _, pattern := range []string{"grammars/*.[yl]", "examples/*/*.[yl]"} {
		found, _ := filepath.Glob(filepath.Join(testenv.Root(t), pattern))
		paths = append(paths, found...)
	}
	if len(paths) < 10 {
		t.Fatalf("found only %v", paths)
	}
	return paths
}

func TestFormatKeepsRealGrammars(t *testing.T) {
	paths := testenv.CorpusFiles(t, "grammars/*.y")
	for _, path := range paths {
		if checkFormat(t, path, testenv.ReadFile(t, path)) == "" {
			t.Errorf("%s is refused", path)
		}
	}
}

func TestFormatKeepsRandomGrammars(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 1000 {
		text := ""
		write := func(words string) {
			for _, word := range strings.Fields(words) {
				text += word + pick(" ", " ", " ", " ", "\t", "\n", "\n\n\n ", " // c\n", " /* c */ ", "\n/* c\n c */", "\n  // c\n")
			}
		}
		write("%token A B %token <t> C \"c\" , D %left '+' %type <t> s %{x%} %%")
		for _, head := range []string{"s :", "t [v] :", "%inline p(x) :"} {
			write(head)
			for range random.IntN(8) {
				write(pick("A", "B?", "t", "p( A )", "( A | '+' B )*", "C [x]", "!A", "|", "|", "{f()}", "{`\n`} |", "-> N |", "%prec '+' |", ", D"))
			}
			write(pick("", "", ";", "; | A", "; %type <t> t ;"))
		}
		if checkFormat(t, "g.y", text+pick("", "%%", "%% code\n")) == "" {
			t.Fatalf("%q is refused", text)
		}
	}
}

func TestOurFilesAreFormatted(t *testing.T) {
	for _, d := range pipeline.FormatFiles(ownFiles(t), true).Diagnostics {
		t.Errorf("%v; %s", d, d.Fix)
	}
}

func TestFormatKeepsLineEnds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "g.y")
	if err := os.WriteFile(path, []byte("\uFEFF%%\r\ns :'a'\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	result := pipeline.FormatFiles([]string{path, filepath.Dir(path)}, false)
	if len(result.Outputs) != 1 || string(result.Outputs[0].Data) != "\uFEFF%%\r\ns: 'a'\r\n" {
		t.Errorf("got %q, %v", result.Outputs, result.Diagnostics)
	}
}

func FuzzFormat(f *testing.F) {
	for _, test := range layouts {
		f.Add(test[0] == "t.l", test[1])
	}
	f.Fuzz(func(t *testing.T, isSpec bool, text string) {
		name := "g.y"
		if isSpec {
			name = "t.l"
		}
		checkFormat(t, name, strings.ReplaceAll(text, "\r", "\n"))
	})
}
