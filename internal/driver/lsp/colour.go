package lsp

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
)

// tokenTypes lists the semantic tokens that weft sends. All are standard, so every theme has a colour for them.
func tokenTypes() []string {
	return strings.Fields("keyword operator comment string number regexp type variable enumMember function namespace parameter struct property enum macro")
}

// tokenType returns one of those, or "" for a word that keeps the colour of plain text.
func tokenType(w index.Word) string {
	if w.Class != index.Name {
		return [...]string{
			index.Keyword: "keyword", index.Operator: "operator", index.Comment: "comment", index.Quoted: "string",
			index.Number: "number", index.Regexp: "regexp", index.Type: "type", index.Value: "variable",
		}[w.Class]
	}
	if w.Mention == nil {
		return ""
	}
	return styleOf(w.Mention.Symbol.Kind).token
}

// A style is how an editor shows a kind of symbol. It has only the icons that every editor knows.
type style struct {
	token  string
	item   protocol.ItemKind
	symbol protocol.SymbolKind
}

func styleOf(kind index.Kind) style {
	switch kind {
	case index.Nonterminal:
		return style{"function", protocol.ItemFunction, protocol.SymbolFunction}
	case index.Thread:
		return style{"namespace", protocol.ItemModule, protocol.SymbolModule}
	case index.Parameter, index.Group:
		return style{"parameter", protocol.ItemVariable, protocol.SymbolVariable}
	case index.Node:
		return style{"struct", protocol.ItemClass, protocol.SymbolClass}
	case index.Field, index.Member:
		return style{"property", protocol.ItemField, protocol.SymbolField}
	case index.Mode, index.Flag:
		return style{"enum", protocol.ItemEnum, protocol.SymbolEnum}
	case index.Pattern:
		return style{"macro", protocol.ItemVariable, protocol.SymbolVariable}
	case index.File:
		return style{"string", protocol.ItemFile, protocol.SymbolFile}
	}
	return style{"enumMember", protocol.ItemValue, protocol.SymbolConstant}
}

// semanticTokens colours a file. A token is five numbers, and its place is counted from the one before it.
func (q *query) semanticTokens() (any, error) {
	const declaration = 1 // the first modifier
	tokens, types := protocol.SemanticTokens{Data: []int{}}, tokenTypes()
	var last protocol.Position
	for _, w := range q.index.Words(q.file) {
		kind, modifiers := slices.Index(types, tokenType(w)), 0
		if w.Mention != nil && w.Mention.Role == index.Defines {
			modifiers = declaration
		}
		start := w.Start
		for line := range strings.SplitSeq(w.Text(), "\n") { // not every editor takes a token of several lines
			if at := q.rangeOf(q.file.Span(start, start+len(line))); kind >= 0 && line != "" {
				if at.Start.Line > last.Line {
					last.Character = 0
				}
				tokens.Data = append(tokens.Data, at.Start.Line-last.Line, at.Start.Character-last.Character, at.End.Character-at.Start.Character, kind, modifiers)
				last = at.Start
			}
			start += len(line) + 1
		}
	}
	return tokens, nil
}

// highlights marks the name at the cursor wherever the file has it.
func (q *query) highlights() (any, error) {
	marks := []protocol.DocumentHighlight{}
	for _, m := range q.index.In(q.file.File) {
		if q.mention == nil || m.Symbol != q.mention.Symbol || m.Role < index.Uses && m != q.mention {
			continue
		}
		kind := protocol.HighlightRead
		if m.Role == index.Defines {
			kind = protocol.HighlightWrite
		}
		marks = append(marks, protocol.DocumentHighlight{Range: q.rangeOf(m.Span), Kind: kind})
	}
	return marks, nil
}
