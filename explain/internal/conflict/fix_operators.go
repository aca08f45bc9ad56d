package conflict

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/rewrite"
	"github.com/weft-lr/weft/parser/ast"
)

// trySplittingOperators gives each operator an alternative of its own, with a %prec. That serves where the operators
// cannot be inlined, as when they are nodes.
func (f *fixer) trySplittingOperators(g *Group) {
	if g.Operand == lr.NoSym || f.Source.IsForGoyacc() { // goyacc has no groups
		return
	}
	var steps []rewrite.Step
	var split []*ast.Rule
	rest := plan{tokens: unranked(f.Grammar, g), assoc: lr.Left}
	for _, id := range g.rules() {
		rule := f.Rules[id].Alternative()
		if f.RuleLevel(id) > 0 || slices.Contains(rest.tokens, f.Rules[id].Prec) || slices.Contains(split, rule) {
			continue
		}
		// The operator of a prefix or an infix rule comes just before the last operand.
		if rule == nil || len(rule.Parts) < 2 {
			return
		}
		part := &rule.Parts[len(rule.Parts)-2]
		var operators []rewrite.Operator
		for _, choice := range f.choicesOf(part) {
			tokens := f.firstTokens(choice)
			if tokens == nil || slices.ContainsFunc(tokens, func(t lr.Sym) bool { return f.Symbols[t].Level != f.Symbols[tokens[0]].Level }) {
				return
			}
			if f.Symbols[tokens[0]].Level == 0 && !slices.Contains(rest.tokens, tokens[0]) {
				rest.tokens = append(rest.tokens, tokens[0])
			}
			operators = append(operators, rewrite.Operator{Rule: choice, Prec: f.name(tokens[0])})
		}
		step, ok := rewrite.SplitOperators(rule, part, operators)
		if !ok {
			return
		}
		steps, split = append(steps, step), append(split, rule)
	}
	if steps != nil && f.canWrite(rest) {
		f.tryRewrite(g, &Fix{
			Kind: ByInline, Steps: slices.Concat(f.steps(rest), steps, rewrite.DeleteUnused(f.Source, split)),
			Purpose: "write an alternative for each operator, so that each has its own precedence.",
		})
	}
}

// choicesOf returns the alternatives of a group or of a nonterminal.
func (f *fixer) choicesOf(part *ast.Part) (choices []*ast.Rule) {
	if part.Form != nil {
		for i := range part.Form.Alternatives {
			choices = append(choices, &part.Form.Alternatives[i])
		}
		return choices
	}
	for i := range f.Source.Rules {
		if rule := &f.Source.Rules[i]; rule.LHS.Text == part.Symbol.Text {
			choices = append(choices, rule)
		}
	}
	return choices
}

// firstTokens returns those that an alternative starts with, or nil if it does not start with a symbol or a group of such.
func (f *fixer) firstTokens(rule *ast.Rule) (tokens []lr.Sym) {
	if len(rule.Parts) == 0 {
		return nil
	}
	first := &rule.Parts[0]
	if first.Form != nil {
		for _, choice := range f.choicesOf(first) {
			inner := f.firstTokens(choice)
			if inner == nil {
				return nil
			}
			tokens = append(tokens, inner...)
		}
	} else if s := f.Lookup(first.Symbol.Text); s != lr.NoSym {
		for t := range f.firsts.Of([]lr.Sym{s}).All() {
			tokens = append(tokens, lr.Sym(t))
		}
	}
	return tokens
}
