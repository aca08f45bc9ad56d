package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser"
)

const tokens = "%token A B C D\n"

// compile reads a grammar with the tokens A to D. One without %% has only rules.
func compile(text string) (*lr.Grammar, diag.List) {
	if !strings.Contains(text, "%%") {
		text = "%% " + text
	}
	tree, diags := parser.Grammar(diag.NewFile("g.y", tokens+text))
	if diags.HasErrors() {
		return nil, diags
	}
	return lr.NewGrammar(tree)
}

// dump shows each symbol with its field in brackets, and with ~ if it is a separator.
func dump(g *lr.Grammar) string {
	var text strings.Builder
	for id, rule := range g.Rules[1 : len(g.Rules)+1-len(g.Starts)] {
		if id > 0 && rule.LHS == g.Rules[id].LHS {
			text.WriteString(" |")
		} else {
			text.WriteString("; " + g.Symbols[rule.LHS].Name + ":")
		}
		for i, part := range rule.Parts() {
			text.WriteString(" " + g.Symbols[rule.RHS[i]].Name)
			if part.Separator {
				text.WriteString("~")
			}
			if part.Field.Text != "" {
				text.WriteString("[" + part.Field.Text + "]")
			}
		}
		if rule.Node.Text != "" {
			text.WriteString(" -> " + rule.Node.Text)
		}
	}
	for _, start := range g.Starts[1:] {
		text.WriteString(" // " + start.Name)
	}
	return text.String()[len("; "):]
}

