package lr

import (
	"slices"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/parser/ast"
)

// symbolOf returns the symbol of a term, or NoSym after reporting that there is none.
func (r *resolver) symbolOf(t *lower.Term) Sym {
	if t.Helper == nil && t.Kind != lower.Candidate {
		return r.use(t.Name())
	}
	s, known := r.byKey[t.Key()]
	if !known {
		first := t.Helper.First
		s = r.addHidden(Symbol{Name: first.Text, Type: first.Type, Span: first.Span, Helper: first, Condition: r.conditionOf(first)})
		r.byKey[t.Key()] = s
	}
	return s
}

// checkRepeats refuses a list whose elements can be empty, since any input would be endlessly many of them.
func (r *resolver) checkRepeats() {
	for s, symbol := range r.Symbols {
		if list := symbol.Helper; list != nil && list.Kind == lower.List && slices.ContainsFunc(r.RulesOf[s], r.repeatsNothing) {
			element := list.Operands[0]
			r.diags.Errorf(element.Span, "empty-repeat", "%s can be empty, so it cannot be repeated", element.Text).
				Fixf("repeat something that takes at least one token")
		}
	}
}

func (r *resolver) repeatsNothing(id RuleID) bool {
	rule := &r.Rules[id]
	return len(rule.RHS) > 0 && rule.RHS[0] == rule.LHS && !slices.ContainsFunc(rule.RHS[1:], func(s Sym) bool { return !r.Nullable[s] })
}

func (r *resolver) resolveSoft() {
	listed := map[Sym]bool{NoSym: true}
	for _, name := range r.Source.Soft {
		switch s := r.use(name); {
		case listed[s]:
		case r.Symbols[s].Kind != Token || s <= Unknown:
			r.diags.Errorf(name.Span, "bad-soft", "%%soft lists tokens of the input, and %s is not one", name.Text)
		default:
			r.Soft, listed[s] = append(r.Soft, s), true
		}
	}
}

// resolveLabels gives symbols their words. Those of a rule with parameters go to each of its uses.
func (r *resolver) resolveLabels() {
	byName := map[string]ast.Name{}
	for _, d := range r.Source.Descriptions {
		if first, twice := byName[d.Symbol.Text]; twice {
			r.diags.Errorf(d.Symbol.Span, "duplicate-setting", "%s is given a %%label twice", d.Symbol.Text).Notef(first.Span, "the first is here")
		}
		byName[d.Symbol.Text] = d.Words
		if r.plain.Expanded[d.Symbol.Text] {
			continue
		}
		if s := r.use(d.Symbol); s != NoSym {
			r.Symbols[s].Label = d.Words.Text
		}
	}
	for s, symbol := range r.Symbols {
		if symbol.Helper != nil {
			r.Symbols[s].Label = byName[symbol.Helper.Rule].Text
		}
	}
	for _, c := range r.candidates {
		r.Symbols[c.call].Label = r.Symbols[c.target].Label
	}
}
