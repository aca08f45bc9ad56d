// Package action reads the Go in a grammar: it reports syntax errors at their place in
// the grammar, finds how actions use their values, and copies code with //line directives.
package action

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"iter"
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
	tree, err := parser.ParseFile(token.NewFileSet(), "", before+text+after, parser.SkipObjectResolution|parser.ParseComments)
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
	f := &fragment{span: span, tree: tree, origin: tree.FileStart + token.Pos(len(before))}
	if len(text) > MaxDepth && isTooDeep(tree) {
		var diags diag.List
		diags.Errorf(span.File.Span(span.Start, span.Start), "too-large", "the Go in %s is nested more than %d deep", what, MaxDepth).
			Fixf("split its longest expression or its deepest block")
		return nil, diags
	}
	return f, nil
}

// MaxDepth bounds the syntax tree of a piece of Go, in which each operator of a chain is a level.
// gofmt takes time and memory with the square of the depth.
const MaxDepth = 2000

func isTooDeep(tree *ast.File) (tooDeep bool) {
	ast.PreorderStack(tree, nil, func(_ ast.Node, stack []ast.Node) bool {
		tooDeep = tooDeep || len(stack) > MaxDepth
		return !tooDeep
	})
	return tooDeep
}

// offset returns the place in the grammar file of a position in the tree.
func (f *fragment) offset(pos token.Pos) int { return f.span.Start + int(pos-f.origin) }

func (f *fragment) spanOf(node ast.Node) diag.Span {
	return f.span.File.Span(f.offset(node.Pos()), f.offset(node.End()))
}

// A goToken is a token of Go, or a comment.
type goToken struct {
	offset int
	kind   token.Token
	text   string // of a name, literal or comment
}

// tokens scans Go that need not parse.
func tokens(text string) iter.Seq[goToken] {
	return func(yield func(goToken) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(text))
		s.Init(file, []byte(text), nil, scanner.ScanComments)
		for {
			pos, kind, literal := s.Scan()
			if kind == token.EOF || !yield(goToken{file.Offset(pos), kind, literal}) {
				return
			}
		}
	}
}

// nesting returns 1 for an opening bracket, and -1 for a closing one.
func (t goToken) nesting() int {
	switch t.kind {
	case token.LPAREN, token.LBRACK, token.LBRACE:
		return 1
	case token.RPAREN, token.RBRACK, token.RBRACE:
		return -1
	}
	return 0
}
