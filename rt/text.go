package rt

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// A Span is the bytes [Start, End) of the source.
type Span struct{ Start, End int }

// A PlacedError is an error of a user's that says where it is to be reported.
type PlacedError struct {
	Span Span
	Err  error
}

func (e *PlacedError) Error() string { return e.Err.Error() }
func (e *PlacedError) Unwrap() error { return e.Err }

const byteOrderMark = "\uFEFF"

// Lines is the index of a text's lines. A line ends at LF, CRLF or a lone CR, and the first starts after any byte-order mark.
type Lines struct {
	text   string
	starts []int32
}

// NewLines returns the index of a text.
func NewLines(text string) *Lines { return &Lines{text, lineStarts(text)} }

func lineStarts[Text string | []byte](text Text) []int32 {
	starts := []int32{int32(firstLineStart(text))}
	for i := 0; i < len(text); i++ {
		if endsLine(text, i) {
			starts = append(starts, int32(i+1))
		}
	}
	return starts
}

func firstLineStart[Text string | []byte](text Text) int {
	if len(text) >= len(byteOrderMark) && string(text[:len(byteOrderMark)]) == byteOrderMark {
		return len(byteOrderMark)
	}
	return 0
}

// endsLine reports whether a new line starts after the byte at an offset.
func endsLine[Text string | []byte](text Text, offset int) bool {
	return text[offset] == '\n' || text[offset] == '\r' && (offset+1 == len(text) || text[offset+1] != '\n')
}

// Position returns the line and the byte column of an offset, both from 1. An offset outside the text counts as its nearest end.
func (x *Lines) Position(offset int) (line, column int) {
	return positionAmong(x.starts, min(offset, len(x.text)))
}

func positionAmong(starts []int32, offset int) (line, column int) {
	offset = max(int(starts[0]), offset)
	line = sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
	return line, offset - int(starts[line-1]) + 1
}

// PositionIn is [Lines.Position] for one offset, without an index.
func PositionIn(text []byte, offset int) (line, column int) {
	line, start := 1, firstLineStart(text)
	offset = max(start, min(offset, len(text)))
	for i := 0; i < offset; i++ {
		if endsLine(text, i) {
			line, start = line+1, i+1
		}
	}
	return line, offset - start + 1
}

// Line returns a line, counted from 1, without its end. Those after the last are empty.
func (x *Lines) Line(line int) Span {
	if line > len(x.starts) {
		return Span{len(x.text), len(x.text)}
	}
	start := int(x.starts[line-1])
	if line == len(x.starts) {
		return Span{start, len(x.text)}
	}
	return Span{start, start + len(strings.TrimRight(x.text[start:x.starts[line]], "\r\n"))}
}

// wholeLine returns the line that an offset is on, with its end.
func (x *Lines) wholeLine(offset int) Span {
	line, _ := x.Position(offset)
	return Span{int(x.starts[line-1]), x.Line(line + 1).Start}
}

// lineEnds counts those in a text.
func lineEnds(text string) (count int) {
	for i := 0; i < len(text); i++ {
		if endsLine(text, i) {
			count++
		}
	}
	return count
}

// The units in which a column can be counted. A byte that is not valid UTF-8 counts as one character.
const (
	ByteColumns = iota
	RuneColumns
	UTF16Columns
)

// Columns adds the other units to an index of lines. Its marks keep that quick on a very long line.
type Columns struct {
	*Lines
	marks []textWidths // of the text before some characters
}

type textWidths [UTF16Columns + 1]int32

// NewColumns returns the index of a text.
func NewColumns(text string) *Columns {
	const markEvery = 128 // bytes
	var widths textWidths
	marks := []textWidths{widths}
	for offset, r := range text {
		widths[ByteColumns] = int32(offset)
		if offset >= len(marks)*markEvery {
			marks = append(marks, widths)
		}
		widths[RuneColumns]++
		widths[UTF16Columns] += runeWidth(r, UTF16Columns)
	}
	return &Columns{NewLines(text), marks}
}

func runeWidth(r rune, unit int) int32 {
	if unit == UTF16Columns && r > 0xffff {
		return 2
	}
	return 1
}

// width measures the characters that start before an offset.
func (x *Columns) width(offset, unit int) int {
	if unit != RuneColumns && unit != UTF16Columns {
		return offset
	}
	mark := x.marks[sort.Search(len(x.marks), func(i int) bool { return int(x.marks[i][ByteColumns]) > offset })-1]
	from, width := int(mark[ByteColumns]), mark[unit]
	for i, r := range x.text[from:] {
		if from+i >= offset {
			break
		}
		width += runeWidth(r, unit)
	}
	return int(width)
}

// Position is [Lines.Position] in any unit.
func (x *Columns) Position(offset, unit int) (line, column int) {
	line, column = x.Lines.Position(offset)
	start := int(x.starts[line-1])
	return line, x.width(start+column-1, unit) - x.width(start, unit) + 1
}

// Offset is the inverse of Position. A column past the end of its line counts as that end, and so for lines.
func (x *Columns) Offset(line, column, unit int) int {
	span := x.Line(max(line, 1))
	before := x.width(span.Start, unit)
	return span.Start + sort.Search(span.End-span.Start, func(i int) bool { return x.width(span.Start+i+1, unit)-before >= column })
}

// An Edit puts a text in the place of some bytes of the source.
type Edit struct {
	Span Span
	Text string
}

// ApplyEdits returns a text with some edits made. It sorts them, and keeps insertions at one place in their order.
func ApplyEdits(text string, edits []Edit) ([]byte, error) {
	slices.SortStableFunc(edits, compareEdits)
	out, done := make([]byte, 0, len(text)), 0
	for _, edit := range edits {
		switch span := edit.Span; {
		case span.Start < 0 || span.End < span.Start || span.End > len(text):
			return nil, fmt.Errorf("an edit of bytes %d to %d is not within the source", span.Start, span.End)
		case span.Start < done:
			line, column := NewLines(text).Position(span.Start)
			return nil, fmt.Errorf("%d:%d: two edits overlap", line, column)
		}
		out, done = append(append(out, text[done:edit.Span.Start]...), edit.Text...), edit.Span.End
	}
	return append(out, text[done:]...), nil
}

func compareEdits(x, y Edit) int {
	return cmp.Or(cmp.Compare(x.Span.Start, y.Span.Start), cmp.Compare(x.Span.End, y.Span.End))
}