func TestPlainRules(t *testing.T) {
	for _, test := range [][2]string{
		{"s: A? (B | C)", "s: B | C | A B | A C"},
		{"s: A* B A+", "s: B A+ | A+ B A+; A+: A | A+ A"},
		{"s: (A B?)+", "s: (A B?)+; (A B?)+: A | A B | (A B?)+ A | (A B?)+ A B"},
		{`s: sep(A, ',') B sep1(A, ",")`, "s: B sep1(A, ',') | sep1(A, ',') B sep1(A, ','); sep1(A, ','): A | sep1(A, ',') ','~ A"},
		{"s: sep1(A '=' B, C)", "s: sep1((A '=' B), C); sep1((A '=' B), C): A '='~ B | sep1((A '=' B), C) C~ A '='~ B"},
		{"s: l(A, B)[n] l(x, s): x | l(x, s) s ';' x", "s: l(A, B)[n]; l(A, B): A | l(A, B) B~ ';'~ A"},
		{"s: sep(A, B) sep1(A, B) sep1(x, s): s x", "s: sep1(A, B) | sep1(A, B) sep1(A, B); sep1(A, B): B A; sep1(A, B): A | sep1(A, B) B~ A"},
		{"s: sep(A) sep(x): x x", "s: sep(A); sep(A): A A"},
		{"s: p(A, B?) p(k, v): k '=' v", "s: p(A, B?); p(A, B?): A '='~ | A '=' B"},
		{"s: e(A) e(x): x | e(x) '+' x | '(' e(B) ')'", "s: e(A); e(A): A | e(A) '+' A | '(' e(B) ')'; e(B): B | e(B) '+' B | '(' e(B) ')'"},
		{"s: twice(p, A) twice(f, x): f(f(x)) %inline p(x): B x", "s: twice(p, A); twice(p, A): B B A"},
		{"%inline op %% s: A op B op: '+' | '-' C", "s: A '+' B | A '-' C B"},
		{"%inline op: '+' s: op", "s: '+'"},
		{"s: A {} B? {} C", "{...}:; {...}:; s: A {...} {...} C; {...}:; s: A {...} B {...} C"},

		{"s: A[a] ('+' | '-')[op] (\"else\" B)?[b]->S", `s: A[a] '+'[op] -> S | A[a] '+'[op] "else"~ B[b] -> S | A[a] '-'[op] -> S | A[a] '-'[op] "else"~ B[b] -> S`},
		{"s: (A[a] B C)[x]", "s: A[a] B[x] C[x]"},
		{"s: A[a]* B A+[b]", "s: B A+[b] | A+[a] B A+[b]; A+: A | A+ A"},
		{"s: (',' A)+[a] '.'+", "s: (',' A)+[a] '.'+; '.'+: '.' | '.'+ '.'; (',' A)+: ','~ A | (',' A)+ ','~ A"},
		{"s: (A -> X | B) C", "s: (A -> X | B) C; (A -> X | B): A -> X | B"},
		{"s: n %inline n: A -> X | B", "s: A -> X | B"},

		{"s: (%sameline A)?[x] !(B | C D)", "s: !(B | C D)~ | %sameline~ A[x] !(B | C D)~; !(B | C D):; %sameline:"},
		{"s: (';' %newline)+ (';' (%newline | &A))[x]", "s: (';' %newline)+ ';'[x] %newline~ | (';' %newline)+ ';'[x] &A~; &A:; (';' %newline)+: ';' %newline~ | (';' %newline)+ ';' %newline~; %newline:"},
		{"s: ~A[x] ~(B | A) C ~$end", "s: ~A[x] ~(B | A) C ~$end; !(A | B):; ~$end: A | B | ~(B | A); ~(B | A): C | !(A | B)~ %any; ~A: B | ~(B | A)"},
		{"%glr-parser %% s: A? B? C?[c] D? -> S", "s: (C?[c] D?) -> S | B (C?[c] D?) -> S | A (C?[c] D?) -> S | A B (C?[c] D?) -> S; (C?[c] D?): | D | C[c] | C[c] D"},
		{"%flag F G %% s: a a[+F] b[+F, +G] a: A b b: [+F] B | [~F] C | (D | [+G] A)[~G]", "s: a a[+F] b[+F]; b[+F]: B | D; a[+F]: A b[+F]; a: A b; b: C | D"},
		{"%flag F %% s: [~F] A s[+F] | [+F] i+ | B %inline i: [+F] C | D", "s: A s[+F] | B; s[+F]: i[+F]+ | B; i[+F]+: C | D | i[+F]+ C | i[+F]+ D"},
		{"s: %lazy A*[x] B", "s: B | %lazy A+[x] B; %lazy A+: A | %lazy A+ A"},

		{"s: %longest(a | b) C a: A s? b: A B", "s: a C | b C; a: A | A s; b: A B // g.a // g.b"},
		{"%import t %% s: %choose(f, t | p(A))[x] p(x): x", "s: t[x] | p(A)[x]; p(A): A // g.p(A)"},
	} {
		if g, diags := compile(test[0]); len(diags) > 0 {
			t.Errorf("%s: %v", test[0], diags)
		} else if got := dump(g); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestEachOperatorKeepsItsPrecedence(t *testing.T) {
	g, diags := compile("%left '+' %left '*' %left D %% e: A | e ('+' | '*' | '-' %prec D) e | ('*' %prec D) e %prec '+'")
	if g == nil {
		t.Fatal(diags)
	}
	var levels []int
	for id := range lr.RuleID(len(g.Rules)) {
		levels = append(levels, g.RuleLevel(id))
	}
	if got := fmt.Sprint(levels); got != "[0 0 1 2 3 1]" {
		t.Errorf("the levels are %s", got)
	}
}

// None of these has a conflict, and none may have more states than a few for each part.
func TestAutomataStaySmall(t *testing.T) {
	var tokens, commas, named, uses, operators string
	for i := range 200 {
		tokens += fmt.Sprintf(" T%d", i)
		commas += fmt.Sprintf(" (',' T%d)?", i)
		named += fmt.Sprintf(" (T%d A[a%[1]d])?", i)
		uses += fmt.Sprintf(" $a%d", i)
		operators += fmt.Sprintf([]string{" > e T%d e", " > T%d e", " > e T%d", " > e T%d e %%assoc right"}[i%4], i)
	}
	for _, rules := range []string{
		"s: A" + commas + " ',' B",
		"s: A (B" + commas + " ';')* C",
		"s: B" + named + " { use(" + uses + ") }",
		"e: A | '(' e ')'" + operators,
	} {
		g, diags := compile("%token" + tokens + " %% " + rules)
		if g == nil {
			t.Fatalf("%.60s: %v", rules, diags)
		}
		a, _ := lr.Build(g)
		if diags := a.CheckConflicts(diag.Error); len(diags) > 0 || len(a.States) > 200*12 {
			t.Errorf("%.60s: %d states, and %v", rules, len(a.States), diags)
		}
	}
}

func TestConditions(t *testing.T) {
	g, diags := compile(`%left '+' %%
		s: &(A | B C | A D) '+' %newline | &(B C | A) | !p("+") %sameline | !('+' $end?) '+' %adjacent
		%inline p(x): x`)
	if g == nil {
		t.Fatal(diags)
	}
	var got []string
	for _, symbol := range g.Symbols {
		if symbol.Condition != nil {
			got = append(got, fmt.Sprint(symbol.Name, *symbol.Condition))
		}
	}
	const want = `&(A | B C | A D){2 false [[3] [4 5]]} %newline{0 false []} !p("+"){2 true [[7]]} %sameline{0 true []} %adjacent{1 false []}`
	if got := strings.Join(got, " "); got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

// Each rule is shown with its rank, its picks, and + if it extends its left side or - if it does so lazily.
func TestOrders(t *testing.T) {
	for _, test := range [][2]string{
		{"s: A s (B s)? | C", "s: A s 1 [{2 1}]; s: A s B s 1 [{2 0}]; s: C 3 []"},
		{"s: (A | B C?) D", "s: A D 1 [{0 0}]; s: B D 1 [{0 1} {1 1}]; s: B C D 1 [{0 1} {1 0}]"},
		{"s: A %dprec 1 | B %dprec 2 | (C | D %dprec 1)", "s: A 1 []; s: B 0 []; s: C 3 [{0 1}]; s: D 3 [{0 0}]"},
		{"s: %lazy A* B+", "s: B+ 1 [{0 0}]; s: %lazy A+ B+ 1 [{0 1}]; B+: B 5 []; B+: B+ B 6 []+; %lazy A+: A 3 []; %lazy A+: %lazy A+ A 4 []-"},
		{"s: t A | B t: s C | u u: D", "s: t A 1 []+; s: B 2 []; t: s C 3 []+; t: u 4 []; u: D 5 []"},
	} {
		g, diags := compile(test[0])
		if g == nil {
			t.Fatal(diags)
		}
		var got []string
		for id, order := range g.Orders()[1:] {
			text := fmt.Sprintf("%s %d %v", g.RuleText(lr.RuleID(id+1)), order.Rank, order.Picks)
			if order.IsLazy {
				text += "-"
			} else if order.Extends {
				text += "+"
			}
			got = append(got, text)
		}
		if got := strings.Join(got, "; "); got != test[1] {
			t.Errorf("%s\n got %s\nwant %s", test[0], got, test[1])
		}
	}
}

func TestDeclarationsReachSymbols(t *testing.T) {
	g, diags := compile(`%soft "let" B %label a "an a" %label p "a p" %label ';' "the end" %% s: %choose(pick, a | p(A)) "let" ';' a: B p(x): x`)
	if g == nil {
		t.Fatal(diags)
	}
	var got []string
	for s, symbol := range g.Symbols {
		if symbol.Label != "" {
			got = append(got, symbol.Name+"="+symbol.Label)
		}
		if chooser, ok := g.Chooser[lr.Sym(s)]; ok {
			got = append(got, fmt.Sprint(chooser.Name, chooser.Index))
		}
	}
	for _, s := range g.Soft {
		got = append(got, g.Symbols[s].Name)
	}
	got = append(got, g.Rules[1].Alternative().String())
	if got, want := strings.Join(got, ", "), `a=an a, pick0, ';'=the end, p(A)=a p, pick1, a=an a, p(A)=a p, "let", B, s: %choose(pick, a | p(A)) "let" ';'`; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestFaults(t *testing.T) {
	doubling := "s: n0 %inline n40: A"
	for i := range 40 {
		doubling += fmt.Sprintf(" %%inline n%d: n%d n%[2]d", i, i+1)
	}
	for _, test := range []struct {
		text string
		code diag.Code
		at   string // the start of what it points at
	}{
		{"s: f(A) f(x): x | f(x+)", "endless-expansion", ""},
		{"s: f(A) f(x): x | f((x x))", "endless-expansion", ""},
		{"s: f(A) f(x): x | f(g(x)) | f(h(x)) g(x): x h(x): x", "endless-expansion", ""},
		{"s: f(A, B) f(x): x", "bad-arguments", "f"},
		{"s: f f(x): x", "bad-arguments", "f"},
		{"s: A(B | C)", "bad-arguments", "A"},
		{"s: sep(A)", "bad-arguments", "sep"},
		{"s: f(A) f(x): x f(x, y): y", "bad-arguments", "f"},
		{"s: f(A, B) f(x, x): x", "redeclared", "x"},
		{"s: A?*", "empty-repeat", "A?"},
		{"s: (%newline | A)+", "empty-repeat", "(%newline"},
		{"%left %newline %% s: A", "bad-condition", "%newline"},
		{"s: [+F] A | B", "bad-flag", "F"},
		{"%flag F %% s: a a: [+F] A", "bad-flag", "a"},
		{"%flag F %% s: [+F] A", "bad-flag", "s"},
		{"%flag F %% s: A ([+F] A)", "bad-flag", "("},
		{"%flag F %% s: p(A) p(x): x[+F]", "bad-flag", "x"},
		{"s: A &s", "bad-condition", "s"},
		{"s: A !(B?)", "bad-condition", "(B?)"},
		{"s: A !(B+)", "bad-condition", "B+"},
		{"s: A &error", "bad-condition", "error"},
		{"s: A &%any", "bad-condition", "%any"},
		{"s: A &B[x]", "bad-condition", "x"},
		{"s: ~(A B)", "bad-condition", "~"},
		{"s: A &E", "undeclared-token", "E"},
		{"s: A & B", "syntax-error", "&"},
		{"s: A !", "syntax-error", "!"},
		{"s: %lazy A", "syntax-error", "%lazy"},
		{"s: A %dprec 1 %dprec 2", "duplicate-setting", "%dprec"},
		{"%start s f %% s: f(A) f(x): x", "bad-start", "f"},
		{"s: e+ e: | A", "empty-repeat", "e"},
		{"s: sep(A*, B?)", "empty-repeat", "A*"},
		{"s:" + strings.Repeat(" (A[a] B)?", 30) + " { $a }", "too-large", "(A[a]"},
		{"s: e %inline e: A > '-' B", "bad-inline", "e"},
		{"s: (A %assoc left)", "syntax-error", "left"},
		{"s: A %assoc up", "syntax-error", "up"},
		{doubling, "too-large", ""},
		{"s: " + strings.Repeat("d(", 40) + "A" + strings.Repeat(")", 40) + " %inline d(x): x x", "too-large", "d("},
		{"s: " + strings.Repeat("(", 60), "too-large", "("},
		{"s: A" + strings.Repeat("?", 60), "too-large", "?"},
		{"s: a %inline a: A a?", "bad-inline", "a"},
		{"s: a %inline a: A {} B", "bad-inline", "{}"},
		{"s: a B %inline a: A -> X", "bad-inline", "a"},
		{"%inline a %% s: A", "bad-inline", "a"},
		{"%start f %% f(x): x", "bad-start", "f"},
		{"s: %longest(A | s)", "bad-contest", "A"},
		{"s: %longest(a A | a) a: A", "bad-contest", "a A"},
		{"s: %longest(a | a) a: A", "bad-contest", "a"},
		{"s: %longest(a | b) a: A", "undefined-symbol", "b"},
		{"%soft s %% s: A", "bad-soft", "s"},
		{"s: A(B) A(x): x", "rule-for-token", "A"},
		{"s: A f(x): x", "unreachable-symbol", "f"},
		{"s: f(E) f(x): x?", "undeclared-token", "E"},
		{"s: (A B t: A", "syntax-error", "("},
		{"s: A[x][y]", "syntax-error", "[y]"},
		{"s: A ->", "syntax-error", "->"},
	} {
		if _, diags := compile(test.text); len(diags) != 1 || diags[0].Code != test.code || !strings.HasPrefix(diags[0].Span.Text(), test.at) {
			t.Errorf("%.80s: got %.300v, want one %s at %s", test.text, diags, test.code, test.at)
		}
	}
}

func ExampleLower() {
	tree, _ := parser.Grammar(diag.NewFile("call.y", "%token NAME\n%%\ncall: NAME '(' sep(NAME, ',') ')'"))
	plain, _ := lower.Lower(tree)
	for _, rule := range plain.Rules {
		fmt.Print(rule.LHS.Text, ":")
		for _, part := range rule.Parts {
			fmt.Print(" ", part.Text)
		}
		fmt.Println()
	}
	// Output:
	// call: NAME '(' ')'
	// call: NAME '(' sep1(NAME, ',') ')'
	// sep1(NAME, ','): NAME
	// sep1(NAME, ','): sep1(NAME, ',') ',' NAME
}
