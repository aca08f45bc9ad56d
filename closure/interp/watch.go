package interp

import (
	"github.com/weft-lr/weft/closure/weave"
)

// Watch recognises an input up to its first error, and shows each step to observe, those that lead nowhere too.
// It stops with [ErrTooLong] if observe returns false.
func Watch(set *weave.Set, entry weave.ThreadID, input Input, observe func(Event) bool) (accepted bool, err error) {
	s := newScout(newMachine(set))
	s.observe, s.unobserved = observe, newScout(s.machine)
	whole := s.run(newScope(s.begin(entry, input), wholeParse(never)))
	if whole.status == looping {
		return false, ErrLoops
	}
	return whole.status == succeeded, s.err
}

// An Event is a step that the scout is about to take.
type Event struct {
	Kind     EventKind
	Stack    *Stack
	Depth    int    // how many calls are open
	Place    *Place // of the next token
	Position int    // how many tokens come before it
	Plan     *weave.Plan

	Call    weave.Call // for Enter, Recall and Choose
	Length  int        // in tokens, for Finish, Choose and Recall; Recall has -1 for a thread that failed
	Options []Option   // at a contest, for Choose: the one that is taken, and its nearest rival, if it has one
}

// An EventKind says what a step does.
type EventKind uint8

// The kinds of step.
const (
	Consult EventKind = iota // a plan is looked up; this comes before its other steps
	Shift
	Reduce
	Enter  // a thread starts
	Recall // a candidate has run from here before
	Choose // the caller takes a thread's match
	Finish
	Accept
	Stuck   // nothing takes the token
	DeadEnd // an earlier path has come here, and got stuck later
	Back    // the scope goes back to a contest, for its next option
	Loop    // it has come round to where it was
)

// show tells the observer of a step that a scope takes from where it stands.
func (s *scout) show(c *scope, e Event) {
	if s.observe != nil {
		s.showFrom(&c.trail, e)
	}
}

func (s *scout) showFrom(t *trail, e Event) {
	e.Stack, e.Depth, e.Place, e.Position = t.stack, t.open.depth, t.place, t.count
	if !s.observe(e) {
		s.err = ErrTooLong
	}
}

// showReturn tells the observer that the caller of a plain call, which has finished, takes its match.
func (s *scout) showReturn(c *scope) {
	if s.observe == nil {
		return
	}
	callee := c.stack.base
	caller := trail{stack: callee.Below, place: c.open.place, count: c.open.count, open: c.open.outer}
	s.showFrom(&caller, Event{Kind: Choose, Call: weave.Call{Thread: callee.Thread, Then: callee.then}, Length: c.count - caller.count})
}

// sameClass returns the first option, and the next if only its length or its order puts that behind.
func sameClass(options []Option) []Option {
	if len(options) > 1 && options[1].isSecond == options[0].isSecond {
		return options[:2]
	}
	return options[:1]
}

// length returns that of the better match, or -1 if there is none.
func (v *verdict) length() int {
	switch {
	case v.second != nil:
		return v.second.length
	case v.first != nil:
		return v.first.length
	}
	return -1
}
