package interp

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
)

// A Stack is a state on top of the states of its own grammar and of the callers. Stacks never change, and a
// stack has only one of each that can be pushed on it, so those with the same states are the same pointer.
type Stack struct {
	Grammar weave.GrammarID
	Thread  weave.ThreadID
	threads []weave.Thread
	State   lr.StateID // 0 at the base of each call, and only there
	Below   *Stack
	Depth   int // how many symbols of this call it holds

	height int // how many symbols it holds, with those of the callers
	base   *Stack
	role   role       // of the call
	then   lr.StateID // the caller's state after the call

	above, beside *Stack // a list of the stacks that have been pushed on this one
}

// A role says how a grammar came to run.
type role uint8

const (
	entry     role = iota
	plain          // it is part of its caller's scope, as a nonterminal would be
	contested      // it is a scope of its own
)

// newStack returns the stack of a scope that has no caller.
func newStack(threads []weave.Thread, id weave.ThreadID, role role) *Stack {
	s := &Stack{Grammar: threads[id].Grammar, State: threads[id].Start, Thread: id, threads: threads, role: role}
	s.base = s
	return s
}

func (s *Stack) push(state lr.StateID) *Stack {
	for known := s.above; known != nil; known = known.beside {
		if known.State == state {
			return known
		}
	}
	s.above = &Stack{
		Grammar: s.Grammar, Thread: s.Thread, threads: s.threads, State: state, Below: s, Depth: s.Depth + 1,
		height: s.height + 1, base: s.base, role: s.role, then: s.then, beside: s.above,
	}
	return s.above
}

func (s *Stack) call(call weave.Call, role role) *Stack {
	for known := s.above; known != nil; known = known.beside {
		if known.Depth == 0 && known.Thread == call.Thread && known.then == call.Then && known.role == role {
			return known
		}
	}
	callee := newStack(s.threads, call.Thread, role)
	callee.Below, callee.height, callee.then = s, s.height, call.Then
	callee.beside, s.above = s.above, callee
	return callee
}

// A trail is where a parse stands. A copy of it is a snapshot.
type trail struct {
	stack *Stack
	place *Place
	count int      // the tokens before place
	open  *opening // of the innermost call

	// isDecided says that place is the reading to go on with. Otherwise it is the next to be tried.
	isDecided bool
}

// An opening is where a call began.
type opening struct {
	place *Place
	count int
	depth int // how many calls are open around it
	outer *opening
}

// opening returns that of a call that is made where the trail stands.
func (t *trail) opening() *opening { return &opening{t.place, t.count, t.open.depth + 1, t.open} }

// moveTo goes on to a place that is some tokens ahead, and leaves its reading open.
func (t *trail) moveTo(place *Place, tokens int) {
	t.place, t.count = place.first, t.count+tokens
	t.isDecided = t.place.instead == nil
}

func (t *trail) enter(call weave.Call, role role) {
	t.stack, t.open = t.stack.call(call, role), t.opening()
	if role == contested {
		t.moveTo(t.place, 0)
	}
}

// leave goes back to the caller of a thread that has finished.
func (t *trail) leave() {
	callee := t.stack.base
	t.stack, t.open = callee.Below.push(callee.then), t.open.outer
	if callee.role == contested {
		t.moveTo(t.place, 0)
	}
}

// pass goes past a contested call without running it again.
func (t *trail) pass(call weave.Call, m *match) {
	t.stack = t.stack.push(call.Then)
	t.moveTo(m.end, m.length)
	if !m.isProper { // the candidate did not keep this match, so no other reading may make it good
		t.place, t.isDecided = m.end, true
	}
}

// pop abandons the last symbol or call. It reports false if there is none.
func (t *trail) pop() bool {
	if t.stack.Below == nil {
		return false
	}
	if t.stack.Depth == 0 {
		t.open = t.open.outer
	}
	t.stack = t.stack.Below
	return true
}

// judge takes in whether the reading in hand works. If none does, the error will be at the first.
func (t *trail) judge(works bool) {
	switch {
	case works:
		t.isDecided = true
	case t.place.instead != nil:
		t.place = t.place.instead
	default:
		t.place, t.isDecided = t.place.first, true
	}
}
