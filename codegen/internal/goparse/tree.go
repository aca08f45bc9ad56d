package goparse

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/rt"
)

// treeBlocks returns the code of each rule that adds to the tree, or has to pass a part of it on.
// Each only calls a function, which many rules share. Inside the parsing function that code would be slow to compile.
func (p *setParser) treeBlocks(language *rt.Language) (blocks []*backend.Block) {
	for number, effect := range language.Effects {
		if effect > 0 {
			call := p.User.Sprintf("yybuild%d(yym, yytop, yypos)", effect)
			blocks = append(blocks, &backend.Block{Rule: number, Before: []string{call}})
		}
	}
	return append(blocks, p.finishBlocks(func(table.Call) string {
		return p.User.Sprintf("yyslots[yytop].Inner, yyslots[yytop].Content = yyslots[yytop+1].Inner, yyslots[yytop+1].Content")
	})...)
}

func shapeAt(language *rt.Language, effect int32) []int32 {
	return language.Shapes[effect:][:language.Shapes[effect-1]]
}

// slotsOf returns how many slots a program needs.
func slotsOf(program []int32) (count int32) {
	for step := range slices.Chunk(program, rt.StepSize) {
		count = max(count, step[1]+1)
	}
	return count
}

// writeShapes declares the functions that the blocks call. Each does what [rt.Parser.Run] does for one program.
func (p *setParser) writeShapes(language *rt.Language) {
	w, isUsed := p.User, map[int32]bool{}
	for _, effect := range language.Effects {
		if effect > 0 {
			isUsed[effect] = true
		}
	}
	for _, effect := range slices.Sorted(maps.Keys(isUsed)) {
		program := shapeAt(language, effect)
		w.Linef("\nfunc yybuild%d(p *rt.Parser, top, pos int) {", effect)
		w.Linef("r := p.Slots[top : top+%d]", slotsOf(program))
		gathered := ""
		gather := func(content string) {
			if gathered != "" {
				content = w.Sprintf("p.Builder.Join(%s, %s)", gathered, content)
			}
			gathered = content
		}
		for step := range slices.Chunk(program, rt.StepSize) {
			switch op, symbol, value := step[0], step[1], step[2]; op {
			case rt.OpNameToken:
				if value <= rt.MaxLow {
					w.Linef("rt.NameToken(&p.Tokens[r[%d].Start], %d)", symbol, value)
				} else {
					w.Linef("p.Builder.NameTokens(p.Tokens, r[%d].Start, %d)", symbol, value)
				}
			case rt.OpNameTokens:
				w.Linef("p.Builder.NameTokens(p.Tokens, r[%d].Content, %d)", symbol, value)
			case rt.OpNameNode, rt.OpNameNodes:
				if op == rt.OpNameNode && value <= rt.MaxLow {
					w.Linef("p.Builder.NameNode(r[%d].Content, %d)", symbol, value)
				} else {
					w.Linef("p.Builder.NameNodes(r[%d].Content, %d)", symbol, value)
				}
			case rt.OpInner:
				w.Linef("r[0].Inner = r[%d].Inner", symbol)
			case rt.OpNoInner:
				w.Linef("r[0].Inner = p.Builder.Next()")
			case rt.OpAdd, rt.OpAddLeaf:
				p.writeAdd(op == rt.OpAddLeaf, symbol, value)
			case rt.OpJoinToken:
				gather(w.Sprintf("r[%d].Start", symbol))
			case rt.OpJoin:
				gather(w.Sprintf("r[%d].Content", symbol))
			case rt.OpContent:
				if gathered == "" {
					gathered = w.Sprintf("rt.NoContent")
				}
				w.Linef("r[0].Content = %s", gathered)
			}
		}
		w.Linef("}")
	}
}

// writeAdd makes a node. The general way comes last, so that the usual one need not save its registers.
func (p *setParser) writeAdd(isLeaf bool, inner, kind int32) {
	w, usual := p.User, "AddUsual"
	switch {
	case isLeaf && kind <= rt.MaxLow:
		usual = "AddUsualLeaf"
	case isLeaf:
		w.Linef("r[0].Inner = p.Builder.Next()")
	case inner > 0:
		w.Linef("r[0].Inner = r[%d].Inner", inner)
	}
	if kind > rt.MaxLow {
		w.Linef("p.Builder.Add(&r[0], %d, pos)", kind)
		return
	}
	w.Linef("if !p.Builder."+usual+"(&r[0], %d, pos) {", kind)
	w.Linef("p.Builder.Add(&r[0], %d, pos)", kind)
	w.Linef("}")
}
