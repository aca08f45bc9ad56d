package rt

// A Parser is the working memory of one parse. It follows the tables with one stack, and only it builds
// trees and runs actions. Where the tables leave a choice, a [Graph] looks ahead and tells it which moves to make.
//
// The state of the top slot is kept in a variable, and stored only when something is pushed above.
// A reduction therefore writes nothing but its value, which takes the place of its first symbol's.
type Parser struct {
	Input
	Stack
	Builder Builder
	Text    string // a copy of the source, if actions need one

	// Result is the slot that has the value of the start symbol, or 0 if the parse did not get so far.
	Result int

	graph     Graph
	picks     []int32 // the actions to take at the next branches, the last first
	here      place   // where it stands while the scanner asks what it wants
	canTake   func(kind int32) bool
	mostEdges int   // that the graph has had in this parse
	forgetAt  int32 // the position from which it is time to forget the earlier tokens

	report
}

// A place is where a parser stands: the top of its stack, the state there, and the position of the next token.
type place struct{ top, state, pos int32 }

// Stop is what [Parser.Run] returns for a rule once the parse has ended.
const Stop = -1

// Start returns a parser for a text, which is to be run from [Parser.Entry] and then released.
func (l *Language) Start(src []byte, entry int32, options *Options) *Parser {
	p := l.parsers.get()
	if p == nil {
		p = &Parser{}
		p.graph.init(l, &p.Input)
	}
	p.start(l, src, entry, options)
	return p
}

func (p *Parser) start(l *Language, src []byte, entry int32, options *Options) {
	p.scanner.FirstMode = l.modes[entry]
	p.Input.start(l, src, options)
	p.Stack.start(entry, options.maxDepth())
	p.Builder.Reset()
	p.Result, p.picks, p.forgetAt, p.report = 0, nil, tokenWindow, report{original: p.Src, entry: entry}
	p.graph.verdicts, p.mostEdges = nil, 0
}

// Names returns the names of the language's tokens.
func (p *Parser) Names() []string { return p.language.Names }

// Entry returns where a parse starts.
func (p *Parser) Entry() (top int, state int32, pos int) { return p.Shifted, p.picked.state, 0 }

// poolLimit is the most records that a parser may have room for and still be kept for reuse.
const poolLimit = 1 << 20

// Release lets a later parse reuse the memory. It keeps nothing of the user's, and nothing of a huge parse.
func (p *Parser) Release() {
	// A graph and the records of a tree grow with the text. They serve the next such text, and go with the first small one.
	limit := poolLimit + 2*p.mostEdges
	if p.language.Tree != nil {
		limit += 2 * min(len(p.Src), never/4)
	}
	if cap(p.Slots)+cap(p.Tokens)+cap(p.graph.edges)+p.Builder.Size() > limit {
		return
	}
	p.release()
	p.Text, p.report = "", report{}
	p.language.parsers.put(p)
}

// Run parses by the tables, from a place. If reduced is not 0, generated code has just run that rule's action.
//
// It returns Stop at the end of the parse, and a rule if its action is to run now, with top at the slot of $$.
// In a language whose states are code it also returns after each reduction, with the rule 0.
func (p *Parser) Run(top int, state int32, pos, reduced int) (_ int, _ int32, _, rule int) {
	l := p.language
	if reduced != 0 {
		state = l.after(p.Slots[top].Under, &l.rules[reduced])
	}
	token := p.Tokens[pos].Kind
	for action := l.Action(state, token); ; {
		switch number := uint(uint32(action - l.firstReduce)); {
		case l.isShift(action):
			if uint(top+1) < uint(len(p.Slots)) && uint(pos+1) < uint(len(p.Tokens)) {
				token, p.Slots[top+1].Under, p.Slots[top+1].Start = p.Tokens[pos+1].Kind, state, int32(pos)
				top, state, pos = top+1, action, pos+1
				p.Shifted, action = top, l.Action(state, token)
				continue
			}

		case number < uint(len(l.rules)):
			r := &l.rules[number]
			if r.length == 0 {
				if top+1 >= len(p.Slots) {
					break
				}
				p.PushEmpty(top, state, pos)
			}
			top += 1 - int(r.length)
			if r.effect == RunsCode {
				return top, state, pos, int(number)
			}
			result := &p.Slots[top]
			under := result.Under
			// One load takes the place of five or more, and the processor waits for it while the node is built.
			entry, key := p.graph.chains.find(under, r.column, token, byRule)
			next := *entry
			if r.effect > 0 {
				p.build(r, top, pos)
			} else if r.effect == Finishes {
				result.Inner, result.Content = p.Slots[top+1].Inner, p.Slots[top+1].Content
			}
			if l.IsCoded {
				return top, l.after(under, r), pos, 0
			}
			if next.key != key {
				entry.fill(l, key, under, l.after(under, r), token)
				next = *entry
			}
			state, action = next.state, next.action
			continue

		case action >= l.firstBranch:
			if move := p.quickBranch(place{int32(top), state, int32(pos)}, action); move != lookUp {
				action = move
				continue
			}
		}

		next, nextAction := p.rareMove(place{int32(top), state, int32(pos)}, action)
		if nextAction == Stop {
			return top, state, pos, Stop
		}
		p.Builder.makeRoom(&p.Input)
		top, state, pos, action, token = int(next.top), next.state, int(next.pos), nextAction, p.Tokens[next.pos].Kind
		if action == lookUp {
			action = l.Action(state, token)
		}
	}
}

