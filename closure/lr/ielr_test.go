package lr_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var ielrLarge = flag.Bool("ielr-large", false, "hold the IELR(1) tables of the largest grammars against Bison too")

const ielr = "%define lr.type ielr\n"

func TestIELRSplitsOnlyWhereItMatters(t *testing.T) {
	for _, test := range []struct {
		name, text       string
		extra, conflicts int
	}{
		{"LALR is enough", "%left '+'\n%%\ne: e '+' e | '(' e ')' | 'n'", 0, 0},
		{"an ambiguity", "%%\ne: e '+' e | 'n'", 0, 1},
		{"a conflict from merging", "%%\ns: '<' w 'w' | '<' h 'h' | '>' w 'h' | '>' h 'w'; w: 'n'; h: 'n'", 1, 0},
		{"three states deep", "%%\ns: '<' w 'w' | '<' h 'h' | '>' w 'h' | '>' h 'w'; w: 'a' 'b' 'c'; h: 'a' 'b' 'c'", 3, 0},
		{"precedence that is right in one place", "%left 'a'\n%%\ns: 'a' x 'a' | 'b' x 'b'; x: 'a' | 'a' 'a'", 1, 0},
		{"a call may start with the token", "%import t\n%%\ns: '<' w t | '<' h 'h' | '>' w 'x' | '>' h 'w'; w: 'n'; h: 'n'", 1, 0},
		{"a token beats %any", "%%\ns: '<' x 'a' | '>' x 'b'; x: 'n' | 'n' %any", 1, 0},
	} {
		lalr, a := grammartest.Build(t, test.text), grammartest.Build(t, ielr+test.text)
		shiftReduce, reduceReduce := a.CountConflicts()
		if extra := len(a.States) - len(lalr.States); extra != test.extra || shiftReduce+reduceReduce != test.conflicts {
			t.Errorf("%s: %d more states and %d conflicts, want %d and %d", test.name, extra, shiftReduce+reduceReduce, test.extra, test.conflicts)
		}
	}
}

func TestIELRCorpusAgainstBison(t *testing.T) {
	for _, path := range testenv.CorpusFiles(t, "grammars/*.y") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			a := grammartest.Build(t, ielr+testenv.ReadFile(t, path))
			if len(a.States) > 2000 && !*ielrLarge {
				t.Skip("Bison takes seconds on it; -ielr-large asks for that")
			}
			walkBesideBison(t, a, len(a.States) < 2000 || *allLookaheads)
		})
	}
}

func TestIELRRandomGrammarsAgainstBison(t *testing.T) {
	for run := range uint64(*bisonRuns) {
		t.Run(fmt.Sprint(run), func(t *testing.T) {
			t.Parallel()
			text := manyGrammars(run, func(seed uint64) string {
				if seed%2 == 0 {
					return inSeveralContexts(seed)
				}
				// Where %precedence leaves a tie, Bison splits states as if the reduction won, which gives it more.
				return strings.Replace(randomGrammar(seed), "%precedence", "%right", 1)
			})
			a := grammartest.Build(t, ielr+text)
			if extra := len(a.States) - len(grammartest.Build(t, text).States); extra < 50 {
				t.Errorf("only %d states were split", extra)
			}
			walkBesideBison(t, a, true)
		})
	}
}

// Wherever the canonical LR(1) table has an action, the IELR(1) table has the same.
func TestIELRActsAsCanonicalLR(t *testing.T) {
	text := manyGrammars(0, func(seed uint64) string { return strings.Replace(inSeveralContexts(seed), "%right", "%precedence", 1) })
	a := grammartest.Build(t, ielr+text)
	canonical := readBisonStates(a, runBison(t, "%define lr.type canonical-lr\n"+text, true))
	ours := map[int]map[lr.StateID]bool{}
	var visit func(id lr.StateID, theirs int)
	visit = func(id lr.StateID, theirs int) {
		if id == lr.NoState || ours[theirs][id] {
			return
		}
		if ours[theirs] == nil {
			ours[theirs] = map[lr.StateID]bool{}
		}
		ours[theirs][id] = true
		want := canonical[theirs].actions
		got := actionsInBisonsWords(a, id, true, func(e lr.Edge) string {
			number, isEdge := strings.CutPrefix(want[bisonName(a, e.Sym)], "state ")
			if next, _ := strconv.Atoi(number); isEdge {
				visit(e.To, next)
			}
			return "state " + number
		})
		for symbol, action := range want {
			if got[symbol] != action {
				t.Fatalf("on %s state %d has %q, but the canonical state %d has %q", symbol, id, got[symbol], theirs, action)
			}
		}
	}
	visit(0, 0)
}

