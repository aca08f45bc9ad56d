package rt

import (
	"bytes"
	"slices"
)

// A quote that is left out turns strings into code and code into strings, so the error may show far from it.

// offerQuotes looks for a missing quote near the error, and where the strings before that start to look wrong.
func (r *repairer) offerQuotes() {
	if r.isUnfinished() {
		return
	}
	if first := r.firstInsideOut(); r.looksLikeEndOfBlock(first) {
		r.offerSite(nil, first, -2*hintGain, 0)
	} else if slices.ContainsFunc(r.text[r.tokens[first].Start:r.tokens[r.next].Start], isLineEnd) {
		r.offerQuotesNear(first)
	}
	r.offerQuotesNear(r.next)
}

// firstInsideOut returns the first of a run of strings before the error that may really be code: they span lines or touch words.
// If nothing at the error shows a missing quote, it returns the token there.
func (r *repairer) firstInsideOut() int {
	const mostUsual = 2 // strings in a row that do not end the run
	first, usual := r.next, 0
	isString := func(i int) bool { return isQuote(r.text[r.tokens[i].Start]) || r.looksLikeEndOfBlock(i) }
	if r.endless < 0 && (r.next == 0 || r.tokenEnd(r.next-1) < int(r.found.Start) || !isString(r.next-1)) {
		return first
	}
	for i, floor := r.next-1, r.tokenAfter(r.floor); i >= floor && usual <= mostUsual; i-- {
		switch token := r.tokens[i]; {
		case !isString(i):
		case r.touchesWord(i) || slices.ContainsFunc(r.text[token.Start:token.End], isLineEnd):
			first, usual = i, 0
		default:
			usual++
		}
	}
	return first
}

// looksLikeEndOfBlock reports whether a token in view is the tail of a template, but starts a line. The real tail may be missing before it.
func (r *repairer) looksLikeEndOfBlock(i int) bool {
	kind := r.tokens[i].Kind
	return r.isSoft(kind) && r.is(kind, IsCloser) && !r.is(kind, IsWord) && r.startsLine(i)
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// touchesWord reports whether a string in view has a letter or a digit right outside one of its quotes.
func (r *repairer) touchesWord(i int) bool {
	token := r.tokens[i]
	return token.Start > 0 && isWordByte(r.text[token.Start-1]) || int(token.End) < len(r.text) && isQuote(r.text[token.End-1]) && isWordByte(r.text[token.End])
}

// offerQuotesNear inserts each kind of quote at the ends of the lines near a token, and inside its own line if that lacks one.
func (r *repairer) offerQuotesNear(next int) {
	const around, below = 100, 5000 // bytes
	from := next
	if next == r.next {
		from -= farSites / 2
	}
	first, ok := r.stepAt(nil, max(r.tokenAfter(r.floor), r.lineStart(from)), 0)
	if !ok {
		return
	}
	found := int(r.tokens[next].Start)
	line := Span{max(0, found-below), min(len(r.text), found+below)}
	line.Start += bytes.LastIndexAny(r.text[line.Start:found], "\r\n") + 1
	if length := bytes.IndexAny(r.text[found:line.End], "\r\n"); length >= 0 {
		line.End = found + length
	}
	last, quotes := line.End, []string{`"""`, `'''`, `"`, "'", "`"}
	if i := slices.Index(quotes[:2], string(r.text[found:min(len(r.text), found+3)])); i >= 0 {
		quotes = quotes[i : i+1]
	}
	if next == r.next && (r.endless >= 0 || len(quotes) == 1) {
		last = min(len(r.text), last+below) // the text that it should hold may go on for some lines
	}
	for _, quote := range quotes {
		if !bytes.Contains(r.text[first.end:min(len(r.text), last+below)], []byte(quote)) {
			continue
		}
		isInLine, isLikely := true, true
		if next == r.next {
			isInLine, isLikely = r.lacksQuote(quote, line, first.next)
		} else if !bytes.HasPrefix(r.text[found:], []byte(quote)) {
			continue
		}
		opened, ended := found, found // the last string before the error, which may have run on
		for _, token := range r.tokens[max(first.next, next-farSites/2):next] {
			if bytes.HasPrefix(r.text[token.Start:], []byte(quote)) {
				opened, ended = int(token.Start), int(token.End)
			}
		}
		step := first
		offer := func(at, cost int) {
			if after := min(r.next, r.tokenAfter(at)); after != step.next {
				step, _ = r.stepAt(nil, after, 0)
			}
			c, delay := step, 0
			if c.kind, c.cost = quoting, cost; isLikely {
				c.balance = balance{} // the brackets were counted in text that is inside out
			} else {
				c.losses, c.goal, delay = 1, r.tokenEnd(r.next+farSites), otherCost // it may take in names
			}
			if next < r.next {
				c.cost -= closerCost/2 + 2 // less than at the end of any line since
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
