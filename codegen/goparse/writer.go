package goparse

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/internal/gosrc"
)

// A naming gives the run time's names their prefixes. See package engine.
type naming struct {
	prefix   string   // takes the place of yy
	exported string   // takes the place of Yy
	public   []string // the yy names that users may mention; the others get an underscore first
}

// rename applies the naming to code that weft wrote. User text never passes through it.
func (n *naming) rename(code string) string {
	var out strings.Builder
	out.Grow(len(code) + len(code)/4)
	for code != "" {
		end := 0
		for end < len(code) && isNameByte(code[end]) {
			end++
		}
		word := code[:max(end, 1)]
		code = code[len(word):]
		switch {
		case strings.HasPrefix(word, "Yy"):
			word = n.exported + word[2:]
		case !strings.HasPrefix(word, "yy") || word == "yys":
		case slices.Contains(n.public, word):
			word = n.prefix + word[2:]
		default:
			word = "_" + n.prefix + word[2:]
		}
		out.WriteString(word)
	}
	return out.String()
}

func isNameByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// A writer collects Go source. Its formats are renamed, and its arguments are not.
type writer struct {
	bytes.Buffer
	*naming
	indent  gosrc.Indenter
	formats map[string]string
}

func newWriter(n *naming, indent gosrc.Indenter) *writer {
	return &writer{naming: n, indent: indent, formats: map[string]string{}}
}

func (w *writer) sprintf(format string, args ...any) string {
	renamed, seen := w.formats[format]
	if !seen {
		renamed = w.rename(format)
		w.formats[format] = renamed
	}
	return fmt.Sprintf(renamed, args...)
}

// linef writes one line, indented as gofmt would, for code too large to be formatted afterwards.
func (w *writer) linef(format string, args ...any) {
	w.put(w.indent.Next(format), w.sprintf(format, args...))
}

// statements writes lines that are already renamed.
func (w *writer) statements(lines []string) {
	for _, line := range lines {
		w.put(int(w.indent), line)
	}
}

func (w *writer) put(depth int, line string) {
	for range depth {
		w.WriteByte('\t')
	}
	w.WriteString(line)
	w.WriteByte('\n')
}

// array declares a table of the smallest integer type that holds its values.
func (w *writer) array(name string, values []int32) {
	if len(values) == 0 {
		w.linef("\nvar " + name + " = [...]uint8{}")
		return
	}
	w.arrayOf(name, gosrc.IntType(0, slices.Max(values)), values)
}

// arrayOf declares a table that is not empty.
func (w *writer) arrayOf(name, element string, values []int32) {
	w.linef("\nvar "+name+" = [...]%s{", element)
	w.Grow(7 * len(values))
	w.Write(gosrc.AppendElements(w.AvailableBuffer(), values))
	w.linef("}")
}

// quoted declares a table of strings.
func (w *writer) quoted(name string, values []string) {
	if len(values) == 0 {
		w.linef("\nvar " + name + " = [...]string{}")
		return
	}
	w.linef("\nvar " + name + " = [...]string{")
	for _, value := range values {
		w.linef("%q,", value)
	}
	w.linef("}")
}

// commentText makes text from a grammar safe inside a // comment.
func commentText(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}
