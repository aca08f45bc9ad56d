package rt

import "slices"

// An ending is a short way to finish one of the rules that a state is in the middle of.
// Each state's endings start at its EndingBase, and are followed by 0. These are the parts of one.
const (
	EndingRule   = iota
	EndingTaken  // how many of the rule's symbols are on the stack
	EndingTokens // where those that it lacks start in Endings; they are followed by End
	EndingSize
)

// ending returns the fewest tokens that finish all that is open on one of the stacks in hand, from the inside out.
// It stops after about limit tokens. Precedence and conditions may still refuse them.
func (g *Graph) ending(limit int) (tokens []int32) {
	for i, node := range g.nodes {
		if other := g.endingOf(g.edges[node], limit); i == 0 || len(other) < len(tokens) {
			tokens = other
		}
	}
	return tokens
}

func (g *Graph) endingOf(top edge, limit int) (tokens []int32) {
	l := g.language
	if g.exits == nil {
		g.exits = map[[2]int32]exit{}
	}
	for len(tokens) < limit {
		states := [2]int32{g.stateOf(top.under), top.state}
		way, isKnown := g.exits[states]
		if !isKnown {
			way = l.shortestExit(states[0], states[1])
			g.exits[states] = way
		}
		if tokens = append(tokens, way.tokens...); way.taken < 2 {
			break
		}
		top.under = g.below(top.under, way.taken-1)
		top.state = l.after(g.stateOf(top.under), &l.rules[way.rule])
	}
	return tokens
}

// An exit is some tokens, and the rule that they finish, of which so many symbols were on the stack.
type exit struct {
	tokens      []int32
	rule, taken int32
}

// shortestExit finishes a rule that has more symbols than the one on top of a stack, or else all that can be finished.
// On the way it may finish rules that have only that one, which change no more than the top state.
func (l *Language) shortestExit(under, state int32) exit {
	var passed []int32
	for ways := []exit{{}}; len(ways) > 0; {
		way := ways[0]
		if ways = ways[1:]; way.taken == 1 {
			state = l.after(under, &l.rules[way.rule])
		}
		ending := l.Endings[l.EndingBase[state]:]
		if way.taken > 1 || ending[0] == 0 {
			return way
		}
		if slices.Contains(passed, state) {
			continue
		}
		for passed = append(passed, state); ending[0] != 0; ending = ending[EndingSize:] {
			lacking := l.Endings[ending[EndingTokens]:]
			ways = append(ways, exit{append(slices.Clip(way.tokens), lacking[:slices.Index(lacking, End)]...), ending[EndingRule], ending[EndingTaken]})
		}
		slices.SortStableFunc(ways, func(a, b exit) int { return len(a.tokens) - len(b.tokens) })
	}
	return exit{}
}
