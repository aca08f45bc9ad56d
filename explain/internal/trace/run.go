package trace

import (
	"errors"
	"slices"

	"github.com/weft-lr/weft/closure/interp"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/tree"
)

// MaxSteps bounds a trace. Empty rules can make a parse exponentially long without any cycle;
// real grammars take up to 20 steps a token, so this is room for 50,000 tokens.
const MaxSteps = 1_000_000

// Run is [RunSet] for one automaton and a sentence of its terminals, which does not include $end.
func Run(a *lr.Automaton, sentence []lr.Sym) *Trace {
	set := weave.Alone(a)
	return RunSet(set, 0, Source{Input: inputOf(set, sentence)})
}

func inputOf(alone *weave.Set, sentence []lr.Sym) interp.Input {
	tokens := make([]weave.Token, len(sentence))
	for i, s := range sentence {
		tokens[i] = max(alone.Grammars[0].TokenOf[s], weave.End)
	}
	return interp.Words(tokens)
}

// FindStep returns the first step of a sentence's trace that is taken in a state and before a terminal,
// much faster than [Run] makes the trace. The set is that of [weave.Alone]. The step is -1 if there
// is none, or if the parse is too long.
func FindStep(alone *weave.Set, sentence []lr.Sym, state lr.StateID, t lr.Sym) (step int, isAccepted bool) {
	step, steps := -1, 0
	isAccepted, err := interp.Watch(alone, 0, inputOf(alone, sentence), func(e interp.Event) bool {
		if e.Kind == interp.Consult {
			return true
		}
		if step < 0 && e.Stack.State == state && e.Place.Kind == alone.Grammars[0].TokenOf[t] {
			step = steps
		}
		steps++
		return steps <= MaxSteps
	})
	if errors.Is(err, interp.ErrTooLong) {
		return -1, false
	}
	return step, isAccepted
}

// RunSet parses up to the first error, and records every step: also those of candidates that lose,
// and of paths that it goes back on. A parse that is TooLong has no steps. The set must have no %choose.
func RunSet(set *weave.Set, entry weave.ThreadID, source Source) *Trace {
	t := &Trace{tokens: set.Tokens, hasCalls: len(set.Grammars) > 1}
	r := newRecorder(set, source, t)

	// A rehearsal finds the length, since the record of the steps takes most of a trace's memory.
	steps := 0
	_, err := interp.Watch(set, entry, source.Input, func(e interp.Event) bool {
		if r.isShown(e) {
			steps++
		}
		t.Found, t.Furthest = e.Place.Token, e.Position
		return steps <= MaxSteps
	})
	var result *interp.Result
	if err == nil {
		result, err = interp.Parse(set, entry, source.Input, interp.Options{MaxErrors: 1})
	}

	switch {
	case errors.Is(err, interp.ErrLoops):
		t.Outcome = Looping
	case err != nil:
		t.Outcome = TooLong
		return t
	case result.Root != nil:
		t.Tree = treeOf(set, result)
	default:
		e := &result.Errors[0]
		t.Outcome, t.Found, t.Furthest, t.Expected = Rejected, e.Found, e.Position, expectedNames(set, e)
	}
	t.Steps = make([]Step, 0, steps)
	_, _ = interp.Watch(set, entry, source.Input, r.record) // it ends as the rehearsal did
	if t.Outcome != Accepted {
		t.Last().Kind = Error
	}
	return t
}

// treeOf returns the derivation by its names. A token that %any took hangs below that.
func treeOf(set *weave.Set, result *interp.Result) *tree.Node {
	var pending []*tree.Node // a subtree for each reduction that no later one has taken
	for _, n := range result.Reductions {
		g := set.Grammars[n.Grammar]
		node := tree.Branch(g.Symbols[n.Symbol].Name, make([]*tree.Node, len(n.Children))...)
		for i, child := range slices.Backward(n.Children) {
			switch symbol := &set.Grammars[child.Grammar].Symbols[child.Symbol]; symbol.Kind {
			case lr.Nonterminal:
				node.Children[i], pending = pending[len(pending)-1], pending[:len(pending)-1]
			case lr.Any:
				node.Children[i] = tree.Branch(symbol.Name, tree.Leaf(set.Tokens[result.Tokens[child.First].Kind].Name))
			default:
				node.Children[i] = tree.Leaf(symbol.Name)
			}
		}
		pending = append(pending, node)
	}
	return pending[0]
}

// expectedNames names the expected tokens. An automaton that runs alone does not know
// all the tokens there are, so those that only %any would take are listed as that.
func expectedNames(set *weave.Set, e *interp.Error) (names []string) {
	if !set.IsAlone() {
		for _, token := range e.Expected {
			names = append(names, set.Tokens[token].Name)
		}
		return names
	}
	has := func(tokens []weave.Token, t weave.Token) bool {
		_, found := slices.BinarySearch(tokens, t)
		return found
	}
	g := set.Grammars[0]
	for s, token := range g.TokenOf {
		isNamed := lr.Sym(s) != lr.Error && has(e.Expected, token) && !has(e.Wild, token)
		if isNamed || g.Symbols[s].Kind == lr.Any && has(e.Wild, g.TokenOf[lr.Unknown]) {
			names = append(names, g.Symbols[s].Name)
		}
	}
	return names
}
