package action

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A Block is the Go in a %{ %}, or after the second %%.
type Block struct {
	*fragment
	Package diag.Span // the name in its package clause; zero if it has none
	Imports []Import
}

// An Import is one imported package.
type Import struct {
	Name, Path string // as written; Name may be empty
	Span       diag.Span
	Preamble   string // the comment above import "C", which holds the C
}

// ParseBlock parses top-level Go declarations, with or without a package clause.
func ParseBlock(span diag.Span) (*Block, diag.List) {
	clause := "package p\n"
	if gosrc.DeclaredPackage(span.Text()) != "" {
		clause = ""
	}
	f, diags := parseFragment(span, clause, span.Text(), "", "a code block")
	if f == nil {
		return nil, diags
	}
	b := &Block{fragment: f}
	if clause == "" {
		b.Package = f.spanOf(f.tree.Name)
	}
	for _, spec := range f.tree.Imports {
		imported := Import{Path: spec.Path.Value, Span: f.spanOf(spec)}
		if spec.Name != nil {
			imported.Name = spec.Name.Name
		}
		if spec.Path.Value == `"C"` {
			imported.Preamble = f.commentAbove(spec)
		}
		b.Imports = append(b.Imports, imported)
	}
	return b, nil
}

// commentAbove returns the comment that cgo reads for an import: its own, or that of a declaration that holds nothing else.
func (f *fragment) commentAbove(spec *ast.ImportSpec) string {
	comment := spec.Doc
	for _, decl := range f.tree.Decls {
		if general, ok := decl.(*ast.GenDecl); ok && comment == nil && len(general.Specs) == 1 && general.Specs[0] == spec {
			comment = general.Doc
		}
	}
	if comment == nil {
		return ""
	}
	return f.spanOf(comment).Text()
}

// Head returns the comments before the package clause.
func (b *Block) Head() string {
	if !b.Package.IsValid() {
		return ""
	}
	return b.span.File.Text[b.span.Start:b.offset(b.tree.Package)]
}

// Declared returns the top-level names that the block declares.
func (b *Block) Declared() (names []diag.Span) {
	for _, decl := range b.tree.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, b.spanOf(decl.Name))
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, b.spanOf(spec.Name))
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, b.spanOf(name))
					}
				}
			}
		}
	}
	return names
}

// Split returns the block after its package clause in two parts: the imports, and the rest.
func (b *Block) Split(liner Liner) (imports, rest string) {
	start := max(b.span.Start, b.Package.End)
	middle := start
	for _, decl := range b.tree.Decls {
		if isImport(decl) {
			middle = b.offset(decl.End())
		}
	}
	file := b.span.File
	return copyCode(file.Span(start, middle), nil, liner), copyCode(file.Span(middle, b.span.End), b.anchors(liner), liner)
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

func copyCode(span diag.Span, edits []diag.Edit, liner Liner) string {
	span.Start = span.End - len(strings.TrimLeft(span.Text(), "; \t\n"))
	if span.Start == span.End {
		return ""
	}
	// The blank line keeps the directive out of a doc comment, where gofmt would move it.
	directive := liner(span.File, span.Line())
	if span.Line() > 1 {
		directive = liner(span.File, span.Line()-1) + "\n"
	}
	return "\n" + directive + span.Apply(edits) + "\n"
}

// A Field is a member of %union, or a parameter of %parse-param.
type Field struct {
	Name string // empty if it is embedded
	Type string
	Span diag.Span

	// Indirect says that the type is plainly a pointer, slice, map or string,
	// so that the address of a part of it is not the address of the field.
	Indirect bool
}

// A Union is a parsed %union.
type Union struct {
	*fragment
	Fields []Field
}

// ParseUnion parses the braces of a %union.
func ParseUnion(span diag.Span) (*Union, diag.List) {
	f, diags := parseFragment(span, "package p; type _ struct", span.Text(), "", "%union")
	if f == nil {
		return nil, diags
	}
	return &Union{f, f.firstFields()}, nil
}

// Text returns the fields without the braces around them.
func (u *Union) Text(liner Liner) string {
	var stops []stop
	for i, field := range u.Fields {
		if i > 0 && field.Span == u.Fields[i-1].Span {
			continue
		}
		stops = append(stops, stop{field.Span.Start, ownLine})
		if strings.Contains(field.Type, "\n") {
			stops = append(stops, stop{field.Span.End, unfolded})
		}
	}
	return u.span.File.Span(u.span.Start+1, u.span.End-1).Apply(u.anchorsAt(stops, liner))
}

// IsFieldPath reports whether a tag such as "pos", "pos.line" or "pair[0]" can follow a value and a dot.
func IsFieldPath(tag string) bool {
	if token.IsIdentifier(tag) {
		return true
	}
	// The brackets refuse a comment, which would swallow the rest of an action's line.
	e, err := parser.ParseExpr("f(v." + tag + ")")
	call, ok := e.(*ast.CallExpr)
	if err != nil || !ok || len(call.Args) != 1 {
		return false
	}
	switch call.Args[0].(type) {
	case *ast.SelectorExpr, *ast.IndexExpr, *ast.TypeAssertExpr, *ast.CallExpr:
		return true
	}
	return false
}

// ParseParams parses the text of a %parse-param.
func ParseParams(span diag.Span) ([]Field, diag.List) {
	span.End = span.Start + len(strings.TrimRight(span.Text(), " \t\n"))
	f, diags := parseFragment(span, "package p; func _(", span.Text(), ")", "%parse-param")
	if f == nil {
		return nil, diags
	}
	return f.firstFields(), nil
}

// ParseType checks that a span is a Go type, and returns it as gofmt spells it.
func ParseType(span diag.Span) (string, diag.List) {
	f, diags := parseFragment(span, "package p; type _ struct { _ ", span.Text(), " }", "a type")
	if f == nil {
		return "", diags
	}
	return f.firstFields()[0].Type, nil
}

func (f *fragment) firstFields() (fields []Field) {
	for node := range ast.Preorder(f.tree) {
		list, ok := node.(*ast.FieldList)
		if !ok {
			continue
		}
		for _, member := range list.List {
			field := Field{Type: spell(member.Type), Span: f.spanOf(member), Indirect: isIndirect(member.Type)}
			if len(member.Names) == 0 {
				fields = append(fields, field)
			}
			for _, name := range member.Names {
				field.Name = name.Name
				fields = append(fields, field)
			}
		}
		break
	}
	return fields
}

func isIndirect(t ast.Expr) bool {
	switch t := t.(type) {
	case *ast.StarExpr, *ast.MapType:
		return true
	case *ast.ArrayType:
		return t.Len == nil
	case *ast.Ident:
		return t.Name == "string"
	}
	return false
}

func spell(t ast.Expr) string {
	var text strings.Builder
	_ = format.Node(&text, token.NewFileSet(), t) // it fails only on other kinds of node
	return text.String()
}
