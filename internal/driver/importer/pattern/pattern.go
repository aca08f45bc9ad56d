// Package pattern holds the regular expressions of other tools on their way into a token spec.
//
// A nil *Pattern matches nothing. The constructors pass that on and simplify as they go,
// so a pattern can be taken apart and put together again, and still print well.
package pattern

import (
	"slices"
	"unicode/utf8"
)

// An Op is the kind of a pattern.
type Op uint8

// The kinds of pattern.
const (
	OpText     Op = iota // Text, which may be empty
	OpClass              // one character of Class
	OpUse                // the definition that Text names
	OpEnd                // the end of the input
	OpSequence           // all of Parts in turn
	OpChoice             // any of Parts
	OpRepeat             // Parts[0], from Min to Max times
	OpFlags              // Parts[0], with the flags in Text
	OpCapture            // Parts[0], whose text an action refers to by the name in Text
)

// Unbounded is the Max of a repeat without a limit.
const Unbounded = -1

// A Pattern is a regular expression. It never changes, so parts may be shared.
type Pattern struct {
	Op       Op
	Text     string
	Class    Class
	Parts    []*Pattern
	Min, Max int
	IsLazy   bool
}

// A Class is a set of characters.
type Class struct {
	Ranges    []Range
	Names     []string // such as \p{L} or [:alpha:]
	IsNegated bool
	IsBytes   bool
}

// IsAny reports whether a class is written as any character.
func (c Class) IsAny() bool { return c.IsNegated && c.Ranges == nil && c.Names == nil }

// A Range is the characters from Lo to Hi, both included.
type Range struct{ Lo, Hi rune }

// Text matches just that text.
func Text(text string) *Pattern { return &Pattern{Op: OpText, Text: text} }

// Bytes is [Text] in a spec where each byte is a character.
func Bytes(text ...byte) *Pattern {
	return &Pattern{Op: OpText, Text: string(text), Class: Class{IsBytes: true}}
}

// Use matches what a definition does.
func Use(name string) *Pattern { return &Pattern{Op: OpUse, Text: name} }

// Any matches one character.
func Any() *Pattern { return OneOf(Class{IsNegated: true}) }

// OneOf matches one character of a class. Surrogates are no characters, and are left out.
func OneOf(class Class) *Pattern {
	const firstSurrogate, lastSurrogate = 0xD800, 0xDFFF
	var ranges []Range
	seen := map[Range]bool{}
	for _, r := range class.Ranges {
		if firstSurrogate <= r.Lo && r.Lo <= lastSurrogate {
			r.Lo = lastSurrogate + 1
		}
		if firstSurrogate <= r.Hi && r.Hi <= lastSurrogate {
			r.Hi = firstSurrogate - 1
		}
		if r.Lo <= r.Hi && !seen[r] {
			ranges, seen[r] = append(ranges, r), true
		}
	}
	if class.Ranges = ranges; ranges == nil && class.Names == nil && !class.IsNegated {
		return nil
	}
	return &Pattern{Op: OpClass, Class: class}
}

// Sequence matches its parts in turn.
func Sequence(parts ...*Pattern) *Pattern {
	var all []*Pattern
	for _, part := range parts {
		switch {
		case part == nil:
			return nil
		case part.Op == OpSequence:
			all = append(joinText(all, part.Parts[0]), part.Parts[1:]...)
		case !part.IsEmpty():
			all = joinText(all, part)
		}
	}
	switch len(all) {
	case 0:
		return Text("")
	case 1:
		return all[0]
	}
	return &Pattern{Op: OpSequence, Parts: all}
}

// joinText appends a part to those of a sequence, or to the last of them if both are texts of characters.
func joinText(parts []*Pattern, next *Pattern) []*Pattern {
	isText := func(p *Pattern) bool { return p.Op == OpText && !p.Class.IsBytes }
	if last := len(parts) - 1; last >= 0 && isText(parts[last]) && isText(next) {
		return append(parts[:last], Text(parts[last].Text+next.Text))
	}
	return append(parts, next)
}

