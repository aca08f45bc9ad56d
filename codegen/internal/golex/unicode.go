package golex

import (
	"fmt"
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

// anyRune writes the move to a state on any character above ASCII. A call of
// utf8.DecodeRune would do, but then every token would pay for saving the registers.
func (f *fastPath) anyRune(to state) {
	if !f.usesLeads {
		f.usesLeads = true
		f.leadTable()
	}
	f.printf(`if c >= 0x80 {
		if c -= %#x; int(c) < len(api.scanLeads) && int(p)+4 <= len(src) {
			lead, b := &api.scanLeads[c], src[int(p):int(p)+4]
			if b[1]-lead.least <= lead.span && (b[2]^0x80)&lead.third == 0 && (b[3]^0x80)&lead.fourth == 0 {
				p += uint32(lead.size)
				%s
			}
		}
		%s
	}`, firstLead, f.goOn(to), stop)
}

func (g *generator) leadTable() {
	var items []string
	for lead := firstLead; lead <= lastLead; lead++ {
		rest := continuations(byte(lead))
		var masks [3]byte
		for i := range rest {
			masks[i] = 0xC0
		}
		items = append(items, fmt.Sprintf("{%d, %d, %d, %d, %d}", 1+len(rest), rest[0].lo, rest[0].hi-rest[0].lo, masks[1], masks[2]))
	}
	// scanLeads holds, by the first byte of a character in UTF-8, its size, the range of the second, and masks for the others.
	g.list("api.scanLeads", "struct{ size, least, span, third, fourth byte }", items)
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
