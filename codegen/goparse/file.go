// Package goparse generates parsers in Go: [Yacc] for one grammar with goyacc's API, and
// [Build] for a set of linked grammars.
//
// Both share one back end. The automata become a table machine; each rule that does
// anything becomes a labelled block in the run time's parsing function; and a small
// machine's states are written out as code beside them. The two differ in where tokens
// come from and in how values are typed, which each describes to the back end as a dialect.
package goparse

import (
	"bytes"
	"crypto/rand"
	"embed"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/gosrc"
)

//go:embed internal/engine/lookup.go internal/engine/yacc_*.go internal/engine/thread_*.go
var engineFiles embed.FS

// A file is a generated Go file on its way to being one text. Only its small parts
// go through gofmt; tables and states are written already formatted.
type file struct {
	*naming
	path    string
	ownName string // as //line directives spell path
	noLines bool
	names   map[*diag.File]string // as //line directives spell them

	// ownLines stands for the directive that returns to the generated file, until its
	// line is known. It is random, so that no string in the user's code can hold it.
	ownLines string

	head, pkg string
	imports   []string // the generator's own, as import specs
	user      *writer  // the user's code, and declarations that need formatting
	engine    string
	parts     map[string][]byte // for the engine's //weft: lines
	tail      *writer           // formatted declarations
}

func newFile(n *naming, path string, noLines bool) *file {
	ownName := relativeName(path, filepath.Dir(path))
	return &file{
		naming: n, path: path, ownName: ownName, noLines: noLines || ownName == "", names: map[*diag.File]string{},
		user: newWriter(n, 0), parts: map[string][]byte{}, tail: newWriter(n, 0),
		ownLines: "//line " + rand.Text() + ":1\n",
	}
}

// directive is the file's action.Liner.
func (f *file) directive(source *diag.File, line int) string {
	if f.noLines {
		return ""
	}
	if _, seen := f.names[source]; !seen {
		f.names[source] = relativeName(source.Name, filepath.Dir(f.path))
	}
	if f.names[source] == "" {
		return ""
	}
	return fmt.Sprintf("//line %s:%d\n", f.names[source], line)
}

// resume returns what must follow code that has directives.
func (f *file) resume() string {
	if f.noLines {
		return ""
	}
	return f.ownLines
}

// relativeName spells path from dir, where the compiler will look for it. It returns "" if a directive cannot name it.
func relativeName(path, dir string) string {
	path, pathErr := filepath.Abs(path)
	dir, dirErr := filepath.Abs(dir)
	name, err := filepath.Rel(dir, path)
	if pathErr != nil || dirErr != nil || err != nil || commentText(name) != name || strings.Contains(name, ":") {
		return ""
	}
	return filepath.ToSlash(name)
}

// loadEngine copies the run time: the shared file, and those of one kind of parser.
// It puts the small parts, which may be unformatted, in place of their /*weft:name*/ comments.
func (f *file) loadEngine(kind string, small map[string]string) error {
	paths, err := fs.Glob(engineFiles, "internal/engine/"+kind+"_*.go")
	if err != nil {
		return err
	}
	var code strings.Builder
	for _, path := range append(paths, "internal/engine/lookup.go") {
		data, err := engineFiles.ReadFile(path)
		if err != nil {
			return err
		}
		head, err := parser.ParseFile(token.NewFileSet(), path, data, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range head.Imports {
			f.imports = append(f.imports, spec.Name.Name+" "+spec.Path.Value)
		}
		code.Write(data[head.End()-head.FileStart:])
	}
	var pairs []string
	for name, text := range small {
		pairs = append(pairs, "/*weft:"+name+"*/", text)
	}
	// Formatting takes most of a small run's time, and a new prefix cannot disturb a function of several lines.
	var settled, unsettled strings.Builder
	for _, declaration := range declarations(f.rename(code.String())) {
		isFunction := strings.Contains(declaration, "\nfunc ") && strings.HasSuffix(declaration, "\n}\n")
		if isFunction && !strings.Contains(declaration, "/*weft:") {
			settled.WriteString(declaration)
		} else {
			unsettled.WriteString(declaration)
		}
	}
	f.engine, err = formatDeclarations(strings.NewReplacer(pairs...).Replace(unsettled.String()))
	f.engine += settled.String()
	return err
}

// declarations splits formatted code before each blank line that is outside all brackets.
func declarations(code string) (list []string) {
	start, end, depth := 0, 0, 0
	for line := range strings.Lines(code) {
		switch {
		case line == "\n" && depth == 0:
			list, start = append(list, code[start:end]), end
		case line[0] == '}' || line[0] == ')':
			depth = 0
		case strings.HasSuffix(line, "{\n") || strings.HasSuffix(line, "(\n"):
			depth = 1
		}
		end += len(line)
	}
	return append(list, code[start:])
}

func formatDeclarations(code string) (string, error) {
	const clause = "package p\n"
	formatted, err := format.Source([]byte(clause + code))
	return strings.TrimPrefix(string(formatted), clause), err
}

// bytes puts the parts together.
func (f *file) bytes(command string) ([]byte, error) {
	start, err := format.Source(fmt.Appendf(nil, "%s%spackage %s\n\nimport (\n%s\n)\n%s",
		gosrc.Header(command), f.head, f.pkg, strings.Join(f.imports, "\n"), f.user))
	if err != nil {
		return nil, err
	}
	size := len(start) + len(f.engine) + f.tail.Len()
	for _, part := range f.parts {
		size += len(part)
	}
	out := linedFile{file: f, code: make([]byte, 0, size)}
	out.add(start)
	for line := range bytes.Lines([]byte(f.engine)) {
		if name, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("//weft:")); ok {
			line = f.parts[string(name)]
		}
		out.add(line)
	}
	return append(out.code, f.tail.Bytes()...), nil
}

// A linedFile counts its lines, so that directives can return to it.
type linedFile struct {
	*file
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

// finish returns the file, or says why Go that parsed piece by piece did not parse as a whole.
func (f *file) finish(command string, err error) (code []byte, diags diag.List) {
	if err == nil {
		code, err = f.bytes(command)
	}
	if err != nil {
		diags.Errorf(diag.Span{}, "go-syntax", "the generated code is not valid Go: %v", err)
	}
	return code, diags
}
