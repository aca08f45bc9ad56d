package interp

import (
	"cmp"
	"slices"

	"github.com/weft-lr/weft/closure/weave"
)

// An attempt is a candidate and the position where it starts.
type attempt struct {
	thread weave.ThreadID
	start  position
}

// A verdict is how an attempt fared.
type verdict struct {
	first  *match // the end of its first path, even before a token that cannot follow
	second *match // where it finished properly after going back
	reach  position
}

type match struct {
	end      *Place
	length   int  // in tokens
	isProper bool // the token at its end can follow the thread
}

// An Option is one way to go on at a contest: past a candidate's match, or by the plan's Else.
type Option struct {
	Call  weave.Call
	match *match
	reach position // of the candidate

	isSecond bool // it is the candidate's second match
}

// IsElse reports whether the option calls no thread.
func (o Option) IsElse() bool { return o.match == nil }

// Length returns how many tokens the option's match has.
func (o Option) Length() int {
	if o.IsElse() {
		return 0
	}
	return o.match.length
}

// Ties reports whether two matches end at the same byte.
func (o Option) Ties(other Option) bool { return o.match.end.position == other.match.end.position }

// candidate returns one of the threads that a plan names, or reports false after the last.
func candidate(plan *weave.Plan, i int) (weave.Call, bool) {
	switch {
	case i < len(plan.Starts):
		return plan.Starts[i], true
	case i < len(plan.Starts)+len(plan.Empties):
		return plan.Empties[i-len(plan.Starts)], true
	}
	return weave.Call{}, false
}

// start returns the scope in which a thread is tried from where a trail stands.
func (s *scout) start(t *trail, thread weave.ThreadID) *scope {
	own := trail{stack: s.roots[thread], count: t.count, open: t.opening()}
	own.moveTo(t.place, 0)
	c := newScope(own, toFinish())
	c.attempt = attempt{thread, t.place.position}
	return c
}

// verdict returns how a thread fared at a position, or nil if it has not been tried there.
func (s *scout) verdict(thread weave.ThreadID, at position) *verdict {
	return cmp.Or(s.verdicts[attempt{thread, at}], s.inherited[attempt{thread, at}])
}

// options returns the ways to go on at a contest whose candidates have all been tried, in their order.
func (s *scout) options(plan *weave.Plan, at position) []Option {
	options := s.addMatches(make([]Option, 0, 2), plan, at, func(v *verdict) *match { return v.first })
	// To fail is an option only in that it ends the first path.
	if plan.Else.Kind != weave.Fail || len(options) == 0 {
		options = append(options, Option{reach: at})
	}
	return s.addMatches(options, plan, at, func(v *verdict) *match { return v.second })
}

// addMatches appends one class of matches: those that are not empty, longest first, and then the empty ones.
func (s *scout) addMatches(options []Option, plan *weave.Plan, at position, class func(*verdict) *match) []Option {
	add := func(calls []weave.Call, isEmpty bool) {
		for _, call := range calls {
			v := s.verdict(call.Thread, at)
			if m := class(v); m != nil && (m.length == 0) == isEmpty {
				options = append(options, Option{call, m, v.reach, m == v.second})
			}
		}
	}
	before := len(options)
	add(plan.Starts, false)
	slices.SortStableFunc(options[before:], func(a, b Option) int { return cmp.Compare(b.match.end.position, a.match.end.position) })
	add(plan.Empties, true)
	return options
}
