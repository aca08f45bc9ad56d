package weave

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// An OverlapKind says how a token comes to have two uses. It is spelled as in JSON.
type OverlapKind string

// The kinds of overlap.
const (
	// Start: the token selects a called thread, and also another thread or action of that state.
	// A thread is selected by the tokens that start it and, if it can be empty, by those that can follow the call.
	Start OverlapKind = "start"

	// Lookahead: a reduction before a call competes with another action for a token of that call.
	Lookahead OverlapKind = "lookahead"

	// Continuation: a thread could take the token, or finish and leave it to its caller.
	Continuation OverlapKind = "continuation"
)

// An Overlap is a choice that one token cannot make, and that no grammar shows alone.
// It stands for all those of one kind between the same threads, in any state.
type Overlap struct {
	Kind      OverlapKind
	Caller    GrammarID  // the grammar whose %contest can allow it
	Threads   []ThreadID // what that has to name
	Continued ThreadID   // of a Continuation: the thread that could go on
	Allowed   bool

	// Tokens lists, in ascending order, all that have the choice. It is empty if only %invisible or %any has.
	Tokens []Token

	// Rivals are the things that can be done in one state on the token Witness, in the order that breaks
	// ties. For a Continuation they are the move that goes on, the move that finishes, and Caller's move after the call.
	Rivals  []Rival
	Witness Token // NoToken for %invisible or %any
}

// MaxRivals is how many rivals of an overlap get an Origin, which is as many as are worth showing.
const MaxRivals = 5

// A Rival is an action of a state on a terminal. To shift a thread is to call it.
type Rival struct {
	Grammar  GrammarID
	State    lr.StateID
	Terminal lr.Sym
	Action   lr.Action

	// Origin is where the witness is shifted, if Terminal is a thread that it starts.
	// That may be in a thread that the thread calls.
	Origin diag.Span
}

// Item returns the rule that a rival of g takes on, with the dot where the parser stands.
func (g *Grammar) Item(r Rival) lr.Item {
	switch r.Action.Kind {
	case lr.Reduce:
		return g.Finished(r.Action.Rule)
	case lr.Accept:
		accept := g.Finished(g.Starts[g.Accepted(&g.States[r.State])].Rule)
		return lr.Item{Rule: accept.Rule, Dot: accept.Dot - 1}
	default:
		return g.shiftItem(r.State, r.Terminal)
	}
}

type overlapKey struct {
	kind    OverlapKind
	caller  GrammarID
	threads string
}

type overlapRecord struct {
	Overlap
	tokens bitset.Set
}

// record adds a token to the overlap of o's cause, which is o if it is the first.
func (w *weaver) record(o Overlap, t Token) {
	key := overlapKey{o.Kind, o.Caller, fmt.Sprint(o.Threads, o.Continued, o.Allowed)}
	known := w.overlapOf[key]
	if known == nil {
		known = &overlapRecord{o, w.newTokens()}
		known.Witness = NoToken
		w.overlapOf[key], w.overlaps = known, append(w.overlaps, known)
	}
	// The end of input makes the least telling example.
	if t < w.invisible && (known.Witness == NoToken || known.Witness == End) {
		known.Witness, known.Rivals = t, o.Rivals
	}
	known.tokens.Add(int(t))
}

// listOverlaps puts the overlaps in the set, by their callers.
func (w *weaver) listOverlaps() {
	for _, o := range w.overlaps {
		o.tokens.Intersect(w.everyToken)
		for t := range o.tokens.All() {
			o.Tokens = append(o.Tokens, Token(t))
		}
		if o.Kind == Continuation {
			o.Rivals[2] = w.moveAfter(o.Rivals[2], o.Witness)
		}
		for i := range min(len(o.Rivals), MaxRivals) {
			r := &o.Rivals[i]
			r.Origin = w.origin(w.callee(w.members[r.Grammar], r.Terminal), o.Witness)
		}
		w.Overlaps = append(w.Overlaps, o.Overlap)
	}
	slices.SortStableFunc(w.Overlaps, func(a, b Overlap) int { return cmp.Compare(a.Caller, b.Caller) })
}

