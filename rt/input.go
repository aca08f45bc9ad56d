package rt

import (
	"errors"
	"fmt"
)

// So many tokens are read at a time, from the scanner and from a user's source.
const batchSize, sourceBatchSize = 1024, 256

// An Input holds the tokens that have been read, and reads more on demand. A position is an index into Tokens.
//
// The last token may be an unread one. It stands where the scanner has paused before a soft token
// or a hook, or where the user's source is not to be asked before the parser needs to know.
type Input struct {
	Src    []byte
	Tokens []Lexeme
	Values []any // beside Tokens, if there is a hook for them

	language *Language
	options  Options
	scanner  Scanner
	source   Source // takes the place of the scanner, unless it is nil
	isLazy   bool   // the source is not read ahead
	readEnd  int32  // where the source's last token ended
	isUntidy bool   // the scanner has gone back, so its comments may be out of order

	readings // of the last token that was unread
	wrapped  []readings

	failures map[int32]error // why reading ended, by the offset of the invalid token that stands there
}

// start begins on a new text, and reads its first tokens.
func (in *Input) start(l *Language, src []byte, options *Options) {
	if in.language == nil && l.Scan != nil {
		in.scanner.Init(l.Scan)
	}
	in.language, in.options, in.Src, in.Tokens = l, *options, src, in.Tokens[:0]
	in.source, in.isLazy, in.readEnd, in.isUntidy, in.at = options.Tokens, options.NoReadAhead, 0, options.Wrap != nil, -1
	switch {
	case len(src) >= never:
		in.Src = nil
		in.Tokens = append(in.Tokens, in.failAt(0, errors.New("the input is longer than 2 GB")))
	case in.source == nil && l.Scan == nil:
		in.Tokens = append(in.Tokens, in.failAt(0, errors.New("the grammar has no token spec, so the options must give Tokens")))
	case in.source == nil:
		in.scanner.Reset(src)
		in.scanner.KeepSkipped(l.Tree != nil)
		if options.Wrap != nil {
			in.source, in.isLazy = in.nextOfScanner, in.isLazy || l.hasSoftTokens
			in.scanner.Nesting = never / 2 // the wrapper may add tokens
		}
	}
	if options.Wrap != nil && in.source != nil {
		in.source = options.Wrap(in.source)
	}
	if len(in.Tokens) == 0 {
		in.read(batchSize)
	}
}

// release lets go of all that is the user's.
func (in *Input) release() {
	if in.language.Scan != nil {
		in.scanner.Reset(nil)
	}
	in.Values = nil
	in.Src, in.source, in.options, in.failures, in.wrapped, in.wants = nil, nil, Options{}, nil, nil, nil
}

// isLexed reports whether the tokens come from the scanner, if only through a wrapper.
func (in *Input) isLexed() bool { return in.options.Tokens == nil && in.language.Scan != nil }

// read adds from one to count tokens. The last one so far must be neither unread nor the end of input.
func (in *Input) read(count int) {
	n := len(in.Tokens)
	if cap(in.Tokens)-n < count {
		in.Tokens = append(make([]Lexeme, 0, in.likelySize(n)+batchSize), in.Tokens...)
	}
	switch err := in.options.interrupted(); {
	case err != nil:
		in.Tokens = append(in.Tokens, in.failAt(max(in.endBefore(int32(n)), 0), err))
	case in.source == nil:
		in.Tokens = in.Tokens[:n+in.scanner.Fill(in.Tokens[n:n+count])]
	case in.isLazy:
		in.Tokens = append(in.Tokens, Lexeme{in.language.unread(), in.readEnd, in.readEnd})
	default:
		for isLast := false; !isLast && len(in.Tokens) < n+min(count, sourceBatchSize); {
			token := in.nextOfSource()
			in.Tokens, isLast = append(in.Tokens, token), token.Kind == End || in.failure(token) != nil
		}
	}
}

// likelySize returns the next size for a full array that grows with the text.
// Fresh memory is dear, so it aims at what the rest of the text is likely to need.
func (in *Input) likelySize(n int) int {
	const mostGrowth = 64
	if in.language.Tree == nil || len(in.Tokens) == 0 {
		return 2 * n
	}
	likely := 1.25 * float64(n) * float64(len(in.Src)) / float64(in.Tokens[len(in.Tokens)-1].Start+1)
	if likely > mostGrowth*float64(n) { // this step is not the last, and will be garbage
		likely = min(max(likely/mostGrowth*2, 2*float64(n)), mostGrowth*float64(n))
	}
	return max(n+n/4, int(likely))
}

// endBefore returns where the token before a position ends, or -1 at the start of the input.
func (in *Input) endBefore(pos int32) int32 {
	if pos == 0 {
		return -1
	}
	return in.Tokens[pos-1].End
}

func (in *Input) nextOfSource() Lexeme {
	kind, span, err := in.source()
	if in.options.Value != nil {
		in.Values = append(in.Values, in.options.Value())
	}
	if kind == End {
		span = Span{len(in.Src), len(in.Src)}
	}
	if err == nil && (span.Start < int(in.readEnd) || span.End < span.Start || span.End > len(in.Src)) {
		err = fmt.Errorf("the token source gave bytes %d to %d, which do not come next in the source", span.Start, span.End)
	}
	if err != nil {
		return in.failAt(in.readEnd, err)
	}
	in.readEnd = int32(span.End)
	return Lexeme{kind, int32(span.Start), int32(span.End)}
}

// failAt returns a token that nothing shifts. The error is reported if the parse gets there.
func (in *Input) failAt(offset int32, err error) Lexeme {
	if in.failures == nil {
		in.failures = map[int32]error{}
	}
	in.failures[offset] = err
	return Lexeme{Invalid, offset, offset}
}

// failure returns the error that a token stands for, if reading ended there.
func (in *Input) failure(token Lexeme) error {
	if token.Kind != Invalid || token.Start != token.End {
		return nil
	}
	return in.failures[token.Start]
}

// Span returns the span of the tokens from first up to next. Of none, it is empty and lies at the next token.
func (in *Input) Span(first, next int) Span {
	start := int(in.Tokens[first].Start)
	if next == first {
		return Span{start, start}
	}
	return Span{start, int(in.Tokens[next-1].End)}
}
