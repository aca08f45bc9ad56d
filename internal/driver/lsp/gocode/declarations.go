package gocode

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A declaration is a name that generated code declares outside its functions.
type declaration struct {
	*ast.Ident
	owner string // the type whose field or method it is, if any
}

// gone is the new name of a field or method that is no longer generated, such as an accessor that several kinds of node had shared.
const gone = "-"

// fold returns what a name in a grammar has in common with the names of Go that are made from it.
func fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(gosrc.Identifier(name), "_", ""))
}

// declarationsIn returns those that the renaming could touch, in their order.
func (r Renaming) declarationsIn(trees []*ast.File) (all []declaration) {
	add := func(owner string, names ...*ast.Ident) {
		for _, name := range names {
			if strings.Contains(fold(name.Name), fold(r.Old)) || strings.Contains(fold(name.Name), fold(r.New)) {
				all = append(all, declaration{name, owner})
			}
		}
	}
	for _, tree := range trees {
		var lastType string
		ast.Inspect(tree, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				owner := ""
				if node.Recv.NumFields() > 0 {
					owner = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*")
				}
				add(owner, node.Name)
				return false
			case *ast.ValueSpec:
				add("", node.Names...)
				return false
			case *ast.TypeSpec:
				add("", node.Name)
				lastType = node.Name.Name
			case *ast.Field:
				add(lastType, node.Names...)
			}
			return true
		})
	}
	return all
}

// newNames returns what becomes of each declaration. Those of one owner keep their order. It reports false if the renaming does not explain the difference.
func (r Renaming) newNames(before, after []declaration) (names []string, ok bool) {
	was, is := namesByOwner(before), namesByOwner(after)
	if !slices.EqualFunc(was[""], is[""], r.explains) {
		return nil, false
	}
	topLevel, paired := map[string]string{}, map[string]int{}
	for i, name := range was[""] {
		topLevel[name] = is[""][i]
	}
	for _, d := range before {
		switch members := is[cmp.Or(topLevel[d.owner], d.owner)]; {
		case slices.EqualFunc(was[d.owner], members, r.explains):
			names = append(names, members[paired[d.owner]])
			paired[d.owner]++
		case slices.Contains(members, d.Name):
			names = append(names, d.Name)
		default:
			names = append(names, gone)
		}
	}
	return names, true
}

func namesByOwner(declarations []declaration) map[string][]string {
	names := map[string][]string{}
	for _, d := range declarations {
		names[d.owner] = append(names[d.owner], d.Name)
	}
	return names
}

// explains reports whether the renaming is all that sets two generated names apart.
func (r Renaming) explains(before, after string) bool {
	was, is := fold(before), fold(after)
	return was == is || strings.Contains(was, fold(r.Old)) && strings.Contains(is, fold(r.New))
}
