package action

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"

	"github.com/weft-lr/weft/diag"
)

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
func ParseUnion(span diag.Span) (*Union, diag.List) { return parseUnion(span, span.Text()) }

// ParseMembers is [ParseUnion] for members that never become fields, and so may be named like Go's keywords.
func ParseMembers(span diag.Span) (*Union, diag.List) {
	text, depth, last := []byte(span.Text()), 0, token.ILLEGAL
	for t := range tokens(span.Text()) {
		if t.kind.IsKeyword() && depth == 1 && (last == token.LBRACE || last == token.SEMICOLON || last == token.COMMA) {
			text[t.offset] = '_'
		}
		if t.kind != token.COMMENT {
			depth, last = depth+t.nesting(), t.kind
		}
	}
	return parseUnion(span, string(text))
}

func parseUnion(span diag.Span, text string) (*Union, diag.List) {
	f, diags := parseFragment(span, "package p; type _ struct", text, "", "%union")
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
				if name.Pos() >= f.origin {
					field.Name = f.spanOf(name).Text() // a keyword was parsed in disguise
				}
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
