package antlr

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
	"github.com/weft-lr/weft/lexer/spec"
)

// check reports what ANTLR would refuse although it parses, and finds the literals that name tokens.
func (set *ruleSet) check() {
	if len(set.lexerRules)+len(set.parserRules) == 0 {
		set.diags.Errorf(set.lexer.name, "bad-import", "%s has no rules", set.lexer.name.Text())
	}
	if len(set.lexerRules) > spec.MaxRules {
		set.diags.Errorf(set.lexer.name, "bad-import", "a token spec may have at most %d rules", spec.MaxRules)
	}
	for _, r := range set.lexerRules {
		set.noteAlias(r)
	}
	for _, r := range slices.Concat(set.parserRules, set.lexerRules) {
		if kind := r.source.kind; kind != "" && isTokenName(r.name) != (kind == "lexer") {
			set.report(r, r.Name().Span, "a %s grammar cannot have the rule %s", kind, r.name)
		}
		for node := range r.Body().Preorder() {
			if isTokenName(r.name) {
				set.checkInToken(r, node)
			} else {
				set.checkInParserRule(r, node)
			}
		}
	}
}

func (set *ruleSet) report(r *rule, at syntax.Span, format string, args ...any) *diag.Diagnostic {
	return set.diags.Errorf(r.span(at), "bad-import", format, args...)
}

func (set *ruleSet) refuseUndefined(r *rule, name syntax.Token) {
	if d := set.report(r, name.Span, "%s is not defined", name.Text); len(*set.diags) <= diag.MaxSuggestions {
		d.Suggest(name.Text, slices.Sorted(maps.Keys(set.byName)))
	}
}

// noteAlias lets a literal stand for a token whose rule is nothing else.
func (set *ruleSet) noteAlias(r *rule) {
	alternatives := slices.Collect(r.Body().Alternatives())
	if len(alternatives) != 1 || r.isFragment {
		return
	}
	elements := elementsOf(alternatives[0])
	if len(elements) != 1 || repeatOf(elements[0]) != "" {
		return
	}
	for command := range alternatives[0].Commands() {
		if verbOf(command) == "type" || verbOf(command) == "more" {
			return
		}
	}
	if literal, ok := elements[0].Atom().AsLiteral(); ok {
		if text, _ := unquote(literal.Value().Text); set.aliases[text] == "" {
			set.aliases[text] = r.name
		}
	}
}

func (set *ruleSet) checkInParserRule(r *rule, node syntax.Node) {
	switch node.Kind() {
	case syntax.KindSet, syntax.KindRange, syntax.KindCommand:
		set.report(r, node.Span(), "only a lexer rule can hold this, and the name of one starts with a capital")
	case syntax.KindReference:
		if reference, _ := node.AsReference(); !isTokenName(reference.Name().Text) && set.byName[reference.Name().Text] == nil {
			set.refuseUndefined(r, reference.Name())
		}
	case syntax.KindLiteral:
		literal, _ := node.AsLiteral()
		if text := set.literal(r, literal.Value()); text == "" && !set.diags.HasErrors() {
			set.report(r, node.Span(), "this literal is no text that a token could have")
		} else if set.aliases[text] == "" && !slices.Contains(set.literals, text) {
			set.literals = append(set.literals, text)
		}
	case syntax.KindNot:
		not, _ := node.AsNot()
		for inner := range not.Operand().Preorder() {
			reference, isName := inner.AsReference()
			alternative, isAlternative := inner.AsAlternative()
			if isName && !isTokenName(reference.Name().Text) || inner.Kind() == syntax.KindNot || inner.Kind() == syntax.KindWildcard ||
				isAlternative && (len(elementsOf(alternative)) != 1 || repeatOf(elementsOf(alternative)[0]) != "") {
				set.report(r, inner.Span(), "~ takes only single tokens")
			}
		}
	}
}

func (set *ruleSet) checkInToken(r *rule, node syntax.Node) {
	if reference, ok := node.AsReference(); ok {
		if name := reference.Name(); !isTokenName(name.Text) {
			set.report(r, name.Span, "a lexer rule cannot use the parser rule %s", name.Text)
		} else if name.Text != "EOF" && set.byName[name.Text] == nil {
			set.refuseUndefined(r, name)
		}
	}
	command, ok := node.AsCommand()
	if !ok {
		return
	}
	verb := verbOf(command)
	argument, hasArgument := command.Argument()
	plain, withArgument := []string{"skip", "more", "popMode"}, []string{"type", "channel", "mode", "pushMode"}
	switch {
	case !slices.Contains(plain, verb) && !slices.Contains(withArgument, verb):
		set.report(r, command.Name().Span, "unknown command %s", verb).Suggest(verb, append(plain, withArgument...))
	case hasArgument != slices.Contains(withArgument, verb):
		set.report(r, node.Span(), "only %s take an argument, and each needs one", strings.Join(withArgument, ", "))
	case verb == "type" && !isTokenName(argument.Text):
		set.report(r, argument.Span, "%s is not the name of a token", argument.Text)
	case strings.HasSuffix(strings.ToLower(verb), "mode") && modeName(argument.Text) != "" && !slices.Contains(set.modes, argument.Text):
		set.report(r, argument.Span, "the mode %s is not declared", argument.Text).Suggest(argument.Text, set.modes)
	}
}

// verbOf returns the name of a command, whose first letter may be a capital.
func verbOf(command syntax.Command) string {
	name := command.Name().Text
	return strings.ToLower(name[:1]) + name[1:]
}

// elementsOf returns those of an alternative, without its actions and predicates.
func elementsOf(alternative syntax.Alternative) (elements []syntax.Element) {
	for node := range alternative.Elements() {
		if element, ok := node.AsElement(); ok {
			elements = append(elements, element)
		}
	}
	return elements
}

// repeatOf returns the ?, * or + after an element, or "".
func repeatOf(element syntax.Element) string {
	operator, _ := element.Repeat()
	return operator.Text
}

// nameOf returns the name that an element is, with no repeat, or "".
func nameOf(element syntax.Element) string {
	if reference, ok := element.Atom().AsReference(); ok && repeatOf(element) == "" {
		return reference.Name().Text
	}
	return ""
}
