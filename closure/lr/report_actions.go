package lr

import (
	"slices"

	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
)

// A listedState sets what the rules allow in a state beside what the report says it does.
// The report names each winner. An action that lost is in a conflict if the report says so,
// and otherwise only precedence can have removed it.
type listedState struct {
	*reportReader
	*State
	id     StateID
	listed *ast.ReportState
}

// readActions gives a state, which so far has all that the rules allow, its decisions and default.
func (r *reportReader) readActions(id StateID) {
	s := listedState{r, &r.automaton.States[id], id, &r.report.States[id]}
	if s.Kernel[0] == afterEnd() {
		return
	}
	clear(r.row)
	s.readLines()

	conflicts := map[Sym][]ast.ReportConflict{}
	for _, c := range s.listed.Conflicts {
		t := r.symbols[c.Token]
		s.allows(t, c.Rule, c.Offset)
		if c.Rival >= 0 {
			s.allows(t, c.Rival, c.Offset)
		}
		conflicts[t] = append(conflicts[t], c)
	}
	for _, v := range s.listed.Verdicts {
		r.automaton.Report.Verdicts[Choice{id, r.symbols[v.Token], RuleID(v.Rule)}] = v.Reason
	}

	// Nearly every token has one action that is listed, or that is the default.
	open := bitset.New(len(r.row))
	for _, reduction := range s.Reductions {
		if reduction.Rule != s.Default {
			open.Union(reduction.Lookahead)
		}
	}
	byDefault := s.defaultLookahead()
	for _, e := range s.Shifts {
		if r.row[e.Sym].Kind != Shift || byDefault.Has(int(e.Sym)) {
			open.Add(int(e.Sym))
		}
	}
	if s.Accepts {
		open.Add(int(End))
	}
	for t := range open.All() {
		if r.diags == nil {
			s.settle(Sym(t), conflicts[Sym(t)])
		}
	}
	s.findCountedConflicts()
}

// findCountedConflicts marks those that byacc counts but does not list: a rule was in conflict with
// a shift, and then a later rule beat that shift by precedence. The earlier rule could also have lost
// by precedence, so the conflicts are known only if there are just as many such rules.
func (s listedState) findCountedConflicts() {
	unlisted := s.listed.ShiftReduce
	for _, c := range s.listed.Conflicts {
		if c.Rival == ast.RivalShift {
			unlisted--
		}
	}
	if unlisted <= 0 {
		return
	}
	var suspects []*Loss
	for _, d := range s.Decisions {
		for i, loss := range d.Losses {
			if loss.Reason == ByPrecedence && loss.Action.Kind == Reduce && d.Winner.Kind == Reduce && loss.Action.Rule < d.Winner.Rule {
				suspects = append(suspects, &d.Losses[i])
			}
		}
	}
	if len(suspects) != unlisted {
		s.uncertain++
		return
	}
	for _, loss := range suspects {
		loss.Reason = ByShift
	}
}

func (s listedState) defaultLookahead() bitset.Set {
	if s.Default == NoRule {
		return nil
	}
	return s.reduction(int32(s.Default), 0).Lookahead
}

// readLines puts the listed actions in the row, and the listed targets on the edges.
func (s listedState) readLines() {
	gotos := 0
	for _, line := range s.listed.Actions {
		if s.diags != nil {
			return
		}
		if line.Symbol == ast.DefaultSymbol {
			if line.Verb == ast.VerbReduce && s.reduction(line.Target, line.Offset) != nil {
				s.Default = RuleID(line.Target)
			}
			continue
		}
		switch t := s.symbols[line.Symbol]; {
		case line.Verb == ast.VerbShift:
			s.readEdge(t, line)
			if s.automaton.IsTerminal(t) {
				s.row[t] = Action{Kind: Shift, State: StateID(line.Target)}
			} else {
				gotos++
			}
		case line.Verb == ast.VerbAccept && t == End && s.Accepts:
			s.row[t] = Action{Kind: Accept}
		case line.Verb == ast.VerbError && s.automaton.IsTerminal(t) && s.Next(t) != NoState:
			s.row[t] = Action{Kind: Reject}
		case line.Verb != ast.VerbReduce:
			s.contradiction(s.lineAt(line.Offset), s.id)
		case s.allows(t, line.Target, line.Offset) && s.row[t].Kind == None: // byacc lists a reduction that lost to accept
			s.row[t] = Action{Kind: Reduce, Rule: RuleID(line.Target)}
		}
	}
	if gotos < len(s.Gotos) {
		s.lacks(s.id, "a goto")
	}
}

// readEdge checks a listed edge. Its target may be any of the states that have the right kernel.
func (s listedState) readEdge(symbol Sym, line ast.ReportAction) {
	edges := s.Shifts
	if !s.automaton.IsTerminal(symbol) {
		edges = s.Gotos
	}
	i := edgeIndex(edges, symbol)
	switch last := len(s.report.States) - 1; {
	case int(line.Target) > last:
		s.diags.Errorf(s.lineAt(line.Offset), "cut-off-report", "the report is cut off: it names state %d, but ends with state %d", line.Target, last).
			Fixf("%s", s.report.Tool.Advice())
	case i == len(edges) || edges[i].Sym != symbol || s.coreOf[edges[i].To] != s.coreOf[line.Target]:
		s.contradiction(s.lineAt(line.Offset), s.id)
	default:
		edges[i].To = StateID(line.Target)
	}
}

