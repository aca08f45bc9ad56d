package rt

import (
	"bytes"
	"slices"
	"strings"
)

// The repairs here mend the shape of the text: its lines, and the space between its tokens.

const whiteSpace = " \t\n\v\f\r"

// offerEdits offers a repair of the text between tokens, or inside one.
func (r *repairer) offerEdits(c repair, delay int, edits ...Edit) {
	c.edits = append(c.before, edits...)
	r.offer(c, delay, (*repairer).consider)
}

// offerSpacing takes the line ends or all the space from between two tokens, or parts two that touch.
// It gives a line, alone or with the lines that are indented as it is, each indentation that could fit.
func (r *repairer) offerSpacing(step repair) {
	s := step.site
	scan, gap, isAsked := r.language.Scan, r.text[s.offset:s.end], s.next == r.next && r.wouldFit != nil
	for _, text := range []string{r.Space, ""} {
		if s.next > 0 && len(bytes.Trim(gap, whiteSpace)) == 0 && text != string(gap) && (isAsked || text != "" && r.startsLine(s.next) && (scan.Terminator != 0 || r.HasGapTests)) {
			c := step
			c.kind, c.cost = joining, c.cost+nameCost+2
			if isAsked || s.goesDeeper { // a condition asks for this, or it is indented as a line that goes on
				c.cost -= nameCost - closerCost
			}
			r.offerEdits(c, 0, Edit{Span{s.offset, s.end}, text})
		}
	}
	if scan.Layout == nil || s.next > 0 && !r.is(r.tokens[s.next-1].Kind, IsNewline) {
		return
	}
	own, levels := r.indentAt(s.end), r.openIndents(s)
	for _, indent := range append(levels, deeper(levels)) {
		var edits []Edit
		for i := s.next; indent != own && i < len(r.tokens) && (i == s.next || own != ""); i++ {
			if start := int(r.tokens[i].Start); i == s.next || r.is(r.tokens[i-1].Kind, IsNewline) {
				old := r.indentAt(start)
				if r.work += 2; !strings.HasPrefix(old, own) {
					break
				}
				edits = append(edits, Edit{Span{start - len(old), start - len(old) + len(own)}, indent})
			}
		}
		c := step
		c.kind, c.cost = indenting, c.cost+shiftCost+min(max(len(indent)-len(own), len(own)-len(indent)), 8)/3*furtherCost
		if len(edits) > 0 {
			r.offerEdits(c, 0, edits[0])
		}
		if c.cost += furtherCost; len(edits) > 1 {
			r.offerEdits(c, 0, edits...)
		}
	}
}

// offerWithoutCopy drops a line at the error, or just before it, that repeats the line above.
func (r *repairer) offerWithoutCopy() {
	end := min(r.next, len(r.tokens)-1) + 1
	for end < min(len(r.tokens), r.next+nearby) && !r.startsLine(end) {
		end++
	}
	for lines := 0; lines < nearSites && end > 0; lines++ {
		first := r.lineStart(end - 1)
		above := r.lineStart(max(0, first-1))
		areWhole := above < first && r.startsLine(above) && r.startsLine(first) && (end == len(r.tokens) || r.startsLine(end)) // lineStart stops short in a long line
		if areWhole && bytes.Equal(r.textOf(above, first), r.textOf(first, end)) {
			if c, ok := r.stepAt(nil, first, 0); ok {
				for c.deleted < end-first {
					c = r.deleting(c)
				}
				c.kind, c.cost, c.losses = copying, deletionCost, min(1, c.losses)
				r.offerEdits(c, 0, Edit{Span{c.offset, r.tokenEnd(end - 1)}, ""})
			}
		}
		end = first
	}
}

// textOf returns the text of the tokens in view from first up to next.
func (r *repairer) textOf(first, next int) []byte {
	return r.text[r.tokens[first].Start:r.tokens[next-1].End]
}

// The ways to part the tokens that are inserted. All but the first are for %adjacent.
const (
	loose = iota
	betweenWords
	tight
)

