// Package trace records what the run time does with a sentence.
// A [Tracer] makes a [Trace], and [Trace.WriteText] and [Trace.WriteJSON] show it.
package trace

import (
	"slices"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/tree"
	"github.com/weft-lr/weft/rt"
)

// A Trace is the parse of one sentence, up to its acceptance or its first error.
type Trace struct {
	Steps    []Step
	Outcome  Outcome
	Tree     *tree.Node // if Accepted
	Expected []string   // if Rejected: exactly the tokens that could have come instead

	// If not Accepted: the furthest token that was reached, and how many come before it.
	Found    rt.Lexeme
	Furthest int

	tokens   []weave.Terminal
	input    []rt.Lexeme // as the parser has read it
	expected []int32
	lexical  diag.List // what is wrong with Found, if it is no token

	hasCalls   bool // there are several grammars, so each step shows its own
	hasChoices bool // likewise for stacks
}

// nameOf returns the name of a token, or "…" for one that was never read.
func (t *Trace) nameOf(token rt.Lexeme) string {
	if int(token.Kind) >= len(t.tokens) {
		return "…"
	}
	return t.tokens[token.Kind].Name
}

// An Outcome says how a parse ended.
type Outcome uint8

// The outcomes. In all but Accepted the last step, if there is one, is an Error.
const (
	Accepted Outcome = iota
	Rejected
	Looping // the parser would go round for ever without consuming a token
	TooLong // it took more than MaxSteps
)

// A Kind is what a step does, spelled as in JSON.
type Kind string

// The kinds of step.
const (
	Shift  Kind = "shift"
	Reduce Kind = "reduce"
	Accept Kind = "accept"
	Error  Kind = "error"

	Skip   Kind = "skip"   // the state's threads that the token does not select
	Call   Kind = "call"   // a thread starts
	Finish Kind = "finish" // a thread has matched
	Choose Kind = "choose" // the caller takes its match

	Part    Kind = "part"    // a stack has several moves, and becomes one for each
	Reading Kind = "reading" // a stack tries another reading of the token
	Fail    Kind = "fail"    // a stack dies
	Meet    Kind = "meet"    // a stack comes to the state of another, and they go on as one
	Rival   Kind = "rival"   // it has also made the same symbol of the same text, so there are two trees
)

// A Step is one action, with the stack and the input as they were before it.
type Step struct {
	Stack     *Frame
	Position  int // how many tokens are behind it
	Lookahead string
	token     rt.Lexeme
	Kind      Kind
	Number    int    // the state shifted to, or the rule reduced by
	Text      string // the symbol shifted, the rule, or the thread
	Default   bool   // the token has no action here, so the state's default reduction ran
	Decision  string // why this action beat its rivals, if it had any

	Grammar   string   // the one that is running; Stack is its own
	Depth     int      // how many calls are open
	Threads   []string // those that Skip passes over
	Contested bool     // a Call is made while a choice is open
	Length    int      // the tokens matched, in Finish and Choose
	Source    string   // the text of a shifted token, if the sentence came from text

	Branch   int   // the number of its stack while a choice is open, from 1
	Branches []int // those that it parts into, or the one that it comes from or meets
}

// A Frame is the top of a parser's stack. Steps share the frames that they have
// in common, so a trace takes space in proportion to its steps.
type Frame struct {
	State  int
	Symbol string // empty at the bottom
	Depth  int    // the number of frames below
	Below  *Frame

	// In the machine of the whole set, a call lies on its caller's stack.
	state, height, calls, position int
	under, start                   *Frame
	grammar                        *weave.Grammar
	thread                         string
}

// top appends the n uppermost frames, or all if there are fewer, with the lowest first.
func (f *Frame) top(frames []*Frame, n int) []*Frame {
	for ; f != nil && len(frames) < n; f = f.Below {
		frames = append(frames, f)
	}
	slices.Reverse(frames)
	return frames
}

// Last returns the step that ended the parse.
func (t *Trace) Last() *Step { return &t.Steps[len(t.Steps)-1] }
