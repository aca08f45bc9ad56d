package rt

// ScanPlain is the fast loop of tables that have no generated one. It takes
// the matches that need no backing up, and have no more to do than to give a token or to be skipped.
func ScanPlain(s *Scanner, tokens []Lexeme, n int) int {
	t, src := s.tables, s.Src
	entries := t.Entries[3*int(s.Mode):][:2]
	for n < len(tokens) {
		state, p := entries[0], int(s.Pos)
		if entries[1] != state {
			state = t.Entries[s.entry(s.Mode, s.Pos)]
		}
		for ; p < len(src); p++ {
			next := t.Next(state, src[p])
			if next == state {
				continue // the processor then starts on the next byte without waiting for this one's loads
			}
			if next == 0 {
				break
			}
			if state = next; t.SoftOnly != nil && t.SoftOnly[state] != 0 {
				return n
			}
		}
		action := &t.Actions[t.Lists[t.Accepts[state]]]
		if action.Context != nil || action.IsSoft || action.Hook != 0 || action.Pops > 0 || action.Enters {
			return n
		}
		token := Lexeme{action.Kind, s.Pos, int32(p)}
		switch {
		case action.Skips:
			if s.Pos = token.End; (s.IsArmed || token.Kind != 0) && s.skip(&token) {
				tokens[n] = token
				n++
			}
		case token.Kind == 0:
			return n
		default:
			s.Pos, tokens[n] = token.End, token
			s.note(action)
			if n++; t.Layout != nil && token.Kind == t.Layout.Newline {
				return n
			}
		}
	}
	return n
}
