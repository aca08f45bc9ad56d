package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/columns"
)

// A gap is a run of blanks, or a comment, that the parser has passed over.
type gap struct {
	start, end int
	isComment  bool
}

// Format returns a spec in the standard layout, or its errors. It changes only white space outside patterns and comments:
// each line starts in the first column, and actions and the patterns of definitions line up.
func Format(file *diag.File) (string, diag.List) {
	p, diags := read(file)
	if diags.HasErrors() {
		return "", slices.DeleteFunc(diags, func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	var lines []columns.Line
	for at, gaps := 0, p.gaps; at < len(file.Text); at++ {
		var line columns.Line
		line, at, gaps = p.formatLine(at, gaps)
		lines = append(lines, line)
	}
	return columns.Join(lines, 2), nil
}

// formatLine reads the line at an offset, and returns where it ends and the gaps after it.
func (p *parser) formatLine(at int, gaps []gap) (line columns.Line, end int, rest []gap) {
	text, cell, blank := p.file.Text, columns.Left, ""
	var cells [len(line.Cells)]strings.Builder
	for at < len(text) && text[at] != '\n' {
		next := gap{start: at, end: at + 1}
		if len(gaps) > 0 && gaps[0].start == at {
			next, gaps = gaps[0], gaps[1:]
			if p.endsLeft[at] {
				cell = columns.Right
			}
			if !next.isComment {
				at, blank = next.end, " "
				continue
			}
			if cells[columns.Left].Len() > 0 && p.endsLine(next.end) {
				cell = columns.Comment
			}
		}
		word := text[at:next.end]
		if next.isComment {
			word = strings.TrimSpace(word)
		}
		if cells[cell].Len() > 0 {
			cells[cell].WriteString(blank)
		}
		cells[cell].WriteString(word)
		at, blank = next.end, ""
	}
	for i := range cells {
		line.Cells[i] = cells[i].String()
	}
	line.StartsBlock = strings.HasPrefix(line.Cells[columns.Left], "%%")
	return line, at, gaps
}

func (p *parser) endsLine(at int) bool {
	c := cursor{file: p.file, pos: at}
	c.take(unicode.IsSpace)
	return c.atLineEnd()
}
