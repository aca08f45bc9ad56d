package rt

import "slices"

// A Node is a part of a tree. The zero Node has no kind and is empty.
type Node struct {
	Tree       *Tree
	Index      int32
	generation uint32
}

// Root returns the node that covers the whole source.
func (t *Tree) Root() Node { return t.node(0) }

func (t *Tree) node(index int32) Node { return Node{t, index, t.generation} }

// exists reports whether n is not the zero Node.
func (n Node) exists() bool {
	if n.Tree != nil && n.Tree.generation != n.generation {
		panic("a node was used after the memory of its tree was reused")
	}
	return n.Tree != nil
}

// Kind returns an index into [TreeTables.Kinds].
func (n Node) Kind() (kind int32) {
	if !n.exists() {
		return 0
	}
	if int(n.Index) < len(n.Tree.highNodes) {
		kind = int32(n.Tree.highNodes[n.Index].kind) << 8
	}
	return kind | int32(uint8(n.Tree.nodes[n.Index].rest))
}

// FieldName returns the name of the parent's field that holds the node, or "".
func (n Node) FieldName() string {
	if !n.exists() {
		return ""
	}
	return n.Tree.Tables.Fields[n.Tree.fieldOfNode(n.Index)]
}

// Span returns the bytes from the node's first token to its last. The root's is the whole source.
func (n Node) Span() Span {
	t := n.Tree
	switch first, next := n.Tokens(); {
	case t == nil:
		return Span{}
	case n.Index == 0:
		return Span{0, t.length}
	case first < next:
		return Span{t.tokenStart(first), t.TokenSpan(next - 1).End}
	}
	offset := n.emptyOffset()
	return Span{offset, offset}
}

// emptyOffset places a node without tokens: after the token before it, unless that is outside the node around it.
func (n Node) emptyOffset() int {
	own, _ := n.Tokens()
	first, next := own, own
	for n.Index > 0 && first == next {
		n = n.Parent()
		first, next = n.Tokens()
	}
	if first == own {
		return n.Span().Start
	}
	return n.Tree.TokenSpan(own - 1).End
}

// Text returns the source of the node.
func (n Node) Text() string {
	if n.Tree == nil {
		return ""
	}
	span := n.Span()
	return n.Tree.Text()[span.Start:span.End]
}

// IsMissing reports whether the node has tokens, and a repair invented them all.
func (n Node) IsMissing() bool {
	at, end := n.bounds()
	return at.token < end.token && n.Tree.missingBefore(end.token)-n.Tree.missingBefore(at.token) == end.token-at.token
}

// HasError reports whether a repair invented or dropped anything in the node.
func (n Node) HasError() bool {
	at, end := n.bounds()
	if n.Tree == nil {
		return false
	}
	i, _ := slices.BinarySearch(n.Tree.errors, n.Index)
	return n.Kind() == KindError || i < len(n.Tree.errors) && n.Tree.errors[i] < end.node ||
		n.Tree.missingBefore(end.token) > n.Tree.missingBefore(at.token)
}

// Parent returns the node around n, or the zero Node.
func (n Node) Parent() Node {
	if !n.exists() || n.Index == 0 {
		return Node{}
	}
	if distance := n.Tree.parentDistance(n.Index); distance != tooLarge {
		return n.Tree.node(n.Index - distance)
	}
	return n.Tree.largeAround(func(start cursor) bool { return start.node < n.Index }, func(end cursor) bool { return end.node > n.Index })
}

// NextSibling returns the node after n in its parent, or the zero Node.
func (n Node) NextSibling() Node {
	if next := n.End(); next < n.Parent().End() {
		return n.Tree.node(next)
	}
	return Node{}
}

// PrevSibling returns the node before n in its parent, or the zero Node.
func (n Node) PrevSibling() Node {
	parent := n.Parent()
	if parent.Tree == nil || parent.Index == n.Index-1 {
		return Node{}
	}
	for before := n.Tree.node(n.Index - 1); ; {
		around := before.Parent()
		if around == parent {
			return before
		}
		before = around
	}
}

// bounds returns the cursors before and after the node's children.
func (n Node) bounds() (at, end cursor) {
	if !n.exists() {
		return at, end
	}
	return n.Tree.extent(n.Index)
}

// At returns another node of n's tree.
func (n Node) At(index int32) Node { return Node{n.Tree, index, n.generation} }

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

// Lines returns the whole lines that the node lies on, with the end of the last.
func (n Node) Lines() Span {
	if n.Tree == nil {
		return Span{}
	}
	span, lines := n.Span(), n.Tree.Columns()
	return Span{min(span.Start, lines.wholeLine(span.Start).Start), lines.wholeLine(max(span.Start, span.End-1)).End}
}

// A Child is a node, or else a token or comment.
type Child struct {
	Node         Node // zero for a token
	Token, Field int32
}

func (t *Tree) spanOf(child Child) Span {
	if child.Node.Tree != nil {
		return child.Node.Span()
	}
	return t.TokenSpan(child.Token)
}

// Visit yields the nodes, tokens and comments in n, in order: its children, and if isDeep, after each node those in that.
// Children have the depth 1.
func (n Node) Visit(isDeep bool, yield func(child Child, parent Node, depth int) bool) {
	t, span := n.Tree, n.Span()
	if t == nil {
		return
	}
	parent, depth, comment := n, 1, t.commentAfter(span.Start-1)
	commentsUpTo := func(offset int) bool {
		for t.isCommentBefore(comment, offset) && yield(Child{Token: comment}, parent, depth) {
			comment++
		}
		return !t.isCommentBefore(comment, offset)
	}
	for at, end := n.bounds(); at != end || depth > 1; {
		if at == end {
			parent, depth = parent.Parent(), depth-1
			_, end = parent.bounds()
			continue
		}
		child, next := t.step(at, end)
		childSpan := t.spanOf(child)
		if !commentsUpTo(childSpan.Start) || !yield(child, parent, depth) {
			return
		}
		if isDeep && child.Node.Tree != nil {
			parent, depth, at, end = child.Node, depth+1, cursor{at.token, at.node + 1}, next
			continue
		}
		if at = next; t.isCommentBefore(comment, childSpan.End) {
			comment = t.commentAfter(childSpan.End - 1)
		}
	}
	commentsUpTo(span.End)
}
