package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// MaxFileSize is the largest input, in bytes. The largest real ones, Bison's reports
// on SQL grammars, are a fifth of it.
const MaxFileSize = 256 << 20

// A File is a named source text. Everything else refers to it by byte offset;
// lines are found on first use, so a run with nothing to report never counts them.
type File struct {
	Name string
	Text string

	indexOnce  sync.Once
	lineStarts []int
}

// byteOrderMark takes no column at the start of a file.
const byteOrderMark = "\uFEFF"

// NewFile returns a file whose text is UTF-8.
func NewFile(name, text string) *File {
	return &File{Name: name, Text: text}
}

// Span returns the bytes [start, end) of f.
func (f *File) Span(start, end int) Span {
	return Span{File: f, Start: start, End: end}
}

// Apply is [Span.Apply] for the whole file.
func (f *File) Apply(edits []Edit) string { return f.Span(0, len(f.Text)).Apply(edits) }

// Position returns the line and byte column of an offset, both counted from 1.
// A line ends at LF, CRLF or a lone CR.
func (f *File) Position(offset int) (line, column int) {
	f.indexOnce.Do(func() {
		f.lineStarts = make([]int, 1, strings.Count(f.Text, "\n")+1)
		if strings.HasPrefix(f.Text, byteOrderMark) {
			f.lineStarts[0] = len(byteOrderMark)
		}
		for i := range len(f.Text) {
			if c := f.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n") {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	offset = max(offset, f.lineStarts[0])
	line, _ = slices.BinarySearch(f.lineStarts, offset+1)
	return line, offset - f.lineStarts[line-1] + 1
}

// A Span is a range of bytes in a file. The zero Span means "no position".
type Span struct {
	File       *File
	Start, End int
}

// IsValid reports whether s lies in a file.
func (s Span) IsValid() bool { return s.File != nil }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span {
	return Span{File: s.File, Start: s.Start, End: last.End}
}

// Text returns the source text that s covers.
func (s Span) Text() string {
	if !s.IsValid() {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Apply returns the text of s after those of the edits that lie in it. They must not overlap.
// Insertions at one place keep their order.
func (s Span) Apply(edits []Edit) string {
	byPosition := func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	}
	var text strings.Builder
	copied := s.Start
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), byPosition) {
		if edit.Span.File == s.File && s.Start <= edit.Span.Start && edit.Span.End <= s.End {
			text.WriteString(s.File.Text[copied:edit.Span.Start])
			text.WriteString(edit.Text)
			copied = edit.Span.End
		}
	}
	return text.String() + s.File.Text[copied:s.End]
}

// Line returns the line on which s starts, or 0 if it has no position.
func (s Span) Line() int {
	if !s.IsValid() {
		return 0
	}
	line, _ := s.File.Position(s.Start)
	return line
}

// String returns "file:line:col".
func (s Span) String() string {
	if !s.IsValid() {
		return "weft"
	}
	line, column := s.File.Position(s.Start)
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}
