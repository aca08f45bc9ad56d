package gocode

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"iter"
	"slices"

	"github.com/weft-lr/weft/diag"
)

// Identifiers yields those in some Go.
func Identifiers(code diag.Span) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(code.Text()))
		s.Init(file, []byte(code.Text()), nil, 0)
		for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
			start := code.Start + file.Offset(pos)
			if kind == token.IDENT && !yield(code.File.Span(start, start+len(text))) {
				return
			}
		}
	}
}

// marker starts a comment that leads from generated code back to an identifier in a grammar.
const marker = "/*weft:suspect "

// traceGrammars finds the suspects of the grammars in the generated files, and returns the trees that hold them.
// A generator moves and formats code, but it keeps comments. So it runs again, with a numbered one after each.
func (f *follower) traceGrammars(trees []*ast.File) ([]*ast.File, error) {
	var marks []diag.Edit
	numbers := map[string]int{}
	for _, name := range f.Identifiers {
		if f.isSuspect(name.Text()) {
			comment := fmt.Sprint(marker, len(f.suspects), "*/")
			numbers[comment], f.suspects = len(f.suspects), append(f.suspects, suspect{Span: name})
			marks = append(marks, diag.Edit{Span: name.File.Span(name.End, name.End), Text: comment})
		}
	}
	if marks == nil {
		return trees, nil
	}
	outputs, err := f.generate(marks)
	if err != nil {
		return nil, unsure(f.suspects[0].Span, f.Old)
	}
	trees = f.parse(outputs[:len(trees)])
	for _, tree := range trees {
		nodes := f.suspectsIn(tree)
		for _, group := range tree.Comments {
			for _, comment := range group.List {
				n, isMark := numbers[comment.Text]
				after, _ := slices.BinarySearchFunc(nodes, comment.Pos(), func(node *ast.Ident, at token.Pos) int { return int(node.Pos() - at) })
				if isMark && after > 0 && nodes[after-1].Name == f.suspects[n].Text() {
					f.suspects[n].nodes = append(f.suspects[n].nodes, nodes[after-1])
				}
			}
		}
	}
	return trees, nil
}

// suspectsIn returns those of a tree, by position.
func (f *follower) suspectsIn(tree *ast.File) (nodes []*ast.Ident) {
	for node := range ast.Preorder(tree) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if f.isSuspect(node.Sel.Name) {
				f.parents[node.Sel] = node
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok && f.isSuspect(key.Name) {
				f.parents[key] = node
			}
		case *ast.Ident:
			if node != tree.Name && f.isSuspect(node.Name) {
				nodes = append(nodes, node)
			}
		}
	}
	slices.SortFunc(nodes, func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) })
	return nodes
}
