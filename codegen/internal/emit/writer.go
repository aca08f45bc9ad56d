package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A Naming gives the run time's names their prefixes.
type Naming struct {
	Prefix   string   // takes the place of yy
	Exported string   // takes the place of Yy
	Public   []string // the yy names that users may mention; the others get an underscore first
	Bare     []string // the yy names that no name of the user's can meet; they only lose their yy

	// Spare has a replacement for each of Go's own names that the user's package hides.
	Spare map[string]string

	// Rewrite, if set, is applied last, since its names may start with yy too. It is a bundle's, which spells rt.Name and api.name.
	Rewrite func(code string) string
}

// Rename applies the naming to code that weft wrote. User text never passes through it.
func (n *Naming) Rename(code string) string {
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
		case len(n.Spare) > 0 && n.Spare[word] != "":
			word = n.Spare[word]
		case strings.HasPrefix(word, "Yy"):
			word = n.Exported + word[2:]
		case !strings.HasPrefix(word, "yy") || word == "yys":
		case slices.Contains(n.Bare, word):
			word = word[2:]
		case slices.Contains(n.Public, word):
			word = n.Prefix + word[2:]
		default:
			word = "_" + n.Prefix + word[2:]
		}
		out.WriteString(word)
	}
	if n.Rewrite != nil {
		return n.Rewrite(out.String())
	}
	return out.String()
}

func isNameByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// A Writer collects Go source. Its formats are renamed, and its arguments are not.
type Writer struct {
	bytes.Buffer
	*Naming
	indent  Indenter
	formats map[string]string

	// Elements has the element type of each table of integers, by its name before renaming.
	Elements map[string]string
}

// NewWriter returns a Writer whose first line has an indentation.
func NewWriter(n *Naming, indent Indenter) *Writer {
	return &Writer{Naming: n, indent: indent, formats: map[string]string{}, Elements: map[string]string{}}
}

// Sprintf formats code without writing it.
func (w *Writer) Sprintf(format string, args ...any) string {
	renamed, seen := w.formats[format]
	if !seen {
		renamed = w.Rename(format)
		w.formats[format] = renamed
	}
	return fmt.Sprintf(renamed, args...)
}

// Linef writes one line, indented as gofmt would, for code too large to be formatted afterwards.
func (w *Writer) Linef(format string, args ...any) {
	w.put(w.indent.Next(format), w.Sprintf(format, args...))
}

// Statements writes lines that are already renamed.
func (w *Writer) Statements(lines []string) {
	for _, line := range lines {
		w.put(int(w.indent), line)
	}
}

func (w *Writer) put(depth int, line string) {
	for range depth {
		w.WriteByte('\t')
	}
	w.WriteString(line)
	w.WriteByte('\n')
}

// Array declares a table of the smallest integer type that holds its values.
func (w *Writer) Array(name string, values []int32) {
	if len(values) == 0 {
		w.Elements[name] = "uint8"
		w.Linef("\nvar " + name + " = [...]uint8{}")
		return
	}
	w.ArrayOf(name, gosrc.IntType(0, slices.Max(values)), values)
}

// ArrayOf declares a table that is not empty.
func (w *Writer) ArrayOf(name, element string, values []int32) {
	w.Elements[name] = element
	w.Linef("\nvar "+name+" = [...]%s{", w.Rename(element))
	w.Grow(7 * len(values))
	w.Write(AppendElements(w.AvailableBuffer(), values))
	w.Linef("}")
}

// Quoted declares a table of strings.
func (w *Writer) Quoted(name string, values []string) {
	if len(values) == 0 {
		w.Linef("\nvar " + name + " = [...]string{}")
		return
	}
	w.Linef("\nvar " + name + " = [...]string{")
	for _, value := range values {
		w.Linef("%q,", value)
	}
	w.Linef("}")
}

// CommentText makes text from a grammar safe inside a // comment.
func CommentText(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, text)
}
