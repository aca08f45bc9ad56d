package goyacc

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// These are the moves of the run time's loop, for the states that are written as code. See [backend.Dialect].

// fewFields is the most fields that are copied without a thought. A branch or a call would cost more.
const fewFields = 4

func (y *yaccParser) Look(w *emit.Writer, has table.Lookahead) {
	if has == table.Always {
		// An action may have cleared it, or the lexer made it negative.
		w.Linef("if yyrcvr.char < 0 {")
		w.Linef("goto yylook")
		w.Linef("}")
		return
	}
	if has == table.Sometimes {
		w.Linef("if yyrcvr.char < 0 {")
		defer w.Linef("}")
	}
	y.showResult(w)
	w.Linef("yyrcvr.char = yylex.Lex(&yyrcvr.lval)")
	w.Linef("if uint(yyrcvr.char) >= uint(len(yyTokenOfChar)) {")
	w.Linef("goto yyrare")
	w.Linef("}")
	w.Linef("yytoken = int(yyTokenOfChar[yyrcvr.char])")
	if y.exactErrors {
		w.Linef("yym.readTop, yym.readState = yytop, yycur")
	}
	w.Linef("yym.since = 0")
}

// showResult lets a pointer to $$ see the last value pushed, before code other than an action runs.
func (y *yaccParser) showResult(w *emit.Writer) {
	if y.lendsResult && y.lending == lends {
		w.Linef("yyVAL = yym.kept[yytop]")
	}
}

// Identity keeps apart states whose tokens are copied differently, and those whose number a program can see.
func (y *yaccParser) Identity(state int) string {
	named := slices.ContainsFunc(y.messages, func(m errorMessage) bool { return int(m.state) == state })
	if named || y.mentioned[y.Prefix+"state"] {
		return strconv.Itoa(state)
	}
	if symbol := y.States[state].Symbol; symbol != lr.NoSym && y.IsTerminal(symbol) {
		return "token " + strings.Join(y.namesOf(y.shiftedFields(symbol)), " ")
	}
	return ""
}

// stackIsFull is written so that the compiler can drop the bounds checks of a push.
const stackIsFull = "uint(yytop) >= uint(len(yyslots)) || uint(yytop+1) >= uint(len(yyslots))"

func (y *yaccParser) Shift(w *emit.Writer, to int) {
	backend.LeaveIf(w, stackIsFull)
	w.Linef("yyslots[yytop].yys = yycur")
	w.Linef("yytop++")
	y.copyFields(w, y.shiftedFields(y.States[to].Symbol))
	if y.lending == lends {
		y.copyKept(w)
	}
	w.Linef("yyrcvr.char = -1")
}

func (y *yaccParser) PushEmpty(w *emit.Writer, state int, mustSave bool) {
	backend.LeaveIf(w, stackIsFull)
	if mustSave && y.exactErrors {
		w.Linef("if yytop < yym.readTop {")
		w.Linef("yym.remember(yytop)")
		w.Linef("}")
	}
	w.Linef("yyslots[yytop].yys = %d", state)
	w.Linef("yytop++")
}

func (*yaccParser) Uncovered() string { return "yyslots[yytop-1].yys" }

func (*yaccParser) LookUp(w *emit.Writer, state int) {
	w.Linef("yyaction = int(yyActions[int(yyActionBase[%d])+yytoken])", state)
}

func (*yaccParser) Gap(*emit.Writer, int32) {} // only a set has conditions

func (y *yaccParser) Accept(w *emit.Writer) {
	y.showResult(w)
	w.Linef("goto ret0")
}

// Careful also leaves to the loop a parser that finds, when the program starts, that its actions point into the stack.
func (y *yaccParser) Careful() string {
	if y.lending == mayLend {
		return "Errflag|yyDebug != 0 || yyLends"
	}
	return "Errflag|yyDebug != 0"
}

func (*yaccParser) IsRare(token int) bool { return token <= table.TokenColumn(lr.Error) }

