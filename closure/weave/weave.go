package weave

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/internal/first"
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/parser/ast"
)

// Options change how a set is woven.
type Options struct {
	// OtherReadings returns the tokens that the lexer can read in the place of a soft token. It is nil without a lexer.
	OtherReadings func(soft string) []string
}

// Link joins automata, given in any order, into a set. The set also has any other tokens, such as those that
// only a lexer names. Overlaps are not reported but left in the set, for a caller that can explain them.
// The set is nil if it does not link, or its parser could run for ever.
func Link(automata []*lr.Automaton, otherTokens []ast.Name, options Options) (*Set, diag.List) {
	diags := first.Check(automata)
	diags.Merge(first.CheckImports(automata, diag.Error))
	if diags.HasErrors() {
		return nil, diags
	}
	alphabet := first.Alphabet(automata, otherTokens)
	w := newWeaver(automata, alphabet, options)
	w.findOpenings()
	if !diags.Merge(w.link(alphabet)) {
		return nil, diags
	}
	set, faults := w.weave()
	diags.Merge(faults)
	return set, diags
}

// weave does all that comes after the linker.
func (w *weaver) weave() (*Set, diag.List) {
	w.readMaps()
	diags := w.checkCycles()
	canRun := !diags.HasErrors()
	diags.Merge(w.checkEntries())
	if !canRun {
		return nil, diags
	}
	w.findFollows()
	diags.Merge(w.checkBoundaries())
	w.decideAll()
	if !diags.Merge(w.checkLoops()) {
		return nil, diags
	}
	w.listOverlaps()
	schema, faults := newSchema(w.Set)
	w.Schema = schema
	diags.Merge(faults)
	return w.Set, diags
}

// A weaver is a set in the making, as it is in one situation. The first weaver takes every condition to hold.
type weaver struct {
	*common
	members []*member // as Set.Grammars
	threads []*thread // as Set.Threads
}

// common is what no condition changes.
//
// Its sets of tokens have two more members after the real ones, which stand
// for %invisible and %any where those are lookaheads like any other.
type common struct {
	*Set
	Options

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
	*lr.Automaton // the grammar's, with the lookaheads of the weaver's situation

	id         GrammarID
	lookaheads []Token    // by terminal, what stands for it in a set of tokens; NoToken for a thread and for error
	callNames  bitset.Set // the terminals that are threads
	contested  map[ThreadID]bool
	recovers   bool       // it has an error rule
	loops      bitset.Set // the states in which a default could go round for ever

	threads []*thread   // as its Starts
	ahead   *lr.Follows // looking through empty threads and %invisible; nil if it calls nothing
	ends    *lr.Follows // which threads can end after a rule, in any situation; nil if it has only one
	calls   []*site     // where it calls, by state and then by terminal
}

// A thread is a [Thread] with what is known of its calls.
type thread struct {
	Thread
	id     ThreadID
	member *member
	index  int // in the member's Starts

	opening  bitset.Set // the terminals that can come first in it
	start    bitset.Set // the tokens that can begin a match that is not empty
	boundary bitset.Set // those before which it may finish
	callers  []*site

	// continues holds, for the tokens of Follow that can also go on with it, the two things it could do.
	continues map[Token][2]Rival
}

func newWeaver(automata []*lr.Automaton, alphabet *ast.Alphabet, options Options) *weaver {
	w := &weaver{common: &common{Set: &Set{tokenNamed: map[string]Token{}}, Options: options, overlapOf: map[overlapKey]*overlapRecord{}}}
	w.addTokens(alphabet)
	isMonolithic := func(a *lr.Automaton) int {
		if a.IsThread() {
			return 0
		}
		return 1
	}
	automata = slices.SortedFunc(slices.Values(automata), func(a, b *lr.Automaton) int {
		return cmp.Or(isMonolithic(a)-isMonolithic(b), cmp.Compare(a.Name, b.Name))
	})
	for _, a := range automata {
		w.addThread(w.addMember(a), 0)
	}
	for _, m := range w.members {
		for index := 1; index < len(m.Starts); index++ {
			w.addThread(m, index)
		}
	}
	w.resolveCalls()
	return w
}

