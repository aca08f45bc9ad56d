package conventions_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const root = "../../../.."

// filesEndingIn lists the project's own files whose names end so.
func filesEndingIn(t *testing.T, suffix string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "bin" || name == "dist" || name != "." && entry.Name()[0] == '.'):
			return fs.SkipDir
		case strings.HasSuffix(name, suffix):
			names = append(names, name)
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("no files end in %s: %v", suffix, err)
	}
	return names
}

// A goFile is one of the project's Go files.
type goFile struct {
	*ast.File
	name, dir string
	isTest    bool
}

func goFiles(t *testing.T) (files []goFile) {
	t.Helper()
	for _, name := range filesEndingIn(t, ".go") {
		if strings.Contains("/"+name, "/testdata/") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, testenv.ReadFile(t, root, name), parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, goFile{file, name, path.Dir(name), strings.HasSuffix(name, "_test.go")})
	}
	return files
}
