package goparse

import (
	"cmp"
	"go/doc"
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
)

// code parses and checks the action that comes after some parts of a piece. It is nil if that has errors.
func (p *setParser) code(at place, after int) *action.Code {
	ref := actionRef{at.Taken, after}
	if code, known := p.codes[ref]; known {
		return code
	}
	p.codes[ref] = nil
	code, diags := action.ParseAfter(at.Taken, after, func(name string) bool { return yaccAdvice(name) != "" })
	if !p.diags.Merge(diags) {
		return nil
	}
	p.parsed = append(p.parsed, code)
	for _, label := range code.Gotos {
		p.diags.Errorf(label, "unsupported", "an action cannot jump out of itself").Fixf("to fail the parse, return an error")
	}
	result, isSound := at.Term, true
	if after < len(at.Pieces) {
		result = at.Taken.Terms[after]
	}
	for i := range code.Uses {
		isSound = p.checkUse(&code.Uses[i], at.Taken, result) && isSound
	}
	if isSound {
		p.codes[ref] = code
	}
	return p.codes[ref]
}

// checkDefault warns of a rule without an action, such as e: '(' e ')', whose value is zero though it holds one.
func (b *ruleBinder) checkDefault(p place) {
	if !b.startsAsZero(p) || p.Type.Text == "" || b.takesMixed(p) {
		return
	}
	terms, part := p.Taken.Terms, ""
	at := slices.IndexFunc(terms, b.hasOwnValue)
	if len(terms) == 1 && b.typeOf(terms[0]) == b.tokenType() && b.typeOf(p.Term) == "string" {
		at, part = 0, ".Text"
	}
	if at >= 0 {
		b.diags.Warnf(p.Taken.Source.Span, "dropped-value", "this rule has no action, so the value of %s is zero and that of %s is dropped", p.Text, terms[at].Text).
			Fixf("add an action such as { $$ = $%d%s }, or {} if zero is meant", at+1, part)
	}
}

// checkDropped warns of an action, such as that of e: number { count++ }, that neither sets $$ nor uses a value that it is given.
func (b *ruleBinder) checkDropped(p place, code *action.Code) {
	if !b.startsAsZero(p) || code.Leaves {
		return
	}
	for i, t := range p.Taken.Terms {
		if b.hasOwnValue(t) && !slices.ContainsFunc(code.Uses, func(u action.Use) bool { return u.Part == i+1 && !u.Location }) {
			b.diags.Warnf(code.Span(), "dropped-value", "this action does not set $$, so the value of %s is zero and that of %s is dropped", p.Text, t.Text).
				Fixf("set it, as in $$ = $%d; if zero is meant, write _ = $%[1]d", i+1)
			return
		}
	}
}

// startsAsZero reports whether an alternative has a value that no part gives it. After an error that is to be expected.
func (b *ruleBinder) startsAsZero(p place) bool {
	return b.typeOf(p.Term) != "" && b.startsAs(p) < 0 && !slices.ContainsFunc(p.Taken.Terms, func(t *lower.Term) bool { return t.Text == "error" })
}

// hasOwnValue reports whether a term has a value that is more than its tokens.
func (p *setParser) hasOwnValue(t *lower.Term) bool {
	goType := p.typeOf(t)
	return p.holdsMixed(t, map[*lower.Helper]bool{}) || goType != "" && (t.Type.Text != "" && t.Kind != lower.Token || strings.TrimLeft(goType, "[]") != p.tokenType())
}

// yaccAdvice says what to do without a name that only the actions of other yaccs have. It is empty for any other name.
func yaccAdvice(name string) string {
	switch name {
	case "yylex":
		return "Parse returns the start symbol's value; to fail, return an error; for anything else, use %parse-param"
	case "yyerror", "YYERROR", "YYABORT":
		return `return an error, as in return @1.Errorf("...")`
	case "yyerrok", "yyclearin", "yyrcvr", "Errflag":
		return "remove it: errors are reported again once three tokens have been shifted"
	}
	return ""
}