func (w *weaver) addTokens(alphabet *ast.Alphabet) {
	w.Tokens = []Terminal{End: {Name: "$end"}, Invalid: {Name: "$unk"}}
	for _, name := range first.Tokens(alphabet) {
		w.tokenNamed[name.Text], w.Tokens = Token(len(w.Tokens)), append(w.Tokens, Terminal{Name: name.Text})
	}
	w.invisible, w.any = Token(len(w.Tokens)), Token(len(w.Tokens)+1)
	w.everyToken, w.soft = w.newTokens(), w.newTokens()
	for t := range w.Tokens {
		w.everyToken.Add(t)
	}
	w.wildcard = w.everyToken.Clone()
	w.wildcard.Remove(int(End))
	w.wildcard.Remove(int(Invalid))
}

func (w *common) newTokens() bitset.Set { return bitset.New(int(w.any) + 1) }

func (w *weaver) addMember(a *lr.Automaton) *member {
	m := &member{
		Grammar: &Grammar{
			Automaton: a, TokenOf: slices.Repeat([]Token{NoToken}, a.Terminals), ThreadOf: slices.Repeat([]ThreadID{NoThread}, a.Terminals),
			symbolOf: make(map[Token]lr.Sym, a.Terminals),
		},
		Automaton: a,
		id:        GrammarID(len(w.members)),
		callNames: bitset.New(a.Terminals),
		contested: map[ThreadID]bool{},
		recovers:  slices.ContainsFunc(a.Rules, func(r lr.Rule) bool { return slices.Contains(r.RHS, lr.Error) }),
	}
	w.members, w.Grammars = append(w.members, m), append(w.Grammars, m.Grammar)
	m.TokenOf[lr.End] = End
	for s := range lr.Sym(a.Terminals) {
		symbol := &a.Symbols[s]
		if symbol.Kind == lr.Token && s > lr.Unknown {
			m.TokenOf[s] = w.Token(symbol.Name)
			token := &w.Tokens[m.TokenOf[s]]
			token.Alias = cmp.Or(token.Alias, symbol.Alias)
		}
		t := m.TokenOf[s]
		switch symbol.Kind {
		case lr.Invisible:
			t = w.invisible
		case lr.Any:
			t = w.any
		}
		if m.lookaheads = append(m.lookaheads, t); t != NoToken {
			m.symbolOf[t] = s
		}
	}
	w.noteUses(m)
	for _, s := range a.Soft {
		w.soft.Add(int(m.TokenOf[s]))
	}
	return m
}

func (w *weaver) addThread(m *member, index int) {
	start := &m.Starts[index]
	th := &thread{id: ThreadID(len(w.threads)), member: m, index: index, boundary: w.everyToken, Thread: Thread{
		Grammar: m.id, Start: m.StartState(index), Symbol: start.Symbol, Name: start.Name, IsEntry: start.IsEntry, IsCandidate: start.IsCandidate,
	}}
	if !start.IsThread || index == 0 && len(m.Source.Boundary) > 0 {
		th.boundary = w.newTokens()
		th.boundary.Add(int(End))
		for _, s := range m.Boundary {
			th.boundary.Add(int(m.TokenOf[s]))
		}
	}
	w.threads, m.threads, w.Threads = append(w.threads, th), append(m.threads, th), append(w.Threads, th.Thread)
}

// resolveCalls finds the thread that each terminal of a call names.
func (w *weaver) resolveCalls() {
	named := make(map[string]*thread, len(w.threads))
	for _, th := range w.threads {
		if th.member.Starts[th.index].IsThread {
			named[th.Name] = th
		}
	}
	for _, m := range w.members {
		for s, symbol := range m.Symbols[:m.Terminals] {
			if symbol.Kind == lr.Thread {
				m.ThreadOf[s] = named[symbol.Callee].id
				m.callNames.Add(s)
			}
		}
		for _, s := range m.Contest {
			m.contested[m.ThreadOf[s]] = true
		}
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
	for s, span := range m.TestedTokens() {
		if token := &w.Tokens[m.TokenOf[s]]; !token.Span.IsValid() {
			token.Span = span
		}
	}
}

// callee returns the thread that a terminal of m names, or nil.
func (w *weaver) callee(m *member, s lr.Sym) *thread {
	if m.ThreadOf[s] == NoThread {
		return nil
	}
	return w.threads[m.ThreadOf[s]]
}
