package lsp

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/parser/ast"
)

// What a hover shows at most. SQL has rules with hundreds of keywords.
const (
	maxHoverLines  = 20
	maxHoverTokens = 40
	maxHoverWidth  = 200
)

// hover shows what a word of weft's means, or else a symbol's type, what defines it, and its first set.
func (q *query) hover() (any, error) {
	if q.mention == nil || q.mention.Symbol.IsBuiltIn() {
		return q.hoverOnKeyword(), nil
	}
	if q.mention.Symbol.Kind == index.File {
		return nil, nil
	}
	symbol := q.mention.Symbol
	lines := []string{"// " + describe(symbol)}
	for _, line := range english.Abridge(definingLines(symbol), maxHoverLines) {
		lines = append(lines, fmt.Sprintf("%.*s", maxHoverWidth, line))
	}
	if first, ok := q.firstSet(symbol); ok {
		lines = append(lines, "// first set: "+strings.Join(english.Abridge(first, maxHoverTokens), " "))
	}
	return &protocol.Hover{Contents: q.abilities.code(strings.Join(lines, "\n")), Range: q.rangeOf(q.mention.Span)}, nil
}

func (q *query) hoverOnKeyword() *protocol.Hover {
	for _, w := range q.index.Words(q.file) {
		if q.cursor < w.Start || w.End <= q.cursor || w.InCode || w.Class != index.Keyword && w.Class != index.Operator && w.Class != index.Name {
			continue
		}
		for word, meaning := range glossary(q.file.Kind) {
			if word == w.Text() {
				return &protocol.Hover{Contents: protocol.Markup{Kind: protocol.PlainText, Value: word + " " + meaning}, Range: q.rangeOf(w.Span)}
			}
		}
	}
	return nil
}

// describe returns a line such as "nonterminal expr <Node>".
func describe(s *index.Symbol) string {
	words := string(s.Kind) + " " + s.Name
	if s.Type != "" {
		words += " <" + s.Type + ">"
	}
	if s.Kind == index.Thread && s.Home != nil {
		words += ", in " + filepath.Base(s.Home.Name)
	}
	return words
}

// definingLines returns the rules of a symbol without their code, or else the lines that define it.
func definingLines(s *index.Symbol) (lines []string) {
	for _, rule := range s.Rules {
		lines = append(lines, rule.String())
	}
	if s.Part != nil {
		lines = append(lines, s.Part.String())
	}
	if lines != nil {
		return lines
	}
	var line diag.Span
	for _, m := range s.Mentions {
		if m.Role >= index.Implies && (m.Span.File != line.File || m.Span.Start > line.End) {
			line = lineAround(m.Span)
			lines = append(lines, strings.TrimSpace(line.Text()))
		}
	}
	return lines
}

// lineAround returns the line on which a span starts.
func lineAround(span diag.Span) diag.Span {
	_, column := span.File.Position(span.Start)
	start := span.Start - (column - 1)
	line, _, _ := strings.Cut(span.File.Text[start:], "\n")
	return span.File.Span(start, start+len(line))
}

// firstSet returns the tokens that can start a nonterminal or a thread, and %empty if it can match nothing.
// It reports false if faults in the files hide that.
func (q *query) firstSet(s *index.Symbol) (tokens []string, ok bool) {
	if s.Home == nil || s.Kind != index.Nonterminal && s.Kind != index.Thread {
		return nil, false
	}
	if control := q.index.Family.Files[0]; control.Kind == workspace.Control {
		return linkedFirstSet(q.loader(), control.Name, s.Home.Name)
	}
	var grammars []*ast.Grammar
	for _, f := range q.index.Family.Files {
		if f.Grammar != nil && !f.Faults.HasErrors() {
			grammars = append(grammars, f.Grammar)
		}
	}
	return firstSetIn(grammars, s)
}
