package rt

import "slices"

// An outline compares the brackets of a text with its indentation, token by token.
// A hint is a token before which, or at which, the two disagree. What lies between two places where they agree is taken to be right.
type outline struct {
	*repairer
	hints []int
	open  []opener
	runs  []indentedRun

	line, indent int // the first token of the line, and its indentation
	leading      int // the first token of the line that is no closer
}

// An opener is a bracket that has not been closed yet.
type opener struct {
	index, line int // of the token, and of the first token on its line
	indent      int // of that line
	hints       int // how many had been found before it
	second      int // the first token of the next line
	isBlock     bool

	// The first token of a line that was not indented as if inside it, and how many hints there were then.
	doubt, hintsBeforeDoubt int
}

// An indentedRun is some lines that are indented more than the one before them, though that opens no block.
// It is a hint only if a closer ends it.
type indentedRun struct {
	first   int // token
	indent  int // of the line before
	openers int // how many were open at its start
}

// findHints returns the latest hints before the error.
func (r *repairer) findHints() []int {
	const most, beforeLastEdit = 8, 1000
	first := max(0, r.tokenAfter(r.floor)-beforeLastEdit)
	o := outline{repairer: r, line: first, leading: first}
	for i := first; i <= r.next && i < len(r.tokens); i++ {
		if r.startsLine(i) {
			o.addLine(i)
		}
		o.addToken(i)
	}
	r.work += (r.next - first) / 4
	o.endRuns(true, func(indentedRun) bool { return true })
	hints := o.hints[max(0, len(o.hints)-most):]
	for _, b := range o.open[max(0, len(o.open)-2):] { // where much is valid inside a bracket, many lines may have come since
		if b.doubt > 0 {
			hints = append(hints, b.doubt)
		}
		if b.doubt < 0 || b.doubt > 0 && !b.isBlock {
			hints = append(hints, b.second)
		}
	}
	for _, hint := range hints {
		if hint > 0 && r.is(r.tokens[hint-1].Kind, IsNewline) { // a bracket belongs before the line's end
			hints = append(hints, hint-1)
		}
	}
	slices.Sort(hints)
	return slices.Compact(hints)
}

// addLine starts a line at a token.
func (o *outline) addLine(first int) {
	lineBefore, indentBefore, isCloser := o.line, o.indent, o.is(o.tokens[first].Kind, IsCloser)
	o.line, o.indent, o.leading = first, o.indentOf(first), first
	o.endRuns(first == o.next, func(run indentedRun) bool { return run.indent > o.indent })
	o.endRuns(first == o.next || isCloser, func(run indentedRun) bool { return run.indent == o.indent })
	followsOpener := false
	if len(o.open) > 0 {
		b := &o.open[len(o.open)-1]
		o.addLineInside(b, lineBefore)
		followsOpener = b.isBlock && b.second == first
	} else if o.indent == 0 && !isCloser {
		o.hints = o.hints[:0]
	}
	if o.indent > indentBefore && !followsOpener && o.language.Scan.Layout == nil {
		o.runs = append(o.runs, indentedRun{first, indentBefore, len(o.open)})
	}
}

// addLineInside looks at the start of a line, inside a bracket that it may close.
func (o *outline) addLineInside(b *opener, lineBefore int) {
	isFirstInside := lineBefore <= b.index
	if isFirstInside {
		b.second, b.isBlock = o.line, b.index == o.line-1 || o.startsBlock(b.index)
	}
	switch {
	case b.doubt > 0 && o.indent > b.indent && b.doubt == lineBefore && o.isKeyword(o.tokens[b.doubt].Kind):
		// That line only heads the next part, as "else" does.
		b.doubt, o.hints = 0, o.hints[:b.hintsBeforeDoubt]
	case b.doubt != 0 || o.closes(o.line) && o.indent == b.indent:
	case o.indent > b.indent:
		if b.isBlock && o.indent == o.indentOf(b.second) && !o.is(o.tokens[o.line].Kind, IsCloser) {
			o.hints = o.hints[:b.hints]
		}
	case isFirstInside && b.isBlock && o.indent == b.indent:
		b.doubt, o.hints = -1, append(o.hints, b.index, o.line) // it may be spare, or its lines may just not be indented
	default:
		b.doubt, b.hintsBeforeDoubt, o.hints = o.line, len(o.hints), append(o.hints, b.index, o.line)
	}
}

func (o *outline) addToken(i int) {
	kind, last := o.tokens[i].Kind, len(o.open)-1
	switch {
	case o.is(kind, IsOpener):
		o.open = append(o.open, opener{index: i, line: o.line, indent: o.indent, hints: len(o.hints)})
	case o.closes(i):
		o.endRuns(true, func(run indentedRun) bool { return run.openers > last })
		b := o.open[last]
		if o.open = o.open[:last]; b.line == o.line || b.indent == o.indent && o.leading == i || !b.isBlock && o.indent > b.indent {
			o.hints = o.hints[:b.hints]
		} else {
			o.hints = append(o.hints, i, b.index)
		}
	case o.is(kind, IsCloser) && last >= 0:
		b := o.open[last]
		if o.hints = append(o.hints, b.index, i); b.isBlock && !o.startsBlock(b.index) {
			o.hints = append(o.hints, b.second) // the opener of this one may belong right after it
		}
	}
	if o.leading == i && o.is(kind, IsCloser) {
		o.leading++
	}
}

// closes reports whether a token closes the last bracket that is open.
func (o *outline) closes(i int) bool {
	return len(o.open) > 0 && o.Closers[o.tokens[o.open[len(o.open)-1].index].Kind] == o.tokens[i].Kind
}

// endRuns takes off the innermost runs that are over.
func (o *outline) endRuns(areHints bool, isOver func(indentedRun) bool) {
	for ; len(o.runs) > 0 && isOver(o.runs[len(o.runs)-1]); o.runs = o.runs[:len(o.runs)-1] {
		if areHints {
			o.hints = append(o.hints, o.runs[len(o.runs)-1].first)
		}
	}
}
