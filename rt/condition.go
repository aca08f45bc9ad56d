package rt

// A lookahead is the token on which moves are made, with what conditions can ask about it.
type lookahead struct {
	kind int32
	at   int32 // its position, or -1 if it is only supposed to come
	gap  gap
}

// A gap says what lies before a token.
type gap uint8

const (
	hasNewline gap = 1 << iota // a line ends there, or the input starts or ends
	isAdjacent                 // nothing does
)

// gapBefore returns the gap between an offset, which is -1 at the start of the input, and a token.
func (in *Input) gapBefore(token Lexeme, from int32) gap {
	if from < 0 || token.Kind == End {
		return hasNewline
	}
	if from >= token.Start {
		return isAdjacent
	}
	for text := in.Src[from:token.Start]; len(text) > 0; text = text[1:] {
		if c := text[0]; c == '\n' || c == '\r' || c == 0xE2 && len(text) > 2 && (string(text[:3]) == "\u2028" || string(text[:3]) == "\u2029") {
			return hasNewline
		}
	}
	return 0
}

// IsNewline answers [TestNewline] for generated code, unless the moves have been picked.
func (p *Parser) IsNewline(pos int) answer {
	if len(p.picks) > 0 {
		return perhaps
	}
	return answerOf(p.gapBefore(p.Tokens[pos], p.endBefore(int32(pos))) == hasNewline)
}

// PeekNewline is IsNewline for the two usual gaps, and small enough to be inlined.
func (p *Parser) PeekNewline(pos int) answer {
	if pos > 0 && len(p.picks) == 0 {
		if from, token := p.Tokens[pos-1].End, &p.Tokens[pos]; from < token.Start {
			if c := p.Src[from]; c == '\n' {
				return yes
			} else if c == ' ' && from+1 == token.Start && token.Kind != End {
				return no
			}
		}
	}
	return perhaps
}

// IsAdjacent answers [TestAdjacent] likewise.
func (p *Parser) IsAdjacent(pos int) answer {
	if len(p.picks) > 0 {
		return perhaps
	}
	return answerOf(p.gapBefore(p.Tokens[pos], p.endBefore(int32(pos))) == isAdjacent)
}

// An answer is the outcome of a test. Only a token that is supposed to come can leave it open.
type answer uint8

const (
	no answer = iota
	yes
	perhaps
)

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// test answers a test of a state.
func (in *Input) test(state, action int32, next lookahead) answer {
	return in.language.Test(in, state, action, next)
}

// AnswerTest is [Input.test], for the languages that have tests.
func AnswerTest(in *Input, state, action int32, next lookahead) answer {
	switch kind, rest := in.language.branch(action); kind {
	case TestNewline:
		return answerOf(next.gap&hasNewline != 0)
	case TestAdjacent:
		return answerOf(next.gap&isAdjacent != 0)
	case TestUnclaimed:
		return answerOf(next.at < 0 || !in.isClaimed(state, rest[0], next))
	case TestAhead:
		return in.isAhead(rest[2], rest[3:], next)
	}
	return yes // a guard matters only to recovery
}

// isByKind reports whether the kind of the next token settles a test, if that token has no other reading.
func (l *Language) isByKind(test, next int32) bool {
	kind, rest := l.branch(test)
	if kind != TestAhead {
		return kind != TestNewline && kind != TestAdjacent
	}
	for count, sequences := rest[2], rest[3:]; count > 0; count, sequences = count-1, sequences[1+sequences[0]:] {
		if sequences[0] > 1 && sequences[1] == next {
			return false
		}
	}
	return true
}

// isClaimed reports whether another reading of the next token has an action of its own, other than the one that %invisible gives.
func (in *Input) isClaimed(state, invisible int32, next lookahead) bool {
	l := in.language
	for _, other := range in.others(next.at) {
		action := l.Action(state, other.Kind)
		for action >= l.firstBranch && action != invisible {
			kind, rest := l.branch(action)
			switch {
			case kind == Choice:
				return true
			case kind == TestUnclaimed:
				action = Fail
			case in.test(state, action, lookahead{other.Kind, next.at, next.gap}) == yes:
				action = rest[0]
			default:
				action = rest[1]
			}
		}
		if action != Fail && action != invisible && action != l.states[state].otherwise {
			return true
		}
	}
	return false
}

// isAhead reports whether the next tokens, in any of their readings, are one of some sequences.
func (in *Input) isAhead(count int32, sequences []int32, next lookahead) (found answer) {
	for ; count > 0 && found != yes; count-- {
		sequence := sequences[1:][:sequences[0]]
		sequences = sequences[1+len(sequence):]
		switch {
		case next.at >= 0:
			found = answerOf(in.startsWith(sequence, next.at))
		case sequence[0] == next.kind && len(sequence) == 1:
			found = yes
		case sequence[0] == next.kind || in.language.hasSoftTokens && (in.language.Traits[sequence[0]]|in.language.Traits[next.kind])&IsSoft != 0:
			found = perhaps
		}
	}
	return found
}

// startsWith reports whether the tokens from a position on can be read as a sequence.
func (in *Input) startsWith(sequence []int32, pos int32) bool {
	if others := in.others(pos); others != nil {
		return in.readsAs(sequence, others, in.pause)
	}
	for i, kind := range sequence {
		isNew := int(pos) == len(in.Tokens)
		if isNew || in.Tokens[pos].Kind == in.language.unread() {
			if in.source == nil || in.isLexed() && in.language.hasSoftTokens {
				return in.scansAs(sequence[i:])
			}
			in.Tokens = append(in.Tokens[:pos], in.nextOfSource())
		}
		if in.Tokens[pos].Kind != kind {
			return false
		}
		if kind != End {
			pos++
		}
	}
	return true
}

// scansAs reports whether the scanner can go on with a sequence, and leaves it where it was.
func (in *Input) scansAs(sequence []int32) bool {
	defer in.scanner.Restore(in.scanner.State())
	in.isUntidy = true
	for i, kind := range sequence {
		var one [1]Lexeme
		if in.scanner.Fill(one[:]); one[0].Kind == in.language.unread() {
			return in.readsAs(sequence[i:], in.scanReadings(nil, func(soft int32) bool { return soft == kind }), in.scanner.State())
		}
		if one[0].Kind != kind {
			return false
		}
	}
	return true
}

// readsAs reports whether one of the readings at a pause starts a sequence.
func (in *Input) readsAs(sequence []int32, list []Reading, pause ScanState) bool {
	for _, r := range list {
		if r.Kind != sequence[0] {
			continue
		}
		if len(sequence) == 1 {
			return true
		}
		defer in.scanner.Restore(in.scanner.State())
		in.scanner.Restore(pause)
		in.scanner.Take(r)
		return in.scansAs(sequence[1:])
	}
	return false
}
