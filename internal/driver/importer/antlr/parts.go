package antlr

import (
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// maxListLength is that of the longest sep1(...), which is never broken over lines.
const maxListLength = 70

// A part is an element as it is written on one line, or a list that stands for several.
type part struct {
	syntax.Element
	text   string
	isList bool
}

func textOf(parts []part) string {
	words := make([]string, len(parts))
	for i, p := range parts {
		words[i] = p.text
	}
	return strings.Join(words, " ")
}

// parts leaves out the brackets that say nothing, and writes x (',' x)* as sep1(x, ',').
func (w *grammarWriter) parts(elements []syntax.Element) (parts []part) {
	for _, element := range elements {
		_, hasLabel := element.Label()
		_, isLazy := element.Lazy()
		var inner []part
		if sequence := onlySequence(element.Atom()); !hasLabel && !isLazy {
			inner = w.parts(sequence)
		}
		switch list, taken := w.asList(parts, inner, element); {
		case taken > 0:
			parts = append(parts[:len(parts)-taken], part{parts[len(parts)-taken].Element, list, true})
		case inner != nil && repeatOf(element) == "" && !w.endsInItself(inner):
			parts = append(parts, inner...)
		case len(inner) == 1 && strings.HasPrefix(inner[0].text, "sep1(") && repeatOf(element) == "?" && !w.hasComments(element.Span()):
			parts = append(parts, part{element, "sep" + strings.TrimPrefix(inner[0].text, "sep1"), true})
		case len(inner) > 1 || len(inner) == 1 && (inner[0].isList || !isBare(inner[0].Element) || w.endsInItself(inner)):
			parts = append(parts, part{element, "(" + textOf(inner) + ")" + repeatOf(element), false})
		case len(inner) == 1 && inner[0].text[0] != '&':
			parts = append(parts, part{element, inner[0].text + repeatOf(element), false})
		default:
			parts = append(parts, part{element, w.flatElement(element), false})
		}
	}
	return parts
}

// onlySequence returns the elements of a group that has one alternative.
func onlySequence(atom syntax.Node) []syntax.Element {
	group, ok := atom.AsGroup()
	if !ok || group.Body().NumAlternatives() != 1 {
		return nil
	}
	return elementsOf(group.Body().AlternativesAt(0))
}

// endsInItself reports whether some parts do in the rule's own name, which without brackets around them could be an operand.
func (w *grammarWriter) endsInItself(parts []part) bool {
	last := parts[len(parts)-1]
	return !last.isList && last.Atom().Text() == w.rule.name
}

// isBare reports whether an element is only its atom.
func isBare(element syntax.Element) bool {
	_, hasLabel := element.Label()
	return !hasLabel && repeatOf(element) == ""
}

// asList returns the list that a repeated group makes with the last parts before it, and how many of those it takes.
func (w *grammarWriter) asList(before, inner []part, element syntax.Element) (list string, taken int) {
	n := len(inner) - 1
	if repeatOf(element) != "*" || n < 1 || n > len(before) || w.byName["sep"] != nil || w.byName["sep1"] != nil {
		return "", 0
	}
	first, separator := before[len(before)-n], inner[0]
	isToken := separator.Atom().Kind() == syntax.KindLiteral || isTokenName(nameOf(separator.Element)) && separator.text != "&$end"
	alternative, _ := element.Parent()
	choice, _ := alternative.Parent()
	isOperator := choice == w.rule.Body().Node && n == len(before) && nameOf(first.Element) == w.rule.name
	item := textOf(inner[1:])
	if !isToken || !isBare(separator.Element) || separator.isList || item != textOf(before[len(before)-n:]) || len(item) > maxListLength ||
		isOperator || w.hasComments(syntax.Span{Start: first.Span().Start, End: element.Span().End}) {
		return "", 0
	}
	list = "sep1(" + item + ", " + separator.text + ")"
	if _, suffix := w.affixes(first.Element); n == 1 && !first.isList && strings.HasPrefix(suffix, "[") {
		list = "sep1(" + strings.TrimSuffix(item, suffix) + ", " + separator.text + ")" + suffix
	}
	return list, n
}
