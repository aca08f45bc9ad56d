package explain

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain/internal/trace"
)

type (
	// A Trace is a parse, step by step.
	Trace = trace.Trace
	// A Sentence is the input of one grammar.
	Sentence = trace.Sentence
	// A Source is the input of a set.
	Source = trace.Source
)

// How a parse can end.
const (
	Accepted = trace.Accepted
	Rejected = trace.Rejected
	TooLong  = trace.TooLong
)

// MaxSteps is the length of the longest trace.
const MaxSteps = trace.MaxSteps

// ReadSentence finds the token that each word names.
func ReadSentence(g *lr.Grammar, words []string) (Sentence, diag.List) {
	return trace.ReadSentence(g, words)
}

// ReadWords is [ReadSentence] for the tokens of a set.
func ReadWords(set *weave.Set, words []string) (Source, diag.List) {
	return trace.ReadWords(set, words)
}

// Run is [RunSet] for one automaton and a sentence of its terminals.
func Run(a *lr.Automaton, sentence []lr.Sym) *Trace { return trace.Run(a, sentence) }

// RunSet traces a parse up to its first error. Only a source that is text needs the vocabulary.
func RunSet(set *weave.Set, v table.Vocabulary, entry weave.ThreadID, source Source) *Trace {
	return trace.NewTracer(set, v).Run(entry, source)
}

// SourceOf returns a source of some tokens.
func SourceOf(sentence []weave.Token) Source { return trace.SourceOf(sentence) }

// Alone returns what [Run] uses, for many sentences of one automaton.
func Alone(a *lr.Automaton) *trace.Tracer { return trace.Alone(a) }
