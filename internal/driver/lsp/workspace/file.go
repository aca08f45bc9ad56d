// Package workspace finds the files that belong with one that is open in an editor. A command is
// told its inputs; an editor tells only one, in a folder that may hold several languages.
package workspace

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/parser"
	"github.com/weft-lr/weft/parser/ast"
)

// A Kind is the language that a file is written in.
type Kind uint8

// The kinds of file.
const (
	Grammar Kind = iota
	TokenSpec
	Control
	Alphabet
	FirstSet
)

// A File is a text with what could be parsed of it. It has the one tree of its kind, and never changes.
type File struct {
	*diag.File
	Kind   Kind
	Faults diag.List // those of parsing

	Grammar  *ast.Grammar
	Spec     *spec.Spec
	Control  *ast.Control
	Alphabet *ast.Alphabet // may be nil
	FirstSet *ast.FirstSet
}

// Parse reads a text as a file of some kind.
func Parse(text *diag.File, kind Kind) *File {
	f := &File{File: text, Kind: kind}
	switch kind {
	case Grammar:
		f.Grammar, f.Faults = parser.Grammar(text)
	case TokenSpec:
		f.Spec, f.Faults = spec.Read(text)
	case Control:
		f.Control, f.Faults = parser.Control(text)
	case Alphabet:
		f.Alphabet, f.Faults = parser.Alphabet(text)
	case FirstSet:
		f.FirstSet, f.Faults = parser.FirstSet(text)
	}
	return f
}

// linkerKind tells the linker's three languages apart, which share one extension, by the keyword that comes first.
func linkerKind(text string) Kind {
	for word := range strings.FieldsSeq(withoutComments(text)) {
		switch strings.ToLower(word) {
		case "t-alphabet":
			return Alphabet
		case "file-of-t-alphabet", "emitfile", "preamble":
			return Control
		case "transitive", "grammar-name", "thread-name":
			return FirstSet
		}
	}
	return FirstSet
}

// withoutComments returns text without the comments at its start.
func withoutComments(text string) string {
	for {
		text = strings.TrimSpace(text)
		switch {
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[len("/*"):], "*/")
		default:
			return text
		}
	}
}

// A Cache keeps the trees of files whose text has not changed. The zero Cache is ready, for any number of goroutines.
type Cache struct {
	mu           sync.Mutex
	recent, aged map[string]*File        // by path
	calls        map[string]stampedCalls // the go:generate lines, by path
}

// Sweep forgets the files that were not asked for since the last sweep.
func (c *Cache) Sweep() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent, c.aged = nil, c.recent
}

// read returns the file at path, or nil if it cannot be read.
func (c *Cache) read(loader load.Loader, path string, kind Kind) *File {
	text, _ := loader.Read(path, diag.Span{}) // the pipelines report it
	if text == nil {
		return nil
	}
	return c.parse(text, kind)
}

func (c *Cache) parse(text *diag.File, kind Kind) *File {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.recent[text.Name]
	if f == nil {
		f = c.aged[text.Name]
	}
	if f == nil || f.Kind != kind || f.Text != text.Text {
		f = Parse(text, kind)
	}
	if c.recent == nil {
		c.recent = map[string]*File{}
	}
	c.recent[text.Name] = f
	return f
}

// Place names the line of a span, for a message.
func Place(at diag.Span) string { return fmt.Sprintf("%s:%d", filepath.Base(at.File.Name), at.Line()) }
