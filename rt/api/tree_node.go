package api

import (
	"iter"

	"github.com/weft-lr/weft/rt"
)

// The type of each kind of node inherits all methods of Node, and Go compiles them anew for it, with
// whatever they inline. So the helpers here are functions, the longer loops stand outside their iterators, and some methods are not inlined.

// A Node is a part of a Tree. It is a small value, and can be compared or be the key of a map.
// The zero Node has no kind and is empty.
type Node struct{ node rt.Node }

// Kind returns the kind of the node.
func (n Node) Kind() NodeKind { return nodeKind(n.node) }

// Span returns the bytes from the node's first token to its last. The root's is the whole source.
func (n Node) Span() Span { return Span(n.node.Span()) }

// Text returns the source of the node, with the comments and blanks inside it.
func (n Node) Text() string { return n.node.Text() }

// String returns the node and all below it, a line for each, as weft parse prints them.
func (n Node) String() string { return n.node.String() }

// FieldName returns the name of the parent's field that holds the node, or "".
//
//go:noinline
func (n Node) FieldName() string { return n.node.FieldName() }

// IsMissing reports whether the node has tokens, and a repair invented them all.
func (n Node) IsMissing() bool { return n.node.IsMissing() }

// HasError reports whether a repair invented or dropped anything in the node.
func (n Node) HasError() bool { return n.node.HasError() }

// LineSpan returns the whole lines that the node lies on, with the end of the last.
func (n Node) LineSpan() Span { return Span(n.node.Lines()) }

// NextSibling returns the node after n in its parent, if there is one.
//
//go:noinline
func (n Node) NextSibling() (Node, bool) { return nodeIfAny(n.node.NextSibling()) }

// PrevSibling returns the node before n in its parent, if there is one.
//
//go:noinline
func (n Node) PrevSibling() (Node, bool) { return nodeIfAny(n.node.PrevSibling()) }

// Parent returns the node around n, unless n is the root.
//
//go:noinline
func (n Node) Parent() (Node, bool) { return nodeIfAny(n.node.Parent()) }

func nodeIfAny(n rt.Node) (Node, bool) { return Node{n}, n.Tree != nil }

// Children yields the nodes directly inside n, in order.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		child := n.node.At(n.node.Index + 1)
		for end := n.node.End(); child.Index < end && yield(Node{child}); {
			child.Index = child.End()
		}
	}
}

// Preorder yields n and all the nodes below it, each before those inside it.
func (n Node) Preorder() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for next, end := n.node, n.node.End(); next.Index < end && yield(Node{next}); {
			next.Index++
		}
	}
}

// Walk visits nodes in the order of Preorder. Where visit returns false, it skips those below.
func (n Node) Walk(visit func(Node) bool) {
	for next, end := n.node, n.node.End(); next.Index < end; {
		if visit(Node{next}) {
			next.Index++
		} else {
			next.Index = next.End()
		}
	}
}

// Tokens yields all the tokens of n and of the nodes below it, but no comments.
func (n Node) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) { eachToken(n, rt.Node.Tokens, yield) }
}

// Comments yields the skipped tokens with a name that lie in the node's span.
func (n Node) Comments() iter.Seq[Token] {
	return func(yield func(Token) bool) { eachToken(n, rt.Node.Comments, yield) }
}

// CommentsBefore yields those between the node and the last token before it that is not empty.
func (n Node) CommentsBefore() iter.Seq[Token] {
	return func(yield func(Token) bool) { eachToken(n, rt.Node.CommentsBefore, yield) }
}

// LeadingComments yields those that come before the node with no blank line between, unless they trail an earlier line.
// Nodes that start together share them.
func (n Node) LeadingComments() iter.Seq[Token] {
	return func(yield func(Token) bool) { eachToken(n, rt.Node.LeadingComments, yield) }
}

// TrailingComments yields those after the node on its line, unless they lead another. A comma or semicolon may come between.
// Nodes that end together share them.
func (n Node) TrailingComments() iter.Seq[Token] {
	return func(yield func(Token) bool) { eachToken(n, rt.Node.TrailingComments, yield) }
}

// Leaves yields all the tokens and comments of n and of the nodes below it, in order, each with its parent.
func (n Node) Leaves() iter.Seq2[Token, Node] {
	return func(yield func(Token, Node) bool) { eachLeaf(n, yield) }
}

func eachLeaf(n Node, yield func(Token, Node) bool) {
	n.node.Visit(true, func(child rt.Child, parent rt.Node, _ int) bool {
		return child.Node.Tree != nil || yield(treeToken(parent.Tree, child.Token), Node{parent})
	})
}

func eachToken(n Node, find func(rt.Node) (first, next int32), yield func(Token) bool) {
	for i, next := find(n.node); i < next && yield(treeToken(n.node.Tree, i)); {
		i++
	}
}

// A NodeOrToken is a child of a node.
type NodeOrToken struct {
	IsNode    bool
	Node      Node
	Token     Token // or a comment
	FieldName string
}

// ChildrenWithTokens yields the nodes, tokens and comments directly inside n, in order.
// Only unnamed skipped text lies between them.
func (n Node) ChildrenWithTokens() iter.Seq[NodeOrToken] {
	return func(yield func(NodeOrToken) bool) { eachChild(n, yield) }
}

func eachChild(n Node, yield func(NodeOrToken) bool) {
	n.node.Visit(false, func(child rt.Child, _ rt.Node, _ int) bool { return yield(nodeOrToken(n, child)) })
}

func nodeOrToken(parent Node, child rt.Child) NodeOrToken {
	t := parent.node.Tree
	either := NodeOrToken{IsNode: child.Node.Tree != nil, Node: Node{child.Node}, FieldName: t.Tables.Fields[child.Field]}
	if !either.IsNode {
		either.Token = treeToken(t, child.Token)
	}
	return either
}

// FieldLen returns how many children are in the field with a name.
//
//go:noinline
func (n Node) FieldLen(name string) int { return n.node.FieldLen(n.node.FieldNamed(name)) }

// FieldAt returns a child in the field with a name, or the zero value if it has none at that index.
//
//go:noinline
func (n Node) FieldAt(name string, index int) NodeOrToken {
	return childIn(n, n.node.FieldNamed(name), index)
}

// The typed accessors of a generated file are made of the rest.

func countIn(n Node, field int32) int { return n.node.FieldLen(field) }

func childIn(n Node, field int32, index int) NodeOrToken {
	if child, ok := n.node.FieldAt(field, index); ok {
		return nodeOrToken(n, child)
	}
	return NodeOrToken{}
}

func eachNodeIn(n Node, field int32, yield func(Node) bool) {
	n.node.EachNodeIn(field, func(child rt.Node) bool { return yield(Node{child}) })
}

func eachTokenIn(n Node, field int32, yield func(Token) bool) {
	n.node.EachIn(field, 0, func(child rt.Child) bool { return yield(treeToken(n.node.Tree, child.Token)) })
}

func nodeOf(n Node, field int32) Node { return Node{n.node.NodeIn(field)} }

func tokenOf(n Node, field int32) Token { return childIn(n, field, 0).Token }

func nodeIn(n Node, field int32) (Node, bool) { return nodeIfAny(n.node.NodeIn(field)) }

func tokenIn(n Node, field int32) (Token, bool) {
	if child, ok := n.node.FieldAt(field, 0); ok {
		return treeToken(n.node.Tree, child.Token), true
	}
	return Token{}, false
}
