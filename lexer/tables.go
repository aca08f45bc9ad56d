package lexer

import (
	"fmt"
	"slices"

	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

// Tables returns the lexer as the run time's scanner needs it. The states of the DFA are numbered in order, from 1.
func (l *Lexer) Tables(kinds Kinds) *rt.ScanTables { return l.newTableMaker(kinds).ScanTables }

// A tableMaker turns the DFA's bytecode into tables.
type tableMaker struct {
	*rt.ScanTables
	lexer *Lexer
	kinds Kinds
	roles map[int32]int8

	starts   []bytecode.PC // by state; the dead one has none
	stateAt  map[bytecode.PC]int32
	actionOf []int32 // by rule
	plain    map[rt.ScanAction]int32
	listAt   map[string]int32
}

func (l *Lexer) newTableMaker(kinds Kinds) *tableMaker {
	m := &tableMaker{
		ScanTables: &rt.ScanTables{
			Actions: []rt.ScanAction{{}}, Lists: []int32{0}, Messages: l.Messages,
			Invalid: kinds.Invalid, Pause: kinds.Pause, IsBytes: l.Bytes, SkipsMark: l.SkipsMark, Fast: rt.ScanPlain,
		},
		lexer: l, kinds: kinds, roles: l.Roles(kinds),
		starts: []bytecode.PC{-1}, stateAt: map[bytecode.PC]int32{}, plain: map[rt.ScanAction]int32{}, listAt: map[string]int32{},
	}
	for pc := range bytecode.PC(len(l.DFA.Insts)) {
		if pc == 0 || l.DFA.Insts[pc-1].Op == bytecode.StopAll {
			m.stateAt[pc], m.starts = int32(len(m.starts)), append(m.starts, pc)
		}
	}
	for _, pc := range l.DFA.Starts {
		m.Entries = append(m.Entries, m.stateAt[pc])
	}
	if l.Terminator != nil {
		m.Terminator = kinds.Tokens[l.Terminator.Token]
	}
	if layout := l.Layout; layout != nil {
		m.Layout = rt.NewLayout(kinds.Tokens[layout.Newline], kinds.Tokens[layout.Indent], kinds.Tokens[layout.Dedent])
	}
	m.addActions()
	m.addAccepts()
	m.addMoves()
	if slices.ContainsFunc(m.Actions, func(a rt.ScanAction) bool { return a.IsSoft }) {
		m.addSoft()
	}
	return m
}

// code returns the instructions of a state, without its STOPALL.
func (m *tableMaker) code(state int) []bytecode.Inst {
	if state == 0 {
		return nil
	}
	insts := m.lexer.DFA.Insts[m.starts[state]:]
	return insts[:slices.IndexFunc(insts, func(inst bytecode.Inst) bool { return inst.Op == bytecode.StopAll })]
}

func (m *tableMaker) addActions() {
	for number, rule := range m.lexer.Rules {
		if rule.Origin == spec.Cut { // its states need only to accept something
			m.actionOf = append(m.actionOf, m.number(rt.ScanAction{Skips: true}))
			continue
		}
		action := m.action(rule.Action)
		action.Context = m.context(int32(number))
		if rule.Hook == spec.None {
			m.actionOf = append(m.actionOf, m.number(action))
			continue
		}
		m.actionOf, action.Hook = append(m.actionOf, int32(len(m.Actions))), int32(rule.Hook)+1
		for _, token := range m.lexer.Hooks[rule.Hook].Tokens {
			action.Kind = m.kinds.Tokens[token]
			action.Role, action.Nests = m.roles[action.Kind], m.kinds.Nesting.Changes[action.Kind]
			m.Actions = append(m.Actions, action)
		}
	}
	m.Ends = make([]int32, len(m.lexer.Modes))
	for i, mode := range m.lexer.Modes {
		if mode.End != nil {
			m.Ends[i] = m.number(m.action(*mode.End))
		}
	}
}

func (m *tableMaker) number(action rt.ScanAction) int32 {
	if m.plain[action] == 0 {
		m.plain[action], m.Actions = int32(len(m.Actions)), append(m.Actions, action)
	}
	return m.plain[action]
}

func (m *tableMaker) action(a spec.Action) rt.ScanAction {
	action := rt.ScanAction{
		Skips: a.Skip, Keeps: a.Keeps, Pushes: a.Change == spec.Push, Pops: int32(a.Pops),
		Enters: a.Change == spec.Push || a.Change == spec.Begin, Mode: uint8(a.Mode),
	}
	if a.Change == spec.Pop {
		action.Pops++
	}
	if a.Token != spec.None {
		action.Kind = m.kinds.Tokens[a.Token]
	}
	if a.Produces() {
		action.IsSoft, action.Role = m.lexer.Tokens[a.Token].Soft, m.roles[action.Kind]
		nesting := m.kinds.Nesting
		action.Nests, action.IsNested = nesting.Changes[action.Kind], action.IsSoft && len(nesting.Changes) > 0 && !nesting.IsOutside[action.Kind]
	}
	if a.Error != "" {
		i, _ := slices.BinarySearch(m.Messages, a.Error)
		action.Fault = rt.FirstMessage - int32(i)
	}
	return action
}

func (m *tableMaker) context(rule int32) *rt.ScanContext {
	if rule == spec.None {
		return nil
	}
	unless, closer := m.lexer.Rules[rule].Unless, m.lexer.Rules[rule].Closer
	plan, isTrailed := m.lexer.DFA.Heads[rule]
	if unless == nil && closer == nil && !isTrailed {
		return nil
	}
	var context rt.ScanContext
	if unless != nil {
		m.Forbids, context.IsBytes = rt.Forbids, unless.Bytes
		for _, r := range unless.Set {
			context.Unless = append(context.Unless, r.Lo, r.Hi+1)
		}
	}
	if closer != nil {
		m.Close, context.Closer = rt.FindCloser, m.closer(closer)
	}
	if isTrailed {
		m.Head = rt.HeadLength
		switch plan.Method {
		case bytecode.FixedHead:
			context.Head = int32(plan.Length)
		case bytecode.FixedTail:
			context.Tail = int32(plan.Length)
		case bytecode.Search:
			context.Forward, context.Backward = m.stateAt[plan.Forward], m.stateAt[plan.Backward]
		}
	}
	return &context
}

func (m *tableMaker) closer(c *spec.Closer) *rt.ScanCloser {
	var indent []byte
	for _, r := range c.Indent {
		for b := r.Lo; b <= r.Hi; b++ {
			indent = append(indent, byte(b))
		}
	}
	return &rt.ScanCloser{
		Before: c.Before, After: c.After, Repeats: c.Repeats, Skip: m.context(int32(c.Cuts[0])), Group: m.context(int32(c.Cuts[1])),
		StartsLine: c.StartsLine, EndsLine: c.EndsLine, Indent: string(indent),
	}
}

// list returns the offset of a list of actions, and stores the list if it is new.
func (m *tableMaker) list(actions []int32) int32 {
	if len(actions) == 0 {
		return 0
	}
	key := fmt.Sprint(actions)
	if m.listAt[key] == 0 {
		m.listAt[key], m.Lists = int32(len(m.Lists)), append(append(m.Lists, actions...), 0)
	}
	return m.listAt[key]
}

func (m *tableMaker) addAccepts() {
	m.Accepts, m.Unfinished = make([]int32, len(m.starts)), make([]int32, len(m.starts))
	for state, pc := range m.starts {
		var actions []int32
		for _, inst := range m.code(state) {
			if inst.Op == bytecode.Token {
				actions = append(actions, m.actionOf[inst.Rule])
			}
		}
		m.Accepts[state] = m.list(actions)
		if state > 0 && m.lexer.Unfinished(pc) {
			m.Unfinished[state] = 1
		}
	}
}

func (m *tableMaker) addMoves() {
	type block [rt.BlockLength]int32
	states := len(m.starts)
	blocks := make([]block, (m.addClasses()+rt.BlockLength-1)/rt.BlockLength*states)
	for state := range states {
		for _, inst := range m.code(state) {
			if inst.Op == bytecode.Byte {
				to := m.stateAt[inst.To]
				for _, class := range m.Classes[inst.Lo : int(inst.Hi)+1] {
					blocks[int(class)/rt.BlockLength*states+state][class%rt.BlockLength] = to
				}
			}
		}
	}
	numbers := map[block]int32{{}: 0}
	m.Targets = make([]int32, rt.BlockLength)
	for _, targets := range blocks {
		if _, isKnown := numbers[targets]; !isKnown {
			numbers[targets], m.Targets = int32(len(numbers)), append(m.Targets, targets[:]...)
		}
		m.Blocks = append(m.Blocks, numbers[targets])
	}
}

// addClasses groups the bytes that no state tells apart, and returns the number of groups.
func (m *tableMaker) addClasses() int {
	// Each state splits the groups so far: the bytes of a group that go to one target get a number that no others have.
	var groups [256]int
	type move struct {
		group int
		to    bytecode.PC
	}
	numbers, count := map[move]int{}, 0
	for state := range m.starts {
		clear(numbers)
		for _, inst := range m.code(state) {
			for b, last := int(inst.Lo), -1; inst.Op == bytecode.Byte && b <= int(inst.Hi); b++ {
				if groups[b] == last {
					groups[b] = groups[b-1]
					continue
				}
				last = groups[b]
				if numbers[move{last, inst.To}] == 0 {
					count++
					numbers[move{last, inst.To}] = count
				}
				groups[b] = numbers[move{last, inst.To}]
			}
		}
	}
	var distinct []int
	m.Classes = make([]int32, len(groups))
	for i := range groups {
		b := i ^ 0x80 // the bytes inside characters come first, so that their states fill whole blocks
		if !slices.Contains(distinct, groups[b]) {
			distinct = append(distinct, groups[b])
		}
		m.Classes[b] = int32(slices.Index(distinct, groups[b]))
	}
	return len(distinct)
}
