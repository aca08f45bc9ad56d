package emit

import (
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// CopyRuntime copies the Go files in a folder of files into the generated file, except for doc.go, those
// whose names start with one of omit, and generated.go, which stands in for what the generator declares.
// It makes four changes:
//
//   - the [Naming] is applied;
//   - the imports, which must have names, move to the head of the file;
//   - a comment /*weft:name*/ becomes inline[name], which may be unformatted;
//   - a line //weft:name becomes Parts[name], which must be formatted and may be set later.
//
// The code lands in the user's package. So a run time imports under names that nobody else takes,
// and avoids the newer built-in functions, which such a package may have defined for itself.
func (f *File) CopyRuntime(files fs.FS, folder string, inline map[string]string, omit ...string) error {
	names, err := fs.Glob(files, folder+"/*.go")
	if err != nil {
		return err
	}
	var pairs []string
	for name, text := range inline {
		pairs = append(pairs, "/*weft:"+name+"*/", text)
	}
	fill, formatted := strings.NewReplacer(pairs...), make([]string, len(names))
	var formatting errgroup.Group // gofmt takes most of the time of a small build
	for i, name := range names {
		base := path.Base(name)
		if base == "doc.go" || base == "generated.go" || slices.ContainsFunc(omit, func(start string) bool { return strings.HasPrefix(base, start) }) {
			continue
		}
		code, err := f.readRuntime(files, name)
		if err != nil {
			return errors.Join(err, formatting.Wait())
		}
		formatting.Go(func() (err error) {
			formatted[i], err = FormatDeclarations(fill.Replace(f.Rename(code)))
			return err
		})
	}
	err = formatting.Wait()
	f.runtime += strings.Join(formatted, "")
	return err
}

// readRuntime adds the imports of a file to f's, and returns the code after them.
func (f *File) readRuntime(files fs.FS, name string) (string, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return "", err
	}
	head, err := parser.ParseFile(token.NewFileSet(), name, data, parser.ImportsOnly)
	if err != nil {
		return "", err
	}
	for _, spec := range head.Imports {
		f.Imports = append(f.Imports, spec.Name.Name+" "+spec.Path.Value)
	}
	return string(data[head.End()-head.FileStart:]), nil
}

// AddRuntime adds declarations that are already renamed. In them a line //weft:name becomes Parts[name].
func (f *File) AddRuntime(code string) error {
	formatted, err := FormatDeclarations("\n" + code)
	f.runtime += formatted
	return err
}
