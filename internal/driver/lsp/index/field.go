package index

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// joinFields makes one symbol of the fields of one name in one kind of node. Those are
// in its alternatives, and in the alternatives without a node that hand their parts to those.
func (l *language) joinFields() {
	nodeless := map[*Symbol][]*ast.Rule{}
	for _, s := range l.byKey {
		nodeless[s] = slices.DeleteFunc(slices.Clone(s.Rules), func(rule *ast.Rule) bool { return rule.Node.Text != "" })
	}
	passedTo := map[*ast.Rule][]*Mention{}
	for applied, fields := range l.passed {
		for _, rule := range applied.Rules {
			passedTo[rule] = fields
			l.bindToArguments(l.unbound[rule], fields)
		}
	}
	for k, node := range l.byKey {
		if k.kind == Node {
			var fields []*Mention
			for _, rule := range l.contents(node, nodeless) {
				fields = append(append(fields, l.fields[rule]...), passedTo[rule]...)
			}
			l.joinNamesakes(fields)
		}
	}
	for _, mentions := range l.mentions {
		for _, m := range mentions {
			m.Symbol = l.root(m.Symbol)
		}
	}
}

// bindToArguments resolves each $name that means a field in the arguments of its rule, and so joins those of all its uses.
func (l *language) bindToArguments(refs []diag.Span, fields []*Mention) {
	for _, ref := range refs {
		named := slices.DeleteFunc(slices.Clone(fields), func(m *Mention) bool { return m.Symbol.Name != ref.Text() })
		l.joinNamesakes(named)
		if len(named) > 0 {
			l.mention(ref, named[0].Symbol, Uses)
		}
	}
}

func (l *language) joinNamesakes(fields []*Mention) {
	first := map[string]*Symbol{}
	for _, m := range fields {
		field := l.root(m.Symbol)
		if first[field.Name] == nil {
			first[field.Name] = field
		} else if other := l.root(first[field.Name]); other != field {
			l.merge(field, other)
		}
	}
}

// merge keeps the field that is written first, whatever the order of merging.
func (l *language) merge(a, b *Symbol) {
	if isBefore(b.Part.Label.Span, a.Part.Label.Span) {
		a, b = b, a
	}
	l.merged[b] = a
}

func isBefore(a, b diag.Span) bool {
	return cmp.Or(cmp.Compare(a.File.Name, b.File.Name), cmp.Compare(a.Start, b.Start)) < 0
}

func (l *language) root(s *Symbol) *Symbol {
	for l.merged[s] != nil {
		s = l.merged[s]
	}
	return s
}

// contents returns the alternatives whose parts are children of a kind of node.
func (l *language) contents(node *Symbol, nodeless map[*Symbol][]*ast.Rule) []*ast.Rule {
	rules := slices.Clone(node.Rules)
	seen := map[*Symbol]bool{}
	var visit func(parts []ast.Part)
	visit = func(parts []ast.Part) {
		for i := range parts {
			if symbol := l.parts[&parts[i]]; !seen[symbol] {
				seen[symbol], rules = true, append(rules, nodeless[symbol]...)
			}
			if form := parts[i].Form; form != nil {
				visit(form.Operands)
				for j := range form.Alternatives {
					if inner := &form.Alternatives[j]; inner.Node.Text == "" {
						rules = append(rules, inner)
					}
				}
			}
		}
	}
	for i := 0; i < len(rules); i++ {
		visit(rules[i].Parts)
	}
	return rules
}
