// Package jsonout writes the JSON that weft prints. It writes a value at a time,
// since the whole may be hundreds of megabytes, and leaves '<' and '&' as they are.
package jsonout

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
)

const indentStep = "  "

// A Writer writes one JSON text. It keeps its first error until Finish.
type Writer struct {
	out     *bufio.Writer
	encoder *json.Encoder
	encoded bytes.Buffer
	err     error
	inner   container
}

// A container is an object or array that is being written.
type container struct {
	indent   string // of the lines inside it
	isInline bool   // its members follow one another on a line
	isEmpty  bool   // so far
}

// New returns a Writer that writes to w.
func New(w io.Writer) *Writer {
	j := &Writer{out: bufio.NewWriterSize(w, 64<<10)}
	j.encoder = newEncoder(&j.encoded)
	return j
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Quote returns text as a JSON string, for [Writer.Raw].
func Quote(text string) string {
	var b bytes.Buffer
	_ = newEncoder(&b).Encode(text) // a string always encodes, and a buffer always takes it
	return string(bytes.TrimSuffix(b.Bytes(), []byte("\n")))
}

// Object writes an object with a line for each member. Each member starts with [Writer.Key].
func (j *Writer) Object(members func()) { j.onLines("{", members, "}") }

// Array writes an array with a line for each element. Each element starts with [Writer.Element].
func (j *Writer) Array(elements func()) { j.onLines("[", elements, "]") }

// InlineObject is Object without the line breaks.
func (j *Writer) InlineObject(members func()) { j.inline("{", members, "}") }

// InlineArray is Array without the line breaks.
func (j *Writer) InlineArray(elements func()) { j.inline("[", elements, "]") }

func (j *Writer) onLines(open string, content func(), end string) {
	outer := j.inner
	j.inner = container{indent: outer.indent + indentStep, isEmpty: true}
	j.Raw(open)
	content()
	if !j.inner.isEmpty {
		j.Raw("\n" + outer.indent)
	}
	j.Raw(end)
	j.inner = outer
}

func (j *Writer) inline(open string, content func(), end string) {
	outer := j.inner
	j.inner = container{indent: outer.indent, isInline: true, isEmpty: true}
	j.Raw(open)
	content()
	j.Raw(end)
	j.inner = outer
}

// Element starts an array's next value.
func (j *Writer) Element() *Writer {
	switch {
	case j.inner.isInline && j.inner.isEmpty:
	case j.inner.isInline:
		j.Raw(", ")
	case j.inner.isEmpty:
		j.Raw("\n" + j.inner.indent)
	default:
		j.Raw(",\n" + j.inner.indent)
	}
	j.inner.isEmpty = false
	return j
}

// Key starts an object's next member.
func (j *Writer) Key(name string) *Writer {
	j.Element().Compact(name)
	j.Raw(": ")
	return j
}

// Value writes v as package json encodes it, with a line for each of its parts.
func (j *Writer) Value(v any) { j.encode(v, j.inner.indent, indentStep) }

// Compact writes v on one line.
func (j *Writer) Compact(v any) { j.encode(v, "", "") }

func (j *Writer) encode(v any, prefix, step string) {
	j.encoded.Reset()
	j.encoder.SetIndent(prefix, step)
	j.err = cmp.Or(j.err, j.encoder.Encode(v))
	j.out.Write(bytes.TrimSuffix(j.encoded.Bytes(), []byte("\n")))
}

// Raw writes text that is already encoded.
func (j *Writer) Raw(text string) { j.out.WriteString(text) }

// Stream has a function write a value that it encodes itself.
func (j *Writer) Stream(write func(io.Writer) error) { j.err = cmp.Or(j.err, write(j.out)) }

// Finish ends the last line, and returns the first error.
func (j *Writer) Finish() error {
	j.Raw("\n")
	return cmp.Or(j.err, j.out.Flush())
}
