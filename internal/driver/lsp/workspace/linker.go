package workspace

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/parser/ast"
)

const linkerExtension = ".fsc"

// linkSet finds the control file that names a file: one that is open, or lies in the folder above it or in its own.
// A file that none names is alone.
func (c *Cache) linkSet(loader load.Loader, text *diag.File) *Family {
	kind := linkerKind(text.Text)
	if kind == Control {
		return c.listedBy(loader, c.parse(text, Control))
	}
	folder := filepath.Dir(text.Name)
	open := slices.Sorted(maps.Keys(loader.Overlay))
	for _, path := range slices.Concat(open, filesIn(filepath.Dir(folder), linkerExtension), filesIn(folder, linkerExtension)) {
		other, _ := loader.Read(path, diag.Span{})
		if other == nil || linkerKind(other.Text) != Control {
			continue
		}
		if control := c.parse(other, Control); names(control, text.Name) {
			return c.listedBy(loader, control)
		}
	}
	return familyOf(c.parse(text, kind))
}

// Listed returns the paths in a control file as they are written: the alphabet's, and then those of the first sets.
func Listed(control *ast.Control) []ast.Name {
	return append([]ast.Name{control.Alphabet}, control.Files...)
}

func names(control *File, path string) bool {
	return slices.ContainsFunc(Listed(control.Control), func(name ast.Name) bool { return load.BesideControl(control.Name, name) == path })
}

func (c *Cache) listedBy(loader load.Loader, control *File) *Family {
	f := familyOf(control)
	seen := map[string]bool{control.Name: true}
	for i, name := range Listed(control.Control) {
		path, kind := load.BesideControl(control.Name, name), FirstSet
		if i == 0 {
			kind = Alphabet
		}
		if seen[path] {
			continue
		}
		seen[path], f.Paths = true, append(f.Paths, path)
		if file := c.read(loader, path, kind); file != nil {
			f.Files = append(f.Files, file)
		}
	}
	return f
}
