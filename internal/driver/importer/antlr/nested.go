package antlr

import (
	"fmt"
	"iter"
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// A delimited is a pattern of the shape opener (nested | item)* closer, which modes can match though no pattern can.
type delimited struct {
	opener, item, closer *pattern.Pattern
	nested               *pattern.Pattern // what leads up to an inner opener
	mayEndInput          bool             // the end of input will do for a closer
}

// asDelimited takes a recursive definition apart, if it has that shape.
func (d *definitions) asDelimited(name string) (shape delimited, ok bool) {
	p := d.patterns[name]
	if p.Op != pattern.OpSequence {
		return shape, false
	}
	isSelf := isUseOf(name)
	i := slices.IndexFunc(p.Parts, func(part *pattern.Pattern) bool {
		return part.Op == pattern.OpRepeat && part.Min == 0 && part.Max == pattern.Unbounded && d.reaches(part, isSelf)
	})
	if i < 1 {
		return shape, false
	}
	shape.opener = pattern.Sequence(p.Parts[:i]...)
	var itemOK, closerOK bool
	var beforeEnd *pattern.Pattern
	shape.nested, shape.item, itemOK = d.splitLast(p.Parts[i].Parts[0], isSelf)
	beforeEnd, shape.closer, closerOK = d.splitLast(pattern.Sequence(p.Parts[i+1:]...), isEnd)
	shape.mayEndInput = beforeEnd != nil
	if !itemOK || !closerOK || shape.closer == nil || d.firstRecursive(shape.item) != "" {
		return shape, false
	}
	if first, ok := p.Parts[i].Parts[0].Alternatives()[0].AsClass(); ok && first.IsAny() { // it takes each inner opener
		return shape, false
	}
	// A mode ends at the first closer, so an item must not run over one. A greedy repeat of any character is meant to.
	var items []*pattern.Pattern
	for _, item := range d.without(shape.item, isEnd).Alternatives() {
		if class, ok := item.AsClass(); ok && class.IsAny() && !p.Parts[i].IsLazy {
			return shape, false
		}
		if item.Op == pattern.OpRepeat && p.Parts[i].IsLazy {
			item = item.Parts[0]
		}
		items = append(items, item)
	}
	shape.item = pattern.Choice(items...)
	return shape, d.isPlain(shape.opener, shape.closer, shape.nested) && !d.canBeEmpty(shape.opener) && !d.canBeEmpty(shape.closer)
}

// asCounted recognises Lua's long brackets: a token '[' X ']' with X: '=' X '=' | '[' .*? ']'.
// It returns their opener, and the closer as the action until takes it.
func (d *definitions) asCounted(token *pattern.Pattern, name string) (opener *pattern.Pattern, closer string, ok bool) {
	ways := d.patterns[name].Alternatives()
	if len(ways) != 2 {
		return nil, "", false
	}
	isLazyAny := func(p *pattern.Pattern) bool { return p.String() == "(?s:.)*?" }
	if _, _, isFirst := d.between(ways[0], isUseOf(name)); !isFirst {
		ways = []*pattern.Pattern{ways[1], ways[0]}
	}
	start, end, isToken := d.between(d.resolve(token), isUseOf(name))
	left, right, isCounted := d.between(ways[0], isUseOf(name))
	open, shut, isBracketed := d.between(ways[1], isLazyAny)
	if !isToken || !isCounted || !isBracketed || left != right || left == "" || shut == "" {
		return nil, "", false
	}
	level := &pattern.Pattern{Op: pattern.OpCapture, Text: "level", Parts: []*pattern.Pattern{pattern.Repeat(pattern.Text(left), 0, pattern.Unbounded, false)}}
	if closer = pattern.Text(shut).String() + `\k<level>`; end != "" {
		closer += pattern.Text(end).String()
	}
	return pattern.Sequence(pattern.Text(start), level, pattern.Text(open)), closer, true
}

// between returns the texts on each side of a wanted part, if p is no more than those. The second may be absent.
func (d *definitions) between(p *pattern.Pattern, wanted test) (before, after string, ok bool) {
	if p.Op != pattern.OpSequence || len(p.Parts) > 3 || !wanted(p.Parts[1]) {
		return "", "", false
	}
	first, last := d.resolve(p.Parts[0]), d.resolve(pattern.Sequence(p.Parts[2:]...))
	if first == nil || last == nil {
		return "", "", false
	}
	return first.Text, last.Text, first.Op == pattern.OpText && last.Op == pattern.OpText
}

// isPlain reports whether some patterns can stand anywhere in a token spec as they are.
func (d *definitions) isPlain(patterns ...*pattern.Pattern) bool {
	return !slices.ContainsFunc(patterns, func(p *pattern.Pattern) bool {
		return d.reaches(p, isEnd) || d.firstRecursive(p) != ""
	})
}

// recursions yields the definitions that p leads to and that use themselves.
func (d *definitions) recursions(p *pattern.Pattern) iter.Seq[string] {
	return func(yield func(string) bool) {
		d.reaches(p, func(part *pattern.Pattern) bool {
			return part.Op == pattern.OpUse && d.isRecursive(part.Text) && !yield(part.Text)
		})
	}
}

// firstRecursive returns the first of those, or "".
func (d *definitions) firstRecursive(p *pattern.Pattern) string {
	for name := range d.recursions(p) {
		return name
	}
	return ""
}

// unroll ends a recursion by giving each level a definition of its own, and returns their names.
func (d *definitions) unroll(name string, depth int, fresh func(string) string) (added []string) {
	cycle := []string{name}
	d.reaches(d.patterns[name], func(part *pattern.Pattern) bool {
		if part.Op == pattern.OpUse && !slices.Contains(cycle, part.Text) && d.reaches(part, isUseOf(name)) {
			cycle = append(cycle, part.Text)
		}
		return false
	})
	copies := map[string][]string{} // by level
	for _, member := range cycle {
		copies[member] = []string{member}
		for level := 2; level <= depth; level++ {
			copies[member] = append(copies[member], fresh(fmt.Sprintf("%s_%d", member, level)))
		}
		added = append(added, copies[member][1:]...)
	}
	// A use of the same or an earlier member goes one level down, so no cycle is left.
	var atLevel func(p *pattern.Pattern, member, level int) *pattern.Pattern
	atLevel = func(p *pattern.Pattern, member, level int) *pattern.Pattern {
		if p.Op != pattern.OpUse || copies[p.Text] == nil {
			return p.WithParts(func(part *pattern.Pattern) *pattern.Pattern { return atLevel(part, member, level) })
		}
		if slices.Index(cycle, p.Text) <= member {
			level++
		}
		if level == depth {
			return nil
		}
		return pattern.Use(copies[p.Text][level])
	}
	for i, member := range cycle {
		original := d.patterns[member]
		for level, name := range copies[member] {
			d.patterns[name] = atLevel(original, i, level)
		}
	}
	clear(d.recursive)
	return added
}
