// Package rewrite spells out changes to a grammar: in words for its author, and as edits of its text.
package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// A Step is one change: where to make it, the lines as they are afterwards, and the edits that make it.
type Step struct {
	Where string      `json:"where"`
	Lines []string    `json:"lines"`
	Edits []diag.Edit `json:"replacements,omitempty"`
	Rank  string      `json:"-"` // of a new level among the others, which its line does not show
}

// Edits returns those of all the steps.
func Edits(steps []Step) (edits []diag.Edit) {
	for _, step := range steps {
		edits = append(edits, step.Edits...)
	}
	return edits
}

func insert(file *diag.File, offset int, text string) []diag.Edit {
	return []diag.Edit{{Span: file.Span(offset, offset), Text: text}}
}

// Declare adds lines at the end of the declarations.
func Declare(g *ast.Grammar, lines ...string) Step {
	text := strings.Join(lines, "\n") + "\n"
	if at := g.Section.Start; at > 0 && g.File.Text[at-1] != '\n' {
		text = "\n" + text
	}
	return Step{Where: "Add before the first %%", Lines: lines, Edits: insert(g.File, g.Section.Start, text)}
}

// Levels returns the precedence declarations, from the loosest.
func Levels(g *ast.Grammar) (levels []*ast.Declaration) {
	for i := range g.Declarations {
		if d := &g.Declarations[i]; d.Kind != ast.DeclareToken && d.Kind != ast.DeclareType {
			levels = append(levels, d)
		}
	}
	return levels
}

// extent returns a declaration from its directive to its last symbol.
func extent(d *ast.Declaration) diag.Span {
	span := d.Span
	for _, s := range d.Symbols {
		span.End = max(span.End, s.Name.Span.End, s.Number.Span.End, s.Alias.Span.End)
	}
	return span
}

// AddLevels adds a precedence line before all others and one after them. Either may be empty.
func AddLevels(g *ast.Grammar, loosest, tightest string) (steps []Step) {
	levels := Levels(g)
	if levels == nil {
		if lines := slices.DeleteFunc([]string{loosest, tightest}, func(line string) bool { return line == "" }); len(lines) > 0 {
			steps = append(steps, Declare(g, lines...))
		}
		return steps
	}
	if first := levels[0].Span; loosest != "" {
		where := fmt.Sprintf("Add as the first precedence line, before line %d", first.Line())
		steps = append(steps, Step{Where: where, Lines: []string{loosest}, Rank: "loosest", Edits: insert(g.File, first.Start, loosest+terminator(g, first)+"\n")})
	}
	if last := extent(levels[len(levels)-1]); tightest != "" {
		// A comment that ends on the line stays with that line.
		at := last.End
		rest, _, _ := strings.Cut(g.File.Text[at:], "\n")
		if isComment(strings.TrimSpace(rest)) {
			at += len(rest)
		}
		where := fmt.Sprintf("Add as the last precedence line, after line %d", g.File.Span(at, at).Line())
		steps = append(steps, Step{Where: where, Lines: []string{tightest}, Rank: "tightest", Edits: insert(g.File, at, terminator(g, last)+"\n"+tightest)})
	}
	return steps
}

// terminator returns the semicolon that a declaration needs if it stands among the rules.
func terminator(g *ast.Grammar, declaration diag.Span) string {
	if declaration.Start > g.Section.Start {
		return ";"
	}
	return ""
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") && strings.Index(text, "*/") == len(text)-len("*/")
}

// JoinLevel adds tokens to a precedence declaration.
func JoinLevel(level *ast.Declaration, tokens []string) Step {
	span, added := extent(level), " "+strings.Join(tokens, " ")
	return Step{Where: fmt.Sprintf("Add to the precedence on line %d", span.Line()), Lines: []string{span.Text() + added}, Edits: insert(span.File, span.End, added)}
}

// SetPrec gives an alternative a %prec, in the place of any that it has.
func SetPrec(rule *ast.Rule, token string) Step {
	edits := insert(rule.Span.File, rule.Span.End, " %prec "+token)
	if rule.Prec.Text != "" {
		edits = []diag.Edit{{Span: rule.Prec.Span, Text: token}}
	}
	changed := *rule
	changed.Prec.Text = token
	line := strings.Replace(changed.String(), " %empty", "", 1) // which goyacc does not know
	return Step{Where: fmt.Sprintf("Add %%prec to the rule on line %d", rule.Span.Line()), Lines: []string{line}, Edits: edits}
}

// Define gives a variable of %define a value.
func Define(g *ast.Grammar, variable, value string) Step {
	line := "%define " + variable + " " + value
	for _, d := range slices.Backward(g.Directives) {
		if n := len(d.Arguments); d.Defines(variable) {
			span := d.Name.Span.To(d.Arguments[n-1].Span)
			return Step{Where: fmt.Sprintf("Change line %d to", span.Line()), Lines: []string{line}, Edits: []diag.Edit{{Span: span, Text: line}}}
		}
	}
	return Declare(g, line)
}

// Expect brings %expect and %expect-rr, where they are written, to new counts.
func Expect(g *ast.Grammar, shiftReduce, reduceReduce int) (steps []Step) {
	update := func(directive string, old ast.Number, count int) {
		if number := strconv.Itoa(count); old.Span.IsValid() && old.Value != count {
			where := fmt.Sprintf("Change line %d to", old.Span.Line())
			steps = append(steps, Step{Where: where, Lines: []string{directive + " " + number}, Edits: []diag.Edit{{Span: old.Span, Text: number}}})
		}
	}
	update("%expect", g.Expect, shiftReduce)
	update("%expect-rr", g.ExpectRR, reduceReduce)
	return steps
}
