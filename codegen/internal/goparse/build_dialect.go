package goparse

import (
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/closure/table"
)

// These methods make a setParser a backend.Dialect. The token after a shift is always in view, if only as an unread one.

func (*setParser) Look(*emit.Writer, table.Lookahead) {}

func (*setParser) Identity(int) string { return "" }

func (*setParser) Shift(w *emit.Writer, _ int) {
	backend.LeaveIf(w, backend.StackIsFull+" || uint(yypos+1) >= uint(len(yym.tokens))")
	w.Linef("yytoken = int(yym.tokens[yypos+1].Kind)")
	w.Linef("yyslots[yytop].yys = yycur")
	w.Linef("yytop++")
	w.Linef("yyslots[yytop].yystart = yypos")
	w.Linef("yypos++")
}

func (*setParser) Overwrite(*emit.Writer) {}

func (*setParser) Pushed(w *emit.Writer) { w.Linef("yyslots[yytop].yystart = yypos") }

func (*setParser) Accept(w *emit.Writer) { w.Linef("goto yydecide") }

func (*setParser) Careful() string { return "" }

func (p *setParser) IsRare(token int) bool { return token == len(p.Tokens) }
