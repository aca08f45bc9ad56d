package lsp

import (
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// offsetIn returns the offset of a position in a text with any line ends. One past the end of a line or the text means that end.
func offsetIn(text string, p protocol.Position) (offset int) {
	for range p.Line {
		n := strings.IndexAny(text[offset:], "\r\n")
		if n < 0 {
			return len(text)
		}
		offset += n + 1
		if strings.HasPrefix(text[offset-1:], "\r\n") {
			offset++
		}
	}
	units := 0
	for i, r := range text[offset:] {
		units += utf16.RuneLen(r)
		if r == '\r' || r == '\n' || units > p.Character {
			return offset + i
		}
	}
	return len(text)
}

// A mapper turns spans into the places of an editor. Spans count bytes, in a text without a
// byte-order mark and with "\n" line ends. Editors count lines and UTF-16 units, in the text as they hold it.
type mapper struct {
	documents
	wide map[*diag.File][]wideChar
}

// A wideChar is a character that has more bytes than UTF-16 units.
type wideChar struct {
	end    int
	excess int // of it and all before it
}

func newMapper(open documents) *mapper { return &mapper{open, map[*diag.File][]wideChar{}} }

// excess returns how many more bytes than units come before an offset.
func (m *mapper) excess(file *diag.File, offset int) int {
	wide := m.wide[file]
	if wide == nil {
		wide = []wideChar{{}}
		for i, r := range file.Text {
			if r >= utf8.RuneSelf {
				_, size := utf8.DecodeRuneInString(file.Text[i:])
				wide = append(wide, wideChar{i + size, wide[len(wide)-1].excess + size - utf16.RuneLen(r)})
			}
		}
		m.wide[file] = wide
	}
	return wide[sort.Search(len(wide), func(i int) bool { return wide[i].end > offset })-1].excess
}

// markWidth returns the units that a byte-order mark takes in a line, if the editor has kept one.
func (m *mapper) markWidth(file *diag.File, line int) int {
	if line == 0 && strings.HasPrefix(m.documents[file.Name].text, "\uFEFF") {
		return 1
	}
	return 0
}

func (m *mapper) position(file *diag.File, offset int) protocol.Position {
	line, column := file.Position(offset)
	line, column = line-1, column-1
	column -= m.excess(file, offset) - m.excess(file, offset-column)
	return protocol.Position{Line: line, Character: column + m.markWidth(file, line)}
}

func (m *mapper) offset(file *diag.File, p protocol.Position) int {
	p.Character -= m.markWidth(file, p.Line)
	return offsetIn(file.Text, p)
}

func (m *mapper) rangeOf(span diag.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.File, span.Start), End: m.position(span.File, span.End)}
}

func (m *mapper) location(span diag.Span) protocol.Location {
	return protocol.Location{URI: m.uriOf(span.File.Name), Range: m.rangeOf(span)}
}

// edit converts edits, whose new lines end as those of their file do. Each file has the version that they were made for.
func (m *mapper) edit(edits []diag.Edit) (whole protocol.WorkspaceEdit) {
	byPath, lineEnds := map[string][]protocol.TextEdit{}, map[string]string{}
	for _, e := range edits {
		path := e.Span.File.Name
		if lineEnds[path] == "" {
			lineEnds[path] = m.lineEnd(path)
		}
		e.Text = strings.ReplaceAll(e.Text, "\n", lineEnds[path])
		byPath[path] = append(byPath[path], protocol.TextEdit{Range: m.rangeOf(e.Span), NewText: e.Text})
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		file := protocol.VersionedDocument{URI: m.uriOf(path)}
		if doc, isOpen := m.documents[path]; isOpen {
			file.Version = &doc.version
		}
		whole.DocumentChanges = append(whole.DocumentChanges, protocol.TextDocumentEdit{TextDocument: file, Edits: byPath[path]})
	}
	return whole
}

// lineEnd returns the first line end of a file, as the editor holds it or else as it is saved.
func (m *mapper) lineEnd(path string) string {
	doc, isOpen := m.documents[path]
	if !isOpen {
		saved, _ := source.ReadBytes(path, diag.Span{}) // it has just been read
		doc.text = string(saved)
	}
	switch i := strings.IndexAny(doc.text, "\r\n"); {
	case i < 0 || doc.text[i] == '\n':
		return "\n"
	case strings.HasPrefix(doc.text[i:], "\r\n"):
		return "\r\n"
	}
	return "\r"
}
