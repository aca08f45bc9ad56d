package rt

import (
	"bytes"
	"slices"
	"strings"
)

// A quote that is left out turns strings into code and code into strings, so the error may show far from it.

// offerQuotes looks for a missing quote near the error, and where the strings before that start to look wrong.
// It reports whether some lines seem to be inside out.
func (r *repairer) offerQuotes() bool {
	first, clearest := r.insideOutStrings()
	if first >= 0 && r.looksLikeEndOfBlock(first) {
		r.offerSite(nil, first, -2*hintGain, 0)
	} else if first >= 0 && first < r.next {
		r.offerQuotesNear(first)
	}
	if first >= 0 && first < clearest && clearest < r.next { // those before it may be right after all
		r.offerQuotesNear(clearest)
	}
	if !r.isUnfinished() {
		r.offerQuotesNear(r.next)
	}
	return first >= 0
}

// insideOutStrings returns the first of some strings up to the error that seem really to be lines of code, or -1.
// It goes back from the first that clearly is, or else from the error, for as long as most strings span lines or touch words.
func (r *repairer) insideOutStrings() (first, clearest int) {
	const mostUsual = 2 // strings in a row that do not end the run
	floor, last := max(r.tokenAfter(r.floor), r.next-2*inView), min(r.next, len(r.tokens)-1)
	r.work += (r.next - floor) / 16
	clearest = min(floor, last)
	for clearest < last && !r.isClearlyInsideOut(clearest) {
		clearest++
	}
	first, isOpen := -1, clearest < last || r.endless >= 0 || r.isQuoteLeftOpen()
	usual, isShown := 0, false
	for i := clearest; i >= floor && usual <= mostUsual; i-- {
		if !r.isString(i) && !r.looksLikeEndOfBlock(i) {
			continue
		}
		if spansLines, touchesWord := r.spansLines(i, i), r.touchesWord(i); spansLines || touchesWord {
			isShown = isShown || isOpen || spansLines && (touchesWord || first == r.next) || r.tokens[i].End == r.found.Start
			first, usual = i, 0
		} else if i < r.next {
			usual++
		}
	}
	if !isShown || !r.spansLines(first, last) {
		return -1, -1
	}
	return first, clearest
}

// isClearlyInsideOut reports whether a token in view is a string of several lines, followed at once by what is likelier to be the inside of another.
func (r *repairer) isClearlyInsideOut(i int) bool {
	const mayFollow = whiteSpace + ",;:.)]}+%=|&?"
	end := int(r.tokens[i].End)
	return r.isString(i) && end < len(r.text) && isQuote(r.text[end-1]) && strings.IndexByte(mayFollow, r.text[end]) < 0 && r.spansLines(i, i)
}

func (r *repairer) isString(i int) bool { return isQuote(r.text[r.tokens[i].Start]) }

// spansLines reports whether a line ends between the start of one token in view and the end of another.
func (r *repairer) spansLines(first, last int) bool {
	return slices.ContainsFunc(r.textOf(first, last+1), isLineEnd)
}

// isQuoteLeftOpen reports whether a quote in view after the error starts no string.
func (r *repairer) isQuoteLeftOpen() bool {
	return slices.ContainsFunc(r.tokens[r.next:], func(t Lexeme) bool { return isQuote(r.text[t.Start]) && (t.Kind == Invalid || t.End == t.Start+1) })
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
			isInside := at == found || isInLine && at > line.Start && (isInString || at > found-around && at < found+around || at > line.End-handful)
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
	if last := r.tokenAfter(line.End); last < len(r.tokens) && int(r.tokens[last].Start) < line.End && r.isString(last) {
		isLeftOpen = true // a string runs on from this line
	}
	return isInLine, isLeftOpen && (isInLine || r.isAllInView && isOdd(r.text) && (len(quote) > 1 || r.found.Kind == Invalid))
}
