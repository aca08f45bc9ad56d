package goyacc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen/internal/goyacc"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// listed returns each diagnostic's code and the text that it points at.
func listed(diags diag.List) string {
	var list []string
	for _, d := range diags {
		list = append(list, fmt.Sprint(d.Code, " ", d.Span.Text()))
	}
	return strings.Join(list, ", ")
}

func TestDiagnostics(t *testing.T) {
	for _, test := range []struct{ grammar, want string }{
		{"%%\ns: list { f($<line>1) }; list: | list 'i'", "stale-value $<line>1"},
		{"%%\ns: a { f($<line>$) }; a: b 'x' {}; b: | 'i'", "stale-value $<line>$"},
		{"%%\ns: 'a' { f($<line>$) } 'b'", "stale-value $<line>$"},
		{"%type <line> mark\n%%\ns: 'a' mark { f($2) }; mark:", "stale-value $2"},
		{"%%\ns: list { f($<line>1) }; list: { $<line>$ = $<line>0 } | list 'i'", ""},
		{"%%\ns: a { f($<line>1) }; a: b { if x { $<line>$ = 1 } else { $<line>$ = 2 } }; b:", ""},
		{"%type <n> count\n%%\ns: count { f($1) }; count: | count 'i' { $$++ }", ""},
		{"%%\ns: 'a' list { f($<line>1) }; list: | list 'i'", ""},

		{"%%\ns: 'a' { yylex.AppendError(yylex.Errorf(``)); parser.result = $<n>1; f(@1) }", "other-generator yylex"},
		{"%token A \"an a\"\n%%\ns: A { parser.start(&yyS[yypt]) }", "other-generator parser"},
		{"%%\ns: 'a' { parser.start(&yyS[yypt]); yylex.Error(``) }", ""},
		{"%%\ns: 'a' { yylex := yylex.(*lexer); yylex.Errorf(``) }", ""},

		{"%define parse.max-depth 0\n%define parse.max-errors few\n%%\ns: 'a'", "bad-number parse.max-depth, bad-number parse.max-errors"},
		{"%token len a.b\n%%\ns: len a.b", "bad-token-name len, bad-token-name a.b"},
	} {
		_, diags := goyacc.Generate(grammartest.Build(t, "%union { line, n int }\n"+test.grammar), goyacc.Options{Prefix: "yy"})
		if got := listed(diags); got != test.want {
			t.Errorf("%s\ngot %q, want %q", test.grammar, got, test.want)
		}
	}
}

func TestCheckSpeed(t *testing.T) {
	for action, want := range map[string]string{
		"f(&$<n>1, func() { $<n>$++ })":       "",
		"f(yyS[yypt].n, &yyVAL.n, yyp)":       "",
		"f(&yyS[yypt])":                       "whole-values yyS",
		"$$.n = 1":                            "whole-values $$",
		"calclex.(*lexer).take(calcVAL)":      "whole-values calcVAL",
		"f(yyrcvr.lval.n, yyrcvr.stack[0].n)": "whole-values yyrcvr",
	} {
		if got := listed(goyacc.CheckSpeed(grammartest.Build(t, "%union { n int }\n%%\ns: 'a' { "+action+" }"))); got != want {
			t.Errorf("%s: got %q, want %q", action, got, want)
		}
	}
}

func TestOnlyFieldsThatMayBePointedToAreKept(t *testing.T) {
	for action, want := range map[string]string{
		"f(&$<n>1, $<text>1[1:], &$<list>1[0])":     "n",
		"$<at>$.line = $<at>1.row[0]":               "",
		"$<at>1.Move(); $<node>1.Pos()":             "at node",
		"$<node>$ = &Leaf{}; $<other>1.Pos()":       "",
		"f($<other>1.(*Leaf), $<node>1.Pos())":      "",
		"$<at>$.next = &end; $<at>1.Move()":         "at",
		"f(func() int { return $<n>1 }, yyS[0].at)": "n at",
	} {
		text := "%union { n int; text string; list []int; at Place; node, other Node }\n%%\ns: 'a' { " + action + " }"
		code, _ := goyacc.Generate(grammartest.Build(t, text), goyacc.Options{Prefix: "yy", TablesOnly: true})
		_, fields, found := strings.Cut(string(code), "type _yyKept struct {\n")
		fields, _, _ = strings.Cut(fields, "}")
		var kept []string
		for line := range strings.Lines(fields) {
			kept = append(kept, strings.Fields(line)[0])
		}
		if got := strings.Join(kept, " "); !found || got != want {
			t.Errorf("%s: kept %q, want %q", action, got, want)
		}
	}
}
