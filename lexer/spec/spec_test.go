package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/diagtest"
	"github.com/weft-lr/weft/lexer/spec"
)

func ExampleParse() {
	s, _ := spec.Parse(diag.NewFile("t.l", `%%
"if"     IF
[a-z]+   NAME
\n       '\012'
"->"     "->"
a        A
b        A`))
	for _, token := range s.Tokens {
		fmt.Printf("%s %q, line %d\n", token.Name, token.Literal, token.Span.Line())
	}
	// Output:
	// IF "if", line 2
	// NAME "", line 3
	// '\n' "\n", line 4
	// "->" "->", line 5
	// A "", line 6
}

// Each error is shown as its line, the text that it points at, its code, and a suggestion if it has one.
var faults = []struct{ spec, want string }{
	{"", "1 «» no-rules"},
	{"a A\n", "1 «» no-rules"},
	{"%%\n", "1 «» no-rules"},
	{"%%\n(a A\n[b B\n\"c C", `2 «(a» bad-pattern; 3 «[b B» bad-pattern; 4 «"c C» bad-pattern`},
	{"%%\n“+” A\nb ‘+’\n\"“\"[”]\\’ C", "2 «“» syntax-error; 3 «‘» syntax-error"},
	{"%%\na) A", "2 «)» bad-pattern"},
	{"%%\n+ '+'", "2 «+» bad-pattern"},
	{"%%\n/ '/'", "2 «» bad-pattern"},
	{"%%\n{ '{'", "2 «{» bad-pattern"},
	{"%%\na| A", "2 «» bad-pattern"},
	{"%%\na/b/c A", "2 «/» bad-pattern"},
	{"%%\n(a/b) A", "2 «/» bad-pattern"},
	{"%%\n(?x:a) A", "2 «(?» bad-pattern"},
	{"%%\na{3,2} A", "2 «{3,2}» bad-pattern"},
	{"%%\n[z-a] A", "2 «z-a» bad-pattern"},
	{"%%\n[a-\\d] A", `2 «\d» bad-pattern`},
	{"%%\n[^\\s\\S] A", `2 «[^\s\S]» bad-pattern`},
	{"%%\n\\q A\n\\x{D800} B\n\\u12 C\n\\9 D\n\\", `2 «\q» bad-pattern; 3 «\x{D800» bad-pattern; 4 «\u12» bad-pattern; 5 «\» bad-pattern; 6 «\» bad-pattern`},
	{"%%\n\xe9 A", "2 «\xe9» bad-pattern"},
	{"%%\n\\p{greek} A", `2 «\p{greek}» unknown-class (did you mean Greek?)`},
	{"%%\n[[:alhpa:]] A", "2 «[:alhpa:]» unknown-class (did you mean alpha?)"},
	{"%option bytes\n%%\n[é] A\n\\pL B", `3 «é» bad-pattern; 4 «\pL» bad-pattern`},
	{"digit [0-9]\n%%\n{digits} A", "3 «{digits}» unknown-definition (did you mean digit?)"},
	{"a {b}\nb x{a}\n%%\n{a} A\n{b} B", "2 «{a}» recursive-definition"},
	{"a x\na y\n%%\n{a} A", "2 «a» duplicate-definition"},
	{"unused (x\n%%\na A", "1 «(x» bad-pattern"},
	{"a ^x\nb x$\n%%\n{a} A", "1 «^x» bad-pattern; 2 «x» bad-pattern"},
	{"a x y\n%%\n{a} A", "1 «y» syntax-error"},
	{"[a-z]+ A\n%%\na A", "1 «» syntax-error"},
	{"%option case-insensitve\n%%\na A", "1 «case-insensitve» unknown-option (did you mean case-insensitive?)"},
	{"%optoin bytes\n%%\na A", "1 «%optoin» unknown-directive (did you mean %option?)"},
	{"%x\n%s A A\n%%\na A", "1 «%x» syntax-error; 2 «A» duplicate-mode"},
	{"%x STRING\n%%\n<STRNG>a A\nb B push(String)", "3 «STRNG» unknown-mode (did you mean STRING?); 4 «String» unknown-mode (did you mean STRING?)"},
	{"%x S\n%%\n<S>{ \n  a A\n}\n} B\n}", "3 «<S>{» syntax-error; 7 «}» missing-token"},
	{"%x S\n%%\n<S>{ /* a\nb */\n} /* c", "3 «<S>{» syntax-error; 5 «/*» syntax-error"},
	{"%x S\n%%\na A\n<<EOF>> A push(S)\n<S><<EOF>> A\n<*><<EOF>> B\n<<EOF>> |", "4 «<<EOF>>» bad-end-rule; 6 «<<EOF>>» bad-end-rule; 7 «<<EOF>>» bad-end-rule"},
	{"%%\na error()\nb B error(\"x\")\nc call(f)\nd D call()", `2 «error(» syntax-error; 3 «b B error("x")» syntax-error; 4 «f» missing-token; 5 «call(» syntax-error`},
	{"%terminator A\n%layout A B C '('\n%%\na A", "1 «%terminator A» bad-line-tokens; 2 «%layout A B C '('» bad-line-tokens"},
	{"%terminator ';' A\n%layout A B C\n%terminator B A\n%%\na A", "2 «%layout» bad-line-tokens; 3 «%terminator B A» bad-line-tokens"},
	{"%terminator ';' NAM ';'\n%%\na NAME", "1 «%terminator» bad-line-tokens; 1 «NAM» token-never-produced (did you mean NAME?); 1 «';'» bad-line-tokens"},
	{"%layout N I D '|' '|'\n%%\n\\n N\n\\s+ skip", `1 «'|'» bad-line-tokens; 4 «\s+» bad-line-tokens`},
	{"%%\na(?!bc) A\na(?!b)c A\n(a(?!b)) A\na|b(?!c) A", "2 «(?!bc» bad-pattern; 3 «(?!b)» bad-pattern; 4 «(?!» bad-pattern; 5 «(?!c)» ambiguous-pattern"},
	{"%%\na(?!b) A stop\na*? A\na+?$ A\na+?/b+ A\na+? A stop", "2 «a(?!b)» bad-pattern; 3 «a*?» bad-pattern; 4 «a+?$» bad-pattern; 5 «a+?/b+» bad-pattern; 6 «a+?» bad-pattern"},
	{"%%\n[ab]{-}\"ab\" A\n[a]{-}[a] A\na{2}? A", "2 «{-}» bad-pattern; 3 «{-}[a]» bad-pattern; 4 «{2}?» ambiguous-pattern"},
	{"%%\na\nb pop\nc |", "2 «a» missing-token; 3 «b pop» missing-token"},
	{"%%\na |", "2 «a» missing-token"},
	{"%%\nelse if ELIF", "2 «ELIF» syntax-error"},
	{"%%\na 'ab'\nb \"\"\nc 12", `2 «'ab'» syntax-error; 3 «""» syntax-error; 4 «12» syntax-error`},
	{"%%\na A prio(1)\nb B priority(x)\nc C push(INITIAL) pop", "2 «prio(» unknown-action; 3 «priority(» syntax-error; 4 «pop» syntax-error"},
	{"%{\n#include <x>\n%}\n%%\na { return A; }\nb return B;\n%%\nint main() {\n}", "1 «%{» code-in-spec"},
	{"%option noyywrap\n%%\na {\n  x = 1;\n}\nb return B;", "3 «» code-in-spec"},
	{"%option noyywrap\nd (x\n%%\na printf(\"a\");\nb ECHO;", `4 «printf("a");» code-in-spec`},
	{"%%\na A\n%%\nint main() {\n}", "4 «» code-in-spec"},
	{"%%\na -> skip ;", "2 «->» syntax-error"},
	{"%%\na A /* x\n", "2 «/*» syntax-error"},
	{"%%\na{99999999999999999999} A", "2 «a{99999999999999999999}» spec-too-large"},
	{"%%\n(a{999}){999} A", "2 «(a{999}){999}» spec-too-large"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		s, diags := spec.Parse(diag.NewFile("t.l", c.spec))
		var got []string
		for _, d := range diags {
			text := fmt.Sprintf("%d «%s» %s", d.Span.Line(), d.Span.Text(), d.Code)
			if strings.HasPrefix(d.Fix, "did you mean") {
				text += " (" + d.Fix + ")"
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "; "); got != c.want || s != nil {
			t.Errorf("%s\n got %s\nwant %s", c.spec, got, c.want)
		}
	}
}

// Each of these rules means one thing to flex, ANTLR or Go's regexp, and another to one of the others.
func TestHabits(t *testing.T) {
	for rule, at := range map[string]string{
		`\byes\b A`: `\b`, `(^|x)a A`: "^", `a(x|$) A`: "$", `a$|b A`: "$", `^a|b A`: "^a|b", `a|b$ A`: "a|b$",
		`[a-z\x80-\xff]+ A`: `\x80`, `\351 A`: `\351`, `[[:alpha:][0-9]_]+ A`: "]", `[a-z&&[^x]] A`: "]", `[:alpha:]+ A`: "[:alpha:]",
		`'if' A`: "'if'", `('a'..'z')+ A`: "'a'", `'+=' A`: "'+='", `x|'\n' A`: `'\n'`, `'.' DOT`: "'.'", `"#"~[\n]* A`: "~",
		`".*?" STRING`: `".*?"`, `"[a-z]*" STRING`: `"[a-z]*"`,
		`//.* skip`: "//", ` //[^\n]* COMMENT skip`: "//", `//= DIVIDE_BY`: "//", `// FLOORDIV`: "//", `// "//"`: "//", `//   skip push(INITIAL)`: "//",
	} {
		_, diags := spec.Parse(diag.NewFile("t.l", "%%\nz Z\n"+rule))
		if len(diags) != 1 || diags[0].Code != "ambiguous-pattern" || diags[0].Span.Text() != at {
			t.Errorf("%s: got %v", rule, diags.Err())
		}
	}
	for _, rule := range []string{
		`"\b"[\b] A`, `$[a-z]+ A`, `a^b A`, `^(a|b)$ A`, `[^\x00-\x7f]\u00e9(?-u:\xe9) A`, `[(){}[\]] A`, `\[[^[\]]*] A`, `]]> A`, `[:a] A`,
		`'.' CHAR`, `'([^']|'')*' A`, `'[^']*' A`, `'\\n' A`, `'.*?' A`, `(''|'x) A`, `~= A`, `".*" DOT_STAR`,
		`// skip blanks`, `// skip`, `// OPERATORS`, `//"if" IF`, `// [a-z]+ NAME`, `//-- Keywords`, `//(see below) TODO later`, `//`,
	} {
		if _, diags := spec.Parse(diag.NewFile("t.l", "%%\nz Z\n"+rule)); diags != nil {
			t.Errorf("%s: got %v", rule, diags.Err())
		}
	}
}

// Each of these rules is accepted, but flex, Java, Rust, JFlex or ANTLR would read it otherwise.
func TestDoubts(t *testing.T) {
	parse := func(pattern string) diag.List {
		_, diags := spec.Parse(diag.NewFile("t.l", "Digit [0-9]\n%%\n"+pattern+" A"))
		return diags
	}
	for pattern, at := range map[string]string{
		`[a-z--xyz]`: "--", `[a-z--[xyz]]`: "--", `[+--x]`: "--", `[\pL--x]`: "--", `[\w&&\D]`: "&&", `[a-m~~g-z]`: "~~", `[a||b]`: "||",
		`[_{Digit}]`: "{Digit}", `["+*"a]`: `["+*"a]`, `[:jletter:]`: "[:jletter:]", `\\[^]|[^"]`: "[^]",
		`[\u1D400-\u{1D7FF}]`: `\u1D400`, `"\u1F600"`: `\u1F600`, `\u01F600`: `\u01F600`, `[\x2028]`: `\x2028`, `\0101`: `\0101`,
		`(a|b)x\1`: `\1`, `a*+b`: "*+", `c++`: "++", `a{2}+`: "{2}+", `\<if\>`: `\<`, `"/*"~"*/"`: "~", `!(a)`: "!",
		`\d+'.'\d+`: "'.'", `'#if'`: "'#if'", `'>>>='`: "'>>>='", `x'\\'`: `'\\'`, `'"'.*'"'`: `'"'`, `"a".."z"`: `"a".."z"`,
		`Digit+`: "Digit", `#.*(\n|EOF)`: "EOF", `</\w+>`: "</", `<\w+/>`: "/>",
		`\d+?\.\d+`: "+?", `\d{1,3}?x`: "{1,3}?", `x\d*?`: "*?", `x(y\d+?)?z?`: "+?", `"/*".*?"*/"`: "*?",
	} {
		diags := parse(pattern)
		if d := diagtest.Want(t, diags, "doubtful-pattern"); diags.HasErrors() || d.Span.Text() != at {
			t.Errorf("%s: got %v", pattern, diags)
		}
	}
	for _, pattern := range []string{
		`[+--]`, `[--/]`, `[a\--z]`, `[&|~]`, `[{}]`, `[{x}]`, `[^"]`, `["']`, `[^][]`, `[^]]`, `[\u3000a-z]`, `"caf\u00e9d"`, `\u{1F600}5`,
		`[\x00-\x1fa-f]`, `\1`, `(a)\101`, `(a*)+`, `\<=`, `!=`, `L?'.'`, `'{Digit}'|'\\.'`, `'\\''`, `'.*'`, `{Digit}+`, `"Digit"`, `EOF`, `"<"/\w`,
		`\".+?\"`, `"/*"(?s:.)*?"*/"`, `"//".*?"\r\n"`, `a.+?/b`, `\d+?[0-9a-f]`,
	} {
		if diags := parse(pattern); diags != nil {
			t.Errorf("%s: got %v", pattern, diags)
		}
	}
}

func TestCodeIsFoundBehindManyErrors(t *testing.T) {
	for _, text := range []string{"%top {\n" + strings.Repeat("#define A\n", 30) + "}\n%%", strings.Repeat("%option x\n", 30) + "%%\na { return A; }"} {
		_, diags := spec.Parse(diag.NewFile("t.l", text))
		diagtest.Want(t, diags, "code-in-spec")
	}
}

func TestANonBreakingSpaceIsABlank(t *testing.T) {
	s, diags := spec.Parse(diag.NewFile("t.l", strings.ReplaceAll("d x\n%%\n{d}  A\nb$ B push( INITIAL )", " ", "\u00a0")))
	if diags != nil || s.Rules[0].Head.MaxLen != 1 || s.Rules[1].Head.MaxLen != 1 || s.Rules[1].Tail == nil {
		t.Errorf("got %v", diags)
	}
}

func TestLimits(t *testing.T) {
	lines := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format+"\n", i, i+1)
		}
		return text.String()
	}
	for name, c := range map[string]struct {
		spec string
		want diag.Code
	}{
		"parentheses":      {"%%\n" + strings.Repeat("(", 1e6), "spec-too-large"},
		"operators":        {"%%\na" + strings.Repeat("*", 1e6) + " A", "spec-too-large"},
		"long pattern":     {"%%\n" + strings.Repeat("a", 1e6) + " A", "spec-too-large"},
		"alternatives":     {"%%\n" + strings.Repeat("a|", 1e6) + "a A", "spec-too-large"},
		"chain":            {lines(1e4, "d%d {d%d}") + "d10000 a\n%%\n{d0} A", "spec-too-large"},
		"doubling":         {lines(100, "d%d {d%d}{d%[2]d}") + "d100 \"\"\n%%\n{d0} A", "spec-too-large"},
		"large classes":    {"%%\n" + strings.Repeat(`\pL`, 1e5) + " A", "spec-too-large"},
		"large rules":      {"d a{100000}\n%%\n" + strings.Repeat("{d} A\n", 1e4), "spec-too-large"},
		"folding":          {"d " + strings.Repeat(`(?i:[\x{30000}-\x{10FFFF}])`, 1e4) + "\n%%\n{d} A", "spec-too-large"},
		"rules":            {"%%\n" + lines(spec.MaxRules+5, "a%d T%d"), "spec-too-large"},
		"modes":            {lines(spec.MaxModes/2, "%%x A%d B%d") + "%%\na A", "spec-too-large"},
		"terminator":       {"%terminator" + strings.Repeat(" A", 1e5) + "\n%%\na A", "spec-too-large"},
		"another language": {"%%\n" + strings.Repeat("\x00\xff(\n", 1e5), "too-many-errors"},
	} {
		_, diags := spec.Parse(diag.NewFile("t.l", c.spec))
		if n := len(diags); n == 0 || n > 25 || diags[n-1].Code != c.want {
			t.Errorf("%s: got %d errors: %.200v", name, n, diags.Err())
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range faults {
		f.Add(c.spec)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, diags := spec.Parse(diag.NewFile("t.l", text))
		if (s == nil) != diags.HasErrors() {
			t.Fatalf("the result does not fit the diagnostics: %v", diags.Err())
		}
		for _, d := range diags {
			if d.Span.Start > d.Span.End || d.Span.End > len(text) {
				t.Fatalf("%v has a faulty span", d)
			}
		}
	})
}
