package workspace

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
)

// A recipe is a go:generate line for weft build. It is the only place that says which files a language borrows from other folders.
type recipe struct {
	paths  []string
	prefix string
}

var buildLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^//go:generate\s(?:.*[\s/])?weft(?:@\S+)?\s+build(\s.*)?$`)
})

// argument matches one of a go:generate line, which may be in double quotes.
var argument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\S+`) })

// recipesIn reads those in the Go files of a folder.
func recipesIn(loader load.Loader, folder string) (recipes []recipe) {
	for _, path := range filesIn(folder, ".go") {
		file, _ := loader.Read(path, diag.Span{}) // one that cannot be read has none
		if file == nil || !strings.Contains(file.Text, "//go:generate") {
			continue
		}
		for line := range strings.SplitSeq(file.Text, "\n") {
			if match := buildLine().FindStringSubmatch(line); match != nil {
				recipes = append(recipes, readRecipe(loader, folder, argument().FindAllString(match[1], -1)))
			}
		}
	}
	return recipes
}

func readRecipe(loader load.Loader, folder string, arguments []string) (r recipe) {
	var inputs []string
	for i := 0; i < len(arguments); i++ {
		word := strings.Trim(arguments[i], `"`)
		flag, value, hasValue := strings.Cut(word, "=")
		if !hasValue && i+1 < len(arguments) && slices.Contains([]string{"-p", "--prefix", "-o", "--output", "--diagnostics"}, flag) {
			i++
			value = strings.Trim(arguments[i], `"`)
		}
		if flag == "-p" || flag == "--prefix" {
			r.prefix = value
		} else if !strings.HasPrefix(word, "-") {
			inputs = append(inputs, word)
		}
	}
	if inputs == nil {
		inputs = []string{"."}
	}
	for _, input := range inputs {
		paths := []string{filepath.Join(folder, filepath.FromSlash(input))}
		if load.IsFolder(paths[0]) {
			paths, _ = loader.FilesIn(paths[0])
		}
		r.paths = append(r.paths, paths...)
	}
	slices.Sort(r.paths)
	r.paths = slices.Compact(r.paths)
	return r
}

// built returns the families of the recipes in a folder that take any of some files.
func (c *Cache) built(loader load.Loader, folder string, paths ...string) (families []*Family) {
	for _, r := range recipesIn(loader, folder) {
		if !slices.ContainsFunc(r.paths, func(path string) bool { return slices.Contains(paths, path) }) {
			continue
		}
		f := &Family{Paths: r.paths, Prefix: r.prefix}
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
				add(c.built(loader, folder, whole.Paths...)...)
			}
		}
	}
	return whole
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
