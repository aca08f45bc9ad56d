package goparse

import (
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/goparse/internal/action"
	"github.com/weft-lr/weft/codegen/goparse/internal/table"
)

// blocks returns the code of each rule that has an action or must set its value.
func (p *setParser) blocks(m *table.Machine) (blocks []*block) {
	for number, rule := range m.Rules {
		if rule.ID == lr.NoRule || rule.ID == lr.AcceptRule {
			continue
		}
		g := p.Grammars[rule.Grammar]
		b := ruleBinder{
			setParser: p, block: &block{rule: number},
			grammar: g, source: &g.Rules[rule.ID], goTypes: p.types[rule.Grammar], bound: map[string]bool{},
		}
		if b.bind(p.actions[rule.Grammar][rule.ID]); b.body != "" || b.before != nil {
			b.comment, blocks = g.Name+", "+g.RuleText(rule.ID), append(blocks, b.block)
		}
	}
	return blocks
}

// A ruleBinder gives each value that one action mentions a variable of its own.
type ruleBinder struct {
	*setParser
	*block
	grammar *weave.Grammar
	source  *lr.Rule
	goTypes []string // by symbol
	bound   map[string]bool
}

func (b *ruleBinder) bind(code *action.Code) {
	if code != nil && (code.IsEmpty || code.IsDefault() && b.carries()) {
		code = nil
	}
	if result := b.goTypes[b.source.LHS]; result != "" && !b.carries() && !code.SetsResult() {
		value := b.user.sprintf("yyZero.%s", b.field(result))
		if len(b.source.RHS) > 0 && isToken(b.grammar.Symbols[b.source.RHS[0]]) && result == b.rename("YyToken") {
			value = b.user.sprintf("yym.token(yyslots[yytop].yystart)")
		}
		b.before = append(b.before, b.slot(0)+"."+b.field(result)+" = "+value)
	}
	if code == nil {
		return
	}
	if b.body = code.Text(func(use *action.Use) string { return b.name(code, use) }, b.directive); code.Jumps {
		b.body = guarded(b.body)
	}
	if code.Returns {
		b.body = b.user.sprintf("if yyerr := func() (_ error) {\n%s\nreturn nil\n}(); yyerr != nil {\n"+
			"yym.fail(yyerr, yyslots[yytop].yystart, yypos)\nreturn\n}", b.body)
	}
}

// carries reports whether $1 already stands where $$ goes.
func (b *ruleBinder) carries() bool {
	rhs := b.source.RHS
	return len(rhs) > 0 && b.goTypes[rhs[0]] == b.goTypes[b.source.LHS] && b.goTypes[rhs[0]] != ""
}

func (b *ruleBinder) name(code *action.Code, use *action.Use) string {
	w, slot := b.user, b.slot(use.Slot)
	name, value := w.sprintf("yyDollar%d", use.Part), slot+"."+b.field(b.goTypes[use.Sym])
	switch {
	case use.Location:
		next := w.sprintf("yypos")
		if !use.IsResult && use.Slot < len(b.source.RHS)-1 {
			next = w.sprintf("%s.yystart", b.slot(use.Slot+1))
		}
		name, value = w.sprintf("yyAt%d", use.Part), w.sprintf("yym.span(%s.yystart, %s)", slot, next)
		if use.IsResult {
			name = w.sprintf("yyAt")
		}
	case use.IsResult:
		name = w.sprintf("yyVAL")
	case b.goTypes[use.Sym] != "" && use.Slot < 0:
		return value // it outlives this reduction, and so does a change to it
	case b.goTypes[use.Sym] != "":
	case slices.ContainsFunc(code.Uses, func(u action.Use) bool { return u.Target == use.Target && !u.Location && u.Selector != "Text" }):
		value = w.sprintf("yym.token(%s.yystart)", slot)
	default:
		value = w.sprintf("struct{ Text string }{yym.text[yym.tokens[%s.yystart].Start:yym.tokens[%[1]s.yystart].End]}", slot)
	}
	if !b.bound[name] {
		b.bound[name] = true
		b.declare(name, value, use.IsResult && !use.Location)
	}
	return name
}
