package dot

import (
	"strings"
	"unicode"
)

// HTML returns one line of text for use inside an HTML-like label, which shows it as it is.
func HTML(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '&':
			b.WriteString("&amp;")
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '\\': // escapes such as \N are expanded here too
			b.WriteString(`\\`)
		case !unicode.IsGraphic(r):
			b.WriteByte(' ')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