// spell returns the edit that puts some tokens in the place of a span, with the blanks and line ends that they need.
func (r *repairer) spell(s *site, tokens []int32, touching uint64, span Span) Edit {
	var out []byte
	text, last := r.text, byte('\n')
	if span.Start > int(r.scanner.First) {
		last = text[span.Start-1]
	}
	add := func(piece string) {
		if piece != "" && wouldMerge(last, piece[0]) && (r.spacing == loose || r.spacing == betweenWords && isWordByte(last) && isWordByte(piece[0])) {
			out = append(out, r.Space...)
		}
		if out = append(out, piece...); piece != "" {
			last = piece[len(piece)-1]
		}
	}
	// Under %layout a line gets the indentation of its block.
	var levels []string
	for i, token := range tokens {
		if touching>>i&1 != 0 {
			last = ' '
		}
		if levels == nil && r.language.Scan.Layout != nil && (r.is(token, IsLayout) || last == '\n' && (span.Start == len(text) || text[span.Start] <= ' ' || len(tokens) > 1)) {
			levels = r.openIndents(s)
		}
		switch {
		case r.is(token, IsIndent):
			levels = append(slices.Clip(levels), deeper(levels))
		case r.is(token, IsDedent):
			levels = levels[:max(1, len(levels)-1)]
		case r.is(token, IsNewline):
			add("\n")
		case last == '\n' && levels != nil:
			add(levels[len(levels)-1])
			fallthrough
		default:
			add(r.Samples[token])
		}
	}
	// What follows must not merge with the edit, and if it comes to start a line it must have the line's indentation.
	before := span.Start - len(r.indentAt(span.Start))
	startsLine := before == 0 || isLineEnd(text[before-1])
	if len(out) == 0 && startsLine || len(out) > 0 && last == '\n' && !startsLine || span.Start < span.End && text[span.End-1] == '\n' && last != '\n' {
		span.End = len(text) - len(bytes.TrimLeft(text[span.End:], " \t"))
		if last == '\n' && levels != nil && span.End < len(text) && !isLineEnd(text[span.End]) {
			add(levels[len(levels)-1])
		}
	}
	if span.End < len(text) && touching>>len(tokens) == 0 && wouldMerge(last, text[span.End]) {
		out = append(out, r.Space...)
	}
	return Edit{span, string(out)}
}

// wouldMerge reports whether two bytes might be taken for parts of one token.
func wouldMerge(a, b byte) bool {
	standsAlone := func(c byte) bool { return c <= ' ' || strings.IndexByte("()[]{},;", c) >= 0 }
	return !standsAlone(a) && !standsAlone(b) && (b != ':' || !isWordByte(a))
}

// startsLine reports whether a token in view is the first of its line.
func (r *repairer) startsLine(i int) bool {
	if i == 0 {
		return true
	}
	end := int(r.tokens[i-1].End)
	return slices.ContainsFunc(r.text[max(0, end-len(r.indentAt(end))-1):r.tokens[i].Start], isLineEnd)
}

// indentAt returns the blanks just before an offset.
func (r *repairer) indentAt(offset int) string {
	start := offset
	for start > 0 && (r.text[start-1] == ' ' || r.text[start-1] == '\t') {
		start--
	}
	return string(r.text[start:offset])
}

// lineStart returns the first token on the line of another, or one far back if the line is very long.
func (r *repairer) lineStart(i int) int {
	const longest = 200 // tokens
	first := i
	for first > max(0, i-longest) && !r.startsLine(first) {
		first--
	}
	return first
}

// indentOf measures the indentation of a token's line.
func (r *repairer) indentOf(i int) int { return len(r.indentAt(int(r.tokens[r.lineStart(i)].Start))) }

// openIndents returns the indentation of each block of a %layout that is open at a site, the outermost first.
func (r *repairer) openIndents(s *site) []string {
	for i := s.next - 1; s.levels == nil || s.levels[0] != ""; i-- {
		if i <= 0 {
			s.levels = append([]string{""}, s.levels...)
		} else if r.is(r.tokens[i-1].Kind, IsNewline) {
			r.work++
			if indent := r.indentAt(int(r.tokens[i].Start)); s.levels == nil || len(indent) < len(s.levels[0]) {
				s.levels = append([]string{indent}, s.levels...)
			}
		}
	}
	return slices.Clip(s.levels)
}

// deeper returns the indentation of one more block, in the manner of those that are open.
func deeper(levels []string) string {
	if len(levels) == 1 {
		return "    "
	}
	return levels[len(levels)-1] + levels[1]
}
