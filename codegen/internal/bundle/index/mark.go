package index

import (
	"cmp"
	"errors"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/codegen/internal/bundle/marked"
)

// A marker rewrites one declaration.
type marker struct {
	*program
	file  file
	decl  marked.Decl
	edits []edit
	err   error
}

// An edit replaces the source from start to end.
type edit struct {
	start, end token.Pos
	text       string
}

func (p *program) mark(f file, decl ast.Decl) (marked.Decl, error) {
	m := &marker{program: p, file: f, decl: marked.Decl{File: f.name}}
	start := decl.Pos()
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil && decl.Name.Name == "init" {
			return m.decl, errors.New("nothing reaches an init function, so it would not be copied")
		}
		if decl.Doc != nil {
			start = decl.Doc.Pos()
		}
	case *ast.GenDecl:
		if decl.Doc != nil {
			start = decl.Doc.Pos()
		}
	}
	ast.Inspect(decl, m.visit)
	if len(m.decl.Names) == 0 {
		return m.decl, nil
	}
	m.editComments(decl, start)
	slices.Sort(m.decl.Uses)
	m.decl.Uses = slices.DeleteFunc(slices.Compact(m.decl.Uses), func(key string) bool { return key == "" })

	slices.SortStableFunc(m.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	var text strings.Builder
	for _, e := range m.edits {
		text.WriteString(m.source(start, max(start, e.start)) + e.text)
		start = max(start, e.end)
	}
	text.WriteString(m.source(start, decl.End()))
	m.layOut(strings.TrimSpace(text.String()) + "\n")
	return m.decl, m.err
}

func (m *marker) source(start, end token.Pos) string {
	return m.file.text[start-m.file.FileStart : end-m.file.FileStart]
}

func (m *marker) replace(node ast.Node, text string) {
	m.edits = append(m.edits, edit{node.Pos(), node.End(), text})
}

func (m *marker) insert(at token.Pos, text string) { m.edits = append(m.edits, edit{at, at, text}) }

func (m *marker) use(keys ...string) { m.decl.Uses = append(m.decl.Uses, keys...) }

func (m *marker) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ImportSpec:
		return false
	case *ast.SelectorExpr:
		if x, ok := node.X.(*ast.Ident); ok {
			if name, ok := m.Uses[x].(*types.PkgName); ok && name.Imported() == m.rt {
				m.edits = append(m.edits, edit{x.Pos(), node.Sel.Pos(), ""})
				m.markName(node.Sel)
				return false
			}
		}
	case *ast.CallExpr:
		return m.replaceBuiltin(node)
	case *ast.Ident:
		m.markName(node)
	}
	return true
}

func (m *marker) markName(id *ast.Ident) {
	object := cmp.Or(m.Uses[id], m.Defs[id]) // an embedded field has both, and is spelled as its type
	switch key := m.key(object); {
	case m.Uses[id] != nil || strings.HasPrefix(key, "."):
		m.use(key)
	case key != "":
		m.decl.Names = append(m.decl.Names, key)
		if name, ok := object.(*types.TypeName); ok {
			m.use(m.impliedMethods(name)...)
		}
	}
	switch object := object.(type) {
	case nil:
		return
	case *types.PkgName:
		m.use(marked.ImportKey + object.Imported().Path())
		m.replace(id, marked.Import+object.Imported().Name())
		if m.rt.Scope().Lookup(object.Imported().Name()) != nil {
			m.err = errors.New("rt declares " + id.Name + ", which is also an import")
		}
	case *types.Var:
		if object.Embedded() {
			m.insert(id.Pos(), strings.Replace(m.markOf(embeddedType(object)), marked.RT, marked.Embedded, 1))
		}
	}
	if object == types.Universe.Lookup("any") {
		m.replace(id, "interface{}")
	}
	if mark := m.markOf(object); mark != "" {
		m.replace(id, mark+id.Name)
	}
}

func embeddedType(field *types.Var) types.Object {
	t := field.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
		return named.Obj()
	}
	return field
}

func (m *marker) markOf(object types.Object) string {
	switch {
	case strings.Count(m.key(object), ".") != 1 || object.Parent() == nil:
		return ""
	case object.Pkg() == m.rt:
		return marked.RT
	case object.Exported():
		return marked.Public
	}
	return marked.Private
}

