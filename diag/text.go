package diag

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// excerptReach is how many bytes of a line are shown on each side of a position.
const excerptReach = 100

// WriteText writes each diagnostic as "file:line:col: error: message",
// followed by its source line with a caret, its notes and its fix.
func (l List) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, d := range l {
		fmt.Fprintf(out, "%s [%s]\n%s", printable(revealed(d.Error())), d.Code, excerpt(d.Span))
		for _, note := range d.Notes {
			if note.Span.IsValid() {
				fmt.Fprintf(out, "%s: note: %s\n%s", printable(note.Span.String()), printable(note.Message), excerpt(note.Span))
			} else {
				fmt.Fprintf(out, "    note: %s\n", printable(note.Message))
			}
		}
		if d.Fix != "" {
			fmt.Fprintf(out, "    fix: %s\n", printable(d.Fix))
		}
	}
	return out.Flush()
}

// excerpt returns the source line of s with carets under s.
func excerpt(s Span) string {
	if !s.IsValid() {
		return ""
	}
	text := strings.TrimPrefix(s.File.Text, byteOrderMark)
	mark := len(s.File.Text) - len(text)
	start, end := max(s.Start-mark, 0), max(s.End-mark, 0)
	if strings.HasSuffix(text[:start], "\r") && strings.HasPrefix(text[start:], "\n") {
		start-- // the LF of a CRLF belongs to the line before
	}

	before := text[max(0, start-excerptReach):start]
	if i := strings.LastIndexAny(before, "\r\n"); i >= 0 || start <= excerptReach {
		before = before[i+1:]
	} else {
		before = "..." + strings.ToValidUTF8(before, "")
	}
	after, ellipsis := text[start:min(len(text), start+excerptReach)], ""
	if i := strings.IndexAny(after, "\r\n"); i >= 0 {
		after = after[:i]
	} else if start+excerptReach < len(text) {
		after, ellipsis = strings.ToValidUTF8(after, ""), "..."
	}
	carets := cmp.Or(underline(after[:min(len(after), end-start)], "^"), "^")
	if carets[0] == '\t' {
		carets = "^"
	}
	return "    " + printable(before+after) + ellipsis + "\n    " + underline(before, " ") + carets + "\n"
}

// underline returns a filler for each cell that text takes in a terminal. Tabs are kept, so that it lines up at any tab width.
func underline(text, filler string) string {
	var line strings.Builder
	for _, r := range text {
		if r == '\t' {
			line.WriteRune(r)
		} else {
			line.WriteString(strings.Repeat(filler, cells(r)))
		}
	}
	return line.String()
}

// cells returns the width of a character in a terminal, as wcwidth does.
func cells(r rune) int {
	const softHyphen = '\u00AD'
	isJamoTail := '\u1160' <= r && r <= '\u11FF' // the vowel and end of a decomposed Hangul syllable
	switch kind := width.LookupRune(r).Kind(); {
	case isJamoTail || r != softHyphen && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}

// printable keeps control characters in the input from reaching the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return utf8.RuneError
		}
		return r
	}, text)
}

// revealed spells out the characters that have no width, which make two names look the same.
func revealed(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
			fmt.Fprintf(&b, "<%U>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
