package lexer_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/lexertest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/rt"
)

func Example() {
	l, _ := lexer.Compile(diag.NewFile("sum.l", `%%
[0-9]+  NUMBER
"+"     '+'
" "+    skip`))
	input := []byte("12 + 3")
	for token := range l.Scan(input, lexer.DFA) {
		fmt.Printf("%s %s\n", l.Tokens[token.Kind].Name, input[token.Start:token.End])
	}
	// Output:
	// NUMBER 12
	// '+' +
	// NUMBER 3
}

const semicolons = `%terminator ';' N ')' "++"
%%
[a-z]+         N
[(+]           P
"//".*         COMMENT skip
"/*"(?s:.)*?"*/"  skip
[ \r\n]+       skip`

const blocks = `%layout NL IN DE '(' ')'
%%
[a-z]+       N
\r?\n        NL
#[^\r\n]*    COMMENT skip
[ \t\f]+     skip
\\\r?\n      skip`

const nested = `%x OUT IN
%%
"/*"              more() push(OUT)
<OUT,IN>"/*"      more() push(IN)
<OUT,IN>(?s:.)    more()
<IN>"*/"          more() pop
<OUT>"*/"         C pop
[a-z]+            N`

const closers = `%%
"["(?<level>=*)"["                 LONG until("]"\k<level>"]")
b?r(?<hashes>#*)\"                 RAW until(\"\k<hashes>)
"<<"(?<word>\w+)$                  DOC until(^\k<word>$)
"<<-"\'?(?<word>\w+)\'?[^\r\n]*    DOC until(^[ \t]*\k<word>$)
(?<tag>"$"\w*"$")                  BODY until(\k<tag>)
"{-"                               skip until("-}")
[a-z]                              N
[\r\n]                             skip`

