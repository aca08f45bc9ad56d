package trace

import (
	"context"
	"slices"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/tree"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// A recorder follows the run time through one parse. It sees the parser's own moves from the reductions
// at which that comes back, and is told of those that a graph of stacks makes while a choice is open.
type recorder struct {
	*Tracer
	parser *rt.Parser
	trace  *Trace
	moves  []move

	top   *Frame
	pos   int          // of the next token
	trees []*tree.Node // by slot
	loops loopGuard
	stop  context.CancelFunc

	branching
}

// A move is a step before it is put into words.
type move struct {
	stack    *Frame
	action   table.Action
	position int
	token    rt.Lexeme // only in a graph, where it may be a reading that is given up
	kind     Kind      // only if it is not just the action

	number, other int // its stack, and the stack that it meets or the first that it parts into
}

func (t *Tracer) record(entry weave.ThreadID, source Source) *Trace {
	set := t.machine.Set
	r := &recorder{Tracer: t, trace: &Trace{tokens: set.Tokens, hasCalls: len(set.Threads) > 1}, trees: make([]*tree.Node, 2)}
	options := &rt.Options{Tokens: source.tokenSource(), Watcher: &rt.Watcher{Steps: &rt.Steps{
		Begin: r.begin, Move: r.graphMove, Made: r.graphMade, End: r.end, Stuck: r.stuck,
	}}}
	options.Context, r.stop = context.WithCancel(context.Background())
	defer r.stop()
	start := t.machine.Entry(entry)
	r.parser, r.top = t.language.Start([]byte(source.File.Text), int32(start), options), r.push(nil, start, 0)
	defer r.parser.Release()

	r.run()
	r.trace.input = slices.Clone(r.parser.Tokens)
	switch last := len(r.moves) - 1; {
	case len(r.moves) > MaxSteps || r.trace.Outcome == Accepted && r.parser.Result == 0:
		r.trace.Outcome, r.trace.Furthest = TooLong, r.pos
		r.trace.Found = r.trace.input[r.pos]
		return r.trace
	case r.trace.Outcome == Accepted:
		r.trace.Tree = r.trees[1]
	default:
		r.moves[last].kind = Error
	}
	if source.IsText && r.trace.Outcome == Rejected && r.trace.Found.Kind == rt.Invalid {
		r.trace.lexical = t.vocabulary.Lexer.DiagnoseToken(source.File, r.parser.Scanner(), r.trace.Found)
	}
	r.trace.Steps = newDescriber(t.machine, r.trace, source).describe(r.moves)
	// In a graph other stacks may move after one has accepted.
	if i := slices.IndexFunc(r.trace.Steps, func(s Step) bool { return s.Kind == Accept }); r.trace.Outcome == Accepted {
		accept := r.trace.Steps[i]
		r.trace.Steps = append(slices.Delete(r.trace.Steps, i, i+1), accept)
	}
	return r.trace
}

func (r *recorder) run() {
	p := r.parser
	top, state, pos := p.Entry()
	for rule, isLooping := 0, false; len(r.moves) <= MaxSteps && !isLooping; {
		top, state, pos, rule = p.Run(top, state, pos, rule)
		r.catchUp(pos, int(state))
		if rule == rt.Stop {
			if r.trace.Outcome == Rejected && !r.hasDied {
				r.add(move{stack: r.top, position: pos})
			}
			return
		}
		if isLooping = r.reduce(rule); isLooping {
			r.trace.Outcome, r.trace.Found, r.trace.Furthest = Looping, p.Tokens[pos], pos
			r.add(move{stack: r.top, position: pos})
		}
	}
}

// catchUp notes the shifts that the parser has made up to a position, where it is in a state.
func (r *recorder) catchUp(pos, state int) {
	for ; r.pos < pos; r.pos++ {
		to := state
		if r.pos+1 < pos {
			to = int(r.parser.Slots[len(r.trees)+1].Under)
		}
		r.addOwn(table.Action(to))
		r.top, r.loops = r.push(r.top, to, r.pos+1), loopGuard{}
		node := tree.Leaf(r.top.Symbol)
		if r.top.Symbol == ast.Any { // the token that it took hangs below it
			node = tree.Branch(ast.Any, tree.Leaf(r.trace.nameOf(r.parser.Tokens[r.pos])))
		}
		r.trees = append(r.trees, node)
	}
}

// reduce notes a reduction of the parser, and reports whether it goes round for ever.
func (r *recorder) reduce(number int) (isLooping bool) {
	r.addOwn(r.machine.Reduce(number))
	rule, under := r.machine.Rules[number], r.top
	for range rule.Length {
		under = under.under
	}
	from := rt.BottomState
	if under != nil {
		from = under.state
	}
	to, _ := r.machine.States[from].Gotos.Get(rule.Column)
	r.top = r.push(under, to, r.pos)

	children := r.trees[len(r.trees)-rule.Length:]
	node := tree.Leaf(r.top.Symbol)
	switch {
	case rule.ID != lr.NoRule:
		node = tree.Branch(r.top.Symbol, slices.Clone(children)...)
	case rule.Length > 0:
		node = children[1] // a thread is its start symbol
	}
	r.trees = append(r.trees[:len(r.trees)-rule.Length], node)
	// What a graph has shown ends, though it may come through the same states again.
	return r.machine.Set.IsAlone() && under != nil && r.pos >= r.resumeAt && r.loops.repeats(r.top)
}

// addOwn adds a move of the parser, unless it only follows what a graph has shown.
func (r *recorder) addOwn(action table.Action) {
	if r.pos >= r.resumeAt {
		r.add(move{stack: r.top, action: action, position: r.pos})
	}
}

func (r *recorder) add(m move) {
	if r.moves = append(r.moves, m); len(r.moves) > MaxSteps {
		r.stop()
	}
}

// push returns the stack with a state on top of another, after so many tokens.
func (r *recorder) push(under *Frame, state, position int) *Frame {
	f := &Frame{state: state, under: under, position: position}
	g, s := r.machine.Origin(state)
	if g == nil {
		return f
	}
	f.State, f.grammar = int(s), g
	if call := r.machine.CallAt(state); call != nil {
		if f.thread, f.start = r.machine.Set.Threads[call.Thread].Name, f; under != nil {
			f.calls, f.height = under.calls+1, under.height+1
		}
		return f
	}
	f.Symbol, f.Below, f.Depth = g.Symbols[g.States[s].Symbol].Name, under, under.Depth+1
	f.thread, f.start, f.calls, f.height = under.thread, under.start, under.calls, under.height+1
	return f
}

func (r *recorder) stuck(pos int, expected []int32) {
	r.trace.Outcome, r.trace.Found, r.trace.Furthest, r.trace.expected = Rejected, r.parser.Tokens[pos], pos, expected
}

// A loopGuard finds out that a parser goes round without consuming a token.
// Only an automaton that runs alone can, since weaving refuses such a set.
type loopGuard struct {
	stacks []*Frame // those since the last token whose lower state still stands
	seen   map[[2]int]bool
}

// repeats notes the push that made a stack, and reports whether the parser is in a loop.
// It is just when the same two states were on top before, on this token, and the lower of
// those was never popped: all that it did since then depends on nothing else, so it will do it again.
func (g *loopGuard) repeats(f *Frame) bool {
	topTwo := func(f *Frame) [2]int { return [2]int{f.under.state, f.state} }
	for last := len(g.stacks) - 1; last >= 0 && g.stacks[last].height > f.height; last-- {
		delete(g.seen, topTwo(g.stacks[last]))
		g.stacks = g.stacks[:last]
	}
	if g.seen[topTwo(f)] {
		return true
	}
	if g.seen == nil {
		g.seen = map[[2]int]bool{}
	}
	g.seen[topTwo(f)], g.stacks = true, append(g.stacks, f)
	return false
}
