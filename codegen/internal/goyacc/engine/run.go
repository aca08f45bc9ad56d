package engine

import __yyfmt__ "fmt"

// run parses by the tables. The actions are part of it, so that they can return.
// The states of a small grammar follow as code, which does the common moves
// faster and comes back to yydecide for all others.
func (yym *yyMachine) run(yyrcvr *yyParserImpl, yylex yyLexer) int {
	var yytop, yycur, yyaction, yyrule, yykey int
	_ = yykey // for the states that follow as code
	yyslots, yytoken := yym.slots, -1
	var Errflag, Nerrs int // tokens left to shift before another error is reported, and errors so far
	var yyVAL yyKept
	_ = &yyVAL
	//weft:variables

yyentered:
	//weft:enter
yyshifted:
	if yyDebug >= 4 {
		__yyfmt__.Printf("char %v in %v\n", yyTokname(yytoken), yyStatname(yycur))
	}
yylook:
	if yyActionBase[yycur] == 0 || yyrcvr.char >= 0 {
		goto yydecide
	}
	if yyLendsResult && yyLends {
		yyVAL = yym.kept[yytop]
	}
	yyrcvr.char = yylex.Lex(&yyrcvr.lval)
	if uint(yyrcvr.char) >= uint(len(yyTokenOfChar)) || yyDebug != 0 {
		goto yyrare
	}
	yytoken = int(yyTokenOfChar[yyrcvr.char])
	if yyExactErrors {
		yym.readTop, yym.readState = yytop, yycur
	}
	yym.since = 0
	goto yydecide
yyrare:
	if yytoken, yyaction = yym.translate(yylex, yytop, yycur); yyaction >= 0 {
		goto yyact
	}
	goto yydecide

yyreduced:
	if yyLendsInLoop && yyLends {
		yym.kept[yytop] = yyVAL
	}
	if yyat := int(yyGotoBase[yyslots[yytop-1].yys]) + int(yyRuleColumns[yyrule]); yyDebug == 0 {
		yycur = int(yyShortcuts[yyat])
	} else {
		yycur = int(yyGotos[yyat])
	}
	goto yyentered

yydecide:
	yyaction = int(yyDefaults[yycur])
	if yybase := int(yyActionBase[yycur]); yybase != 0 && int(yyActionKeys[yybase+yytoken]) == yytoken {
		yyaction = int(yyActions[yybase+yytoken])
	}
yyact:
	if yytop+1 == len(yyslots) && yyGrowth(yyaction) > 0 {
		yym.grow(yylex)
		//weft:grown
		yyslots = yym.slots
		if yytop+1 == len(yyslots) {
			goto ret1
		}
	}
	switch {
	case yyaction > yyFirstReduce:
		yyrule = yyaction - yyFirstReduce
		if yyDebug >= 2 {
			__yyfmt__.Printf("reduce %v in:\n\t%v\n", yyrule, yyStatname(yycur))
		}
		// Most rules have one symbol. A branch lets their goto start before the length is loaded.
		if yylength := int(yyRuleLengths[yyrule]); yylength != 1 {
			if yylength == 0 {
				if yyExactErrors && yytop < yym.readTop {
					yym.remember(yytop)
				}
				yyslots[yytop].yys = yycur
			}
			yytop += 1 - yylength
		}
		if yyLendsInLoop && yyLends {
			yyVAL = yym.kept[yytop]
		}
		//weft:dispatch
		goto yyreduced

	case yyaction > 0 && yyaction < yyFirstReduce:
		yyslots[yytop].yys = yycur
		yytop++
		//weft:shift
		if yyExactErrors && yytoken == yyEofCode {
			yym.mark(yytop, yyaction)
		}
		yycur, yytoken, yyrcvr.char = yyaction, -1, -1
		if Errflag > 0 {
			Errflag--
		}
		goto yyshifted
	}

	if yyLendsResult && yyLends {
		yyVAL = yym.kept[yytop]
	}
	if yyaction == yyFirstReduce {
		goto ret0
	}
	if yytoken == 0 {
		yytoken = yyUnknownCode // yyTokenOfChar leaves those out
	}
	if Errflag < 3 && yym.patienceAfter(yytop, yycur) >= 0 {
		yytop, yycur = yym.recover(yylex, &Errflag, &Nerrs, yytop, yycur, yytoken)
		//weft:grown
		yyslots = yym.slots
		if yytop < 0 {
			goto ret1
		}
		goto yyshifted
	}
	if yyDebug >= 2 {
		__yyfmt__.Printf("error recovery discards %s\n", yyTokname(yytoken))
	}
	if yytoken == yyEofCode {
		goto ret1
	}
	yytoken, yyrcvr.char, Errflag = -1, -1, 3
	goto yylook

	//weft:code
ret0:
	return 0
ret1:
	return 1
}

// yyGrowth returns how many slots an action adds to the stack.
func yyGrowth(action int) int {
	switch {
	case action > yyFirstReduce:
		return 1 - int(yyRuleLengths[action-yyFirstReduce])
	case action > 0 && action < yyFirstReduce:
		return 1
	}
	return 0
}
