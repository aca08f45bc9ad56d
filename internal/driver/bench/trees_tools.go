package main

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft-lr/weft"
)

// toolGrowth holds what a tool asks of every node to the size of the tree, whether that is deep or wide.
func (t *treeBench) toolGrowth() {
	// A search of a sorted table may take a little longer in a larger one.
	const nodes, mostGrowth = 20_000, 15
	language, err := weft.Load(os.DirFS(filepath.Join(t.scratch, "golang")))
	t.check(err)
	for _, shape := range []struct {
		name string
		text func(n int) string
	}{
		{"deep", func(n int) string { return strings.Repeat("f(a, // b\n", n) + "c" + strings.Repeat(").d()", n) }},
		{"wide", func(n int) string { return "f(\n" + strings.Repeat("\t// a\n\tb, // c\n", 5*n) + ")" }},
	} {
		for _, tool := range treeTools(t.bench, language) {
			trial := func(n int) func() time.Duration {
				tree, err := language.Parse([]byte("package p\nvar x = " + shape.text(n) + "\n"))
				t.check(err)
				return func() time.Duration {
					start := time.Now()
					tool.run(tree)
					return time.Since(start)
				}
			}
			times := t.bestOf(trial(nodes), trial(nodes/10))
			reportWithin(tool.name+", ten times as "+shape.name, times[0], "once", times[1], mostGrowth)
		}
	}
}

type treeTool struct {
	name string
	run  func(*weft.Tree)
}

func treeTools(b *bench, language *weft.Language) []treeTool {
	ofEachNode := func(ask func(*weft.Tree, weft.Node)) func(*weft.Tree) {
		return func(tree *weft.Tree) {
			for n := range tree.Root().Preorder() {
				ask(tree, n)
			}
		}
	}
	return []treeTool{
		{"NodeAt and Enclosing", ofEachNode(func(tree *weft.Tree, n weft.Node) {
			tree.NodeAt(n.Span().End - 1)
			tree.Enclosing(n.Span())
		})},
		{"siblings, errors and lines", ofEachNode(func(_ *weft.Tree, n weft.Node) {
			n.NextSibling()
			n.PrevSibling()
			n.HasError()
			n.LineSpan()
		})},
		{"items by index", ofEachNode(func(_ *weft.Tree, n weft.Node) {
			for i := 0; i < n.FieldLen("args"); i++ {
				n.FieldAt("args", i)
			}
		})},
		{"own comments", ofEachNode(func(_ *weft.Tree, n weft.Node) {
			n.LeadingComments()(func(weft.Token) bool { return true })
			n.TrailingComments()(func(weft.Token) bool { return true })
		})},
		{"leaves and gaps", func(tree *weft.Tree) {
			for token := range tree.Root().Leaves() {
				tree.GapBefore(token)
			}
		}},
		{"edits of every list", func(tree *weft.Tree) {
			editor := tree.Edit()
			for n := range tree.Root().Preorder() {
				for i := 0; n.Kind() == "CallExpr" && i <= n.FieldLen("args"); i += 3 {
					editor.Insert(n, "args", i, "z")
					if next := n.FieldAt("args", i+1).Node; next.Kind() == "Ident" {
						editor.Delete(next)
					}
				}
			}
			_, err := editor.Apply(language.Parse)
			b.check(err)
		}},
	}
}
