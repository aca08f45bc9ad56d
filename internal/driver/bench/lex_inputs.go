package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// goFiles returns about 4 MB of the standard library's source files.
func (b *bench) goFiles() (texts []string) {
	root, size := strings.TrimSpace(b.run(cmd("go", "env", "GOROOT"))), 0
	for _, dir := range []string{"net/http", "go/types", "encoding/*", "text/*", "os", "runtime"} {
		paths, err := filepath.Glob(filepath.Join(root, "src", dir, "*.go"))
		b.check(err)
		for _, path := range paths {
			if size < 4<<20 && !strings.HasSuffix(path, "_test.go") {
				texts = append(texts, b.read(path))
				size += len(texts[len(texts)-1])
			}
		}
	}
	return texts
}

// functionIndex describes the functions of Go files as JSON: names, numbers, flags and prose.
func (b *bench) functionIndex(texts []string) (dense, pretty string) {
	type parameter struct {
		Name   string `json:"name"`
		Type   string `json:"type"`
		Column int    `json:"column"`
	}
	type function struct {
		Name       string      `json:"name"`
		Package    string      `json:"package"`
		Exported   bool        `json:"exported"`
		Lines      [2]int      `json:"lines"`
		Share      float32     `json:"share_of_file"`
		Doc        string      `json:"doc,omitempty"`
		Parameters []parameter `json:"parameters"`
	}
	var index []function
	for _, text := range texts {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", text, parser.ParseComments|parser.SkipObjectResolution)
		b.check(err)
		for _, declaration := range file.Decls {
			d, ok := declaration.(*ast.FuncDecl)
			if !ok {
				continue
			}
			f := function{
				Name: d.Name.Name, Package: file.Name.Name, Exported: d.Name.IsExported(), Doc: d.Doc.Text(),
				Lines: [2]int{files.Position(d.Pos()).Line, files.Position(d.End()).Line},
				Share: float32(d.End()-d.Pos()) / float32(len(text)),
			}
			for _, field := range d.Type.Params.List {
				for _, name := range field.Names {
					f.Parameters = append(f.Parameters, parameter{name.Name, types.ExprString(field.Type), files.Position(name.Pos()).Column})
				}
			}
			index = append(index, f)
		}
	}
	compact, err := json.Marshal(index)
	b.check(err)
	indented, err := json.MarshalIndent(index, "", "  ")
	b.check(err)
	return string(compact), string(indented)
}
