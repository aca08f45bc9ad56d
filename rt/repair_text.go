package rt

import (
	"bytes"
	"slices"
	"strings"
)

// The repairs here mend the shape of the text: its lines and its quotes.

const whiteSpace = " \t\n\v\f\r"

// tryJoining takes the line ends, or all the space, from between two tokens, or parts two that touch.
func (r *repairer) tryJoining(s *site) {
	gap := r.text[s.offset:s.end]
	if s.next == 0 || len(bytes.Trim(gap, whiteSpace)) > 0 || !s.hasMade && !r.HasGapTests {
		return
	}
	cost := nameCost + 2 + r.siteCost(s)
	if r.goesDeeper(s) || s.next == r.next && r.wouldFit != nil {
		cost -= nameCost - closerCost // it is indented as a line that goes on, or a condition asks for this
	}
	for _, text := range []string{r.Space, ""} {
		if text != string(gap) && (s.next == r.next && r.wouldFit != nil || text != "" && r.startsLine(s.next)) {
			r.consider(repair{site: s, kind: joining, edits: []Edit{{Span{s.offset, s.end}, text}}, cost: cost})
		}
	}
}

// tryIndenting gives a line, alone or with the lines that are indented as it is, each indentation that could fit.
func (r *repairer) tryIndenting(s *site) {
	if s.next == 0 && r.language.Scan.Layout == nil || s.next > 0 && !r.is(r.tokens[s.next-1].Kind, IsNewline) {
		return
	}
	own, levels := r.indentAt(s.end), r.openIndents(s.next)
	for _, indent := range append(levels, deeper(levels)) {
		distance := max(len(indent)-len(own), len(own)-len(indent))
		c := repair{site: s, kind: indenting, cost: closerCost + min(distance, 8)/3*furtherCost + r.siteCost(s)}
		for i := s.next; indent != own && i < len(r.tokens) && (i == s.next || own != ""); i++ {
			if i > s.next && !r.is(r.tokens[i-1].Kind, IsNewline) {
				continue
			}
			start := int(r.tokens[i].Start)
			old := r.indentAt(start)
			if !strings.HasPrefix(old, own) {
				break
			}
			if c.edits = append(c.edits, Edit{Span{start - len(old), start - len(old) + len(own)}, indent}); i == s.next {
				r.consider(c)
			}
		}
		if c.cost += furtherCost; len(c.edits) > 1 {
			r.consider(c)
		}
	}
}

// tryQuotes inserts the quotes of a token near the error: in the error's line, or at the end of a line inside that token.
func (r *repairer) tryQuotes() {
	const longestPrefix, around = 3, 100 // bytes
	if r.isUnfinished() {
		return
	}
	found := r.tokens[r.next]
	first := r.next
	for first > 0 && !r.startsLine(first) && found.Start-r.tokens[first].Start < around && r.tokenEnd(first-2) >= r.floor {
		first--
	}
	for i := first - 1; i >= max(0, r.next-farSites); i-- {
		if text := bytes.TrimSpace(r.text[r.tokens[i].Start:r.tokens[i].End]); i == r.next-1 || bytes.IndexByte(text, '\n') >= 0 {
			first = i
		}
	}
	var quotes []string
	proof := 0 // how far the parse must get, where no token shows that a quote is missing
	for _, token := range r.tokens[first:min(len(r.tokens), r.next+inView)] {
		text := r.text[token.Start:token.End]
		if at := bytes.IndexAny(text[:min(len(text), longestPrefix+1)], "\"'`"); at >= 0 {
			quote := strings.Repeat(string(text[at]), 3)
			if !bytes.HasPrefix(r.text[int(token.Start)+at:], []byte(quote)) {
				quote = quote[:1]
			}
			isOpen := token.Kind == Invalid || int(token.Start) == r.endless
			if (isOpen || bytes.IndexByte(text, '\n') >= 0 || token.End == found.Start) && !slices.Contains(quotes, quote) {
				if quotes = append(quotes, quote); !isOpen {
					proof = int(token.End) + around
				}
			}
		}
	}
	lineEnd := int(found.Start)
	for lineEnd < min(len(r.text), int(found.End)+around) && !isLineEnd(r.text[lineEnd]) {
		lineEnd++
	}
	for i := first; i <= r.next && quotes != nil; i++ {
		s, end := r.siteAt(i), r.tokenEnd(i)
		if i == r.next {
			end = lineEnd
		}
		last := end
		if i == r.next && r.endless >= 0 { // the text that it should hold may go on for some lines
			last = min(len(r.text), end+convincing/4)
		}
		for at := int(r.tokens[i].Start); s != nil && at <= last; at++ {
			endsLine := at == len(r.text) || isLineEnd(r.text[at])
			isNear := at <= end && at >= int(found.Start)-around && (at <= int(found.Start)+around || at >= end-handful)
			if at > 0 && !endsLine && (!isNear || isWordByte(r.text[at-1]) && isWordByte(r.text[at]) || r.text[at-1] <= ' ' && r.text[at] <= ' ') {
				continue
			}
			for _, quote := range quotes {
				// A quote is likeliest at the end of a line.
				cost := spellingCost + 1 + min(lineEnd-at, closerCost/2)
				if endsLine {
					cost = spellingCost
				}
				r.considerPast(repair{site: s, kind: quoting, edits: []Edit{{Span{at, at}, quote}}, cost: cost}, proof)
			}
		}
	}
	if s, text := r.siteAt(r.next), string(r.text[found.Start:found.End]); s != nil && found.Kind == Invalid && (text[0] > '9' && text[0] <= 'z' && isWordByte(text[0]) || text[0] == '\'') {
		r.consider(repair{site: s, kind: quoting, edits: []Edit{{found.span(), `"` + strings.Trim(text, "'") + `"`}}, deleted: 1, cost: slipCost})
	}
}

