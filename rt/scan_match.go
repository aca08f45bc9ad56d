package rt

import "slices"

// A scanMatch is an action, or 0 for none, and the end of its text with any trailing context.
type scanMatch struct{ action, end int32 }

// MemoStride is the distance between the positions that a scanMemo knows.
// A token repeats at most twice that many steps, and the memo needs that many times less memory.
const MemoStride = 16

// A scanMemo keeps scanning linear on input that makes it back up again and again, such as a file of unclosed
// comments (after Reps, "Maximal-munch" tokenization in linear time, 1998). Once such scans have wasted more steps than the text
// has had bytes, each moves the horizon. Scans that start before the horizon leave behind what they find, for later ones.
type scanMemo struct {
	wasted  int64
	horizon int32
	ahead   map[scanPlace][]scanMatch // all that matches from a place on

	path  []int32 // the states of the present scan
	found []scanMatch
}

type scanPlace struct{ state, pos int32 }

// backUp notes that a scan got as far as reach for a token that stops at end.
func (m *scanMemo) backUp(reach, end int32) {
	if reach-end > MemoStride && reach > m.horizon {
		if m.wasted += int64(reach - end); m.wasted > int64(reach) {
			m.horizon = reach
		}
	}
}

// entry returns the index into Entries for a scan in a mode.
func (s *Scanner) entry(mode uint8, start int32) int {
	if start == s.First {
		return 3*int(mode) + 2
	}
	if s.Src[start-1] == '\n' {
		return 3*int(mode) + 1
	}
	return 3 * int(mode)
}

// verdict returns what the last token says of an action's.
func (s *Scanner) verdict(action *ScanAction) int32 {
	if !action.IsSoft {
		return Sure
	}
	if action.IsNested && s.Nesting == 0 {
		return Never
	}
	return s.tables.Verdicts[s.Context+action.Soft]
}

// bestMatch returns the best match at Pos, but for those of soft tokens that cannot come here.
// It pauses in place of scanning on for soft tokens that the parser may not want.
func (s *Scanner) bestMatch() (best scanMatch) {
	t, entry := s.tables, s.entry(s.Mode, s.Pos)
	if t.Match != nil {
		best.action, best.end = t.Match(entry, s.Pos)
		return best
	}
	if t.SoftOnly == nil && t.Forbids == nil && s.Pos >= s.horizon {
		return s.longestMatch(t.Entries[entry])
	}
	best.end = s.Pos
	p, softs := s.Pos, int32(0)
	for state := t.Entries[entry]; int(p) < len(s.Src); {
		if state = t.Next(state, s.Src[p]); state == 0 {
			break
		}
		// The memo takes over after the first bytes. Only those can pause, so that it never changes where a pause comes.
		if p-s.Pos >= MemoStride && s.Pos < s.horizon {
			return s.firstPossible(s.allMatches(nil))
		}
		if t.SoftOnly != nil && t.SoftOnly[state] != softs {
			softs = t.SoftOnly[state]
			verdict := int32(Never)
			for i := softs; t.Lists[i] != 0; i++ {
				verdict |= s.verdict(&t.Actions[t.Lists[i]])
			}
			if verdict == Never {
				break
			}
			if verdict == Ask && p-s.Pos < MemoStride && (best.action == 0 || s.isReading(&t.Actions[best.action])) {
				s.IsPaused = true
				return best
			}
		}
		p++
		for i := t.Accepts[state]; t.Lists[i] != 0; i++ {
			if action := t.Lists[i]; s.allows(action, p) && s.verdict(&t.Actions[action]) != Never {
				best = scanMatch{action, p}
				break
			}
		}
	}
	s.backUp(p, best.end)
	return best
}

// longestMatch is bestMatch where any match will do. It takes half the time.
func (s *Scanner) longestMatch(state int32) scanMatch {
	t, p := s.tables, s.Pos
	list, end := int32(0), p
	for _, b := range s.Src[p:] {
		if state = t.Next(state, b); state == 0 {
			break
		}
		if p++; t.Accepts[state] != 0 {
			list, end = t.Accepts[state], p
		}
	}
	s.backUp(p, end)
	return scanMatch{t.Lists[list], end}
}

func (s *Scanner) firstPossible(matches []scanMatch) scanMatch {
	for _, match := range matches {
		if s.verdict(&s.tables.Actions[match.action]) != Never {
			return match
		}
	}
	return scanMatch{}
}

// isReading reports whether an action gives a token that a parser could take here.
func (s *Scanner) isReading(action *ScanAction) bool {
	return action.Kind != 0 && !action.Skips && s.canDo(action) && !s.drops(action.Kind)
}

func (s *Scanner) allows(action, end int32) bool {
	return s.tables.Forbids == nil || !s.tables.Forbids(&s.tables.Actions[action], s.Src[end:])
}

// headEnd returns the end of a match at Pos without its trailing context.
func (s *Scanner) headEnd(match scanMatch) int32 {
	if context := s.tables.Actions[match.action].Context; context != nil && s.tables.Head != nil {
		return s.Pos + s.tables.Head(s, context, s.Src[s.Pos:match.end])
	}
	return match.end
}

// tokenEnd returns the end of the text that a match at Pos takes, or -1 if there is none that its action can take.
func (s *Scanner) tokenEnd(match scanMatch) int32 {
	switch action := &s.tables.Actions[match.action]; {
	case match.action == 0 || !s.canDo(action):
		return -1
	case action.Context != nil && action.Context.Closer != nil:
		return s.tables.Close(s, action.Context.Closer, s.headEnd(match))
	}
	return s.headEnd(match)
}

// allMatches returns the longest match of each action at Pos, best first. The next call reuses the slice.
// If isWanted is not nil, the scan may end where only a list of soft actions can match for which that is false.
func (s *Scanner) allMatches(isWanted func(list int32) bool) []scanMatch {
	t, remembers := s.tables, s.Pos < s.horizon
	var known []scanMatch
	s.path = s.path[:0]
	for state, p, wanted := t.Entries[s.entry(s.Mode, s.Pos)], s.Pos, int32(0); int(p) < len(s.Src); {
		if state = t.Next(state, s.Src[p]); state == 0 {
			break
		}
		if p++; remembers && p%MemoStride == 0 {
			var isKnown bool
			if known, isKnown = s.ahead[scanPlace{state, p}]; isKnown {
				break
			}
		} else if !remembers && isWanted != nil && t.SoftOnly[state] != wanted {
			if wanted = t.SoftOnly[state]; !isWanted(wanted) {
				break
			}
		}
		s.path = append(s.path, state)
	}
	reach := s.Pos + int32(len(s.path))
	if remembers = remembers && len(s.path) > MemoStride; remembers {
		s.backUp(reach, s.Pos)
		if s.ahead == nil {
			s.ahead = map[scanPlace][]scanMatch{}
		}
	}
	s.found = append(s.found[:0], known...)
	for p := reach; p > s.Pos; p-- {
		state := s.path[p-s.Pos-1]
		for i := t.Accepts[state]; i != 0 && t.Lists[i] != 0; i++ {
			action := t.Lists[i]
			if !slices.ContainsFunc(s.found, func(longer scanMatch) bool { return longer.action == action }) && s.allows(action, p) {
				s.found = append(s.found, scanMatch{action, p})
			}
		}
		if remembers && p%MemoStride == 0 && p-s.Pos > MemoStride {
			if len(known) < len(s.found) {
				known = slices.Clone(s.found)
			}
			s.ahead[scanPlace{state, p}] = known
		}
	}
	return s.found
}
