package rt

import "strings"

// These return a first comment, and the one after the last.

// Comments returns those in the node's span.
func (n Node) Comments() (first, next int32) { return n.Tree.commentsIn(n.Span()) }

func (t *Tree) commentsIn(span Span) (first, next int32) {
	if span.Start >= span.End {
		return 0, 0
	}
	return t.commentAfter(span.Start - 1), t.commentAfter(span.End - 1)
}

// CommentsBefore returns those between the node and the last token before it that is not empty.
func (n Node) CommentsBefore() (first, next int32) {
	gap := Span{0, n.Span().Start}
	if t := n.Tree; t != nil {
		if i := t.tokenAfter(gap.End - 1); i > 0 {
			gap.Start = t.TokenSpan(i - 1).End
		}
	}
	return n.Tree.commentsIn(gap)
}

// LeadingComments returns those that come before the node with no blank line between, unless they trail an earlier line.
func (n Node) LeadingComments() (first, next int32) {
	if from, to := n.visibleTokens(); from <= to && n.Index > 0 {
		return n.Tree.leading(from)
	}
	return 0, 0
}

// TrailingComments returns those after the node on its line, unless they lead another. A comma or semicolon may come between.
func (n Node) TrailingComments() (first, next int32) {
	if from, to := n.visibleTokens(); from <= to && n.Index > 0 {
		return n.Tree.trailing(to)
	}
	return 0, 0
}

func (t *Tree) leading(token int32) (first, next int32) {
	before := t.visibleFrom(token-1, -1)
	gap := t.between(before, token)
	limit, next := t.commentsIn(gap)
	if before >= 0 && t.lineEndsIn(gap) > 0 {
		limit = t.pastLine(gap.Start, limit, next)
	}
	// A comment may have its line end as its last byte.
	for first = next; first > limit && t.lineEndsIn(Span{t.TokenSpan(first-1).End - 1, gap.End}) <= 1; first-- {
		gap.End = t.tokenStart(first - 1)
	}
	return first, next
}

func (t *Tree) trailing(token int32) (first, next int32) {
	after := t.visibleFrom(token+1, 1)
	gap := t.between(token, after)
	first, next = t.commentsIn(gap)
	if t.endsLineAfter(token) {
		return first, t.pastLine(gap.Start, first, next)
	}
	if t.isPunctuation(after) && t.endsLineAfter(after) {
		rest := t.between(after, t.visibleFrom(after+1, 1))
		from, to := t.commentsIn(rest)
		if to = t.pastLine(rest.Start, from, to); from < to {
			return t.commentAfter(gap.Start - 1), to
		}
	}
	if n := t.around(after, after); first < next && n.Index > 0 && n.Span().Start == gap.End {
		return 0, 0
	}
	return first, next
}

// pastLine passes over those of some comments that go on with the line of an offset.
func (t *Tree) pastLine(offset int, first, next int32) int32 {
	for ; first < next && t.lineEndsIn(Span{offset, t.tokenStart(first)}) == 0; first++ {
		offset = t.TokenSpan(first).End - 1
	}
	return first
}

func (t *Tree) lineEndsIn(span Span) int { return lineEnds(t.Text()[span.Start:span.End]) }

// endsLineAfter reports whether a token is the last visible one on its line.
func (t *Tree) endsLineAfter(token int32) bool {
	after := t.visibleFrom(token+1, 1)
	return after == t.firstComment || t.lineEndsIn(t.between(token, after)) > 0
}

func (t *Tree) tokenText(token int32) string {
	span := t.TokenSpan(token)
	return t.Text()[span.Start:span.End]
}

func (t *Tree) isPunctuation(token int32) bool {
	return t.tokenText(token) == "," || t.tokenText(token) == ";"
}

// visibleFrom returns the nearest token in a direction, 1 or -1, that is more than white space. It may be just outside the tokens.
func (t *Tree) visibleFrom(token, direction int32) int32 {
	for token >= 0 && token < t.firstComment && strings.TrimSpace(t.tokenText(token)) == "" {
		token += direction
	}
	return token
}

// visibleTokens returns the node's first and last, which are out of order if it has none.
func (n Node) visibleTokens() (first, last int32) {
	first, next := n.Tokens()
	if first == next {
		return first, next - 1
	}
	return n.Tree.visibleFrom(first, 1), n.Tree.visibleFrom(next-1, -1)
}

// between returns the text between two tokens, either of which may be just outside the tokens.
func (t *Tree) between(before, after int32) Span {
	gap := Span{0, t.length}
	if before >= 0 {
		gap.Start = t.TokenSpan(before).End
	}
	if after < t.firstComment {
		gap.End = t.tokenStart(after)
	}
	return gap
}
