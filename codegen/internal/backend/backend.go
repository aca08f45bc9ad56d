// Package backend is what the two kinds of generated parser share. The automata become a table
// machine; each rule that does anything becomes a labelled block in the run time's parsing function;
// and a small machine's states are written out as code beside them. A [Dialect] writes the moves
// in which the two differ.
//
// A parser keeps the current state in a variable, and stores it in the
// stack only when something is pushed above. A reduction therefore writes nothing but
// its value, which takes the place of its first symbol's.
package backend

import (
	"fmt"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/emit"
)

// A Dialect writes the moves in which the two kinds of parser differ.
// A move that cannot be made at once jumps to yydecide before it changes anything.
type Dialect interface {
	// Identity returns equal texts for states that may share their code if they behave alike.
	Identity(state int) string
	// Look makes yytoken the lookahead.
	Look(w *emit.Writer, has table.Lookahead)
	// Shift pushes the lookahead, which leads to a state.
	Shift(w *emit.Writer, to int)
	// PushEmpty pushes the slot of an empty rule on a state. It must save what was there if an error may need that.
	PushEmpty(w *emit.Writer, state int, mustSave bool)
	// Uncovered returns the expression for the state under the top slot.
	Uncovered() string
	// LookUp sets yyaction to what a state does on the lookahead.
	LookUp(w *emit.Writer, state int)
	// Gap sets yykey to whether a test of what lies before the lookahead holds: 1 if so, 0 if not, or else neither.
	Gap(w *emit.Writer, test int32)
	// Accept reduces by [table.FinishRule].
	Accept(w *emit.Writer)
	// Careful returns the condition under which only the table-driven loop may run, or "".
	Careful() string
	// IsRare reports whether shifts of a token are left to the table-driven loop.
	IsRare(token int) bool
}

// Options say how a machine is written.
type Options struct {
	table.Likeness // see [ActsOf]

	TablesOnly bool // never write states as code

	// Inline says that blocks have only a few statements in Before, which are written wherever their rule
	// is reduced. The table-driven loop must do the same by itself, since it never jumps to one.
	Inline bool

	// Resumed, if not nil, returns the states that the code may come back to once it has left them to read a token.
	Resumed func() map[int]bool
}

// WriteMachine fills in the rules' blocks, which are in the order of their rules, and a small machine's states.
// It reports whether it has written the states.
func WriteMachine(f *emit.File, m *table.Machine, d Dialect, blocks []*Block, options Options) (isCoded bool, err error) {
	if err := formatBodies(f, blocks); err != nil {
		return false, err
	}
	dispatched := blocks
	if options.Inline {
		dispatched = nil
	}
	// A block among coded states goes on to the next state, so only like rules can share it.
	targets := targetsOf(dispatched, m.LikeRules(options.Likeness))
	var enter []byte
	var code *emit.Writer
	if !options.TablesOnly {
		enter, code, isCoded = statesAsCode(f, m, d, blocks, options, targets)
	}
	if !isCoded {
		enter, code, targets = nil, emit.NewWriter(f.Naming, 1), targetsOf(dispatched, options.Acts)
		for _, t := range targets {
			code.Linef("yyrule%d:", t.Rule)
			writeBlock(code, t.Block)
			code.Linef("goto yyreduced")
		}
	}
	dispatch := emit.NewWriter(f.Naming, 2)
	writeDispatch(dispatch, targets)
	f.Parts["enter"], f.Parts["dispatch"], f.Parts["code"] = enter, dispatch.Bytes(), code.Bytes()
	return isCoded, nil
}

// ActsOf numbers the distinct blocks.
func ActsOf(m *table.Machine, blocks []*Block) table.Acts {
	acts, numbers := make(table.Acts, len(m.Rules)), map[string]int{}
	for _, b := range blocks {
		text := fmt.Sprint(b.Before, b.Body, b.After)
		if numbers[text] == 0 {
			numbers[text] = len(numbers) + 1
		}
		acts[b.Rule] = numbers[text]
	}
	return acts
}
