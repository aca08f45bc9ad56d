package rt

// Recover follows a language's error rules, as yacc does, with calls as part of the stack. It is given a guarded
// action, or Fail at a token that nothing takes, and returns where to go on and with which action.
func Recover(p *Parser, at place, action int32) (next place, nextAction int32) {
	switch {
	case action == Fail:
		return p.recover(at)
	case p.allows(at, action):
		return at, action
	}
	return p.stuck(at)
}

// calmAfter is how many tokens must be shifted after a recovery before another error is reported.
const calmAfter = 3

// recovery is what a parser remembers between errors.
type recovery struct {
	hasRecovered bool
	resumed      int32 // the position at which the last recovery went on
	cleared      int32 // one more than a position whose token is known to fit

	calls   []pendingCall // the outermost first
	callsAt int32         // the position at which those were found
}

// renumber is told that the positions of the tokens have changed.
func (p *Parser) renumber(by int32) {
	p.resumed, p.cleared, p.graph.verdicts = max(p.resumed+by, -calmAfter), 0, nil
	p.callsAt = 0
}

// afterError returns the state to which another shifts error, or 0.
func (l *Language) afterError(state int32) int32 {
	if entry := l.entries[l.ActionBase[state]+l.errorColumn()]; entry.token == l.errorColumn() && l.isShift(entry.action) {
		return entry.action
	}
	return 0
}

// unguarded is [Language.Action], but looks past a guard.
func (l *Language) unguarded(state, token int32) int32 {
	action := l.Action(state, token)
	if action >= l.firstBranch {
		if kind, rest := l.branch(action); kind == Guard {
			return rest[0]
		}
	}
	return action
}

// recover deals with a token that nothing takes.
func (p *Parser) recover(at place) (next place, action int32) {
	l, isRepeated := p.language, p.hasRecovered && at.pos == p.resumed
	if !p.hasRecovered || at.pos >= p.resumed+calmAfter {
		if p.addSyntaxError(at); len(p.Errors) >= p.options.maxErrors() {
			return at, Stop
		}
	}
	p.Slots[at.top+1].Start = at.pos
	for l.afterError(at.state) == 0 {
		if !p.pop(&at) {
			return at, Stop
		}
	}
	p.Slots[at.top+1].Under, p.hasRecovered, p.Result = at.state, true, 0
	return p.dropTokens(place{at.top + 1, l.afterError(at.state), at.pos}, isRepeated)
}

// pop abandons the last symbol or call, and reports false if there is none.
// After a recovery, a start symbol that is abandoned is still the result, unless the parse goes on.
func (p *Parser) pop(at *place) bool {
	l := p.language
	finish := l.reduces(l.unguarded(at.state, End))
	if p.hasRecovered && (at.state == FinishedState || at.top == 2 && finish != nil && finish.length == 2) {
		p.Result = int(at.top)
	}
	if at.top == 1 {
		return false
	}
	at.top, at.state = at.top-1, p.Slots[at.top].Under
	return true
}

// dropTokens goes on at the first token that fits after error. No reduction is made until then.
func (p *Parser) dropTokens(at place, dropsFirst bool) (next place, action int32) {
	for ; ; at.pos, dropsFirst = at.pos+1, false {
		if int(at.pos) == len(p.Tokens) {
			p.read(batchSize)
		}
		if p.markShifted(at); p.Tokens[at.pos].Kind == p.language.unread() {
			if _, action := p.readToken(at); action == Stop {
				return at, Stop
			}
		}
		token := p.Tokens[at.pos]
		switch err := p.failure(token); {
		case err != nil:
			p.addFailure(at, err, token.span())
			return at, Stop
		case !dropsFirst && p.fits(at, false):
			return p.resume(at)
		case token.Kind == End && dropsFirst:
			return at, Stop
		case token.Kind == End:
			return p.salvage(at)
		}
	}
}

// fits reports whether the next token can be shifted from a place, or with orError, leads to a state that shifts error.
func (p *Parser) fits(at place, orError bool) bool {
	if len(p.picks) > 0 {
		return true // the graph has been past it
	}
	token := p.Tokens[at.pos]
	p.graph.start(p.Slots, at)
	return p.graph.trial(lookahead{token.Kind, at.pos, p.gapBefore(token, p.graph.here.offset)}, orError)
}

func (p *Parser) resume(at place) (next place, action int32) {
	p.markShifted(at)
	p.resumed, p.cleared, p.Result, p.canRepair = at.pos, 0, 0, false
	return at, lookUp
}

// salvage deals with input that ends before an error rule does. It goes back to the nearest
// place that has such a rule and where the input may end, so that there is a partial result.
func (p *Parser) salvage(at place) (next place, action int32) {
	for p.pop(&at) {
		if p.language.afterError(at.state) != 0 && p.fits(at, false) {
			return p.resume(at)
		}
	}
	return at, Stop
}

// allows is the guard of an action that may take an error rule's state off the stack. It refuses
// the action if the token is an error, unless what is being finished will be kept by another such rule.
func (p *Parser) allows(at place, action int32) bool {
	l := p.language
	if p.cleared == at.pos+1 {
		return true
	}
	if r := l.reduces(action); r != nil {
		popsRule := l.afterError(at.state) != 0
		for _, slot := range p.Slots[at.top+2-r.length : at.top+1] {
			popsRule = popsRule || l.afterError(slot.Under) != 0
		}
		if !popsRule {
			return true
		}
	}
	if p.fits(at, false) {
		p.cleared = at.pos + 1
		return true
	}
	return p.fits(at, true)
}
