package table

import (
	"maps"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/rt"
)

// AddEditing adds what only an editor of trees needs: the forms of lists, and what can start in each state.
func (m *Linked) AddEditing(tables *rt.TreeTables, v Vocabulary) {
	tables.Lists, tables.StartBase = listForms(m.Set, v.spellings(m.Set)), make([]int32, len(m.States))
	f := startFinder{Linked: m, tables: tables, known: offsets{}, isAsked: map[int32]bool{}}
	f.store(nil) // for the states that no grammar has
	f.numberSubjects()
	for id, g := range m.Set.Grammars {
		for s := range lr.StateID(len(g.States)) {
			tables.StartBase[m.State(weave.GrammarID(id), s)] = f.record(weave.GrammarID(id), s, weave.NoThread)
		}
	}
	for _, call := range m.Calls {
		thread := m.Set.Threads[call.Thread]
		tables.StartBase[call.Accept] = tables.StartBase[m.State(thread.Grammar, m.acceptOf(thread))]
		tables.StartBase[call.Start] = f.record(thread.Grammar, thread.Start, call.Thread)
	}
}

// A startFinder reads the facts of [rt.TreeTables.Starts] off the items of each state.
// The subjects are the threads, and then the symbols of each grammar.
type startFinder struct {
	*Linked
	tables        *rt.TreeTables
	known         offsets
	firstSubjects []int32        // by grammar
	isAsked       map[int32]bool // some fact asks about the subject
}

func threadSubject(thread weave.ThreadID) int32 { return rt.StartsHere + 1 + int32(thread) }

func (f *startFinder) subject(g weave.GrammarID, s lr.Sym) int32 {
	if grammar := f.Set.Grammars[g]; grammar.Symbols[s].Kind == lr.Thread {
		return threadSubject(grammar.ThreadOf[s])
	}
	return f.firstSubjects[g] + int32(s)
}

func (f *startFinder) numberSubjects() {
	next := threadSubject(weave.ThreadID(len(f.Set.Threads)))
	for subject := range next {
		f.isAsked[subject] = true
	}
	for id, g := range f.Set.Grammars {
		for rule, shape := range f.Set.Schema.Shapes[id] {
			if len(shape.Parts) > 1 && slices.ContainsFunc(shape.Parts[1:], func(part weave.PartShape) bool { return part.IsContent }) {
				f.isAsked[next+int32(g.Rules[rule].LHS)] = true
			}
		}
		f.firstSubjects, next = append(f.firstSubjects, next), next+int32(len(g.Symbols))
	}
}

func (f *startFinder) store(list []int32) int32 {
	return f.known.store(&f.tables.Starts, slices.Insert(list, 0, int32(len(list))))
}

// record stores the facts of a state, which may be where a thread starts.
func (f *startFinder) record(id weave.GrammarID, state lr.StateID, starts weave.ThreadID) int32 {
	g, schema := f.Set.Grammars[id], f.Set.Schema
	facts := map[int32][][2]int32{} // by subject; one with the depth 0 asks about this state
	for _, item := range g.Closure(g.States[state].Kernel) {
		rule, shape := &g.Rules[item.Rule], schema.Shapes[id][item.Rule]
		if item.Dot == 0 && shape.Kind != weave.NoKind {
			facts[rt.StartsHere] = append(facts[rt.StartsHere], [2]int32{rt.KindFact, int32(shape.Kind)}, [2]int32{0, f.subject(id, rule.LHS)})
		}
		if int(item.Dot) >= len(shape.Parts) {
			continue
		}
		subject := f.subject(id, rule.RHS[item.Dot])
		if kind := g.Symbols[rule.RHS[item.Dot]].Kind; kind == lr.Token || kind == lr.Any {
			subject = rt.StartsHere
		}
		if part := shape.Parts[item.Dot]; part.Field != weave.NoField {
			facts[subject] = append(facts[subject], [2]int32{rt.FieldFact, int32(part.Field)})
		} else if part.IsContent && schema.Yields[id][rule.LHS].IsNamed {
			facts[subject] = append(facts[subject], [2]int32{item.Dot, f.subject(id, rule.LHS)})
		}
	}
	if starts != weave.NoThread {
		subject := f.subject(id, f.Set.Threads[starts].Symbol)
		facts[subject] = append(facts[subject], [2]int32{1, threadSubject(starts)})
	}
	var record []int32
	for _, subject := range slices.Sorted(maps.Keys(facts)) {
		if f.isAsked[subject] {
			record = append(record, subject, f.store(gather(facts, subject)))
		}
	}
	return f.store(record)
}

// gather returns the facts of a subject in order, with those of the subjects that they ask about in the same state.
func gather(facts map[int32][][2]int32, subject int32) (list []int32) {
	isSeen := map[[2]int32]bool{}
	for pending := slices.Clone(facts[subject]); len(pending) > 0; pending = pending[1:] {
		if fact := pending[0]; !isSeen[fact] && fact[0] == 0 {
			pending = append(pending, facts[fact[1]]...)
		}
		isSeen[pending[0]] = true
	}
	for _, fact := range slices.SortedFunc(maps.Keys(isSeen), func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) }) {
		if fact[0] != 0 {
			list = append(list, fact[:]...)
		}
	}
	return list
}
