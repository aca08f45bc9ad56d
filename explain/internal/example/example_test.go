package example_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/example"
	"github.com/weft-lr/weft/explain/internal/tree"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

func ExampleFinder_Shortest() {
	a, _ := grammartest.Compile("call.y", "%token ID\n%%\ncall: ID '(' args ')'; args: ID | args ',' ID")
	state := lr.StateID(0)
	for _, name := range []string{"ID", "'('", "ID"} {
		state = a.States[state].Next(a.Lookup(name))
	}
	closing := a.Lookup("')'")
	fmt.Print(example.NewFinder(a).Shortest(state, closing, a.States[state].Action(closing)).Diagram())
	// Output:
	// ID '('    ID    • ')'
	//        └ args ┘
	// └────── call ───────┘
}

func ExampleFinder_Unify() {
	a, _ := grammartest.Compile("if.y", "%token IF ELSE GO\n%%\ns: GO | IF s | IF s ELSE s")
	for state, d := range a.Conflicts() {
		proof := example.NewFinder(a).Unify(state, d.Terminal, [2]lr.Action{d.Winner, d.Losses[0].Action}, 1000, nil)
		fmt.Println(proof.Examples[0].Tree.Dotted())
		fmt.Println(proof.Examples[1].Tree.Dotted())
	}
	// Output:
	// (s IF (s IF s • ELSE s))
	// (s IF (s IF s •) ELSE s)
}

// TestEveryActionHasAnExample also checks that an action which the lookaheads rule out has none.
func TestEveryActionHasAnExample(t *testing.T) {
	for seed := range uint64(150) {
		text := grammartest.Random(seed, grammartest.Options{Empty: true, Precedence: true, MidRule: seed%2 == 0}).String()
		a := grammartest.Build(t, text)
		f := example.NewFinder(a)
		eachAction(a, func(state lr.StateID, token lr.Sym, action lr.Action, allowed bool) {
			e := f.Shortest(state, token, action)
			if (e != nil) != allowed {
				t.Fatalf("state %d, %v on %s: got %v in\n%s", state, action, a.Symbols[token].Name, e, text)
			}
			if e == nil {
				return
			}
			symbols, dot := e.Tree.Leaves()
			stack := slices.Clone(e.Context)
			for _, name := range symbols[:dot] {
				stack = append(stack, a.Lookup(name))
			}
			if follow(a, stack) != state || follow(a, f.Path(state)) != state || symbols[dot] != a.Symbols[token].Name {
				t.Fatalf("%s is not of state %d and %s in\n%s", e, state, a.Symbols[token].Name, text)
			}
		})
	}
}

func eachAction(a *lr.Automaton, visit func(state lr.StateID, token lr.Sym, action lr.Action, allowed bool)) {
	for token := range lr.Sym(a.Terminals) {
		for id := range lr.StateID(len(a.States)) {
			s := &a.States[id]
			visit(id, token, lr.Action{Kind: lr.Shift, State: s.Next(token)}, s.Next(token) != lr.NoState || s.Accepts && token == lr.End)
			for _, r := range s.Reductions {
				visit(id, token, lr.Action{Kind: lr.Reduce, Rule: r.Rule}, r.Lookahead.Has(int(token)))
			}
		}
	}
}

func follow(a *lr.Automaton, symbols []lr.Sym) (state lr.StateID) {
	for _, s := range symbols {
		state = a.States[state].Next(s)
	}
	return state
}

// TestExamplesAreShortest parses every short form that starts in any state, in every way.
func TestExamplesAreShortest(t *testing.T) {
	const longest = 4
	type choice struct {
		state lr.StateID
		token lr.Sym
		rule  lr.RuleID
	}
	compared := 0
	for seed := range uint64(60) {
		text := grammartest.Random(seed, grammartest.Options{Tokens: 3, Nonterminals: 3}).String()
		a := grammartest.Build(t, text)
		shortest := map[choice]int{}
		// Before the choice the parser only shifts; made has no token until the next shift.
		var run func(stack []lr.StateID, length, moves int, made *choice)
		run = func(stack []lr.StateID, length, moves int, made *choice) {
			top := stack[len(stack)-1]
			s := &a.States[top]
			if made != nil && made.token != lr.NoSym && len(stack) == 2 && !a.IsTerminal(s.Symbol) {
				if old, seen := shortest[*made]; !seen || length < old {
					shortest[*made] = length
				}
				return
			}
			for _, e := range slices.Concat(s.Shifts, s.Gotos) {
				switch next := append(slices.Clip(stack), e.To); {
				case length == longest:
				case made == nil || made.token != lr.NoSym:
					run(next, length+1, moves, made)
				case a.IsTerminal(e.Sym):
					run(next, length+1, moves, &choice{made.state, e.Sym, made.rule})
				}
			}
			for _, r := range s.Reductions {
				if rule := &a.Rules[r.Rule]; len(rule.RHS) < len(stack) && moves < 8 {
					rest, made := slices.Clip(stack[:len(stack)-len(rule.RHS)]), made
					if made == nil {
						made = &choice{top, lr.NoSym, r.Rule}
					}
					run(append(rest, a.States[rest[len(rest)-1]].Next(rule.LHS)), length, moves+1, made)
				}
			}
		}
		for id := range lr.StateID(len(a.States)) {
			run([]lr.StateID{id}, 0, 0, nil)
		}
		f := example.NewFinder(a)
		for c, want := range shortest {
			e := f.Shortest(c.state, c.token, lr.Action{Kind: lr.Reduce, Rule: c.rule})
			if symbols, _ := e.Tree.Leaves(); len(symbols) != want {
				t.Fatalf("%s has not %d symbols in\n%s", e, want, text)
			}
			compared++
		}
	}
	if compared < 200 {
		t.Errorf("only %d examples were compared", compared)
	}
}

func TestDiagram(t *testing.T) {
	chain := tree.Leaf("x")
	for _, name := range strings.Fields("a b c d e f") {
		chain = tree.Branch(name, chain)
	}
	wide := strings.Repeat("w", 130)
	for want, root := range map[string]*tree.Node{
		"   ε    • 'é'\n└ opt ┘\n└─── top ───┘\n":            tree.Branch("top", tree.Branch("opt", tree.Dot()), tree.Leaf("'é'")),
		"  x   • y\n└ a ┘\n└ b ┘\n└ ⋮ ┘\n└ f ┘\n└── g ──┘\n": tree.Branch("g", chain, tree.Dot(), tree.Leaf("y")),
		"• " + wide + "\ng\n├─ •\n└─ " + wide + "\n":         tree.Branch("g", tree.Dot(), tree.Leaf(wide)),
	} {
		if got := (&example.Example{Tree: root}).Diagram(); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}
