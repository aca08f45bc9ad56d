package rt

import (
	"fmt"
	"slices"
)

// stepsOf returns those steps of a repair that mend one mistake. The others have only shown that these are good.
func (r *repairer) stepsOf(c *repair) (steps []*repair) {
	for ; c != nil; c = c.base {
		if steps = append([]*repair{c}, steps...); c.base != nil && !r.isPartOfBase(c) {
			steps = nil
		}
	}
	return steps
}

// isPartOfBase reports whether a step follows closely on the one before, or on one that mends nothing alone, or is at a closer whose opener that one may have changed.
func (r *repairer) isPartOfBase(c *repair) bool {
	base := c.base
	isNear := c.next < base.next+base.deleted+enough && (c.kind == indenting || !slices.ContainsFunc(r.text[min(c.floor-1, c.offset):c.offset], isLineEnd))
	hasBracket := slices.ContainsFunc(base.inserted, r.isBracket) || base.deleted > 0 && r.isBracket(r.tokens[base.next].Kind)
	return base.progress < base.goal || c.kind != repeating && isNear || hasBracket && c.stuck < len(r.tokens) && r.is(r.tokens[c.stuck].Kind, IsCloser) && r.unclosed(r.tokens[:c.stuck]) <= base.next
}

// isAftermath reports whether an error is part of the one before: no written token has been taken since, or it is about an invented one.
func (r *repairer) isAftermath(c *repair) bool {
	const most = 3
	if open := r.closedBy(c); r.previous == nil || r.aftermaths == most || !r.followsEdit() && (open < 0 || !r.isTouched(r.tokens[open])) {
		return false
	}
	r.Errors[len(r.Errors)-1].IsSure = false
	r.aftermaths++
	return true
}

// followsEdit reports whether no written token has been taken since the last edit, or the one found is of its making.
func (r *repairer) followsEdit() bool {
	return r.previous != nil && (r.tokenEnd(r.next-1) <= r.floor || r.isTouched(r.found))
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
			if open := r.unclosed(r.tokens[:c.next]); open >= 0 && r.Closers[r.tokens[open].Kind] == token {
				return open
			}
			break
		}
	}
	return -1
}

// describe gives an error its words, and its places in the source. There are no steps if there is no repair.
func (r *repairer) describe(e *Error, steps []*repair) {
	l, c := r.language, append(steps, nil)[0]
	e.IsSure = len(steps) == 1 && !r.isChain && r.isSure(c)
	switch {
	case r.hookErr != nil:
		e.Span, e.Err, e.Message = placeOf(r.hookErr, Span{e.Span.Start, e.Span.Start}, len(r.text)), r.hookErr, r.hookErr.Error()
	case r.fault != "" && (c == nil || !r.isUnfinished() || r.closedBy(c) < 0): // an open mode may only be an open bracket
		if c != nil && c.kind == spelling && c.next == r.next && r.isMisspelt(r.text[r.found.Start:r.found.End], c.inserted[0]) {
			e.Message += l.didYouMean(c.inserted[0])
		}
	case r.endless >= 0 && (c == nil || c.kind != quoting || c.edits[0].Span.Start >= r.endless):
		e.Span, e.Message = Span{r.endless, int(r.found.End)}, "the text that starts here is not closed"
	case c == nil || r.isChain || r.wouldFit != nil:
		e.Message = l.explain(r.text, &r.refusal, false)
	default:
		e.Span, e.Message = r.explainRepair(c, e.IsSure)
	}
	found := r.inSource(r.found.span())
	e.Span, e.Found.Start, e.Found.End = r.inSource(e.Span), int32(found.Start), int32(found.End)
}

// isSure reports whether a repair only supplies what the author cannot but have meant: a keyword's spelling, or closers in their place.
func (r *repairer) isSure(c *repair) bool {
	if c.kind == spelling {
		return r.isKeyword(c.inserted[0]) && c.losses == 0
	}
	return c.deleted == 0 && (c.next == r.next || c.isHint || c.endsLine) && slices.ContainsFunc(c.inserted, r.isBracket) &&
		!slices.ContainsFunc(c.inserted, func(token int32) bool { return !r.is(token, IsCloser) && !r.isLineBreak(token) })
}