// reduction finds a rule that the line at offset reduces by. It reports one that is not finished here.
func (s listedState) reduction(rule, offset int32) *Reduction {
	for i := range s.Reductions {
		if s.Reductions[i].Rule == RuleID(rule) {
			return &s.Reductions[i]
		}
	}
	s.contradiction(s.lineAt(offset), s.id)
	return nil
}

// allows reports whether the rules allow the reduction on t that the line at offset names. It is an error if not.
func (s listedState) allows(t Sym, rule, offset int32) bool {
	if reduction := s.reduction(rule, offset); reduction == nil || !reduction.Lookahead.Has(int(t)) {
		s.contradiction(s.lineAt(offset), s.id)
		return false
	}
	return true
}

// settle adds the decision on t, if the rules allow it more than one action.
func (s listedState) settle(t Sym, conflicts []ast.ReportConflict) {
	winner, shift := s.row[t], s.shift(t)
	reductions := s.rivals[:0]
	for _, r := range s.Reductions {
		if r.Lookahead.Has(int(t)) {
			reductions = append(reductions, Action{Kind: Reduce, Rule: r.Rule})
			if winner.Kind == None && r.Rule == s.Default {
				winner = reductions[len(reductions)-1]
			}
		}
	}
	s.rivals = reductions
	if winner == shift && len(reductions) == 0 || shift.Kind == None && len(reductions) == 1 && winner == reductions[0] {
		return
	}
	if winner.Kind == None && shift.Kind != None && s.report.Tool == ast.Byacc {
		winner = Action{Kind: Reject} // it lists nothing for %nonassoc
	}
	if winner.Kind == None && (shift.Kind != None || s.Default == NoRule && s.mayBeCut(s.id) && !s.mayLack(t)) {
		s.lacks(s.id, "an action on "+s.automaton.Symbols[t].Name)
		return
	}

	d := Decision{Terminal: t, Winner: winner, Losses: conflictLosses(conflicts, winner, shift)}
	shiftLostTo := winner
	for _, reduce := range reductions {
		_, hasVerdict := s.automaton.Report.Verdicts[Choice{s.id, t, reduce.Rule}]
		switch {
		case reduce == winner || slices.ContainsFunc(d.Losses, func(l Loss) bool { return l.Action == reduce }):
		case shift.Kind == Accept: // $end has no precedence, but byacc does not count this conflict
			d.Losses = append(d.Losses, Loss{reduce, shift, ByShift})
		case shift.Kind == None || s.split && winner.Kind != Reject && !hasVerdict:
			// Nothing removed it, so this state's lookahead is narrower than LALR's.
			s.reduction(int32(reduce.Rule), 0).Lookahead.Remove(int(t))
		default:
			d.Losses = append(d.Losses, Loss{reduce, shift, ByPrecedence})
			if shiftLostTo.Kind == Reject {
				shiftLostTo = reduce
			}
		}
	}
	if shift.Kind != None && shift != winner {
		if shiftLostTo.Kind != Reduce {
			s.lacks(s.id, "a shift of "+s.automaton.Symbols[t].Name)
		}
		d.Losses = append(d.Losses, Loss{shift, shiftLostTo, ByPrecedence})
	}
	if len(d.Losses) > 0 {
		s.Decisions = append(s.Decisions, d)
	}
}

// mayLack reports whether a whole report could give the last state no action on t, which is in its LALR lookahead.
// In a table that splits states, t may belong to another copy, or to one that only a removed shift leads to.
func (s listedState) mayLack(t Sym) bool {
	earlier := s.automaton.States[:s.id]
	if !s.split && slices.ContainsFunc(earlier, func(state State) bool { return state.Default != NoRule }) {
		return false // a canonical table has no defaults
	}
	for id, state := range earlier {
		if s.coreOf[id] == s.coreOf[s.id] && slices.ContainsFunc(state.Reductions, func(r Reduction) bool { return r.Lookahead.Has(int(t)) }) ||
			slices.ContainsFunc(state.Decisions, func(d Decision) bool { return d.Winner.Kind != Shift && state.Next(d.Terminal) != NoState }) {
			return true
		}
	}
	return false
}

// conflictLosses turns the conflicts that a report lists for one token into losses.
func conflictLosses(conflicts []ast.ReportConflict, winner, shift Action) (losses []Loss) {
	for _, c := range conflicts {
		loss := Loss{Action: Action{Kind: Reduce, Rule: RuleID(c.Rule)}, To: winner, Reason: ByOrder}
		switch {
		case c.Rival >= 0:
			loss.To = Action{Kind: Reduce, Rule: RuleID(c.Rival)}
		case shift.Kind != None && (c.Rival == ast.RivalShift || winner == shift):
			loss.To, loss.Reason = shift, ByShift
		case winner.Kind == Reject && losses == nil:
			// Bison brackets every reduction that a %nonassoc error hides. Only a second one makes a conflict.
			loss.Reason = ByPrecedence
		case winner.Kind == Reject:
			loss.To = losses[0].Action
		}
		if loss.Action != winner {
			losses = append(losses, loss)
		}
	}
	return losses
}
