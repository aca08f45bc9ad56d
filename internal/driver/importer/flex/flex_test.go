package flex_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/flex"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
)

// randomPattern favours the spellings that a token spec would read otherwise.
func randomPattern(random *rand.Rand, depth int) string {
	atoms := strings.Fields(`a b d 'a' \d \x61 \142 "a\d" é . ~[a] [^a\n] []a] [a-] [[:upper:]] [[:^alpha:]] [a-d]{-}[b] [a]{+}[\xc3] {two} (?i:a) (?s:.) a^ \n`)
	if depth == 0 {
		return atoms[random.IntN(len(atoms))]
	}
	forms := strings.Fields(`%s%s %s%s %s%s (%s|%s) %s+?%s %s*%s %s{2}?%s (%s){1,2}%s`)
	return fmt.Sprintf(forms[random.IntN(len(forms))], randomPattern(random, random.IntN(depth)), randomPattern(random, depth-1))
}

// builtByFlex returns the program that flex and gcc make of t.l in a folder.
func builtByFlex(t *testing.T, dir string) string {
	t.Helper()
	testenv.Run(t, dir, testenv.Program(t, "flex"), "t.l")
	testenv.Run(t, dir, testenv.Program(t, "gcc"), "lex.yy.c")
	return filepath.Join(dir, "a.out")
}

// imported returns the token spec that a flex spec becomes, as text and compiled.
func imported(t *testing.T, text string) (string, *lexer.Lexer) {
	t.Helper()
	spec, diags := flex.Convert(diag.NewFile("t.l", text))
	compiled, more := lexer.Compile(diag.NewFile("out.l", spec))
	if diags.Merge(more); diags.HasErrors() {
		t.Fatalf("%v\n%s", diags.Err(), text)
	}
	return spec, compiled
}

func TestTokensAreFlexs(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		var names, rules, input strings.Builder
		for i := range 30 {
			form := []string{"%s", "%s", "%s", "^%s|bb", "%s$", "%s/d", "^%s/dd|b", "<S>%s"}[random.IntN(8)]
			change := []string{"", "", "BEGIN(S); ", "BEGIN 0; "}[random.IntN(4)]
			fmt.Fprintf(&names, "T%d, ", i+1)
			fmt.Fprintf(&rules, form+" { %sreturn T%d; }\n", randomPattern(random, 1+random.IntN(2)), change, i+1)
		}
		for range 3000 {
			input.WriteString([]string{"a", "a", "b", "d", "A", "'", "é", "~", "]", "-", "^", "\n"}[random.IntN(12)])
		}
		text := "%option noyywrap\n%s S\n%{\nenum { END, " + names.String() + "T31 };\n%}\ntwo ab|d\n%%\n" + rules.String() + ".|\\n return T31;\n%%\n" +
			`int main() { yyin = fopen("input", "r"); for (int t; (t = yylex());) printf("T%d %d\n", t, (int)yyleng); }`
		dir := testenv.WriteFiles(t, map[string]string{"t.l": text, "input": input.String()})
		want := strings.Split(testenv.Run(t, dir, builtByFlex(t, dir)), "\n")

		spec, compiled := imported(t, text)
		for token := range compiled.Scan([]byte(input.String()), lexer.DFA) {
			if got := fmt.Sprintf("%s %d", compiled.Spec.Tokens[token.Kind].Name, token.End-token.Start); got != want[0] {
				t.Fatalf("at %q: got %s, want %s\n%s\n%s", input.String()[token.Start:token.End], got, want[0], text, spec)
			}
			want = want[1:]
		}
	}
}

// The spellings of one value must give one token, and two values two.
func TestReturnedConstants(t *testing.T) {
	for constant, want := range map[string]string{
		"257": "TOKEN_257", "+257": "TOKEN_257", "0x101": "TOKEN_257", "0401": "TOKEN_257",
		`'\376'`: "'þ'", `'\xff'`: "'ÿ'", `'\"'`: `'"'`, `'\''`: `'\''`,
	} {
		spec, diags := flex.Convert(diag.NewFile("t.l", "%%\na return "+constant+";\n.|\\n ;\n"))
		if len(diags) > 0 || !strings.Contains(spec, "\t"+want+"\n") {
			t.Errorf("return %s gives %v and\n%s", constant, diags, spec)
		}
	}
}

// In flex the first <<EOF>> rule that covers a mode is the one that counts.
func TestEndRulesAreFlexs(t *testing.T) {
	for _, modes := range [][3]string{{"", "<S>", "<*>"}, {"<S>", "<*>", "<S>"}, {"<S>", "<S,INITIAL>", ""}} {
		text := fmt.Sprintf("%%option noyywrap\n%%x S R\n%%{\nenum { END, T1, T2, T3 };\n%%}\n%%%%\ns BEGIN(S);\nr BEGIN(R);\ni ;\n"+
			"%s<<EOF>> return T1;\n%s<<EOF>> return T2;\n%s<<EOF>> return T3;\n%%%%\n", modes[0], modes[1], modes[2]) +
			`int main(int n, char **args) { yy_scan_string(args[1]); printf("T%d", yylex()); }`
		dir := testenv.WriteFiles(t, map[string]string{"t.l": text})
		program := builtByFlex(t, dir)

		spec, compiled := imported(t, text)
		for _, input := range []string{"i", "s", "r"} {
			got := ""
			for token := range compiled.Scan([]byte(input), lexer.DFA) {
				got += compiled.Spec.Tokens[token.Kind].Name
			}
			if want := testenv.Run(t, dir, program, input); got != want {
				t.Errorf("%q ends in %s, want %s\n%s\n%s", input, got, want, text, spec)
			}
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add("%x S\nd [0-9]{-}[1]\n%%\n^a|\"b\"/{d}+ { BEGIN S; return 'a'; }\n<S>{\n. return *yytext;\n}\n<<EOF>> return 0;\n%%\nint x;")
	f.Add("%yyc c\n%%\n(?x: a b ) |\n[a-z]+\n\treturn W // c\n")
	f.Add("%%\n. ;\n<<EOF>> return A;\n<<EOF>> return B;\n")
	f.Fuzz(func(t *testing.T, text string) {
		spec, diags := flex.Convert(diag.NewFile("t.l", text))
		if (spec == "") != diags.HasErrors() {
			t.Fatalf("the result does not fit the diagnostics: %v", diags.Err())
		}
		if spec == "" {
			return
		}
		_, diags = lexer.Compile(diag.NewFile("t.l", spec))
		for _, d := range diags {
			if d.Severity == diag.Error && !strings.HasSuffix(string(d.Code), "too-large") {
				t.Fatalf("%v\n%s", d, spec)
			}
		}
	})
}
