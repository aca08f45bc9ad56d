package weft

import (
	"path/filepath"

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
		folder := paths[0]
		if !isFolder(folder) {
			folder = filepath.Dir(folder)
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
		r.emit(options.Output, code)
	}
	return r
}
