// Package interp is the reference interpreter: it parses by following a set's plans, with no Go compiled.
// It is the definition that generated parsers are tested against, so it is written to be read beside
// docs/threads.md, and takes no short cut that could change a result.
//
// It has two parts. The scout only recognises, and can go back. The parser never goes back: it builds
// the derivation and recovers from errors, and asks the scout wherever one token does not tell it what to do.
// Neither recurses, so nesting uses no Go stack.
package interp

import (
	"errors"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
)

// Options adjust a parse. The zero value gives the defaults.
type Options struct {
	// MaxErrors ends the parse when so many have been reported. The default is 100.
	MaxErrors int

	// MaxSteps bounds the moves of the parser, and those of its scouts. The default grows with the input.
	MaxSteps int

	// MaxDepth bounds the pending symbols, and the pending calls. The default is that of a generated parser.
	MaxDepth int

	// NoExpected leaves out the expected tokens of errors, which take a trial of each token.
	NoExpected bool
}

const (
	defaultMaxErrors = 100
	defaultMaxDepth  = 1_000_000
)

// Empty rules can make a parse exponentially long, and very ambiguous contests its recognition.
// So the parser and its scouts each have a number of steps, and more for each token that is reached.
// Real grammars take up to 20 steps a token, and the scout may look a whole window ahead at each.
const (
	parserSteps, parserStepsPerToken = 1_000_000, 100
	scoutSteps, scoutStepsPerToken   = 5_000_000, 2000
)

// Why a parse can end without a verdict.
var (
	ErrTooLong = errors.New("the parse takes too many steps")
	ErrTooDeep = errors.New("the input is nested too deeply")
	ErrNeedsGo = errors.New("a %choose calls a Go function, so only a generated parser can follow it")
	ErrLoops   = errors.New("the parser goes round for ever without consuming a token")
)

// A Result is all that a parse did.
type Result struct {
	Tokens     []Token // those that were shifted or dropped
	Reductions []*Node // in the order in which their actions run; also those that a recovery later threw away
	Root       *Node   // the start symbol, or nil if the parse gave no result
	Errors     []Error
	Reach      int // the byte at which the furthest token that it looked at starts
}

// A Node is a symbol of the derivation. A called thread is the node of the callee's start symbol.
type Node struct {
	Grammar weave.GrammarID
	Symbol  lr.Sym
	Rule    lr.RuleID // NoRule for a terminal

	First, Next int // it covers Result.Tokens[First:Next]
	Start, End  int // in bytes. A node without tokens is empty, and lies at the next token

	// Children has a node for each symbol of the rule. Under error it has those that the recovery threw away.
	Children []*Node
}

// An Error is a syntax error.
type Error struct {
	Position int // how many of Result.Tokens come before it
	Found    Token
	Expected []weave.Token // in ascending order: those that would be shifted here, and End if the input could end
	Wild     []weave.Token // those of Expected that only %any would shift
	Calls    []Call        // the grammars that were running, innermost first; at most MaxCalls
}

// MaxCalls keeps the errors of deeply nested input small.
const MaxCalls = 100

// A Call is a running grammar, and the byte at which its match begins.
type Call struct {
	Grammar weave.GrammarID
	Start   int
}

// Parse parses an input from an entry grammar. If the error is not nil, the result is what had been done by then.
func Parse(set *weave.Set, entry weave.ThreadID, input Input, options Options) (*Result, error) {
	m := newMachine(set)
	if options.MaxSteps > 0 {
		m.parsing, m.scouting = budget{left: options.MaxSteps}, budget{left: options.MaxSteps}
	}
	if options.MaxDepth > 0 {
		m.maxDepth = options.MaxDepth
	}
	p := newParser(m, entry, input, options)
	p.run()
	result := p.Result // a copy, which does not keep the parser's memory alive
	result.Reach = m.reach
	return &result, p.err
}
