package interp

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/leaf/arena"
)

// A Tree is a node of a language's tree, or a token or comment in one. It is what a
// generated parser's tree holds, made in the plainest way: see docs/trees.md.
type Tree struct {
	Kind      weave.KindID // NoKind for a token
	Token     weave.Token
	Field     weave.FieldID
	IsMissing bool // it is an invented token, or a node whose tokens all are

	hasText, hasTokens bool

	Start, End int
	Children   []*Tree
}

// IsNode reports whether t is neither a token nor a comment.
func (t *Tree) IsNode() bool { return t.Kind != weave.NoKind }

// Surroundings are what a tree holds beside the derivation.
type Surroundings struct {
	Length   int         // of the source
	Comments []Token     // may have repeats, and some from readings that were given up
	Newline  weave.Token // the line end of a %layout, which counts as empty; zero if there is none

	Missing []int   // the indexes in Result.Tokens of the empty tokens that a repair invented, in ascending order
	Dropped []Token // the tokens that a repair kept from the parser, in order
}

// NewTree returns the tree of a parse in a set that has a schema. Without a result, that is a node of kind Error.
func NewTree(set *weave.Set, result *Result, around Surroundings) *Tree {
	if result.Root == nil {
		return &Tree{Kind: weave.ErrorKind, End: around.Length}
	}
	tokens := result.Tokens // result is not used again, so the derivation can be freed while the tree grows
	root, dropped := derive(set, result.Root, tokens, &around), around.errors(tokens)
	root.place()
	root.End, root.IsMissing = around.Length, root.IsMissing && dropped == nil
	root.insert(dropped)
	root.insert(around.comments(tokens))
	return root
}

func (s *Surroundings) isEmpty(t Token) bool { return t.Start == t.End || t.Kind == s.Newline }

// derive returns the nodes and tokens of a derivation, with their fields.
func derive(set *weave.Set, start *Node, tokens []Token, around *Surroundings) *Tree {
	// A visit knows the field that its symbol's content goes into, and the node that it lies in.
	type visit struct {
		*Node
		field  weave.FieldID
		parent *Tree
	}
	var trees arena.Arena[Tree]
	outside := &Tree{}
	for pending := []visit{{start, weave.NoField, outside}}; len(pending) > 0; {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if v.Rule == lr.NoRule {
			for i := v.First; i < v.Next; i++ { // none, for %invisible
				t := tokens[i]
				_, isMissing := slices.BinarySearch(around.Missing, i)
				leaf := Tree{Token: t.Kind, Field: v.field, Start: t.Start, End: t.End, IsMissing: isMissing, hasText: !around.isEmpty(t), hasTokens: true}
				v.parent.Children = append(v.parent.Children, trees.New(leaf))
			}
			continue
		}
		shape := set.Schema.Shapes[v.Grammar][v.Rule]
		if shape.Kind != weave.NoKind {
			node := trees.New(Tree{Kind: shape.Kind, Field: v.field, Children: make([]*Tree, 0, len(v.Children))})
			v.parent.Children = append(v.parent.Children, node)
			v.parent = node
		}
		for i, child := range slices.Backward(v.Children) {
			field := shape.Parts[i].Field
			if shape.Parts[i].IsContent {
				field = v.field
			}
			pending = append(pending, visit{child, field, v.parent})
		}
	}
	// The root takes in the tokens that the start symbol has beside it.
	i := slices.IndexFunc(outside.Children, (*Tree).IsNode)
	root := outside.Children[i]
	root.Children = slices.Concat(outside.Children[:i], root.Children, outside.Children[i+1:])
	return root
}

// place gives each node the span of its text, and starts the root at 0. Whatever has no text is
// put at the end of the text before it, or at the start of the node around it if that is later.
func (t *Tree) place() {
	var nodes []*Tree
	t.walk(func(t *Tree, _ int, _ bool) {
		if t.IsNode() {
			nodes = append(nodes, t)
		}
	}, func() {})
	for _, node := range slices.Backward(nodes) {
		node.measure()
	}
	t.Start = 0
	for _, node := range nodes {
		offset := node.Start
		for _, child := range node.Children {
			if !child.hasText {
				child.Start, child.End = offset, offset
			}
			offset = child.End
		}
	}
}