// replaceBuiltin turns a call of min, max or clear into calls of [builtins]. It reports whether to visit the call's parts.
func (m *marker) replaceBuiltin(call *ast.CallExpr) bool {
	id, _ := call.Fun.(*ast.Ident)
	if _, ok := m.Uses[id].(*types.Builtin); !ok {
		return true
	}
	switch name := id.Name; name {
	case "min", "max":
		if value := m.Types[call].Value; value != nil {
			m.replace(call, "("+value.ExactString()+")")
			return false
		}
		m.use("api." + name + "Of")
		m.replace(id, strings.Repeat(marked.Private+name+"Of(", len(call.Args)-2)+marked.Private+name+"Of")
		for _, arg := range call.Args[1 : len(call.Args)-1] {
			m.insert(arg.End(), ")")
		}
	case "clear":
		name = "clearSlice"
		if _, ok := m.TypeOf(call.Args[0]).Underlying().(*types.Map); ok {
			name = "clearMap"
		}
		m.use("api." + name)
		m.replace(id, marked.Private+name)
	}
	return true
}

// editComments drops the comments that go doc would not show, but for the compiler's directives.
func (m *marker) editComments(decl ast.Decl, start token.Pos) {
	isShown := map[*ast.CommentGroup]bool{}
	show := func(names []*ast.Ident, groups ...*ast.CommentGroup) bool {
		isPublic := !m.decl.IsRT() && slices.ContainsFunc(names, (*ast.Ident).IsExported)
		for _, group := range groups {
			isShown[group] = isPublic
		}
		return isPublic
	}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.GenDecl:
			isShown[node.Doc] = slices.ContainsFunc(m.decl.Names, isPublicKey)
		case *ast.FuncDecl:
			isShown[node.Doc] = isPublicKey(m.decl.Names[0])
			return false
		case *ast.TypeSpec:
			return show([]*ast.Ident{node.Name}, node.Doc, node.Comment)
		case *ast.ValueSpec:
			show(node.Names, node.Doc, node.Comment)
			return false
		case *ast.Field:
			if embedded, ok := node.Type.(*ast.Ident); ok && len(node.Names) == 0 {
				return show([]*ast.Ident{embedded}, node.Doc, node.Comment)
			}
			return show(node.Names, node.Doc, node.Comment)
		}
		return true
	})
	for _, group := range m.file.Comments {
		for _, c := range group.List {
			switch {
			case c.Pos() < start || c.End() > decl.End() || strings.HasPrefix(c.Text, "//go:"):
			case isShown[group]:
				m.replace(c, m.markWords(c.Text, group.Pos() == start))
			default:
				before := strings.TrimRight(m.source(m.file.FileStart, c.Pos()), " \t")
				before = strings.TrimSuffix(before, "\n") // a comment on a line of its own takes the line with it
				m.edits = append(m.edits, edit{m.file.FileStart + token.Pos(len(before)), c.End(), ""})
			}
		}
	}
}

func isPublicKey(key string) bool {
	parts := strings.Split(key, ".")
	return parts[0] == "api" && token.IsExported(parts[1]) && token.IsExported(parts[len(parts)-1])
}

var capitalised = regexp.MustCompile(`[.\[]?\b[A-Z]\w*`)

// markWords marks api's names in a comment. A word that also names a field or a method is
// taken for that, unless it is a link, or is what the comment at the top of a declaration declares.
func (m *marker) markWords(comment string, isAtTop bool) string {
	return capitalised.ReplaceAllStringFunc(comment, func(word string) string {
		name, isLink := strings.CutPrefix(word, "[")
		if m.api.Scope().Lookup(name) != nil && (isLink || isAtTop && slices.Contains(m.decl.Names, "api."+name) || !m.isMember(name)) {
			return strings.TrimSuffix(word, name) + marked.Public + name
		}
		return word
	})
}

func (m *marker) isMember(name string) bool {
	for id, object := range m.Defs {
		if id.Name == name && object != nil && object.Pkg() == m.api && object.Parent() == nil {
			return true
		}
	}
	return false
}

// layOut formats the declaration so that, if possible, it stays formatted under any prefixes.
func (m *marker) layOut(text string) {
	gofmt := func(text string) string {
		formatted, err := format.Source([]byte(text))
		m.err = errors.Join(m.err, err)
		return string(formatted)
	}
	// gofmt breaks up a function of one line that is too long, and never joins one.
	long := strings.Repeat("ʟ", 101)
	lengthen := marked.Prefixes{
		Public: long + marked.Public, Private: long + marked.Private, RT: long + marked.RT, Embedded: long + marked.Embedded, Import: long + marked.Import,
	}
	m.decl.Text = gofmt(strings.ReplaceAll(gofmt(lengthen.Replacer().Replace(text)), long, ""))
	for _, prefixes := range []marked.Prefixes{{}, {Public: long, Private: "_", RT: "r.", Import: "ii"}, {Private: long + "_", RT: long, Embedded: long, Import: long}} {
		spelled := prefixes.Replacer().Replace(m.decl.Text)
		if _, err := format.Source([]byte(spelled)); err == nil && gofmt(spelled) != spelled {
			m.decl.IsAligned = true
		}
	}
}
