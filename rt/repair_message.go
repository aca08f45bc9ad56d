package rt

import (
	"fmt"
	"slices"
)

// isAftermath reports whether an error is part of the one before, which has then had only the first of its edits.
func (r *repairer) isAftermath(c *repair) bool {
	const most, near = 3, 3 // of such errors, and tokens
	if r.previous == nil || c == nil || r.aftermaths == most {
		return false
	}
	// No written token has been taken since, or only a few of one line.
	since := 0
	for since < near && since < r.next && r.tokenEnd(r.next-1-since) > r.floor {
		since++
	}
	isSameLine := !slices.ContainsFunc(r.text[min(r.floor, int(r.found.Start)):r.found.Start], isLineEnd)
	isSameSeparator := r.isSeparating(c) && slices.Equal(c.inserted, r.previous.inserted)
	isPart := since == 0 || since < near && (isSameLine || c.kind == indenting && r.previous.kind != indenting) && !isSameSeparator
	if open := r.closedBy(c); isPart || r.isTouched(r.found) || open >= 0 && r.isTouched(r.tokens[open]) {
		r.Errors[len(r.Errors)-1].IsSure = false
		r.aftermaths++
		return true
	}
	return false
}

// isLineBreak reports whether a token that is inserted may be no more than a new line.
func (w *Words) isLineBreak(token int32) bool {
	return token == Invalid || w.is(token, IsLayout|IsTerminator)
}

// closedBy returns the innermost open bracket, if a repair closes it, and else -1.
func (r *repairer) closedBy(c *repair) int {
	depth := 0
	for _, token := range c.inserted {
		if depth += r.depthChange(token); depth < 0 {
			if open := r.unclosed(r.tokens[:c.site.next]); open >= 0 && r.Closers[r.tokens[open].Kind] == token {
				return open
			}
			break
		}
	}
	return -1
}

// describe gives an error its words, and its places in the source. The repair is nil if there is none.
func (r *repairer) describe(e *Error, c *repair) {
	l := r.language
	e.IsSure = c != nil && !r.isChain && r.isSure(c)
	switch {
	case r.hookErr != nil:
		e.Span, e.Err, e.Message = placeOf(r.hookErr, Span{e.Span.Start, e.Span.Start}, len(r.text)), r.hookErr, r.hookErr.Error()
	case r.fault != "" && (c == nil || !r.isUnfinished() || r.closedBy(c) < 0): // an open mode may only be an open bracket
		if c != nil && c.kind == spelling && c.site.next == r.next && r.isMisspelt(r.text[r.found.Start:r.found.End], c.inserted[0]) {
			e.Message += l.didYouMean(c.inserted[0])
		}
	case r.endless >= 0:
		e.Span, e.Message = Span{r.endless, int(r.found.End)}, "the text that starts here is not closed"
	case c == nil || r.isChain || r.wouldFit != nil:
		e.Message = l.explain(r.text, &r.refusal, false)
	default:
		e.Span, e.Message = r.explainRepair(c, e.IsSure)
	}
	found := r.inSource(r.found.span())
	e.Span, e.Found.Start, e.Found.End = r.inSource(e.Span), int32(found.Start), int32(found.End)
}

// isSure reports whether a repair only supplies what the author cannot but have meant.
func (r *repairer) isSure(c *repair) bool {
	switch {
	case c.kind == indenting || c.kind == rebracketing:
		return false
	case c.kind == quoting:
		return c.cost == spellingCost && r.found.Kind == Invalid && r.endless < 0
	case c.repeats:
		return r.Errors[len(r.Errors)-1].IsSure
	case c.kind != tokenRepair:
		return c.kind != spelling || c.cost < valueCost
	case c.deleted > 0:
		return c.deleted == 1 && len(c.inserted) == 0 && r.isTrailing(c.site)
	}
	isOnlyWay := c.site.next >= r.next-1 && !r.hasRival(c)
	closesInPlace := slices.ContainsFunc(c.inserted, func(token int32) bool { return r.is(token, IsCloser) }) &&
		(c.site.next == r.next || c.site.isHint || r.endsLine(c.site))
	return len(c.inserted) > 0 && !slices.ContainsFunc(c.inserted, func(token int32) bool {
		if r.is(token, IsCloser) || r.isLineBreak(token) {
			return !isOnlyWay && !closesInPlace
		}
		return !isOnlyWay || !r.is(token, IsLiteral) || !r.is(token, IsWord|IsSeparator|IsOpener) && len(c.site.before) > 1
	})
}

// hasRival reports whether other tokens do as well in the place of those that a repair inserts.
func (r *repairer) hasRival(best *repair) bool {
	return slices.ContainsFunc(r.survivors, func(c *repair) bool {
		return c.site == best.site && c.deleted == 0 && len(c.inserted) == len(best.inserted) && !slices.Equal(c.inserted, best.inserted) &&
			(c.progress >= best.progress || !c.isStuck)
	})
}

