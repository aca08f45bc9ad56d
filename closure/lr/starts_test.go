package lr_test

import (
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func TestCandidatesShareStatesAndConflicts(t *testing.T) {
	const rules = "a: e ';'; b: e '!'; c: e '?'; e: 'n' | e '+' e"
	plain, contested := grammartest.Build(t, "%%\ns: a | b | c;"+rules), grammartest.Build(t, "%%\ns: %longest(a | b | c);"+rules)
	if shiftReduce, _ := contested.CountConflicts(); shiftReduce != 1 {
		t.Errorf("there are %d conflicts, want 1", shiftReduce)
	}
	// Each candidate has its first state, its last, and one after e.
	if got, want := len(contested.States), len(plain.States)-1+3*3; got != want {
		t.Errorf("there are %d states, want %d", got, want)
	}
}

// acceptsFrom is the textbook parser.
func acceptsFrom(a *lr.Automaton, start int, sentence []string) bool {
	stack := []lr.StateID{a.StartState(start)}
	for range 500 {
		token := lr.End
		if len(sentence) > 0 {
			token = a.Lookup(sentence[0])
		}
		switch action := a.States[stack[len(stack)-1]].Action(token); action.Kind {
		case lr.Shift:
			stack, sentence = append(stack, action.State), sentence[1:]
		case lr.Reduce:
			stack = stack[:len(stack)-len(a.Rules[action.Rule].RHS)]
			stack = append(stack, a.States[stack[len(stack)-1]].Next(a.Rules[action.Rule].LHS))
		default:
			return action.Kind == lr.Accept
		}
	}
	return false
}

// The oracle of each start is the automaton that has no other.
func TestSharingStatesAddsNoConflictAndLosesNoSentence(t *testing.T) {
	hasConflicts := func(a *lr.Automaton) bool {
		shiftReduce, reduceReduce := a.CountConflicts()
		return shiftReduce+reduceReduce > 0
	}
	// Merged, the states after P would have a conflict, and precedence would take the shift of R from s0.
	const traps = "s0: n0 | p Q | q R | P R R; s1: n1 | p R | q Q | P R R; p: P; q: P %prec S;"
	compared := 0
	for seed := range uint64(150) {
		g := grammartest.Random(seed, grammartest.Options{Tokens: 4, Nonterminals: 3, Empty: true, Precedence: seed%2 == 0})
		g.Declarations += "%token P Q\n%left R\n%left S\n"
		build := func(starts string) *lr.Automaton {
			a, _ := grammartest.Compile("g.y", "%start "+starts+"\n"+g.String()+[]string{traps, "s0: n0 | p Q | q R; s1: n1 | p R | q Q; p: P; q: P;"}[seed/2%2])
			return a
		}
		both, alone := build("s0 s1"), []*lr.Automaton{build("s0"), build("s1")}
		if both == nil {
			continue
		}
		if hasConflicts(both) && !slices.ContainsFunc(alone, hasConflicts) {
			t.Fatalf("seed %d: sharing has made a conflict in\n%s", seed, g)
		}
		for start, a := range alone {
			sentences := grammartest.NewSentences(a.Grammar, seed)
			for i := range 20 {
				var words []string
				for _, s := range sentences.Next(i / 2) {
					words = append(words, a.Symbols[s].Name)
				}
				if !acceptsFrom(a, 0, words) {
					continue
				}
				if compared++; !acceptsFrom(both, start, words) {
					t.Fatalf("seed %d: s%d has lost %v in\n%s", seed, start, words, g)
				}
			}
		}
	}
	if compared < 2000 {
		t.Errorf("only %d sentences were compared", compared)
	}
}
