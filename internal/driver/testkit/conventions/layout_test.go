package conventions_test

import (
	"go/ast"
	"go/doc"
	"path"
	"slices"
	"strings"
	"testing"
)

// layerOf names the layer that a folder belongs to.
func layerOf(dir string) string {
	top, _, _ := strings.Cut(dir, "/")
	switch {
	case strings.HasPrefix(dir, "internal/driver/cmd/") || strings.HasPrefix(dir, "internal/driver/bench") || strings.HasSuffix(dir, "index") && strings.Contains(dir, "/bundle/"):
		return "tools"
	case strings.HasPrefix(dir, "internal/driver/testkit/"):
		return "test support"
	case dir == "internal/driver/load":
		return "loader"
	case dir == "." || dir == "internal/driver/pipeline" || dir == "internal/driver/flags":
		return "pipelines"
	case strings.HasPrefix(dir, "internal/driver/importer"):
		return "importers"
	case strings.HasPrefix(dir, "internal/driver/lsp"):
		return "server"
	case top == "diag" || top == "internal" || dir == "parser/ast":
		return "leaves"
	}
	return top
}

// TestImportsFlowOneWay holds each layer to those below it. Tests, and what serves only them or the build, may import anything.
func TestImportsFlowOneWay(t *testing.T) {
	below := map[string][]string{
		"grammars":  {},
		"examples":  {}, // generated code needs nothing of ours
		"rt":        {},
		"leaves":    {"rt"}, // for its index of lines
		"lexer":     {"leaves", "rt"},
		"parser":    {"leaves"},
		"closure":   {"leaves", "lexer", "rt"},
		"codegen":   {"leaves", "rt", "lexer", "closure"},
		"explain":   {"leaves", "rt", "lexer", "closure", "parser"}, // it reads a grammar again to test a fix
		"loader":    {"leaves", "rt", "lexer", "closure", "parser"},
		"pipelines": {"leaves", "rt", "loader", "lexer", "closure", "parser", "codegen", "explain"},
		"server":    {"leaves", "rt", "loader", "lexer", "closure", "parser", "explain", "pipelines"},
		"cmd":       {"leaves", "rt", "loader", "lexer", "closure", "parser", "codegen", "explain", "pipelines", "server", "importers"},
		"importers": {"leaves", "rt", "loader", "lexer", "pipelines"},
	}
	// The stages take values and give values, so they reach neither the system nor the packages that do.
	inputOutput := []string{"os", "os/exec", "net", "internal/leaf/source", "internal/leaf/output"}

	for _, file := range goFiles(t) {
		layer := layerOf(file.dir)
		if file.isTest || layer == "tools" || layer == "test support" {
			continue
		}
		allowed, known := below[layer]
		if !known {
			t.Errorf("%s is in no layer", file.name)
		}
		for _, spec := range file.Imports {
			imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/weft-lr/weft")
			if isOurs {
				imported = path.Clean("./" + imported)
			}
			if other := layerOf(imported); isOurs && other != layer && !slices.Contains(allowed, other) {
				t.Errorf("%s imports %s, but %s may not import %s", file.name, imported, layer, other)
			}
			if slices.Contains([]string{"lexer", "parser", "closure", "codegen", "explain"}, layer) && slices.Contains(inputOutput, imported) {
				t.Errorf("%s imports %s, but %s does no input or output", file.name, imported, layer)
			}
		}
	}
}

func TestEachPackageHasOneDocComment(t *testing.T) {
	comments := map[string]int{}
	for _, file := range goFiles(t) {
		start := "Package " + file.Name.Name + " "
		if file.Name.Name == "main" {
			start = path.Base(file.dir) + " "
		}
		comments[file.dir] += 0
		if !file.isTest && strings.HasPrefix(strings.ToLower(file.Doc.Text()), strings.ToLower(start)) {
			comments[file.dir]++
		}
	}
	for dir, n := range comments {
		if n != 1 {
			t.Errorf("%s has %d doc comments that start with its name", dir, n)
		}
	}
}

// TestEachStageHasAnExample asks for one that runs, in each public package and for each pipeline.
func TestEachStageHasAnExample(t *testing.T) {
	has, wanted := map[string]bool{}, map[string]bool{}
	for _, file := range goFiles(t) {
		for _, example := range doc.Examples(file.File) {
			if file.isTest && example.Output != "" {
				has[file.dir], has[file.dir+"/"+example.Name] = true, true
			}
		}
		switch layer := layerOf(file.dir); {
		case file.isTest, strings.Contains(file.dir, "internal"), file.dir == "lexer/bytecode": // only a form that two stages share
		case layer == "pipelines":
			for _, decl := range file.Decls {
				if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.IsExported() {
					wanted["./"+f.Name.Name] = true
				}
			}
		case slices.Contains([]string{"lexer", "parser", "closure", "codegen", "explain"}, layer):
			wanted[file.dir] = true
		}
	}
	for name := range wanted {
		if !has[name] {
			t.Errorf("%s has no Example with an output", name)
		}
	}
}
