package lr_test

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

var bisonRuns = flag.Int("bison-runs", 4, "how many hundreds of random grammars to hold against Bison")

var allLookaheads = flag.Bool("all-lookaheads", false, "have Bison list the lookaheads of lone reductions in large grammars too, which takes it much longer")

// keepStates has Bison list, and both tools count, the states that precedence cuts off.
const keepStates = "%define lr.keep-unreachable-state\n"

func TestCorpusAgainstBison(t *testing.T) {
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Corpus(t, "grammars", "EXPECTED.tsv"))) {
		var name string
		var states, conflicts int
		if _, err := fmt.Sscan(line, &name, &states, &conflicts); err != nil {
			continue // the heading
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := grammartest.AsBison(grammartest.Build(t, keepStates+testenv.ReadFile(t, testenv.Corpus(t, "grammars", name+".y"))))
			got := 0
			for range a.Conflicts() {
				got++
			}
			if len(a.States) != states || got != conflicts {
				t.Errorf("%d states and %d conflicts, want %d and %d", len(a.States), got, states, conflicts)
			}
			compareWithBison(t, a, states < 2000 || *allLookaheads)
		})
	}
}

func TestRandomGrammarsAgainstBison(t *testing.T) {
	for run := range uint64(*bisonRuns) {
		t.Run(fmt.Sprint(run), func(t *testing.T) {
			t.Parallel()
			compareWithBison(t, grammartest.Build(t, keepStates+manyGrammars(run, randomGrammar)), true)
		})
	}
}

func randomGrammar(seed uint64) string {
	text := grammartest.Random(seed, grammartest.Options{Tokens: 4, Precedence: true, Empty: seed%4 > 0, Errors: seed%3 == 0, MidRule: seed%5 == 0}).String()
	if seed%7 == 0 {
		text = strings.Replace(text, "%right", "%precedence", 1)
	}
	return text
}

// manyGrammars returns a hundred grammars as the alternatives of one, since Bison is slow to start.
func manyGrammars(run uint64, grammar func(seed uint64) string) string {
	const each = 100
	names := regexp.MustCompile(`\b([A-Z]|n\d)\b`)
	var declarations, choices, rules strings.Builder
	for seed := run * each; seed < (run+1)*each; seed++ {
		head, tail, _ := strings.Cut(names.ReplaceAllString(grammar(seed), fmt.Sprintf("${1}_%d", seed)), "%%")
		fmt.Fprintf(&declarations, "%%token SEED_%d\n%s", seed, head)
		fmt.Fprintf(&choices, "start: SEED_%d n0_%[1]d;\n", seed)
		rules.WriteString(tail)
	}
	return declarations.String() + "%%\n" + choices.String() + rules.String()
}

// A bisonState is a state of Bison's report, with our numbers for rules.
type bisonState struct {
	kernel  []lr.Item
	actions map[string]string // by symbol: "state 3", "rule 2" or "error"
}

// compareWithBison holds every action, goto and count of conflicts against Bison's report.
// Unless exact is set, Bison gives a state that can only reduce one rule no lookaheads.
func compareWithBison(t *testing.T, a *lr.Automaton, exact bool) {
	report := runBison(t, a.Source.File.Text, exact)
	theirs := readBisonStates(a, report)
	if len(theirs) != len(a.States)+1 {
		t.Fatalf("%d states, but Bison has %d besides its last", len(a.States), len(theirs)-1)
	}
	numbers := map[string]int{}
	for n, s := range theirs {
		numbers[fmt.Sprint(s.kernel)] = n
	}
	edgeTo := map[lr.StateID]string{lr.NoState: fmt.Sprint("state ", numbers[fmt.Sprint([]lr.Item{{Dot: 2}})])}
	for id, s := range a.States {
		edgeTo[lr.StateID(id)] = fmt.Sprint("state ", numbers[fmt.Sprint(s.Kernel)])
	}
	for id, s := range a.States {
		ours := actionsInBisonsWords(a, lr.StateID(id), exact, func(e lr.Edge) string { return edgeTo[e.To] })
		if n, found := numbers[fmt.Sprint(s.Kernel)]; !found || !maps.Equal(ours, theirs[n].actions) {
			t.Fatalf("state %d (%s) has\n%v\nbut Bison's state %d has\n%v", id, a.ItemText(s.Kernel[0]), ours, n, theirs[n].actions)
		}
	}
	compareConflictCounts(t, a, report)
}

