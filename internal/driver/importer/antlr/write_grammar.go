package antlr

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
)

// A grammarWriter turns the parser rules into a grammar.
type grammarWriter struct {
	*ruleSet
	page
	ruleNames, kinds, fields *namespace
	isStartUsed              bool

	rule    *rule
	pending []comment // those of rule that are not written yet
}

// The types for the nodes of so many rules take Go about two seconds.
const manyRules = 150

func (set *ruleSet) writeGrammar() string {
	w := &grammarWriter{ruleSet: set}
	w.chooseNames()
	w.comments(set.parser.header)
	w.blank()
	w.lines("%glr-parser", "%start "+w.ruleNames.of(set.start.name))
	if len(set.parserRules) > manyRules {
		w.lines("%define api.node.types with-fields // a Go type for every kind of node would be slow to compile")
	}
	w.blank()
	w.declareTokens()
	w.blank()
	w.lines("%%")
	endless := set.endlessRules()
	for _, r := range set.parserRules {
		if w.writeRule(r); slices.Contains(endless, r) {
			w.diags.Warnf(r.span(r.Name().Span), "not-imported", "%s can never be finished, so it gets an alternative that matches nothing", r.name).
				Fixf("give it a way out of its recursion, or take it out")
			w.lines("|\t&$end ~$end -> " + w.kinds.of(r.name) + " // matches nothing; the alternatives above have no way out")
		}
	}
	if set.parser != set.lexer || !set.endsInLexerRule() {
		w.comments(set.parser.trailer)
	}
	return w.String()
}

// chooseNames keeps clear of those that yacc or the generated file has.
func (w *grammarWriter) chooseNames() {
	w.ruleNames = newNamespace(itself, slices.Concat(slices.Collect(maps.Keys(w.byName)), []string{"error"})...)
	taken, methods := strings.Fields(generatedNames), strings.Fields(nodeMethods)
	for _, token := range w.declaredTokens() {
		taken = append(taken, "Token"+token)
	}
	var kinds []string
	for _, r := range w.parserRules {
		if r.name != "error" {
			w.ruleNames.given[r.name] = r.name
		}
		for node := range r.Body().Preorder() {
			if literal, ok := node.AsLiteral(); ok {
				taken = append(taken, "Token"+goName(literal.Text()))
			}
		}
		for alternative := range r.Body().Alternatives() {
			kinds = append(kinds, w.kindOf(r, alternative))
		}
		w.isStartUsed = w.isStartUsed || slices.ContainsFunc(r.references(), func(name syntax.Token) bool { return name.Text == w.start.name })
	}
	w.kinds = newNamespace(func(name string) []string { return []string{goName(name), "Kind" + goName(name)} }, taken...)
	for _, kind := range kinds {
		if kind != "" {
			methods = append(methods, "As"+goName(w.kinds.of(kind)))
		}
	}
	w.fields = newNamespace(func(name string) []string { return []string{goName(name)} }, methods...)
}

func (w *grammarWriter) declareTokens() {
	literals := map[string]string{}
	for _, use := range w.tokenUses() {
		literals[use.name] = use.literal
	}
	names := w.declaredTokens()
	for i, name := range names {
		if literals[name] != "" {
			names[i] += " " + strconv.Quote(literals[name])
		}
	}
	w.fill("%token", names)
}

// kindOf returns the name of an alternative's node in the source, or "" if it could only be empty or wrap one other node.
func (w *grammarWriter) kindOf(r *rule, alternative syntax.Alternative) string {
	if label, ok := alternative.Label(); ok {
		return label.Text
	}
	if r != w.start && isWrapper(alternative) {
		return ""
	}
	return r.name
}

func isWrapper(alternative syntax.Alternative) bool {
	elements := elementsOf(alternative)
	if len(elements) != 1 {
		return len(elements) == 0
	}
	if _, hasLabel := elements[0].Label(); hasLabel || repeatOf(elements[0]) != "" && repeatOf(elements[0]) != "?" {
		return false
	}
	if group, ok := elements[0].Atom().AsGroup(); ok {
		return !slices.ContainsFunc(slices.Collect(group.Body().Alternatives()), func(a syntax.Alternative) bool { return !isWrapper(a) })
	}
	reference, ok := elements[0].Atom().AsReference()
	return ok && (!isTokenName(reference.Name().Text) || reference.Name().Text == "EOF")
}

func (w *grammarWriter) writeRule(r *rule) {
	w.rule, w.pending, w.indent = r, r.inside, 1
	w.blank()
	if w.comments(r.before); r.followsBlank {
		w.blank()
	}
	w.WriteString(w.ruleNames.of(r.name) + ":")
	alternatives := slices.Collect(r.Body().Alternatives())
	switch {
	case w.isListOfTokens(alternatives):
		w.group(r.Body())
		w.word("-> " + w.kinds.of(r.name))
	case len(alternatives) == 1:
		if !w.fits(w.flatAlternative(alternatives[0])+" -> "+w.kindOf(r, alternatives[0])) || w.hasComments(alternatives[0].Span()) {
			w.startLine("")
		}
		w.writeAlternative(alternatives[0], false)
	default:
		marks := levelMarks(r.name, alternatives)
		w.flush(r.Body().Span().Start)
		for i, bar := range barsOf(r.Body()) {
			w.flush(bar)
			w.startLine(marks[i])
			w.writeAlternative(alternatives[i], slices.Contains(marks, ">"))
		}
	}
	w.flush(len(r.source.file.Text))
	w.endLine()
}

// isListOfTokens reports whether a rule reads better as one group with one arrow, as a list of keywords does.
func (w *grammarWriter) isListOfTokens(alternatives []syntax.Alternative) bool {
	return len(alternatives) > 1 && !slices.ContainsFunc(alternatives, func(a syntax.Alternative) bool {
		elements := elementsOf(a)
		return len(elements) != 1 || w.kindOf(w.rule, a) != w.rule.name || repeatOf(elements[0]) != "" ||
			elements[0].Atom().Kind() != syntax.KindLiteral && !isTokenName(nameOf(elements[0]))
	})
}

// barsOf returns the offset of the | before each alternative, which is 0 for the first.
func barsOf(choice syntax.Choice) []int {
	offsets := []int{0}
	for bar := range choice.Bars() {
		offsets = append(offsets, bar.Span.Start)
	}
	return offsets
}

// writeAlternative writes one of the rule itself, with its arrow.
func (w *grammarWriter) writeAlternative(alternative syntax.Alternative, hasLevels bool) {
	w.sequence(w.elements(alternative))
	for child := range alternative.Children() {
		if setting, ok := child.AsSetting(); ok && hasLevels && operatorOf(w.rule.name, alternative) == (operator{true, true}) {
			if value, ok := setting.Value(); ok && setting.Name().Text == "assoc" && value.Text() == "right" {
				w.word("%assoc right")
			}
		}
	}
	if kind := w.kindOf(w.rule, alternative); kind != "" && w.mustBreak {
		w.word("-> " + w.kinds.of(kind))
	} else if kind != "" {
		w.WriteString(" -> " + w.kinds.of(kind))
	}
}
