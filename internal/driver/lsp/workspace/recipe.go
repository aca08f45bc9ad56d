package workspace

import (
	"cmp"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/flags"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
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

// generateWord matches a word of a go:generate line, which may be a string of Go.
var generateWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`) })

// recipesIn reads those in the Go files of a folder.
func (c *Cache) recipesIn(loader load.Loader, folder string) (recipes []recipe) {
	for _, path := range filesIn(folder, ".go") {
		for _, words := range c.commandsIn(loader, path) {
			if r, ok := readRecipe(loader, folder, words); ok {
				recipes = append(recipes, r)
			}
		}
	}
	return recipes
}

// commandsIn reads a Go file only if it has changed, since this is asked at each key and generated files are large.
func (c *Cache) commandsIn(loader load.Loader, path string) [][]string {
	stamp := StampOf(path)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.commands[path].Stamp != stamp {
		known := stampedCommands{Stamp: stamp}
		if file, _ := loader.Read(path, diag.Span{}); file != nil { // one that cannot be read has none
			known.words = slices.Collect(generateCommands(file))
		}
		if c.commands == nil {
			c.commands = map[string]stampedCommands{}
		}
		c.commands[path] = known
	}
	return c.commands[path].words
}

type stampedCommands struct {
	Stamp
	words [][]string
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

// generateCommands yields the words of each command that go generate would run for a file.
func generateCommands(file *diag.File) iter.Seq[[]string] {
	known := map[string]string{"GOFILE": filepath.Base(file.Name), "GOPACKAGE": gosrc.DeclaredPackage(file.Text), "DOLLAR": "$"}
	variable := func(name string) string { return cmp.Or(known[name], os.Getenv(name)) }
	return func(yield func([]string) bool) {
		shorthands := map[string][]string{}
		for line := range strings.Lines(file.Text) {
			if !strings.HasPrefix(line, "//go:generate ") && !strings.HasPrefix(line, "//go:generate\t") {
				continue
			}
			words := generateWord().FindAllString(line, -1)[1:]
			for i, word := range words {
				if unquoted, err := strconv.Unquote(word); err == nil && word[0] == '"' {
					word = unquoted
				}
				words[i] = os.Expand(word, variable)
			}
			if len(words) > 0 && shorthands[words[0]] != nil {
				words = slices.Concat(shorthands[words[0]], words[1:])
			}
			if len(words) > 2 && words[0] == "-command" {
				shorthands[words[1]] = words[2:]
			} else if !yield(words) {
				return
			}
		}
	}
}

// callIn finds the program among some words, which may start with the likes of "go tool" or "go run".
func callIn(words []string) (command string, args []string) {
	for i, word := range words {
		name, _, _ := strings.Cut(path.Base(word), "@")
		switch {
		case name == "goyacc":
			return "yacc", words[i+1:]
		case name == "weft" && i+1 < len(words) && word[0] != '-':
			// The flags that all commands share may come before the command.
			args = words[i+1:]
			if at := slices.IndexFunc(args, func(arg string) bool { return arg == "build" || arg == "yacc" || arg == "lex" }); at >= 0 {
				return args[at], slices.Concat(args[:at], args[at+1:])
			}
		}
	}
	return "", nil
}

func readRecipe(loader load.Loader, folder string, words []string) (r recipe, ok bool) {
	var inputs []string
	if inputs, r.options, ok = flags.Parse(callIn(words)); !ok {
		return r, false
	}
	resolve := func(path *string) {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(folder, filepath.FromSlash(*path))
		}
	}
	switch o := r.options; {
	case o.Yacc != nil:
		resolve(&o.Yacc.Output)
	case o.Lex != nil:
		resolve(&o.Lex.Output)
	default:
		if len(inputs) == 0 {
			inputs = []string{"."}
		}
		resolve(&o.Build.Output)
	}
	for i := range inputs {
		resolve(&inputs[i])
		paths := inputs[i : i+1]
		if load.IsFolder(inputs[i]) {
			paths, _ = loader.FilesIn(inputs[i])
		}
		r.paths = append(r.paths, paths...)
	}
	if build := r.options.Build; build != nil && build.Output == "" {
		build.Output = pipeline.BuildOutput(inputs)
	}
	slices.Sort(r.paths)
	r.paths = slices.Compact(r.paths)
	return r, true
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
