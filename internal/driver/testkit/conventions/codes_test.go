package conventions_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// sourceCodes returns each diagnostic code with a file that raises it. A code is the argument for
// a parameter of type diag.Code, and must be a literal unless it only passes such a parameter on.
func sourceCodes(t *testing.T) map[string]string {
	files := slices.DeleteFunc(goFiles(t), func(f goFile) bool {
		// Generated parsers have an Errorf of their own.
		return f.isTest || layerOf(f.dir) == "test support" || layerOf(f.dir) == "examples" || strings.HasSuffix(f.dir, "/engine") || ast.IsGenerated(f.File)
	})
	const position = 1 // after the span, in every function that takes a code
	takers := map[string]bool{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Type.Params.NumFields() > position {
				if params := f.Type.Params.List; len(params) > position && strings.TrimPrefix(types.ExprString(params[position].Type), "diag.") == "Code" {
					takers[f.Name.Name] = true
				}
			}
		}
	}

	codes := map[string]string{}
	for _, file := range files {
		for node := range ast.Preorder(file.File) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) <= position+1 {
				continue
			}
			// A variable called report holds Errorf or Warnf.
			if code, isLiteral := stringOf(call.Args[position]); isLiteral && types.ExprString(call.Fun) == "report" {
				codes[code] = file.name
			}
			method, ok := call.Fun.(*ast.SelectorExpr)
			if ok && takers[method.Sel.Name] && types.ExprString(method.X) != "fmt" && !strings.HasPrefix(file.dir, "rt") { // the run time has errors, not diagnostics
				if code, isLiteral := stringOf(call.Args[position]); isLiteral {
					codes[code] = file.name
				} else if arg := types.ExprString(call.Args[position]); arg != "code" {
					t.Errorf("%s: the code %s is not a literal", file.name, arg)
				}
			}
		}
	}
	return codes
}

func stringOf(node ast.Node) (text string, ok bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

func TestThePageListsEveryCode(t *testing.T) {
	codes, listed := sourceCodes(t), map[string]bool{}
	_, tables, _ := strings.Cut(testenv.ReadFile(t, root, "docs", "diagnostics.md"), "\n## Codes\n")
	for _, cell := range captured(regexp.MustCompile(`(?m)^\| ([^|]*) \|`), tables) {
		for _, code := range captured(regexp.MustCompile("`([^`]*)`"), cell) {
			if listed[code] || codes[code] == "" {
				t.Errorf("docs/diagnostics.md lists %s once too often", code)
			}
			listed[code] = true
		}
	}
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		if !listed[code] {
			t.Errorf("docs/diagnostics.md lacks %s, of %s", code, codes[code])
		}
	}
}
