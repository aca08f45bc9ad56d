// Package emit writes Go: it names what a generator declares, lays out code and tables,
// copies a run time into the file, and joins the parts with //line directives.
package emit

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"go/format"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A File is a generated Go file on its way to being one text. Only its small parts
// go through gofmt; tables and states are written already formatted.
type File struct {
	*Naming
	Folder  Folder
	ownName string // as //line directives spell it
	noLines bool

	// ownLines stands for the directive that returns to the generated file, until its
	// line is known. It is random, so that no string in the user's code can hold it.
	ownLines string

	Head    string // the comments before the package clause
	Package string
	Imports []string // the generator's own, as import specs
	User    *Writer  // the user's code, and declarations that need formatting
	runtime string
	Parts   map[string][]byte // for the run time's //weft: lines
	Tail    *Writer           // formatted declarations
}

// A Folder is what a generator has to know of the place that its file goes to.
type Folder struct {
	Package string            // for a file whose grammars name none; main if empty
	Paths   map[string]string // from the folder to each input, with slashes, by the input's name

	Declared map[string]bool // the names that the package's other files declare; only for weft build
}

// PathOf returns the path of an input from the folder. That is its name, unless Paths has another.
func (f Folder) PathOf(input *diag.File) string {
	return cmp.Or(f.Paths[input.Name], filepath.ToSlash(input.Name))
}

// NewFile starts the file to be written at path.
func NewFile(n *Naming, path string, folder Folder, noLines bool) *File {
	ownName := lineName(filepath.Base(path))
	return &File{
		Naming: n, Folder: folder, ownName: ownName, noLines: noLines || ownName == "",
		User: NewWriter(n, 0), Parts: map[string][]byte{}, Tail: NewWriter(n, 0),
		ownLines: "//line " + rand.Text() + ":1\n",
	}
}

// Directive is the file's action.Liner.
func (f *File) Directive(source *diag.File, line int) string {
	name := lineName(f.Folder.PathOf(source))
	if f.noLines || name == "" {
		return ""
	}
	return fmt.Sprintf("//line %s:%d\n", name, line)
}

// Resume returns what must follow code that has directives.
func (f *File) Resume() string {
	if f.noLines {
		return ""
	}
	return f.ownLines
}

// lineName returns path, or "" if a directive cannot hold it.
func lineName(path string) string {
	if CommentText(path) != path || strings.Contains(path, ":") {
		return ""
	}
	return path
}

// FormatDeclarations runs gofmt over a file without its package clause.
func FormatDeclarations(code string) (string, error) {
	const clause = "package p\n"
	formatted, err := format.Source([]byte(clause + code))
	return strings.TrimPrefix(string(formatted), clause), err
}

// bytes puts the parts together.
func (f *File) bytes(command string) ([]byte, error) {
	start, err := format.Source(fmt.Appendf(nil, "%s%spackage %s\n\nimport (\n%s\n)\n%s",
		gosrc.Header(command), f.Head, f.Package, strings.Join(f.Imports, "\n"), f.User))
	if err != nil {
		return nil, err
	}
	size := len(start) + len(f.runtime) + f.Tail.Len()
	for _, part := range f.Parts {
		size += len(part)
	}
	out := linedFile{File: f, code: make([]byte, 0, size)}
	out.add(start)
	for line := range bytes.Lines([]byte(f.runtime)) {
		if name, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("//weft:")); ok {
			line = f.Parts[string(name)]
		}
		out.add(line)
	}
	return append(out.code, f.Tail.Bytes()...), nil
}

// A linedFile counts its lines, so that directives can return to it.
type linedFile struct {
	*File
	code  []byte
	lines int
}

func (l *linedFile) add(text []byte) {
	for {
		before, after, found := bytes.Cut(text, []byte(l.ownLines))
		l.code, l.lines = append(l.code, before...), l.lines+bytes.Count(before, []byte("\n"))
		if !found {
			return
		}
		l.lines++
		l.code, text = fmt.Appendf(l.code, "//line %s:%d\n", l.ownName, l.lines+1), after
	}
}

// Finish returns the file, or says why Go that parsed piece by piece did not parse as a whole.
func (f *File) Finish(command string, err error) (code []byte, diags diag.List) {
	if err == nil {
		code, err = f.bytes(command)
	}
	if err != nil {
		diags.Errorf(diag.Span{}, "go-syntax", "the generated code is not valid Go: %v", err)
	}
	return code, diags
}
