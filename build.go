package weft

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/goparse"
)

// BuildOptions are the choices of [Build].
type BuildOptions struct {
	Output  string // the Go file; by default weft.go in the first folder
	Prefix  string // of the generated names
	NoLines bool   // leave out //line directives
}

// Build compiles and links grammars and a token spec, given as files or folders
// of them (by default the working folder), and generates their parser as one Go file.
func Build(paths []string, options BuildOptions) *Result {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if options.Output == "" {
		folder := filepath.Dir(paths[0])
		if i := slices.IndexFunc(paths, isFolder); i >= 0 {
			folder = paths[i]
		}
		options.Output = filepath.Join(folder, "weft.go")
	}

	r := &Result{}
	language := r.language(paths, weave.Options{})
	if language == nil {
		return r
	}
	code, diags := goparse.Build(language.Set, goparse.BuildOptions{
		Path: options.Output, Prefix: options.Prefix, NoLines: options.NoLines,
		Lexer: language.lexer, TokenOf: language.tokenOf,
	})
	if r.Diagnostics.Merge(diags); !r.Diagnostics.HasErrors() {
		r.checkReplaceable(options.Output)
		r.emit(options.Output, code)
	}
	return r
}

// checkReplaceable refuses an output that would replace Go that someone wrote.
func (r *Result) checkReplaceable(path string) {
	old := r.existing(path)
	if old == nil {
		return
	}
	parse := func(mode parser.Mode) *ast.File {
		file, _ := parser.ParseFile(token.NewFileSet(), path, old.Text, mode) // a file with faults is still someone's work
		return file
	}
	if !ast.IsGenerated(parse(parser.PackageClauseOnly|parser.ParseComments)) && len(parse(parser.SkipObjectResolution).Decls) > 0 {
		r.Diagnostics.Errorf(old.Span(0, 0), "hand-written-file", "this Go file was not generated, and weft build will not replace it").
			Fixf("delete it, or choose another file with -o")
	}
}
