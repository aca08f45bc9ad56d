package rt

import (
	"bytes"
	"slices"
	"sort"
	"strings"
)

// A repairer mends a text until it parses, from the grammar alone.
//
// It follows CPCT+ (Diekmann and Tratt, 2020): find the cheapest edits that let the parse go on, and rank
// them by how far it then gets. It departs from the paper in three ways. It edits text, not tokens, and scans
// each try again, so terminators, layout and soft tokens need no care and the edits can be applied as they
// are. It also edits before the place where the error shows (Burke and Fisher, 1987), most of all where the
// indentation disagrees with the brackets. And it counts work, not time, so every machine gives the same repair.
//
// All its offsets are in text, which has the edits so far. Only the errors are in the terms of the source.
type repairer struct {
	recognizer
	*Words
	isPrefix bool // the source goes on, and its last byte stands for the rest

	text    []byte
	scratch []byte // the text of a try
	shared  int    // how many bytes the two are known to have in common

	checkpoints []snapshot // along the parse of text
	tokens      []Lexeme   // the written ones that it has taken, and then some after the error
	floor       int        // where the last edit ends
	mainWork    int        // the work of that parse, without the tries
	hooks       Hooks      // the user's own
	aftermaths  int        // how many errors the last one has taken in
	hookErrors  map[int]error
	previous    *repair // the last step that has been made

	search
	mending
}

// newRepairer takes over a parser whose parse has ended. The caller must call [repairer.end].
func (p *Parser) newRepairer() *repairer {
	r := &repairer{recognizer: recognizer{Parser: p}, Words: &p.language.Words, text: slices.Clone(p.original), tokens: p.Tokens[:0]}
	p.Tokens, p.Errors, r.hooks = nil, nil, p.options.Hooks
	// A hook's failure is a lexical error like any other.
	p.options.Token = func(hook int, src []byte, match Span) (int32, int, error) {
		kind, end, err := r.hooks.Token(hook, src, match)
		if err == nil {
			return kind, end, nil
		}
		if r.hookErrors != nil {
			r.hookErrors[match.Start] = err
		}
		return Invalid, match.End, nil
	}
	r.checkpoints = []snapshot{r.begin()}
	return r
}

// end gives the parser back its memory, for another parse.
func (r *repairer) end() {
	r.Src, r.Tokens, r.options.Hooks, r.failures, r.graph.isRecognizing, r.graph.stable = r.original, r.tokens, r.hooks, nil, false, 0
}

// isRepairable reports whether the source of a parse that has errors may be scanned again.
func (p *Parser) isRepairable() bool {
	return p.Errors != nil && !p.options.FailFast && p.source == nil && p.isLexed() && len(p.original) < never/2
}

// repaired parses a source again after repairing it, if it can, and reports all its errors.
func (p *Parser) repaired() (parsed Parsed, ok bool) {
	first := p.Errors
	if !p.canRepair || !p.isRepairable() {
		return parsed, false
	}
	r := p.newRepairer()
	isMended := r.mend(p.options.maxErrors(), true)
	if all := p.Errors; !isMended && all[len(all)-1].Err == nil {
		// Precedence or a condition lets no sentence start as the repaired text does, so the tree ends at the first error.
		r.end()
		r = p.newRepairer()
		for _, e := range all {
			e.Edits, e.IsSure = nil, false
		}
		p.Errors = all[:1:1]
		isMended, p.Errors = r.mend(1, true), all
	}
	if r.end(); p.Errors == nil { // the hooks did not repeat themselves
		p.Errors, isMended = first, false
	}
	if !isMended {
		return parsed, false
	}
	report, options, mended := p.report, p.options, r.mending
	options.FailFast = true
	p.start(p.language, r.text, p.entry, &options)
	p.RunAll()
	again := p.Errors
	if p.report, p.Src = report, report.original; p.Result == 0 {
		if e := again[0]; e.Err != nil {
			p.addError(&Error{Span: mended.inSource(e.Span), Err: e.Err, Message: e.Message})
		}
		return parsed, false
	}
	parsed = p.parsed()
	mended.restoreTokens(&parsed, p.language.Tree.Newline)
	return parsed, true
}

// Explain improves the errors of a parse with actions that has ended, by repairing a copy of its source.
// With [Options.Repair], it also adds the errors after one at which the parse has stopped.
func (p *Parser) Explain() {
	own := p.Errors
	if p.language.Tree != nil || !p.isRepairable() || own[0].Err != nil || p.options.NoReadAhead && !p.options.Repair {
		return
	}
	const mostExplained = 10 // as many as are printed
	last, count := own[len(own)-1], min(len(own), mostExplained)
	goesOn := p.options.Repair && p.canRepair && last.Err == nil
	if goesOn {
		count = p.options.maxErrors()
	}
	r := p.newRepairer()
	r.mend(count, false)
	r.end()
	for _, e := range p.Errors {
		i := sort.Search(len(own), func(i int) bool { return own[i].Err != nil || own[i].Found.Start >= e.Found.Start })
		switch {
		case i < len(own) && own[i].Found == e.Found && slices.Equal(own[i].Expected, e.Expected):
			// A guess is no better than a full list of what was expected.
			if e.IsSure || strings.HasPrefix(e.Message, "missing") || p.options.Repair || len(e.Expected) > handful {
				e.Calls, own[i] = own[i].Calls, e
			}
		case goesOn && e.Found.Start > last.Found.Start && len(own) < count:
			own = append(own, e)
		}
	}
	p.Errors = own
}

// ExpectedAt returns the tokens that can come after src[:offset]. Errors before that are repaired first.
func (l *Language) ExpectedAt(src []byte, offset int, entry int32, hooks Hooks) (tokens []int32) {
	l.askAt(src, offset, entry, hooks, func(g *Graph, before gap) { tokens = g.expected(before) })
	return tokens
}

