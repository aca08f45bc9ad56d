package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/parser/ast"
)

// A Family is the files that share their names: the grammars of a language and its token
// spec, or a control file and then those that it names.
type Family struct {
	Files []*File
	Paths []string // of the files, and of those that are named but cannot be read

	Options pipeline.GoOptions // from go:generate lines, with absolute paths

	Languages []*Family // those that [Cache.WithKin] has joined into this one, if any
}

// File returns the member at path, or nil.
func (f *Family) File(path string) *File {
	if i := slices.IndexFunc(f.Files, func(file *File) bool { return file.Name == path }); i >= 0 {
		return f.Files[i]
	}
	return nil
}

// IsForGoyacc reports whether the family is a grammar for goyacc or weft yacc, perhaps with a token spec.
func (f *Family) IsForGoyacc() bool {
	return f.Options.Yacc != nil || slices.ContainsFunc(f.Files, func(file *File) bool { return file.Grammar != nil && file.Grammar.IsForGoyacc() })
}

// IsForFlex reports whether the family is a lex file with code, which no go:generate line gives to weft.
func (f *Family) IsForFlex() bool {
	return len(f.Files) == 1 && f.Options == pipeline.GoOptions{} && isForFlex(f.Files[0])
}

// Review takes the first step of checking grammars and their token spec.
func (f *Family) Review(loader load.Loader) *pipeline.Review {
	var grammars []*ast.Grammar
	var spec string
	for _, file := range f.Files {
		if file.Kind == Grammar {
			grammars = append(grammars, file.Grammar)
		} else {
			spec = file.Name
		}
	}
	return pipeline.NewReview(loader, grammars, spec, f.Options)
}

func familyOf(files ...*File) *Family {
	f := &Family{Files: files}
	for _, file := range files {
		f.Paths = append(f.Paths, file.Name)
	}
	return f
}

// FamilyOf returns the family of the file at a clean, absolute path, or nil if that cannot be read.
// Unless its extension says otherwise, the file is taken for a grammar.
func (c *Cache) FamilyOf(loader load.Loader, path string) *Family {
	text, _ := loader.Read(path, diag.Span{})
	switch {
	case text == nil:
		return nil
	case load.IsLanguageFile(path):
		return c.language(loader, c.parse(text, kindByName(path)))
	case load.HasExtension(path, linkerExtension) || linkerKind(text.Text) != FirstSet:
		return c.linkSet(loader, text)
	}
	return familyOf(c.parse(text, Grammar))
}

// Alone returns a file as a family of one, or nil if it cannot be read.
func (c *Cache) Alone(loader load.Loader, path string) *Family {
	text, _ := loader.Read(path, diag.Span{})
	switch {
	case text == nil:
		return nil
	case load.HasExtension(path, linkerExtension):
		return familyOf(c.parse(text, linkerKind(text.Text)))
	}
	return familyOf(c.parse(text, kindByName(path)))
}

// IsOurs reports whether a path has the extension of one of weft's languages.
func IsOurs(path string) bool {
	return load.IsLanguageFile(path) || load.HasExtension(path, linkerExtension)
}

func kindByName(path string) Kind {
	if load.IsTokenSpec(path) {
		return TokenSpec
	}
	return Grammar
}

// A unit is grammars that are known to belong together: all those of a folder that are or call threads, or any other one.
type unit []*File

// language finds the family of a grammar or a token spec, by the go:generate lines of its folder or else by what the files there say.
func (c *Cache) language(loader load.Loader, file *File) *Family {
	recipes := c.recipesIn(loader, filepath.Dir(file.Name))
	if file.Kind == TokenSpec || !file.Grammar.IsForGoyacc() {
		if families := c.built(loader, recipes, file.Name); families != nil {
			return families[0]
		}
	}
	family := c.guess(loader, file)
	for folder := filepath.Dir(file.Name); liesInModule(folder); {
		folder = filepath.Dir(folder)
		recipes = append(recipes, c.recipesIn(loader, folder)...)
	}
	for _, r := range recipes {
		if r.takesAny(family.Paths) {
			family.Options.Yacc, family.Options.Lex = cmp.Or(family.Options.Yacc, r.options.Yacc), cmp.Or(family.Options.Lex, r.options.Lex)
		}
	}
	return family
}

