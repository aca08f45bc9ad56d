package rt

import (
	"slices"
	"unicode/utf8"
)

// Forbids reports whether a text starts with a character that must not follow the match of an action.
func Forbids(action *ScanAction, rest []byte) bool {
	if action.Context == nil || len(rest) == 0 {
		return false
	}
	c := rune(rest[0])
	if c >= utf8.RuneSelf && !action.Context.IsBytes {
		var size int
		if c, size = utf8.DecodeRune(rest); size == 1 {
			return false
		}
	}
	// A character is in a range if an odd number of the bounds are at or below it.
	bounds, _ := slices.BinarySearch(action.Context.Unless, c+1)
	return bounds%2 == 1
}

// HeadLength returns the length of the longest token in a match that leaves a matching trailing context.
func HeadLength(s *Scanner, context *ScanContext, match []byte) int32 {
	t, n := s.tables, int32(len(match))
	if context.Head != 0 {
		return context.Head
	}
	if context.Forward == 0 {
		return n - context.Tail
	}
	s.headEnds = append(s.headEnds[:0], false)
	state := context.Forward
	for _, b := range match {
		state = t.Next(state, b)
		s.headEnds = append(s.headEnds, t.Accepts[state] != 0)
	}
	// The whole text matched, so the context lives until it meets the end of a token.
	for state = context.Backward; n > 0 && (t.Accepts[state] == 0 || !s.headEnds[n]); n-- {
		state = t.Next(state, match[n-1])
	}
	return n
}
