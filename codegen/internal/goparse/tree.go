package goparse

import (
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/rt"
)

// treeBlocks returns the code of each rule that adds to the tree, or has to pass a part of it on.
func (p *setParser) treeBlocks(language *rt.Language) (blocks []*backend.Block) {
	for number, effect := range language.Effects {
		if rule := p.machine.Rules[number]; effect > 0 {
			call := p.User.Sprintf("yym.Build(%d, yytop, yypos)", effect)
			blocks = append(blocks, &backend.Block{Rule: number, Comment: p.Grammars[rule.Grammar].RuleText(rule.ID), Before: []string{call}})
		}
	}
	return append(blocks, p.finishBlocks(func(table.Call) string {
		return p.User.Sprintf("yyslots[yytop].Inner, yyslots[yytop].Content = yyslots[yytop+1].Inner, yyslots[yytop+1].Content")
	})...)
}