// origin returns where a token is shifted when it starts a thread, which may be nil.
func (w *weaver) origin(th *thread, t Token) diag.Span {
	for th != nil && t != NoToken && th.start.Has(int(t)) {
		var next *thread
		for s := range th.opening.All() {
			if on := th.member.lookaheads[s]; on == t || on == w.any {
				return th.member.ItemSpan(w.openingItem(th, lr.Sym(s)))
			}
			if callee := w.callee(th.member, lr.Sym(s)); next == nil && callee != nil && callee.start.Has(int(t)) {
				next = callee
			}
		}
		th = next
	}
	return diag.Span{}
}

// noteOverlap records a choice within the state in hand.
func (p *planner) noteOverlap(kind OverlapKind, t Token, rivals []Rival) {
	if !p.possible.Has(int(t)) {
		return
	}
	o := Overlap{Kind: kind, Caller: p.m.id, Rivals: rivals}
	for _, r := range rivals {
		if thread := p.m.ThreadOf[r.Terminal]; thread != NoThread {
			o.Threads = append(o.Threads, thread)
		}
	}
	slices.Sort(o.Threads)
	o.Threads = slices.Compact(o.Threads)
	o.Allowed = p.m.IsGLR || p.m.isOneContest(rivals) || !slices.ContainsFunc(o.Threads, func(thread ThreadID) bool { return !p.m.contests(thread) })
	p.record(o, t)
}

// isOneContest reports whether all the rivals are calls of the candidates of one %longest or %choose.
func (m *member) isOneContest(rivals []Rival) bool {
	contest := m.Symbols[rivals[0].Terminal].Contest
	return contest > 0 && !slices.ContainsFunc(rivals, func(r Rival) bool { return r.Action.Kind != lr.Shift || m.Symbols[r.Terminal].Contest != contest })
}

// isCandidate reports whether a call is in a %longest or %choose, which asks for its longest match.
func (call *site) isCandidate() bool { return call.caller.Symbols[call.on].Contest > 0 }

func (m *member) contests(thread ThreadID) bool { return m.contested[thread] }

func (call *site) rival() Rival {
	return Rival{Grammar: call.caller.id, State: call.from, Terminal: call.on, Action: lr.Action{Kind: lr.Shift, State: call.then}}
}

// findOverlaps notes the tokens that select a call of the state in hand and something else,
// and those on which it could finish its thread but does not.
func (p *planner) findOverlaps() {
	if len(p.calls) > 0 {
		for t := range p.disputed.All() {
			p.findStartOverlap(Token(t))
		}
	}
	for _, e := range p.endings {
		for _, th := range e.threads {
			for t := range th.Follow.All() {
				if Token(t) == End || !p.possible.Has(t) {
					continue
				}
				if move, ok := p.continuation(Token(t)); ok && th.continues[Token(t)] == [2]Rival{} {
					th.continues[Token(t)] = [2]Rival{move, p.rivalsOn(End)[0]}
				}
			}
		}
	}
}

func (p *planner) findStartOverlap(t Token) {
	canFinish := slices.ContainsFunc(p.endings, func(e ending) bool { return e.comesBefore(t) })
	starts, empties := p.starts[t], p.empties[t]
	if len(starts)+len(empties) == 0 {
		return
	}
	var others []Rival
	if kind := p.actions[t].Kind; kind != lr.None && kind != lr.Reject {
		others = p.rivalsOn(t)[:1]
	} else if canFinish && slices.ContainsFunc(empties, func(call *site) bool { return call.tails != nil }) {
		others = p.rivalsOn(End)[:1]
	}
	if others == nil && namesOneThread(starts, empties) {
		return
	}
	var rivals []Rival
	for _, call := range starts {
		rivals = append(rivals, call.rival())
	}
	rivals = append(rivals, others...)
	for _, call := range empties {
		if !call.callee.start.Has(int(t)) {
			rivals = append(rivals, call.rival())
		}
	}
	p.noteOverlap(Start, t, rivals)
}

func namesOneThread(starts, empties []*site) bool {
	return len(starts)+len(empties) == 1 || len(starts) == 1 && slices.Equal(starts, empties)
}
