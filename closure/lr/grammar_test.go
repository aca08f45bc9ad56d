package lr_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// Each grammar is followed by all that is said of it.
var faults = [][]string{
	{"%token NUMBER\n%%\nexpr: NUMBRE | exrp '+' NUMBRE | WORD | other;",
		"3:7: error: undeclared token NUMBRE (did you mean NUMBER?)",
		"3:16: error: exrp is undeclared: it is not a token and has no rules (did you mean expr?)",
		"3:34: error: undeclared token WORD (declare it: %token WORD)",
		"3:41: error: other is undeclared: it is not a token and has no rules (give it a rule, or declare it with %token or %import)"},
	{"%token NUMBER\n%type <n> NUMBR\n%%\ns: NUMBR %prec UMINUS;",
		"4:4: error: undeclared token NUMBR (did you mean NUMBER?)",
		"4:16: warning: UMINUS is not declared, so this rule has no precedence (give it a level with %left, %right, %nonassoc or %precedence)"},
	{"%type <n> lst\n%%\nlist: 'a';",
		"1:11: warning: lst has a type, but is neither a token nor has rules (did you mean list?)"},
	{"%start programme\n%%\nprogram: 'a';",
		"1:8: error: programme is undeclared: it is not a token and has no rules (did you mean program?)"},
	{"%token A\n%start A\n%%\ns: A;",
		"2:8: error: the start symbol A is not a nonterminal"},
	{"%token A\n%import t\n%%\ns: A t; A: 'a' | 'b'; t: 'c'; error: 'd';",
		"4:9: error: A is a token, so it cannot have rules",
		"4:23: error: t is an imported thread, so it cannot have rules",
		"4:31: error: error is a token, so it cannot have rules"},
	{"%%\ns: 'a' %prec s;",
		"2:14: error: %prec needs a token, and s is a nonterminal"},
	{"%left A\n%right A\n%%\ns: A;",
		"2:8: error: A already has a precedence"},
	{"%type <a> s s\n%type <b> s\n%%\ns: 'a';",
		"2:11: warning: s is given the type <b>, but keeps its first, <a>"},
	{"%token A 43 B \"bb\" C \"bb\"\n%%\ns: A '+';",
		"1:22: warning: \"bb\" is already the alias of B, and in rules it means that token",
		"3:6: warning: A and '+' both have the number 43"},
	{"%%\ns: list X;\nlist: list item;\nitem: 'a';",
		"2:9: error: undeclared token X (declare it: %token X)",
		"3:7: error: list can never be finished: each of its rules recurses with no way out (give list a rule that does not lead back to it)"},
	{"%%\ns: 'a' | a;\na: b 'x';\nb: a | c;\nc: c;",
		"5:4: error: c can never be finished: each of its rules recurses with no way out (give c a rule that does not lead back to it)"},
	{"%import t\n%%\ns: 'a';\nu: {} v;\nv: t;",
		"1:9: warning: the thread t is imported but never called",
		"4:1: warning: u cannot be reached from the start symbol s",
		"5:1: warning: v cannot be reached from the start symbol s"},
	{"%token t\n%import t error\n%%\ns: t;",
		"1:8: error: t is an imported thread, so it cannot be a token too (to give it a type, use %type)",
		"2:11: error: error is a token, so it cannot be a thread too"},
	{"%import call\n%contest cal A\n%boundary ';'\n%%\ns: call;",
		"2:10: error: %contest names cal, which is not an imported thread (did you mean call?)",
		"2:14: error: %contest names A, which is not an imported thread (add %import A)",
		"3:11: error: only a thread has a %boundary: this grammar reads to the end of its input (add %thread and a name)"},
	{"%thread t\n%import u\n%boundary u s error SEMI\n%%\ns: u;",
		"3:11: error: %boundary lists tokens of the input, and u is not one",
		"3:13: error: %boundary lists tokens of the input, and s is not one",
		"3:15: error: %boundary lists tokens of the input, and error is not one",
		"3:21: error: undeclared token SEMI (declare it: %token SEMI)"},
	{"%%\ns: $accept;",
		"2:4: error: $accept is undeclared: it is not a token and has no rules (give it a rule, or declare it with %token or %import)"},
	{"%%\ns: a | b;\na: 'x';\nb: 'x';",
		"4:4: warning: this rule is never reduced, since other actions always win: b: 'x'",
		"4:4: warning: 1 reduce/reduce conflict between this rule and the one on line 3, before $end (run weft explain g.y for examples and fixes)"},
	{"%%\ne: e '+' e | 'n';",
		"2:4: warning: 1 shift/reduce conflict between this rule and shifting '+' (run weft explain g.y for examples and fixes)"},
	{"%expect 1\n%%\ne: e '+' e | 'n';"},
	{"%expect 2\n%%\ne: e '+' e | 'n';",
		"1:9: error: the grammar has 1 shift/reduce conflict, but expects 2 (run weft explain g.y, then mend the grammar or write %expect 1)"},
	{"%expect 1\n%%\ne: 'n';",
		"1:9: error: the grammar has 0 shift/reduce conflicts, but expects 1 (run weft explain g.y, then mend the grammar or write %expect 0)"},
	{"%expect 0\n%%\ns: a | b | b 'y';\na: 'x';\nb: 'x';",
		"1:9: error: the grammar has 1 reduce/reduce conflict, but expects 0 (run weft explain g.y, then mend the grammar or write %expect-rr 1)"},
	{"%expect-rr 1\n%%\ns: a | b | b 'y';\na: 'x';\nb: 'x';"},
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		a, diags := grammartest.Compile("g.y", test[0])
		if a != nil {
			diags.Merge(a.CheckConflicts(diag.Warning))
		}
		if got, want := grammartest.Messages(diags), test[1:]; !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", test[0], got, want)
		}
	}
}

