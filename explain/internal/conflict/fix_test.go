package conflict_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/parser"
)

var fixGrammars = flag.Int("grammars", 240, "how many random grammars to apply fixes to")

// buildFile returns the automaton of a grammar, or nil after errors.
func buildFile(text string) (*lr.Automaton, diag.List) {
	tree, diags := parser.Grammar(diag.NewFile("test.y", text))
	if diags.HasErrors() {
		return nil, diags
	}
	g, diags := lr.NewGrammar(tree)
	if g == nil {
		return nil, diags
	}
	return lr.Build(g)
}

// TestFixes shows each fix of a grammar's first cause as the lines that differ after its edits.
func TestFixes(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"an operator joins the level of its rule": {
			"%left SUM\n%right POWER\n%%\ne: 'n' | e '+' e %prec SUM | e '^' e %prec POWER",
			[]string{"%left SUM '+' | %right POWER '^'"},
		},
		"an operand joins the level of implicit multiplication": {
			"%left '+'\n%left TIMES\n%right '^'\n%%\ne: 'n' | e '+' e | e e %prec TIMES | e '^' e",
			[]string{"%left TIMES 'n'"},
		},
		"a rule takes the level of its operator": {
			"%right '?'\n%left '+'\n%%\ne: 'n' | e '+' e\n| e '?' e ':' e",
			[]string{"| e '?' e ':' e %prec '?'"},
		},
		"operators of one level need no writing out": {
			"%left '+' '-'\n%left '*'\n%%\ne: 'n' | e '*' e\n| e sign e;\nsign: '+' | '-'",
			[]string{"| e sign e %prec '+';", "%inline sign"},
		},
		"operators of two levels do": {
			"%left '+'\n%left '*'\n%%\ne: 'n' | e sign e; sign: '+' | times; times: '*'",
			[]string{"%inline sign times"},
		},
		"an operator of two nonterminals": {
			"%left '+'\n%%\ns: '=' a | ':' b; a: 'n' | a '+' a | a '&' a; b: 'm' | b '+' b | b '&' b",
			[]string{"%left '&'", "%nonassoc LOOSEST | %right '&' | s: '=' a | ':' b; a: 'n' | a '+' a | a '&' a %prec LOOSEST; b: 'm' | b '+' b | b '&' b %prec LOOSEST"},
		},
		"operators that are nodes": {
			"%left '+'\n%left '*'\n%%\ne: 'n' -> N\n| e ('+' -> Add | '*' -> Mul)[op] e -> Binary",
			[]string{"| e ('+' -> Add)[op] e %prec '+' -> Binary | \t| e ('*' -> Mul)[op] e %prec '*' -> Binary"},
		},
		"those, with a prefix operator": {
			"%left '+'\n%left '*'\n%left '!'\n%%\ne: 'n' -> N\n| ('!' -> Not) e -> Unary\n| e ('+' -> Add | '*' -> Mul) e -> Binary",
			[]string{"| ('!' -> Not) e %prec '!' -> Unary | | e ('+' -> Add) e %prec '+' -> Binary | \t| e ('*' -> Mul) e %prec '*' -> Binary"},
		},
		"those, under a name": {
			"%left '+'\n%left '*'\n%%\ne: 'n' -> N\n| e sign[op] e -> Binary;\nsign: '+' -> Add | '*' -> Mul",
			[]string{"| e ('+' -> Add)[op] e %prec '+' -> Binary | \t| e ('*' -> Mul)[op] e %prec '*' -> Binary; | "},
		},
		"the fix that loses nothing comes first": {
			"%%\nt: 'n' | t '<' t | t '<' t '>'",
			[]string{"%right '<'", "%left '<' loses 'n' '<' 'n' '<' 'n' '>' '>'"},
		},
		"the declared level loses input": {
			"%nonassoc LESS\n%%\ne: 'n' | e '<' e %prec LESS",
			[]string{"%glr-parser", "%nonassoc LESS '<' loses 'n' '<' 'n' '<' 'n'"},
		},
		"the shift costs input that has only one tree": {
			"%%\ns: p ('(' e ')')?\np: 'n' | 'n' '(' 'n' ')'\ne: 'n' | '1'",
			[]string{"%glr-parser", "%nonassoc LOOSEST | %right '(' | p: 'n' %prec LOOSEST | 'n' '(' 'n' ')' still rejects 'n' '(' '1' ')'"},
		},
		"a %prec without a level is replaced": {
			"%token NONE\n%%\ne: 'n'\n| e e %prec NONE",
			[]string{"%left 'n' | | e e %prec 'n'", "%nonassoc LOOSEST | %right 'n' | | e e %prec LOOSEST"},
		},
		"a comment stays with its line": {
			"%left '+' // sums\n%%\ne: 'n' | e '+' e | e '!'",
			[]string{"%right '!'"},
		},
		"%expect stays right": {
			"%expect 1\n%%\ne: 'n' | e '+' e",
			[]string{"%expect 0 | %left '+'", "%expect 0 | %right '+'"},
		},
		"a group of operators": {
			"%%\ne: 'n' | e ('+' | '-') e",
			[]string{"%left '+' '-'", "%right '+' '-'"},
		},
		"a rule with parameters": {
			"%%\ns: chain('n')\nchain(x): x\n| chain(x) chain(x)",
			[]string{"%left 'n' | | chain(x) chain(x) %prec 'n'", "%nonassoc LOOSEST | %right 'n' | | chain(x) chain(x) %prec LOOSEST"},
		},
		"merging": {
			"%define lr.type lalr\n%%\ns: '<' w 'w' | '<' h 'h' | '>' w 'h' | '>' h 'w'; w: 'n'; h: 'n'",
			[]string{"%glr-parser", "%define lr.type ielr", "%inline w h"},
		},
		"two tokens of lookahead": {
			"%%\nentry: key 'i' ':'\n| 'i' 'i';\nkey: 'i'",
			[]string{"%glr-parser", "%inline key"},
		},
		"any number of them": {
			"%%\ns: d | 'z' | a;\nd: x ':'; a: y '='; x: 'i' | x ',' 'i'; y: 'i' | y ',' 'i'",
			[]string{"%glr-parser"},
		},
		"an ambiguity between reductions": {
			"%%\ns: x | y; x: 'i'; y: 'i'",
			[]string{"%glr-parser"},
		},
		"goyacc has no GLR": {
			"%union { n int }\n%%\ns: x | y; x: 'i'; y: 'i'",
			nil,
		},
	} {
		an := analyze(t, grammartest.Build(t, test.text), test.text)
		var got []string
		for _, fix := range an.Groups[0].Fixes {
			lines := strings.Split(an.Source.File.Apply(fix.Edits()), "\n")
			lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(strings.Split(test.text, "\n"), line) })
			got = append(got, strings.Join(lines, " | "))
			if fix.Lost != nil {
				got[len(got)-1] += " loses " + strings.Join(fix.Lost, " ")
			}
			if fix.StillRejected != nil {
				got[len(got)-1] += " still rejects " + strings.Join(fix.StillRejected, " ")
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// TestFixesDoNoHarm applies every fix to the text, builds that from scratch, and runs both parsers
// on all short inputs and on some long ones.
func TestFixesDoNoHarm(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(*fixGrammars) {
		text := fixProne(seed)
		if seed%7 == 0 && seed%6 != 3 {
			text = "%union { forGoyacc int }\n" + text
		}
		before, _ := buildFile(text)
		if before == nil || weave.CheckCycles(before).HasErrors() {
			continue
		}
		an := conflict.Analyze(before, 1)
		var accepted [][]string
		for _, g := range an.Groups {
			for i, fix := range g.Fixes {
				if fix.Edits() == nil {
					continue
				}
				if accepted == nil {
					accepted = acceptedSentences(before, seed)
				}
				edited := an.Source.File.Apply(fix.Edits())
				if err := checkFix(an, g, fix, edited, accepted); err != nil {
					t.Fatalf("seed %d: %v\nbefore:\n%s\nafter:\n%s", seed, err, text, edited)
				}
				if i > 0 && fix.Lost == nil && g.Fixes[i-1].Lost != nil {
					t.Fatalf("seed %d: a fix that loses input comes before one that does not", seed)
				}
				counts[string(fix.Kind)]++
				if fix.Lost != nil {
					counts["lossy"]++
				}
			}
		}
	}
	t.Log(counts)
	for _, kind := range []string{"precedence", "inline", "ielr", "glr", "lossy"} {
		if counts[kind] < 3 {
			t.Errorf("only %d fixes were %s", counts[kind], kind)
		}
	}
}

// fixProne returns a random grammar of one of the shapes that the kinds of fix are for.
func fixProne(seed uint64) string {
	g := grammartest.Random(seed, grammartest.Options{Tokens: 4, Nonterminals: 3, Precedence: seed%4 > 0, Empty: seed%5 == 0, MidRule: seed%11 == 0})
	random := rand.New(rand.NewPCG(seed, 3))
	token := func() string { return g.Tokens[random.IntN(len(g.Tokens))] }
	switch seed % 6 {
	case 0:
		return mergeProne(seed)
	case 1:
		return g.String() + fmt.Sprintf("n0: n0 sign n0 ;\nsign: %s | %s ;\n", token(), token())
	case 2:
		return g.String() + fmt.Sprintf("n0: 'x' one %s %s | 'x' two %[1]s %[3]s ;\none: %s | one 'y' ;\ntwo: %[4]s | two 'y' ;\n", token(), token(), token(), token())
	case 3:
		for _, rule := range g.Rules {
			if n := len(rule.RHS); n > 1 && rule.RHS[n-1] != "{}" {
				rule.RHS[n-1] = fmt.Sprintf([]string{"%s?%.0s", "(%s | %s)", "%s+%.0s", "%s%.0s"}[random.IntN(4)], rule.RHS[n-1], token())
			}
		}
	case 4:
		return "%define lr.type ielr\n" + g.String()
	}
	return g.String()
}

func checkFix(an *conflict.Analysis, g *conflict.Group, fix *conflict.Fix, edited string, accepted [][]string) error {
	after, diags := buildFile(edited)
	if after == nil {
		return diags.Err()
	}
	old, now := func(sentence []string) bool { return accepts(an.Automaton, sentence) }, func(sentence []string) bool { return accepts(after, sentence) }
	if after.IsGLR {
		set, diags := weave.Link([]*lr.Automaton{after}, nil, weave.Options{})
		if diags.HasErrors() || slices.ContainsFunc(set.Overlaps, func(o weave.Overlap) bool { return !o.Allowed }) {
			return fmt.Errorf("it does not link: %w", diags.Err())
		}
		// A trace with choices is slow, so it gets a sample.
		now, accepted = acceptorOf(set), slices.Concat(accepted[:min(len(accepted), 15)], accepted[max(len(accepted)-5, 0):])
	}

	if fix.Lost != nil && (!old(fix.Lost) || now(fix.Lost)) {
		return fmt.Errorf("%v is said to be lost, and is not", fix.Lost)
	}
	for _, sentence := range accepted {
		if fix.Lost == nil && !now(sentence) {
			return fmt.Errorf("%v is lost in silence", sentence)
		}
	}
	if trial := an.Trial(g.Best); trial != nil && (trial.IsRejected == old(trial.Tokens) || trial.IsRejected && !now(trial.Tokens) && fix.StillRejected == nil) {
		return fmt.Errorf("what is said of %v is wrong", trial.Tokens)
	}
	if fix.StillRejected != nil && (old(fix.StillRejected) || now(fix.StillRejected)) {
		return fmt.Errorf("%v is said to be rejected before and after, and is not", fix.StillRejected)
	}
	if fix.Kind == conflict.ByPrecedence && !an.IsIELR() {
		return checkDecisions(an, g, fix, after)
	}
	return nil
}

// checkDecisions makes sure that a change of precedence settles its group and touches nothing else.
func checkDecisions(an *conflict.Analysis, g *conflict.Group, fix *conflict.Fix, edited *lr.Automaton) error {
	before, after, changed := decisions(an.Automaton), decisions(edited), 0
	for _, c := range g.Conflicts {
		key := decisionKey(an.Automaton, c.State, c.Token)
		if after[key].isConflict {
			return fmt.Errorf("%s is still a conflict", key)
		}
		if after[key].winner != before[key].winner {
			changed++
		}
		delete(before, key)
	}
	for key, was := range before {
		if after[key].winner != was.winner || after[key].isConflict && !was.isConflict {
			return fmt.Errorf("%s has changed", key)
		}
	}
	if changed != fix.Changed {
		return fmt.Errorf("%d actions changed, not %d", changed, fix.Changed)
	}
	return nil
}

type outcome struct {
	winner     lr.Action
	isConflict bool
}

func decisions(a *lr.Automaton) map[string]outcome {
	all := map[string]outcome{}
	for id := range lr.StateID(len(a.States)) {
		for _, d := range a.States[id].Decisions {
			d.Winner.State = 0
			all[decisionKey(a, id, d.Terminal)] = outcome{d.Winner, d.IsConflict()}
		}
	}
	return all
}

func decisionKey(a *lr.Automaton, state lr.StateID, t lr.Sym) string {
	return fmt.Sprint(a.States[state].Kernel, " on ", a.Symbols[t].Name)
}

// acceptedSentences returns all of up to six tokens that a parser accepts, and some longer ones.
func acceptedSentences(a *lr.Automaton, seed uint64) [][]string {
	const short, long, samples = 6, 14, 200
	accepted := [][]string{}
	var extend func(stack []lr.StateID, sentence []string)
	extend = func(stack []lr.StateID, sentence []string) {
		if take(a, stack, lr.End) != nil {
			accepted = append(accepted, slices.Clone(sentence))
		}
		for t := lr.Unknown + 1; a.IsTerminal(t) && len(sentence) < short; t++ {
			if next := take(a, stack, t); next != nil {
				extend(next, append(sentence, a.Symbols[t].Name))
			}
		}
	}
	extend([]lr.StateID{0}, nil)

	sentences := grammartest.NewSentences(a.Grammar, seed)
	for range samples {
		var names []string
		for _, t := range sentences.Next(long) {
			names = append(names, a.Symbols[t].Name)
		}
		if len(names) > short && accepts(a, names) {
			accepted = append(accepted, names)
		}
	}
	return accepted
}

// take is the textbook parser. It returns a new stack after a token, or nil after an error or endless reductions.
func take(a *lr.Automaton, stack []lr.StateID, t lr.Sym) []lr.StateID {
	stack = slices.Clone(stack)
	for range 1000 {
		switch action := a.States[stack[len(stack)-1]].ActionOrDefault(t); action.Kind {
		case lr.Shift, lr.Accept:
			return append(stack, action.State)
		case lr.Reduce:
			stack = stack[:len(stack)-len(a.Rules[action.Rule].RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(a.Rules[action.Rule].LHS))
		default:
			return nil
		}
	}
	return nil
}

func accepts(a *lr.Automaton, sentence []string) bool {
	stack := []lr.StateID{0}
	for _, name := range sentence {
		if stack = take(a, stack, a.Lookup(name)); stack == nil {
			return false
		}
	}
	return take(a, stack, lr.End) != nil
}

func acceptorOf(set *weave.Set) func(sentence []string) bool {
	tracer := trace.NewTracer(set, table.Vocabulary{})
	return func(sentence []string) bool {
		return tracer.Run(settest.Entry(set), trace.SourceOf(settest.Tokens(set, strings.Join(sentence, " ")))).Outcome == trace.Accepted
	}
}

func TestFindings(t *testing.T) {
	const text = "%%\ne: 'n'\n | e ('+' | '-') e\n"
	a := grammartest.Build(t, text)
	if got, want := grammartest.Messages(conflict.Locate(a)), []string{"3:4: warning: 4 shift/reduce conflicts on '+' and '-'"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	findings := conflict.Analyze(a, 1).Findings()
	if len(findings) != 1 || findings[0].Code != "conflicts" || len(findings[0].Fixes) != 2 {
		t.Fatalf("the findings are %v", findings)
	}
	d := findings[0].Diagnostic
	got := []string{d.Message, d.Fix, a.Source.File.Apply(d.Edits)}
	for _, note := range d.Notes {
		got = append(got, note.Message)
	}
	want := []string{
		"4 shift/reduce conflicts on '+' and '-'. Ambiguous: how operators on e group",
		"Write %left '+' '-'",
		"%left '+' '-'\n" + text,
		"Shift '+', as in: (e e '+' (e e • '+' e))",
		"Reduce by rule 2, as in: (e (e e '+' e •) '+' e)",
		"The parser shifts, as yacc does when precedence does not decide: rule 2 and '+' have none. A sentence that brings it here: 'n' '+' 'n' '+' 'n'",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	if expected := grammartest.Build(t, "%expect 4\n"+text); conflict.Locate(expected) != nil || conflict.Analyze(expected, 1).Findings() != nil {
		t.Error("expected conflicts are reported")
	}
}

func TestIELRIsOfferedForAnOverlapFromMerging(t *testing.T) {
	for rules, want := range map[string]bool{
		"s: '<' w call | '<' h 'x' | '>' w 'y' | '>' h 'c'": true,
		"s: '<' w call | '<' h 'c' 'x'":                     false,
	} {
		set, _ := weave.Link([]*lr.Automaton{
			grammartest.Build(t, "%import call\n%%\n"+rules+"; w: 'n'; h: 'n'"),
			grammartest.Build(t, "%thread call\n%%\nc: 'c'"),
		}, nil, weave.Options{})
		if overlaps := conflict.AnalyzeSet(set, 1).Overlaps; len(overlaps) != 1 || strings.Contains(overlaps[0].Fix, "ielr") != want {
			t.Errorf("%s has the overlaps %+v", rules, overlaps)
		}
	}
}

func TestAdvicePastTheLimit(t *testing.T) {
	text := "%%\n"
	for i := range 101 {
		text += fmt.Sprintf("s: \"key%d\" list%[1]d; list%[1]d: 'n' | 'i' list%[1]d | 'i' list%[1]d 'e';\n", i)
	}
	an := conflict.Analyze(grammartest.Build(t, text), 1)
	if last := an.Groups[100]; len(an.Groups[99].Fixes) != 1 || len(last.Fixes) != 1 || last.Fixes[0].Kind != conflict.ByGLR || !strings.Contains(an.Advice(last), "limit") {
		t.Errorf("the last cause has the fixes %v and the advice %q", last.Fixes, an.Advice(last))
	}
}
