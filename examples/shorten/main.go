// Shorten is an example of what a lossless tree is for. It copies a Go file from standard input to standard
// output with each x = x + y written as x += y, and every other byte as it was, formatted or not.
package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/weft-lr/weft/examples/golang"
)

func main() {
	if err := run(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(in io.Reader, out io.Writer) error {
	src, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	tree, err := golang.Parse(src)
	if err != nil {
		return err
	}
	var edits []golang.TextEdit
	for node := range tree.Root().Preorder() {
		if assignment, ok := node.AsAssignStmt(); ok {
			edits = append(edits, shorten(assignment)...)
		}
	}
	if src, err = tree.Replace(edits...); err == nil {
		_, err = out.Write(src)
	}
	return err
}

// shorten returns the edit that turns the "= x +" of an assignment into "+=", if that keeps its meaning and its comments.
func shorten(assignment golang.AssignStmt) []golang.TextEdit {
	operation, ok := assignment.RhsAt(0).AsBinaryExpr()
	if !ok || assignment.NumLhs()+assignment.NumRhs() > 2 || assignment.Op().Kind != '=' || !isSameVariable(assignment.LhsAt(0), operation.X()) {
		return nil
	}
	operator := operation.Op()
	cut := golang.Span{Start: assignment.Op().Span.Start, End: operator.Span.End}
	for comment := range assignment.Comments() {
		ok = ok && comment.Span.Start >= cut.End
	}
	if !ok || slices.Contains([]string{"||", "&&", "==", "!=", "<", "<=", ">", ">="}, operator.Text) {
		return nil
	}
	return []golang.TextEdit{{Span: cut, Text: operator.Text + "="}}
}

// isSameVariable reports whether two expressions are one name, or select the same fields of one.
// Anything else might have an effect, which would then happen once and not twice.
func isSameVariable(a, b golang.Node) bool {
	x, isSelector := a.AsSelectorExpr()
	if y, ok := b.AsSelectorExpr(); isSelector && ok {
		return x.Sel().Text() == y.Sel().Text() && isSameVariable(x.X(), y.X())
	}
	return a.Kind() == golang.KindIdent && a.Text() == b.Text()
}
