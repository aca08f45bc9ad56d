package diag

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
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
	text := s.File.Text
	before := text[max(0, s.Start-excerptReach):s.Start]
	if i := strings.LastIndexByte(before, '\n'); i >= 0 || s.Start <= excerptReach {
		before = before[i+1:]
	} else {
		before = "..." + strings.ToValidUTF8(before, "")
	}
	after, _, whole := strings.Cut(text[s.Start:min(len(text), s.Start+excerptReach)], "\n")
	marked := after[:min(len(after), s.End-s.Start)]
	if !whole && s.Start+excerptReach < len(text) {
		after = strings.ToValidUTF8(after, "") + "..."
	}
	// Tabs are kept, so that the caret lines up at any tab width.
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	carets := strings.Repeat("^", max(1, utf8.RuneCountInString(marked)))
	return "    " + printable(before+after) + "\n    " + indent + carets + "\n"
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
