package rt

// An Error is a syntax error, or else it has a cause in Err.
type Error struct {
	Span     Span
	Found    Lexeme
	Expected []int32
	Err      error
}

// A report collects the errors of a parse.
type report struct {
	Errors []*Error

	// What the graph expected where all its stacks died. The parser follows only one of them there.
	expected   []int32
	expectedAt Lexeme
}

// renumber is told that the positions of the tokens have changed.
func (*report) renumber(int32) {}

// noteExpected is told that all the stacks of a graph have died, past the token at which it started.
func (p *Parser) noteExpected(g *Graph) {
	p.expectedAt = p.Tokens[g.here.at]
	p.expected = g.expected(p.gapBefore(p.expectedAt, g.here.offset))
}

// stuck deals with a token that nothing takes. It returns where to go on and with which action, which may be Stop or lookUp.
func (p *Parser) stuck(at place) (next place, action int32) {
	token := p.Tokens[at.pos]
	span := Span{int(token.Start), int(token.End)}
	if err := p.failure(token); err != nil {
		p.addFailure(at, err, span)
		return at, Stop
	}
	if p.expected == nil || p.expectedAt != token {
		p.graph.start(p.asShifted(at.pos))
		p.expected = p.graph.expected(p.gapBefore(token, p.endBefore(at.pos)))
	}
	p.Errors = append(p.Errors, &Error{Span: span, Found: token, Expected: p.expected})
	return at, Stop
}

// addFailure reports an error with a cause, which ends the parse.
func (p *Parser) addFailure(_ place, err error, span Span) {
	p.Errors = append(p.Errors, &Error{Span: span, Err: err})
}

// FailAction reports the error of an action, at the tokens from first up to next unless it has a span of its own.
func (p *Parser) FailAction(top int, err error, first, next int) {
	p.addFailure(place{top: int32(top), pos: int32(next)}, err, p.Span(first, next))
}