var scans = []struct{ spec, input, want string }{
	{"%%\nin IN\n[a-z]+ W\n\\x20 skip", "in inn i", "IN(in) W(inn) W(i)"},
	{"%%\n[a-z]+ W\nin IN priority(1)", "in", "IN(in)"},
	{"%%\n[a-z]+ W priority(-1)\nin IN", "in", "IN(in)"},
	{"%%\nabc A priority(9)\n[a-z]+ W", "abcd", "W(abcd)"},
	{"%%\nabcd A\na B\nb|c C", "abc", "B(a) C(b) C(c)"},
	{"d [0-9]\n%%\n{d}+/\"..\" I\n{d}+\".\"{d}* R\n\"..\" D", "1..2.", "I(1) D(..) R(2.)"},
	{"%%\nx*y*/y{1,2}z H\n. C", "xyyyz", "H(xyy) C(y) C(z)"},
	{"%%\na?/ab H\n. C", "ab", "C(a) C(b)"},
	{"%%\né+/é{1,2}世 H\n. C", "ééé世", "H(éé) C(é) C(世)"},
	{"%%\n^a S\na$ E\na A\n\\n skip", "aaa\naa\r\naaa", "S(a) A(a) E(a) S(a) E(a) !(\r) S(a) A(a) E(a)"},
	{"%%\na$b^ A", "a$b^", "A(a$b^)"},
	{"two ab|cd\n%%\n{two}+ A", "abcdab", "A(abcdab)"},
	{"w if\n%%\n(?i:{w}) I\n{w}x X", "IFifx", "I(IF) X(ifx)"},
	{"%option case-insensitive\n%%\nök O\n(?-i:z) Z\n[^a] N", "ÖKzZA", "O(ÖK) Z(z) N(Z) !(A)"},
	{"%%\n(?i:k) K", "\u212a", "!(\u212a)"},
	{"%%\n[]a-]+ A\n[[:upper:]\\d]+ B\n[^[:^space:]] skip", "]-a A1", "A(]-a) B(A1)"},
	{"%%\n\\101\\x42\\u0043\\x{44}\\0\\e A", "ABCD\x00\x1b", "A(ABCD\x00\x1b)"},
	{"%%\n\\u00e9 A", "é\xe9", "A(é) !(\xe9)"},
	{"%option bytes\n%%\n\\xe9 A\né+ B\n(?u:\\pL) L", "\xe9éé世\xc3", "A(\xe9) B(éé) L(世) !(\xc3)"},
	{"%%\n(?s:.)+ A", "a\n\xc0\x80\xed\xa0\x80b", "A(a\n) !(\xc0) !(\x80) !(\xed) !(\xa0) !(\x80) A(b)"},
	{"%%\n#.* NOTE skip\n\\\"[a-z]*\\\" S\n\\\"[a-z]* error(\"open\")\n\\n skip", "\"a\"#b\n\"c", `S("a") open("c)`},
	{"%%\na A", "\ufeffa\ufeff", "A(a) !(\ufeff)"},
	{"%%\n^a A", "\ufeffa", "A(a)"},
	{"%%\n. C", "\ufeffa", "C(\ufeff) C(a)"},
	{"%%\n<= L2 stop\n[<=]+ OP", "<=<=<<=", "L2(<=) L2(<=) OP(<<=)"},
	{"%%\n\\d+\\.(?![.]) F\n\\d+\\.\\d F2\n\\d+ I\n\\.\\. D", "1..2.3..4.", "I(1) D(..) F2(2.3) D(..) F(4.)"},
	{"%%\na(?!\\p{Greek}) A\n(?s:.) C", "aαaéa\xcea", "C(a) C(α) A(a) C(é) A(a) !(\xce) A(a)"},
	{"v [aeiou]\n%%\n[a-z]{-}{v}{-}z{+}[0-9]+ C\n. X", "b1cazd", "C(b1c) X(a) X(z) C(d)"},
	{"%%\n\\p{XID_Start}\\p{XID_Continue}* ID\n. X", "é·1 ℘\u037a\u0e33a\u0e33", "ID(é·1) X( ) ID(℘) X(\u037a) X(\u0e33) ID(a\u0e33)"},
	{"%%\n<.*?> T\n[a-z] C", "<a>b<c>", "T(<a>) C(b) T(<c>)"},
	{"%%\n(a|ab)c?? A\n. C", "abac", "A(a) C(b) A(a) C(c)"},
	{"%%\na A\n<<EOF>> END", "a", "A(a) END()"},
	{"%x S\n%%\n<*>a A push(S)\n<S><<EOF>> CLOSE pop\n<<EOF>> END", "aa", "A(a) A(a) CLOSE() CLOSE() END()"},
	{"%x S\n%%\n<*>a A push(S)\n<S><<EOF>> error(\"open\")", "aa", "A(a) A(a) open()"},
	{"%x S\n%%\n<*>a A push(S)\n<S><<EOF>> skip", "aa", "A(a) A(a)"},
	{"%x S\n%%\n<*>a A begin(S)", "aa", "A(a) A(a)"},
	{semicolons, "a\n\n(b)\r\n+\nc++ // d\ne;\nf", "N(a) ';'() P(() N(b) ')'()) ';'() P(+) N(c) \"++\"(++) ';'() N(e) ';'(;) N(f) ';'()"},
	{semicolons, "a /* */ b /*\n*/ c ?\n", "N(a) N(b) ';'() N(c) !(?) ';'()"},
	{blocks, "a\n b\n\n  # c\n  d\ne", "N(a) NL(\n) IN() N(b) NL(\n) IN() N(d) NL(\n) DE() DE() N(e) NL()"},
	{blocks, "\ufeffa\r\n\tb (\r\nc\r\n) \\\r\n d\r\n \f\te", "N(a) NL(\r\n) IN() N(b) '('(() N(c) ')'()) N(d) NL(\r\n) N(e) NL() DE()"},
	{blocks, "a\n  \\\n     b\n\\\n  c\n  # d", "N(a) NL(\n) IN() N(b) NL(\n) N(c) NL(\n) DE()"},
	{blocks, "a\n  b\n c\n  d\n", "N(a) NL(\n) IN() N(b) NL(\n) dedent?() N(c) NL(\n) N(d) NL(\n) DE()"},
	{blocks, "a\n\tb\n        c\n", "N(a) NL(\n) IN() N(b) NL(\n) tabs?() N(c) NL(\n) DE()"},
	{blocks, "\n  \n# a", ""},
	{nested, "a/* b /* c */ */d", "N(a) C(/* b /* c */ */) N(d)"},
	{nested, "a/* /* */", "N(a) Unclosed(/* /* */)"},
	{nested + "\n<IN><<EOF>> more() pop\n<OUT><<EOF>> C pop", "/* /* b", "C(/* /* b)"},
	{"%%\n@ more()\n[a-z]+ N\n!  error(\"bang\")\n\" \" skip", "@@a @ b@!@?c@", "N(@@a) N(b) bang(@!) !(@?) N(c) Unclosed(@)"},
	{"%terminator ';' N\n%%\n[a-z] N\n\"{\"\\n more()\n\"}\" C skip\n\\n skip", "a{\n}b", "N(a) ';'() N(b) ';'()"},
	{blocks + "\n@ more()\n<<EOF>> END", "a\n @b\n@", "N(a) NL(\n) IN() N(@b) NL(\n) DE() END(@) NL()"},
	{"%%\n#.*(\\n|\\z) C\n. X", "#a\n#b", "C(#a\n) C(#b)"},
	{"%%\n<(?s:.)*?(>|\\z) T\n. X", "<a>b<c", "T(<a>) X(b) T(<c)"},
	{"%%\nab\\z L\n[ab] X", "abab", "X(a) X(b) L(ab)"},
	{"%x M\n%%\n<*>a A push(INITIAL)\nb B pop pop\nc C pop begin(M)\n<M>d D", "aababcd", "A(a) A(a) B(b) A(a) pop(b) C(c) D(d)"},
	{"%%\n\\A#.* F\n^# L\n(?s:.) C", "\ufeff#a\n##", "C(\ufeff) C(#) C(a) C(\n) L(#) C(#)"},
	{"%%\n\\A#.* F\n^# L\n[#\\n] C", "\ufeff#a\n##", "F(#a) C(\n) L(#) C(#)"},
	{closers, "[==[ ]] ]=] ]===]==]x[[]]", "LONG([==[ ]] ]=] ]===]==]) N(x) LONG([[]])"},
	{closers, "x[=[ ]]", "N(x) closer?([=[ ]])"},
	{closers, `r"a"br##"a"#"###`, `RAW(r"a") RAW(br##"a"#"##) !(#)`},
	{closers, "<<E\nE\n<<-'EE' x\r\n EE x\r\nEEE\r\n\tEE\r\n<<A\n A\nA", "DOC(<<E\nE) DOC(<<-'EE' x\r\n EE x\r\nEEE\r\n\tEE) DOC(<<A\n A\nA)"},
	{closers, "$$a$b$$$b$$$$b$", "BODY($$a$b$$) BODY($b$$$$b$)"},
	{closers, "{- a -}x", "N(x)"},
	{"%%\n<= L\na |\nb AB", "<=ab", "L(<=) AB(a) AB(b)"},
	{"%s S\n%x X\n%%\n<S>a SA\na A\n<*>s skip begin(S)\n<S,X>x skip begin(X)", "asaxa", "A(a) SA(a) !(a)"},
	{"%%\n\\( L push(INITIAL)\n\\) skip pop", "(()))(", "L(() L(() pop()) L(() Unclosed()"},
	{"/* a\n%% */ // b\nd 0 /* c\n */\n%%\n  /* d */ {d} D // e\n\n%%\n/* f */\n", "0", "D(0)"},
}

