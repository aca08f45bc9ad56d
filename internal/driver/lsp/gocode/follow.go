package gocode

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// A follower is the state of following a renaming that changes some generated names.
type follower struct {
	Language
	Renaming
	fset    *token.FileSet
	becomes map[string]string // by spelling

	info      *types.Info
	generated *types.Package
	renamed   map[types.Object]string
	parents   map[*ast.Ident]ast.Node // of each suspect that is the y of x.y, or the key of key: value
	suspects  []suspect
}

// A suspect is an identifier that is spelled like one of the generated names that change.
type suspect struct {
	diag.Span
	nodes []*ast.Ident // in the checked trees. An action may be generated several times, or not at all
}

// isSuspect also takes what the name would be under another prefix or command, since only a go:generate line tells those.
func (f *follower) isSuspect(name string) bool {
	if f.IsForGoyacc() || f.Options.Build != nil {
		return f.becomes[name] != ""
	}
	for old := range f.becomes {
		if strings.HasSuffix(name, old) {
			return true
		}
	}
	return name == f.Old && f.IsSpelledOut
}

// follow returns the edits of the suspects, given the generated declarations and their new names.
func (f *follower) follow(declarations []declaration, after []string) ([]diag.Edit, error) {
	if len(declarations) != len(after) {
		return nil, fmt.Errorf("weft cannot follow %s through the code of the grammar", f.Old)
	}
	f.renamed = map[types.Object]string{}
	for i, name := range declarations {
		if name.Name != after[i] {
			f.renamed[f.info.Defs[name.Ident]] = after[i]
		}
	}
	for _, name := range declarations {
		if err := f.checkFree(f.info.Defs[name.Ident]); err != nil {
			return nil, err
		}
	}
	var edits []diag.Edit
	for _, s := range f.suspects {
		name, err := f.judge(s)
		if err != nil {
			return nil, err
		}
		if name != s.Text() {
			edits = append(edits, diag.Edit{Span: s.Span, Text: name})
		}
	}
	return edits, nil
}

// judge returns what a suspect is to be called.
func (f *follower) judge(s suspect) (name string, err error) {
	if s.nodes == nil && f.becomes[s.Text()] != "" {
		return "", unsure(s.Span, f.Old)
	}
	name = s.Text()
	for i, node := range s.nodes {
		object, isKnown := f.meaningOf(node)
		next, changes := f.renamed[object]
		if !changes {
			next = s.Text()
		}
		switch {
		case !isKnown || i > 0 && next != name:
			return "", unsure(s.Span, f.Old)
		case next == gone:
			return "", fmt.Errorf("%s would no longer be generated, and is used at %s", s.Text(), workspace.Place(s.Span))
		case changes && f.isHidden(node, next):
			return "", fmt.Errorf("%s would mean something else at %s", next, workspace.Place(s.Span))
		case !changes && f.isInOwnInterface(object) && f.renames(s.Text(), isMember):
			return "", fmt.Errorf("an interface may need the method %s, at %s", s.Text(), workspace.Place(s.Span))
		}
		name = next
	}
	return name, nil
}

// meaningOf returns what an identifier names. It reports false if that is not known, and could be something that is renamed.
func (f *follower) meaningOf(node *ast.Ident) (object types.Object, isKnown bool) {
	object = f.info.Uses[node]
	defined, isDefinition := f.info.Defs[node]
	if object == nil {
		object = defined
	}
	if field, ok := object.(*types.Var); ok && field.Embedded() { // it is called as its type is
		embedded := field.Type()
		if pointer, ok := embedded.(*types.Pointer); ok {
			embedded = pointer.Elem()
		}
		if named, ok := embedded.(*types.Named); ok && named.Obj().Name() == field.Name() {
			object = named.Obj()
		}
	}
	if object != nil || isDefinition {
		return object, true
	}
	switch parent := f.parents[node].(type) {
	case *ast.SelectorExpr:
		operand, _ := parent.X.(*ast.Ident)
		if imported, ok := f.info.Uses[operand].(*types.PkgName); ok {
			return nil, imported.Imported() != f.generated
		}
		return nil, !f.renames(node.Name, isMember)
	case *ast.KeyValueExpr: // of a struct, or else of a map
		return nil, !f.renames(node.Name, func(object types.Object) bool { _, isFunc := object.(*types.Func); return !isFunc })
	}
	return nil, false
}

// renames reports whether something of some name and sort is renamed.
func (f *follower) renames(name string, isOfSort func(types.Object) bool) bool {
	for object := range f.renamed {
		if object != nil && object.Name() == name && isOfSort(object) {
			return true
		}
	}
	return false
}

// isMember reports whether an object is a field or a method.
func isMember(object types.Object) bool { return object.Parent() == nil }

// isInOwnInterface reports whether an object is the method of an interface that the module's own code declares.
func (f *follower) isInOwnInterface(object types.Object) bool {
	method, ok := object.(*types.Func)
	if !ok || method.Signature().Recv() == nil || method.Pkg() == nil {
		return false
	}
	return types.IsInterface(method.Signature().Recv().Type()) && (method.Pkg() == f.generated || method.Pkg().Path() == importerPath)
}

// isHidden reports whether another name, written in the place of an identifier, would not reach what that names.
func (f *follower) isHidden(node *ast.Ident, name string) bool {
	scope := f.generated.Scope().Innermost(node.Pos())
	if scope == nil { // it is in another package
		return !token.IsExported(name) || f.isHiddenMember(node, name)
	}
	if isMember(f.info.ObjectOf(node)) {
		return f.isHiddenMember(node, name)
	}
	_, other := scope.LookupParent(name, node.Pos())
	return other != nil && other.Parent() != types.Universe && f.renamed[other] == ""
}

func (f *follower) isHiddenMember(node *ast.Ident, name string) bool {
	selector, ok := f.parents[node].(*ast.SelectorExpr)
	if !ok || f.info.TypeOf(selector.X) == nil {
		return false
	}
	other, path, _ := types.LookupFieldOrMethod(f.info.TypeOf(selector.X), true, f.generated, name)
	return path != nil && f.renamed[other] == ""
}

// checkFree refuses a new name that the package has already, or uses for one of Go's own.
func (f *follower) checkFree(object types.Object) error {
	name, changes := f.renamed[object]
	if !changes {
		return nil
	}
	isTaken := object == nil || name == "_"
	scope := f.generated.Scope()
	switch {
	case isTaken:
	case isMember(object):
		for _, typeName := range scope.Names() {
			if t, ok := scope.Lookup(typeName).(*types.TypeName); ok {
				member, _, _ := types.LookupFieldOrMethod(t.Type(), true, f.generated, object.Name())
				other, _, _ := types.LookupFieldOrMethod(t.Type(), true, f.generated, name)
				isTaken = isTaken || member == object && other != nil && f.renamed[other] == ""
			}
		}
	default:
		other := scope.Lookup(name)
		isTaken = name == "init" || other != nil && f.renamed[other] == ""
		for file := range scope.Children() {
			isTaken = isTaken || file.Lookup(name) != nil
		}
		for node, used := range f.info.Uses {
			isTaken = isTaken || node.Name == name && used.Parent() == types.Universe && scope.Innermost(node.Pos()) != nil
		}
	}
	if isTaken {
		return fmt.Errorf("%s is taken in the Go of package %s", name, f.generated.Name())
	}
	return nil
}
