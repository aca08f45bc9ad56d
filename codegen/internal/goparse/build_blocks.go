package goparse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lower"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
)

// reductions is the code of a set's rules.
//
// A helper such as expr+ builds its value only if some code reads it, so a list that is merely
// recognised costs nothing. Its rules are bound again when the first reader turns up.
type reductions struct {
	blockOf map[ruleRef]*backend.Block
	codes   map[actionRef]*action.Code // nil for one with errors
	parsed  []*action.Code             // in the order of the rules
	layouts map[*lower.Piece]*layout   // by a rule's first piece

	rulesOf map[*lower.Helper][]ruleRef
	isRead  map[*lower.Helper]bool
	unbound []ruleRef

	untyped map[string]bool // the terms that are already reported, by file and key
}

type ruleRef struct {
	grammar weave.GrammarID
	rule    lr.RuleID
}

// An actionRef is the action that comes after some terms of an alternative.
type actionRef struct {
	alternative *lower.Alternative
	after       int
}

// readActions checks and binds all the actions.
func (p *setParser) readActions() {
	p.reductions = reductions{
		blockOf: map[ruleRef]*backend.Block{}, codes: map[actionRef]*action.Code{}, layouts: map[*lower.Piece]*layout{},
		rulesOf: map[*lower.Helper][]ruleRef{}, isRead: map[*lower.Helper]bool{}, untyped: map[string]bool{},
	}
	for i, g := range p.Grammars {
		for id := range g.OwnRules() {
			ref := ruleRef{weave.GrammarID(i), id}
			p.unbound = append(p.unbound, ref)
			if g.IsHelper(g.Rules[id].LHS) {
				helper := g.Symbols[g.Rules[id].LHS].Helper.Helper
				p.rulesOf[helper] = append(p.rulesOf[helper], ref)
			}
		}
	}
	for ; len(p.unbound) > 0; p.unbound = p.unbound[1:] {
		p.blockOf[p.unbound[0]] = p.bindRule(p.unbound[0])
	}
	p.diags = p.diags.Distinct() // one alternative can give many rules
}

// read notes that some code needs the value of a symbol.
func (r *reductions) read(t *lower.Term) {
	if t.Kind == lower.Candidate {
		t = t.Operands[0]
	}
	if t.Helper != nil && !r.isRead[t.Helper] {
		r.isRead[t.Helper], r.unbound = true, append(r.unbound, r.rulesOf[t.Helper]...)
	}
}

// A ruleBinder writes the code of one rule. It runs the actions of the %inline rules in it, from left
// to right, and then its own. Each value that an action mentions gets a variable of its own, so
// what the action points to or closes over never lies in the stack.
type ruleBinder struct {
	*setParser
	*layout
	rule  *lr.Rule
	index int // how many of the written parts come before its action
	base  int // how many of the symbols lie below the slot of its result

	block   backend.Block
	pending []string               // statements since the last action
	names   map[string]string      // the variables of the action in hand, by their values
	taken   map[string]int         // how often each name is wanted
	results map[*lower.Piece]value // of the %inline actions that have run
}

// bindRule returns the code of a rule, or nil if it needs none.
func (p *setParser) bindRule(ref ruleRef) *backend.Block {
	g := p.Grammars[ref.grammar]
	rule := &g.Rules[ref.rule]
	b := &ruleBinder{
		setParser: p, rule: rule, index: len(rule.Written().Pieces),
		names: map[string]string{}, taken: map[string]int{}, results: map[*lower.Piece]value{},
	}
	b.layout = b.layoutOf(rule.Written())
	if g.IsMidRule(ref.rule) {
		b.index, b.base = b.midRuleAt[rule.Depth], rule.Depth
		b.bindMidRule()
	} else {
		b.bindEnd()
	}
	if b.block.Body == "" && b.pending == nil {
		return nil
	}
	b.block.After = b.pending
	return &b.block
}

func (b *ruleBinder) bindMidRule() {
	whole := place{b.rule.Written(), 0}
	for _, at := range b.boxedBy[b.index] {
		field := b.field(b.typeOf(at.Term))
		copied := b.variable("yyLent", b.slot(at.from)+"."+field)
		b.line("%s.%s = &%s", b.slot(at.from), b.boxField(at.Term), copied)
	}
	own := b.parts[b.index]
	result := b.act(whole, b.index, value{goType: b.typeOf(own.Term)})
	if boxer, isBoxed := b.boxedAt[own.from]; isBoxed && boxer == b.index {
		b.line("%s.%s = &%s", b.slot(own.from), b.boxField(own.Term), result.expr)
	} else {
		b.store(result)
	}
}