// Choice matches any of its parts. Neighbours that are one character each become a class.
func Choice(parts ...*Pattern) *Pattern {
	var flat, all []*Pattern
	for _, part := range parts {
		flat = append(flat, part.Alternatives()...)
	}
	for len(flat) > 0 {
		joined, n := joinClasses(flat)
		all, flat = append(all, joined), flat[n:]
	}
	switch last := len(all) - 1; {
	case last < 0:
		return nil
	case last == 0:
		return all[0]
	case all[last].IsEmpty():
		return Repeat(Choice(all[:last]...), 0, 1, false)
	}
	return &Pattern{Op: OpChoice, Parts: all}
}

// joinClasses returns one pattern for the first n of some alternatives.
func joinClasses(alternatives []*Pattern) (joined *Pattern, n int) {
	var union Class
	for ; n < len(alternatives); n++ {
		class, ok := alternatives[n].AsClass()
		if !ok || class.IsNegated {
			break
		}
		union.Ranges, union.Names = append(union.Ranges, class.Ranges...), append(union.Names, class.Names...)
		union.IsBytes = union.IsBytes || class.IsBytes
	}
	if n < 2 {
		return alternatives[0], 1
	}
	return OneOf(union), n
}

// Repeat matches part from least to most times.
func Repeat(part *Pattern, least, most int, isLazy bool) *Pattern {
	switch {
	case part == nil && least > 0:
		return nil
	case part == nil || part.IsEmpty():
		return Text("")
	}
	return &Pattern{Op: OpRepeat, Parts: []*Pattern{part}, Min: least, Max: most, IsLazy: isLazy}
}

// WithFlags matches part under flags such as i or -i.
func WithFlags(flags string, part *Pattern) *Pattern {
	if part == nil || flags == "" {
		return part
	}
	return &Pattern{Op: OpFlags, Text: flags, Parts: []*Pattern{part}}
}

// IsEmpty reports whether p is the empty text.
func (p *Pattern) IsEmpty() bool { return p != nil && p.Op == OpText && p.Text == "" }

// Alternatives returns the parts of a choice, or else p alone.
func (p *Pattern) Alternatives() []*Pattern {
	switch {
	case p == nil:
		return nil
	case p.Op == OpChoice:
		return p.Parts
	}
	return []*Pattern{p}
}

// AsClass returns the class of a pattern that is written as one character.
func (p *Pattern) AsClass() (class Class, ok bool) {
	if p == nil {
		return Class{}, false
	}
	c, size := utf8.DecodeRuneInString(p.Text)
	if p.Class.IsBytes && size > 0 {
		c, size = rune(p.Text[0]), 1
	}
	if p.Op == OpText && size > 0 && size == len(p.Text) {
		return Class{Ranges: []Range{{c, c}}, IsBytes: p.Class.IsBytes}, true
	}
	return p.Class, p.Op == OpClass
}

// Has reports whether p or any part of it satisfies test. It does not look into definitions.
func (p *Pattern) Has(test func(*Pattern) bool) bool {
	return p != nil && (test(p) || slices.ContainsFunc(p.Parts, func(part *Pattern) bool { return part.Has(test) }))
}

// WithParts returns p with each of its parts changed.
func (p *Pattern) WithParts(change func(*Pattern) *Pattern) *Pattern {
	if p == nil || p.Parts == nil {
		return p
	}
	parts := make([]*Pattern, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = change(part)
	}
	switch p.Op {
	case OpSequence:
		return Sequence(parts...)
	case OpChoice:
		return Choice(parts...)
	case OpRepeat:
		return Repeat(parts[0], p.Min, p.Max, p.IsLazy)
	}
	if parts[0] == nil {
		return nil
	}
	return &Pattern{Op: p.Op, Text: p.Text, Parts: parts}
}
