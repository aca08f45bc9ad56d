package lr

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// Conflicts yields the decisions that precedence could not make, by state and then by terminal.
// It has those of the states that are cut off too.
func (a *Automaton) Conflicts() iter.Seq2[StateID, *Decision] {
	return func(yield func(StateID, *Decision) bool) {
		for id := range a.States {
			decisions := a.States[id].Decisions
			for i := range decisions {
				if decisions[i].IsConflict() && !yield(StateID(id), &decisions[i]) {
					return
				}
			}
		}
	}
}

// LiveConflicts yields those of [Automaton.Conflicts] that are not in a state that is cut off.
// To goyacc (a.AsGoyacc) they all count.
func (a *Automaton) LiveConflicts() iter.Seq2[StateID, *Decision] {
	return func(yield func(StateID, *Decision) bool) {
		for id, d := range a.Conflicts() {
			if (a.AsGoyacc || !a.States[id].IsCutOff) && !yield(id, d) {
				return
			}
		}
	}
}

// CountConflicts counts the live conflicts as Bison does. On one terminal of one state, a shift that meets any
// reductions is one shift/reduce conflict, and each reduction after the first is one reduce/reduce conflict.
// To goyacc each reduction that meets the shift is a shift/reduce conflict.
func (a *Automaton) CountConflicts() (shiftReduce, reduceReduce int) {
	for _, d := range a.LiveConflicts() {
		sr, rr := d.count(a.AsGoyacc)
		shiftReduce, reduceReduce = shiftReduce+sr, reduceReduce+rr
	}
	return shiftReduce, reduceReduce
}

func (d *Decision) count(asGoyacc bool) (shiftReduce, reduceReduce int) {
	for _, loss := range d.Losses {
		if loss.Reason == ByShift && (asGoyacc || shiftReduce == 0) {
			shiftReduce++
		} else if loss.Reason.IsConflict() {
			reduceReduce++
		}
	}
	return shiftReduce, reduceReduce
}

// HasExpect reports whether the grammar says how many conflicts it has.
func (g *Grammar) HasExpect() bool {
	return g.Source != nil && (g.Source.Expect.Span.IsValid() || g.Source.ExpectRR.Span.IsValid())
}

// CheckConflicts holds the conflicts against %expect and %expect-rr; where only one is given the other is 0.
// A count that disagrees is an error. With neither, any conflicts give one diagnostic of the given severity,
// unless %glr-parser allows them.
func (a *Automaton) CheckConflicts(severity diag.Severity) (diags diag.List) {
	if a.Source == nil {
		return nil
	}
	expect, expectRR := a.Source.Expect, a.Source.ExpectRR
	explain := fmt.Sprintf("run weft explain %s", a.Source.File.Name)
	if a.IsGLR {
		if diags = a.checkOperators(); !a.HasExpect() {
			return diags
		}
	}
	shiftReduce, reduceReduce := a.CountConflicts()
	if a.HasExpect() {
		if shiftReduce != expect.Value {
			diags.Errorf(cmp.Or(expect.Span, expectRR.Span), "unexpected-conflicts", "the grammar has %s, but expects %d",
				english.Count(shiftReduce, "shift/reduce conflict"), expect.Value).Fixf("%s, then mend the grammar or write %%expect %d", explain, shiftReduce)
		}
		if reduceReduce != expectRR.Value {
			diags.Errorf(cmp.Or(expectRR.Span, expect.Span), "unexpected-conflicts", "the grammar has %s, but expects %d",
				english.Count(reduceReduce, "reduce/reduce conflict"), expectRR.Value).Fixf("%s, then mend the grammar or write %%expect-rr %d", explain, reduceReduce)
		}
		for id := range a.Conflicts() {
			if diags != nil && a.States[id].IsCutOff && !a.AsGoyacc {
				diags[0].Notef(diag.Span{}, "the conflicts of state %d do not count, since precedence has closed every way there", id)
				break
			}
		}
		return diags
	}
	for state, first := range a.LiveConflicts() {
		var counts string
		switch {
		case reduceReduce == 0:
			counts = english.Count(shiftReduce, "shift/reduce conflict")
		case shiftReduce == 0:
			counts = english.Count(reduceReduce, "reduce/reduce conflict")
		default:
			counts = fmt.Sprintf("%d shift/reduce and %s", shiftReduce, english.Count(reduceReduce, "reduce/reduce conflict"))
		}
		if shiftReduce+reduceReduce > 1 {
			counts += ", the first"
		}
		loss := first.Losses[slices.IndexFunc(first.Losses, func(l Loss) bool { return l.Reason.IsConflict() })]
		diags.Warnf(a.RuleSpan(a.RuleAround(state, loss.Action.Rule)), "conflicts", "%s between this rule and %s", counts, a.rivalText(state, first.Terminal, loss)).
			Fixf("%s for examples and fixes", explain).Severity = severity
		break
	}
	return diags
}

func (a *Automaton) rivalText(state StateID, t Sym, loss Loss) string {
	rival := loss.To
	if rival.Kind == Reduce {
		rival.Rule, loss.Action.Rule = a.RuleAround(state, rival.Rule), a.RuleAround(state, loss.Action.Rule)
	}
	if rival.Kind == Reduce && a.RuleSpan(rival.Rule) == a.RuleSpan(loss.Action.Rule) {
		return "another way through its options, before " + a.Symbols[t].Name
	}
	if rival.Kind == Reduce {
		return fmt.Sprintf("the one on line %d, before %s", a.RuleSpan(rival.Rule).Line(), a.Symbols[t].Name)
	}
	return "shifting " + a.Symbols[t].Name
}
