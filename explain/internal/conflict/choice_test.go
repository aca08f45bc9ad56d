package conflict_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/order"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

const glr = "%glr-parser\n%token A B C\n"

func TestOutcomesOfChoices(t *testing.T) {
	for rules, want := range map[string]string{
		"%%\ns: A B C | x B B; x: A":          "The parser follows each action, and at most one leads to a tree.",
		"%%\ns: A s A | %empty":               "The parser follows each action. If several lead to a tree, written order picks one.",
		"%%\ns: y\n| x; x: A; y: A":           "The tree that reduces by rule 4 wins: s: y (line 4) is tried before s: x (line 5).",
		"%%\ns: y\n| x %dprec 1; x: A; y: A":  "The tree that reduces by rule 3 wins: s: x (line 5) is tried before s: y (line 4).",
		"%%\ns: C | A s (B s)?":               "The tree that shifts wins: its way through the options and groups of s: A s (B s)? (line 4) is tried first.",
		"%%\ns: C | A s | s B":                "The tree that shifts wins: it goes on with s: s B (line 4), and one more comes before stopping.",
		"%%\ns: x A? B; x: %lazy A+":          "The tree that reduces by rule 3 wins: it stops before %lazy A+: %lazy A+ A (line 4), which is %lazy.",
		"%%\ns: A | s B s":                    "%glr-parser does not guess how an operator groups, so weft build refuses this: rule 2 and B have none.",
		"%%\ns: x B C | y B !C C; x: A; y: A": "The parser follows each action. If several lead to a tree, written order picks one.",
		"%left B\n%%\ns: x B z | y B C B C; x: A; y: A; z: C %prec B | C B C": "The tree that reduces by rule 3 wins: s: x B z (line 5) is tried before s: y B C B C (line 5).",
	} {
		an := conflict.Analyze(grammartest.Build(t, glr+rules), 1)
		if got := an.Outcome(an.Groups[0].Best); got != want {
			t.Errorf("%s\n got %s\nwant %s", rules, got, want)
		}
	}
}

func TestAlternativesThatNeverWin(t *testing.T) {
	for rules, want := range map[string]string{
		"%%\ns: x | A B; x: A | x B":                        "A B",
		"%%\ns: A B | x; x: A | x B":                        "",
		"%%\ns: x | A B %dprec 1; x: A | x B":               "",
		"%%\ns: A | B | x; x: A | B":                        "x",
		"%%\ns: A | x; x: A | B":                            "",
		"%%\ns: A B? C? | A C?":                             "A C?",
		"%%\ns: A B? | A C?":                                "",
		"%%\ns: x | y; x: A %newline B; y: A B":             "",
		"%left B\n%%\ns: x | y B C; x: A B C; y: A %prec B": "", // precedence has dropped the earlier one
		"%left '+'\n%%\ns: e B | e B; e: A | e '+' e":       "e B",
	} {
		var got []string
		for _, d := range conflict.Analyze(grammartest.Build(t, glr+rules), 1).Warnings() {
			got = append(got, d.Span.Text())
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s\n got %q\nwant %q", rules, got, want)
		}
	}
}

func TestOnlyOperatorsAreFaultsUnderGLR(t *testing.T) {
	a := grammartest.Build(t, glr+"%%\ns: x B | y B;\nx: A; y: A\n| y C y")
	findings := conflict.Analyze(a, 1).Findings()
	if located := conflict.Locate(a); len(located) != 1 || len(findings) != 1 || findings[0].Code != "no-level" || findings[0].Fix != "Write %left C" {
		t.Errorf("it locates %v, and finds %v", located, findings)
	}
}

// ambiguityProne returns a random grammar with %glr-parser, in the whole notation of written order.
func ambiguityProne(seed uint64) string {
	g := grammartest.Random(seed, grammartest.Options{Tokens: 3, Nonterminals: 3, Precedence: seed%3 == 0, Empty: seed%5 == 0})
	random := rand.New(rand.NewPCG(seed, 4))
	forms := []string{"%s?%.0s", "(%s | %s)", "%s+%.0s", "%%lazy %s+%.0s", "%%lazy %s?%.0s", "!%[2]s %[1]s"}
	for _, rule := range g.Rules {
		for i, symbol := range rule.RHS {
			if form := random.IntN(5 * len(forms)); form < len(forms) {
				rule.RHS[i] = fmt.Sprintf(forms[form], symbol, g.Tokens[random.IntN(len(g.Tokens))])
			}
		}
	}
	return "%glr-parser\n" + g.String()
}

