package rt

// readToken reads the unread token.
func (p *Parser) readToken(at place) (next place, action int32) {
	if p.Resume(at.state, int(at.pos)) {
		return at, lookUp
	}
	taken := 0
	if p.language.Pick == nil {
		p.findReadings(nil)
	} else if taken = p.language.Pick(p, at); taken < 0 {
		return p.language.Explore(p, at, Fail)
	}
	p.Tokens = append(p.Tokens, p.list[taken].Lexeme)
	if p.list[taken].Kind > Invalid && at.pos < p.forgetAt {
		p.read(batchSize) // saves a trip out of the loop
	}
	return at, lookUp
}

// PickReading finds the readings of the unread token, and moves the scanner past the one that the parser is to take.
// It returns that, or -1 if several get past the token after them, so that the graph must decide.
func PickReading(p *Parser, at place) (taken int) {
	if p.canTake == nil {
		p.canTake = p.wantsHere
	}
	p.here, p.graph.pauseGap = at, p.gapBefore(p.Tokens[at.pos], p.endBefore(at.pos))
	list, viable := p.findReadings(p.canTake), 0
	if len(list) == 1 {
		return 0
	}
	p.graph.pauseGap = p.gapBefore(list[0].Lexeme, p.endBefore(at.pos)) // a wrapper does not say it before
	for i := len(list) - 1; i >= 0; i-- {
		if p.takesHere(list[i].Kind) {
			viable, taken = viable+1, i
		}
	}
	if viable > 1 {
		taken = p.survivor()
	}
	if taken >= 0 {
		p.take(taken)
	}
	return taken
}

// survivor returns the one reading that the parser can take together with the token after it, or -1 if that is not plain to see.
func (p *Parser) survivor() int {
	if p.source != nil || p.options.Watcher != nil {
		return -1
	}
	found, reach, furthestError, comments := -1, int32(0), int32(0), len(p.scanner.Recorded)
	p.Tokens = append(p.Tokens, p.list[0].Lexeme) // for the conditions that look at it
	for i := range p.list {
		if verdict, last := p.tryReading(i); verdict == no {
			furthestError = max(furthestError, last.Start)
		} else if verdict == yes && found < 0 {
			found, reach = i, last.End
		} else {
			furthestError = never
		}
	}
	p.Tokens, p.scanner.Recorded = p.Tokens[:p.here.pos], p.scanner.Recorded[:comments]
	if reach <= furthestError { // if the survivor fails too, the error is another's
		return -1
	}
	return found
}

// tryReading says whether the parser can take a reading and the token after it, and returns the last that it has tried.
func (p *Parser) tryReading(i int) (verdict answer, last Lexeme) {
	trial, reading := loneTrial{top: p.here.top, state: p.here.state}, p.list[i].Lexeme
	if verdict = trial.shift(p, lookahead{reading.Kind, p.here.pos, p.graph.pauseGap}); verdict != yes {
		return verdict, reading
	}
	var next [1]Lexeme
	p.take(i)
	if p.scanner.Fill(next[:]); next[0].Kind == p.language.unread() {
		return perhaps, reading
	}
	return trial.shift(p, lookahead{next[0].Kind, -1, p.gapBefore(next[0], reading.End)}), next[0]
}

func (p *Parser) wantsHere(kind int32) bool {
	return p.language.Traits[kind]&IsWatched != 0 || p.takesHere(kind)
}

// takesHere reports whether a token can be the unread one.
func (p *Parser) takesHere(kind int32) bool {
	trial := loneTrial{top: p.here.top, state: p.here.state}
	if verdict := trial.shift(p, lookahead{kind, -1, p.graph.pauseGap}); verdict != perhaps {
		return verdict == yes
	}
	p.graph.start(p.Slots, p.here)
	return p.graph.takes(kind, p.graph.pauseGap)
}

// A loneTrial is a [Graph.trial] that follows one stack for a few moves, in a fifth of the time. That nearly always settles it.
type loneTrial struct {
	top, state int32
	pushed     [24]int32 // the states under the symbols that lie above the parser's slot top
	count      int32     // of those
}

// shift makes the moves up to the shift of a token, and says whether there is one.
func (t *loneTrial) shift(p *Parser, next lookahead) answer {
	l := p.language
	action := l.Action(t.state, next.kind)
	for range t.pushed[t.count:] {
		switch r := l.reduces(action); {
		case action < l.firstReduce:
			t.pushed[t.count], t.count, t.state = t.state, t.count+1, action
			return answerOf(action != Fail)
		case r != nil:
			if t.pushed[t.count], t.count = t.state, t.count+1-r.length; t.count < 0 {
				t.top, t.count = t.top+t.count, 0
			}
			under := p.Slots[t.top].Under
			if t.count > 0 {
				under = t.pushed[t.count-1]
			}
			t.state, action = p.graph.chains.follow(l, under, l.after(under, r), next.kind)
		default:
			kind, moves := l.branch(action)
			if kind == Choice {
				return perhaps
			}
			holds := p.test(t.state, action, next)
			if holds == perhaps {
				return perhaps
			}
			action = moves[yes-holds]
		}
	}
	return perhaps
}
