package antlr

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/internal/driver/importer/antlr/syntax"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// patternOf returns what a lexer rule matches. Another rule in it is a use of that rule's name.
func (w *specWriter) patternOf(r *rule) *pattern.Pattern {
	return pattern.WithFlags(caseFlag(w.isCaseless(r), w.lexer.isCaseless), w.choicePattern(r, r.Body()))
}

func (w *specWriter) isCaseless(r *rule) bool {
	return r.caseless == "true" || r.caseless == "" && w.lexer.isCaseless
}

// caseFlag returns the flag that gives a part its own setting, where another is in force around it.
func caseFlag(isCaseless, isCaselessAround bool) string {
	switch {
	case isCaseless == isCaselessAround:
		return ""
	case isCaseless:
		return "i"
	}
	return "-i"
}

func (w *specWriter) choicePattern(r *rule, choice syntax.Choice) *pattern.Pattern {
	var alternatives []*pattern.Pattern
	for alternative := range choice.Alternatives() {
		var parts []*pattern.Pattern
		for _, element := range elementsOf(alternative) {
			part := w.atomPattern(r, element.Atom())
			switch _, isLazy := element.Lazy(); repeatOf(element) {
			case "?":
				part = pattern.Repeat(part, 0, 1, isLazy)
			case "*":
				part = pattern.Repeat(part, 0, pattern.Unbounded, isLazy)
			case "+":
				part = pattern.Repeat(part, 1, pattern.Unbounded, isLazy)
			}
			parts = append(parts, part)
		}
		alternatives = append(alternatives, pattern.Sequence(w.withCaselessWords(r, parts)...))
	}
	return pattern.Choice(alternatives...)
}

// withCaselessWords writes each run of letters in either case, such as [iI] [fF] or I F, as one word.
func (w *specWriter) withCaselessWords(r *rule, parts []*pattern.Pattern) (shorter []*pattern.Pattern) {
	for len(parts) > 0 {
		word, n := "", 0
		for ; n < len(parts); n++ {
			if letter := w.letterOf(parts[n]); letter != "" {
				word += letter
			} else if n > 0 && parts[n] != nil && parts[n].Op == pattern.OpText && strings.Trim(parts[n].Text, "_-0123456789") == "" {
				word += parts[n].Text
			} else {
				break
			}
		}
		if n < 2 {
			shorter, parts = append(shorter, parts[0]), parts[1:]
			continue
		}
		w.hasWords = true
		shorter, parts = append(shorter, pattern.WithFlags(caseFlag(true, w.isCaseless(r)), pattern.Text(word))), parts[n:]
	}
	return shorter
}

// letterOf returns the ASCII letter that p matches in either case, or "".
func (w *specWriter) letterOf(p *pattern.Pattern) string {
	if p != nil && p.Op == pattern.OpUse {
		p = w.patterns[p.Text]
	}
	class, _ := p.AsClass()
	if text := class.String(); len(text) == len("[aA]") && text[1] != text[2] && strings.EqualFold(text[1:2], text[2:3]) {
		return strings.ToLower(text[1:2])
	}
	return ""
}

func (w *specWriter) atomPattern(r *rule, atom syntax.Node) *pattern.Pattern {
	if reference, ok := atom.AsReference(); ok {
		name := reference.Name().Text
		if name == "EOF" {
			return &pattern.Pattern{Op: pattern.OpEnd}
		}
		// In ANTLR a rule has its own setting wherever it is used, and in weft a definition has its user's.
		if used := w.byName[name]; w.isCaseless(used) == w.lexer.isCaseless {
			return pattern.WithFlags(caseFlag(w.lexer.isCaseless, w.isCaseless(r)), pattern.Use(name))
		}
		return pattern.Use(name)
	}
	if group, ok := atom.AsGroup(); ok {
		return w.choicePattern(r, group.Body())
	}
	if literal, ok := atom.AsLiteral(); ok {
		if text := w.literal(r, literal.Value()); text != "" {
			return pattern.Text(text)
		}
		return nil
	}
	if not, ok := atom.AsNot(); ok {
		operand := w.atomPattern(r, not.Operand())
		class, ok := operand.AsClass()
		if operand != nil && (!ok || class.IsNegated) {
			w.report(r, not.Operand().Span(), "~ takes only single characters and sets")
		}
		class.IsNegated = true
		return pattern.OneOf(class)
	}
	return w.classPattern(r, atom)
}

func (w *specWriter) classPattern(r *rule, atom syntax.Node) *pattern.Pattern {
	var class pattern.Class
	var unknown []string
	var err error
	switch atom.Kind() {
	case syntax.KindWildcard:
		return pattern.Any()
	case syntax.KindSet:
		class, unknown, err = setClass(atom.Text())
	default:
		node, _ := atom.AsRange()
		class, err = rangeClass(node)
	}
	if err != nil {
		w.report(r, atom.Span(), "%v", err)
	}
	for _, name := range slices.Compact(unknown) {
		w.diags.Warnf(r.span(atom.Span()), "not-imported", "weft has no class %s, so it is left out of this set", name).
			Fixf("write its characters as ranges")
		w.notes[r] = append(w.notes[r], comment{text: pattern.Comment("Left out: " + name)})
	}
	return pattern.OneOf(class)
}
