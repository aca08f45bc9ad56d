package old

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/weft-lr/weft/lexer/bytecode"
)

// A byteSet says of each byte whether it is a member.
type byteSet [256]bool

type byteRange struct{ lo, hi byte }

func (s byteSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for b, member := range s {
			if member && !yield(b) {
				return
			}
		}
	}
}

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

// eight returns a constant with b in each of its bytes.
func eight(b byte) string { return fmt.Sprintf("0x%016x", uint64(b)*0x0101010101010101) }

// maxWideTerms is where testing eight bytes at once stops being quicker than a table.
const maxWideTerms = 10

// stops returns a Go expression over the eight bytes in the variable x. Its lowest set bit is the top
// bit of the first byte that is not in s, and it is 0 if all are. That works for a set that has few
// ranges, and all or none of the bytes above ASCII. The next token waits for the result,
// so the expression is kept shallow.
func (s byteSet) stops(x string) (expression string, ok bool) {
	high := s[0x80]
	if slices.Contains(s[0x80:], !high) {
		return "", false
	}
	terms, join := s.stopTerms(x), "|"
	if terms == nil {
		// A byte above ASCII carries into the next, which does no harm if it is a stop itself.
		low := x
		if high {
			low = fmt.Sprintf("(%s & %s)", x, eight(0x7F))
		}
		terms, join = s.boundaryTerms(low), "^"
	}
	if len(terms) > maxWideTerms {
		return "", false
	}
	for len(terms) > 1 {
		terms = append(terms[2:], fmt.Sprintf("(%s %s %s)", terms[0], join, terms[1]))
	}
	if high {
		return fmt.Sprintf("%s & (%s &^ %s)", terms[0], eight(0x80), x), true
	}
	return fmt.Sprintf("(%s | %s) & %s", terms[0], x, eight(0x80)), true
}

// stopTerms serves a set that lacks only some single bytes, and perhaps all below some byte, and else returns nil.
// Each term subtracts so that a stop, and no other ASCII byte before it, borrows and sets its top bit.
func (s byteSet) stopTerms(x string) (terms []string) {
	var lacks byteSet
	for b := range 0x80 {
		lacks[b] = !s[b]
	}
	for _, r := range lacks.ranges() {
		switch r.lo {
		case 0:
			terms = append(terms, fmt.Sprintf("(%s - %s)", x, eight(r.hi+1)))
		case r.hi:
			terms = append(terms, fmt.Sprintf("((%s ^ %s) - %s)", x, eight(r.lo), eight(1)))
		default:
			return nil
		}
	}
	if terms == nil {
		return []string{"0"}
	}
	return terms
}

// boundaryTerms serves any set. Adding 0x80-n to an ASCII byte sets its top bit if it is n or more, so the
// exclusive or of such sums, one for each n at which membership changes, tells members from stops.
func (s byteSet) boundaryTerms(x string) (terms []string) {
	type sum struct {
		of  string
		add byte
	}
	var sums []sum
	marksStops := s[0]
	toggle := func(of string, r byteRange) {
		switch {
		case r.lo == r.hi: // this sum marks all bytes but the one
			sums, marksStops = append(sums, sum{fmt.Sprintf("(%s ^ %s)", of, eight(r.lo)), 0x7F}), !marksStops
		case r.hi == 0x7F:
			sums = append(sums, sum{of, 0x80 - r.lo})
		default:
			sums = append(sums, sum{of, 0x80 - r.lo}, sum{of, 0x7F - r.hi})
		}
	}
	// Of the bytes that differ from NUL, the letters that do so in both cases need only one range.
	var rest, letters byteSet
	for b := range 0x80 {
		rest[b] = s[b] != s[0]
	}
	for b := 'a'; b <= 'z'; b++ {
		if rest[b] && rest[b-0x20] {
			letters[b], rest[b], rest[b-0x20] = true, false, false
		}
	}
	for _, r := range rest.ranges() {
		toggle(x, r)
	}
	for _, r := range letters.ranges() {
		toggle(fmt.Sprintf("(%s | %s)", x, eight(0x20)), r)
	}
	for _, sum := range sums {
		terms = append(terms, fmt.Sprintf("(%s + %s)", sum.of, eight(sum.add)))
	}
	if !marksStops { // ^(a + b) is ^b - a, which takes one step less
		terms[0] = fmt.Sprintf("(%s - %s)", eight(^sums[0].add), sums[0].of)
	}
	return terms
}

func (s byteSet) without(other byteSet) byteSet {
	for b, member := range other {
		s[b] = s[b] && !member
	}
	return s
}
