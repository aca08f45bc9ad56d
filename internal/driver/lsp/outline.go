package lsp

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/index"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
	"github.com/weft-lr/weft/parser/ast"
)

func (q *query) outline() (any, error) {
	if q.abilities.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return q.entries(), nil
	}
	return q.flatEntries(), nil
}

// entries lists what a file defines, in its order. A rule reaches to its last alternative, and holds its kinds of node.
func (q *query) entries() []protocol.DocumentSymbol {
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
		case s.Kind == index.Field || s.Kind == index.Parameter || s.Kind == index.Group || listed[s]:
		case m.Role == index.Defines || s.Kind == index.File:
			listed[s], entries = true, append(entries, q.entry(m))
		}
	}
	return entries
}

func (q *query) entry(m *index.Mention) protocol.DocumentSymbol {
	at := q.rangeOf(m.Span)
	return protocol.DocumentSymbol{Name: m.Span.Text(), Detail: m.Symbol.Type, Kind: styleOf(m.Symbol.Kind).symbol, Range: at, SelectionRange: at}
}

// endOfRule returns the end of the last alternative of the rule whose name starts at an offset.
func endOfRule(rules []ast.Rule, start int) int {
	last := &rules[sort.Search(len(rules), func(i int) bool { return rules[i].LHS.Span.Start > start })-1]
	return last.Body().End
}

func (q *query) flatEntries() []protocol.SymbolInformation {
	flat, uri := []protocol.SymbolInformation{}, q.uriOf(q.file.Name)
	add := func(entry protocol.DocumentSymbol, container string) {
		flat = append(flat, protocol.SymbolInformation{Name: entry.Name, Kind: entry.Kind, Location: protocol.Location{URI: uri, Range: entry.Range}, ContainerName: container})
	}
	for _, entry := range q.entries() {
		add(entry, "")
		for _, child := range entry.Children {
			add(child, entry.Name)
		}
	}
	return flat
}

// workspaceSymbols searches the outlines of the open files, and of those in the editor's folders.
func (s *server) workspaceSymbols(params protocol.WorkspaceSymbolParams) (any, error) {
	open, folders := s.documents, s.folders
	return awaited(func() (any, error) {
		paths := slices.Collect(maps.Keys(open))
		for _, root := range folders {
			_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed has no files
				switch {
				case err != nil:
				case entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
					return fs.SkipDir
				case !entry.IsDir() && workspace.IsOurs(path):
					paths = append(paths, path)
				}
				return nil
			})
		}
		slices.Sort(paths)
		found := []protocol.SymbolInformation{}
		for _, path := range slices.Compact(paths) {
			if family := s.cache.Alone(open.loader(), path); family != nil {
				q := &query{mapper: newMapper(open), index: index.New(family), file: family.Files[0]}
				found = append(found, slices.DeleteFunc(q.flatEntries(), func(e protocol.SymbolInformation) bool { return !hasInOrder(e.Name, params.Query) })...)
			}
		}
		return found, nil
	}), nil
}

// hasInOrder reports whether a name has some characters, in any case and perhaps with others between them.
func hasInOrder(name, characters string) (has bool) {
	name = strings.ToLower(name)
	for _, r := range strings.ToLower(characters) {
		if _, name, has = strings.Cut(name, string(r)); !has {
			return false
		}
	}
	return true
}

// folds lists the rules, blocks of code and comments that take several lines.
func (q *query) folds() (any, error) {
	folds := []protocol.FoldingRange{}
	add := func(span diag.Span, kind string) {
		if lines := q.rangeOf(span); lines.End.Line > lines.Start.Line {
			folds = append(folds, protocol.FoldingRange{StartLine: lines.Start.Line, EndLine: lines.End.Line, Kind: kind})
		}
	}
	for _, m := range q.index.In(q.file.File) {
		if m.Symbol.Kind == index.Nonterminal && m.Role == index.Defines {
			add(q.file.Span(m.Span.Start, endOfRule(q.file.Grammar.Rules, m.Span.Start)), "")
		}
	}
	for _, block := range q.index.Code(q.file.File) {
		add(q.file.Span(block.Start, block.Start+len(strings.TrimRight(block.Text(), " \t\n"))), "")
	}
	var run diag.Span // comments on lines of their own, one under the other
	for _, w := range q.index.Words(q.file) {
		if w.Class != index.Comment || strings.TrimSpace(q.file.Text[lineAround(w.Span).Start:w.Start]) != "" {
			continue
		}
		if run.IsValid() && strings.Trim(q.file.Text[run.End:w.Start], " \t") != "\n" {
			add(run, "comment")
			run = diag.Span{}
		}
		run = cmp.Or(run, w.Span).To(w.Span)
	}
	if run.IsValid() {
		add(run, "comment")
	}
	slices.SortStableFunc(folds, func(a, b protocol.FoldingRange) int { return cmp.Compare(a.StartLine, b.StartLine) })
	return slices.CompactFunc(folds, func(a, b protocol.FoldingRange) bool { return a.StartLine == b.StartLine }), nil
}