// The ways to part the tokens that are inserted. All but the first are for %adjacent.
const (
	loose = iota
	betweenWords
	tight
)

// spell returns the edit that puts some tokens in the place of a span, with the blanks and line ends that they need.
func (r *repairer) spell(tokens []int32, span Span) Edit {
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
	hasLayout := r.language.Scan.Layout != nil
	findLevels := func() {
		if levels == nil {
			next, _ := slices.BinarySearchFunc(r.tokens, span.Start, func(t Lexeme, at int) int { return int(t.Start) - at })
			levels = r.openIndents(next)
		}
	}
	for _, token := range tokens {
		if hasLayout && (r.is(token, IsLayout) || last == '\n' && (span.Start == len(text) || text[span.Start] <= ' ' || len(tokens) > 1)) {
			findLevels()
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
	if span.End < len(text) && wouldMerge(last, text[span.End]) {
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

// endsLine reports whether a site comes after the last token of a line, but for one that is only the line's end.
func (r *repairer) endsLine(s *site) bool {
	return s.next > 0 && r.text[s.offset-1] > ' ' && (s.next == len(r.tokens) || r.startsLine(s.next) || isLineEnd(r.text[s.end]))
}

// goesDeeper reports whether a site lies between a line and one that is indented more.
func (r *repairer) goesDeeper(s *site) bool {
	return s.next > 0 && s.next < len(r.tokens) && r.startsLine(s.next) && len(r.indentAt(s.end)) > r.indentOf(s.next-1)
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

// openIndents returns the indentation of each block of a %layout that is open before a token, the outermost first.
func (r *repairer) openIndents(next int) []string {
	if levels, isKnown := r.levels[next]; isKnown {
		return levels
	}
	var levels []string
	for i := next - 1; i > 0 && (levels == nil || levels[0] != ""); i-- {
		if r.work++; r.is(r.tokens[i-1].Kind, IsNewline) {
			if indent := r.indentAt(int(r.tokens[i].Start)); levels == nil || len(indent) < len(levels[0]) {
				levels = slices.Insert(levels, 0, indent)
			}
		}
	}
	if levels == nil || levels[0] != "" {
		levels = slices.Insert(levels, 0, "")
	}
	r.levels[next] = slices.Clip(levels)
	return r.levels[next]
}

// deeper returns the indentation of one more block, in the manner of those that are open.
func deeper(levels []string) string {
	if len(levels) == 1 {
		return "    "
	}
	return levels[len(levels)-1] + levels[1]
}