// The run time ranks trees in its own way, and is the oracle for what is said to win and to lose.
func TestChoicesAgreeWithTheRunTime(t *testing.T) {
	winners, losers := 0, 0
	for seed := range uint64(*fixGrammars / 2) {
		text := ambiguityProne(seed)
		a, _ := grammartest.Compile("test.y", text)
		if a == nil || weave.DerivesItself(a) || a.CheckConflicts(diag.Error).HasErrors() {
			continue
		}
		an, finder, tracer := conflict.Analyze(a, 1), example.NewFinder(a), trace.Alone(a)
		for _, g := range an.Groups {
			c := g.Best
			winner, ok := an.Winner(c)
			if !ok || an.Trial(c) == nil {
				continue
			}
			won, lost := c.Examples[c.Pair[0]], c.Examples[c.Pair[1]]
			if won.Action != winner {
				won, lost = lost, won
			}
			sentence, _ := finder.Sentence(won)
			parsed, good, bad := tracer.RunTerminals(sentence).Tree.String(), treeText(a, finder.Derivation(won)), treeText(a, finder.Derivation(lost))
			if strings.Contains(parsed, good) {
				winners++
			} else if strings.Contains(parsed, bad) {
				t.Fatalf("seed %d: %s is said to win, but the tree is %s\n%s", seed, good, parsed, text)
			}
		}
		losers += len(an.Losers)
		for sentences, i := grammartest.NewSentences(a.Grammar, seed), 0; i < 40 && an.Losers != nil; i++ {
			if parsed := tracer.RunTerminals(sentences.Next(8)).Tree; parsed != nil {
				for v := range parsed.Walk() {
					rule := []string{v.Symbol}
					for _, child := range v.Children {
						rule = append(rule, child.Symbol)
					}
					if v.Expanded && neverWins(an, rule) {
						t.Fatalf("seed %d: %v is said never to win, but is in %s\n%s", seed, rule, parsed, text)
					}
				}
			}
		}
	}
	if t.Log(winners, "winners and", losers, "losers"); winners < 40 || losers < 5 {
		t.Error("those are too few")
	}
}

func treeText(a *lr.Automaton, t *order.Tree) string {
	words := []string{a.Symbols[t.Symbol].Name}
	if t.Rule == lr.NoRule {
		return words[0]
	}
	for _, child := range t.Children {
		words = append(words, treeText(a, child))
	}
	return "(" + strings.Join(words, " ") + ")"
}

// neverWins reports whether all rules with some symbols, the left side first, are said never to win.
func neverWins(an *conflict.Analysis, symbols []string) bool {
	isLoser := false
	for _, rule := range an.Rules {
		if slices.EqualFunc(append([]lr.Sym{rule.LHS}, rule.RHS...), symbols, func(s lr.Sym, name string) bool { return an.Symbols[s].Name == name }) {
			if isLoser = slices.ContainsFunc(an.Losers, func(l order.Loser) bool { return an.Rules[l.Rule].Alternative() == rule.Alternative() }); !isLoser {
				break
			}
		}
	}
	return isLoser
}

// The tails of these alternatives are different symbols with one name.
func TestSymbolsThatAreNamedAlike(t *testing.T) {
	const options = " 'b'? 'c'? 'd'? 'e'? 'f'? 'g'? 'h'? 'i'? "
	text := "%glr-parser\n%%\ns: x" + options + "'p' -> P | y" + options + "'p' -> Again | z" + options + "'q' -> Q; x: 'a'; y: 'a'; z: 'z'"
	an := conflict.Analyze(grammartest.Build(t, text), 1)
	for _, c := range an.Conflicts {
		if trial := an.Trial(c); trial == nil || trial.Tokens[len(trial.Tokens)-1] != "'p'" || c.Cause != conflict.Ambiguity {
			t.Errorf("on %s the cause is %s, with the trial %v", an.Symbols[c.Token].Name, c.Cause, trial)
		}
	}
	if len(an.Conflicts) != 9 {
		t.Errorf("there are %d conflicts", len(an.Conflicts))
	}
}
