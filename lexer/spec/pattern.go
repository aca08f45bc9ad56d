package spec

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
)

// An Op is the kind of a pattern.
type Op uint8

// The kinds of pattern.
const (
	OneOf     Op = iota // one character of Set
	Sequence            // all of Parts in turn; with none, the empty text
	Alternate           // any of Parts
	Repeat              // Parts[0], from Min to Max times
)

// Unbounded stands for "no limit" in Max and MaxLen.
const Unbounded = math.MaxInt32

// A Pattern is a regular expression. The uses of a definition share its nodes.
type Pattern struct {
	Op       Op
	Set      Set
	Bytes    bool // Set holds bytes, not code points
	Parts    []*Pattern
	Min, Max int
	Lazy     bool // a Repeat that takes as few as it can
	IsEnd    bool // an empty Sequence that matches only at the end of the input: \z

	MinLen, MaxLen int // the bounds of a match, in bytes

	written  string // the character of a OneOf that was written as a literal
	size     int    // nodes, once definitions and counted repeats are written out
	depth    int
	hasLazy  bool      // it or a part of it is Lazy
	hasEnd   bool      // it or a part of it IsEnd
	name     string    // of a Sequence that is a group with a name
	operator diag.Span // of a Lazy repeat
	isDot    bool      // it was written as a . that leaves out the newline
}

// FixedLen returns the length in bytes that all matches have, if there is one.
func (p *Pattern) FixedLen() (length int, ok bool) { return p.MinLen, p.MinLen == p.MaxLen }

// Starts reports whether text starts with a character of a OneOf.
func (p *Pattern) Starts(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	if p.Bytes {
		return p.Set.has(rune(text[0]))
	}
	c, size := utf8.DecodeRune(text)
	return (c != utf8.RuneError || size > 1) && p.Set.has(c)
}

// canHold reports whether an ASCII character can be part of a match.
func (p *Pattern) canHold(c rune) bool {
	return p.Set.has(c) || slices.ContainsFunc(p.Parts, func(part *Pattern) bool { return part.canHold(c) })
}

// literal returns the text of a pattern that is written as plain characters.
func (p *Pattern) literal() (text string, ok bool) {
	if p.Op != Sequence || p.IsEnd {
		return p.written, p.written != ""
	}
	var all []byte
	for _, part := range p.Parts {
		if text, ok = part.literal(); !ok {
			return "", false
		}
		all = append(all, text...)
	}
	return string(all), true
}

// endsAreLast reports whether nothing is written after any \z.
func (p *Pattern) endsAreLast() bool {
	for i, part := range p.Parts {
		if part.hasEnd && (p.Op == Sequence && i < len(p.Parts)-1 || p.Op == Repeat && p.Max > 1 || !part.endsAreLast()) {
			return false
		}
	}
	return true
}

// oneOf returns the pattern for a set that is not empty.
func oneOf(set Set, bytes bool) *Pattern {
	p := &Pattern{Op: OneOf, Set: set, Bytes: bytes, MinLen: 1, MaxLen: 1, size: 1}
	if !bytes {
		p.MinLen, p.MaxLen = utf8.RuneLen(set[0].Lo), utf8.RuneLen(set[len(set)-1].Hi)
	}
	return p
}

func sequence(parts ...*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	p := parent(Sequence, parts)
	for _, part := range parts {
		p.MinLen, p.MaxLen = plus(p.MinLen, part.MinLen), plus(p.MaxLen, part.MaxLen)
	}
	return p
}

func alternate(parts []*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	p := parent(Alternate, parts)
	p.MinLen = Unbounded
	for _, part := range parts {
		p.MinLen, p.MaxLen = min(p.MinLen, part.MinLen), max(p.MaxLen, part.MaxLen)
	}
	return p
}

func repeat(part *Pattern, least, most int) *Pattern {
	p := parent(Repeat, []*Pattern{part})
	p.Min, p.Max = least, most
	p.MinLen, p.MaxLen = times(part.MinLen, least), times(part.MaxLen, most)
	copies := most
	if most == Unbounded {
		copies = max(least, 1)
	}
	p.size = plus(1, times(part.size, copies))
	return p
}

func parent(op Op, parts []*Pattern) *Pattern {
	p := &Pattern{Op: op, Parts: parts, size: 1}
	for _, part := range parts {
		p.size, p.depth = plus(p.size, part.size), max(p.depth, part.depth+1)
		p.hasLazy, p.hasEnd = p.hasLazy || part.hasLazy, p.hasEnd || part.hasEnd
	}
	return p
}

// plus and times stop at Unbounded.
func plus(a, b int) int  { return int(min(int64(a)+int64(b), Unbounded)) }
func times(a, b int) int { return int(min(int64(a)*int64(b), Unbounded)) }
