package rt

import (
	"bytes"
	"slices"
	"strings"
)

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
	return first >= 0 || r.strayCloser() != 0
}

// offerQuotesNear inserts each kind of quote at the ends of the lines near a token, and inside its own line if that lacks one.
func (r *repairer) offerQuotesNear(next int) {
	const reach = 5000 // bytes before and after the token, since a string may be of any length
	from := next
	if next == r.next {
		from -= farSites / 2
	}
	first, ok := r.stepAt(nil, max(r.tokenAfter(r.floor), r.lineStart(from)), 0)
	if !ok || first.next > next { // the token may be one that the last edit has made
		return
	}
	found := int(r.tokens[next].Start)
	line := Span{max(0, found-reach), min(len(r.text), found+reach)}
	line.Start += bytes.LastIndexAny(r.text[line.Start:found], "\r\n") + 1
	if length := bytes.IndexAny(r.text[found:line.End], "\r\n"); length >= 0 {
		line.End = found + length
	}
	last, quotes := line.End, []string{`"""`, `'''`, `"`, "'", "`"}
	if i := slices.Index(quotes[:2], string(r.text[found:min(len(r.text), found+3)])); i >= 0 {
		quotes = quotes[i : i+1]
	}
	if next == r.next && (r.endless >= 0 || len(quotes) == 1) {
		last = min(len(r.text), last+reach) // the text that it should hold may go on for some lines
	} else if r.isString(next) {
		last = max(last, min(int(r.tokens[next].End), last+reach))
	}
	for _, quote := range quotes {
		if !bytes.Contains(r.text[first.end:min(len(r.text), last+reach)], []byte(quote)) {
			continue
		}
		isInLine, isLikely := true, true
		if next == r.next {
			isInLine, isLikely = r.lacksQuote(quote, line, first.next)
		} else if !bytes.HasPrefix(r.text[found:], []byte(quote)) {
			continue
		}
		places := quotePlaces{r.text, line, Span{found, found}, found, isInLine}
		for _, token := range r.tokens[max(first.next, next-farSites/2):next] {
			if bytes.HasPrefix(r.text[token.Start:], []byte(quote)) {
				places.lastString = token.span()
			}
		}
		step := first
		places.each(Span{max(first.end, found-reach), last}, func(at, cost int) {
			if after := min(r.next, r.tokenAfter(at)); after != step.next {
				step, _ = r.stepAt(nil, after, 0)
			}
			c, delay := step, 0
			if c.kind, c.cost = quoting, cost; isLikely {
				c.balance = balance{} // the brackets were counted in text that is inside out
			} else {
				c.losses, c.goal, delay = 1, r.tokenEnd(r.next+farSites), otherCost // it may take in names
			}
			if next < r.next && at <= line.End {
				c.cost -= closerCost/2 + 2 // less than at the end of any line since
			}
			r.offerEdits(c, delay, Edit{Span{at, at}, quote})
		})
	}
}

// quotePlaces are the offsets near a token at which a quote may be missing.
type quotePlaces struct {
	text       []byte
	line       Span // of the token
	lastString Span // before it, which may have run on
	found      int  // where the token starts
	isInLine   bool // its line seems to lack the quote
}

// each calls a function with those in a span, and with what each costs.
func (p quotePlaces) each(span Span, offer func(at, cost int)) {
	for at, startsLine := span.Start, true; at <= span.End; at++ {
		endsLine := at == len(p.text) || isLineEnd(p.text[at])
		switch {
		case endsLine && !startsLine, !endsLine && at > p.line.End && p.startsPunctuationAtLineEnd(at): // where it is likeliest
			offer(at, spellingCost)
		case endsLine || at > p.line.End || p.text[at] <= ' ':
		case !startsLine && !p.isInside(at):
		case p.isInLastString(at): // these cost the same, so the first is taken, which leaves the most as code
			offer(at, spellingCost+1+closerCost/2)
		case at < p.found:
			offer(at, spellingCost+1+min(p.found-at+handful, closerCost/2))
		default:
			offer(at, spellingCost+1+min(p.line.End-at, closerCost/2))
		}
		startsLine = endsLine || startsLine && p.text[at] <= ' '
	}
}

// Inside a long line, a quote is looked for within so many bytes of the token, and three times that where a string or a word starts.
const aroundQuote = 100

func (p quotePlaces) isInLastString(at int) bool {
	return at > p.lastString.Start && at < min(p.lastString.End, p.lastString.Start+3*aroundQuote)
}

// isInside reports whether an offset after the start of a line is one of the places.
func (p quotePlaces) isInside(at int) bool {
	switch {
	case isWordByte(p.text[at-1]) && isWordByte(p.text[at]):
		return false
	case !p.isInLine || at <= p.line.Start:
		return at == p.found
	}
	startsWord := at < p.found && at > p.found-3*aroundQuote && p.text[at-1] == ' '
	return startsWord || p.isInLastString(at) || at > p.found-aroundQuote && at < p.found+aroundQuote || at > p.line.End-handful
}

// startsPunctuationAtLineEnd reports whether the closers and separators that end a line start at an offset.
func (p quotePlaces) startsPunctuationAtLineEnd(at int) bool {
	const punctuation = ")]},;"
	rest := bytes.TrimLeft(p.text[at:min(len(p.text), at+farSites)], punctuation+" \t")
	return strings.IndexByte(punctuation, p.text[at]) >= 0 && strings.IndexByte(punctuation, p.text[at-1]) < 0 && (len(rest) == 0 || isLineEnd(rest[0]))
}
