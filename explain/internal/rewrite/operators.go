package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// An Operator is one alternative of a group or nonterminal of operators, and the token that has its level.
type Operator struct {
	*ast.Rule
	Prec string
}

// SplitOperators repeats an alternative for each operator that one of its parts can be.
// It reports false if they cannot simply be moved there.
//
//	e: e ('+' -> Add | '*' -> Mul)[op] e -> Binary
//
// becomes
//
//	e: e ('+' -> Add)[op] e %prec '+' -> Binary
//	 | e ('*' -> Mul)[op] e %prec '*' -> Binary
func SplitOperators(rule *ast.Rule, part *ast.Part, operators []Operator) (step Step, ok bool) {
	choice := part.Symbol.Span
	if part.Form != nil {
		choice = part.Form.Span
	}
	lhs := rule.LHS.Text
	if n := len(rule.Params); n > 0 {
		lhs += "(" + rule.Params[0].Span.To(rule.Params[n-1].Span).Text() + ")"
	}
	var bodies []string
	for _, op := range operators {
		// A group has no %type, which the action of a nonterminal may need.
		if !isSelfContained(op.Rule) || part.Form == nil && (op.Action != nil || op.Params != nil) {
			return step, false
		}
		edits := append(SetPrec(rule, op.Prec).Edits, diag.Edit{Span: choice, Text: "(" + op.Body().Text() + ")"})
		bodies = append(bodies, rule.Body().Apply(edits))
		step.Lines = append(step.Lines, lhs+": "+bodies[len(bodies)-1])
	}
	step.Where = fmt.Sprintf("In the place of the alternative on line %d", rule.Span.Line())
	step.Edits = []diag.Edit{{Span: rule.Body(), Text: strings.Join(bodies, "\n\t| ")}}
	return step, bodies != nil && isSelfContained(rule)
}

// DeleteUnused removes the nonterminals that only served as the operators of some alternatives, once those are split.
func DeleteUnused(g *ast.Grammar, split []*ast.Rule) []Step {
	w := &writer{Grammar: g, inlined: map[string][]*ast.Rule{}}
	var names []string
	isReplaced := map[*ast.Part]bool{}
	for _, rule := range split {
		part := &rule.Parts[len(rule.Parts)-2]
		if isReplaced[part] = true; part.Form == nil && !slices.Contains(names, part.Symbol.Text) {
			names = append(names, part.Symbol.Text)
		}
	}
	for i := range g.Rules {
		rule := &g.Rules[i]
		for part := range rule.AllParts() {
			names = slices.DeleteFunc(names, func(name string) bool { return name == part.Symbol.Text && !isReplaced[part] })
		}
	}
	for i := range g.Rules {
		if rule := &g.Rules[i]; slices.Contains(names, rule.LHS.Text) {
			w.inlined[rule.LHS.Text] = append(w.inlined[rule.LHS.Text], rule)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []Step{w.deletion(names)}
}
