// Package action reads the Go in a grammar: it reports syntax errors at their place in
// the grammar, finds how actions use their values, and copies code with //line directives.
package action

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
)

// A fragment is a piece of a grammar file, parsed as part of a Go file.
type fragment struct {
	span   diag.Span
	tree   *ast.File
	origin token.Pos // of the span's start in the tree
}

// parseFragment parses text, which stands in for span and has its length, between before and after.
func parseFragment(span diag.Span, before, text, after, what string) (*fragment, diag.List) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", before+text+after, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// Errors after the first are mostly its echoes. They are sorted by line, which a //line comment can bend.
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		at := min(max(first.Pos.Offset-len(before), 0), len(text))
		message := first.Msg
		if head, found, ok := strings.Cut(message, "found "); ok && strings.HasPrefix(text[at:], found) {
			message = head + "found " + span.Text()[at:at+len(found)]
		}
		var diags diag.List
		diags.Errorf(span.File.Span(span.Start+at, span.Start+at), "go-syntax", "Go syntax error in %s: %s", what, message)
		return nil, diags
	}
	return &fragment{span: span, tree: tree, origin: tree.FileStart + token.Pos(len(before))}, nil
}

// offset returns the place in the grammar file of a position in the tree.
func (f *fragment) offset(pos token.Pos) int { return f.span.Start + int(pos-f.origin) }

func (f *fragment) spanOf(node ast.Node) diag.Span {
	return f.span.File.Span(f.offset(node.Pos()), f.offset(node.End()))
}

// A Liner returns the //line directive for a line of a file, or "" if there is to be none.
type Liner func(file *diag.File, line int) string

// An edit replaces some bytes of the grammar file as they are copied.
type edit struct {
	start, end int
	text       string
}

func apply(span diag.Span, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out strings.Builder
	at := span.Start
	for _, e := range edits {
		out.WriteString(span.File.Text[at:e.start])
		out.WriteString(e.text)
		at = e.end
	}
	out.WriteString(span.File.Text[at:span.End])
	return out.String()
}

// anchors returns edits that put a //line directive before the first statement, and before each one
// that gofmt would move: one that shares a line, or follows such a statement or several blank lines.
func (f *fragment) anchors(liner Liner) (edits []edit) {
	text := f.span.File.Text
	previous, adrift := f.span.Start, true
	for _, at := range f.statements() {
		blanks := f.span.Start + len(strings.TrimRight(text[f.span.Start:at], " \t\n"))
		crowded := !strings.Contains(text[blanks:at], "\n")
		if adrift || crowded || hasBlankRun(text[previous:at]) {
			if directive := liner(f.span.File, f.span.File.Span(at, at).Line()); directive != "" {
				edits = append(edits, edit{blanks, at, "\n" + directive})
			}
		}
		previous, adrift = at, crowded
	}
	return edits
}

// statements returns the offsets of all statements that can start a line, in order.
func (f *fragment) statements() (offsets []int) {
	for node := range ast.Preorder(f.tree) {
		var list []ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			list = node.List
		case *ast.CaseClause:
			list = node.Body
		case *ast.CommClause:
			list = node.Body
		}
		for _, statement := range list {
			switch statement.(type) {
			case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
			default:
				offsets = append(offsets, f.offset(statement.Pos()))
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}

func hasBlankRun(text string) bool {
	run := 0
	for line := range strings.Lines(text) {
		if run++; strings.TrimSpace(line) != "" {
			run = 0
		}
		if run > 1 {
			return true
		}
	}
	return false
}