// inSeveralContexts returns a random grammar whose nonterminals are also used between different tokens.
func inSeveralContexts(seed uint64) string {
	g := grammartest.Random(seed, grammartest.Options{Tokens: 4, Nonterminals: 3, Precedence: seed%3 > 0, Empty: seed%4 == 0})
	random := rand.New(rand.NewPCG(seed, 2))
	token := func() string { return g.Tokens[random.IntN(len(g.Tokens))] }
	for range 4 {
		inner := g.Rules[random.IntN(len(g.Rules))].LHS
		g.Rules = append(g.Rules, grammartest.Rule{LHS: "n0", RHS: []string{token(), inner, token()}})
	}
	return g.String()
}

// walkBesideBison goes through both tables from their start states. They must have the same actions all
// the way, the same number of states that can be reached, and the same counts of conflicts.
func walkBesideBison(t *testing.T, a *lr.Automaton, exact bool) {
	report := runBison(t, a.Source.File.Text, exact)
	theirs := readBisonStates(a, report)
	numbers := map[lr.StateID]int{0: 0}
	for pending := []lr.StateID{0}; len(pending) > 0; pending = pending[1:] {
		id := pending[0]
		want := theirs[numbers[id]].actions
		got := actionsInBisonsWords(a, id, exact, func(e lr.Edge) string {
			target := want[bisonName(a, e.Sym)]
			if e.To == lr.NoState {
				return target
			}
			if _, seen := numbers[e.To]; !seen {
				numbers[e.To], _ = strconv.Atoi(strings.TrimPrefix(target, "state "))
				pending = append(pending, e.To)
			}
			return fmt.Sprint("state ", numbers[e.To])
		})
		if !maps.Equal(got, want) || !slices.Equal(a.States[id].Kernel, theirs[numbers[id]].kernel) {
			t.Fatalf("state %d (%s) has\n%v\nbut Bison's state %d has\n%v", id, a.ItemText(a.States[id].Kernel[0]), got, numbers[id], want)
		}
	}
	live := slices.DeleteFunc(slices.Clone(a.States), func(s lr.State) bool { return s.IsCutOff })
	if len(live) != len(numbers) || len(live) != len(theirs)-1 {
		t.Errorf("%d states are not cut off and %d were reached, but Bison has %d besides its last", len(live), len(numbers), len(theirs)-1)
	}
	compareConflictCounts(t, a, report)
}

func TestCutOffStatesAgainstBison(t *testing.T) {
	a := grammartest.Build(t, manyGrammars(0, randomGrammar))
	walkBesideBison(t, a, true)

	_, useless, _ := strings.Cut(runBison(t, a.Source.File.Text, true), "Rules useless in parser due to conflicts")
	useless, _, _ = strings.Cut(useless, "\n\n\n")
	var got, want []int
	for line := range strings.Lines(useless) {
		var rule int
		if _, err := fmt.Sscan(line, &rule); err == nil {
			want = append(want, rule)
		}
	}
	for id, live := range a.LiveRules() {
		if !live && lr.RuleID(id) != lr.AcceptRule {
			got = append(got, id)
		}
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("the rules that are never reduced are %v, but Bison's are %v", got, want)
	}
}

func TestExpectPassesOverCutOffStates(t *testing.T) {
	const rules = "%left 'a'\n%%\ntop: none 'a' | 'a' twin; none: %prec 'a'; twin: one | two; one: ; two: ;"
	for head, want := range map[string]string{
		"":               "",
		"%expect 0\n":    "",
		"%expect-rr 1\n": "the conflicts of state 3 do not count, since precedence has closed every way there",

		keepStates + "%expect-rr 1\n": "",
	} {
		got := ""
		for _, d := range grammartest.Build(t, head+rules).CheckConflicts("error") {
			got = d.Message
			if len(d.Notes) > 0 {
				got = d.Notes[0].Message
			}
		}
		if got != want {
			t.Errorf("with %q: got %q, want %q", head, got, want)
		}
	}
}
