package weft

import "github.com/weft-lr/weft/explain/trace"

// Trace parses a sentence with the grammar or y.output at path. Each word names a token.
// A sentence that is not accepted has a trace and an error; faulty input has no trace.
func Trace(path string, words []string) (*trace.Trace, *Result) {
	r := &Result{}
	automaton := r.automatonOrReport(path)
	if automaton == nil {
		return nil, r
	}
	sentence, diags := trace.ReadSentence(automaton.Grammar, words)
	if !r.Diagnostics.Merge(diags) {
		return nil, r
	}
	parse := trace.Run(automaton, sentence.Tokens)
	r.Diagnostics.Merge(parse.Diagnose(sentence))
	if parse.Outcome == trace.TooLong {
		return nil, r
	}
	return parse, r
}
