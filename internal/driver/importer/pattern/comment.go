package pattern

import (
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/spec"
)

// Comment returns text as one comment, which can stand anywhere in a grammar or a token spec.
func Comment(text string) string {
	return "/* " + strings.ReplaceAll(strings.TrimSpace(text), "*/", "* /") + " */"
}

// CommentLines returns code as comments that have lines of their own.
func CommentLines(code string) string {
	lines := strings.Split(strings.TrimSpace(code), "\n")
	last := lines[len(lines)-1] // the first has lost its indentation
	margin := last[:len(last)-len(strings.TrimLeft(last, " \t"))]
	for i, line := range lines {
		lines[i] = AmongRules(strings.TrimSpace("// " + strings.TrimPrefix(line, margin)))
	}
	return strings.Join(lines, "\n")
}

// AmongRules returns a comment as it is, unless a token spec would refuse it for looking like a rule, as //.* skip does.
func AmongRules(comment string) string {
	if _, diags := spec.Parse(diag.NewFile("", "%%\n"+comment+"\na A")); diags != nil {
		return Comment(strings.TrimPrefix(comment, "//"))
	}
	return comment
}
