// Package golex writes a compiled token spec as Go, for the run time's scanner.
//
// A generated lexer has two ways to find a token. The tables hold the whole DFA, and
// [rt.Scanner] does everything with them: errors, backing up and trailing context too.
// In front of them stands a fast path, the DFA's common states as code. It takes only tokens that
// need none of that, and on any doubt leaves the token to the tables, from its start.
//
// The code in this package's strings names the run time as rt.X, and its own declarations as api.scanX.
// Package bundle gives both their prefixes.
package golex

import (
	"bytes"
	"slices"

	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

// Tables returns gofmt-clean declarations, each after an empty line. Among them is
//
//	func api.scanTables() *rt.ScanTables
//
// which decodes the tables anew at each call, so its result is to be kept.
func Tables(l *lexer.Lexer, kinds lexer.Kinds, b *bundle.Bundle) []byte {
	g := &generator{
		automaton: decode(l.DFA), lexer: l, kinds: kinds, scan: l.Tables(kinds), bundle: b,
		hasModes:      l.Beginnings != nil || slices.ContainsFunc(l.Rules, func(r spec.Rule) bool { return r.Change != spec.Stay }),
		hasTerminator: l.Terminator != nil, hasLayout: l.Layout != nil,
	}
	if g.hasLayout {
		g.brackets = l.Roles(kinds)
	}
	g.surveyStates()
	fast := b.Rewrite(g.fastLoop())
	return slices.Concat(g.tablesFunction(), []byte(fast), g.rest.Bytes())
}

// A generator writes one lexer.
type generator struct {
	*automaton
	lexer  *lexer.Lexer
	kinds  lexer.Kinds
	scan   *rt.ScanTables
	bundle *bundle.Bundle
	rest   bytes.Buffer // the declarations that the fast path needs

	hasModes, hasTerminator, hasLayout bool
	brackets                           map[int32]int8 // by kind, under %layout

	// What the fast path has used so far: its variables c, w, kind and depth, a table, and scanBefore.
	usesByte, usesWindow, usesKind, usesDepth, usesSoftNumbers, usesBefore bool

	// By state.
	modeOf       []int  // the one mode whose tokens can come to it, or anyMode
	worthCoding  []bool // it can lead to a token that the fast path takes
	afterNewline []bool // the text that leads to it can hold a newline
	onReturn     []bool // that text can end in a carriage return
}
