package rt

import "slices"

// A Reading is one way to read the text at a pause.
type Reading struct {
	Lexeme
	Hook int32 // the number of the function that is to pick its kind and its end, or -1

	action int32 // 0 for a lexical error
	reach  int32 // how far the scan went
}

// A wish is what the parser has said of a soft token at this pause.
type wish struct {
	kind     LexemeKind
	isWanted bool
}

// resume ends a pause with what a state of the parser says of soft tokens, and reports
// whether that is news. The scanner may then pause again at the same place.
func (s *Scanner) resume(state int) bool {
	if s.tables.StateContexts == nil || s.tables.StateContexts[state] == s.Context {
		return false
	}
	s.Context, s.IsPaused = s.tables.StateContexts[state], false
	return true
}

// Twins are a soft token and a plain one of the same text, which the fast path has found before it paused. Neither changes the scanner's state.
type Twins struct {
	Soft   Lexeme
	Number int32 // the place of the soft one in a row of verdicts
	Plain  LexemeKind
}

// takeTwin goes past the twins at Pos, if there are any and the context says which of them it is.
func (s *Scanner) takeTwin() (token Lexeme, ok bool) {
	token, verdict := s.Twins.Soft, s.tables.Verdicts[s.Context+s.Twins.Number]
	if token.Start != s.Pos || token.End <= s.Pos || verdict == Ask {
		return token, false
	}
	if verdict == Never {
		token.Kind = s.Twins.Plain
	}
	s.Pos = token.End
	s.follow(token.Kind)
	return token, true
}

// Readings appends the tokens that can stand at a pause, best first: the longest, and of those the first rule's.
// Each kind comes once, skipped text and errors never, and the list ends with the first that is neither soft nor has a hook.
//
// A soft token for which wants is false is left out, and not scanned for. Readings asks at most once of each, and
// a nil function wants all. If that leaves nothing, it gives the token to complain of, which may be a lexical error.
func (s *Scanner) Readings(into []Reading, wants func(kind LexemeKind) bool) []Reading {
	t, first := s.tables, len(into)
	s.asked = s.asked[:0]
	var isWanted func(list int32) bool
	if wants != nil && t.SoftOnly != nil {
		isWanted = func(list int32) bool {
			for ; t.Lists[list] != 0; list++ {
				if s.ask(wants, t.Actions[t.Lists[list]].Kind) {
					return true
				}
			}
			return false
		}
	}
	matches := s.allMatches(isWanted)
	reach := s.Pos + int32(len(s.path))
	for _, match := range matches {
		action := &t.Actions[match.action]
		if !s.isReading(action) || slices.ContainsFunc(into[first:], func(r Reading) bool { return r.Kind == action.Kind }) ||
			wants != nil && action.IsSoft && action.Hook == 0 && !s.ask(wants, action.Kind) {
			continue
		}
		if end := s.tokenEnd(match); end >= 0 {
			into = append(into, Reading{Lexeme{action.Kind, s.Pos - s.kept, end}, action.Hook - 1, match.action, reach})
		}
		if !action.IsSoft && action.Hook == 0 {
			break
		}
	}
	switch {
	case len(into) > first:
		return into
	case wants != nil:
		return s.Readings(into, nil)[:first+1]
	}
	var best scanMatch
	if len(matches) > 0 {
		best = matches[0]
	}
	return append(into, Reading{s.refuse(best), -1, 0, reach})
}

func (s *Scanner) ask(wants func(kind LexemeKind) bool, kind LexemeKind) bool {
	for _, asked := range s.asked {
		if asked.kind == kind {
			return asked.isWanted
		}
	}
	s.asked = append(s.asked, wish{kind, wants(kind)})
	return s.asked[len(s.asked)-1].isWanted
}

// Take ends a pause with one of its readings. A hook may have changed its kind to another that
// the rule lists, and its end to one that is past its start and within the input.
func (s *Scanner) Take(r Reading) {
	s.IsPaused = false
	s.backUp(r.reach, r.End)
	if r.action == 0 {
		s.Pos, s.kept = r.End, 0
		return
	}
	actions := s.tables.Actions[r.action:]
	picked := slices.IndexFunc(actions, func(a ScanAction) bool { return a.Kind == r.Kind })
	if picked < 0 { // the hook has failed, and its caller has made the text an error
		picked = 0
	}
	var token Lexeme
	s.act(&actions[picked], r.End, &token)
	if layout := s.tables.Layout; layout != nil && r.Kind == layout.Newline {
		s.endLine(r.Lexeme)
	}
}
