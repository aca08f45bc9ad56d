package rt

import (
	"cmp"
	"slices"
)

// resolve gives an edge the best of its derivations. Declared preferences decide first, and then written order.
func (g *Graph) resolve(number int32) {
	if g.edges[number].is&resolved != 0 {
		return
	}
	if err := g.in.options.interrupted(); err != nil {
		g.giveUp(err)
		return
	}
	g.edges[number].is |= resolved
	if g.nesting++; g.nesting == deepResolving {
		g.resolveBefore(g.levelOf(number))
	}
	var room [8]int32
	best := append(room[:0], number)
	for rival := g.edges[number].rival; rival != 0; rival = g.edges[rival].rival {
		g.edges[rival].is |= resolved
		best = append(best, rival)
	}
	// They meet in rounds. Neighbours differ least, so comparing is quicker than it would be with the best so far.
	for step := 1; step < len(best); step *= 2 {
		for i := 0; i+step < len(best); i += 2 * step {
			g.keepBetter(best[i], best[i+step])
		}
	}
	g.nesting--
}

// Only the edges that matter are resolved. But comparing needs others to be, and those more, which must not go much deeper than this.
// Edges that are taken in the order of the input need none that is still open.
const deepResolving = 1000

// resolveBefore resolves all the edges that end before a level.
func (g *Graph) resolveBefore(level int32) {
	for ; g.inOrder < len(g.ambiguous) && g.levelOf(g.ambiguous[g.inOrder]) < level; g.inOrder++ {
		g.resolve(g.ambiguous[g.inOrder])
	}
}

// resolveCrowded resolves all but the last few of the edges that end at one level, as those of a long right recursion do.
func (g *Graph) resolveCrowded() {
	for i := deepResolving; i < len(g.ambiguous); i++ {
		if early := g.ambiguous[i-deepResolving]; g.levelOf(early) == g.levelOf(g.ambiguous[i]) {
			g.resolve(early)
		}
	}
}

// keepBetter swaps the derivations of an edge and its rival, if the rival's comes first.
func (g *Graph) keepBetter(number, rival int32) {
	verdict := 0
	if g.hasPreferences {
		verdict = g.compareDeclared(rival, number)
	}
	if verdict == 0 && g.language.Compare != nil {
		verdict = g.language.Compare(g, rival, number)
	}
	if verdict < 0 {
		const derived = picked | hasPath
		a, b := &g.edges[number], &g.edges[rival]
		a.move, a.last, a.turn, b.move, b.last, b.turn = b.move, b.last, b.turn, a.move, a.last, a.turn
		a.is, b.is = a.is&^derived|b.is&derived, b.is&^derived|a.is&derived
	}
}

// ruleOf returns the rule of an edge's best derivation. It is 0 for a token, and for what was on the parser's stack.
func (g *Graph) ruleOf(number int32) int32 {
	if number < 0 {
		return 0
	}
	if g.edges[number].rival != 0 {
		g.resolve(number)
	}
	return max(0, g.edges[number].move-g.language.firstReduce)
}

// levelOf returns a number that grows with the end of a nonterminal.
func (g *Graph) levelOf(number int32) int32 {
	if number < 0 {
		return 0
	}
	return g.turns[g.edges[number].turn].level
}

// compareDeclared reads two derivations of a symbol side by side, and compares them at the first place where a contest
// or the reading of a token differs. A contest that starts with a token comes before that token.
func (g *Graph) compareDeclared(a, b int32) int {
	var roomA, roomB [32]int32
	restA, restB := append(roomA[:0], a), append(roomB[:0], b)
	for len(restA)+len(restB) > 0 && g.failure == nil {
		a, b = 0, 0
		if len(restA) > 0 {
			a = restA[len(restA)-1]
		}
		if len(restB) > 0 {
			b = restB[len(restB)-1]
		}
		if a == b {
			restA, restB = restA[:len(restA)-1], restB[:len(restB)-1]
			continue
		}
		isPlainA, isPlainB := g.ruleOf(a) != 0 && !g.isMatch(a), g.ruleOf(b) != 0 && !g.isMatch(b)
		switch {
		case isPlainA && (!isPlainB || g.levelOf(a) >= g.levelOf(b)):
			restA = g.replace(restA)
		case isPlainB:
			restB = g.replace(restB)
		default:
			if verdict := g.compareEvents(a, b); verdict != 0 {
				return verdict
			}
			restA, restB = g.replace(restA), g.replace(restB)
		}
	}
	return 0
}

// replace puts the symbols of the next edge in its place.
func (g *Graph) replace(rest []int32) []int32 {
	if len(rest) == 0 {
		return rest
	}
	e, rest := rest[len(rest)-1], rest[:len(rest)-1]
	if g.ruleOf(e) == 0 {
		return rest
	}
	return g.appendSymbols(rest, e)
}

// isMatch reports whether an edge is the match of a thread that a contest names.
func (g *Graph) isMatch(number int32) bool {
	r := &g.language.rules[g.ruleOf(number)]
	return r.contest != 0 && r.length > 0
}

// compareEvents compares two tokens or matches that start at one place.
func (g *Graph) compareEvents(a, b int32) int {
	if !g.isMatch(a) || !g.isMatch(b) {
		isOwn := func(e int32) int { return int(answerOf(!g.isMatch(e))) }
		return cmp.Or(cmp.Compare(g.readingOf(a), g.readingOf(b)), isOwn(a)-isOwn(b))
	}
	l, ruleA, ruleB := g.language, g.ruleOf(a), g.ruleOf(b)
	placeA, placeB := l.rules[ruleA].contest, l.rules[ruleB].contest
	if chooser := l.Choosers[ruleA]; chooser != 0 && chooser == l.Choosers[ruleB] && placeA != placeB {
		switch g.pick(chooseAt{chooser, g.startOf(g.callOf(a)), g.stateOf(g.edges[a].under)}) {
		case placeA:
			return -1
		case placeB:
			return 1
		}
	}
	return cmp.Or(cmp.Compare(g.levelOf(b), g.levelOf(a)), cmp.Compare(placeA, placeB))
}

// callOf returns the call that a match finishes.
func (g *Graph) callOf(match int32) int32 {
	var room [2]int32
	return g.appendDerived(room[:0], match)[1]
}

// readingOf returns which reading a token is. Each candidate reads a token for itself,
// so for a match it is the first reading on which a contest was held at its start.
func (g *Graph) readingOf(number int32) uint16 {
	isMatch := g.isMatch(number)
	if isMatch {
		number = g.callOf(number)
	}
	if number <= 1 {
		return 0
	}
	own := g.edges[number].turn
	turns := g.turns[own-int32(g.turns[own].reading) : own+1]
	if i := slices.IndexFunc(turns, func(t turn) bool { return t.hasContest }); isMatch && i >= 0 {
		return turns[i].reading
	}
	return g.turns[own].reading
}
