package lexer

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/rt"
)

// addSoft adds the tables that spare a scanner work for soft tokens.
func (m *tableMaker) addSoft() {
	comesFrom := make(digraph.Graph, len(m.starts))
	offeredIn := make([][]int32, len(m.Actions))
	for state := range m.starts {
		for _, inst := range m.code(state) {
			switch inst.Op {
			case bytecode.Byte:
				to := m.stateAt[inst.To]
				comesFrom[to] = append(comesFrom[to], int32(state))
			case bytecode.Token:
				offeredIn[m.actionOf[inst.Rule]] = append(offeredIn[m.actionOf[inst.Rule]], int32(state))
			}
		}
	}
	m.addSoftOnly(comesFrom, offeredIn)
	m.addVerdicts(comesFrom, offeredIn)
}

// addSoftOnly finds the states from which only soft tokens can match, so that a scan can ask before it goes on.
func (m *tableMaker) addSoftOnly(comesFrom digraph.Graph, offeredIn [][]int32) {
	var others []int32
	for number, action := range m.Actions {
		if !action.IsSoft || action.Hook != 0 || m.endsLine(action.Kind) {
			others = append(others, offeredIn[number]...)
		}
	}
	leadsToOther, lists := digraph.Reached(others, comesFrom), make([][]int32, len(m.starts))
	for action, states := range offeredIn {
		if !slices.ContainsFunc(states, func(state int32) bool { return !leadsToOther[state] }) {
			continue
		}
		for state, leadsToIt := range digraph.Reached(states, comesFrom) {
			if leadsToIt && !leadsToOther[state] {
				lists[state] = append(lists[state], int32(action))
			}
		}
	}
	for _, actions := range lists {
		m.SoftOnly = append(m.SoftOnly, m.list(actions))
	}
}

func (m *tableMaker) endsLine(kind int32) bool { return m.Layout != nil && kind == m.Layout.Newline }

// addVerdicts works out what the token before it says of each soft token.
func (m *tableMaker) addVerdicts(comesFrom digraph.Graph, offeredIn [][]int32) {
	var softs []int32               // their kinds
	rivals := map[int32][]int32{}   // by kind: the kinds of its later readings
	needsParser := map[int32]bool{} // by kind
	for number := range m.Actions {
		action := &m.Actions[number]
		if !action.IsSoft {
			continue
		}
		if !slices.Contains(softs, action.Kind) {
			softs = append(softs, action.Kind)
		}
		action.Soft = int32(slices.Index(softs, action.Kind))
		needsParser[action.Kind] = needsParser[action.Kind] || action.Hook != 0 || m.endsLine(action.Kind)
		for _, rival := range m.laterReadings(int32(number), offeredIn[number], comesFrom) {
			if other := m.Actions[rival]; !m.isAlwaysReading(other) {
				needsParser[action.Kind] = true
			} else if other.Kind != action.Kind {
				rivals[action.Kind] = append(rivals[action.Kind], other.Kind)
			}
		}
	}
	m.Verdicts, m.Contexts = slices.Repeat([]int32{rt.Ask}, len(softs)), make([]int32, 1+max(m.Pause, slices.Max(m.kinds.Tokens)))
	if m.kinds.Follows == nil {
		return
	}
	offsets := map[string]int32{fmt.Sprint(m.Verdicts): 0}
	for _, before := range m.kinds.Tokens {
		if m.endsLine(before) { // it may be dropped, and an INDENT may come after it
			continue
		}
		follows := func(kind int32) bool { return m.kinds.Follows(before, kind) }
		row := make([]int32, len(softs))
		for i, kind := range softs {
			switch {
			case needsParser[kind], follows(kind) && slices.ContainsFunc(rivals[kind], follows):
				row[i] = rt.Ask
			case follows(kind):
				row[i] = rt.Sure
			}
		}
		key := fmt.Sprint(row)
		if _, known := offsets[key]; !known {
			offsets[key], m.Verdicts = int32(len(m.Verdicts)), append(m.Verdicts, row...)
		}
		m.Contexts[before] = offsets[key]
	}
}

// isAlwaysReading reports whether each match of an action gives a token that a parser could take as it is.
func (m *tableMaker) isAlwaysReading(a rt.ScanAction) bool {
	return a.Kind != 0 && !a.Skips && a.Hook == 0 && a.Pops == 0 && !m.endsLine(a.Kind) &&
		(a.Context == nil || a.Context.Unless == nil && a.Context.Closer == nil)
}

// laterReadings returns the actions that can come after a soft one among the matches at a place, up to the first that is not soft.
func (m *tableMaker) laterReadings(soft int32, states []int32, comesFrom digraph.Graph) (actions []int32) {
	seen, isListed := make([]bool, len(m.starts)), make([]bool, len(m.Actions))
	var pending []int32
	visit := func(state int32, list []int32) {
		for _, action := range list {
			if !isListed[action] {
				isListed[action], actions = true, append(actions, action)
			}
			if !m.Actions[action].IsSoft {
				return
			}
		}
		pending = append(pending, comesFrom[state]...)
	}
	for _, state := range states {
		list := m.offers(state)
		visit(state, list[slices.Index(list, soft)+1:])
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if state := pending[0]; !seen[state] {
			seen[state] = true
			visit(state, m.offers(state))
		}
	}
	return actions
}

func (m *tableMaker) offers(state int32) []int32 {
	list := m.Lists[m.Accepts[state]:]
	return list[:slices.Index(list, 0)]
}
