package antlr

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// flush writes the rule's comments that start before an offset.
func (w *grammarWriter) flush(offset int) {
	for len(w.pending) > 0 && w.pending[0].start < offset {
		w.comment(w.pending[0])
		w.pending = w.pending[1:]
	}
}

// elements returns those of an alternative, without an EOF that says no more than that the whole input is parsed.
func (w *grammarWriter) elements(alternative syntax.Alternative) []syntax.Element {
	elements := elementsOf(alternative)
	choice, _ := alternative.Parent()
	if last := len(elements) - 1; w.rule == w.start && !w.isStartUsed && choice == w.rule.Body().Node && last >= 0 && nameOf(elements[last]) == "EOF" {
		return elements[:last]
	}
	return elements
}

// sequence writes some elements, on as many lines as they need.
func (w *grammarWriter) sequence(elements []syntax.Element) {
	if len(elements) == 0 {
		w.word("%empty")
	}
	for _, element := range elements {
		w.flush(element.Span().Start)
		flat := w.flatElement(element)
		group, isGroup := element.Atom().AsGroup()
		hasComments := len(w.pending) > 0 && w.pending[0].start < element.Span().End
		if prefix, suffix := w.affixes(element); isGroup && (hasComments || len(flat)+w.indent*tabWidth >= lineWidth) {
			w.brokenGroup(group.Body(), prefix, suffix)
		} else {
			w.word(flat)
		}
	}
}

// group writes a choice in parentheses, on one line if it can.
func (w *grammarWriter) group(choice syntax.Choice, suffix string) {
	if flat := "(" + w.flatChoice(choice) + ")" + suffix; w.fits(flat) && (len(w.pending) == 0 || w.pending[0].start >= w.rule.Span().End) {
		w.word(flat)
		return
	}
	w.indent--
	w.brokenGroup(choice, "", suffix)
	w.indent++
}

// brokenGroup gives each alternative a line, unless all are single words.
func (w *grammarWriter) brokenGroup(choice syntax.Choice, prefix, suffix string) {
	w.word(prefix + "(")
	w.indent++
	alternatives := slices.Collect(choice.Alternatives())
	areWords := !slices.ContainsFunc(alternatives, func(a syntax.Alternative) bool { return strings.Contains(w.flatAlternative(a), " ") })
	for i, bar := range barsOf(choice) {
		switch w.flush(bar); {
		case i == 0:
			w.startLine("")
		case areWords && w.fits(" | "+w.flatAlternative(alternatives[i])):
			w.word("|")
		default:
			w.startLine("|")
		}
		w.sequence(elementsOf(alternatives[i]))
	}
	owner, _ := choice.Parent()
	w.flush(owner.Span().End)
	w.indent--
	w.startLine("")
	w.WriteString(")" + suffix)
}

func (w *grammarWriter) flatChoice(choice syntax.Choice) string {
	var alternatives []string
	for alternative := range choice.Alternatives() {
		alternatives = append(alternatives, w.flatAlternative(alternative))
	}
	return strings.Join(alternatives, " | ")
}

func (w *grammarWriter) flatAlternative(alternative syntax.Alternative) string {
	var words []string
	for _, element := range elementsOf(alternative) {
		words = append(words, w.flatElement(element))
	}
	if words == nil {
		return "%empty"
	}
	return strings.Join(words, " ")
}

func (w *grammarWriter) flatElement(element syntax.Element) string {
	prefix, suffix := w.affixes(element)
	atom := w.flatAtom(element.Atom())
	if suffix != "" && atom[0] == '&' {
		atom = "(" + atom + ")"
	}
	return prefix + atom + suffix
}

// affixes returns what an element has around its atom.
func (w *grammarWriter) affixes(element syntax.Element) (prefix, suffix string) {
	if _, isLazy := element.Lazy(); isLazy {
		prefix = "%lazy "
	}
	suffix = repeatOf(element)
	if label, ok := element.Label(); ok && element.Atom().Text() != "EOF" {
		suffix += "[" + w.fields.of(label.Text) + "]"
	}
	return prefix, suffix
}

func (w *grammarWriter) flatAtom(atom syntax.Node) string {
	if reference, ok := atom.AsReference(); ok {
		switch name := reference.Name().Text; {
		case name == "EOF":
			return "&$end"
		case isTokenName(name):
			return name
		default:
			return w.ruleNames.of(name)
		}
	}
	if literal, ok := atom.AsLiteral(); ok {
		text, _ := unquote(literal.Value().Text)
		return w.quotedToken(text)
	}
	if not, ok := atom.AsNot(); ok {
		return "~" + strings.ReplaceAll(w.flatAtom(not.Operand()), "&$end", "$end")
	}
	if group, ok := atom.AsGroup(); ok {
		return "(" + w.flatChoice(group.Body()) + ")"
	}
	return "~$end"
}
