package goparse

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// typing is the Go types of a set's values. A slot of the stack has one field for each type.
// A type is its text, in the one spelling by which types are compared; "" is none.
type typing struct {
	types    [][]string           // by grammar and symbol, as %type declares them
	distinct []string             // in the order of their fields
	aliased  []string             // those that the code of rules has to name
	spelled  map[string]string    // by a type as it is written
	first    map[string]string    // the first spelling, by a type without aliases
	origin   map[string]diag.Span // where each is first written or implied

	ofToken  []string // by token of the set, if it has a value of its own
	ofThread map[string]string
	ofTerm   map[*lower.Term]string
}

// indexIn returns the index of a type in a list, to which it is added if need be.
func indexIn(list *[]string, goType string) string {
	i := slices.Index(*list, goType)
	if i < 0 {
		i, *list = len(*list), append(*list, goType)
	}
	return strconv.Itoa(i)
}

func (t *typing) field(goType string) string { return "v" + indexIn(&t.distinct, goType) }

// alias returns a name for a type that no parameter or variable can hide.
func (p *setParser) alias(goType string) string {
	if goType == p.tokenType() {
		return goType
	}
	return p.Rename("yyType") + indexIn(&p.aliased, goType)
}

func (p *setParser) tokenType() string { return p.Rename("YyToken") }

var typeWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w.[:^ascii:]]+`) })

func replaceWords(goType string, replacements map[string]string) string {
	return typeWords().ReplaceAllStringFunc(goType, func(word string) string { return cmp.Or(replacements[word], word) })
}

// unify returns the one spelling of a formatted type, in which []byte and []uint8 agree.
func (t *typing) unify(goType string, at diag.Span) string {
	same := replaceWords(goType, map[string]string{"byte": "uint8", "rune": "int32", "any": "interface{}"})
	if _, seen := t.first[same]; !seen {
		t.first[same], t.origin[goType] = goType, at
	}
	return t.first[same]
}

// format checks a type, and returns it as gofmt spells it.
func (p *setParser) format(written ast.Name) string {
	if _, seen := p.spelled[written.Text]; !seen {
		text, diags := action.ParseType(written.Span)
		p.diags.Merge(diags)
		p.spelled[written.Text] = cmp.Or(text, written.Text)
	}
	return p.spelled[written.Text]
}

func (p *setParser) spell(written ast.Name) string {
	if written.Text == "" {
		return ""
	}
	return p.unify(p.format(written), written.Span)
}

// typeOf returns the type of a term's value.
func (p *setParser) typeOf(t *lower.Term) string {
	switch t.Kind {
	case lower.Token:
		if t.Text == ast.Invisible {
			return ""
		}
		return cmp.Or(p.spell(t.Type), p.tokenType())
	case lower.Thread:
		return cmp.Or(p.ofThread[t.Text], p.spell(t.Type))
	case lower.Nonterminal, lower.Action:
		return p.spell(t.Type)
	case lower.Candidate:
		return p.typeOf(t.Operands[0])
	case lower.List, lower.Instance:
		t = t.Helper.First
	}
	if _, seen := p.ofTerm[t]; !seen {
		p.ofTerm[t] = "" // for a rule that needs its own type to have one
		p.ofTerm[t] = p.workOutType(t)
	}
	return p.ofTerm[t]
}

func (p *setParser) workOutType(t *lower.Term) string {
	switch {
	case t.Kind == lower.List:
		if element := p.typeOf(t.Operands[0]); element != "" {
			return p.unify("[]"+element, t.Span)
		}
		return ""
	case t.Type.Text != "":
		return p.withArguments(t)
	}
	if types := p.contentTypes(t); len(types) == 1 {
		return types[0]
	}
	return ""
}

// withArguments returns a declared type with that of each argument in the place of its parameter.
func (p *setParser) withArguments(t *lower.Term) string {
	declared, arguments := p.format(t.Type), map[string]string{}
	for i, param := range t.TypeParams {
		if !slices.Contains(typeWords().FindAllString(declared, -1), param.Text) {
			continue
		}
		arguments[param.Text] = p.typeOf(t.Operands[i])
		if arguments[param.Text] == "" {
			return ""
		}
	}
	return p.unify(replaceWords(declared, arguments), t.Type.Span)
}

// alternativesOf returns those of a helper, or of a term that is written out.
func alternativesOf(t *lower.Term) []*lower.Alternative {
	if t.Helper != nil {
		return t.Helper.Alternatives
	}
	return t.Alternatives
}

// contentTypes returns the different types of a term's alternatives. One that is empty goes with any type.
func (p *setParser) contentTypes(t *lower.Term) (types []string) {
	for _, a := range alternativesOf(t) {
		switch content := a.Content(); {
		case a.Source.Action != nil:
			indexIn(&types, p.spell(a.Source.Action.Type))
		case content >= 0:
			indexIn(&types, p.typeOf(a.Terms[content]))
		case len(a.Terms) > 0:
			indexIn(&types, "")
		}
	}
	return types
}

func (p *setParser) readTypes() {
	p.typing = typing{
		spelled: map[string]string{}, first: map[string]string{}, origin: map[string]diag.Span{},
		ofThread: map[string]string{}, ofTerm: map[*lower.Term]string{},
	}
	for _, g := range p.Grammars {
		types := p.declaredTypes(g)
		p.types = append(p.types, types)
		if g.IsThread() {
			p.ofThread[g.Name] = types[g.Start()]
		}
	}
	for id, g := range p.Grammars {
		p.checkCalls(g, p.types[id])
	}
	p.readTokenTypes()
	p.readActions()
}

func (p *setParser) declaredTypes(g *weave.Grammar) []string {
	if union := g.Source.Union; union.IsValid() {
		p.diags.Errorf(union, "unsupported", "weft build has no %%union").
			Fixf("name Go types, as in %%type <ast.Expr> expr and %%token <int> NUMBER, or use weft yacc")
	}
	for _, message := range g.Source.Messages {
		p.diags.Errorf(message.Message.Span, "unsupported", "weft build cannot honour %%error").Fixf("remove it, or use weft yacc")
	}
	for _, declaration := range g.Source.Declarations {
		if i := slices.IndexFunc(declaration.Symbols, func(s ast.Declared) bool { return s.Number.Value != 0 }); i >= 0 {
			p.diags.Errorf(declaration.Symbols[i].Number.Span, "unsupported", "weft build cannot honour a token's number").
				Fixf("remove it: each token has a constant in the generated file")
		}
	}
	types := make([]string, len(g.Symbols))
	for s, symbol := range g.Symbols {
		if symbol.Type.Text != "" && symbol.Helper == nil && symbol.Kind != lr.Token && symbol.Kind != lr.Any {
			types[s] = p.spell(symbol.Type)
			p.field(types[s])
		}
	}
	return types
}

// checkCalls holds the %type of an imported thread to that of its start symbol.
func (p *setParser) checkCalls(g *weave.Grammar, types []string) {
	for s, id := range g.ThreadOf {
		if id == weave.NoThread {
			continue
		}
		callee := p.Threads[id]
		start, actual := p.Grammars[callee.Grammar].Symbols[callee.Symbol], p.types[callee.Grammar][callee.Symbol]
		if types[s] != "" && types[s] != actual {
			p.diags.Errorf(g.Symbols[s].Type.Span, "type-mismatch", "thread %s gives %s, not %s", callee.Name, cmp.Or(actual, "no value"), types[s]).
				Notef(cmp.Or(start.Type.Span, start.Span), "its start symbol is %s", start.Name).
				Fixf("make the two agree, or remove this one: a call has its thread's type")
		}
	}
}

// writeSlot declares the types at their lines, so that a fault in one is reported in the grammar.
func (p *setParser) writeSlot() {
	w := p.User
	at := func(span diag.Span) string {
		if !span.IsValid() {
			return ""
		}
		return p.Directive(span.File, span.Line())
	}
	if len(p.distinct) > 0 {
		w.Linef("\n%s\ntype yySymType struct {\n// It has a field for each type of value.", p.Resume())
		for _, t := range p.distinct {
			w.Linef("%s%s %s", at(p.origin[t]), p.field(t), t)
		}
		w.Linef("}\n\n%s\nvar yyStacks rt.ValuePool[yySymType]", p.Resume())
		w.Linef("\n// yyZero is never written. It gives the zero value of a field without naming its type.\nvar yyZero yySymType\n\nvar _ = yyZero")
	}
	for _, t := range p.aliased {
		w.Linef("\n%stype %s = %s", at(p.origin[t]), p.alias(t), t)
	}
	for _, param := range p.params {
		w.Linef("\n%stype _ = %s", at(param.Span), param.Type)
	}
	w.Linef("\n%s", p.Resume())
}
