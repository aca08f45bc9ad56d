package index

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/parser/ast"
)

// An alternative is the state of indexing one that has a reduction of its own: one of a rule,
// or one in brackets that has an action or a node. Other groups are part of the alternative around them.
type alternative struct {
	*grammar
	rule   *ast.Rule
	params map[string]*Symbol
	named  map[string]*Symbol // the fields so far
	called map[string]*Symbol // the symbols so far that have no other name
}

func (g *grammar) addRules() {
	var params map[string]*Symbol
	for i := range g.Rules {
		rule := &g.Rules[i]
		if rule.IsFirst() {
			params = g.addHead(rule)
		}
		// A rule reaches up to the next, since the cursor that adds to it stands behind its last part.
		end := len(g.File.Text)
		if i+1 < len(g.Rules) {
			end = g.Rules[i+1].Head.Start
		}
		g.scopes[g.File] = append(g.scopes[g.File], Scope{Span: g.File.Span(rule.Head.Start, end), Rule: rule})
		g.addAlternative(rule, params)
	}
}

// addHead indexes the left side of a rule, and returns its parameters.
func (g *grammar) addHead(rule *ast.Rule) (params map[string]*Symbol) {
	lhs := g.nonterminal(rule.LHS.Text)
	g.mention(rule.LHS.Span, lhs, Defines)
	g.mention(rule.Label.Span, g.symbol(Field, rule.Label.Text, rule.Label.Span), Defines)
	var valueType ast.Name
	if lhs.Rules[0] == rule {
		valueType = g.typeParams[lhs.Name]
	}
	params = map[string]*Symbol{}
	for _, name := range rule.Params {
		if params[name.Text] == nil {
			params[name.Text] = g.parameter(name, valueType)
		}
		g.mention(name.Span, params[name.Text], Defines)
	}
	return params
}

func (g *grammar) addAlternative(rule *ast.Rule, params map[string]*Symbol) {
	a := &alternative{grammar: g, rule: rule, params: params, named: map[string]*Symbol{}, called: map[string]*Symbol{}}
	a.addBody(rule)
	if rule.Node.Text != "" {
		node := g.shared(Node, rule.Node.Text)
		node.Rules = append(node.Rules, rule)
		g.mention(rule.Node.Span, node, Defines)
	}
	a.addAction(rule.Action)
}

func (a *alternative) addBody(rule *ast.Rule) {
	a.addSettings(rule.Guards)
	for i := range rule.Parts {
		a.addPart(&rule.Parts[i])
	}
	if rule.Prec.Text != "" {
		a.mention(rule.Prec.Span, a.lookUp(rule.Prec.Text), Uses)
	}
}

func (a *alternative) lookUp(name string) *Symbol {
	if param := a.params[name]; param != nil {
		return param
	}
	return a.resolve(name)
}

func (a *alternative) addPart(part *ast.Part) {
	name := part.Symbol
	if form := part.Form; form != nil {
		earlier := len(a.fields[a.rule])
		a.addForm(form)
		if form.Kind == ast.Apply {
			name = form.Name
			a.passOn(a.fields[a.rule][earlier:], a.lookUp(name.Text))
		}
	}
	a.addAction(part.Action)
	a.addSettings(part.Settings)
	if name.Text != "" {
		symbol := a.lookUp(name.Text)
		a.mention(name.Span, symbol, Uses)
		a.parts[part] = symbol
		if part.Label.Text == "" {
			a.called[symbol.Name] = symbol
		}
	}
	if label := part.Label; label.Text != "" {
		if a.named[label.Text] == nil {
			a.named[label.Text] = a.symbol(Field, label.Text, label.Span)
			a.named[label.Text].Part = part
		}
		a.fields[a.rule] = append(a.fields[a.rule], a.mention(label.Span, a.named[label.Text], Defines))
	}
}

// passOn gives the fields in some arguments to the rule that is applied to them, as in pair(NAME[key], expr).
func (a *alternative) passOn(fields []*Mention, applied *Symbol) {
	if len(fields) > 0 {
		a.passed[applied] = append(a.passed[applied], fields...)
	}
}

func (a *alternative) addForm(form *ast.Form) {
	for i := range form.Operands {
		a.addPart(&form.Operands[i])
	}
	for i := range form.Alternatives {
		if inner := &form.Alternatives[i]; standsApart(inner) {
			a.addAlternative(inner, a.params)
		} else {
			a.addBody(inner)
		}
	}
}

func standsApart(inner *ast.Rule) bool {
	hasAction := func(p ast.Part) bool { return p.Action != nil }
	return inner.Node.Text != "" || inner.Action != nil || slices.ContainsFunc(inner.Parts, hasAction)
}

// addAction indexes the references of an action, which sees the parts that come before it.
func (a *alternative) addAction(action *ast.Action) {
	if action == nil {
		return
	}
	a.scopes[a.File] = append(a.scopes[a.File], Scope{Span: action.Span, IsCode: true, Rule: a.rule})
	a.addTag(action.Type)
	for _, ref := range action.Refs {
		a.addTag(ref.Field)
		switch {
		case ref.Name != "":
			a.addNamedRef(ref)
		case ref.Field.Text != "":
		case ref.Result && a.rule.LHS.Text != "" && action == a.rule.Action:
			a.mention(ref.Span, a.nonterminal(a.rule.LHS.Text), Points)
		case 0 < ref.Index && ref.Index <= len(a.rule.Parts):
			if symbol := a.parts[&a.rule.Parts[ref.Index-1]]; symbol != nil {
				a.mention(ref.Span, symbol, Points)
			}
		}
	}
}

// addNamedRef resolves $name as the generators do: to a field, else to a symbol, else to the left side.
func (a *alternative) addNamedRef(ref ast.Ref) {
	symbol := cmp.Or(a.named[ref.Name], a.called[ref.Name])
	at := inside(ref.Span, strings.LastIndex(ref.Span.Text(), ref.Name), ref.Name)
	switch {
	case symbol != nil:
	case ref.Name == a.rule.Label.Text:
		symbol = a.symbol(Field, ref.Name, a.rule.Label.Span)
	case ref.Name == a.rule.LHS.Text:
		symbol = a.nonterminal(ref.Name)
	default:
		a.unbound[a.rule] = append(a.unbound[a.rule], at)
		return
	}
	a.mention(at, symbol, Uses)
}
