package antlr

import (
	"cmp"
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
	for _, p := range w.parts(elements) {
		w.flush(p.Span().Start)
		group, isGroup := p.Atom().AsGroup()
		if prefix, suffix := w.affixes(p.Element); isGroup && !p.isList && (w.hasComments(p.Span()) || len(p.text)+(w.indent+1)*tabWidth >= lineWidth) {
			w.brokenGroup(group.Body(), prefix, suffix)
		} else {
			w.word(p.text)
		}
	}
}

func (w *grammarWriter) hasComments(at syntax.Span) bool {
	return slices.ContainsFunc(w.rule.inside, func(c comment) bool { return at.Start <= c.start && c.start < at.End })
}

// group writes a choice in parentheses, on one line if it can.
func (w *grammarWriter) group(choice syntax.Choice) {
	if flat := "(" + w.flatChoice(choice) + ")"; w.fits(flat) && !w.hasComments(w.rule.Span()) {
		w.word(flat)
	} else {
		w.brokenGroup(choice, "", "")
	}
}

// brokenGroup gives each alternative a line, unless all are single words.
func (w *grammarWriter) brokenGroup(choice syntax.Choice, prefix, suffix string) {
	w.word(prefix + "(")
	outer := w.indent
	w.indent = strings.Count(w.currentLine(), "\t") + 1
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
	w.indent = outer
}

func (w *grammarWriter) flatChoice(choice syntax.Choice) string {
	var alternatives []string
	for alternative := range choice.Alternatives() {
		alternatives = append(alternatives, w.flatAlternative(alternative))
	}
	return strings.Join(alternatives, " | ")
}

func (w *grammarWriter) flatAlternative(alternative syntax.Alternative) string {
	return cmp.Or(textOf(w.parts(elementsOf(alternative))), "%empty")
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
