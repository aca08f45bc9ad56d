package lsp

import (
	"sort"

	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/parser/ast"
)

// outline lists what a file defines, in its order. A rule reaches to its last alternative, and holds its kinds of node.
func (q *query) outline() (any, error) {
	entries := []protocol.DocumentSymbol{}
	listed := map[*index.Symbol]bool{}
	for _, m := range q.index.In(q.file.File) {
		switch s := m.Symbol; {
		case s.Kind == index.Node && len(entries) > 0:
			rule := &entries[len(entries)-1]
			rule.Children = append(rule.Children, q.entry(m))
		case s.Kind == index.Nonterminal && m.Role == index.Defines:
			entry := q.entry(m)
			entry.Range.End = q.position(q.file.File, endOfRule(q.file.Grammar.Rules, m.Span.Start))
			entries = append(entries, entry)
		case s.Kind == index.Field || s.Kind == index.Member || s.Kind == index.Parameter || listed[s]:
		case m.Role == index.Defines || s.Kind == index.File:
			listed[s], entries = true, append(entries, q.entry(m))
		}
	}
	return entries, nil
}

func (q *query) entry(m *index.Mention) protocol.DocumentSymbol {
	_, kind := iconsOf(m.Symbol.Kind)
	at := q.rangeOf(m.Span)
	return protocol.DocumentSymbol{Name: m.Span.Text(), Detail: m.Symbol.Type, Kind: kind, Range: at, SelectionRange: at}
}

// endOfRule returns the end of the last alternative of the rule whose name starts at an offset.
func endOfRule(rules []ast.Rule, start int) int {
	last := &rules[sort.Search(len(rules), func(i int) bool { return rules[i].LHS.Span.Start > start })-1]
	return last.Body().End
}
