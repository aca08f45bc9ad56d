package rt

import (
	"bytes"
	"slices"
)

// A quote that is left out turns strings into code and code into strings, so the error may show far from it.

// offerQuotes inserts each kind of quote at the ends of the lines near the error, and inside the error's line if that lacks one.
func (r *repairer) offerQuotes() {
	const around, below = 100, 5000 // bytes
	first, ok := r.stepAt(nil, max(r.tokenAfter(r.floor), r.lineStart(r.next-farSites/2)), 0)
	if !ok || r.isUnfinished() {
		return
	}
	found := int(r.tokens[r.next].Start)
	line := Span{max(0, found-below), min(len(r.text), found+below)}
	line.Start += bytes.LastIndexAny(r.text[line.Start:found], "\r\n") + 1
	if length := bytes.IndexAny(r.text[found:line.End], "\r\n"); length >= 0 {
		line.End = found + length
	}
	last := line.End
	if r.endless >= 0 { // the text that it should hold may go on for some lines
		last = min(len(r.text), last+below)
	}
	for _, quote := range []string{`"""`, `'''`, `"`, "'", "`"} {
		if !bytes.Contains(r.text[first.end:min(len(r.text), last+below)], []byte(quote)) {
			continue
		}
		isInLine, isLikely := r.lacksQuote(quote, line, first.next)
		opened, ended := found, found // the last string before the error, which may have run on
		for _, token := range r.tokens[max(first.next, r.next-farSites/2):r.next] {
			if bytes.HasPrefix(r.text[token.Start:], []byte(quote)) {
				opened, ended = int(token.Start), int(token.End)
			}
		}
		step := first
		offer := func(at, cost int) {
			if next := min(r.next, r.tokenAfter(at)); next != step.next {
				step, _ = r.stepAt(nil, next, 0)
			}
			c, delay := step, 0
			if c.kind, c.cost = quoting, cost; isLikely {
				c.balance = balance{} // the brackets were counted in text that is inside out
			} else {
				c.losses, c.goal, delay = 1, r.tokenEnd(r.next+farSites), otherCost // it may take in names
			}
			r.offerEdits(c, delay, Edit{Span{at, at}, quote})
		}
		for at, startsLine := first.end, true; at <= last; at++ {
			endsLine := at == len(r.text) || isLineEnd(r.text[at])
			isInString := at > opened && at < min(ended, opened+3*around)
			isInside := isInLine && at > line.Start && (isInString || at > found-around && at < found+around || at > line.End-handful)
			switch {
			case endsLine && !startsLine: // where it is likeliest
				offer(at, spellingCost)
			case endsLine || at > line.End || r.text[at] <= ' ':
			case !startsLine && (!isInside || isWordByte(r.text[at-1]) && isWordByte(r.text[at])):
			case isInString: // these cost the same, so the first is taken, which leaves the most as code
				offer(at, spellingCost+1+closerCost/2)
			case at < found:
				offer(at, spellingCost+1+min(found-at+handful, closerCost/2))
			default:
				offer(at, spellingCost+1+min(line.End-at, closerCost/2))
			}
			startsLine = endsLine || startsLine && r.text[at] <= ' '
		}
	}
}

// lacksQuote reports whether the error's line seems to lack a quote, and whether the tokens from one on bear out that the text does.
func (r *repairer) lacksQuote(quote string, line Span, first int) (isInLine, isLikely bool) {
	before, after := r.text[line.Start:r.tokens[r.next].Start], r.text[r.tokens[r.next].Start:]
	if len(before) > 0 && (bytes.HasSuffix(before, []byte(quote)) && (isWordByte(after[0]) || r.found.Kind == Invalid) || isWordByte(before[len(before)-1]) && bytes.HasPrefix(after, []byte(quote))) {
		return true, true // a string touches a word
	}
	isOdd := func(text []byte) bool { return bytes.Count(text, []byte(quote))%2 == 1 }
	isInLine = isOdd(r.text[line.Start:line.End])
	isLeftOpen := r.endless >= 0 || !r.isAllInView || slices.ContainsFunc(r.tokens[first:], func(t Lexeme) bool {
		return t.Kind == Invalid || string(r.text[t.Start:t.End]) == quote
	})
	return isInLine, isLeftOpen && (isInLine || r.isAllInView && isOdd(r.text) && (len(quote) > 1 || r.found.Kind == Invalid))
}
