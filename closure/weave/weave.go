package weave

import (
	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
)

// Options change how a set is woven.
type Options struct {
	// EveryThread ignores the bit maps: every called thread is tried on every token.
	// It is there to show that the maps hide no match.
	EveryThread bool
}

// Link compiles automata to first sets, links those, and weaves the result. The set also
// has any other tokens, such as those that only a lexer names. It is nil as for [New], or if it does not link.
func Link(automata []*lr.Automaton, otherTokens []ast.Name, options Options) (*Set, diag.List) {
	alphabet, firstSets, diags := first.Sets(automata, otherTokens...)
	diags.Merge(first.CheckImports(automata, diag.Error))
	if diags.HasErrors() {
		return nil, diags
	}
	// The linker's warnings are left out: weaving knows more, and reports the same faults exactly.
	linked, stage := link.Link(alphabet, firstSets)
	if !diags.Merge(stage) {
		return nil, diags
	}
	set, stage := New(automata, linked, options)
	diags.Merge(stage)
	return set, diags
}

// New weaves automata, given in any order, that were linked as linked. The set's tokens are
// those of the linker's alphabet. Overlaps are not reported but left in the set, for a
// caller that can explain them. The set is nil if it is too large, or its parser could run for ever.
func New(automata []*lr.Automaton, linked *link.Set, options Options) (*Set, diag.List) {
	if diags := checkSize(automata); diags != nil {
		return nil, diags
	}
	w := newWeaver(automata, linked, options)
	w.findEmpty()
	w.findStarts()
	diags := w.checkCycles()
	canRun := !diags.HasErrors()
	diags.Merge(w.checkEntries())
	if !canRun {
		return nil, diags
	}
	w.findFollows()
	diags.Merge(w.checkBoundaries())
	planner := w.newPlanner()
	for _, m := range w.members {
		w.findLoops(m)
		planner.planGrammar(m)
	}
	if !diags.Merge(w.checkLoops()) {
		return nil, diags
	}
	w.findContinuations()
	w.listOverlaps()
	schema, faults := newSchema(w.Set)
	w.Schema = schema
	diags.Merge(faults)
	return w.Set, diags
}

// A weaver is a set in the making.
//
// Its sets of tokens have two more members after the real ones, which stand
// for %invisible and %any where those are lookaheads like any other.
type weaver struct {
	*Set
	Options
	members []*member // as Set.Grammars

	invisible, any Token
	everyToken     bitset.Set // the real ones
	wildcard       bitset.Set // those that %any shifts
	soft           bitset.Set // those that some grammar declares %soft

	overlaps  []*overlapRecord // in the order found
	overlapOf map[overlapKey]*overlapRecord
}

// A member is a grammar with what is known of its place in the set.
type member struct {
	*Grammar
	id       GrammarID
	symbolOf map[Token]lr.Sym
	threads  bitset.Set        // the terminals that are threads
	rank     map[GrammarID]int // of the threads in %contest, from 1

	recovers bool       // it has an error rule
	loops    bitset.Set // the states in which a default could go round for ever

	boundary bitset.Set // the tokens before which it may finish
	mapped   bitset.Set // those whose bit map names it
	start    bitset.Set // those that can begin a match that is not empty

	ahead   *lookaheads // looking through empty threads and %invisible
	calls   []*site     // where it calls, by state and then by terminal
	callers []*site     // where it is called

	// continues holds, for the tokens of Follow that can also go on with it, the two things it could do.
	continues map[Token][2]Rival
}

func newWeaver(automata []*lr.Automaton, linked *link.Set, options Options) *weaver {
	w := &weaver{Set: &Set{Linked: linked}, Options: options, overlapOf: map[overlapKey]*overlapRecord{}}
	w.Tokens = []Terminal{End: {Name: "$end"}, Invalid: {Name: "$unk"}}
	for _, name := range linked.Terminals[link.FirstOrdinary:] {
		w.Tokens = append(w.Tokens, Terminal{Name: name})
	}
	w.invisible, w.any = Token(len(w.Tokens)), Token(len(w.Tokens)+1)
	w.everyToken, w.soft = w.newTokens(), w.newTokens()
	for t := range w.Tokens {
		w.everyToken.Add(t)
	}
	w.wildcard = w.everyToken.Clone()
	w.wildcard.Remove(int(End))
	w.wildcard.Remove(int(Invalid))

	type name struct {
		text     string
		isThread bool
	}
	byName := make(map[name]*lr.Automaton, len(automata))
	for _, a := range automata {
		byName[name{a.Name, a.IsThread()}] = a
	}
	threadIDs := make(map[string]GrammarID, linked.ThreadCount)
	for id, thread := range linked.Threads() {
		threadIDs[thread.Name] = GrammarID(id)
	}
	for id, g := range linked.Grammars {
		w.addMember(byName[name{g.Name, id < linked.ThreadCount}], threadIDs)
	}
	return w
}

