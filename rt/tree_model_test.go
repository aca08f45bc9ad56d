package rt

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A modelNode is a node or token of a tree made of pointers, which the packed one must agree with.
type modelNode struct {
	isNode      bool
	kind, field int32
	span        Span
	parent      *modelNode
	children    []*modelNode
	content     int32 // for the builder
	packed      Child
}

// A treeModel makes up a tree, and has a Builder make it too.
type treeModel struct {
	random *rand.Rand
	Builder
	Parsed
	nodes []*modelNode // in preorder
	step  int32        // between its kinds, and between its fields
	left  int          // how many more nodes it may get
}

func (m *treeModel) lexeme(length int) Lexeme {
	m.Src = append(m.Src, strings.Repeat(" ", m.random.IntN(2))...)
	start := int32(len(m.Src))
	m.Src = append(m.Src, strings.Repeat("x", length)...)
	return Lexeme{1, start, int32(len(m.Src))}
}

func (m *treeModel) token() *modelNode {
	if m.random.IntN(10) == 0 {
		m.Comments = append(m.Comments, m.lexeme(1))
	}
	token := m.lexeme([]int{0, 0, 1, 1, 2, 1, 1, 254 + m.random.IntN(3)}[m.random.IntN(7+m.random.IntN(20)/19)])
	n := &modelNode{field: m.random.Int32N(2) * 3 * m.step, span: Span{int(token.Start), int(token.End)}, packed: Child{Token: int32(len(m.Tokens))}}
	m.Tokens, n.content = append(m.Tokens, token), n.packed.Token
	return n
}

// name gives some children their fields, those in one field joined in any order.
func (m *treeModel) name(children []*modelNode) {
	contents := []int32{NoContent, NoContent, NoContent, NoContent}
	for _, child := range children {
		if content := &contents[child.field/m.step]; m.random.IntN(2) == 0 {
			*content = m.Join(*content, child.content)
		} else {
			*content = m.Join(child.content, *content)
		}
	}
	m.NameNodes(contents[1], m.step)
	m.NameNodes(contents[2], 2*m.step)
	m.NameTokens(m.Tokens, contents[3], 3*m.step)
}

// node has a width of children. Up to the given depth, one of them goes on.
func (m *treeModel) node(width, depth int) *modelNode {
	n := &modelNode{isNode: true, kind: 2 + m.random.Int32N(2)*m.step, field: m.random.Int32N(3) * m.step}
	m.nodes, m.left = append(m.nodes, n), m.left-1
	inner, first, deep := m.Next(), int32(len(m.Tokens)), m.random.IntN(max(width, 1))
	for i := range width {
		switch {
		case i == deep && depth > 0:
			n.children = append(n.children, m.node(1+m.random.IntN(3), depth-1))
		case m.random.IntN(2) == 0 || m.left < 0:
			n.children = append(n.children, m.token())
		case m.random.IntN(300) == 0:
			n.children = append(n.children, m.node(m.random.IntN(2500), m.random.IntN(300)))
		default:
			n.children = append(n.children, m.node(m.random.IntN(3), 0))
		}
		n.children[i].parent = n
	}
	m.name(n.children)
	made := Slot{Start: first, Inner: inner}
	addUsual := m.AddUsual
	if inner == m.Next() && m.random.IntN(2) == 0 {
		addUsual = m.AddUsualLeaf
	}
	if n.kind > MaxLow || !addUsual(&made, uint8(n.kind), len(m.Tokens)) {
		m.Add(&made, n.kind, len(m.Tokens))
	}
	n.content = made.Content
	return n
}

// place follows the manual: a node has the span of its text, and what has none lies after the text before it, but inside its parent.
func (m *treeModel) place() {
	for _, n := range slices.Backward(m.nodes) {
		for _, child := range n.children {
			if child.span.Start < child.span.End && n.span.End == 0 {
				n.span = child.span
			} else if child.span.Start < child.span.End {
				n.span.End = child.span.End
			}
		}
	}
	m.nodes[0].span = Span{0, len(m.Src)}
	for _, n := range m.nodes {
		at := n.span.Start
		for _, child := range n.children {
			if child.span.Start == child.span.End {
				child.span = Span{at, at}
			}
			at = child.span.End
		}
	}
}

func (n *modelNode) enclosing(span Span) *modelNode {
	for _, child := range n.children {
		if child.isNode && child.span.Start <= span.Start && span.End <= child.span.End {
			return child.enclosing(span)
		}
	}
	return n
}

