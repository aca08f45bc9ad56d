package lower

import (
	"slices"

	"github.com/weft-lr/weft/parser/ast"
)

// repeat makes x+, or x* as (x+)?.
func (l *lowering) repeat(form *ast.Form, element *Term, isLazy bool) *Term {
	label := takeLabel(element)
	t := spell(ast.Plus, "", element).lazyIf(isLazy).term(List, form.Span)
	t.Operands, t.IsLazy = []*Term{element}, isLazy
	self := *l.measure(t)
	l.enlist(t, &Helper{Alternatives: []*Alternative{implied(form.Span, element), implied(form.Span, &self, element)}})
	t.Label = label
	if form.Kind == ast.Star {
		t = l.option(spell(ast.Star, "", element), form.Span, t, isLazy)
		t.key += label.Text
	}
	return t
}

// takeLabel takes the name off a list's element. Reading x[name]+ as x+[name] makes all lists of x one helper.
func takeLabel(element *Term) (label ast.Name) {
	label, element.Label = element.Label, ast.Name{}
	return label
}

// hasListShape reports whether rules with parameters only repeat the first of those, as these do:
//
//	lines(x): x | lines(x) '\n' x
func hasListShape(rules []*ast.Rule) bool {
	if len(rules) != 2 || len(rules[0].Params) == 0 || len(rules[0].Parts) != 1 || len(rules[1].Parts) < 2 {
		return false
	}
	for _, rule := range rules {
		isMore := func(p ast.Part) bool { return p.Action != nil || p.Label.Text != "" }
		if rule.Action != nil || rule.Guards != nil || rule.Node.Text != "" || slices.ContainsFunc(rule.Parts, isMore) ||
			len(rule.Params) == 0 || !isParameter(rule.Parts[len(rule.Parts)-1], rule.Params[0]) {
			return false
		}
	}
	longer := rules[1]
	self := longer.Parts[0].Form
	return self != nil && self.Kind == ast.Apply && self.Name.Text == longer.LHS.Text && slices.EqualFunc(self.Operands, longer.Params, isParameter)
}

func isParameter(part ast.Part, param ast.Name) bool {
	return part.Symbol.Text == param.Text && part.Label.Text == ""
}

// markSeparators marks what stands between a list and its next element.
func markSeparators(a *Alternative) {
	for i := 1; i < len(a.Terms)-1; i++ {
		a.Terms[i].isSeparator = true
	}
}
