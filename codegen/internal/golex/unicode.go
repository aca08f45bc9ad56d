package golex

import (
	"math/bits"
	"slices"
)

// The bytes that start a character of more than one byte in UTF-8.
const firstLead, lastLead = 0xC2, 0xF4

// afterAnyRune returns the state to which every character above ASCII leads from s, as in a string or a comment.
// One test can then stand for the seven states that check UTF-8.
func (f *fastPath) afterAnyRune(s state, set byteSet) (to state, ok bool) {
	if f.lexer.Bytes || slices.Contains(set[firstLead:lastLead+1], false) {
		return dead, false
	}
	var ends []state
	for lead := firstLead; lead <= lastLead; lead++ {
		reached := []state{f.rows[s].next[lead]}
		for _, r := range continuations(byte(lead)) {
			var next []state
			for _, from := range reached {
				next = append(next, f.rows[from].next[r.lo:r.hi+1]...)
			}
			slices.Sort(next)
			reached = slices.Compact(next)
		}
		if ends = slices.Compact(append(ends, reached...)); len(ends) > 1 {
			return dead, false
		}
	}
	return ends[0], f.worthCoding[ends[0]]
}

// anyRune writes the move to a state on any character above ASCII. The variable kind says where to come back to.
func (f *fastPath) anyRune(to state) {
	mode, slack := f.mode, f.slack
	f.mode, f.slack = f.modeOf[to], 1
	code := f.enter(to)
	if f.mode, f.slack = mode, slack; !slices.Contains(f.runes, code) {
		f.runes = append(f.runes, code)
	}
	f.usesKind = true
	f.printf("if c >= 0x80 {\nkind = %d\ngoto wide\n}", slices.Index(f.runes, code))
}

// skipRune writes the code that checks a character above ASCII, and moves p to its last byte. A call of
// utf8.DecodeRune would do, but then every token would pay for saving the registers.
func (f *fastPath) skipRune() {
	if f.runes == nil {
		return
	}
	f.usesWindow = true
	f.printf(`wide:
		%s
		w = src[int(p) : int(p)+4 : int(p)+4]
		switch x := uint32(w[0])<<24 | uint32(w[1])<<16 | uint32(w[2])<<8 | uint32(w[3]); {
		case x&0xE0C00000 == 0xC0800000 && x >= 0xC2000000:
			p++
		case x&0xF0C0C000 == 0xE0808000 && x >= 0xE0A00000 && x>>21 != 0xEDA>>1:
			p += 2
		case x&0xF8C0C0C0 == 0xF0808080 && x >= 0xF0900000 && x < 0xF4900000:
			p += 3
		default:
			goto stop
		}
		switch kind {`, f.needs(4))
	for i, code := range f.runes {
		f.printf("case %d:\n%s", i, code)
	}
	f.printf("}\n%s", stop)
}

// continuations returns the range of each byte that follows a leading byte in valid UTF-8.
func continuations(lead byte) []byteRange {
	all := []byteRange{{0x80, 0xBF}, {0x80, 0xBF}, {0x80, 0xBF}}[:bits.LeadingZeros8(^lead)-1]
	switch lead {
	case 0xE0:
		all[0].lo = 0xA0
	case 0xED:
		all[0].hi = 0x9F
	case 0xF0:
		all[0].lo = 0x90
	case 0xF4:
		all[0].hi = 0x8F
	}
	return all
}

// codesUnicode reports whether the states that s reaches on bytes above ASCII are few enough to be code.
func (f *fastPath) codesUnicode(s state) bool {
	reached := []state{dead, s}
	for i := 1; i < len(reached); i++ {
		for _, to := range f.rows[reached[i]].next[0x80:] {
			if !slices.Contains(reached, to) {
				reached = append(reached, to)
				if len(reached) > maxCodedForUnicode {
					return false
				}
			}
		}
	}
	return true
}
