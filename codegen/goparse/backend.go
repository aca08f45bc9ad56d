package goparse

import (
	"golang.org/x/sync/errgroup"

	"github.com/weft-lr/weft/codegen/goparse/internal/table"
)

// A dialect writes the moves in which the two kinds of parser differ.
// A move that cannot be made at once jumps to yydecide before it changes anything.
type dialect interface {
	// engine names the run time's files, and gives the text for their /*weft:name*/ comments.
	engine() (kind string, small map[string]string)
	// identity returns equal texts for states that may share their code if they behave alike.
	identity(state int) string
	// look makes yytoken the lookahead.
	look(w *writer, has table.Lookahead)
	// shift pushes the lookahead, which leads to a state.
	shift(w *writer, to int)
	// overwrite prepares for the state in the top slot to be replaced.
	overwrite(w *writer)
	// pushed sets up the slot that an empty rule has just pushed.
	pushed(w *writer)
	// accept ends a grammar that no other calls.
	accept(w *writer)
	// careful returns the condition under which only the table-driven loop may run, or "".
	careful() string
	// isRare reports whether shifts of a token are left to the table-driven loop.
	isRare(token int) bool
}

// writeMachine fills in the run time, the tables, the rules' blocks and, unless tablesOnly, a small machine's states.
func (f *file) writeMachine(m *table.Machine, d dialect, blocks []*block, tablesOnly bool) error {
	var group errgroup.Group
	group.Go(func() error { return f.loadEngine(d.engine()) })
	group.Go(func() error { return f.formatBodies(blocks) })
	acts := map[int]bool{}
	for _, b := range blocks {
		acts[b.rule] = true
	}
	writeTables(f.tail, m, acts)
	if err := group.Wait(); err != nil {
		return err
	}

	dispatch := newWriter(f.naming, 2)
	writeDispatch(dispatch, blocks)
	f.parts["dispatch"] = dispatch.Bytes()
	if !tablesOnly {
		if enter, code, fits := statesAsCode(f.naming, m, d, blocks, acts); fits {
			f.parts["enter"], f.parts["code"] = enter, code
			return nil
		}
	}
	code := newWriter(f.naming, 1)
	for _, b := range blocks {
		writeBlock(code, b)
		code.linef("goto yyreduced")
	}
	f.parts["code"] = code.Bytes()
	return nil
}

func writeTables(w *writer, m *table.Machine, acts map[int]bool) {
	shortcuts := m.Shorten(acts)
	actions, gotos := make([]*table.Row, len(m.States)), make([]*table.Row, len(m.States))
	defaults := make([]int32, len(m.States))
	for i, s := range m.States {
		actions[i], gotos[i], defaults[i] = s.Row, s.Gotos, int32(s.Default)
	}
	lengths, columns := make([]int32, len(m.Rules)), make([]int32, len(m.Rules))
	gotoColumns := 0
	for i, r := range m.Rules {
		lengths[i], columns[i] = int32(r.Length), int32(r.Column)
		gotoColumns = max(gotoColumns, r.Column+1)
	}

	w.linef("\nconst yyTokenCount = %d", m.Tokens)
	w.linef("const yyFirstReduce = %d", m.Reduce(0))
	w.linef("const yyFirstChoice = %d", m.Reduce(len(m.Rules)))
	packed := table.Pack(actions, m.Tokens)
	w.array("yyActionBase", packed.Base)
	w.array("yyActionKeys", packed.Keys)
	w.array("yyActions", packed.Values)
	w.array("yyDefaults", defaults)
	// A goto that is looked up always exists, so its key needs no check.
	packed = table.Pack(gotos, gotoColumns)
	w.array("yyGotoBase", packed.Base)
	w.array("yyGotos", packed.Values)
	w.array("yyShortcuts", packed.Refill(shortcuts))
	w.array("yyRuleLengths", lengths)
	w.array("yyRuleColumns", columns)
}
