package rt

import (
	"fmt"
	"strings"
	"testing"
)

func TestATreeHasAnyNumberOfKinds(t *testing.T) {
	for _, base := range []int32{0, 254, 70000} {
		tables := &TreeTables{}
		for i := range base + 5 {
			name := fmt.Sprint(i - base)
			tables.Kinds, tables.Fields, tables.Tokens = append(tables.Kinds, "K"+name), append(tables.Fields, "f"+name), append(tables.Tokens, "T"+name)
		}
		// list: item item -> K3, where item: T2[f1] -> K2, and both are in f2.
		tokens := []Lexeme{{base + 2, 0, 1}, {base + 2, 4, 5}}
		p := &Parser{Input: Input{Tokens: tokens}, Stack: Stack{Slots: []Slot{{Start: 0}, {Start: 1}}}}
		reduce := func(top, pos int, program ...int32) {
			shape, others := shapeOf(program)
			p.language = &Language{otherSteps: [][]shapeStep{others}, hasHighKinds: base > 0}
			p.build(&rule{shape: shape}, top, pos)
		}
		for i := range tokens {
			reduce(i, i+1, OpNameToken, 0, base+1, OpNoInner, 0, 0, OpAdd, 0, base+2)
		}
		reduce(0, 2, OpJoin, 0, 0, OpJoin, 1, 0, OpContent, 0, 0)
		reduce(0, 2, OpNameNodes, 0, base+2, OpAdd, 0, base+3)
		tree := new(Tree)
		p.Builder.Finish(tree, tables, Parsed{
			Src: []byte(`a # "`), Tokens: tokens, Comments: []Lexeme{{base + 3, 2, 3}},
		})
		root := tree.NodeAt(1)
		if got, want := root.String(), "K3\n  f2: K2\n    f1: T2 \"a\"\n  T3 \"#\"\n  f2: K2\n    f1: T2 \"\\\"\""; got != want {
			t.Errorf("from %d: got\n%s\nwant\n%s", base, got, want)
		}
		var out strings.Builder
		want := `{"kind": "K2", "start": 4, "end": 5, "children": [{"token": "T2", "field": "f1", "start": 4, "end": 5, "text": "\""}]}`
		if err := tree.NodeAt(4).WriteJSON(&out, tables.Tokens); err != nil || out.String() != want {
			t.Errorf("from %d: got %s, %v", base, &out, err)
		}
	}
}

func TestCountsAtTheEdgeOfARecord(t *testing.T) {
	tables := &TreeTables{Kinds: make([]string, 3), Fields: make([]string, 1), Tokens: make([]string, 2)}
	for _, length := range []int32{1, tooLarge - 1, tooLarge, tooLarge + 1} {
		for _, depth := range []int32{1, mostInside, mostInside + 1, mostInside + 2} {
			// A chain of nodes, all of the same tokens.
			b, slot := Builder{nodes: make([]record, 0, depth)}, Slot{}
			parsed := Parsed{Src: make([]byte, length)}
			for i := range length {
				parsed.Tokens = append(parsed.Tokens, Lexeme{1, i, i + 1})
			}
			for addUsual := b.AddUsualLeaf; b.Next() < depth; addUsual = b.AddUsual {
				if !addUsual(&slot, 2, int(length)) {
					b.Add(&slot, 2, int(length))
				}
			}
			tree := new(Tree)
			b.Finish(tree, tables, parsed)
			for i := range depth {
				if n := tree.node(i); n.Kind() != 2 || n.End() != depth || n.Span() != (Span{0, int(length)}) {
					t.Fatalf("of %d nodes with %d tokens, number %d ends at %d and has %v", depth, length, i, n.End(), n.Span())
				}
			}
		}
	}
}
