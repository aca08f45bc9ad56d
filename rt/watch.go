package rt

// A Watcher is told what the graph does in one parse, for an author who studies a grammar.
type Watcher struct {
	// Choice is told of each place where stacks part, the parser's action there (Fail for the readings of a token),
	// and how many moves were made until one stack was left.
	Choice func(token Lexeme, action int32, moves int)

	// Derived is told of each edge in the tree that has several derivations. [Graph.Rivals] describes them.
	Derived func(g *Graph, edge int32)

	// Steps, if it is not nil, takes the place of those two.
	Steps *Steps
}

// Steps are told of each move of a graph, which then takes no short cut. The parse ends at the first error, with no message.
type Steps struct {
	Begin func(pos, state int)                          // a graph starts on the parser's stack, whose top is FirstEdge
	Move  func(g *Graph, edge, action int32)            // an action is taken on top of an edge
	Made  func(g *Graph, edge, met int32, isShift bool) // an edge is made, in the node of another unless met is 0
	End   func(tokens int, isStuck bool)                // the stack that is left, or else the furthest, has taken so many tokens
	Stuck func(pos int, expected []int32)
}

const (
	// FirstEdge is the top of the parser's stack. Its slots are the nodes below 0.
	FirstEdge = 1

	// OtherReading is no action, but says that a stack comes to one of several readings of a token.
	OtherReading = -3
)

// showMade tells of the last edge.
func (g *Graph) showMade(isShift bool) {
	made := int32(len(g.edges) - 1)
	met := g.nodeOf[g.edges[made].state]
	for e := met; e != 0; e = g.edges[e].sibling {
		if e != made && g.edges[e].under == g.edges[made].under {
			met = e
		}
	}
	if met == made {
		met = 0
	}
	g.steps.Made(g, made, met, isShift)
}

// Edge returns the state of an edge, and the node under it.
func (g *Graph) Edge(number int32) (state, under int32) {
	return g.edges[number].state, g.edges[number].under
}

// Lookahead returns the token on which moves are being made, and whether it is the first reading.
func (g *Graph) Lookahead() (token Lexeme, isFirst bool) {
	t := g.turns[len(g.turns)-1]
	return g.in.Tokens[t.token], t.reading == 0
}

// Scanner returns the scanner, which knows what is wrong with an invalid token.
func (p *Parser) Scanner() *Scanner { return &p.scanner }

// IsTest reports whether an action is a test.
func (l *Language) IsTest(action int32) bool {
	return action >= l.firstBranch && l.Moves(action) == nil
}

// Outcomes returns the two actions of a test.
func (l *Language) Outcomes(test int32) []int32 {
	_, rest := l.branch(test)
	return rest[:2]
}

// An Ambiguity is a stretch of text with two trees, of which written order has chosen one.
type Ambiguity struct {
	Start         int   // its offset
	Winner, Loser int32 // the rules at which they first differ; 0 for a tree whose list has ended there
}

// Rivals returns how written order has put the derivation of an edge before the others.
func (g *Graph) Rivals(number int32) (rivals []Ambiguity) {
	for rival := g.edges[number].rival; rival != 0; rival = g.edges[rival].rival {
		if g.language.Orders == nil || g.hasPreferences && g.compareDeclared(number, rival) != 0 {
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

// Moves returns the actions of a choice, or nil for any other action.
func (l *Language) Moves(action int32) []int32 {
	if action < l.firstBranch || l.Branches[action-l.firstBranch] != Choice {
		return nil
	}
	_, rest := l.branch(action)
	return rest[1:][:rest[0]]
}
