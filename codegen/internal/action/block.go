package action

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// A Block is the Go in a %{ %}, or after the second %%. Go that is left unfinished in one %{ %} goes on in the next.
type Block struct {
	*fragment
	Package diag.Span // the name in its package clause; zero if it has none
	Imports []Import
	gaps    []diag.Span // from each %} in it to the next %{
}

// An Import is one imported package.
type Import struct {
	Name, Path string // as written; Name may be empty
	Span       diag.Span
	Preamble   string // the comment above import "C", which holds the C
}

// ParseBlocks parses top-level Go declarations, which may be split anywhere among some spans of one file.
func ParseBlocks(spans ...diag.Span) (blocks []*Block, diags diag.List) {
	for len(spans) > 0 {
		n := firstBlock(spans)
		if b, faults := parseBlock(spans[:n]); diags.Merge(faults) {
			blocks = append(blocks, b)
		}
		spans = spans[n:]
	}
	return blocks, diags
}

// firstBlock returns how many of the spans it takes to come to the end of a declaration.
func firstBlock(spans []diag.Span) int {
	depth, last := 0, token.ILLEGAL
	for i, span := range spans {
		for t := range tokens(span.Text()) {
			if t.kind != token.COMMENT {
				depth, last = depth+t.nesting(), t.kind
			}
		}
		if depth <= 0 && last == token.SEMICOLON {
			return i + 1
		}
	}
	return len(spans)
}

// parseBlock parses the text of some spans, with or without a package clause. As under goyacc, each starts a line.
func parseBlock(spans []diag.Span) (*Block, diag.List) {
	b, span := &Block{}, spans[0].To(spans[len(spans)-1])
	text := []byte(span.Text())
	for i, next := range spans[1:] {
		gap := span.File.Span(spans[i].End, next.Start)
		copy(text[gap.Start-span.Start:], "\n"+strings.Repeat(" ", gap.End-gap.Start-1))
		b.gaps = append(b.gaps, gap)
	}
	clause := "package p\n"
	if gosrc.DeclaredPackage(string(text)) != "" {
		clause = ""
	}
	f, diags := parseFragment(span, clause, string(text), "", "a code block")
	if f == nil {
		return nil, diags
	}
	b.fragment = f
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
	return b.span.File.Span(b.span.Start, b.offset(b.tree.Package)).Apply(b.closeGaps(func(*diag.File, int) string { return "" }))
}

// closeGaps returns the edits that leave out what lies between the block's parts.
func (b *Block) closeGaps(liner Liner) (edits []diag.Edit) {
	for _, gap := range b.gaps {
		edits = append(edits, diag.Edit{Span: gap, Text: "\n" + liner(gap.File, gap.File.Span(gap.End, gap.End).Line())})
	}
	return edits
}

// Declared returns the top-level names that the block declares.
func (b *Block) Declared() (names []diag.Span) {
	for _, name := range gosrc.Declared(b.tree) {
		names = append(names, b.spanOf(name))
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
	file, gaps := b.span.File, b.closeGaps(liner)
	return copyCode(file.Span(start, middle), gaps, liner), copyCode(file.Span(middle, b.span.End), append(b.anchors(liner), gaps...), liner)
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
