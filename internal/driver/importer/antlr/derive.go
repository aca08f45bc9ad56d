package antlr

import (
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// A derivation finds the parser rules that can match some text or, without tokens, those that can match none.
type derivation struct {
	withTokens bool
	matches    map[string]bool
	open       []*rule // those not found so far, the last first, since most rules use later ones
}

func (set *ruleSet) derive(withTokens bool) *derivation {
	d := &derivation{withTokens, map[string]bool{}, slices.Clone(set.parserRules)}
	slices.Reverse(d.open)
	d.close()
	return d
}

func (d *derivation) close() {
	for before := -1; len(d.open) != before; {
		before = len(d.open)
		d.open = slices.DeleteFunc(d.open, func(r *rule) bool {
			d.matches[r.name] = d.choice(r.Body())
			return d.matches[r.name]
		})
	}
}

func (d *derivation) choice(choice syntax.Choice) bool {
	for alternative := range choice.Alternatives() {
		if d.sequence(elementsOf(alternative)) {
			return true
		}
	}
	return false
}

func (d *derivation) sequence(elements []syntax.Element) bool {
	return !slices.ContainsFunc(elements, func(e syntax.Element) bool { return repeatOf(e) != "?" && repeatOf(e) != "*" && !d.atom(e.Atom()) })
}

func (d *derivation) atom(atom syntax.Node) bool {
	if group, ok := atom.AsGroup(); ok {
		return d.choice(group.Body())
	}
	if reference, ok := atom.AsReference(); ok && !isTokenName(reference.Name().Text) {
		return d.matches[reference.Name().Text]
	}
	return d.withTokens || atom.Text() == "EOF"
}

// endlessRules returns enough of the rules that can never be finished to finish all others, if those could be.
// ANTLR lets them be, and weft does not.
func (set *ruleSet) endlessRules() (endless []*rule) {
	for d := set.derive(true); len(d.open) > 0; d.close() {
		endless, d.matches[d.open[0].name], d.open = append(endless, d.open[0]), true, d.open[1:]
	}
	return endless
}

// checkLoops reports what could go round without taking a token, as ANTLR does.
func (set *ruleSet) checkLoops() {
	empty := set.derive(false)
	for _, r := range set.parserRules {
		for node := range r.Body().Preorder() {
			if e, ok := node.AsElement(); ok && (repeatOf(e) == "*" || repeatOf(e) == "+") && empty.atom(e.Atom()) {
				set.report(r, e.Span(), "this can match without taking a token, so it cannot be repeated")
			}
		}
		for alternative := range r.Body().Alternatives() {
			if elements := elementsOf(alternative); len(elements) > 0 && nameOf(elements[0]) == r.name && empty.sequence(elements[1:]) {
				set.report(r, alternative.Span(), "this alternative can be just %s again", r.name)
			}
		}
	}
}
