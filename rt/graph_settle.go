package rt

// derivations is the working memory for reading derivations off a graph.
type derivations struct {
	ambiguous      []int32 // the edges that have rivals, in the order of the input
	inOrder        int     // how many of those, from the first, have been resolved
	nesting        int     // how many are being resolved, each for the sake of the one before
	hasPreferences bool    // a contest or a token with several readings has been met
	matches        map[chooseAt]*chooseMatches
	operands       map[[2]int32]int32        // by edge and loosest level: see asOperand
	compared       map[comparison]comparison // the long ones
	unvisited      []int32
	taken          []int32
	picks          []int32
}

func (d *derivations) reset() {
	d.ambiguous, d.inOrder, d.nesting = d.ambiguous[:0], 0, 0
	d.hasPreferences, d.matches, d.operands, d.compared = false, nil, nil, nil
}

// appendSymbols appends the edges of the symbols from which one was derived, the last first. Those in the parser's stack are negative.
func (g *Graph) appendSymbols(symbols []int32, number int32) []int32 {
	from := len(symbols)
	symbols = g.appendDerived(symbols, number)
	if g.language.Fit != nil {
		g.language.Fit(g, number, symbols[from:])
	}
	return symbols
}

// appendDerived is appendSymbols without regard to the levels of operators.
func (g *Graph) appendDerived(symbols []int32, number int32) []int32 {
	e := &g.edges[number]
	length := g.language.rules[e.move-g.language.firstReduce].length
	if e.is&hasPath != 0 {
		return append(symbols, g.paths[e.last:e.last+length]...)
	}
	for symbol := e.last; length > 0; length-- {
		if symbols = append(symbols, symbol); symbol < 0 {
			symbol++
		} else {
			symbol = g.edges[symbol].under
		}
	}
	return symbols
}

// settle returns the picks that lead a parser to the stack that is left, the last first. If none is left, they lead
// to the first of those that got furthest. Of each token, only the reading which that stack has taken stays in the input.
func (g *Graph) settle() []int32 {
	rest := &g.here
	if len(g.fronts) > 0 {
		g.open()
	}
	g.resolveCrowded()
	top := g.nodes[0]
	if g.edges[top].state == AcceptedState && g.edges[top].sibling != 0 {
		top = g.bestAccepted(top)
	}

	g.taken, g.picks = g.taken[:0], g.picks[:0]
	for ; top > 1; top = g.edges[top].under {
		g.picks = g.appendPicks(g.picks, top)
	}
	if g.forked {
		g.keepTaken(rest)
	}
	return g.picks
}

// appendPicks appends the picks in the best derivation of an edge, the last first, and notes the tokens that it takes.
func (g *Graph) appendPicks(picks []int32, number int32) []int32 {
	todo := g.unvisited[:0]
	for {
		if number > 1 && (g.edges[number].is&plain == 0 || g.forked) {
			if g.edges[number].rival != 0 {
				if g.resolve(number); g.in.options.Watcher != nil && g.steps == nil {
					g.in.options.Watcher.Derived(g, number)
				}
			}
			e := &g.edges[number]
			if e.is&picked != 0 {
				picks = append(picks, e.move)
			}
			if e.move < g.language.firstReduce {
				g.taken = append(g.taken, g.turns[e.turn].token)
			} else {
				from := len(todo)
				todo = g.appendSymbols(todo, number)
				for i, j := from, len(todo)-1; i < j; i, j = i+1, j-1 {
					todo[i], todo[j] = todo[j], todo[i]
				}
			}
		}
		if len(todo) == 0 {
			g.unvisited = todo
			return picks
		}
		number, todo = todo[len(todo)-1], todo[:len(todo)-1]
	}
}

// bestAccepted returns the best of the shifts of the end of input. There are several if readings have led there apart.
func (g *Graph) bestAccepted(node int32) int32 {
	whole := g.edges[node].under
	for e := g.edges[node].sibling; e != 0; e = g.edges[e].sibling {
		other := g.edges[e].under
		g.resolve(other)
		g.edges[other].rival, g.edges[whole].rival = g.edges[whole].rival, other
	}
	g.edges[whole].is &^= resolved
	return node
}

// keepTaken makes a plain list of the input again: the tokens that were taken, and then those from a front on.
func (g *Graph) keepTaken(rest *front) {
	in, kept := g.in, g.first
	for i := len(g.taken) - 1; i >= 0; i-- {
		in.Tokens[kept] = in.Tokens[g.taken[i]]
		kept++
	}
	switch {
	case rest.at < 0:
		in.scanner.Restore(rest.state)
		in.Tokens, in.readEnd = in.Tokens[:kept], rest.offset
	case rest.at == in.at && len(in.list) > 1: // no stack takes any of these readings
		in.take(0)
		in.Tokens, in.at = append(in.Tokens[:kept], in.list[0].Lexeme), kept
		return // the parser's conditions must see them all, or it might get further than the graph
	default:
		in.Tokens = append(in.Tokens[:kept], in.Tokens[rest.at:]...)
	}
	in.at = -1
}
