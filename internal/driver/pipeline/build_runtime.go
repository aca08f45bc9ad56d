package pipeline

import (
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// runtimeFile is the one file in the folder that --runtime names.
const runtimeFile = "weft_runtime.go"

// runtimePath returns the import path of the run time's folder, or "" if there is none, for a parser that is written to output.
func (r *Result) runtimePath(folder, output string) string {
	if folder == "" {
		return ""
	}
	folder = source.Absolute(folder)
	if folder == source.Absolute(filepath.Dir(output)) {
		r.Diagnostics.Errorf(diag.Span{}, "bad-runtime", "the run time is a package of its own, so it cannot go beside %s", output).
			Fixf("name another folder, such as internal/weftrt")
		return ""
	}
	for root, below := folder, ""; root != below; root, below = filepath.Dir(root), root {
		if goMod, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			inside, _ := filepath.Rel(root, folder) // one is a parent of the other
			return path.Join(modfile.ModulePath(goMod), filepath.ToSlash(inside))
		}
	}
	r.Diagnostics.Errorf(diag.Span{}, "bad-runtime", "%s is in no Go module, so the parser could not import it", folder).
		Fixf("name a folder inside the parser's module")
	return ""
}

// emitRuntime adds the run time's package to the outputs, if there is a folder for it.
func (r *Result) emitRuntime(folder string) {
	if folder == "" {
		return
	}
	file := filepath.Join(folder, runtimeFile)
	name := packageAt(file)
	code, err := codegen.Runtime(name)
	switch {
	case name == "main":
		r.Diagnostics.Errorf(diag.Span{}, "bad-runtime", "%s holds a program, which the parser could not import", folder).
			Fixf("name another folder, such as internal/weftrt")
	case err != nil:
		r.Diagnostics.Errorf(diag.Span{}, "go-syntax", "the run time is not valid Go: %v", err)
	default:
		r.emit(file, code)
	}
}
