package rt

import (
	"cmp"
	"slices"
)

// The written order of a rule is a record in OrderData.
const (
	OrderRank  = iota // of its alternative; the lower is tried first
	OrderKind         // an Order kind
	OrderLevel        // of a binary or suffix operator in a rule with levels, from 1 for the loosest; or 0
	OrderLeast        // the loosest level that its last symbol may hold
	OrderPicks        // how many options and groups are written out in it. Each follows: the symbols before it, and the way taken
)

// The kinds of rule. Left recursion is read as an operand, and then a list of the rules that extend it.
const (
	Operand       = iota
	Extension     // its first symbol leads back to its left side
	LazyExtension // the same, and stopping comes before it
)

func (l *Language) orderOf(rule int32) []int32 { return l.OrderData[l.Orders[rule]:] }

// CompareWritten compares two derivations of an edge by written order. The verdict is negative if a comes first.
func CompareWritten(g *Graph, a, b int32) int {
	verdict, _, _ := g.compareWritten(g.withoutSharedUnits(a, b))
	return verdict
}

// withoutSharedUnits returns two derivations of an edge without the skipped reductions that both end with. An expression has a dozen.
func (g *Graph) withoutSharedUnits(a, b int32) (innerA, innerB int32) {
	l, edgeA, edgeB := g.language, g.edges[a], g.edges[b]
	ruleA, ruleB := l.reduces(edgeA.move), l.reduces(edgeB.move)
	if ruleA == nil || ruleB == nil || edgeA.turn != edgeB.turn || edgeA.under != edgeB.under {
		return a, b
	}
	from, token := g.stateOf(edgeA.under), g.in.Tokens[g.turns[edgeA.turn].token].Kind
	var room [32]int32
	passed, shared := room[:0], 0 // the states on a's way, and where the last run of operands starts
	for state := l.after(from, ruleA); state != edgeA.state; {
		move := l.Action(state, token)
		if passed = append(passed, state); l.orderOf(move - l.firstReduce)[OrderKind] != Operand {
			shared = len(passed)
		}
		state = l.after(from, l.reduces(move))
	}
	for state := l.after(from, ruleB); state != edgeB.state; state = l.after(from, l.reduces(l.Action(state, token))) {
		if slices.Contains(passed[shared:], state) {
			edgeA.state, edgeA.rival, edgeB.state, edgeB.rival = state, 0, state, 0
			g.edges = append(g.edges, edgeA, edgeB)
			return int32(len(g.edges) - 2), int32(len(g.edges) - 1)
		}
	}
	return a, b
}

// compareWritten compares two derivations of a symbol from one place, as a top-down search with full backtracking would
// find them. The verdict is negative if a comes first. It also returns the edges in them, or 0 for stopping a list, that decided.
func (g *Graph) compareWritten(a, b int32) (verdict int, inA, inB int32) {
	const long = 16
	c, isDecided := g.compareOnce(comparison{a: a, b: b, operator: g.operatorOf(a)})
	// The derivations around these may well differ in the same two symbols, as where an else has many ifs to choose from.
	symbols, steps := c, 0
	for ; !isDecided; steps++ {
		if known, isKnown := g.compared[c]; isKnown {
			c, steps = known, long
			break
		}
		c, isDecided = g.compareOnce(c)
	}
	if steps >= long {
		if g.compared == nil {
			g.compared = map[comparison]comparison{}
		}
		g.compared[symbols] = c
	}
	return int(c.verdict), c.a, c.b
}

// A comparison is two edges that are to be compared, or those that have decided with their verdict.
type comparison struct {
	a, b     int32
	operator int32 // the rule whose last symbol they are, or 0
	verdict  int32
}

// compareOnce decides a comparison, or returns that of the two symbols which must.
func (g *Graph) compareOnce(c comparison) (_ comparison, isDecided bool) {
	if c.a == c.b {
		return comparison{}, true
	}
	a, b := g.firstDifference(c.a, c.b)
	decided := func(verdict int) (comparison, bool) { return comparison{a: a, b: b, verdict: int32(verdict)}, true }
	switch looseA, looseB := g.isTooLoose(a, c.operator), g.isTooLoose(b, c.operator); {
	case looseA != looseB:
		return decided(cmp.Compare(answerOf(looseA), answerOf(looseB)))
	case (a == 0) != (b == 0): // one stops where the other goes on
		if (a == 0) == (g.language.orderOf(g.ruleOf(a + b))[OrderKind] == LazyExtension) {
			return decided(-1)
		}
		return decided(1)
	case a == 0 || g.ruleOf(a) == 0 || g.ruleOf(b) == 0:
		return comparison{}, true
	}
	verdict, nextA, nextB, areLast := g.compareRules(a, b)
	if verdict != 0 || nextA == nextB {
		return decided(verdict)
	}
	if c = (comparison{a: nextA, b: nextB}); areLast {
		c.operator = g.ruleOf(a)
	}
	return c, false
}

