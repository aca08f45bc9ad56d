package rt

// A Watcher is told what the graph does in one parse, for an author who studies a grammar.
type Watcher struct {
	// Choice is told of each place where stacks part, the parser's action there (Fail for the readings of a token),
	// and how many moves were made until one stack was left.
	Choice func(token Lexeme, action int32, moves int)

	// Derived is told of each edge in the tree that has several derivations. [Graph.Rivals] describes them.
	Derived func(g *Graph, edge int32)
}

// An Ambiguity is a stretch of text with two trees, of which written order has chosen one.
type Ambiguity struct {
	Start         int   // its offset
	Winner, Loser int32 // the rules at which they first differ; 0 for a tree whose list has ended there
}

// Rivals returns how written order has put the derivation of an edge before the others.
func (g *Graph) Rivals(number int32) (rivals []Ambiguity) {
	for rival := g.edges[number].rival; rival != 0; rival = g.edges[rival].rival {
		if g.hasPreferences && g.compareDeclared(number, rival) != 0 {
			continue
		}
		if verdict, winner, loser := g.compareWritten(number, rival); verdict != 0 {
			rivals = append(rivals, Ambiguity{g.offsetAfter(g.edges[number].under), g.ruleOf(winner), g.ruleOf(loser)})
		}
	}
	return rivals
}

// offsetAfter returns where the first token above a node starts.
func (g *Graph) offsetAfter(node int32) int {
	tokens := g.in.Tokens
	if node < 0 {
		return int(tokens[g.base[^node+1].Start].Start)
	}
	at := max(1, g.edges[node].turn)
	if shifted := g.turns[at]; g.language.isShift(g.edges[node].move) {
		for g.turns[at].level == shifted.level || tokens[g.turns[at].token].Start < tokens[shifted.token].End {
			at++
		}
	}
	return int(tokens[g.turns[at].token].Start)
}

// Moves returns the actions of a choice.
func (l *Language) Moves(choice int32) []int32 {
	_, rest := l.branch(choice)
	return rest[1:][:rest[0]]
}
