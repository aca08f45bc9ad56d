package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
)

// A recipe is a go:generate line for weft build, yacc or lex, or for goyacc. It is the only place
// that gives the prefix of generated names, and the files that a language borrows from other folders.
type recipe struct {
	paths   []string
	options pipeline.GoOptions
}

func (r recipe) takesAny(paths []string) bool {
	return slices.ContainsFunc(r.paths, func(path string) bool { return slices.Contains(paths, path) })
}

// recipesIn reads those in the Go files of a folder.
func (c *Cache) recipesIn(loader load.Loader, folder string) (recipes []recipe) {
	for _, path := range filesIn(folder, ".go") {
		for _, call := range c.callsIn(loader, path) {
			if call.Err == nil {
				recipes = append(recipes, recipeOf(loader, call))
			}
		}
	}
	return recipes
}

// callsIn reads a Go file only if it has changed, since this is asked at each key and generated files are large.
func (c *Cache) callsIn(loader load.Loader, path string) []flags.Call {
	stamp := StampOf(path)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls[path].Stamp != stamp {
		known := stampedCalls{Stamp: stamp}
		if file, _ := loader.Read(path, diag.Span{}); file != nil { // one that cannot be read has none
			known.calls = flags.CallsIn(file)
		}
		if c.calls == nil {
			c.calls = map[string]stampedCalls{}
		}
		c.calls[path] = known
	}
	return c.calls[path].calls
}

type stampedCalls struct {
	Stamp
	calls []flags.Call
}

// A Stamp changes when its file does. It is zero if there is none.
type Stamp struct{ size, time int64 }

// StampOf returns that of a file on disk.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}

func recipeOf(loader load.Loader, call flags.Call) recipe {
	r := recipe{options: call.GoOptions}
	for _, input := range call.Paths {
		paths := []string{input}
		if load.IsFolder(input) {
			paths, _ = loader.FilesIn(input)
		}
		r.paths = append(r.paths, paths...)
	}
	slices.Sort(r.paths)
	r.paths = slices.Compact(r.paths)
	return r
}

// built returns the families of the recipes for weft build that take any of some files.
func (c *Cache) built(loader load.Loader, recipes []recipe, paths ...string) (families []*Family) {
	for _, r := range recipes {
		if r.options.Build == nil || !r.takesAny(paths) {
			continue
		}
		f := &Family{Paths: r.paths, Options: r.options}
		for _, path := range r.paths {
			if file := c.read(loader, path, kindByName(path)); file != nil {
				f.Files = append(f.Files, file)
			}
		}
		families = append(families, f)
	}
	return families
}

// WithKin adds to a family the languages that share a file with it, and those that share one with these, since a
// renaming must reach them all. It looks in the folder of each file, in the one above that, and in those beside it.
func (c *Cache) WithKin(loader load.Loader, family *Family) *Family {
	if !slices.ContainsFunc(family.Files, func(f *File) bool { return f.Grammar != nil && hasThreads(f.Grammar) }) {
		return family
	}
	whole := familyOf(family.Files...)
	add := func(families ...*Family) {
		for _, f := range families {
			if !slices.ContainsFunc(whole.Languages, func(known *Family) bool { return slices.Equal(known.Paths, f.Paths) && known.output() == f.output() }) {
				whole.Languages = append(whole.Languages, f)
			}
			for _, file := range f.Files {
				if whole.File(file.Name) == nil {
					whole.Files, whole.Paths = append(whole.Files, file), append(whole.Paths, file.Name)
				}
			}
		}
	}
	for known := 0; known < len(whole.Files); {
		var folders []string
		for _, file := range whole.Files[known:] {
			add(c.language(loader, file))
			above := filepath.Dir(filepath.Dir(file.Name))
			folders = append(append(folders, above), filesIn(above, "")...)
			known++
		}
		slices.Sort(folders)
		for _, folder := range slices.Compact(folders) {
			if grammars, _ := loader.FilesIn(folder); grammars != nil {
				add(c.built(loader, c.recipesIn(loader, folder), whole.Paths...)...)
			}
		}
	}
	return whole
}

func (f *Family) output() string {
	if f.Options.Build == nil {
		return ""
	}
	return f.Options.Build.Output
}

// filesIn lists what a folder has with an extension. One that cannot be listed has nothing.
func filesIn(folder, extension string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasSuffix(strings.ToLower(entry.Name()), extension) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
