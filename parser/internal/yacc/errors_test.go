package yacc_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/parser/internal/yacc"
)

// Each faulty grammar is followed by all that is said of it.
var faults = [][]string{
	{"",
		"1:1: error: the file ends before any rules (put a line with %% between the declarations and the rules)"},
	{"%token A\n",
		"2:1: error: the file ends before any rules (put a line with %% between the declarations and the rules)"},
	{"%token A\n%%\n",
		"2:1: error: the grammar has no rules after %%"},
	{"%token A\ns: A;\nt: A;",
		"2:1: error: the rule for s stands among the declarations (put a line with %% before the first rule)"},
	{"%tokn A\n%lfet B\n%%\ns: A %prce B",
		"1:1: error: unknown directive %tokn (did you mean %token?)",
		"2:1: error: unknown directive %lfet (did you mean %left?)",
		"4:6: error: unknown directive %prce (did you mean %prec?)"},
	{"%start\n%expect x\n%union\n%thread 'x'\n%%\ns:",
		"1:1: error: %start needs a name",
		"2:1: error: %expect needs a number",
		"3:1: error: %union needs its fields in braces",
		"4:1: error: %thread needs a name"},
	{"%token A ? B\n%token 5\n%%\ns:",
		"1:10: error: unexpected '?' among the declarations",
		"2:8: error: unexpected 5 among the declarations"},
	{"%thread a\n%thread b\n%%\ns: x %prec A %prec B",
		"2:1: error: %thread is given twice",
		"4:14: error: %prec is given twice"},
	{"%%\ns: a + b\n| c = d\n| e ) ;\nt: f }",
		"2:6: error: unexpected '+' after a blank (a character that is a token needs quotes, '+'; an operator comes straight after its symbol, as in x+)",
		"3:5: error: unexpected '=' among the rules (a character that is a token needs quotes: '=')",
		"4:5: error: unexpected ')' among the rules (a character that is a token needs quotes: ')')",
		"5:6: error: unexpected '}' among the rules"},
	{"%%\ns a;\nt: b;\nu -> c;",
		"2:1: error: unexpected s: a rule starts with its name and a colon (write s:)",
		"4:1: error: unexpected u: a rule starts with its name and a colon (write u:)"},
	{"%%\ns: %choose(a | b)\nt: (a b\nu: a <int> b",
		"2:4: error: %choose needs a function and its candidates in brackets, as in %choose(f, a | b)",
		"3:4: error: this ( has no closing ) (close it; a bracket that is a token needs quotes: '(')",
		"4:6: error: a type in a rule needs an action after it (give a symbol its type with %type)"},
	{"%%\n| a;",
		"2:1: error: unexpected '|': a rule starts with its name and a colon"},
	{"%%\n'a': b;",
		"2:1: error: unexpected 'a': a rule starts with its name and a colon"},
	{"%%\ns: a %prec;",
		"2:6: error: %prec needs a token"},
	{"%%\ns: a;\n%thread t\n%{ x %}\nt: b",
		"3:1: error: %thread belongs before the first %%"},
	{"%%\ns: a;\n%token B\nt: b",
		"3:1: error: a declaration among the rules must end with a semicolon (move it before the first %%)"},
	{"%%\ns: a { if x { }\nt: b { }",
		"2:6: error: this { has no closing }"},
	{"%{ package p\n%%\ns:",
		"1:1: error: this %{ has no closing %}"},
	{"%%\ns: a /* b",
		"2:6: error: this /* has no closing */"},
	{"%%\ns: a { /* b }",
		"2:8: error: this /* has no closing */"},
	{"%type <x s\n%%\ns: 'a\n| \"b\n| 'ab' | '' | '\\0'",
		"1:7: error: this < has no closing > on its line",
		"3:4: error: this ' has no closing ' on its line",
		"4:3: error: this \" has no closing \" on its line",
		"5:3: error: 'ab' is not one character (declare a token with a name, and give it a string as its alias)",
		"5:10: error: '' is not one character (declare a token with a name, and give it a string as its alias)",
		"5:15: error: '\\0' cannot be a token: a lexer returns 0 at the end of input"},
	{"%%\ns: ‘a’ | \u200b | \xff",
		"2:4: error: unexpected ‘ (write a straight quote, ' or \")",
		"2:8: error: unexpected ’ (write a straight quote, ' or \")",
		"2:14: error: unexpected character U+200B",
		"2:20: error: this is not UTF-8 text (save the grammar as UTF-8)"},
	{"%%\ns: { $<x> } | { $<x }",
		"2:6: error: $<x> needs $, a number or a name after it",
		"2:17: error: this $< has no closing > on its line"},
	{"%%\ns: a %empty",
		"2:6: error: %empty marks a rule that is not empty"},
	{"%token A 99999999999 B 1x\n%%\ns:",
		"1:10: error: 99999999999 is not a number from 0 to 2147483647",
		"1:24: error: 1x is not a number from 0 to 2147483647"},
	{"%%\ns: \x00",
		"2:4: error: this is not a text file: it holds a NUL byte (save the grammar as UTF-8)"},
	{"%define lr.type canonical-lr\n%glr-parser\n%%\ns:",
		"1:1: warning: %define lr.type canonical-lr is ignored: weft builds LALR(1) tables; %define lr.type ielr gives a parser that accepts the same sentences as Bison's"},
	{"%union {}\n%token PLUS \"+\"\n%%\ns: \"+\"",
		"2:13: warning: \"+\" is a token of its own here, as in goyacc, and no alias of PLUS (write the character in single quotes, or use PLUS in its place everywhere else)"},
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		_, diags := yacc.Parse(diag.NewFile("g.y", test[0]))
		if got, want := grammartest.Messages(diags), test[1:]; strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Errorf("%q:\n got %q\nwant %q", test[0], got, want)
		}
	}
}