// compareRules compares the rules of two edges, up to their first symbols that differ, which it returns if those must decide.
func (g *Graph) compareRules(a, b int32) (verdict int, symbolA, symbolB int32, areLast bool) {
	orderA, orderB := g.language.orderOf(g.ruleOf(a)), g.language.orderOf(g.ruleOf(b))
	if orderA[OrderRank] != orderB[OrderRank] {
		return cmp.Compare(orderA[OrderRank], orderB[OrderRank]), 0, 0, false
	}
	var roomA, roomB [16]int32 // these would go to the heap if appendSymbols, which leads back here, returned them
	symbolsA, symbolsB := g.appendDerived(roomA[:0], a), g.appendDerived(roomB[:0], b)
	FitOperands(g, a, symbolsA)
	FitOperands(g, b, symbolsB)
	picksA, picksB := orderA[OrderPicks+1:][:2*orderA[OrderPicks]], orderB[OrderPicks+1:][:2*orderB[OrderPicks]]
	for i := 0; ; i++ {
		for ; len(picksA) > 0 && len(picksB) > 0 && int(picksA[0]) == i; picksA, picksB = picksA[2:], picksB[2:] {
			if picksA[1] != picksB[1] {
				return cmp.Compare(picksA[1], picksB[1]), 0, 0, false
			}
		}
		if i == len(symbolsA) || i == len(symbolsB) {
			return 0, 0, 0, false
		}
		symbolA, symbolB = symbolsA[len(symbolsA)-1-i], symbolsB[len(symbolsB)-1-i]
		if symbolA != symbolB && (i > 0 || orderA[OrderKind] == Operand) && g.ruleOf(symbolA)+g.ruleOf(symbolB) != 0 {
			return 0, symbolA, symbolB, i == len(symbolsA)-1
		}
	}
}

// firstDifference reads two derivations as an operand and the rules that extend it, and returns
// the first of those that differ, or 0 for a derivation that has no more. It looks only at what they do not share.
func (g *Graph) firstDifference(a, b int32) (inA, inB int32) {
	var roomA, roomB [8]int32
	spineA, spineB := append(roomA[:0], a), append(roomB[:0], b)
	for a != b {
		level := max(g.levelOf(a), g.levelOf(b))
		grownA, grownB := g.descend(spineA, level), g.descend(spineB, level)
		if len(grownA) == len(spineA) && len(grownB) == len(spineB) { // the later one has come to its operand
			spineA, spineB = g.descend(spineA, 0), g.descend(spineB, 0)
			break
		}
		spineA, spineB = grownA, grownB
		a, b = spineA[len(spineA)-1], spineB[len(spineB)-1]
	}
	for len(spineA) > 0 && len(spineB) > 0 && spineA[len(spineA)-1] == spineB[len(spineB)-1] {
		spineA, spineB = spineA[:len(spineA)-1], spineB[:len(spineB)-1]
	}
	if len(spineA) > 0 {
		inA = spineA[len(spineA)-1]
	}
	if len(spineB) > 0 {
		inB = spineB[len(spineB)-1]
	}
	return inA, inB
}

// descend adds to a spine the symbol that its last edge extends, for as long as that edge ends at a level or later.
func (g *Graph) descend(spine []int32, level int32) []int32 {
	for {
		e := spine[len(spine)-1]
		if g.levelOf(e) < level || g.ruleOf(e) == 0 || g.language.orderOf(g.unfold(e))[OrderKind] == Operand {
			return spine
		}
		var room [16]int32
		symbols := g.appendDerived(room[:0], e)
		FitOperands(g, e, symbols)
		spine = append(spine, symbols[len(symbols)-1])
	}
}

// unfold makes the edges for the reductions of one symbol that the graph has skipped on the way to an edge, and returns its rule.
func (g *Graph) unfold(number int32) int32 {
	l, e := g.language, g.edges[number]
	from, token := g.stateOf(e.under), g.in.Tokens[g.turns[e.turn].token].Kind
	for state := l.after(from, l.reduces(e.move)); state != e.state; state = l.after(from, l.reduces(e.move)) {
		g.edges = append(g.edges, edge{state: state, under: e.under, move: e.move, last: e.last, turn: e.turn, is: e.is & (picked | hasPath)})
		e.move, e.last, e.is = l.Action(state, token), int32(len(g.edges)-1), e.is&^(picked|hasPath)
	}
	g.edges[number] = e
	return e.move - l.firstReduce
}
