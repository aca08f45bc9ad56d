package goparse

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/rt"
)

// writeRun declares the parsing function. The run time's loop can make every move, and comes back for
// each action. The states of a small language follow as code, which makes the common moves faster.
func (p *setParser) writeRun(language *rt.Language) error {
	var blocks []*backend.Block
	if p.Schema != nil {
		blocks = p.treeBlocks(language)
	} else {
		blocks = p.blocks()
		for _, b := range blocks {
			language.Effects[b.Rule] = rt.RunsCode
		}
	}
	options := backend.Options{TablesOnly: p.options.TablesOnly, Inline: p.Schema != nil}
	options.Acts, options.Ranks = backend.ActsOf(p.machine.Machine, blocks), language.Orders
	var resume string
	if slices.ContainsFunc(language.Traits, func(traits int32) bool { return traits&rt.IsSoft != 0 }) {
		options.Resumed = p.resumedStates
		resume = fmt.Sprintf("if yytoken == %d && yym.Resume(yycur, yypos) {\nyytoken = yym.Tokens[yypos].Kind\ngoto yyentered\n}\n", p.machine.UnreadColumn())
	}
	isCoded, err := backend.WriteMachine(p.File, p.machine.Machine, p, blocks, options)
	language.IsCoded = isCoded
	if isCoded && p.Schema != nil {
		p.writeShapes(language)
	}
	hasValues := len(p.distinct) > 0

	head := emit.NewWriter(p.Naming, 0)
	if hasValues {
		head.Linef("func yyrun(yym *rt.Parser, yystack *rt.Values[yySymType], %s) {", p.declaredParams())
		head.Linef("yyvalues := yystack.Fit(len(yym.Slots))\n_ = yyvalues")
	} else if p.Schema != nil {
		head.Linef("func yyrun(yym *rt.Parser) {")
	} else {
		head.Linef("func yyrun(yym *rt.Parser, %s) {", p.declaredParams())
	}
	head.Linef("var yyrule, yykey int\nvar yyaction int32\nyytop, yycur, yypos := yym.Entry()")
	head.Linef("yytables, yyslots, yytoken := yyLanguage(), yym.Slots, yym.Tokens[0].Kind")
	head.Linef("_, _, _, _, _ = yykey, yyaction, yytables, yyslots, yytoken")
	head.Linef("yyentered:\n//weft:enter\ngoto yydecide\nyydecide:\n" + resume + "yyrule = 0\ngoto yyreduced\nyyreduced:")
	head.Linef("if yytop, yycur, yypos, yyrule = yym.Run(yytop, yycur, yypos, yyrule); yyrule == rt.Stop {\nreturn\n}")
	head.Linef("yyslots, yytoken = yym.Slots, yym.Tokens[yypos].Kind")
	if hasValues {
		head.Linef("if len(yyvalues) < len(yyslots) {\nyyvalues = yystack.Fit(len(yyslots))\n}")
	}
	head.Linef("if yyrule != 0 {\n//weft:dispatch\nreturn\n}\ngoto yyentered\n//weft:code\n}")
	if err != nil {
		return err
	}
	return p.AddRuntime(head.String())
}

// resumedStates returns those after a shift that settle a soft token which the shifted token leaves open.
func (p *setParser) resumedStates() map[int]bool {
	scan, states := p.options.Lexer.Tables(p.machine.LexerKinds(p.options.Vocabulary)), map[int]bool{}
	settles := func(context, open int32) bool {
		return slices.ContainsFunc(scan.Actions, func(a rt.ScanAction) bool {
			return a.IsSoft && scan.Verdicts[open+a.Soft] == rt.Ask && scan.Verdicts[context+a.Soft] != rt.Ask
		})
	}
	for _, state := range p.machine.States {
		if state.Row == nil {
			continue
		}
		for _, e := range state.Row.Entries {
			to, shifts := p.machine.Shifts(table.Action(e.Value))
			if shifts && p.machine.States[to].Row != nil && settles(scan.StateContexts[to], scan.Contexts[e.Key]) {
				states[to] = true
			}
		}
	}
	return states
}

// blocks returns the code of each rule that has an action or must set its value.
func (p *setParser) blocks() (blocks []*backend.Block) {
	for number, rule := range p.machine.Rules {
		if b := p.blockOf[ruleRef{rule.GrammarID(), rule.ID}]; b != nil {
			g := p.Grammars[rule.Grammar]
			b.Rule, b.Comment = number, g.Name+", "+g.RuleText(rule.ID)
			blocks = append(blocks, b)
		}
	}
	return slices.Concat(blocks, p.finishBlocks(func(call table.Call) string {
		thread := p.Threads[call.Thread]
		if goType := p.types[thread.Grammar][thread.Symbol]; goType != "" {
			return p.User.Sprintf("yyvalues[yytop].%s = yyvalues[yytop+1].%[1]s", p.field(goType))
		}
		return ""
	}))
}

// finishBlocks returns the blocks that put what a thread has made in the place of its call.
func (p *setParser) finishBlocks(statement func(table.Call) string) (blocks []*backend.Block) {
	for _, call := range p.machine.Calls {
		if code := statement(call); code != "" {
			blocks = append(blocks, &backend.Block{Rule: call.Rule + 1, Comment: "finish " + p.Threads[call.Thread].Name, Before: []string{code}})
		}
	}
	return blocks
}

// writeLanguage declares the function that makes the run time's tables when they are first used.
func (p *setParser) writeLanguage(language *rt.Language, scanTables string) {
	w := p.Tail
	w.Linef("\nvar yyLanguage = %s.OnceValue(func() *rt.Language {", p.runtime.Import("sync"))
	w.Linef("l := %s", p.runtime.Literal(language, 1))
	if scanTables != "" {
		w.Linef("l.Scan = %s", scanTables)
	}
	w.Linef("return l.Ready()")
	w.Linef("})")
}
