package antlr

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
	weftparser "github.com/weft-lr/weft/parser"
)

func convert(text string) (*Language, diag.List) {
	return Convert([]*diag.File{diag.NewFile("T.g4", text)}, Options{Open: func(name diag.Span) (_ *diag.File, diags diag.List) {
		diags.Errorf(name, "unreadable-file", "no such file")
		return nil, diags
	}})
}

// Each case has the tokens that ANTLR 4.13's lexer gives. All end with the rule X : . ;
var lexerCases = []struct{ rules, input, want string }{
	{`A : 'a'..'c'+ ; B : [\u0064-\u{66}\-\]]+ ; C : ~('x' | [a-f])  ;`, "abd-]éx", "A«ab» B«d-]» C«é» X«x»"},
	{`A : '\u00e9' 'a' | '\uD83D\uDE00' | [\uD800-\uDBFF] [\uDC00-\uDFFF] ; B : [\u00e0-\u00e5a]+ ;`, "éa😀àa", "A«éa» A«😀» B«àa»"},
	{`A : [\p{uppercase_letter}\p{Script=Greek}]+ ; B : [\P{L}]+ ;`, "Aα12b", "A«Aα» B«12» X«b»"},
	{`options { caseInsensitive = true; } A : 'a' F ; B options { caseInsensitive = false; } : 'b' F ; fragment F : 'f' ;`, "AFbFBf", "A«AF» B«bF» X«B» X«f»"},
	{`A : '<' .*? '>' ;`, "<\n>>", "A«<\n>» X«>»"},
	{`A : 'r'? (S | L) ; fragment S : '"' ~'"'* '"' ; fragment L : '"""' .*? '"""' ;`, `r"""a"b"""""`, `A«r"""a"b"""» A«""»`},
	{`A : '#' .*? ('\n' | EOF) ;`, "#a\n#b", "A«#a\n» A«#b»"},
	{`A : '"' (E | ~["\\])* '"'? ; fragment E : '\\' (. | EOF) ;`, `"\"""a\`, `A«"\""» A«"a\»`},
	{`D : '.' ; A : '.' (' ' | EOF) ;`, ". ..", "A«. » D«.» A«.»"},
	{`A : [0-9]+ ('e' A)* '#'? ;`, "1e2# 3 ", "A«1e2#» X« » A«3» X« »"},
	{`A : D ; fragment D : [0-9] D? | '$' D ;`, "$$12$", "A«$$12» X«$»"},
	{`O : [/*]+ ; A : '/*' (A | .)*? '*/' ;`, "/**a/*b*/*/c", "A«/**a/*b*/*/» X«c»"},
	{`D : '/**' .*? '*/' ; A : '/*' (A | .)*? ('*/' | EOF) ;`, "/**a*//*/*b*/", "D«/**a*/» A«/*/*b*/»"},
	{`L : '(' ; A : [a-z]* P | [a-z]+ ; fragment P : '(' (P | ~[()])* ')' ;`, "f(a(b))g", "A«f(a(b))» A«g»"},
	{`W : [[=a]+ ; A : '[' N ']' ; fragment N : '=' N '=' | '[' .*? ']' ;`, "[=[a]]]=]]", "A«[=[a]]]=]» X«]»"},
	{`A : P '!' ; fragment P : '(' P* ')' ;`, "((()))!", "A«((()))!»"},
	{`A : '<' -> more, pushMode(M) ; Y : ' ' -> skip ; mode M; B : '>' -> type(A), popMode ; C : 'c' -> more ;`, "<c> <>", "A«<c>» A«<>»"},
	{`A : 'a' -> pushMode(M) ; mode M; C : 'a' -> pushMode(M) ; B : 'b' -> popMode, popMode ;`, "aaba", "A«a» C«a» B«b» A«a»"},
	{`A : '{' (A | .)*? '}' -> pushMode(M) ; mode M; B : 'b' -> popMode ;`, "{{}}b{}", "A«{{}}» B«b» A«{}»"},
	{`A : 'a' .*? 'b' | 'ab' 'c'+ ;`, "abccab", "A«abcc» A«ab»"},
	{`A : 'a'+ | 'a' .*? 'b' ;`, "aacb", "A«aa» X«c» X«b»"},
	{`A : 'ab' | 'a' .*? 'c' ;`, "abc", "A«ab» X«c»"},
	{`A : 'a' ('b' | 'c'*?) 'd'* ;`, "abdacd", "A«abd» A«a» X«c» X«d»"},
	{`A : 'a'*? 'b'? ;`, "aab", "X«a» X«a» A«b»"},
	{`W : [a-z]+ ; A : 'a'+ EOF ; B : [ab]+ EOF ;`, "aa-aa", "W«aa» X«-» A«aa»"},
	{`W : [#a-z]+ ; A : '#' .*? (';' | EOF) ;`, "#a;#b", "A«#a;» A«#b»"},
	{`A : 'a' 'b'*? A? ;`, "aaba", "A«aa» X«b» A«a»"},
	{`A : 'a' (. | A)*? 'b' ;`, "aabb", "A«aab» X«b»"},
	{`A : 'a' -> pushMode(M) ; Y : 'b' ; mode M; B : 'b'+ ; E : -> skip, popMode ; mode N;`, "abbaab", "A«a» B«bb» A«a» A«a» B«b»"},
}

func TestTokensAreANTLRs(t *testing.T) {
	for _, c := range lexerCases {
		language, diags := convert("lexer grammar T; " + c.rules + " X : . ;")
		if diags.HasErrors() {
			t.Fatal(diags.Err())
		}
		compiled, diags := lexer.Compile(diag.NewFile("t.l", language.Spec))
		if diags.HasErrors() {
			t.Fatalf("%v\n%s", diags.Err(), language.Spec)
		}
		var got []string
		for token := range compiled.Scan([]byte(c.input), lexer.DFA) {
			name := "error"
			if token.Kind >= 0 {
				name = compiled.Spec.Tokens[token.Kind].Name
			}
			got = append(got, fmt.Sprintf("%s«%s»", name, c.input[token.Start:token.End]))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s\n%s", c.rules, got, c.want, language.Spec)
		}
	}
}

func TestDifferencesFromANTLRGetWarnings(t *testing.T) {
	for rules, want := range map[string]string{
		`O : [/*]+ ; A : '/*' (A | .)*? '*/' ;`:                              `"/**/" does not start with the O "/**/"`,
		`L : '<' ; A : '<' (A | [a-z])* '>' ; B : '<' ' ' ;`:                 `does not start with the`,
		`A : 'ab' (A | .)*? 'ba' ; B : .+ 'c' ;`:                             `does not start with the B`,
		`A : 'a' -> pushMode(M) ; mode M; B : 'bc' ; E : -> skip, popMode ;`: "E changes the mode where it matches no text",
		`A : 'a' -> pushMode(M) ; mode M; B : 'b'* -> popMode ;`:             "B changes the mode where it matches no text",
		`A : 'x' .*? 'a' . . . . . . . . 'b' | 'x' [ab]+ | 'xa' .*? 'c' ;`:   "A may end elsewhere than in ANTLR",
	} {
		if _, diags := convert("lexer grammar T; " + rules); len(diags) != 1 || !strings.Contains(diags[0].Message, want) {
			t.Errorf("%s\n got %v\nwant %s", rules, diags, want)
		}
	}
}

// A quoted token without a rule would win these ties.
func TestQuotedTokensThatTieGetRules(t *testing.T) {
	language, _ := convert(`grammar T; s : ('.' | '(' | ',' | A | B)* ; A : '.' (' ' | EOF) ; B : '(' (B | ~[()])* ')' ;`)
	if !strings.Contains(language.Spec, "%%\n\n\".\"\t'.'\n\"(\"\t'('\n\".") {
		t.Error(language.Spec)
	}
}

// The parser of .g4 files is itself generated, so it shows which names any generated parser has.
func TestTakenNamesAreThoseOfAGeneratedParser(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "syntax/weft.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	names := file.Scope.Objects
	for name := range names {
		isOfThisLanguage := names["Kind"+name] != nil || strings.HasPrefix(name, "Kind") || strings.HasPrefix(name, "Token") && names[name].Kind == ast.Con
		isSupertype := names[name+"Visitor"] != nil || strings.HasSuffix(name, "Visitor")
		if ast.IsExported(name) && !isOfThisLanguage && !isSupertype && !slices.Contains(strings.Fields(generatedNames), name) {
			t.Errorf("generatedNames lacks %s", name)
		}
	}
}

func FuzzConvert(f *testing.F) {
	for _, c := range lexerCases {
		f.Add("lexer grammar T; " + c.rules)
	}
	f.Add("grammar T; /* a */ e[int x] : <assoc=right> e '^' e # P | x+=(A | ~'b')*? {p}? . EOF // c\n | ; A : 'a' ;")
	f.Fuzz(func(t *testing.T, text string) {
		language, diags := convert(text)
		if (language == nil) != diags.HasErrors() {
			t.Fatalf("the result does not fit the diagnostics: %v", diags.Err())
		}
		if language == nil {
			return
		}
		_, diags = lexer.Compile(diag.NewFile("t.l", language.Spec))
		if language.Grammar != "" {
			_, more := weftparser.FormatGrammar(diag.NewFile("t.y", language.Grammar))
			diags.Merge(more)
		}
		for _, d := range diags {
			if d.Severity == diag.Error && !strings.HasSuffix(string(d.Code), "too-large") {
				t.Fatalf("%v\n%s\n%s", d, language.Spec, language.Grammar)
			}
		}
	})
}