func (w *weaver) newTokens() bitset.Set { return bitset.New(int(w.any) + 1) }

// tokenOf returns the token that has a number in the linker's alphabet.
func tokenOf(terminal int) Token {
	if terminal == link.EndOfInput {
		return End
	}
	return Invalid + 1 + Token(terminal-link.FirstOrdinary)
}

func (w *weaver) addMember(a *lr.Automaton, threadIDs map[string]GrammarID) {
	m := &member{
		Grammar:   &Grammar{Automaton: a, TokenOf: make([]Token, a.Terminals), CalleeOf: make([]GrammarID, a.Terminals)},
		id:        GrammarID(len(w.members)),
		symbolOf:  make(map[Token]lr.Sym, a.Terminals),
		threads:   bitset.New(a.Terminals),
		rank:      map[GrammarID]int{},
		boundary:  w.everyToken,
		mapped:    w.newTokens(),
		continues: map[Token][2]Rival{},
	}
	w.members, w.Grammars = append(w.members, m), append(w.Grammars, m.Grammar)
	for s := range lr.Sym(a.Terminals) {
		m.TokenOf[s], m.CalleeOf[s] = NoToken, NoGrammar
		switch symbol := &a.Symbols[s]; {
		case s == lr.End:
			m.TokenOf[s] = End
		case symbol.Kind == lr.Thread:
			m.CalleeOf[s] = threadIDs[symbol.Callee]
			m.threads.Add(int(s))
		case symbol.Kind == lr.Token && s > lr.Unknown:
			number, _ := w.Linked.Terminal(first.TokenName(symbol.Name))
			m.TokenOf[s] = tokenOf(number)
			if token := &w.Tokens[m.TokenOf[s]]; token.Alias == "" {
				token.Alias = symbol.Alias
			}
		}
		if t := w.lookaheadOf(m, s); t != NoToken {
			m.symbolOf[t] = s
		}
	}
	w.Threads = append(w.Threads, Thread{Grammar: m.id, Symbol: a.Start(), Name: a.Name, IsEntry: m.IsEntry(), IsCandidate: a.Parent != nil})
	for _, callee := range m.CalleeOf {
		m.ThreadOf = append(m.ThreadOf, ThreadID(callee))
	}
	w.noteUses(m)
	for _, s := range a.Soft {
		w.soft.Add(int(m.TokenOf[s]))
	}
	for i, s := range a.Contest {
		m.rank[m.CalleeOf[s]] = i + 1
	}
	if !a.IsThread() || len(a.Source.Boundary) > 0 {
		m.boundary = w.newTokens()
		m.boundary.Add(int(End))
		for _, s := range a.Boundary {
			m.boundary.Add(int(m.TokenOf[s]))
		}
	}
	for terminal := range w.Linked.Grammars[m.id].First.All() {
		m.mapped.Add(int(tokenOf(terminal)))
	}
}

// noteUses gives a position to each token that m's rules are the first to use.
func (w *weaver) noteUses(m *member) {
	for id := range m.Rules {
		rule := &m.Rules[id]
		for dot, s := range rule.RHS {
			if m.IsTerminal(s) && m.TokenOf[s] > Invalid && !w.Tokens[m.TokenOf[s]].Span.IsValid() {
				w.Tokens[m.TokenOf[s]].Span = rule.Parts()[dot].Span
			}
		}
	}
}

// lookaheadOf returns what stands for a terminal of m in a set of tokens, or NoToken for a thread and for error.
func (w *weaver) lookaheadOf(m *member, s lr.Sym) Token {
	switch m.Symbols[s].Kind {
	case lr.Invisible:
		return w.invisible
	case lr.Any:
		return w.any
	default:
		return m.TokenOf[s]
	}
}

// callee returns the thread that a terminal of m names, or nil.
func (w *weaver) callee(m *member, s lr.Sym) *member {
	if m.CalleeOf[s] == NoGrammar {
		return nil
	}
	return w.members[m.CalleeOf[s]]
}
