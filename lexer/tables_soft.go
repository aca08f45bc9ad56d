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

// A softToken is a soft kind, with the kinds of its later readings.
type softToken struct {
	kind        int32
	rivals      []int32
	deadEnds    []int32 // shorter readings, after which no parser can go on with the rest of its text
	needsParser bool
}

// verdict returns the verdict on the token, given what is known of each kind.
func (s *softToken) verdict(takes func(kind int32) int32) int32 {
	mayTake := func(kind int32) bool { return takes(kind) != rt.Never }
	switch own := takes(s.kind); {
	case s.needsParser:
		return rt.Ask
	case own == rt.Never:
		return rt.Never
	case slices.ContainsFunc(s.rivals, mayTake), own != rt.Sure && slices.ContainsFunc(s.deadEnds, mayTake):
		return rt.Ask // even a dead end moves an error
	}
	return rt.Sure
}

// addVerdicts works out what the token before it, and each state of the parser, say of each soft token.
func (m *tableMaker) addVerdicts(comesFrom digraph.Graph, offeredIn [][]int32) {
	softs := m.softTokens(comesFrom, offeredIn)
	m.Verdicts, m.Contexts = slices.Repeat([]int32{rt.Ask}, len(softs)), make([]int32, 1+max(m.Pause, slices.Max(m.kinds.Tokens)))
	offsets := map[string]int32{fmt.Sprint(m.Verdicts): 0}
	context := func(takes func(place, next int32) int32, place int32) int32 {
		row := make([]int32, len(softs))
		for i := range softs {
			row[i] = softs[i].verdict(func(kind int32) int32 { return takes(place, kind) })
		}
		key := fmt.Sprint(row)
		if _, known := offsets[key]; !known {
			offsets[key], m.Verdicts = int32(len(m.Verdicts)), append(m.Verdicts, row...)
		}
		return offsets[key]
	}
	for _, before := range m.kinds.Tokens {
		if m.kinds.After != nil && !m.endsLine(before) { // a line end may be dropped, and an INDENT may come after it
			m.Contexts[before] = context(m.kinds.After, before)
		}
	}
	for state := range m.kinds.States {
		m.StateContexts = append(m.StateContexts, context(m.kinds.InState, state))
	}
}

// softTokens lists the soft tokens, and gives their actions their places in that list.
func (m *tableMaker) softTokens(comesFrom digraph.Graph, offeredIn [][]int32) (softs []softToken) {
	firsts := m.firstBytes(comesFrom, offeredIn)
	for number := range m.Actions {
		action := &m.Actions[number]
		if !action.IsSoft {
			continue
		}
		if action.Soft = int32(slices.IndexFunc(softs, func(s softToken) bool { return s.kind == action.Kind })); action.Soft < 0 {
			action.Soft, softs = int32(len(softs)), append(softs, softToken{kind: action.Kind})
		}
		soft := &softs[action.Soft]
		soft.needsParser = soft.needsParser || action.Hook != 0 || m.endsLine(action.Kind)
		for rival, rest := range m.laterReadings(int32(number), offeredIn[number], comesFrom) {
			switch other := m.Actions[rival]; {
			case !m.isAlwaysReading(other):
				soft.needsParser = true
			case other.Kind == action.Kind:
			case rest != nil && action.Context == nil && other.Context == nil && !m.goesOn(other.Kind, rest, firsts):
				soft.deadEnds = append(soft.deadEnds, other.Kind)
			default:
				soft.rivals = append(soft.rivals, other.Kind)
			}
		}
	}
	for number := range m.Actions {
		if action := &m.Actions[number]; action.IsNested && softs[action.Soft].needsParser {
			action.IsNested = false
		}
	}
	return softs
}

// firstBytes returns a function that gives the bytes with which an action's match can start, in any mode.
func (m *tableMaker) firstBytes(comesFrom digraph.Graph, offeredIn [][]int32) func(action int) *byteSet {
	known := make([]*byteSet, len(m.Actions))
	return func(action int) *byteSet {
		if known[action] == nil {
			known[action] = &byteSet{}
			leadsToIt := digraph.Reached(offeredIn[action], comesFrom)
			for _, entry := range m.Entries {
				m.addBytes(known[action], entry, func(to int32) bool { return leadsToIt[to] })
			}
		}
		return known[action]
	}
}

type byteSet [256]bool

// addBytes adds to a set the bytes that lead from a state to some others.
func (m *tableMaker) addBytes(set *byteSet, from int32, isTarget func(to int32) bool) {
	for b := range set {
		set[b] = set[b] || isTarget(m.Next(from, byte(b)))
	}
}

// goesOn reports whether a parser may get past text that starts with one of some bytes, right after a token.
func (m *tableMaker) goesOn(kind int32, rest *byteSet, firsts func(action int) *byteSet) bool {
	for number, action := range m.Actions {
		if m.kinds.After != nil && m.isAlwaysReading(action) && m.kinds.After(kind, action.Kind) == rt.Never {
			continue
		}
		for b, isFirst := range firsts(number) {
			if isFirst && rest[b] {
				return true
			}
		}
	}
	return false
}

// isAlwaysReading reports whether each match of an action gives a token that a parser could take as it is.
func (m *tableMaker) isAlwaysReading(a rt.ScanAction) bool {
	return a.Kind != 0 && !a.Skips && a.Hook == 0 && a.Pops == 0 && !m.endsLine(a.Kind) &&
		(a.Context == nil || a.Context.Unless == nil && a.Context.Closer == nil)
}

// laterReadings returns the actions that can come after a soft one among the matches at a place, up to the first that is not soft.
// One whose match is always shorter comes with the bytes that can be next in the soft one's.
func (m *tableMaker) laterReadings(soft int32, states []int32, comesFrom digraph.Graph) map[int32]*byteSet {
	rests, seen := map[int32]*byteSet{}, make([]bool, len(m.starts))
	upToPlain := func(list []int32) (_ []int32, areAllSoft bool) {
		if i := slices.IndexFunc(list, func(action int32) bool { return !m.Actions[action].IsSoft }); i >= 0 {
			return list[:i+1], false
		}
		return list, true
	}
	var pending []int32 // the states whose shorter matches count
	for _, state := range states {
		list := m.offers(state)
		list, areAllSoft := upToPlain(list[slices.Index(list, soft)+1:])
		for _, action := range list {
			rests[action] = nil
		}
		if areAllSoft {
			pending, seen[state] = append(pending, state), true
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, from := range slices.Compact(slices.Clone(comesFrom[pending[0]])) {
			list, areAllSoft := upToPlain(m.offers(from))
			for _, action := range list {
				if _, isListed := rests[action]; !isListed {
					rests[action] = &byteSet{}
				}
				if rests[action] != nil {
					m.addBytes(rests[action], from, func(to int32) bool { return to == pending[0] })
				}
			}
			if areAllSoft && !seen[from] {
				pending, seen[from] = append(pending, from), true
			}
		}
	}
	return rests
}

func (m *tableMaker) offers(state int32) []int32 {
	list := m.Lists[m.Accepts[state]:]
	return list[:slices.Index(list, 0)]
}