// quickBranch returns the move at a branch if it has been picked or is plain to see, and else lookUp.
func (p *Parser) quickBranch(at place, action int32) (move int32) {
	l := p.language
	switch kind, moves := l.branch(action); {
	case len(p.picks) > 0:
		move, p.picks = p.picks[len(p.picks)-1], p.picks[:len(p.picks)-1]
	case p.others(at.pos) != nil:
		return lookUp
	case kind == TestUnclaimed:
		move = moves[0]
	case kind == TestAhead && l.Traits[p.Tokens[at.pos].Kind]&IsWatched == 0: // no sequence starts with this token
		move = moves[1]
	case kind == TestNewline:
		holds := p.PeekNewline(int(at.pos))
		if holds == perhaps {
			holds = p.IsNewline(int(at.pos))
		}
		move = moves[yes-holds]
	default:
		return lookUp
	}
	return p.pick(at, move)
}

// lookUp stands for the action that the tables have.
const lookUp = -2

// rareMove deals with an action that the loop cannot take at once. It returns where to go on, and the action to take there.
func (p *Parser) rareMove(at place, action int32) (next place, nextAction int32) {
	l, token := p.language, p.Tokens[at.pos]
	switch {
	case int(at.top)+1 >= len(p.Slots):
		if !p.grow(l) {
			p.addFailure(at, ErrTooDeep, p.Span(int(at.pos), int(at.pos)+1))
			return at, Stop
		}
		return at, action

	case action == AcceptedState:
		p.Result = 1
		return at, Stop

	case l.isShift(action):
		at = p.forgetTokens(at)
		p.read(batchSize)
		return at, action

	case token.Kind == l.unread():
		return p.readToken(at)

	case action >= l.firstBranch:
		return p.takeBranch(at, action)
	}
	return p.stuck(at)
}

// takeBranch deals with a test, or with a choice for which there is no pick yet.
func (p *Parser) takeBranch(at place, action int32) (next place, nextAction int32) {
	kind, rest := p.language.branch(action)
	if kind == Choice {
		return p.language.Explore(p, at, action)
	}
	if kind == Guard {
		return p.language.Recover(p, at, rest[0])
	}
	token := p.Tokens[at.pos]
	if p.test(at.state, action, lookahead{token.Kind, at.pos, p.gapBefore(token, p.endBefore(at.pos))}) == yes {
		return at, p.pick(at, rest[0])
	}
	return at, p.pick(at, rest[1])
}

// pick notes the action that is taken at a branch, and returns it.
func (p *Parser) pick(at place, action int32) int32 {
	if p.language.isShift(action) {
		p.picked = place{state: action, pos: at.pos + 1}
	}
	return action
}

// tokenWindow keeps the tokens of a long parse with actions within the processor's cache.
const tokenWindow = 8192

// forgetTokens drops, from time to time, the tokens that no pending symbol starts or ends with, and renumbers the rest.
// The parser must be about to shift the last token that has been read.
func (p *Parser) forgetTokens(at place) place {
	if p.language.Tree != nil {
		p.forgetAt = never
	}
	if at.pos < p.forgetAt {
		return at
	}
	kept, next := int32(0), int32(0) // Tokens[:kept] are those before next that stay
	keepUpTo := func(pos int32) (renumbered int32) {
		for next = max(next, pos-1); next <= pos; next++ {
			if p.Tokens[kept] = p.Tokens[next]; p.Values != nil {
				p.Values[kept] = p.Values[next]
			}
			kept++
		}
		return kept - 1
	}
	for slot := int32(1); slot <= at.top; slot++ {
		p.Slots[slot].Start = keepUpTo(p.Slots[slot].Start)
	}
	pos := keepUpTo(at.pos)
	p.Tokens, p.at = p.Tokens[:kept], -1
	if p.Values != nil {
		p.Values = p.Values[:kept]
	}
	p.renumber(pos - at.pos)
	p.picked.pos, p.savedAt = p.picked.pos+pos-at.pos, -1
	at.pos, p.forgetAt = pos, 2*pos+tokenWindow
	return at
}
