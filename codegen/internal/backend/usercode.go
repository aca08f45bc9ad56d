package backend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/parser/ast"
)

// CheckLanguage refuses, with one error, a grammar whose code is plainly not Go.
func CheckLanguage(g *ast.Grammar) (diags diag.List) {
	if at := g.ForeignMark(); at.IsValid() {
		diags.Errorf(at, "not-go", "the code in this grammar is not Go").
			Fixf("rewrite its code blocks and actions in Go; weft explain, graph and trace read it as it is")
	}
	return diags
}

// ParseCode parses the Go of a grammar that is outside its rules.
func ParseCode(g *ast.Grammar, diags *diag.List) []*action.Block {
	blocks, faults := action.ParseBlocks(g.Prologue...)
	diags.Merge(faults)
	if g.Epilogue.IsValid() {
		epilogue, faults := action.ParseBlocks(g.Epilogue)
		diags.Merge(faults)
		blocks = append(blocks, epilogue...)
	}
	return blocks
}

// ChoosePackage takes the package that the blocks name, which must be one, or else the default.
func ChoosePackage(f *emit.File, blocks []*action.Block, diags *diag.List) {
	var named diag.Span
	for _, b := range blocks {
		switch {
		case !b.Package.IsValid():
		case !named.IsValid():
			named, f.Head = b.Package, b.Head()
		case b.Package.Text() != named.Text():
			diags.Errorf(b.Package, "package-mismatch", "package %s is not the package that is named elsewhere", b.Package.Text()).
				Notef(named, "package %s is named here", named.Text()).
				Fixf("name one package: all the code goes into one file")
		}
	}
	f.Package = cmp.Or(named.Text(), f.Folder.Package, "main")
	diags.Merge(gosrc.CheckPackage(f.Package, named))
}

// CheckDirectives refuses those of Bison's directives that ask for something a Go parser
// does not do, and reports whether one asks for verbose errors.
func CheckDirectives(g *ast.Grammar, command string, diags *diag.List, alsoHonoured ...string) (verbose bool) {
	for _, d := range g.Directives {
		words := []string{strings.ReplaceAll(d.Name.Text, "_", "-")}
		for _, argument := range d.Arguments {
			words = append(words, strings.Trim(argument.Text, `"{} `))
		}
		name := words[0]
		if name == "%define" && len(words) > 1 {
			name += " " + words[1]
		}
		switch strings.Join(words, " ") {
		case "%error-verbose", "%define parse.error verbose", "%define parse.error detailed":
			verbose = true
		case "%define parse.error simple", "%define lr.type lalr", "%define lr.type ielr":
		default:
			switch name {
			case "%require", "%verbose", "%debug", "%token-table", "%pure-parser", "%define api.pure", "%define parse.trace":
				// These hold of every parser that weft generates.
			default:
				if !slices.Contains(alsoHonoured, name) {
					diags.Errorf(d.Name.Span, "unsupported", "%s cannot honour %s", command, name).Fixf("remove it")
				}
			}
		}
	}
	return verbose
}
