package rt

import (
	"errors"
	"slices"
)

// An Error is a syntax error, or else it has a cause in Err. Package api's ParseError explains the fields.
type Error struct {
	Span         Span
	Line, Column int
	Message      string

	Found    Lexeme
	Expected []int32
	Edits    []Edit
	IsSure   bool
	Calls    []Call
	Err      error

	IsIncomplete bool
}

// A Call is a thread that was running, and where its match began.
type Call struct {
	Thread       string
	Line, Column int
}

// A report collects the errors of a parse.
type report struct {
	Errors []*Error

	original  []byte  // Src, as it was before any repair
	lines     []int32 // where they start
	entry     int32
	canRepair bool // the parse has ended at a mistake in the text, and not at a limit or in an action

	// What the graph found where all its stacks died. The parser follows only one of them there.
	refusal refusal

	recovery
}

// A refusal is a token that no stack takes, and what could have come there.
type refusal struct {
	found    Lexeme
	expected []int32
	gap      gap
	wouldFit []gap // the other gaps after which the token would have been taken
	isChain  bool  // %nonassoc refuses it
}

// refuse examines a token that none of the stacks in hand takes.
func (g *Graph) refuse(found Lexeme) refusal {
	l := g.language
	r := refusal{found: found, gap: g.in.gapBefore(found, g.here.offset)}
	r.expected = g.expected(r.gap)
	for _, other := range []gap{0, hasNewline, isAdjacent} {
		if l.HasGapTests && other != r.gap && found.Kind > Invalid && g.here.offset >= 0 && g.takes(found.Kind, other) && !g.takes(found.Kind, r.gap) {
			r.wouldFit = append(r.wouldFit, other)
		}
	}
	for _, node := range g.nodes {
		state, under := g.edges[node].state, g.edges[node].under
		for next := l.reduces(l.unguarded(state, found.Kind)); next != nil && next.length > 0 && l.NonAssoc != nil; {
			under = g.below(under, next.length-1)
			state = l.after(g.stateOf(under), next)
			next = l.reduces(l.unguarded(state, found.Kind))
		}
		r.isChain = r.isChain || slices.Contains(l.NonAssoc, state*l.Columns+found.Kind)
	}
	return r
}

// below returns the node that lies some symbols under another, on the first of its stacks.
func (g *Graph) below(node, symbols int32) int32 {
	for ; symbols > 0 && node >= 0; symbols-- {
		node = g.edges[node].under
	}
	return node + symbols
}

// noteExpected is told that all the stacks of a graph have died, past the token at which it started.
func (p *Parser) noteExpected(g *Graph) { p.refusal = g.refuse(p.Tokens[g.here.at]) }

// stuck deals with a token that nothing takes. It returns where to go on and with which action, which may be Stop or lookUp.
func (p *Parser) stuck(at place) (next place, action int32) {
	token := p.Tokens[at.pos]
	if err := p.failure(token); err != nil {
		p.addFailure(at, err, token.span())
		p.canRepair = p.language.Tree != nil // a hook may have failed
		return at, Stop
	}
	p.canRepair = true
	if p.language.Recover != nil && !p.options.FailFast {
		return p.language.Recover(p, at, Fail)
	}
	p.addSyntaxError(at)
	return at, Stop
}

func (t Lexeme) span() Span { return Span{int(t.Start), int(t.End)} }

// addSyntaxError reports the next token.
func (p *Parser) addSyntaxError(at place) {
	token := p.Tokens[at.pos]
	for i := at.pos - 1; i >= 0 && p.language.Tree != nil; i-- { // its parse ends here, and the message needs their kinds
		p.Tokens[i].Kind = bareKind(p.Tokens[i])
	}
	if p.refusal.expected == nil || p.refusal.found.Start != token.Start {
		p.refusal = p.refuseAsShifted(at.pos)
	}
	if p.refusal.found = token; p.options.Watcher != nil && p.options.Watcher.Steps != nil {
		p.options.Watcher.Steps.Stuck(int(at.pos), p.refusal.expected)
		return
	}
	e := &Error{Span: token.span(), Found: token, Expected: p.refusal.expected}
	p.examine(e, p.Tokens[:at.pos])
	if e.Message == "" {
		e.Message = p.language.explain(p.Src, &p.refusal, false) + p.pendingNote(at, e.Expected)
	}
	p.add(at, e)
}

// examine says whether more input could mend an error that comes after some tokens, and gives it the
// token spec's words, if that has any. It returns the start of a token that the input ends inside, or -1.
func (p *Parser) examine(e *Error, before []Lexeme) (unclosed int) {
	found, isAtEnd := e.Found, int(e.Found.Start) == len(p.Src)
	unclosed = -1
	if p.isLexed() && found.Kind == Invalid {
		e.Message, isAtEnd = p.scanner.Fault(found)
		if e.Span = p.scanner.Place(found).span(); isAtEnd && found.Start < found.End {
			unclosed = int(found.Start)
		}
	}
	// The start of a token that is never closed may have been scanned as shorter ones: /* as '/' and '*'.
	const mostParts = 3
	for token, i := found, len(before)-1; p.isLexed() && e.Message == "" && i >= len(before)-mostParts; i-- {
		if p.runsToEnd(token, p.scanner.Cause(found).Mode, token == found, e.Expected) {
			unclosed, isAtEnd = int(token.Start), true
		}
		if i < 0 || before[i].End != token.Start {
			break
		}
		token = before[i]
	}
	e.IsIncomplete = isAtEnd && p.Errors == nil
	return unclosed
}

