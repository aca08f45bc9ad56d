package antlr

import (
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// endlessRules returns enough of the parser rules that can never be finished to finish all others, if those could be.
// ANTLR lets them be, and weft does not.
func (set *ruleSet) endlessRules() (endless []*rule) {
	finishes := map[string]bool{}
	var canFinish func(syntax.Choice) bool
	isEndless := func(element syntax.Element) bool {
		if repeat := repeatOf(element); repeat == "?" || repeat == "*" {
			return false
		}
		if group, ok := element.Atom().AsGroup(); ok {
			return !canFinish(group.Body())
		}
		reference, ok := element.Atom().AsReference()
		return ok && !isTokenName(reference.Name().Text) && !finishes[reference.Name().Text]
	}
	canFinish = func(choice syntax.Choice) bool {
		for alternative := range choice.Alternatives() {
			if !slices.ContainsFunc(elementsOf(alternative), isEndless) {
				return true
			}
		}
		return false
	}
	open := slices.Clone(set.parserRules)
	slices.Reverse(open) // most rules use later ones
	for len(open) > 0 {
		before := len(open)
		open = slices.DeleteFunc(open, func(r *rule) bool {
			finishes[r.name] = canFinish(r.Body())
			return finishes[r.name]
		})
		if len(open) == before {
			endless, finishes[open[0].name], open = append(endless, open[0]), true, open[1:]
		}
	}
	return endless
}
