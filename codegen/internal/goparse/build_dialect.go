package goparse

import (
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/rt"
)

// These methods make a setParser a backend.Dialect. The token after a shift is always in view, if only as an unread one.

func (*setParser) Look(*emit.Writer, table.Lookahead) {}

func (*setParser) Identity(int) string { return "" }

func (*setParser) Shift(w *emit.Writer, _ int) {
	backend.LeaveIf(w, stackIsFull+" || uint(yypos+1) >= uint(len(yym.Tokens))")
	w.Linef("yytop++")
	w.Linef("yytoken, yyslots[yytop].Under, yyslots[yytop].Start, yym.Shifted = yym.Tokens[yypos+1].Kind, yycur, int32(yypos), yytop")
	w.Linef("yypos++")
}

// stackIsFull is written so that the compiler can drop the bounds checks of a push.
const stackIsFull = "uint(yytop+1) >= uint(len(yyslots))"

func (*setParser) PushEmpty(w *emit.Writer, state int, mustSave bool) {
	backend.LeaveIf(w, stackIsFull)
	if mustSave {
		w.Linef("yym.PushEmpty(yytop, %d, yypos)", state)
	} else {
		w.Linef("yyslots[yytop+1].Under, yyslots[yytop+1].Start = %d, int32(yypos)", state)
	}
	w.Linef("yytop++")
}

func (*setParser) Uncovered() string { return "yyslots[yytop].Under" }

func (*setParser) LookUp(w *emit.Writer, state int) {
	w.Linef("yyaction = yytables.Action(%d, yytoken)", state)
}

func (*setParser) Gap(w *emit.Writer, test int32) {
	if test != rt.TestNewline {
		w.Linef("yykey = int(yym.IsAdjacent(yypos))")
		return
	}
	w.Linef("if yykey = int(yym.PeekNewline(yypos)); yykey > 1 {")
	w.Linef("yykey = int(yym.IsNewline(yypos))")
	w.Linef("}")
}

func (*setParser) Accept(*emit.Writer) {} // a set accepts by shifting the end of input

func (*setParser) Careful() string { return "" }

func (p *setParser) IsRare(token int) bool {
	return token == rt.End || token == p.machine.ErrorColumn()
}
