package index

import (
	goast "go/ast"
	"go/parser"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/gocode"
	"github.com/weft-lr/weft/parser/ast"
)

// addCode notes the blocks of code outside the rules, and the fields of a %union.
func (g *grammar) addCode() {
	for _, block := range slices.Concat([]diag.Span{g.Union, g.Struct, g.Epilogue}, g.Prologue, g.Params) {
		if scope := (Scope{Span: block, IsCode: true}); block.IsValid() && !slices.Contains(g.scopes[g.File], scope) {
			g.scopes[g.File] = append(g.scopes[g.File], scope)
		}
	}
	if !g.Family.IsForGoyacc() {
		return
	}
	g.addMembers(g.Union)
	g.addMembers(g.Struct)
	for _, name := range g.IdentifiersIn(g.File) {
		if token := g.byKey[key{kind: Token, name: name.Text()}]; token != nil && !token.IsBuiltIn() && !isSelected(name) {
			g.mention(name, token, Resembles)
		}
	}
}

func isSelected(name diag.Span) bool { return strings.HasSuffix(name.File.Text[:name.Start], ".") }

func (g *grammar) addMembers(fields diag.Span) {
	const keyword = "struct"
	tree, _ := parser.ParseExpr(keyword + fields.Text()) // what is half typed has some fields too
	union, ok := tree.(*goast.StructType)
	if !ok {
		return
	}
	for _, field := range union.Fields.List {
		for _, name := range field.Names {
			g.mention(inside(fields, int(name.Pos()-union.Pos())-len(keyword), name.Name), g.member(name.Name), Defines)
		}
	}
}

func (g *grammar) member(name string) *Symbol { return g.symbol(Member, name, g.File.Span(0, 0)) }

// addTag indexes what stands between < and >. Under yacc it starts with a field of the %union, and otherwise it is a type.
func (g *grammar) addTag(tag ast.Name) {
	for name := range gocode.Identifiers(tag.Span) {
		if g.Family.IsForGoyacc() || g.Union.IsValid() {
			g.mention(name, g.member(name.Text()), Uses)
		}
		break
	}
}

// Code returns the actions and other blocks of code in a file.
func (x *Index) Code(file *diag.File) (blocks []diag.Span) {
	for _, scope := range x.scopes[file] {
		if scope.IsCode {
			blocks = append(blocks, scope.Span)
		}
	}
	return blocks
}

// IdentifiersIn returns those in the code of a file that are the code's own: no $name, and no field that a %union declares.
func (x *Index) IdentifiersIn(file *diag.File) (names []diag.Span) {
	isIndexed := map[int]bool{}
	for _, m := range x.mentions[file] {
		isIndexed[m.Span.Start] = isIndexed[m.Span.Start] || m.Role != Resembles
	}
	for _, block := range x.Code(file) {
		for name := range gocode.Identifiers(block) {
			if before := file.Text[:name.Start]; !isIndexed[name.Start] && !strings.HasSuffix(before, "$") && !strings.HasSuffix(before, "@") {
				names = append(names, name)
			}
		}
	}
	return names
}
