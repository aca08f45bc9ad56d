package lsp

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/protocol"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// format does what weft fmt does. A file that it refuses stays as it is; its diagnostics say why.
func (q *query) format() (any, error) {
	if q.file.Grammar == nil && q.file.Spec == nil {
		return nil, nil
	}
	text, diags := pipeline.Format(q.file.File)
	if diags.HasErrors() || text == q.file.Text {
		return []protocol.TextEdit{}, nil
	}
	return q.edit(changedLines(q.file.File, text)).DocumentChanges[0].Edits, nil
}

// changedLines returns edits that make some text of a file, and spare the other lines, with the cursor and marks in them.
// Formatting adds and removes few lines but blank ones, so each line is paired with the next that has the same words.
func changedLines(file *diag.File, text string) (edits []diag.Edit) {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), "") }
	lines := slices.Collect(strings.Lines(text))
	start, end := 0, 0 // of the old lines that have no pair yet
	for old := range strings.Lines(file.Text) {
		end += len(old)
		next := slices.IndexFunc(lines, func(line string) bool { return squeeze(line) != "" })
		if next < 0 || squeeze(old) != squeeze(lines[next]) {
			continue
		}
		if fresh := strings.Join(lines[:next+1], ""); fresh != file.Text[start:end] {
			edits = append(edits, diag.Edit{Span: file.Span(start, end), Text: fresh})
		}
		start, lines = end, lines[next+1:]
	}
	if rest := strings.Join(lines, ""); rest != file.Text[start:] {
		edits = append(edits, diag.Edit{Span: file.Span(start, len(file.Text)), Text: rest})
	}
	return edits
}