func TestConflictsCanBeErrors(t *testing.T) {
	if diags := grammartest.Build(t, "%%\ne: e e | 'n';").CheckConflicts(diag.Error); len(diags) != 1 || !diags.HasErrors() {
		t.Errorf("got %v, want one error", diags)
	}
}

func TestSpellingsOfOneSymbol(t *testing.T) {
	a := grammartest.Build(t, `%left "->" STOP
%token ARROW "->" STOP 0 "end of file" LAST
%%
s: "->" ARROW '\n' '\012' '\12' '\xa' "\n" "other" STOP "end of file" YYEOF;`)
	if got, want := a.RuleText(1), `s: ARROW ARROW '\n' '\n' '\n' '\n' '\n' "other" $end $end $end`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for spelling, want := range map[string]lr.Sym{"ARROW": 3, `"->"`: 3, `'\x0a'`: 5, "STOP": lr.End, `"end of file"`: lr.End, "s": a.Start(), "x": lr.NoSym, "": lr.NoSym} {
		if got := a.Lookup(spelling); got != want {
			t.Errorf("Lookup(%s) = %d, want %d", spelling, got, want)
		}
	}
	if arrow := a.Symbols[3]; arrow.Level != 1 || arrow.Alias != `"->"` || a.Symbols[a.Lookup("LAST")].Code != 57348 {
		t.Errorf("the symbols are %+v", a.Symbols)
	}
}

func TestPrecedenceOfRules(t *testing.T) {
	a := grammartest.Build(t, `%import plain ranked
%type <T> plain
%left '+'
%left ranked
%%
s: s '+' s | s '+' 'x' | s '+' plain %invisible | s '+' ranked | s '+' %prec ranked | ;`)
	var levels []int
	for id := range lr.RuleID(len(a.Rules)) {
		levels = append(levels, a.RuleLevel(id))
	}
	if want := []int{0, 1, 0, 1, 2, 2, 0}; !slices.Equal(levels, want) {
		t.Errorf("the levels are %v, want %v", levels, want)
	}
	if plain := a.Symbols[a.Lookup("plain")]; plain.Kind != lr.Thread || plain.Type.Text != "T" {
		t.Errorf("plain is %+v", plain)
	}
}

func TestMidRuleActions(t *testing.T) {
	a := grammartest.Build(t, "%%\ns: 'a' {one} <T>{two} 'b' {last};")
	var got []string
	for id := lr.RuleID(1); int(id) < len(a.Rules); id++ {
		rule := a.Rules[id]
		got = append(got, fmt.Sprintf("%s %s %d %t <%s>", a.RuleText(id), rule.Action.Span.Text(), rule.Depth, a.IsMidRule(id), a.Symbols[rule.LHS].Type.Text))
	}
	want := []string{"$$1: %empty {one} 1 true <>", "$$2: %empty {two} 2 true <T>", "s: 'a' $$1 $$2 'b' {last} 4 false <>"}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
