package rt

// Explore follows all the moves from a place until one stack is left, or none, and notes the picks that lead there.
// It is given a choice, or Fail at a token with several readings, and returns where to go on and with which action.
func Explore(p *Parser, at place, choice int32) (next place, action int32) {
	if choice != Fail {
		if p.picks = p.recall(at); p.picks != nil {
			return at, choice
		}
	}
	g := &p.graph
	if g.start(p.Slots, at); int(at.pos) < len(p.Tokens) && p.others(at.pos) == nil {
		g.memo.begin()
	}
	watcher := p.options.Watcher
	if watcher != nil && watcher.Steps != nil {
		g.steps = watcher.Steps
		g.steps.Begin(int(at.pos), int(at.state))
	}
	for g.advance() && !g.isSettled() {
		g.runAlone()
	}
	p.mostEdges = max(p.mostEdges, len(g.edges))
	isStuck := len(g.fronts) == 0
	if isStuck && g.failure == nil && g.level > 1 {
		p.noteExpected(g)
	}
	if g.failure == nil {
		p.picks = g.settle()
	}
	if g.steps != nil {
		g.steps.End(len(g.taken), isStuck)
	} else if watcher != nil && !isStuck {
		watcher.Choice(p.Tokens[at.pos], choice, len(g.edges)-1)
	}
	if g.memo.isNoting && !isStuck && g.failure == nil {
		g.memo.remember(p.language, at.state, p.picks)
	}
	switch {
	case g.failure != nil:
		p.addFailure(at, g.failure, g.failedAt)
		return at, Stop
	case isStuck && g.level == 1:
		return p.stuck(at)
	}
	return at, lookUp
}
