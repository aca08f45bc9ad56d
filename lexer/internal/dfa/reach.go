package dfa

import (
	"iter"

	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/lexer/bytecode"
)

// instructions yields the instructions of a DFA that have an operation, each with its state, which is the place of that state's first.
func instructions(p *bytecode.Program, op bytecode.Op) iter.Seq2[int32, bytecode.Inst] {
	return func(yield func(int32, bytecode.Inst) bool) {
		var state int32
		for pc, inst := range p.Insts {
			if inst.Op == op && !yield(state, inst) {
				return
			}
			if inst.Op == bytecode.StopAll {
				state = int32(pc + 1)
			}
		}
	}
}

func reversed(p *bytecode.Program) digraph.Graph {
	comesFrom := make(digraph.Graph, len(p.Insts))
	for state, inst := range instructions(p, bytecode.Byte) {
		comesFrom[inst.To] = append(comesFrom[inst.To], state)
	}
	return comesFrom
}

// Unfinished reports, by state, whether more text can lead from it to a match that is no error.
func Unfinished(p *bytecode.Program) []bool {
	comesFrom, last := reversed(p), int32(-1)
	var before []int32
	for state, inst := range instructions(p, bytecode.Token) {
		if state != last && p.Spec.Rules[inst.Rule].Error == "" { // a state's first rule is its best
			before = append(before, comesFrom[state]...)
		}
		last = state
	}
	return digraph.Reached(before, comesFrom)
}

// RulesOnTheWay returns, with repeats, the rules that match a text or its start when a wanted rule matches all of it.
func RulesOnTheWay(p *bytecode.Program, wanted func(rule int32) bool) (rules []int32) {
	var goals []int32
	for state, inst := range instructions(p, bytecode.Token) {
		if wanted(inst.Rule) {
			goals = append(goals, state)
		}
	}
	onTheWay := digraph.Reached(goals, reversed(p))
	for state, inst := range instructions(p, bytecode.Token) {
		if onTheWay[state] {
			rules = append(rules, inst.Rule)
		}
	}
	return rules
}
