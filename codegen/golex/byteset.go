package golex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer/bytecode"
)

// A byteSet says of each byte whether it is a member.
type byteSet [256]bool

type byteRange struct{ lo, hi byte }

func (s byteSet) len() (n int) {
	for _, member := range s {
		if member {
			n++
		}
	}
	return n
}

func (s byteSet) ranges() (ranges []byteRange) {
	for b, member := range s {
		if member && b > 0 && s[b-1] {
			ranges[len(ranges)-1].hi = byte(b)
		} else if member {
			ranges = append(ranges, byteRange{byte(b), byte(b)})
		}
	}
	return ranges
}

// condition returns a Go expression that compares c with the ranges of s.
func (s byteSet) condition() string {
	var tests []string
	for _, r := range s.ranges() {
		switch lo, hi := bytecode.QuoteByte(r.lo), bytecode.QuoteByte(r.hi); {
		case r.lo == r.hi:
			tests = append(tests, "c == "+lo)
		case r.lo == 0:
			tests = append(tests, "c <= "+hi)
		case r.hi == 0xFF:
			tests = append(tests, "c >= "+lo)
		default:
			tests = append(tests, lo+" <= c && c <= "+hi)
		}
	}
	return strings.Join(tests, " || ")
}

// ones has a 1 in each of eight bytes.
const ones = 0x0101010101010101

func eight(b int) string { return fmt.Sprintf("0x%016x", uint64(b)*ones) }

// maxWideTerms is where testing eight bytes at once stops being quicker than a table.
const maxWideTerms = 10

// stops returns a Go expression over the eight bytes in the variable x. Its lowest set bit is the top bit of
// the first byte that is not in s, and it is 0 if all are. That works for a set that has all or none of
// the bytes above ASCII, and few ranges.
//
// Adding 0x80-n to a seven-bit byte sets its top bit if it is n or more. So the exclusive or of such
// sums, one for each n at which membership changes, has the top bit set for members or for all others.
func (s byteSet) stops(x string) (expression string, ok bool) {
	high := s[0x80]
	if slices.Contains(s[0x80:], !high) {
		return "", false
	}
	// A byte above ASCII carries into the next one. Where it is a stop itself, that does no harm.
	low := x
	if high {
		low = fmt.Sprintf("(%s & %s)", x, eight(0x7F))
	}
	var terms []string
	inverted := s[0] // whether the terms so far give members a clear top bit
	toggle := func(of string, r byteRange) {
		if r.lo == r.hi {
			terms, inverted = append(terms, fmt.Sprintf("((%s ^ %s) + %s)", of, eight(int(r.lo)), eight(0x7F))), !inverted
			return
		}
		terms = append(terms, fmt.Sprintf("(%s + %s)", of, eight(0x80-int(r.lo))))
		if r.hi < 0x7F {
			terms = append(terms, fmt.Sprintf("(%s + %s)", of, eight(0x7F-int(r.hi))))
		}
	}

	// rest holds the ASCII bytes that differ from NUL. Letters in both cases take one range.
	var rest, folded byteSet
	for b := range 0x80 {
		rest[b] = s[b] != s[0]
	}
	for b := 'a'; b <= 'z'; b++ {
		if rest[b] && rest[b-0x20] {
			folded[b], rest[b], rest[b-0x20] = true, false, false
		}
	}
	for _, r := range folded.ranges() {
		toggle(fmt.Sprintf("((%s) | %s)", low, eight(0x20)), r)
	}
	for _, r := range rest.ranges() {
		toggle(low, r)
	}
	if len(terms) > maxWideTerms {
		return "", false
	}
	if len(terms) == 0 {
		terms = []string{"uint64(0)"}
	}
	expression = "(" + strings.Join(terms, " ^ ") + ")"
	if !inverted {
		expression = "^" + expression
	}
	if high {
		return fmt.Sprintf("%s &^ %s & %s", expression, x, eight(0x80)), true
	}
	return fmt.Sprintf("(%s | %s) & %s", expression, x, eight(0x80)), true
}
