package gocode

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/internal/leaf/source"
)

// importerPath stands for that of each package that imports the generated one.
const importerPath = "an importer"

// A module holds the trees of the generated package, and of the packages that import it.
type module struct {
	home, importPath string // of the first
	own              []*ast.File
	importers        [][]*ast.File
}

// readModule adds to the generated files those that people wrote, and finds the suspects in them.
func (f *follower) readModule(outputs []pipeline.Output, generated []*ast.File) module {
	home, name := filepath.Dir(outputs[0].Path), generated[0].Name.Name
	importPath, importers := f.importersOf(home)
	own, others := generated, [][]*ast.File(nil)
	for _, folder := range append([]string{home}, importers...) {
		byPackage := map[string][]*ast.File{}
		for _, file := range f.writtenIn(folder) {
			switch declared := gosrc.DeclaredPackage(file.Text); {
			case slices.ContainsFunc(outputs, func(out pipeline.Output) bool { return out.Path == file.Name }):
			case folder == home && declared == name:
				own = append(own, f.read(file, true))
			default:
				byPackage[declared] = append(byPackage[declared], f.read(file, imports(file, importPath)))
			}
		}
		for _, trees := range byPackage {
			others = append(others, trees)
		}
	}
	return module{home, importPath, own, others}
}

// check finds the types in a module. Files for all systems and tags are taken together, so errors are to be expected.
func (f *follower) check(m module, compiled types.Importer) {
	f.info = &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	known := packages{map[string]*types.Package{}, compiled}
	check := func(path string, trees ...*ast.File) *types.Package {
		config := types.Config{Importer: known, FakeImportC: true, Error: func(error) {}}
		known.checked[path], _ = config.Check(path, f.fset, trees, f.info)
		return known.checked[path]
	}
	for _, tree := range slices.Concat(m.own, slices.Concat(m.importers...)) {
		f.dropIdleBodies(tree)
	}
	if compiled == nil { // the accessors of trees return these
		iterators, _ := parser.ParseFile(f.fset, "", "package iter; type Seq[V any] func(func(V) bool); type Seq2[K, V any] func(func(K, V) bool)", 0)
		check("iter", iterators)
	}
	f.generated = check(m.importPath, m.own...)
	for _, trees := range m.importers {
		check(importerPath, trees...)
	}
}

// dropIdleBodies spares the checker the functions that have no old or new name, which is nearly all that is generated.
func (f *follower) dropIdleBodies(tree *ast.File) {
	newNames := slices.Collect(maps.Values(f.becomes))
	hasName := func(body *ast.BlockStmt) bool {
		for node := range ast.Preorder(body) {
			if name, ok := node.(*ast.Ident); ok && (f.isSuspect(name.Name) || slices.Contains(newNames, name.Name)) {
				return true
			}
		}
		return false
	}
	for _, d := range tree.Decls {
		if function, ok := d.(*ast.FuncDecl); ok && function.Body != nil && !hasName(function.Body) {
			function.Body = nil
		}
	}
}

// read parses a file, and adds its suspects. If it does not see the generated package, it can have only fields and methods of that.
func (f *follower) read(file *diag.File, seesPackage bool) *ast.File {
	tree, err := parser.ParseFile(f.fset, file.Name, file.Text, parser.SkipObjectResolution)
	if err != nil {
		for name := range Identifiers(file.Span(0, len(file.Text))) {
			f.suspects = append(f.suspects, suspect{Span: name})
		}
		return tree
	}
	for _, node := range f.suspectsIn(tree) {
		if start := int(node.Pos() - tree.FileStart); seesPackage || f.parents[node] != nil {
			f.suspects = append(f.suspects, suspect{file.Span(start, start+len(node.Name)), []*ast.Ident{node}})
		}
	}
	return tree
}

// writtenIn returns the Go files of a folder that no tool wrote.
func (l Language) writtenIn(folder string) (files []*diag.File) {
	entries, _ := os.ReadDir(folder) // an unsaved file may have no folder
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || source.IsIgnoredByGo(entry.Name()) {
			continue
		}
		file, _ := l.Loader.Read(filepath.Join(folder, entry.Name()), diag.Span{}) // the compiler reports it
		if file == nil {
			continue
		}
		head, _ := parser.ParseFile(token.NewFileSet(), "", file.Text, parser.PackageClauseOnly|parser.ParseComments)
		if !ast.IsGenerated(head) {
			files = append(files, file)
		}
	}
	return files
}

func imports(file *diag.File, importPath string) bool {
	return importPath != "" && strings.Contains(file.Text, strconv.Quote(importPath))
}

// importersOf returns the import path of a folder, and the other folders of its module that import it.
func (l Language) importersOf(home string) (importPath string, folders []string) {
	root, module := l.moduleOf(home)
	if module == "" {
		return "", nil
	}
	relative, _ := filepath.Rel(root, home) // it lies below
	importPath = path.Join(module, filepath.ToSlash(relative))
	for folder, err := range source.GoFolders(root) {
		if err == nil && folder != home && slices.ContainsFunc(l.writtenIn(folder), func(file *diag.File) bool { return imports(file, importPath) }) {
			folders = append(folders, folder)
		}
	}
	return importPath, folders
}

// moduleOf returns the folder and the path of the module that holds a folder, if there is one.
func (l Language) moduleOf(folder string) (root, module string) {
	for root = folder; ; root = filepath.Dir(root) {
		if file, _ := l.Loader.Read(filepath.Join(root, "go.mod"), diag.Span{}); file != nil {
			if line := regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`).FindStringSubmatch(file.Text); line != nil {
				module = line[1]
			}
			return root, module
		}
		if root == filepath.Dir(root) {
			return "", ""
		}
	}
}
