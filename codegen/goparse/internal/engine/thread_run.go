package engine

// The parts of a choice, from its offset in yyChoices. Each call is a start state and the caller's next state.
const (
	yyKind = iota
	yyElse
	yyStarts
	yyEmpties
	yyCalls
)

// The kinds of choice in which the parser does not simply make the first call.
const (
	yyContested = 0
	yyDoomed    = 2 // the parse will fail at this token, and can recover here
)

// run parses by the tables, with actions. All grammars share its loop and its stack, so
// a call costs no Go stack. The states of a small language follow as code, which does
// the common moves faster and comes back to yydecide for all others.
func (yym *yyParsing) run( /*weft:params*/ ) {
	var yytop, yypos, yyaction, yyrule int
	yyslots, yycur, yytoken := yym.slots, int(yym.contexts[0].parser), yym.tokenAt(0)

yyentered:
	//weft:enter
	goto yydecide

yyreduced:
	yycur = int(yyShortcuts[int(yyGotoBase[yyslots[yytop-1].yys])+int(yyRuleColumns[yyrule])])
	goto yyentered

yydecide:
	yyaction = int(yyDefaults[yycur])
	if yyat := int(yyActionBase[yycur]) + yytoken; int(yyActionKeys[yyat]) == yytoken {
		yyaction = int(yyActions[yyat])
	}
	if yytop+1 == len(yyslots) || yym.depth == len(yym.contexts) {
		if !yym.grow(yytop, yypos) {
			return
		}
		yyslots = yym.slots
	}
	if yyaction >= yyFirstChoice {
		yychoice := yyaction - yyFirstChoice
		yycall := yychoice + yyCalls
		switch yyChoices[yychoice+yyKind] {
		case yyContested:
			yycall = yym.contest(yychoice, yypos)
		case yyDoomed:
			goto yyfailed
		}
		if yycall < 0 {
			return
		}
		if yycall > 0 {
			// A composite literal would be built on the side and copied, which stalls the processor.
			yyc := &yym.contexts[yym.depth]
			yyc.parser, yyc.caller, yyc.then = int32(yyChoices[yycall]), int32(yycur), int32(yyChoices[yycall+1])
			yyc.base, yyc.start = int32(yytop), int32(yypos)
			yym.depth++
			yycur = int(yyChoices[yycall])
			goto yyentered
		}
		yyaction = int(yyChoices[yychoice+yyElse])
	}

	switch {
	case yyaction > yyFirstReduce:
		yyrule = yyaction - yyFirstReduce
		if yyRuleLengths[yyrule] == 0 {
			yyslots[yytop].yys = yycur
			yyslots[yytop+1].yystart = yypos
		}
		yytop += 1 - int(yyRuleLengths[yyrule])
		//weft:dispatch
		goto yyreduced

	case yyaction == yyFirstReduce && yym.depth > 1:
		// The top is right already. Taking it from the context lets the caller go on before the callee's lookups are in.
		yym.depth--
		yyc := &yym.contexts[yym.depth]
		yytop, yycur = int(yyc.base)+1, int(yyc.then)
		yyslots[yyc.base].yys = int(yyc.caller)
		goto yyentered

	case yyaction == yyFirstReduce && yytoken == yyEnd:
		yym.hasResult = true
		return

	case yyaction > 0 && yyaction < yyFirstReduce:
		yyslots[yytop].yys = yycur
		yytop++
		yyslots[yytop].yystart = yypos
		if yypos++; yypos == len(yym.tokens) {
			yym.read()
		}
		yycur, yytoken = yyaction, int(yym.tokens[yypos].Kind)
		goto yydecide
	}

yyfailed:
	if yytop, yycur, yypos = yym.recover(yytop, yycur, yypos); yytop < 0 {
		return
	}
	yytoken = yym.tokenAt(yypos)
	goto yydecide
	//weft:code
}