// runsToEnd reports whether the scanner took a token only because the input ends inside a much longer one.
// A soft one counts only in the place of the token that was found, and if it was expected.
func (p *Parser) runsToEnd(token Lexeme, mode uint8, isFound bool, expected []int32) bool {
	t := p.language.Scan
	if token.Start == token.End || int(token.End)+2 > len(p.Src) {
		return false
	}
	state := t.Entries[p.scanner.entry(mode, token.Start)]
	for i := int(token.Start); state != 0 && i < len(p.Src); i++ {
		state = t.Next(state, p.Src[i])
	}
	isWanted := t.SoftOnly == nil || t.SoftOnly[state] == 0
	if !isWanted && isFound {
		for i := t.SoftOnly[state]; t.Lists[i] != 0; i++ {
			isWanted = isWanted || slices.Contains(expected, t.Actions[t.Lists[i]].Kind)
		}
	}
	return isWanted && t.Unfinished[state] != 0 && t.Accepts[state] == 0
}

// pendingNote names the innermost bracket on the stack, if it could have been closed here but something around it ends.
func (p *Parser) pendingNote(at place, expected []int32) string {
	const deepest = 100
	l, found := p.language, p.Tokens[at.pos]
	if found.Start < found.End && !l.is(found.Kind, IsCloser) {
		return ""
	}
	var pending []Lexeme // the symbols that are one token
	for slot := max(2, at.top-deepest); slot <= at.top; slot++ {
		start, next := p.Slots[slot].Start, at.pos
		if slot < at.top {
			next = p.Slots[slot+1].Start
		}
		if next == start+1 {
			pending = append(pending, p.Tokens[start])
		}
	}
	if open := l.unclosed(pending); open >= 0 && slices.Contains(expected, l.Closers[pending[open].Kind]) {
		return p.unclosedNote(pending[open].Kind, int(pending[open].Start))
	}
	return ""
}

// FailAction reports the error of an action, at the tokens from first up to next unless it has a span of its own.
func (p *Parser) FailAction(top int, err error, first, next int) {
	p.addFailure(place{top: int32(top), pos: int32(next)}, err, p.Span(first, next))
}

// addFailure reports an error with a cause, which ends the parse.
func (p *Parser) addFailure(at place, err error, span Span) {
	p.canRepair, p.Result = false, 0
	p.add(at, &Error{Span: placeOf(err, span, len(p.Src)), Err: err, Message: err.Error()})
}

// placeOf returns the span that an error gives itself, if it is within a text of some length, and else another.
func placeOf(err error, otherwise Span, length int) Span {
	var placed *PlacedError
	if errors.As(err, &placed) && 0 <= placed.Span.Start && placed.Span.Start <= placed.Span.End && placed.Span.End <= length {
		return placed.Span
	}
	return otherwise
}

// add reports an error, with the calls that are on the stack.
func (p *Parser) add(at place, e *Error) {
	const mostCalls = 100
	p.findCalls(at)
	for i := len(p.calls) - 1; i >= 0 && len(e.Calls) < mostCalls; i-- {
		line, column := p.position(int(p.Tokens[p.Slots[p.calls[i].slot].Start].Start))
		e.Calls = append(e.Calls, Call{p.calls[i].thread, line, column})
	}
	p.addError(e)
}

// A pendingCall is a slot in which a thread started.
type pendingCall struct {
	slot   int32
	thread string
}

// findCalls brings the list of pending calls up to date. A slot is as it was at the last error if the next one starts before that.
func (p *Parser) findCalls(at place) {
	known := at.top - 1
	for known > 0 && p.Slots[known+1].Start >= p.callsAt {
		known--
	}
	for len(p.calls) > 0 && p.calls[len(p.calls)-1].slot > known {
		p.calls = p.calls[:len(p.calls)-1]
	}
	names := make([]string, len(p.language.states))
	for _, thread := range p.language.Threads {
		names[thread.Start] = thread.Name
	}
	for slot := max(known, 0) + 1; slot <= at.top; slot++ {
		state := at.state
		if slot < at.top {
			state = p.Slots[slot+1].Under
		}
		if names[state] != "" {
			p.calls = append(p.calls, pendingCall{slot, names[state]})
		}
	}
	p.callsAt = at.pos
}

func (p *Parser) addError(e *Error) {
	e.Line, e.Column = p.position(e.Span.Start)
	p.Errors = append(p.Errors, e)
}

func (p *Parser) position(offset int) (line, column int) {
	if p.lines == nil {
		p.lines = lineStarts(p.original)
	}
	return positionAmong(p.lines, min(offset, len(p.original)))
}