// explainRepair puts a repair into words, and returns where they belong. What they say of the token at which the
// error shows is a fact. What they say of an earlier place, or of one way among several, is worded as a guess.
func (r *repairer) explainRepair(c *repair, isSure bool) (Span, string) {
	l, s := r.language, c.site
	fact := l.explain(r.text, &r.refusal, s.next == r.next && c.deleted <= 1 && len(c.inserted) > 0 && (c.deleted == 0 || len(c.inserted) == 1))
	if c.kind == tokenRepair && c.deleted == 0 {
		return r.explainInsertion(c, isSure, fact)
	}
	if s.next == len(r.tokens) || r.isTouched(r.tokens[s.next]) {
		return r.found.span(), fact
	}
	at := r.tokens[s.next]
	if c.kind == spelling {
		at.End = int32(r.tokenEnd(s.next + c.deleted - 1))
	}
	token, isAtError := l.describe(r.text, at), s.next+c.deleted > r.next
	wrong := func(token string) string {
		if isAtError && s.next == r.next && r.found.Start < r.found.End {
			return "unexpected " + token
		}
		return token + " looks wrong here"
	}
	switch {
	case c.kind == spelling:
		return at.span(), wrong(fmt.Sprintf("%q", r.text[at.Start:at.End])) + l.didYouMean(c.inserted[0])
	case c.kind == joining && !r.isTouched(r.tokens[s.next-1]):
		return at.span(), token + " must be on the same line as the " + l.describe(r.text, r.tokens[s.next-1]) + " before it"
	case c.kind == indenting && s.next == r.next && slices.ContainsFunc(r.expected, func(t int32) bool { return r.is(t, IsIndent) }):
		return at.span(), "this line must be indented more, to start a block"
	case c.kind == indenting && c.edits[0].growth() > 0:
		return at.span(), "this line is probably indented too little"
	case c.kind == indenting && s.next == r.next && r.is(r.found.Kind, IsIndent):
		return at.span(), "this line is indented too much"
	case c.kind == indenting:
		return at.span(), "this line is probably indented too much"
	case c.kind == quoting && c.deleted > 0:
		return at.span(), wrong(token) + "; it may need double quotes"
	case c.kind == quoting:
		return c.edits[0].Span, "probably missing " + c.edits[0].Text + " here"
	case c.kind == rebracketing && len(c.inserted) == 1:
		return at.span(), wrong(token) + "; try " + l.Names[c.inserted[0]] + " for its " + l.Names[r.Closers[at.Kind]] + ", and nothing for it"
	case c.kind == rebracketing:
		return at.span(), wrong(token) + "; try " + l.Names[c.inserted[0]] + " and " + l.Names[c.inserted[1]] + " for it and its " + l.Names[r.Closers[at.Kind]]
	case r.isKeywordAsName(c):
		return at.span(), token + " is a keyword, so it cannot be a name"
	case isSure:
		return at.span(), "unexpected " + token + " before " + l.describe(r.text, r.found) + "; remove it"
	case c.deleted == 1 && len(c.inserted) == 0 && isAtError && r.is(at.Kind, IsCloser) && r.unclosed(r.tokens[:s.next]) < 0:
		return at.span(), wrong(token) + "; there is nothing for it to close"
	case c.deleted == 1 && len(c.inserted) == 0 && s.next == r.next && fact == "unexpected "+token:
		return at.span(), fact + "; try removing it"
	case !isAtError && len(c.inserted) == 0 && r.depthChange(at.Kind) != 0:
		return at.span(), wrong(token) + "; it may be one too many"
	case !isAtError && len(c.inserted) == 1 && r.Classes[at.Kind] == IsWord && r.isKeyword(c.inserted[0]):
		return at.span(), wrong(token) + "; a keyword such as " + l.Names[c.inserted[0]] + " may be meant"
	case !isAtError && slices.ContainsFunc(r.text[at.Start:r.found.Start], isLineEnd):
		return at.span(), wrong(token)
	}
	return r.found.span(), fact + r.closingNote(c)
}

func (r *repairer) explainInsertion(c *repair, isSure bool, fact string) (Span, string) {
	const mostNamed = 3
	l, s := r.language, c.site
	// What is missing at the end of a line is shown there, and not at the token that comes next.
	isAtLineEnd := r.endsLine(s) && c.edits[0].Span.Start == s.offset
	var names []string
	isPlaceholder := false
	for _, token := range c.inserted {
		name := l.nameOf(token)
		if token != Invalid && !r.is(token, IsLiteral|IsLayout) {
			if name, isPlaceholder = "something like "+name, true; r.labelOf(token, s.before) != "" {
				name = r.labelOf(token, s.before)
			}
		}
		isImplied := len(c.inserted) > 1 && r.isLineBreak(token) && (isAtLineEnd || !r.is(token, IsLiteral))
		if len(names) < mostNamed && !isImplied && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	all, _ := l.namesOf(&r.refusal)
	at, where := Span{s.offset, s.offset}, " at the end of the line"
	switch open := r.closedBy(c); {
	case len(names) == 0 || isPlaceholder && s.next == r.next && len(all) <= handful && (!isAtLineEnd || r.isUnfinished()):
		return r.found.span(), fact + r.closingNote(c)
	case isPlaceholder && s.next == r.next && len(all) <= handful && !r.isTouched(r.tokens[s.next-1]):
		return at, "expected " + join(all, "or") + " after " + l.describe(r.text, r.tokens[s.next-1]) + r.closingNote(c)
	case s.next == len(r.tokens) && (r.language.Scan.Layout == nil || open >= 0):
		where = " at the end of the input"
	case isAtLineEnd && open >= 0 && open+1 < len(r.tokens) && (r.startsLine(open+1) || r.is(r.tokens[open].Kind, IsWord)) && slices.ContainsFunc(r.text[r.tokens[open].Start:s.offset], isLineEnd):
		where = " after this line"
	case !isAtLineEnd && s.next < len(r.tokens):
		at, where = r.tokens[s.next].span(), " before "+l.describe(r.text, r.tokens[s.next])
	}
	message := "missing " + join(names, "and") + where + r.closingNote(c)
	if !isSure {
		message = "probably " + message
	}
	return at, message
}

// closingNote names the bracket that a repair closes, if it closes one.
func (r *repairer) closingNote(c *repair) string {
	if open := r.closedBy(c); open >= 0 {
		return r.unclosedNote(r.tokens[open].Kind, r.inSource(r.tokens[open].span()).Start)
	}
	return ""
}
