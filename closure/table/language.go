package table

import (
	"cmp"
	"slices"
	"sync"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/rt"
)

// A Vocabulary is where the tokens of a set come from.
type Vocabulary struct {
	Lexer   *lexer.Lexer  // nil if the user brings the tokens
	TokenOf []weave.Token // by index into Lexer.Tokens
}

// LexerKinds has a lexer give the machine's columns as its kinds, and pause with that of an unread token.
func (m *Linked) LexerKinds(v Vocabulary) lexer.Kinds {
	outlook := sync.OnceValue(m.outlook)
	return lexer.Kinds{
		Tokens: int32s(v.TokenOf), Invalid: rt.Invalid, Pause: int32(m.UnreadColumn()),
		After:   func(before, next int32) int32 { return outlook().verdict(int(before), int(next)) },
		InState: func(state, next int32) int32 { return outlook().verdict(m.Tokens+int(state), int(next)) },
		States:  int32(len(m.States)),
		Nesting: m.nesting(v),
	}
}

// Load returns the language that weft itself runs. Its actions are passed over.
func (m *Linked) Load(v Vocabulary) *rt.Language {
	l := m.Language(v)
	if v.Lexer != nil {
		l.Scan = v.Lexer.Tables(m.LexerKinds(v))
	}
	return l.Ready()
}

// Recognizer returns the machine of a set, in which any thread can be an entry, and a language that is not yet ready.
// That has no trees, no recovery and no words for errors, so its parses need an [rt.Steps].
func Recognizer(set *weave.Set, v Vocabulary) (*Linked, *rt.Language) {
	m := unguarded(set, true)
	l := m.recognizer(v)
	if v.Lexer != nil {
		l.Scan = v.Lexer.Tables(m.LexerKinds(v))
	}
	return m, l
}

// Language returns all that the run time needs but the scanner's tables. No rule runs code.
func (m *Linked) Language(v Vocabulary) *rt.Language {
	l := m.recognizer(v)
	if l.Words = m.words(v, l.Names); m.recovers() {
		l.Recover = rt.Recover
	}
	if m.Set.Schema != nil {
		m.addTree(l, v)
	}
	return l
}

func (m *Linked) recognizer(v Vocabulary) *rt.Language {
	l := &rt.Language{Tables: m.runTables()}
	l.Names = []string{rt.End: "end of input", rt.Invalid: "invalid text"}
	for _, token := range m.Set.Tokens[rt.Invalid+1:] {
		l.Names = append(l.Names, cmp.Or(token.Alias, token.Name))
	}
	l.Traits = make([]int32, m.Tokens)
	hasChoices := false
	for i, t := range v.TokenOf {
		if v.Lexer.Tokens[i].Soft {
			l.Traits[t], hasChoices = rt.IsSoft, true
		}
	}
	if v.Lexer != nil && v.Lexer.Pauses() {
		l.Readings, l.Pick = rt.ScanReadings, rt.PickReading
	}
	for _, b := range m.Branches {
		if hasChoices = hasChoices || b.Kind == rt.Choice; b.Kind != rt.Choice {
			l.Test = rt.AnswerTest
		}
		for _, sequence := range b.Sequences {
			l.Traits[sequence[0]] |= rt.IsWatched
		}
	}
	if hasChoices {
		l.Explore = rt.Explore
	}
	if m.canTie() {
		l.Compare, l.Fit = rt.CompareWritten, rt.FitOperands
		l.Orders, l.OrderData = m.orders()
	}
	for _, call := range m.Calls {
		thread := m.Set.Threads[call.Thread]
		if thread.IsCandidate {
			thread.Name = ""
		}
		l.Threads = append(l.Threads, rt.Thread{Start: int32(call.Start), Name: thread.Name, Mode: m.firstMode(thread, v)})
		l.Contests[call.Rule], l.Contests[call.Rule+1], l.Choosers[call.Rule+1] = int32(call.Contest), int32(call.Contest), int32(call.Chooser)
	}
	return l
}

