package goparse

import (
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/closure/table"
)

// treeBlocks returns the code of each rule that adds to the tree, or has to pass a part of it on.
// Each only calls a method, which many rules share. Inside the parsing function that code would be slow to compile.
func (p *setParser) treeBlocks(m *table.Machine) (blocks []*backend.Block) {
	methods := map[string]int{} // by their code
	for number, rule := range m.Rules {
		if rule.ID == lr.NoRule || rule.ID == lr.AcceptRule {
			continue
		}
		g := p.Grammars[rule.Grammar]
		r := treeRule{setParser: p, grammar: g, rule: &g.Rules[rule.ID], shape: p.Schema.Shapes[rule.Grammar][rule.ID], yields: p.Schema.Yields[rule.Grammar]}
		r.write()
		if r.lines == nil {
			continue
		}
		code := strings.Join(r.lines, "\n")
		if methods[code] == 0 {
			methods[code] = len(methods) + 1
			p.User.Linef("\nfunc (p *yyParser) build%d(top, pos int) {\nr := p.slots[top:][:%d]\n%s\n}", methods[code], r.slots, code)
		}
		call := p.User.Sprintf("yym.build%d(yytop, yypos)", methods[code])
		blocks = append(blocks, &backend.Block{Rule: number, Comment: g.RuleText(rule.ID), Before: []string{call}})
	}
	return blocks
}

// A treeRule writes what one reduction asks of the run time's yyBuilder.
type treeRule struct {
	*setParser
	grammar *weave.Grammar
	rule    *lr.Rule
	shape   weave.Shape
	yields  []weave.Yield
	lines   []string
	slots   int // how many they mention
}

func (r *treeRule) write() {
	for i, part := range r.shape.Parts {
		if part.Field != weave.NoField {
			r.name(i, part.Field)
		}
	}
	left := r.yields[r.rule.LHS]
	if left.HoldsNodes {
		r.set("inner", r.firstNode())
	}
	switch {
	case r.shape.Kind != weave.NoKind:
		r.set("content", r.User.Sprintf("p.builder.add(%s, %s, %s, pos)", r.kindConstant(r.shape.Kind), r.at(0, "inner"), r.at(0, "yystart")))
	case left.IsNamed && left.Most > 0:
		r.set("content", r.content(left.Node.IsValid()))
	}
}

// at returns a field of the slot of one of the rule's symbols.
func (r *treeRule) at(i int, field string) string {
	r.slots = max(r.slots, i+1)
	return r.User.Sprintf("r[%d]."+field, i)
}

func (r *treeRule) set(field, value string) {
	if to := r.at(0, field); to != value {
		r.lines = append(r.lines, to+" = "+value)
	}
}

func (r *treeRule) isToken(i int) bool {
	kind := r.grammar.Symbols[r.rule.RHS[i]].Kind
	return (kind == lr.Token || kind == lr.Any) && r.rule.RHS[i] > lr.Error
}

func (r *treeRule) name(i int, field weave.FieldID) {
	var format string
	switch content := r.yields[r.rule.RHS[i]]; {
	case r.isToken(i):
		r.lines = append(r.lines, r.User.Sprintf("p.builder.addToken(%s, %d)", r.at(i, "yystart"), field))
		return
	case content.Most == 0:
		return
	case content.Token.IsValid():
		format = "p.builder.nameTokens(%s, %d)"
	case content.IsOne():
		format = "p.builder.nodes[%s].field = %d"
	default:
		format = "p.builder.nameNodes(%s, %d)"
	}
	r.lines = append(r.lines, r.User.Sprintf(format, r.at(i, "content"), field))
}

// firstNode returns the index of the first node in the rule, or of the next to be made if it has none.
func (r *treeRule) firstNode() string {
	if i := slices.IndexFunc(r.rule.RHS, func(s lr.Sym) bool { return r.yields[s].HoldsNodes }); i >= 0 {
		return r.at(i, "inner")
	}
	return r.Rename("int32(len(p.builder.nodes))")
}

// content returns the ring of all the rule's content.
func (r *treeRule) content(isNodes bool) string {
	join := "p.builder.joinTokens(%s, %s)"
	if isNodes {
		join = "p.builder.joinNodes(%s, %s)"
	}
	all := ""
	for i, part := range r.shape.Parts {
		ring := r.at(i, "content")
		switch {
		case !part.IsContent:
			continue
		case r.isToken(i):
			ring = r.User.Sprintf("p.builder.addToken(%s, 0)", r.at(i, "yystart"))
		case r.yields[r.rule.RHS[i]].Most == 0:
			continue
		}
		if all != "" {
			ring = r.User.Sprintf(join, all, ring)
		}
		all = ring
	}
	if all == "" {
		return r.Rename("yyNoContent")
	}
	return all
}