func TestGarbageGetsFewErrors(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	garbage := make([]byte, 1<<16)
	for i := range garbage {
		garbage[i] = byte(1 + random.IntN(255))
	}
	for _, text := range []string{string(garbage), "%%\n" + strings.Repeat("s: a + b;\n", 5000)} {
		if _, diags := yacc.Parse(diag.NewFile("g.y", text)); len(diags) == 0 || len(diags) > 20 {
			t.Errorf("%d diagnostics for %.20q", len(diags), text)
		}
	}
}

func TestTokenLimit(t *testing.T) {
	_, diags := yacc.Parse(diag.NewFile("g.y", "%%\ns: a"+strings.Repeat(";", yacc.MaxTokens)))
	if len(diags) != 1 || !strings.Contains(diags[0].Message, fmt.Sprint(yacc.MaxTokens)) {
		t.Errorf("got %v", diags)
	}
}

// FuzzParse takes what it reads on to an automaton, since the later stages trust the tree.
func FuzzParse(f *testing.F) {
	f.Add(everyDirective)
	f.Add("%token A\n%import t\n%soft A\n%label p \"p\"\n%%\ns: p(A[x]+, (s | ',' -> K)?) {} %longest(u | t)* i\np(a, b): sep(a, b) %choose(f, u | p(b, a))\nu: A\n%inline i: A %prec A | ;")
	f.Add("%token A \"a\" END 0\n%import t\n%left A t\n%%\ns: s A s {$1} | t {} %any | %invisible END | error | ;")
	for _, test := range faults {
		f.Add(test[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		automaton, diags := grammartest.Compile("g.y", text)
		if (automaton == nil) != diags.HasErrors() {
			t.Fatalf("the automaton is %v, with %v", automaton, diags)
		}
		if automaton != nil {
			automaton.Opening(0)
			diags.Merge(automaton.CheckConflicts(diag.Warning))
		}
		for _, d := range diags {
			if span := d.Span; !span.IsValid() || span.Start > span.End || span.End > len(text) {
				t.Fatalf("%q has no place in the text: %+v", d.Message, span)
			}
		}
	})
}
