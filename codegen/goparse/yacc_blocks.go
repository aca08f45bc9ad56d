package goparse

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/goparse/internal/action"
	"github.com/weft-lr/weft/codegen/goparse/internal/table"
	"github.com/weft-lr/weft/internal/bitset"
)

// copyToken writes the copy of the lexer's value into the top slot.
func (y *yaccParser) copyToken(w *writer, fields []string) {
	if y.whole {
		w.linef("yyslots[yytop] = yyrcvr.lval")
	}
	for _, field := range fields {
		w.linef("yyslots[yytop].%s = yyrcvr.lval.%[1]s", field)
	}
}

// writeShift writes that copy for the table-driven loop, which shifts any token.
func (y *yaccParser) writeShift() {
	// Copying a few fields too many costs less than a branch on the token.
	const fewFields = 4
	w, variables := newWriter(y.naming, 2), newWriter(y.naming, 1)
	all, tokens := bitset.New(len(y.fields)), map[string][]string{}
	for t := range lr.Sym(y.Terminals) {
		all.Union(y.live.Row(int(t)))
		if fields := strings.Join(y.liveFields(t), " "); fields != "" {
			tokens[fields] = append(tokens[fields], strconv.Itoa(table.TokenColumn(t)))
		}
	}
	if all.Len() <= fewFields {
		y.copyToken(w, y.namesOf(all))
	} else {
		w.linef("switch yytoken {")
		for _, fields := range slices.Sorted(maps.Keys(tokens)) {
			w.linef("case %s:", strings.Join(tokens[fields], ", "))
			y.copyToken(w, strings.Fields(fields))
		}
		w.linef("}")
	}
	if y.whole {
		variables.linef("var yyVAL yySymType")
		variables.linef("var yyDollar []yySymType")
		variables.linef("_, _ = &yyVAL, yyDollar")
	}
	y.parts["shift"], y.parts["variables"] = w.Bytes(), variables.Bytes()
}

// blocks returns the code of each rule that has an action or must zero its value.
func (y *yaccParser) blocks() (blocks []*block) {
	for id := range lr.RuleID(len(y.Rules)) {
		b := &block{rule: int(id)}
		code := y.actions[id]
		if y.isIdle(id) {
			code = nil
		}
		spell := y.bindFields
		if y.whole {
			spell = y.bindWhole
		}
		if name := spell(b, id, code); code != nil {
			y.bindInternals(b, id, code)
			if b.body = code.Text(name, y.directive); code.Jumps {
				b.body = guarded(b.body)
			}
		}
		if b.body != "" || b.before != nil {
			b.comment = y.RuleText(id)
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// slot returns the expression for a place in the stack, counted from the top.
func (f *file) slot(offset int) string {
	if offset == 0 {
		return f.user.sprintf("yyslots[yytop]")
	}
	return f.user.sprintf("yyslots[yytop%+d]", offset)
}

// bindFields gives each value that an action mentions a variable of its own, since $$ and $1 share a slot.
func (y *yaccParser) bindFields(b *block, id lr.RuleID, code *action.Code) func(*action.Use) string {
	rule, w := &y.Rules[id], y.user
	if len(rule.RHS) == 0 {
		set, zeroed := y.overwrites(code)
		zeroed.Union(y.live.Row(int(rule.LHS)))
		zeroed.Subtract(set)
		for _, field := range y.namesOf(zeroed) {
			b.before = append(b.before, w.sprintf("yyslots[yytop].%s = yyZero.%[1]s", field))
		}
	}
	bound := map[string]bool{}
	return func(use *action.Use) string {
		field := y.tags[use]
		place := y.slot(use.Slot) + "." + field
		if use.Slot < 0 {
			return place // it outlives this reduction, and so does a change to it
		}
		name := w.sprintf("yyDollar%d_%s", use.Part, field)
		if use.IsResult {
			name = w.sprintf("yyVAL_%s", field)
		}
		if !bound[name] {
			bound[name] = true
			b.declare(name, place, use.IsResult)
		}
		return name
	}
}

// bindWhole gives an action goyacc's own variables.
func (y *yaccParser) bindWhole(b *block, id lr.RuleID, code *action.Code) func(*action.Use) string {
	rule, w := &y.Rules[id], y.user
	if len(rule.RHS) == 0 {
		b.before = append(b.before, w.sprintf("yyslots[yytop] = yySymType{yys: yyslots[yytop].yys}"))
	}
	if code == nil {
		return nil
	}
	last := len(rule.RHS) - 1
	b.before = append(b.before,
		w.sprintf("yyVAL = yyslots[yytop]"),
		w.sprintf("yyDollar = yyslots[yytop%+d : yytop%+d]", last-rule.Depth, last+1))
	b.after = append(b.after, w.sprintf("yyVAL.yys = yyslots[yytop].yys"), w.sprintf("yyslots[yytop] = yyVAL"))
	return func(use *action.Use) string {
		name := w.sprintf("yyDollar[%d]", use.Part)
		if use.IsResult {
			name = w.sprintf("yyVAL")
		} else if use.Part < 0 {
			name = y.slot(use.Slot)
		}
		if tag := y.tags[use]; tag != "" {
			return name + "." + tag
		}
		return name
	}
}

// bindInternals declares those of goyacc's local variables that an action mentions.
func (y *yaccParser) bindInternals(b *block, id lr.RuleID, code *action.Code) {
	if len(code.Names) == 0 {
		return
	}
	w := y.user
	y.showsStates = y.showsStates || code.Names[w.rename("yystate")]
	for _, local := range []struct {
		name, value string
		stored      bool
	}{
		{"Errflag", "yym.errflag", true},
		{"Nerrs", "yym.nerrs", true},
		{"yyS", "yyslots", false},
		{"yyp", "yytop - 1", false},
		{"yypt", fmt.Sprintf("yytop + %d - 1", len(y.Rules[id].RHS)), false},
		{"yynt", strconv.Itoa(int(id)), false},
		{"yystate", fmt.Sprintf("yyGoto(yyslots[yytop-1].yys, %d)", id), false},
	} {
		if name := w.rename(local.name); code.Names[name] {
			b.declare(name, w.rename(local.value), local.stored)
		}
	}
	if code.Names[w.sprintf("yytoken")] {
		b.before = append(b.before, w.sprintf("yytoken = yym.pending(yytoken)"), w.sprintf("yybefore := yyrcvr.char"))
		b.after = append(b.after, w.sprintf("yym.adopt(yybefore, yytop, %d)", id))
	}
}