func TestPackedTreesAgreeWithPointers(t *testing.T) {
	tree, large, crowded := new(Tree), 0, 0
	for seed := range uint64(40) {
		m := &treeModel{random: rand.New(rand.NewPCG(seed, 0)), left: 3000, step: []int32{1, 1, 1, 1, 254}[seed%5]}
		tables := &TreeTables{Kinds: make([]string, 3+m.step), Fields: make([]string, 4*m.step), Tokens: make([]string, 2)}
		m.node([]int{3, 20, 3000, 200}[seed%4], []int{0, 5, 700}[seed%3])
		m.place()
		m.IsTidy = true
		m.Finish(tree, tables, m.Parsed)
		for i, n := range m.nodes {
			n.packed.Node = tree.node(int32(i))
		}
		for _, n := range m.nodes {
			m.check(t, tree, n)
		}
		for range 300 {
			start := m.random.IntN(len(m.Src) + 1)
			span := Span{start, start + 1 + m.random.IntN(1<<m.random.IntN(12))}
			if got, want := tree.Enclosing(span), m.nodes[0].enclosing(span).packed.Node; got != want {
				t.Errorf("%v is in node %d, not %d", span, want.Index, got.Index)
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
		large += len(tree.large)
		if slices.ContainsFunc(tree.notes, func(n note) bool { return n.topic == crowdedNode }) {
			crowded++
		}
	}
	if large < 1000 || crowded < 5 {
		t.Errorf("only %d nodes were large, and %d trees crowded", large, crowded)
	}
}

func (m *treeModel) check(t *testing.T, tree *Tree, n *modelNode) {
	node := n.packed.Node
	if node.Kind() != n.kind || node.Span() != n.span {
		t.Errorf("node %d has kind %d and %v, not %d and %v", node.Index, node.Kind(), node.Span(), n.kind, n.span)
	}
	if found := tree.Enclosing(n.span); n.parent != nil && found.Span() != n.span {
		t.Errorf("the span %v of node %d finds %v", n.span, node.Index, found.Span())
	}
	var want, got []Child
	var before Node
	inField := map[int32][]Child{}
	for _, child := range n.children {
		child.packed.Field = child.field
		want = append(want, child.packed)
		if child.isNode || child.field != 0 {
			inField[child.field] = append(inField[child.field], child.packed)
		}
		if own := child.packed.Node; child.isNode {
			if own.Parent() != node || own.PrevSibling() != before || before.Tree != nil && before.NextSibling() != own {
				t.Errorf("node %d has the wrong parent or siblings", own.Index)
			}
			before = own
		} else if span := tree.TokenSpan(child.packed.Token); span != child.span {
			t.Errorf("token %d has %v, not %v", child.packed.Token, span, child.span)
		}
	}
	node.Visit(false, func(child Child, _ Node, _ int) bool {
		if child.Token < tree.firstComment || child.Node.Tree != nil {
			got = append(got, child)
		} else if m.nodes[0].enclosing(tree.TokenSpan(child.Token)) != n {
			t.Errorf("node %d has a comment that is not its own", node.Index)
		}
		return true
	})
	if !slices.Equal(got, want) || before.NextSibling() != (Node{}) {
		t.Errorf("node %d has the wrong children", node.Index)
	}
	for _, field := range []int32{0, m.step, 2 * m.step, 3 * m.step} {
		items := inField[field]
		for i, item := range append(items, Child{}) {
			if len(items) > 100 && i%17 > 0 && i < len(items)-2 {
				continue
			}
			if child, ok := node.FieldAt(field, i); child != item || ok != (i < len(items)) || node.FieldLen(field) != len(items) {
				t.Errorf("node %d has the wrong item %d or length in field %d", node.Index, i, field)
			}
		}
	}
}

func TestReuseKeepsStringsAndStopsOldNodes(t *testing.T) {
	tables, tree := &TreeTables{Kinds: make([]string, 3), Fields: make([]string, 1)}, new(Tree)
	var b Builder
	parse := func(src []byte) Node {
		b.Reset()
		b.Add(&Slot{}, 2, 0)
		b.Finish(tree, tables, Parsed{Src: src, IsTidy: true})
		return tree.Root()
	}
	parse([]byte("one"))
	src := []byte("two")
	old := parse(src)
	src[0] = 'T'
	text := old.Text()
	if allocations := testing.AllocsPerRun(5, func() { parse(src) }); text != "two" || tree.Text() != "Two" || allocations > 0 {
		t.Errorf("got %q, then %q, with %v allocations", text, tree.Text(), allocations)
	}
	defer func() {
		if recover() == nil {
			t.Error("an old node was read")
		}
	}()
	old.Kind()
}
