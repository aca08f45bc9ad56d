package weave

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

// Hidden left recursion, as in "s: e s 'x'" where e can be empty, gives an automaton a loop of edges that take
// no token. %glr-parser allows it, since a graph of stacks goes round only once. One stack would go
// round for ever, so the parser must meet a choice on the way, and no default may lead it there.

// findLoops marks the states of such loops, and those that they lead to without a token.
func (w *weaver) findLoops(m *member) {
	m.loops = bitset.New(len(m.States))
	if !m.IsGLR {
		return
	}
	edges := m.EmptyEdges(m.Derives(w.passableIn(m)))
	var onLoops []int32
	for component := range edges.Components() {
		if len(component) > 1 || slices.Contains(edges[component[0]], component[0]) {
			onLoops = append(onLoops, component...)
		}
	}
	for state, isReached := range digraph.Reached(onLoops, edges) {
		if isReached {
			m.loops.Add(state)
		}
	}
}

// passableIn is freeIn with the end of input, which is there again after a rule has taken it.
func (w *weaver) passableIn(m *member) func(lr.Sym) bool {
	isFree := w.freeIn(m)
	return func(s lr.Sym) bool { return s == lr.End || isFree(s) }
}

// checkLoops reports a loop on which some token leaves the parser no choice.
func (w *weaver) checkLoops() (diags diag.List) {
	for _, m := range w.members {
		if state, t, found := w.findEndless(m); found {
			item := m.States[state].Kernel[0]
			diags.Errorf(m.RuleSpan(item.Rule), "empty-cycle", "before %s the parser would go round %s for ever without consuming a token",
				w.Tokens[t].Name, m.RuleText(item.Rule)).Fixf("make the rule consume a token before it recurses")
		}
	}
	return diags
}

func (w *weaver) findEndless(m *member) (lr.StateID, Token, bool) {
	for state := range m.loops.All() {
		for t := range Token(len(w.Tokens)) {
			if bottom := (frame{m, lr.StateID(state)}); w.comesBack([]frame{bottom}, m.Decision(bottom.state, t), t) {
				return bottom.state, t, true
			}
		}
	}
	return lr.NoState, NoToken, false
}

// A frame is an entry of the parser's stack.
type frame struct {
	in    *member
	state lr.StateID
}

// comesBack reports whether a decision, and those after it, can push the bottom of a stack again without a choice.
func (w *weaver) comesBack(stack []frame, d *Decision, t Token) bool {
	if d.Test != nil {
		return w.comesBack(slices.Clone(stack), d.Then, t) || w.comesBack(stack, d.Else, t)
	}
	if len(d.Moves) != 1 {
		return false
	}
	switch m, move := stack[len(stack)-1].in, d.Moves[0]; {
	case move.Kind == MovePass:
		stack = append(stack, frame{m, move.State})
	case move.Kind == MoveCall:
		stack = append(stack, frame{m, move.State}, frame{w.threads[move.Thread].member, w.threads[move.Thread].Start})
	case move.Kind == MoveFinish && len(stack) > 2:
		stack = stack[:len(stack)-2]
	case move.Kind == MoveReduce && len(m.Rules[move.Rule].RHS) < len(stack):
		stack = stack[:len(stack)-len(m.Rules[move.Rule].RHS)]
		stack = append(stack, frame{m, m.States[stack[len(stack)-1].state].Next(m.Rules[move.Rule].LHS)})
	default:
		return false
	}
	top := stack[len(stack)-1]
	if slices.Contains(stack[:len(stack)-1], top) {
		return top == stack[0] // any other loop is found from one of its own states
	}
	return w.comesBack(stack, top.in.Decision(top.state, t), t)
}
