// Package columns lines up the parts of neighbouring lines, for the formatters.
//
// It differs from text/tabwriter in that a cell may hold tabs and line ends, a line
// without some cell does not end that column, and one long line does not widen the rest.
package columns

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// The cells of a line.
const (
	Left    = iota // symbols, or a pattern
	Right          // a node or an action
	Comment        // one that ends the line
)

// widest is the most that a cell may take and still push the next one of other lines to the right.
const widest = 72

// A Line is one line of output, unless a cell has line ends of its own. The zero Line is blank.
type Line struct {
	Indent      string
	Cells       [3]string
	StartsBlock bool // it is not lined up with the lines before it
}

func (l *Line) isBlank() bool { return l.Cells == [3]string{} }

// Join returns lines as text, with at least gap blanks between cells, and a blank line only between two others.
// Right cells are lined up within a block, and comments among lines that follow one another.
func Join(lines []Line, gap int) string {
	for from, to := range runs(lines, func(_, l *Line) bool { return !l.StartsBlock && !l.isBlank() }) {
		merge(lines[from:to], Right, gap)
	}
	for from, to := range runs(lines, func(before, l *Line) bool { return before.Cells[Comment] != "" && l.Cells[Comment] != "" }) {
		merge(lines[from:to], Comment, gap)
	}
	var text strings.Builder
	for i, l := range lines {
		if l.isBlank() {
			continue
		}
		if text.Len() > 0 && lines[i-1].isBlank() {
			text.WriteString("\n")
		}
		text.WriteString(l.Indent + l.Cells[Left] + "\n")
	}
	return text.String()
}

// runs yields the bounds of each run of lines that go on from the one before.
func runs(lines []Line, goesOn func(before, l *Line) bool) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 1; from < len(lines); from, to = to, to+1 {
			for to < len(lines) && goesOn(&lines[to-1], &lines[to]) {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

// merge adds one cell of each line to its left one. Only lines that are indented alike line up, since a tab has no one width.
func merge(lines []Line, cell, gap int) {
	widths := map[int]int{}
	measure := func(l *Line) (tabs, width int, linesUp bool) {
		left := l.Cells[Left]
		width = utf8.RuneCountInString(left)
		return strings.Count(l.Indent, "\t"), width, l.Cells[cell] != "" && width <= widest && !strings.ContainsAny(left, "\t\n") && !strings.Contains(l.Cells[cell], "\n")
	}
	for i := range lines {
		if tabs, width, linesUp := measure(&lines[i]); linesUp {
			widths[tabs] = max(widths[tabs], width)
		}
	}
	for i := range lines {
		l, blanks := &lines[i], gap
		if tabs, width, linesUp := measure(l); linesUp {
			blanks += widths[tabs] - width
		}
		if l.Cells[cell] != "" {
			l.Cells[Left] += strings.Repeat(" ", blanks) + l.Cells[cell]
		}
	}
}
