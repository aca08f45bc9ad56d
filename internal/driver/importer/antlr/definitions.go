package antlr

import (
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// maxInlined bounds the definitions that are written out in their users, for one language. A few lines could ask for billions.
const maxInlined = 100_000

// definitions are the patterns of all lexer rules, by name. Unlike those of a token spec, they can use themselves.
type definitions struct {
	patterns  map[string]*pattern.Pattern
	recursive map[string]bool // as far as is known; cleared when a recursion is ended
	inlined   int
}

// A test picks out a part of a pattern.
type test func(*pattern.Pattern) bool

func isEnd(p *pattern.Pattern) bool  { return p.Op == pattern.OpEnd }
func isLazy(p *pattern.Pattern) bool { return p.IsLazy }

func isUseOf(name string) test {
	return func(p *pattern.Pattern) bool { return p.Op == pattern.OpUse && p.Text == name }
}

// reaches reports whether p, or a definition that it leads to, has a wanted part.
func (d *definitions) reaches(p *pattern.Pattern, wanted test) bool {
	seen := map[string]bool{}
	var visit test
	visit = func(part *pattern.Pattern) bool {
		if wanted(part) {
			return true
		}
		if part.Op != pattern.OpUse || seen[part.Text] {
			return false
		}
		seen[part.Text] = true
		return d.patterns[part.Text].Has(visit)
	}
	return p.Has(visit)
}

func (d *definitions) isRecursive(name string) bool {
	if _, known := d.recursive[name]; !known {
		d.recursive[name] = d.reaches(d.patterns[name], isUseOf(name))
	}
	return d.recursive[name]
}

// inline returns the definition that a use names, unless too many have been written out, or it is among those that are open.
func (d *definitions) inline(use *pattern.Pattern, open []string) (p *pattern.Pattern, ok bool) {
	d.inlined++
	return d.patterns[use.Text], d.inlined <= maxInlined && !slices.Contains(open, use.Text)
}

// splitLast takes p apart around a wanted part: p matches what before does followed by that part, and what rest does.
// It fails if such a part can stand anywhere but last.
func (d *definitions) splitLast(p *pattern.Pattern, wanted test, open ...string) (before, rest *pattern.Pattern, ok bool) {
	if !d.reaches(p, wanted) {
		return nil, p, true
	}
	if wanted(p) {
		return pattern.Text(""), nil, true
	}
	if p.Op == pattern.OpUse {
		inner, ok := d.inline(p, open)
		if !ok {
			return nil, nil, false
		}
		return d.splitLast(inner, wanted, append(slices.Clip(open), p.Text)...)
	}
	last := len(p.Parts) - 1
	before, rest, ok = d.splitLast(p.Parts[last], wanted, open...)
	switch p.Op {
	case pattern.OpChoice:
		otherBefore, otherRest, otherOK := d.splitLast(pattern.Choice(p.Parts[:last]...), wanted, open...)
		return pattern.Choice(otherBefore, before), pattern.Choice(otherRest, rest), ok && otherOK
	case pattern.OpSequence:
		head := pattern.Sequence(p.Parts[:last]...)
		return pattern.Sequence(head, before), pattern.Sequence(head, rest), ok && !d.reaches(head, wanted)
	case pattern.OpFlags:
		return pattern.WithFlags(p.Text, before), pattern.WithFlags(p.Text, rest), ok
	}
	return before, pattern.Repeat(rest, p.Min, p.Max, p.IsLazy), ok && p.Max == 1
}

// solve turns a rule that uses itself only at its end into a repeat: X = aX | b is a*b (Arden's rule).
// That may change the order of its ways, which matters beside a lazy repeat.
func (d *definitions) solve(name string) {
	p := d.patterns[name]
	before, rest, ok := d.splitLast(p, isUseOf(name))
	if !ok || before == nil {
		return
	}
	last := p.Parts[max(0, len(p.Parts)-1):]
	if rest != nil && rest.String() == before.String() && len(last) > 0 && last[0].String() == "{"+name+"}?" {
		d.patterns[name] = pattern.Repeat(before, 1, pattern.Unbounded, false)
	} else if !d.isBesideLazy(name) {
		d.patterns[name] = pattern.Sequence(pattern.Repeat(before, 0, pattern.Unbounded, false), rest)
	}
	clear(d.recursive)
}

func (d *definitions) isBesideLazy(name string) bool {
	for _, p := range d.patterns {
		if d.reaches(p, isUseOf(name)) && d.reaches(p, isLazy) {
			return true
		}
	}
	return false
}

// without returns what p matches by the ways that pass no unwanted part.
func (d *definitions) without(p *pattern.Pattern, unwanted test, open ...string) *pattern.Pattern {
	switch {
	case !d.reaches(p, unwanted):
		return p
	case unwanted(p):
		return nil
	case p.Op == pattern.OpUse:
		if inner, ok := d.inline(p, open); ok {
			return d.without(inner, unwanted, append(slices.Clip(open), p.Text)...)
		}
		return nil
	}
	return p.WithParts(func(part *pattern.Pattern) *pattern.Pattern { return d.without(part, unwanted, open...) })
}

// upToEnd returns what p matches by the ways that meet the end of input.
func (d *definitions) upToEnd(p *pattern.Pattern) *pattern.Pattern {
	switch {
	case !d.reaches(p, isEnd):
		return nil
	case isEnd(p):
		return pattern.Text("")
	case p.Op == pattern.OpUse:
		if inner, ok := d.inline(p, nil); ok {
			return d.upToEnd(inner)
		}
		return nil
	case p.Op == pattern.OpRepeat && p.Max == 1:
		return d.upToEnd(p.Parts[0])
	case p.Op == pattern.OpRepeat:
		return pattern.Sequence(pattern.Repeat(d.without(p.Parts[0], isEnd), 0, p.Max, false), d.upToEnd(p.Parts[0]))
	case p.Op != pattern.OpSequence:
		return p.WithParts(d.upToEnd)
	}
	var ways []*pattern.Pattern
	for i, part := range slices.Backward(p.Parts) {
		ways = append(ways, pattern.Sequence(d.without(pattern.Sequence(p.Parts[:i]...), isEnd), d.upToEnd(part)))
		if !d.canBeEmpty(part) {
			break
		}
	}
	return pattern.Choice(ways...)
}

// canBeEmpty reports whether p can match without taking a character.
func (d *definitions) canBeEmpty(p *pattern.Pattern) bool {
	switch {
	case p == nil:
		return false
	case p.Op == pattern.OpUse:
		inner, ok := d.inline(p, nil)
		return ok && d.canBeEmpty(inner)
	case p.Op == pattern.OpSequence:
		return !slices.ContainsFunc(p.Parts, func(part *pattern.Pattern) bool { return !d.canBeEmpty(part) })
	}
	return isEnd(p) || p.IsEmpty() || p.Op == pattern.OpRepeat && p.Min == 0 || slices.ContainsFunc(p.Parts, d.canBeEmpty)
}

// onlyLazy leaves out the alternatives that cannot lead to a lazy repeat.
func (d *definitions) onlyLazy(p *pattern.Pattern) *pattern.Pattern {
	leadsThere := func(part *pattern.Pattern) bool { return d.reaches(part, isLazy) }
	switch {
	case d.without(p, isLazy) == nil:
		return p
	case !leadsThere(p):
		return nil
	case p.Op == pattern.OpUse:
		if inner, ok := d.inline(p, nil); ok {
			return d.onlyLazy(inner)
		}
		return nil
	case p.Op == pattern.OpChoice:
		return p.WithParts(d.onlyLazy)
	case p.Op == pattern.OpRepeat || slices.ContainsFunc(p.Parts[slices.IndexFunc(p.Parts, leadsThere)+1:], leadsThere):
		return p
	}
	return p.WithParts(func(part *pattern.Pattern) *pattern.Pattern {
		if leadsThere(part) {
			return d.onlyLazy(part)
		}
		return part
	})
}

// resolve follows a pattern that is only the use of a definition.
func (d *definitions) resolve(p *pattern.Pattern) *pattern.Pattern {
	for range len(d.patterns) {
		if p == nil || p.Op != pattern.OpUse {
			break
		}
		p = d.patterns[p.Text]
	}
	return p
}

// leadingText returns the plain text that all matches of p start with, as far as its first part shows.
func (d *definitions) leadingText(p *pattern.Pattern) string {
	for range maxDepth {
		switch p = d.resolve(p); {
		case p != nil && p.Op == pattern.OpText:
			return p.Text
		case p == nil || p.Op != pattern.OpSequence && p.Op != pattern.OpFlags:
			return ""
		}
		p = p.Parts[0]
	}
	return ""
}
