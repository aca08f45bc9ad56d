package rt

// The last operand of an operator takes only the tighter operators that follow it. One edge can be that operand and
// also stand where any operator may, so its best derivation depends on its use. Where it does, the operand gets a copy.

// isTooLoose reports whether an edge applies an operator that the last operand of another may not hold.
func (g *Graph) isTooLoose(number, operator int32) bool {
	l := g.language
	if number == 0 || l.orderOf(operator)[OrderLeast] == 0 {
		return false
	}
	rule := g.ruleOf(number)
	return g.extends(rule, operator) && l.orderOf(rule)[OrderLevel] < l.orderOf(operator)[OrderLeast]
}

// operatorOf returns the rule of whose last operand an edge is a copy, or 0.
func (g *Graph) operatorOf(number int32) int32 {
	if number < 0 || g.edges[number].is&copied == 0 {
		return 0
	}
	return g.edges[number].sibling
}

// FitOperands puts copies in the place of those symbols of an edge that need them. The last symbol comes first.
func FitOperands(g *Graph, number int32, symbols []int32) {
	if len(g.ambiguous) == 0 {
		return
	}
	rule := g.edges[number].move - g.language.firstReduce
	if g.language.orderOf(rule)[OrderLeast] != 0 {
		symbols[0] = g.asOperand(symbols[0], rule)
	}
	if operator := g.operatorOf(number); operator != 0 && g.extends(rule, operator) {
		symbols[len(symbols)-1] = g.asOperand(symbols[len(symbols)-1], operator)
	}
}

// extends reports whether a rule is a binary or suffix operator of the same nonterminal as another.
func (g *Graph) extends(rule, operator int32) bool {
	l := g.language
	return l.orderOf(rule)[OrderLevel] != 0 && l.rules[rule].column == l.rules[operator].column
}

// asOperand returns an edge, or a copy of it if its best derivation applies an operator that is too loose for another.
func (g *Graph) asOperand(number, operator int32) int32 {
	least := g.language.orderOf(operator)[OrderLeast]
	var room [8]int32
	spine, below := room[:0], number
	for g.extends(g.ruleOf(below), operator) && g.operands[[2]int32{below, least}] == 0 {
		var room [16]int32
		symbols := g.appendDerived(room[:0], below)
		spine, below = append(spine, below), symbols[len(symbols)-1]
	}
	if len(spine) > 0 && g.operands == nil {
		g.operands = map[[2]int32]int32{}
	}
	fitted, isKnown := g.operands[[2]int32{below, least}]
	differs := isKnown && fitted != below
	for i := len(spine) - 1; i >= 0; i-- {
		if fitted, differs = spine[i], differs || g.isTooLoose(spine[i], operator); differs {
			fitted = g.copyFor(spine[i], operator)
		}
		g.operands[[2]int32{spine[i], least}] = fitted
		g.ruleOf(fitted) // from the inside out, so that the recursion stays shallow
	}
	if !differs {
		return number
	}
	return fitted
}

// copyFor copies an edge with all its derivations, which are yet to be compared as the last operand of a rule.
func (g *Graph) copyFor(number, operator int32) int32 {
	first := int32(len(g.edges))
	for ; number != 0; number = g.edges[number].rival {
		e := g.edges[number]
		if e.is, e.sibling = e.is&^resolved|copied, operator; e.rival != 0 {
			e.rival = int32(len(g.edges)) + 1
		}
		g.edges = append(g.edges, e)
	}
	return first
}