// firstMode returns the mode in which a parse that starts with a thread begins.
func (m *Linked) firstMode(thread weave.Thread, v Vocabulary) int32 {
	if v.Lexer != nil {
		for _, b := range v.Lexer.Beginnings {
			if b.Start.Text() == m.Set.Grammars[thread.Grammar].Symbols[thread.Symbol].Name {
				return int32(b.Mode)
			}
		}
	}
	return 0
}

func (m *Linked) runTables() rt.Tables {
	rules := len(m.Rules)
	t := rt.Tables{Columns: int32(m.Tokens), Effects: make([]int32, rules), Contests: make([]int32, rules), Choosers: make([]int32, rules)}
	packed := m.Pack()
	branches, number := m.packBranches()
	for _, actions := range [][]int32{packed.Actions.Values, packed.Defaults} {
		for i, action := range actions {
			actions[i] = number(Action(action))
		}
	}
	t.ActionBase, t.Keys, t.Actions, t.Defaults, t.Branches = packed.Actions.Base, packed.Actions.Keys, packed.Actions.Values, packed.Defaults, branches
	t.GotoBase, t.Gotos, t.Lengths, t.RuleColumns = packed.Gotos.Base, packed.Gotos.Values, packed.RuleLengths, packed.RuleColumns
	return t
}

func (m *Linked) addTree(l *rt.Language, v Vocabulary) {
	l.Tree = TreeTables(m.Set)
	if v.Lexer != nil && v.Lexer.Layout != nil {
		l.Tree.Newline = int32(v.TokenOf[v.Lexer.Layout.Newline])
	}
	known := offsets{}
	for number, rule := range m.Rules {
		if program := Shape(m.Set, rule.GrammarID(), rule.ID); len(program) > 0 {
			l.Effects[number] = 1 + known.store(&l.Shapes, slices.Insert(program, 0, int32(len(program))))
		}
	}
	for _, call := range m.Calls {
		l.Effects[call.Rule+1] = rt.Finishes
	}
}

// canTie reports whether declared preferences can leave two trees to written order. Without %glr-parser, %contest
// and conditions, trees part only at the readings of a token, at two candidates, or at two lengths of one candidate.
func (m *Linked) canTie() bool {
	isChoice := func(b Branch) bool { return b.Kind == rt.Choice }
	isCondition := func(b Branch) bool { return b.Kind == rt.TestAhead }
	allowsTies := func(g *weave.Grammar) bool { return g.IsGLR || len(g.Contest) > 0 }
	return slices.ContainsFunc(m.Branches, isChoice) && (slices.ContainsFunc(m.Branches, isCondition) || slices.ContainsFunc(m.Set.Grammars, allowsTies))
}

// orders returns where the written order of each rule starts in data. Rules that are alike in that share one record.
func (m *Linked) orders() (starts, data []int32) {
	known := offsets{}
	known.store(&data, []int32{rt.OrderRank: 0, rt.OrderKind: rt.Operand, rt.OrderPicks: 0}) // for the rules that no grammar has
	starts = make([]int32, len(m.Rules))
	for i, g := range m.Set.Grammars {
		for id, order := range g.Orders() {
			record := []int32{rt.OrderRank: int32(order.Rank), rt.OrderKind: rt.Operand, rt.OrderPicks: int32(len(order.Picks))}
			record[rt.OrderLevel], record[rt.OrderLeast] = int32(order.Level), int32(order.Least)
			if order.Extends && order.IsLazy {
				record[rt.OrderKind] = rt.LazyExtension
			} else if order.Extends {
				record[rt.OrderKind] = rt.Extension
			}
			for _, pick := range order.Picks {
				record = append(record, int32(pick.Before), int32(pick.Way))
			}
			starts[m.Rule(weave.GrammarID(i), lr.RuleID(id))] = known.store(&data, record)
		}
	}
	return starts, data
}
