package antlr

import (
	"slices"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// An operator says at which of its ends an alternative has its own rule.
type operator struct{ first, last bool }

func operatorOf(name string, alternative syntax.Alternative) operator {
	elements := elementsOf(alternative)
	if len(elements) < 2 {
		return operator{}
	}
	return operator{nameOf(elements[0]) == name, nameOf(elements[len(elements)-1]) == name}
}

// levelMarks returns what stands before each alternative. ANTLR gives each operator of a left-recursive
// rule a level of its own, but it makes no difference between two prefixes or two suffixes in a row.
func levelMarks(name string, alternatives []syntax.Alternative) []string {
	marks := slices.Repeat([]string{"|"}, len(alternatives))
	marks[0] = ""
	if !slices.ContainsFunc(alternatives, func(a syntax.Alternative) bool { return operatorOf(name, a).first }) ||
		!slices.ContainsFunc(alternatives, func(a syntax.Alternative) bool { return canEndIn(name, a) }) {
		return marks
	}
	var previous operator
	for i, alternative := range alternatives {
		if op := operatorOf(name, alternative); op != (operator{}) {
			if previous != (operator{}) && (op != previous || op.first && op.last) {
				marks[i] = ">"
			}
			previous = op
		}
	}
	if !slices.Contains(marks, ">") { // a lone operator needs a level too
		marks[1] = ">"
	}
	return marks
}

// canEndIn reports whether a rule's name can be last in an alternative, once its groups and options are written out.
func canEndIn(name string, alternative syntax.Alternative) bool {
	for _, element := range slices.Backward(elementsOf(alternative)) {
		if reference, ok := element.Atom().AsReference(); ok && reference.Name().Text == name {
			return true
		}
		group, isGroup := element.Atom().AsGroup()
		if isGroup && slices.ContainsFunc(slices.Collect(group.Body().Alternatives()), func(a syntax.Alternative) bool { return canEndIn(name, a) }) {
			return true
		}
		if repeat := repeatOf(element); repeat == "" || repeat == "+" {
			break
		}
	}
	return false
}
