package gocode

import (
	"errors"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// packages import those that were checked here, and else what the go command has compiled.
type packages struct {
	checked  map[string]*types.Package
	compiled types.Importer // may be nil
}

// Import returns a package that is known.
func (p packages) Import(path string) (*types.Package, error) {
	switch {
	case p.checked[path] != nil:
		return p.checked[path], nil
	case p.compiled != nil:
		return p.compiled.Import(path)
	}
	return nil, errors.ErrUnsupported
}

// compileImports has the go command compile what some files import, without downloading anything.
// A package that depends on the generated one is left out, since it would bring a second copy of that.
func compileImports(fset *token.FileSet, folder, generated string, trees []*ast.File) types.Importer {
	paths := map[string]bool{}
	for _, tree := range trees {
		for _, spec := range tree.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil && path != "C" && path != generated {
				paths[path] = true
			}
		}
	}
	const format = "{{.ImportPath}}\t{{.Export}}{{range .Deps}}\t{{.}}{{end}}"
	list := exec.Command("go", append([]string{"list", "-e", "-export", "-f", format, "--"}, slices.Sorted(maps.Keys(paths))...)...)
	list.Dir = folder
	list.Env = append(list.Environ(), "GOPROXY=off", "GOTOOLCHAIN=local")
	listing, _ := list.Output() // what it cannot compile stays unknown
	exports := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); len(fields) >= 2 && !slices.Contains(fields[2:], generated) {
			exports[fields[0]] = fields[1]
		}
	}
	return importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