func TestScan(t *testing.T) {
	for _, c := range scans {
		l := compile(t, c.spec)
		for _, engine := range engines {
			var got []string
			for token := range l.Scan([]byte(c.input), engine) {
				got = append(got, kindName(l, token, "!", "pop")+"("+c.input[token.Start:token.End]+")")
			}
			if got := strings.Join(got, " "); got != c.want {
				t.Errorf("%s\n%s on %q: got %q, want %q", c.spec, engine, c.input, got, c.want)
			}
		}
	}
}

func kindName(l *lexer.Lexer, token lexer.Lexeme, noMatch, badPop string) string {
	switch token.Kind {
	case rt.Unclosed:
		return lexertest.Unclosed
	case rt.NoCloser:
		return "closer?"
	case rt.BadDedent:
		return "dedent?"
	case rt.MixedTabs:
		return "tabs?"
	case rt.NoMatch:
		return noMatch
	case rt.BadPop:
		return badPop
	}
	if token.Kind < 0 {
		return l.Messages[rt.FirstMessage-token.Kind]
	}
	return l.Tokens[token.Kind].Name
}

func TestSamples(t *testing.T) {
	l := compile(t, `%layout NL IN DE '(' ')'
%x S K
%%
x|if           KEY
[\pL_]\w*      NAME TYPE call(f)
\d+            INT
\d+\.\d+       FLOAT
\"[^"]*\"      STRING
"<"            OPEN push(S)
<S>[^>]+/">"   TEXT
\r?\n          NL
" "            skip
"["(?<n>=+)"[" LONG until("]"\k<n>"]")
"{"            more() push(K)
<K>"}"         BRACED pop`)
	var got []string
	for i, token := range l.Tokens {
		got = append(got, token.Name+"="+l.Sample(i))
	}
	const want = "KEY=x NAME=y TYPE=y INT=0 FLOAT=0.0 STRING=\"\" OPEN=< TEXT=x NL=\n LONG=[=[]=] BRACED={} IN= DE= '('=( ')'=)"
	if got := strings.Join(got, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !l.SkipsSpace() || compile(t, "%%\n. C").SkipsSpace() {
		t.Error("SkipsSpace is wrong")
	}
}

func TestUnicodeClassesOnEveryCodePoint(t *testing.T) {
	l := compile(t, "%%\n\\p{Lu} UPPER\n\\pL LETTER\n[\\pN\\p{Greek}] MIXED\n(?s:.) OTHER")
	var input []byte
	for r := range rune(unicode.MaxRune + 1) {
		if utf8.ValidRune(r) {
			input = utf8.AppendRune(input, r)
		}
	}
	for token := range l.Scan(input, lexer.DFA) {
		r, size := utf8.DecodeRune(input[token.Start:])
		want := 3
		switch {
		case unicode.Is(unicode.Lu, r):
			want = 0
		case unicode.IsLetter(r):
			want = 1
		case unicode.In(r, unicode.N, unicode.Greek):
			want = 2
		}
		if token.Kind != want || token.End != token.Start+size {
			t.Fatalf("%U gives %v, want kind %d", r, token, want)
		}
	}
}

var faults = []struct{ spec, want string }{
	{"%%\n[a-z]+ W priority(1)\nif|x+ K priority(1)", `3 error ambiguous-rules: K and W both match "x" at priority 1`},
	{"%%\n[é-ü] A priority(0)\n[^a] B priority(0)", `3 error ambiguous-rules: B and A both match "é" at priority 0`},
	{"%%\n[a-z]+ W priority(1)\nif|0 W priority(1)\n1 A priority(1)", ""},
	{"%x M\n%%\na A push(M) priority(1)\n<M>a B priority(1)", ""},
	{"%%\n[a-z]+ W\nif IF", "3 warning unreachable-rule: the rule for IF can never win"},
	{"%%\na A\nb B\n[ab] C", "4 warning unreachable-rule: the rule for C can never win"},
	{"%%\n[ab]+ W\na{1,2}/b{1,2} H", "3 warning unreachable-rule: the rule for H can never win"},
	{"%%\n\"\" E", "2 warning unreachable-rule"},
	{"%%\na A stop\nab B", "3 warning unreachable-rule: the rule for B can never win"},
	{"%%\na(?!b) A\na B", ""},
	{"%terminator '\\n' A\n%%\na A\n[ \\n]+ skip", ""},
	{"%terminator ';' '#'\n%%\n#.*|\\n skip", "1 warning skipped-literal"},
	{"%%\na* A", "2 warning empty-match"},
	{"%%\nb?a/[ac]+b A", "2 warning unbounded-context"},
	{"%%\n[a-z]+/\\s*\\(a A", ""},
	{"%x M\n%%\na A push(M)", "1 warning empty-mode"},
	{"%%\na\\zb A", "2 error bad-pattern"},
	{"%%\n(a|\\z)+ A", "2 error bad-pattern"},
	{"%%\na\\z A", ""},
	{"%%\n<.*?(>|\\z) A", ""},
	{"%%\na A more()", "2 error syntax-error"},
	{"%%\n<<EOF>> more()", "2 error bad-end-rule"},
	{"%%\na(?<n>b)* A until(\\k<n>)", "2 error bad-closer"},
	{"%%\na A until(b+)", "2 error bad-closer"},
	{"%%\na A until(b$)", "2 error bad-closer"},
	{"%%\na A until()", "2 error bad-closer"},
	{"%%\n(?<n>a\\n) A until(^\\k<n>)", "2 error bad-closer"},
	{"%%\n(?<n>a)\\k<n> A", "2 error bad-pattern"},
	{closers, ""},
	{"%x M\n%%\na A\n<M>b B push(M)", "1 warning unreachable-mode"},
	{"%%\n[a-z]+ W\n[01]*0[01]{24} BITS\n. C", "3 error lexer-too-large: the rule for BITS makes the DFA too large"},
	{"%%\na A\n(b?){30000}c B", "3 error lexer-too-large"},
	{"%%\na A\n\\pL{5000} B", "3 error lexer-too-large"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		l, diags := lexer.Compile(diag.NewFile("t.l", c.spec))
		got := ""
		for _, d := range diags {
			got += fmt.Sprintf("%d %s %s: %s", d.Span.Line(), d.Severity, d.Code, d.Message)
		}
		if !strings.HasPrefix(got, c.want) || len(diags) != min(len(c.want), 1) || (l == nil) != diags.HasErrors() {
			t.Errorf("%s\n got %s\nwant %s", c.spec, got, c.want)
		}
	}
}

func TestCorpus(t *testing.T) {
	specs := testenv.CorpusFiles(t, "cases/lexer/*.l")
	for _, path := range specs {
		l, stem := compile(t, testenv.ReadFile(t, path)), strings.TrimSuffix(path, ".l")
		file := diag.NewFile("input", testenv.ReadFile(t, stem+".txt"))
		for _, engine := range engines {
			got := ""
			for token := range l.Scan([]byte(file.Text), engine) {
				line, column := file.Position(token.Start)
				got += fmt.Sprintf("%d:%d %s %q\n", line, column, kindName(l, token, "!", "!"), file.Text[token.Start:token.End])
			}
			if want := testenv.ReadFile(t, stem+".tokens"); got != want {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", path, engine, got, want)
			}
		}
	}
}

func FuzzCompileAndScan(f *testing.F) {
	for _, c := range scans {
		f.Add(c.spec, []byte(c.input))
	}
	f.Fuzz(func(t *testing.T, text string, input []byte) {
		l, diags := lexer.Compile(diag.NewFile("t.l", text))
		if (l == nil) != diags.HasErrors() {
			t.Fatalf("the result does not fit the diagnostics: %v", diags.Err())
		}
		if l != nil && list(l, input, lexer.NFA) != list(l, input, lexer.DFA) {
			t.Fatal("the machines disagree")
		}
	})
}
