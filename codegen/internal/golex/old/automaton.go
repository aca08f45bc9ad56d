package old

import (
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/lexer/bytecode"
)

// A state is an index into automaton.rows.
type state uint16

const dead state = 0

// An automaton is a DFA program with each run of BYTEs turned into one jump.
type automaton struct {
	program *bytecode.Program
	rows    []row
	stateAt map[bytecode.PC]state
}

type row struct {
	rules []int32 // that the state offers, best first
	next  [256]state
}

func decode(p *bytecode.Program) *automaton {
	a := &automaton{program: p, stateAt: map[bytecode.PC]state{}}
	for pc := range p.Insts {
		if pc == 0 || p.Insts[pc-1].Op == bytecode.StopAll {
			a.stateAt[bytecode.PC(pc)] = state(len(a.stateAt) + 1)
		}
	}
	a.rows = make([]row, len(a.stateAt)+1)
	s := 1
	for _, inst := range p.Insts {
		switch inst.Op {
		case bytecode.Token:
			a.rows[s].rules = append(a.rows[s].rules, inst.Rule)
		case bytecode.Byte:
			to := a.stateAt[inst.To]
			for b := int(inst.Lo); b <= int(inst.Hi); b++ {
				a.rows[s].next[b] = to
			}
		case bytecode.StopAll:
			s++
		}
	}
	return a
}

func (a *automaton) entry(mode int, lineStart bool) state {
	return a.stateAt[a.program.Starts[bytecode.StartIndex(mode, lineStart)]]
}

// bytesWhere returns the bytes on which the target of s satisfies ok.
func (a *automaton) bytesWhere(s state, ok func(to state) bool) (set byteSet) {
	for b, to := range a.rows[s].next {
		set[b] = ok(to)
	}
	return set
}

// live returns the bytes on which s leads anywhere.
func (a *automaton) live(s state) byteSet {
	return a.bytesWhere(s, func(to state) bool { return to != dead })
}

// loop returns the bytes on which s leads to itself.
func (a *automaton) loop(s state) byteSet {
	return a.bytesWhere(s, func(to state) bool { return to == s })
}

// graph returns the states to which each state leads.
func (a *automaton) graph() digraph.Graph {
	leadsTo := make(digraph.Graph, len(a.rows))
	for s := range a.rows {
		last := dead
		for _, to := range &a.rows[s].next {
			if to != dead && to != last {
				leadsTo[s], last = append(leadsTo[s], int32(to)), to
			}
		}
	}
	return leadsTo
}