// checkUse reports whether a reference in an action of an alternative can be bound. The action's $$ is that of result.
func (p *setParser) checkUse(use *action.Use, a *lower.Alternative, result *lower.Term) bool {
	switch {
	case !use.IsResult && use.Part < 1:
		p.diags.Errorf(use.Span, "unsupported", "weft build cannot reach under a rule with %s", use.Span.Text()).
			Fixf("pass the value in a %%parse-param")
		return false
	case use.Field.Text != "":
		p.diags.Errorf(use.Span, "unsupported", "weft build has no fields such as <%s>", use.Field.Text).
			Fixf("declare the type with %%type, or before a mid-rule action, as in <int>{ $$ = 1 }")
		return false
	case use.Location:
		return true
	}
	terms := use.Inside
	if use.IsResult {
		terms = []*lower.Term{result}
	} else if terms == nil {
		terms = a.Terms[use.Part-1 : use.Part]
	}
	if len(terms) == 1 && use.Inside == nil && !use.IsResult && p.isMixed(terms[0], false) {
		return true
	}
	for _, t := range terms {
		if p.typeOf(t) == "" {
			p.reportUntyped(use, t)
			return false
		}
		if first := p.typeOf(terms[0]); p.typeOf(t) != first {
			p.diags.Errorf(use.Span, "type-mismatch", "%s is %s in one alternative, but %s in another", use.Span.Text(), first, p.typeOf(t)).
				Notef(t.Span, "here it is %s", p.typeOf(t)).Fixf("give the two different names")
			return false
		}
	}
	return true
}

// reportUntyped says, once for each cause, why a term has no type.
func (p *setParser) reportUntyped(use *action.Use, t *lower.Term) {
	cause := p.untypedCause(t, map[*lower.Helper]bool{})
	key := use.Span.File.Name + " " + cause.Key()
	if p.untyped[key] {
		return
	}
	p.untyped[key] = true
	d := p.diags.Errorf(use.Span, "untyped-value", "%s has no type", use.Span.Text())
	if cause != t {
		d.Notef(cause.Span, "that is because %s has none", cause.Text)
	}
	p.adviseOnType(d, cause)
}

// untypedCause returns the innermost term for whose lack of a type t has none.
func (p *setParser) untypedCause(t *lower.Term, seen map[*lower.Helper]bool) *lower.Term {
	if t.Helper != nil && seen[t.Helper] {
		return t
	}
	seen[t.Helper] = true
	needed := t.Operands
	if t.Type.Text == "" && t.Kind != lower.List && t.Kind != lower.Candidate {
		needed = nil
		for _, a := range alternativesOf(t) {
			if a.Source.Action == nil && a.Content() >= 0 {
				needed = append(needed, a.Terms[a.Content()])
			}
		}
	}
	if i := slices.IndexFunc(needed, func(inner *lower.Term) bool { return p.typeOf(inner) == "" }); i >= 0 {
		return p.untypedCause(needed[i], seen)
	}
	return t
}

func (p *setParser) adviseOnType(d *diag.Diagnostic, t *lower.Term) {
	types := p.contentTypes(t)
	switch isGroup := t.Rule == "" && t.Kind != lower.Nonterminal; {
	case t.Kind == lower.Token:
		d.Fixf("%%invisible has no value; check the number")
	case t.Kind == lower.Action:
		d.Fixf("give the mid-rule action one, as in <int>{ $$ = 1 }")
	case t.Kind == lower.Thread:
		callee := p.Grammars[slices.IndexFunc(p.Grammars, func(g *weave.Grammar) bool { return g.IsThread() && g.Name == t.Text })]
		d.Fixf("declare one in %s, as in %%type <int> %s", callee.Source.File.Name, callee.Symbols[callee.Start()].Name)
	case isGroup && len(types) > 1 && !slices.Contains(types, ""):
		d.Fixf("its alternatives give %s; name the symbols inside it, and use those", strings.Join(types, " and "))
	case isGroup && t.Kind == lower.Instance:
		d.Fixf("give each alternative an action with a type, as in <int>{ $$ = 1 }")
	case isGroup:
		d.Fixf("a group has the value of its one symbol that is not quoted; name the symbols inside it, or make it a rule")
	default:
		d.Fixf("declare one, as in %%type <int> %s", cmp.Or(t.Rule, t.Text))
	}
}

// checkScope reports faults in the names that actions see: a parameter that hides
// what the generated code needs, and a name from another yacc that nothing declares.
func (p *setParser) checkScope(generated map[string]bool) {
	known := map[string]bool{}
	for _, param := range p.params {
		known[param.Name] = true
		if generated[param.Name] || doc.IsPredeclared(param.Name) {
			p.diags.Errorf(param.Span, "name-clash", "a parameter called %s would hide a name that the parser needs", param.Name).
				Fixf("give it another name; the name comes first, as in %%parse-param {env *Env}")
		}
	}
	for _, code := range p.parsed {
		for _, name := range slices.Sorted(maps.Keys(code.Names)) {
			if !known[name] {
				known[name] = true
				p.diags.Warnf(code.Span(), "yacc-name", "weft build gives actions no %s", name).Fixf("%s", yaccAdvice(name))
			}
		}
	}
}