// liesInModule reports whether a folder is below the root of a Go module.
func liesInModule(folder string) bool {
	for above := folder; above != filepath.Dir(above); above = filepath.Dir(above) {
		if StampOf(filepath.Join(above, "go.mod")) != (Stamp{}) {
			return above != folder
		}
	}
	return false
}

// guess finds a family by what the files of a folder say.
func (c *Cache) guess(loader load.Loader, file *File) *Family {
	paths, _ := loader.FilesIn(filepath.Dir(file.Name)) // an unsaved file may have no folder
	if file.Kind == Grammar && !hasThreads(file.Grammar) && !slices.ContainsFunc(paths, load.IsTokenSpec) {
		return familyOf(file) // which spares reading its neighbours
	}
	units, specs := c.survey(loader, paths)
	for _, spec := range specs {
		var served []*File
		served, units = takeServed(units, spec, len(specs) == 1)
		if f := familyOf(append(served, spec)...); f.File(file.Name) != nil {
			return f
		}
	}
	for _, u := range units {
		if f := familyOf(u...); f.File(file.Name) != nil {
			return f
		}
	}
	return familyOf(file)
}

// survey reads the grammars and token specs of a folder, but for those that are written for C.
func (c *Cache) survey(loader load.Loader, paths []string) (units []unit, specs []*File) {
	var threaded unit
	for _, path := range paths {
		switch f := c.read(loader, path, kindByName(path)); {
		case f == nil:
		case f.Kind == TokenSpec:
			if !isForFlex(f) {
				specs = append(specs, f)
			}
		case hasThreads(f.Grammar):
			threaded = append(threaded, f)
		case !f.Grammar.ForeignMark().IsValid():
			units = append(units, unit{f})
		}
	}
	if threaded != nil {
		units = append(units, threaded)
	}
	return units, specs
}

func hasThreads(g *ast.Grammar) bool { return g.Thread.Text != "" || len(g.Imports) > 0 }

func isForFlex(spec *File) bool {
	return slices.ContainsFunc(spec.Faults, func(d *diag.Diagnostic) bool { return d.Code == "code-in-spec" })
}

// takeServed parts the grammars that a token spec is written for from the other units.
// It serves one grammar for goyacc, or any number for weft build.
func takeServed(units []unit, spec *File, isOnlySpec bool) (served []*File, others []unit) {
	if len(units) == 1 && isOnlySpec {
		return units[0], nil
	}
	const goodFit = 0.5
	fits, best := make([]float64, len(units)), 0
	for i, u := range units {
		fits[i] = u.fit(spec)
		if fits[i] > fits[best] {
			best = i
		}
	}
	isExclusive := len(units) > 0 && (units[best].isForGoyacc() || !isOnlySpec)
	for i, u := range units {
		if fits[i] >= goodFit && (i == best || !isExclusive && !u.isForGoyacc()) {
			served = append(served, u...)
		} else {
			others = append(others, u)
		}
	}
	return served, others
}

func (u unit) isForGoyacc() bool { return len(u) == 1 && u[0].Grammar.IsForGoyacc() }

// fit returns the share of the unit's named tokens that a spec produces, and one more if a grammar has the spec's name.
func (u unit) fit(spec *File) (fit float64) {
	named := map[string]bool{}
	for _, f := range u {
		if stem(f.Name) == stem(spec.Name) {
			fit = 1
		}
		for _, d := range f.Grammar.Declarations {
			for _, symbol := range d.Symbols {
				if d.Kind == ast.DeclareToken && !ast.IsLiteral(symbol.Name.Text) {
					named[symbol.Name.Text] = true
				}
			}
		}
	}
	produced := 0
	for _, token := range spec.Spec.Tokens {
		if named[token.Name] {
			produced++
		}
	}
	return fit + float64(produced)/float64(max(1, len(named)))
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
