package rt

import (
	"bytes"
	"slices"
	"strings"
)

// A quote that is left out turns strings into code and code into strings, so the error may show far from it. These are the signs of that.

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

// strayCloser returns the quote of the first string after the error if that seems really to close one, and else 0.
// It then comes right after a word or a sentence, and what it starts does not end in its line.
func (r *repairer) strayCloser() byte {
	for i := r.next; i < min(len(r.tokens), r.next+2*nearby); i++ {
		if token := r.tokens[i]; r.isString(i) {
			before := r.text[max(0, token.Start-1)]
			if (isWordByte(before) || before == '.' || before == '>') && (token.Kind == Invalid || r.spansLines(i, i)) {
				return r.text[token.Start]
			}
			break
		}
	}
	return 0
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
	return isInLine, r.strayCloser() == quote[0] || isLeftOpen && (isInLine || r.isAllInView && isOdd(r.text) && (len(quote) > 1 || r.found.Kind == Invalid))
}

// isQuoteLeftOpen reports whether a quote in view after the error starts no string.
func (r *repairer) isQuoteLeftOpen() bool {
	return slices.ContainsFunc(r.tokens[r.next:], func(t Lexeme) bool { return isQuote(r.text[t.Start]) && (t.Kind == Invalid || t.End == t.Start+1) })
}

// looksLikeEndOfBlock reports whether a token in view is the tail of a template, but starts a line. The real tail may be missing before it.
func (r *repairer) looksLikeEndOfBlock(i int) bool {
	kind := r.tokens[i].Kind
	return r.isSoftText(kind) && r.is(kind, IsCloser) && r.startsLine(i)
}

func (r *repairer) isString(i int) bool { return isQuote(r.text[r.tokens[i].Start]) }

// spansLines reports whether a line ends between the start of one token in view and the end of another.
func (r *repairer) spansLines(first, last int) bool {
	return slices.ContainsFunc(r.textOf(first, last+1), isLineEnd)
}

// touchesWord reports whether a string in view has a letter or a digit right outside one of its quotes.
func (r *repairer) touchesWord(i int) bool {
	token := r.tokens[i]
	return token.Start > 0 && isWordByte(r.text[token.Start-1]) || int(token.End) < len(r.text) && isQuote(r.text[token.End-1]) && isWordByte(r.text[token.End])
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