// askAt calls a function with the stacks after src[:offset], if there are any.
func (l *Language) askAt(src []byte, offset int, entry int32, hooks Hooks, ask func(g *Graph, before gap)) {
	// A byte that starts no token stands for the next one, so that the scanner does not end the line and its blocks.
	offset = max(0, min(offset, len(src), never/2))
	p := l.Start(append(src[:offset:offset], 0xFF), entry, &Options{Hooks: hooks})
	defer p.Release()
	r := p.newRepairer()
	defer r.end()
	if r.isPrefix = true; r.mend(defaultErrors, false) {
		ask(&p.graph, p.gapBefore(p.Tokens[p.graph.here.at], p.graph.here.offset))
	}
}

// mend repairs one error after another, and reports whether the text then parses.
// After maxErrors it gives up, or with dropsRest drops the rest of the text.
func (r *repairer) mend(maxErrors int, dropsRest bool) bool {
	for dropsRest || len(r.Errors) < maxErrors {
		workBefore := r.mainWork
		result, err := r.parseOn()
		if err != nil {
			offset := max(0, int(r.graph.here.offset))
			r.addError(&Error{Span: r.inSource(Span{offset, offset}), Err: err, Message: err.Error()})
			return false
		}
		if result == accepted {
			return true
		}
		e := r.findError()
		var best *repair
		if len(r.Errors) < maxErrors {
			best = r.findRepair(r.mainWork - workBefore)
		}
		if best == nil {
			best = r.endText()
		}
		if r.options.interrupted() != nil {
			continue
		}
		steps := r.stepsOf(best)
		if len(r.Errors) < maxErrors && (best == nil || !r.isAftermath(steps[0])) {
			r.describe(e, steps)
			r.addError(e)
			r.aftermaths = 0
		}
		if best == nil {
			return false
		}
		if r.commit(steps); r.previous.isAccepted && !r.isPrefix {
			return true
		}
	}
	return false
}

// parseOn recognises the text up to its next error or its end, and leaves checkpoints on the way.
func (r *repairer) parseOn() (outcome, error) {
	const stride = 256 // bytes
	g, last := &r.graph, r.checkpoints[len(r.checkpoints)-1]
	r.restore(last, r.text)
	r.hookErrors = map[int]error{}
	for {
		before := r.work
		result := r.run(last.reach()+stride, &r.tokens)
		switch r.mainWork += r.work - before; {
		case g.failure != nil:
			return result, g.failure
		case r.mainWork > spareEdges+edgesPerToken*min(len(r.text), never/edgesPerToken/2):
			return result, ErrTooAmbiguous
		case result != arrived:
			return r.atCursor(result), r.failure(r.Tokens[g.here.at])
		}
		last = r.save()
		r.checkpoints = append(r.checkpoints, last)
		if int(r.depthOf(last[0].shifts[0].under)) > 2*r.options.maxDepth() { // symbols and calls each have that limit
			return result, ErrTooDeep
		}
	}
}

// atCursor takes a refusal at the end of a prefix for acceptance.
func (r *repairer) atCursor(result outcome) outcome {
	if r.isPrefix && result == refused {
		if found := r.Tokens[r.graph.here.at]; int(found.End) >= len(r.Src)-1 && (found.Kind == Invalid && int(found.End) == len(r.Src) || found.Start == found.End) {
			return accepted
		}
	}
	return result
}

// commit makes the edits of some steps for good, and gives them to the last error.
func (r *repairer) commit(steps []*repair) {
	c := steps[len(steps)-1]
	for len(c.edits) > 1 && c.edits[len(c.edits)-1].Span.Start > c.progress {
		c.edits = c.edits[:len(c.edits)-1] // the next error lies before it, and could then not be edited
	}
	e, grown := r.Errors[len(r.Errors)-1], 0
	var made []madeEdit
	for _, edit := range c.edits {
		r.noteDropped(edit.Span, steps[0].next)
		inSource := Edit{r.inSource(edit.Span), edit.Text}
		made, e.Edits = append(made, madeEdit{inSource, edit.Span.Start + grown}), append(e.Edits, inSource)
		grown += edit.growth()
		r.floor = edit.Span.End + grown
	}
	r.edits, r.previous = append(r.edits, made...), c
	r.text, r.scratch = r.edited(c.edits, len(r.text)), r.text

	from := steps[0].from
	r.checkpoints = append(r.checkpoints[:r.checkpointsBefore(from.reach())], from)
	r.tokens = r.tokens[:r.tokenAfter(from.reach())]
}

// checkpointsBefore counts those whose reach is short of an offset.
func (r *repairer) checkpointsBefore(offset int) int {
	return sort.Search(len(r.checkpoints), func(i int) bool { return r.checkpoints[i].reach() >= offset })
}

// noteDropped lists the tokens in a span, which starts at one in view or later.
// Other text, such as a comment or what lies beyond the view, counts as an invalid token.
func (r *repairer) noteDropped(span Span, first int) {
	add := func(kind int32, start, end int) {
		if kind == Invalid {
			end = start + len(bytes.TrimRight(r.text[start:end], whiteSpace))
			start = end - len(bytes.TrimLeft(r.text[start:end], whiteSpace))
		}
		r.drop(kind, r.inSource(Span{start, end}))
	}
	for _, token := range r.tokens[first:] {
		if span.Start <= int(token.Start) && int(token.End) <= span.End {
			add(Invalid, span.Start, int(token.Start))
			add(token.Kind, int(token.Start), int(token.End))
			span.Start = int(token.End)
		}
	}
	add(Invalid, span.Start, span.End)
}
