package rt

// A chooseAt is a %choose at an offset, in a state of its caller.
type chooseAt struct{ chooser, start, state int32 }

// chooseMatches has the longest match of each candidate, by its place in the contest, and the function's pick once it has been asked.
type chooseMatches struct {
	spans map[int]Span
	pick  int32
}

// startOf returns the offset at which a call was made, or -1 if the parser made it, for want of any rival.
func (g *Graph) startOf(call int32) int32 {
	if call <= 1 {
		return -1
	}
	return g.in.Tokens[g.turns[g.edges[call].turn].token].Start
}

// noteContest is told of each call and each match of a thread that a contest names.
func (g *Graph) noteContest(t task, r *rule, caller int32) {
	g.hasPreferences = true
	if r.length == 0 {
		g.turns[len(g.turns)-1].hasContest = true
		return
	}
	chooser := g.language.Choosers[t.action-g.language.firstReduce]
	if chooser == 0 {
		return
	}
	g.memo.isNoting = false // the function may answer otherwise next time
	at := chooseAt{chooser, g.startOf(g.edges[t.edge].under), caller}
	if g.matches == nil {
		g.matches = map[chooseAt]*chooseMatches{}
	}
	if g.matches[at] == nil {
		g.matches[at] = &chooseMatches{spans: map[int]Span{}}
	}
	g.matches[at].spans[int(r.contest)] = Span{int(at.start), int(max(at.start, g.here.offset))}
}

// pick returns the place of the candidate that the function of a %choose picks. It asks once.
func (g *Graph) pick(at chooseAt) int32 {
	matches := g.matches[at]
	if matches == nil || g.in.options.Choose == nil || g.failure != nil {
		return 0
	}
	if matches.pick == 0 {
		pick, err := g.in.options.Choose(int(at.chooser), g.in.Src, matches.spans)
		if matches.pick = int32(pick); err != nil {
			g.failure, g.failedAt = err, Span{int(at.start), int(at.start)}
		}
	}
	return matches.pick
}
