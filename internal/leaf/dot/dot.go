// Package dot writes users' text into Graphviz's DOT language so that it stays text.
package dot

import (
	"strings"
	"unicode"
)

// pieceLength keeps a string below the 16 KB that Graphviz's scanner can hold.
const pieceLength = 8000

// Quote returns text as a quoted DOT string that a label shows as it is.
// A "\n" ends a centred line. It is not for record shapes, which give braces and bars a meaning.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	pieceStart := 0
	for _, r := range text {
		if b.Len()-pieceStart > pieceLength {
			b.WriteString(`" + "`)
			pieceStart = b.Len()
		}
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '&': // Graphviz expands entities in every label
			b.WriteString("&amp;")
		case r == '\n':
			b.WriteString(`\n`)
		case unicode.IsControl(r):
			b.WriteByte(' ')
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
