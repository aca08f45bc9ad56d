package pipeline

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// keptAt returns the path that an output is made for. One that goes to a stream is taken to end up under its usual name.
func keptAt(path, usualName string) string {
	if output.IsStream(path) {
		return usualName
	}
	return path
}

// folderOf describes the folder of the Go file at path, for a generator.
func (r *Result) folderOf(path string) codegen.Folder {
	folder := codegen.Folder{Package: packageAt(path), Paths: map[string]string{}}
	dir := source.Absolute(filepath.Dir(path))
	for _, input := range r.Inputs {
		// On another drive there is no relative path.
		if relative, err := filepath.Rel(dir, source.Absolute(input)); err == nil {
			folder.Paths[input] = filepath.ToSlash(relative)
		}
	}
	return folder
}

// neighboursOf returns the texts of the Go files beside the one at path that mention a prefix, and that no tool wrote.
func neighboursOf(path, prefix string) (texts []string) {
	dir, self := filepath.Split(source.Absolute(path))
	entries, _ := os.ReadDir(dir) // the folder may not exist yet
	for _, entry := range entries {
		if entry.Name() == self || !entry.Type().IsRegular() {
			continue
		}
		if _, weight := weigh(dir, entry.Name()); weight == noEvidence || weight == generatedFile {
			continue
		}
		// The compiler will report a file that cannot be read.
		if file, _ := source.Read(filepath.Join(dir, entry.Name()), diag.Span{}); file != nil && strings.Contains(file.Text, prefix) {
			texts = append(texts, file.Text)
		}
	}
	return texts
}

// declaredBeside returns the names that the other files of a package declare, beside the one at path.
func declaredBeside(path, pkg string) map[string]bool {
	declared := map[string]bool{}
	dir, self := filepath.Split(source.Absolute(path))
	entries, _ := os.ReadDir(dir) // the folder may not exist yet
	for _, entry := range entries {
		if entry.Name() == self || !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		// The compiler will report a file with errors.
		if file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution); file != nil && file.Name.Name == pkg {
			for _, name := range gosrc.Declared(file) {
				declared[name.Name] = true
			}
		}
	}
	return declared
}

// packageAt returns the package that the go command would build in the folder of the Go file at path.
// If the folder has none, that is $GOPACKAGE or else the folder's name, made into an identifier.
func packageAt(path string) string {
	dir, self := filepath.Split(source.Absolute(path))
	// go generate sets both variables, and they speak only of the file that has the directive.
	named, isGenerating := os.Getenv("GOPACKAGE"), os.Getenv("GOFILE") != ""
	if strings.HasSuffix(self, "_test.go") && strings.HasSuffix(named, "_test") && filepath.Clean(dir) == source.Absolute(".") {
		return named
	}
	if name := packageIn(dir, self); name != "" {
		return name
	}
	if named != "" && !isGenerating {
		return named
	}
	name := strings.ToLower(strings.ReplaceAll(gosrc.Identifier(filepath.Base(dir)), "_", ""))
	if !gosrc.IsPackageName(name) {
		name = "pkg" + name
	}
	return name
}

// An evidence says how well a Go file shows the package of its folder.
type evidence int

const (
	noEvidence    evidence = iota // a program that is kept out of the package, as generators are
	leftOutFile                   // its constraints ask for another system or other tags
	generatedFile                 // its package may have been a guess
	testFile
	sourceFile
)

// packageIn returns the package of the Go files in a folder other than self, or "" if they show none.
func packageIn(dir, self string) (name string) {
	entries, _ := os.ReadDir(dir) // the folder may not exist yet
	best := noEvidence
	for _, entry := range entries {
		if entry.Name() == self || best == sourceFile {
			continue
		}
		if declared, weight := weigh(dir, entry.Name()); weight > best {
			name, best = declared, weight
		}
	}
	return name
}

// weigh returns the package that a file speaks for.
func weigh(dir, base string) (string, evidence) {
	if filepath.Ext(base) != ".go" || base[0] == '.' || base[0] == '_' {
		return "", noEvidence
	}
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, base), nil, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		return "", noEvidence
	}
	name, isTest := file.Name.Name, strings.HasSuffix(base, "_test.go")
	if isTest {
		name = strings.TrimSuffix(name, "_test")
	}
	isBuilt, _ := build.Default.MatchFile(dir, base) // a constraint that does not parse leaves the file out
	switch {
	case name == "documentation", !isBuilt && name == "main": // the go command ignores the first
		return "", noEvidence
	case !isBuilt:
		return name, leftOutFile
	case ast.IsGenerated(file):
		return name, generatedFile
	case isTest:
		return name, testFile
	}
	return name, sourceFile
}
