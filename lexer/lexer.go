// Package lexer compiles token specs to bytecode, and scans text with it.
//
// The stages are packages of their own: spec parses, nfa compiles, and dfa determinises
// and minimises. [Lexer.Tables] hands the result to the run time's scanner.
package lexer

import (
	"slices"
	"sync"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/lexer/bytecode"
	"github.com/weft-lr/weft/lexer/internal/dfa"
	"github.com/weft-lr/weft/lexer/internal/nfa"
	"github.com/weft-lr/weft/lexer/spec"
)

// A Lexer is a compiled token spec. It does not change, so any number of scanners may share it.
type Lexer struct {
	*spec.Spec
	NFA, DFA *bytecode.Program

	// Messages holds the words of each error("..."), once. The first is those of the fault rt.FirstMessage.
	Messages []string

	// SkipsMark says that a byte-order mark at the start of the input is passed over, because
	// no rule could match it or because it would count as indentation.
	SkipsMark bool

	unfinished func() []bool
	samples    func() []string
	unpaused   func() *tableMaker
}

// Compile parses and compiles a token spec. It returns nil if there are errors.
func Compile(file *diag.File) (*Lexer, diag.List) {
	s, diags := spec.Parse(file)
	if s == nil {
		return nil, diags
	}
	l, stage := Build(s)
	diags.Merge(stage)
	return l, diags
}

// Format returns a token spec in the standard layout. After errors the text is empty.
func Format(file *diag.File) (string, diag.List) { return spec.Format(file) }

// Build compiles a parsed spec, which must not change afterwards. It returns nil if there are errors.
func Build(s *spec.Spec) (*Lexer, diag.List) {
	diags := check(s)
	branching, stage := nfa.Compile(s)
	if !diags.Merge(stage) {
		return nil, diags
	}
	deterministic, stage := dfa.Build(branching)
	diags.Merge(stage)
	diags.Sort()
	if diags = diags.Limit(diag.MaxAlike); diags.HasErrors() {
		return nil, diags
	}
	l := &Lexer{Spec: s, NFA: branching, DFA: deterministic, Messages: messages(s)}
	l.unfinished = sync.OnceValue(func() []bool { return dfa.Unfinished(deterministic) })
	l.samples = sync.OnceValue(l.findSamples)
	l.unpaused = sync.OnceValue(l.makeUnpaused)

	onMark, entry := dfa.NewMachine(deterministic, []byte(ByteOrderMark)), deterministic.Starts[bytecode.InputStartIndex(0)]
	_, readsMark := onMark.StateAtEnd(entry, 0)
	l.SkipsMark = s.Layout != nil || !readsMark && onMark.Match(entry, 0).Rule == bytecode.NoRule
	return l, diags
}

// ByteOrderMark is what some editors put at the start of a file in UTF-8.
const ByteOrderMark = "\uFEFF"

// Unfinished reports whether more text can lead from a state of the DFA to a match that is no error.
func (l *Lexer) Unfinished(state bytecode.PC) bool { return l.unfinished()[state] }

func messages(s *spec.Spec) (all []string) {
	for _, rule := range s.Rules {
		all = append(all, rule.Error)
	}
	for _, mode := range s.Modes {
		if mode.End != nil {
			all = append(all, mode.End.Error)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(words string) bool { return words == "" })
}

// check warns of what the patterns and modes show without an automaton.
func check(s *spec.Spec) (diags diag.List) {
	hasRules := make([]bool, len(s.Modes))
	for _, rule := range s.Rules {
		for _, mode := range rule.Modes {
			hasRules[mode] = true
		}
		if rule.Origin != spec.Written {
			continue
		}
		switch name := s.Name(rule.Action); {
		case rule.Head.MaxLen == 0:
			diags.Warnf(rule.Span, "unreachable-rule", "the rule for %s can never win: it matches only the empty string, and no token is empty", name)
		case rule.Head.MinLen == 0:
			diags.Warnf(rule.Span, "empty-match", "the pattern for %s can match the empty string, but no token is empty", name).
				Fixf("make it take at least one character, as with + in place of *")
		}
	}
	for _, i := range s.Rescanning() {
		if rule := &s.Rules[i]; rule.Origin == spec.Written {
			diags.Warnf(rule.Span, "unbounded-context", "this trailing context has no greatest length, so scanning can take quadratic time").
				Fixf("bound it with a count such as {0,80}")
		}
	}
	entered := reachableModes(s)
	for i, mode := range s.Modes[1:] {
		if !hasRules[i+1] {
			diags.Warnf(mode.Span, "empty-mode", "the mode %s has no rules", mode.Name)
		} else if !entered[i+1] {
			diags.Warnf(mode.Span, "unreachable-mode", "the mode %s is never entered, so its rules can never win", mode.Name).
				Fixf("add push(%s) to a rule", mode.Name)
		}
	}
	return diags
}

func reachableModes(s *spec.Spec) []bool {
	leadsTo := make(digraph.Graph, len(s.Modes))
	for _, rule := range s.Rules {
		if rule.Change == spec.Push || rule.Change == spec.Begin {
			for _, mode := range rule.Modes {
				leadsTo[mode] = append(leadsTo[mode], int32(rule.Mode))
			}
		}
	}
	for _, b := range s.Beginnings {
		leadsTo[0] = append(leadsTo[0], int32(b.Mode))
	}
	return digraph.Reached([]int32{0}, leadsTo)
}
