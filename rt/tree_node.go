package rt

// A Node is a part of a tree. The zero Node has no kind and is empty.
type Node struct {
	Tree  *Tree
	Index int32
}

// Kind returns an index into [TreeTables.Kinds].
func (n Node) Kind() int32 {
	if n.Tree == nil {
		return 0
	}
	kind := int32(n.Tree.nodes[n.Index].kind)
	if n.Tree.highNodes != nil {
		kind |= int32(n.Tree.highNodes[n.Index].kind) << 8
	}
	return kind
}

// FieldName returns the name of the parent's field that holds the node, or "".
func (n Node) FieldName() string {
	if n.Tree == nil {
		return ""
	}
	return n.Tree.Tables.Fields[n.Tree.nodeField(n.Index)]
}

// Span returns the bytes from the node's first token to its last. The root's is the whole source.
func (n Node) Span() Span {
	t := n.Tree
	if t == nil {
		return Span{}
	}
	if n.Index == 0 {
		return Span{0, len(t.Text)}
	}
	first, next := t.nodes[n.Index].first.get(), t.ends(n.Index).token
	if first < next {
		return Span{int(t.tokens[first].start.get()), t.TokenSpan(next - 1).End}
	}
	offset := n.emptyOffset(first)
	return Span{offset, offset}
}

// emptyOffset places a node without tokens: after the token before it, unless that is outside the node around it.
func (n Node) emptyOffset(next int32) int {
	t := n.Tree
	for n.Index > 0 && t.nodes[n.Index].first.get() == t.ends(n.Index).token {
		n = n.Parent()
	}
	if t.nodes[n.Index].first.get() == next {
		return n.Span().Start
	}
	return t.TokenSpan(next - 1).End
}

// Text returns the source of the node.
func (n Node) Text() string {
	if n.Tree == nil {
		return ""
	}
	span := n.Span()
	return n.Tree.Text[span.Start:span.End]
}

// IsMissing reports whether the node has tokens, and a repair invented them all.
func (n Node) IsMissing() bool {
	at, end := n.bounds()
	return at.token < end.token && n.Tree.missingBefore(end.token)-n.Tree.missingBefore(at.token) == end.token-at.token
}

// Parent returns the node around n, or the zero Node.
func (n Node) Parent() Node {
	if n.Index == 0 {
		return Node{}
	}
	if distance := n.Tree.nodes[n.Index].parent; distance != large {
		return Node{n.Tree, n.Index - int32(distance)}
	}
	values, _ := n.Tree.note(farParent, n.Index)
	return Node{n.Tree, values[0]}
}

// bounds returns the cursors before and after the node's children.
func (n Node) bounds() (at, end cursor) {
	if n.Tree == nil {
		return at, end
	}
	return n.Tree.starts(n.Index), n.Tree.ends(n.Index)
}

// End returns the index that comes after those of the node and of all below it.
func (n Node) End() int32 {
	_, end := n.bounds()
	return end.node
}

// Tokens returns the node's first token, and the one after its last.
func (n Node) Tokens() (first, next int32) {
	at, end := n.bounds()
	return at.token, end.token
}

// Comments returns the first comment in the node's span, and the one after the last.
func (n Node) Comments() (first, next int32) { return n.Tree.commentsIn(n.Span()) }

// CommentsBefore is Comments for the gap between the node and the last token before it that is not empty.
func (n Node) CommentsBefore() (first, next int32) {
	gap := Span{0, n.Span().Start}
	if t := n.Tree; t != nil {
		if i := t.tokenAfter(gap.End - 1); i > 0 {
			gap.Start = t.TokenSpan(i - 1).End
		}
	}
	return n.Tree.commentsIn(gap)
}

func (t *Tree) commentsIn(span Span) (first, next int32) {
	if span.Start == span.End {
		return 0, 0
	}
	return t.commentAfter(span.Start - 1), t.commentAfter(span.End - 1)
}

// A Child is a node, or else a token or comment.
type Child struct {
	Node         Node // zero for a token
	Token, Field int32
}

// A ChildReader merges the children of a node with the comments between them.
type ChildReader struct {
	tree    *Tree
	at, end cursor
	comment int32 // the next one
	limit   int   // where the node's span ends
}

// ReadChildren returns a reader at the node's first child.
func (n Node) ReadChildren() (r ChildReader) {
	if span := n.Span(); n.Tree != nil {
		r.tree, r.comment, r.limit = n.Tree, n.Tree.commentAfter(span.Start-1), span.End
		r.at, r.end = n.bounds()
	}
	return r
}

// Next returns the next child, if there is one.
func (r *ChildReader) Next() (child Child, ok bool) {
	t, span := r.tree, Span{r.limit, r.limit}
	switch {
	case t == nil:
		return child, false
	case t.isAtNode(r.at, r.end):
		child.Node = Node{t, r.at.node}
		span = child.Node.Span()
	case r.at != r.end:
		child.Token = r.at.token
		span = t.TokenSpan(child.Token)
	}
	if t.isCommentBefore(r.comment, span.Start) {
		r.comment++
		return Child{Token: r.comment - 1}, true
	}
	if r.at == r.end {
		return child, false
	}
	if t.isCommentBefore(r.comment, span.End) {
		r.comment = t.commentAfter(span.End - 1)
	}
	child.Field, r.at = t.step(r.at, r.end)
	return child, true
}