// explainRepair puts a repair into words, and returns where they belong. What they say of the token at which the
// error shows is a fact. What they say of an earlier place, or of one way among several, is worded as a guess.
func (r *repairer) explainRepair(c *repair, isSure bool) (Span, string) {
	l, isAtError := r.language, c.next == r.next
	fact := l.explain(r.text, &r.refusal, isAtError && len(c.inserted) > 0 && (c.deleted == 0 || c.deleted+len(c.inserted) == 2))
	switch {
	case c.kind <= repeating && c.deleted == 0:
		return r.explainInsertion(c, isSure, fact+r.closingNote(c))
	case c.kind == quoting:
		return c.edits[0].Span, "probably missing " + c.edits[0].Text + " here"
	case c.next == len(r.tokens) || r.isTouched(r.tokens[c.next]):
		return r.found.span(), fact
	}
	at := r.tokens[c.next]
	token, isDeletion := l.describe(r.text, at), c.deleted == 1 && len(c.inserted) == 0
	if c.kind == spelling {
		at.End = int32(r.tokenEnd(c.next + c.deleted - 1))
		token = fmt.Sprintf("%q", r.text[at.Start:at.End])
	}
	message := token + " looks wrong here"
	if isAtError && r.found.Start < r.found.End {
		message = "unexpected " + bare(token)
	}
	switch {
	case c.kind == spelling:
		message += l.didYouMean(c.inserted[0])
	case c.kind == copying:
		message = "this line repeats the one before it, and may be one too many"
	case c.kind == joining && !r.isTouched(r.tokens[c.next-1]):
		message = token + " must be on the same line as the " + bare(l.describe(r.text, r.tokens[c.next-1])) + " before it"
	case c.kind == indenting && isAtError && slices.ContainsFunc(r.expected, func(t int32) bool { return r.is(t, IsIndent) }):
		message = "this line must be indented more, to start a block"
	case c.kind == indenting && isAtError && r.is(r.found.Kind, IsIndent) && c.edits[0].growth() < 0:
		message = "this line is indented too much"
	case c.kind == indenting && c.edits[0].growth() < 0:
		message = "this line is probably indented too much"
	case c.kind == indenting:
		message = "this line is probably indented too little"
	case r.isKeywordAsName(c):
		message = token + " is a keyword, so it cannot be a name"
	case r.isTrailing(c):
		message = "unexpected " + bare(token) + " before " + l.describe(r.text, r.found) + "; remove it"
	case isDeletion && isAtError && r.is(at.Kind, IsCloser) && r.unclosed(r.tokens[:c.next]) < 0:
		message += "; there is nothing for it to close"
	case isDeletion && isAtError && fact == message:
		message += "; try removing it"
	case isDeletion && !isAtError && r.isBracket(at.Kind):
		message += "; it may be one too many"
	case !isAtError && len(c.inserted) == 1 && r.Classes[at.Kind] == IsWord && r.isKeyword(c.inserted[0]):
		message += "; a keyword such as " + l.spelled(c.inserted[0]) + " may be meant"
	case isAtError || !slices.ContainsFunc(r.text[at.Start:r.found.Start], isLineEnd):
		return r.found.span(), fact + r.closingNote(c)
	}
	return at.span(), message
}

// explainInsertion names the tokens that a repair inserts if they are few and have one spelling. Any others are only placeholders.
func (r *repairer) explainInsertion(c *repair, isSure bool, fact string) (Span, string) {
	// What is missing at the end of a line is shown there, and not at the token that comes next.
	l, isAtLineEnd, open := r.language, c.endsLine && c.edits[0].Span.Start == c.offset, r.closedBy(c)
	var names []string
	isPlaceholder := false
	for _, token := range c.inserted {
		isPlaceholder = isPlaceholder || token != Invalid && !r.is(token, IsLiteral|IsLayout)
		isImplied := len(c.inserted) > 1 && r.isLineBreak(token) && (isAtLineEnd || !r.is(token, IsLiteral))
		if name := l.nameOf(token); !isImplied && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	at, where := Span{c.offset, c.offset}, " at the end of the line"
	switch all, _ := l.namesOf(&r.refusal); {
	case isPlaceholder || len(names) == 0 || len(names) > 2 && !isSure:
		switch isFew := len(all) > 0 && len(all) <= handful; {
		case !isAtLineEnd || r.isUnfinished() && c.next == r.next || r.isTouched(r.tokens[c.next-1]):
			return r.found.span(), fact
		case isFew && c.next == r.next:
			return at, "expected " + join(all, "or") + " after " + l.describe(r.text, r.tokens[c.next-1]) + r.closingNote(c)
		case isFew && c.next+1 == r.next && r.is(r.tokens[c.next].Kind, IsNewline):
			return at, "expected " + join(all, "or") + " after this line" + r.closingNote(c)
		}
		return at, "this line looks unfinished" + r.closingNote(c)
	case c.next == len(r.tokens) && (l.Scan.Layout == nil || open >= 0):
		where = " at the end of the input"
	case isAtLineEnd && open >= 0 && (r.startsLine(open+1) || r.is(r.tokens[open].Kind, IsWord)) && open < r.lineStart(c.next-1):
		where = " after this line"
	case !isAtLineEnd && c.next < len(r.tokens):
		at, where = r.tokens[c.next].span(), " before "+l.describe(r.text, r.tokens[c.next])
	}
	message := "missing " + join(names, "and") + where + r.closingNote(c)
	isRival := func(token int32) bool { return token != c.inserted[0] && token != End && !r.is(token, IsCloser) }
	if !isSure && (c.next < r.next || len(c.inserted) > 1 || slices.ContainsFunc(r.expected, isRival)) {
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