// actionsInBisonsWords returns a state's actions as a bisonState has them. To accept is to shift to NoState.
func actionsInBisonsWords(a *lr.Automaton, id lr.StateID, exact bool, target func(lr.Edge) string) map[string]string {
	s, row, actions := &a.States[id], make([]lr.Action, a.Terminals), map[string]string{}
	s.Row(row)
	for terminal, action := range row {
		switch name := bisonName(a, lr.Sym(terminal)); action.Kind {
		case lr.Shift:
			actions[name] = target(lr.Edge{Sym: lr.Sym(terminal), To: action.State})
		case lr.Accept:
			actions[name] = target(lr.Edge{Sym: lr.End, To: lr.NoState})
		case lr.Reject:
			actions[name] = "error"
		case lr.Reduce:
			if !exact && len(s.Reductions) == 1 && len(s.Shifts) == 0 && !s.Accepts {
				name = "$default"
			}
			actions[name] = "rule " + strconv.Itoa(int(action.Rule))
		}
	}
	for _, e := range s.Gotos {
		actions[bisonName(a, e.Sym)] = target(e)
	}
	return actions
}

func compareConflictCounts(t *testing.T, a *lr.Automaton, report string) {
	summary, _, _ := strings.Cut(report, "Grammar\n")
	want := map[string]int{}
	for _, match := range regexp.MustCompile(`(\d+) (shift|reduce)/reduce`).FindAllStringSubmatch(summary, -1) {
		n, _ := strconv.Atoi(match[1])
		want[match[2]] += n
	}
	if sr, rr := a.CountConflicts(); sr != want["shift"] || rr != want["reduce"] {
		t.Errorf("%d shift/reduce and %d reduce/reduce conflicts, but Bison counts %v", sr, rr, want)
	}
}

func runBison(t *testing.T, grammar string, exact bool) (report string) {
	defaults := "consistent"
	if exact {
		defaults = "accepting"
	}
	return testenv.YaccReport(t, "bison", grammar, "-Wnone", "-Dlr.default-reduction="+defaults)
}

func bisonName(a *lr.Automaton, s lr.Sym) string {
	if strings.HasPrefix(a.Symbols[s].Name, "$$") {
		return "action " + strconv.Itoa(int(a.RulesOf[s][0]))
	}
	return a.Symbols[s].Name
}

func readBisonStates(a *lr.Automaton, report string) (states []bisonState) {
	var rules, midRules []lr.RuleID // in Bison's order, which leaves out unreachable rules
	reachable := a.Reachable()
	for id := range lr.RuleID(len(a.Rules)) {
		if reachable[a.Rules[id].LHS] {
			rules = append(rules, id)
		}
		if a.IsMidRule(id) {
			midRules = append(midRules, id)
		}
	}
	for _, text := range strings.Split(report[strings.Index(report, "\nState 0\n"):], "\nState ")[1:] {
		s := bisonState{actions: map[string]string{}}
		for line := range strings.Lines(text) {
			words := strings.Fields(line)
			if len(words) < 2 {
				continue
			}
			symbol := words[0]
			if n, isAction := strings.CutPrefix(strings.TrimPrefix(symbol, "$"), "@"); isAction {
				i, _ := strconv.Atoi(n)
				symbol = "action " + strconv.Itoa(int(midRules[i-1]))
			}
			switch {
			case '0' <= symbol[0] && symbol[0] <= '9':
				n, _ := strconv.Atoi(symbol)
				if dot := slices.Index(words, ".") - 2; len(a.Rules[rules[n]].RHS) > 0 {
					s.kernel = append(s.kernel, lr.Item{Rule: rules[n], Dot: int32(dot)})
				}
			case words[1] == "shift," || words[1] == "go":
				s.actions[symbol] = "state " + words[len(words)-1]
			case words[1] == "reduce":
				n, _ := strconv.Atoi(words[4])
				if s.actions[symbol] != "error" { // the report lists both, and in the tables the error wins
					s.actions[symbol] = "rule " + strconv.Itoa(int(rules[n]))
				}
			case words[1] == "error":
				s.actions[symbol] = "error"
			}
		}
		states = append(states, s)
	}
	return states
}
