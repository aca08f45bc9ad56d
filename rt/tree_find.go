package rt

import "sort"

// Enclosing returns the innermost node that holds a span, or else the root.
// For an empty span that is the first empty node there, or else the node of the byte after it.
func (t *Tree) Enclosing(span Span) Node {
	if span.Start >= span.End {
		if n := t.emptyAt(span.Start); n.Tree != nil {
			return n
		}
		return t.NodeAt(span.Start)
	}
	last := t.tokenAfter(span.End-1) - 1
	if last < 0 || t.TokenSpan(last).End < span.End {
		last++
	}
	return t.around(t.tokenAfter(span.Start)-1, last)
}

// NodeAt returns the innermost node that holds the byte at an offset, or else the root.
func (t *Tree) NodeAt(offset int) Node {
	if offset >= t.length {
		return t.Root()
	}
	return t.Enclosing(Span{offset, offset + 1})
}

// around returns the innermost node that has the tokens from first to last, or else the root.
func (t *Tree) around(first, last int32) Node {
	for n := t.lastNodeFrom(first); n > 0; {
		if _, end := t.extent(n); last < end.token {
			return t.node(n)
		}
		distance := t.parentDistance(n)
		if t.nodes[n].isLarge() || distance == tooLarge {
			return t.largeAround(func(start cursor) bool { return start.token <= first }, func(end cursor) bool { return end.token > last })
		}
		n -= distance
	}
	return t.Root()
}

// lastNodeFrom returns the last node that does not begin after a token, or else the root.
func (t *Tree) lastNodeFrom(token int32) int32 {
	return int32(sort.Search(len(t.nodes)-1, func(i int) bool {
		at, _ := t.extent(int32(i + 1))
		return at.token > token
	}))
}

// emptyAt returns the first node without children or text at an offset, or the zero Node.
func (t *Tree) emptyAt(offset int) Node {
	last := t.lastNodeFrom(t.tokenAfter(offset))
	for i := t.lastNodeFrom(t.tokenAfter(offset-1)-1) + 1; i <= last; i++ {
		if n := t.node(i); n.End() == i+1 && n.Span() == (Span{offset, offset}) {
			return n
		}
	}
	return Node{}
}

// GapBefore returns the text before an offset, back to the last token or comment that is not empty.
func (t *Tree) GapBefore(offset int) Span {
	start := 0
	if token := t.tokenAfter(offset-1) - 1; token >= 0 {
		start = t.TokenSpan(token).End
	}
	if comment := t.commentAfter(offset-1) - 1; comment >= t.firstComment {
		start = max(start, t.TokenSpan(comment).End)
	}
	return Span{min(start, offset), offset}
}
