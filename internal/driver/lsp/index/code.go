package index

import (
	"go/scanner"
	"go/token"
	"iter"

	"github.com/weft-lr/weft/diag"
)

// addCode notes the blocks of code outside the rules. In a grammar for goyacc it also
// indexes the tokens in all code, since each is a Go constant of its own name.
func (g *grammar) addCode() {
	for _, block := range append([]diag.Span{g.Union, g.Epilogue}, g.Prologue...) {
		if block.IsValid() {
			g.scopes[g.File] = append(g.scopes[g.File], Scope{Span: block, IsCode: true})
		}
	}
	if !g.IsForGoyacc() {
		return
	}
	for _, scope := range g.scopes[g.File] {
		if !scope.IsCode || scope.Span == g.Union {
			continue
		}
		for at := range identifiers(scope.Span) {
			if name := at.Text(); name != "error" && g.own[name] == nil && g.isToken(name) {
				g.mention(at, g.token(name), Uses)
			}
		}
	}
}

// identifiers yields those in some Go, but for selectors and what follows $ or @.
func identifiers(code diag.Span) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(code.Text()))
		s.Init(file, []byte(code.Text()), nil, 0)
		previous := token.EOF
		for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
			if kind == token.IDENT && previous != token.PERIOD && previous != token.ILLEGAL && !yield(inside(code, file.Offset(pos), text)) {
				return
			}
			previous = kind
		}
	}
}