func (t *Tree) measure() {
	hasOwnTokens := false
	for _, child := range t.Children {
		if child.hasText && !t.hasText {
			t.Start, t.hasText = child.Start, true
		}
		if child.hasText {
			t.End = child.End
		}
		t.hasTokens = t.hasTokens || child.hasTokens
		hasOwnTokens = hasOwnTokens || child.hasTokens && !child.IsMissing
	}
	t.IsMissing = t.hasTokens && !hasOwnTokens
}

// errors returns a node for each run of dropped tokens. An empty one holds no text, and is left out.
func (s *Surroundings) errors(taken []Token) (nodes []*Tree) {
	for _, t := range s.Dropped {
		if s.isEmpty(t) {
			continue
		}
		startsRun := nodes == nil
		for ; len(taken) > 0 && (s.isEmpty(taken[0]) || taken[0].Start < t.Start); taken = taken[1:] {
			startsRun = startsRun || !s.isEmpty(taken[0])
		}
		if startsRun {
			nodes = append(nodes, &Tree{Kind: weave.ErrorKind, Start: t.Start})
		}
		node := nodes[len(nodes)-1]
		node.End, node.Children = t.End, append(node.Children, &Tree{Token: t.Kind, Start: t.Start, End: t.End})
	}
	return nodes
}

// comments returns, in order and once each, those that overlap no token.
func (s *Surroundings) comments(taken []Token) (comments []*Tree) {
	if len(s.Comments) == 0 {
		return nil
	}
	byStart := func(a, b Token) int { return cmp.Compare(a.Start, b.Start) }
	tokens := slices.DeleteFunc(slices.Concat(taken, s.Dropped), s.isEmpty)
	slices.SortFunc(tokens, byStart)
	end := 0
	for _, c := range slices.SortedStableFunc(slices.Values(s.Comments), byStart) {
		for len(tokens) > 0 && tokens[0].End <= c.Start {
			tokens = tokens[1:]
		}
		if c.Start >= end && (len(tokens) == 0 || c.End <= tokens[0].Start) {
			comments, end = append(comments, &Tree{Token: c.Kind, Start: c.Start, End: c.End}), c.End
		}
	}
	return comments
}

// insert puts each of some parts, which are in order and lie in gaps, into the innermost node around it.
func (t *Tree) insert(parts []*Tree) {
	type task struct {
		node  *Tree
		parts []*Tree
	}
	for pending := []task{{t, parts}}; len(pending) > 0; {
		node, parts := pending[len(pending)-1].node, pending[len(pending)-1].parts
		pending = pending[:len(pending)-1]
		takeBefore := func(offset int) (taken []*Tree) {
			i, _ := slices.BinarySearchFunc(parts, offset, func(part *Tree, offset int) int { return cmp.Compare(part.Start, offset) })
			taken, parts = parts[:i], parts[i:]
			return taken
		}
		var children []*Tree
		for _, child := range node.Children {
			children = append(append(children, takeBefore(child.Start)...), child)
			if inside := takeBefore(child.End); len(inside) > 0 {
				pending = append(pending, task{child, inside})
			}
		}
		node.Children = append(children, parts...)
	}
}

// walk calls enter for the node t and all that is below it, and leave after the children of each node.
func (t *Tree) walk(enter func(t *Tree, depth int, isFirstChild bool), leave func()) {
	enter(t, 0, true)
	isFirst := true
	for open := [][]*Tree{t.Children}; len(open) > 0; {
		rest := &open[len(open)-1]
		if len(*rest) == 0 {
			open, isFirst = open[:len(open)-1], false
			leave()
			continue
		}
		child := (*rest)[0]
		*rest = (*rest)[1:]
		enter(child, len(open), isFirst)
		isFirst = child.IsNode()
		if child.IsNode() {
			open = append(open, child.Children)
		}
	}
}