func (b *ruleBinder) bindEnd() {
	whole := place{b.rule.Written(), 0}
	b.runInline(whole)
	switch {
	case b.rule.Action != nil:
		b.store(b.act(whole, b.index, b.defaultValue(whole)))
	case whole.Helper != nil && !b.isRead[whole.Helper]:
	case whole.Kind == lower.List:
		b.store(b.listValue(whole))
	default:
		b.checkDefault(whole)
		b.store(b.defaultValue(whole))
	}
}

// runInline runs the actions of the %inline rules inside a piece.
func (b *ruleBinder) runInline(outer place) {
	for _, inner := range outer.inside() {
		if inner.Taken == nil {
			continue
		}
		b.runInline(inner)
		if inner.Taken.Source.Action != nil {
			b.results[inner.Piece] = b.act(inner, len(inner.Pieces), b.defaultValue(inner))
		} else if inner.Type.Text != "" {
			b.checkDefault(inner)
		}
	}
}

// act runs the action that comes after some parts of a piece. It takes the value that $$ starts with, and returns the one that it ends with.
func (b *ruleBinder) act(at place, after int, result value) value {
	code := b.code(at, after)
	if code == nil || code.IsEmpty {
		return result
	}
	isFinal := after == len(at.Pieces)
	isCarried := isFinal && b.isCarried(at)
	if code.IsCopy() && isCarried && code.Uses[0].IsResult && code.Uses[1].Part == 1 && code.Uses[1].Inside == nil {
		return result
	}
	isSet := slices.ContainsFunc(code.Uses, func(u action.Use) bool { return u.IsResult && !u.Location })
	// An action that leaves $$ alone may change $1 in its place, as in { $1.Add($2) }.
	changesFirst := isCarried && !isSet && slices.ContainsFunc(code.Uses, func(u action.Use) bool { return u.Part == 1 && u.Inside == nil && !u.Location })
	if isFinal && !isSet && !isCarried {
		b.checkDropped(at, code)
	}
	if result.goType != "" && (isSet || changesFirst && !result.isBoxed) {
		result = value{goType: result.goType, expr: b.variable("yyVAL", b.expression(result))}
	}
	clear(b.names)
	body := code.Text(func(use *action.Use) string {
		if !use.Location && (use.IsResult || changesFirst && use.Part == 1 && use.Inside == nil) {
			return result.expr
		}
		return b.reference(at, after, code, use)
	}, b.Directive)
	b.addBody(b.enclose(body, code, at, after))
	return result
}

// enclose keeps what an action does to the flow of control inside it.
func (b *ruleBinder) enclose(body string, code *action.Code, at place, after int) string {
	if code.Jumps {
		body = backend.Guarded(body)
	}
	switch from, to := b.extent(at, after); {
	case code.Returns:
		return b.User.Sprintf("if yyerr := func() (_ error) {\n%s\nreturn nil\n}(); yyerr != nil {\nyym.FailAction(yytop, yyerr, %s, %s)\nreturn\n}", body, from, to)
	case code.NeedsFunction:
		return "func() {\n" + body + "\n}()"
	}
	return body
}

func (b *ruleBinder) addBody(body string) {
	if b.block.Body == "" {
		b.block.Before = b.pending
	} else {
		b.block.Body += "\n" + b.Resume() + strings.Join(b.pending, "\n") + "\n"
	}
	b.block.Body += body
	b.pending = nil
}

func (b *ruleBinder) line(format string, args ...any) {
	b.pending = append(b.pending, b.User.Sprintf(format, args...))
}

// newName returns a name that the rule's code does not have yet. The compiler's messages show it, so it is the wanted one if possible.
func (b *ruleBinder) newName(wanted string) string {
	b.taken[wanted]++
	if b.taken[wanted] > 1 {
		wanted += "_" + strconv.Itoa(b.taken[wanted])
	}
	return b.Rename(wanted)
}

// variable declares one, and returns its name.
func (b *ruleBinder) variable(wanted, expr string) string {
	name := b.newName(wanted)
	b.line("%s := %s", name, expr)
	b.line("_ = %s", name)
	return name
}

// store leaves the rule's value in its slot.
func (b *ruleBinder) store(v value) {
	if v.goType == "" {
		return
	}
	if to, expr := b.slot(b.base)+"."+b.field(v.goType), b.expression(v); expr != to {
		b.line("%s = %s", to, expr)
	}
}