// shiftedFields returns the live fields of a token, but for those that copyKept is sure to copy.
func (y *yaccParser) shiftedFields(t lr.Sym) bitset.Set {
	fields := slices.Clone(y.live.Row(int(t)))
	if y.lending == lends {
		fields.Subtract(y.kept)
	}
	return fields
}

// copyFields writes the copy of some of the lexer's value to the top of the stack.
func (y *yaccParser) copyFields(w *emit.Writer, fields bitset.Set) {
	for field := range fields.All() {
		w.Linef("%s = yyrcvr.lval.%s", y.inStack(0, field), y.fields[field].Name)
	}
}

// copyKept writes that copy for all that a pointer may see.
func (y *yaccParser) copyKept(w *emit.Writer) {
	switch {
	case y.whole:
		w.Linef("yym.kept[yytop] = yyrcvr.lval")
	case y.keepsByCall():
		w.Linef("yyKeep(&yym.kept[yytop], &yyrcvr.lval)")
	default:
		y.copyFields(w, y.kept)
	}
}

func (y *yaccParser) keepsByCall() bool {
	return !y.whole && y.kept.Len() > fewFields
}

// writeShift writes the copies for the table-driven loop, which shifts any token.
func (y *yaccParser) writeShift() {
	w := emit.NewWriter(y.Naming, 2)
	all, columns, fieldsOf := bitset.New(len(y.fields)), map[string][]string{}, map[string]bitset.Set{}
	for t := range lr.Sym(y.Terminals) {
		fields := y.shiftedFields(t)
		all.Union(fields)
		if key := strings.Join(y.namesOf(fields), " "); key != "" {
			columns[key], fieldsOf[key] = append(columns[key], strconv.Itoa(table.TokenColumn(t))), fields
		}
	}
	if all.Len() <= fewFields {
		y.copyFields(w, all)
	} else {
		w.Linef("switch yytoken {")
		for _, key := range slices.Sorted(maps.Keys(columns)) {
			w.Linef("case %s:", strings.Join(columns[key], ", "))
			y.copyFields(w, fieldsOf[key])
		}
		w.Linef("}")
	}
	if y.lending != neverLends {
		w.Linef("if yyLends {")
		y.copyKept(w)
		w.Linef("}")
	}
	y.Parts["shift"] = w.Bytes()

	if y.keepsByCall() {
		y.User.Linef("\nfunc yyKeep(to *yyKept, from *yySymType) {")
		for _, name := range y.namesOf(y.kept) {
			y.User.Linef("to.%s = from.%[1]s", name)
		}
		y.User.Linef("}")
	}
}

// writeMachine writes the tables, the actions and a small machine's states.
func (y *yaccParser) writeMachine(m *table.Machine, tablesOnly bool) error {
	blocks := y.blocks()
	acts, t, w := backend.ActsOf(m, blocks), m.Pack(), y.Tail
	w.Linef("\nconst yyTokenCount = %d", m.Tokens)
	w.Linef("const yyFirstReduce = %d", m.Reduce(0))
	w.Array("yyActionBase", t.Actions.Base)
	w.Array("yyActionKeys", t.Actions.Keys)
	w.Array("yyActions", t.Actions.Values)
	w.Array("yyDefaults", t.Defaults)
	// A goto that is looked up always exists, so its key needs no check.
	w.Array("yyGotoBase", t.Gotos.Base)
	w.Array("yyGotos", t.Gotos.Values)
	w.Array("yyShortcuts", t.Gotos.Refill(m.Shortcuts(acts)))
	w.Array("yyRuleLengths", t.RuleLengths)
	w.Array("yyRuleColumns", t.RuleColumns)
	_, err := backend.WriteMachine(y.File, m, y, blocks, backend.Options{TablesOnly: tablesOnly || len(m.States)*len(blocks) > maxStatesByActions, Likeness: table.Likeness{Acts: acts}})
	return err
}
