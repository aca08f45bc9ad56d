package rt

import (
	"bytes"
	"slices"
	"strings"
)

// What edits cost. Of repairs that get equally far the cheapest is taken, so these rank the likely mistakes.
const (
	spellingCost  = 20
	shiftCost     = 70 // to indent a line, or to remove a separator before a closer
	closerCost    = 90
	separatorCost = 100
	nameCost      = 110 // also for the next token of an ending
	slipCost      = 115 // an operator in the place of one that looks like it
	otherCost     = 130
	deletionCost  = 150

	furtherCost   = 10  // for each token after the first at the end of a line, and three times that elsewhere
	detourCost    = 30  // on top, if it is not from an ending, and twice that for one more after it
	stepCost      = 40  // for each step after the first
	backCost      = 25  // for each token before the error, up to two
	keywordCost   = 110 // on top, to drop a keyword: it was probably meant
	indentCost    = 20  // for what goes against the shape of the lines, and a gain for what goes with it
	replacingGain = 70  // a deletion and an insertion at one place are one slip
	spareGain     = 25  // a closer is often one too many, and an opener is seldom
	hintGain      = 50
)

// longestEnding is the most tokens that a step inserts.
const longestEnding = 12

// visit offers the first edits at a site.
func (r *repairer) visit(empty *repair) {
	c, scan := *empty, r.language.Scan
	r.extend(&c)
	if c.next == len(r.tokens) {
		return
	}
	c.isAtGapEnd = true
	if r.offerSpellings(c); r.isUnfinished() {
		return
	}
	switch { // other tokens may fit at the start of the next line
	case !r.startsLine(c.next):
	case scan.Layout != nil || scan.Terminator != 0:
		r.extend(&c)
	case r.HasGapTests:
		r.offer(c, deletionCost, (*repairer).extend)
	}
	kind := r.tokens[c.next].Kind
	if (c.next == c.stuck || !r.is(kind, IsNewline)) && (!c.isHint || r.isBracket(kind)) {
		r.offerTokens(r.deleting(c))
	}
	if !c.isHint {
		r.offerSpacing(c)
	}
}

// deleting returns a repair that drops one more token.
func (r *repairer) deleting(c repair) repair {
	kind := r.tokens[c.next+c.deleted].Kind
	c.deleted, c.cost = c.deleted+1, c.cost+deletionCost+spareGain*r.depthChange(kind)
	if r.count(&c.balance, kind, -1); kind != Invalid && !r.is(kind, IsLiteral|IsLayout|IsOpener|IsCloser) {
		c.losses++
	}
	return c
}

// endsIndentedLines reports whether a token in view is one of the closers that start a line, which is indented less than the one before.
func (r *repairer) endsIndentedLines(i int) bool {
	for ; i > 0 && r.is(r.tokens[i].Kind, IsCloser); i-- {
		if r.startsLine(i) {
			return r.indentOf(i) < r.indentOf(i-1)
		}
	}
	return false
}

// extend offers a repair with each bracket and separator that can come next, and with the next token of the ending.
// The other tokens are many and dearer, so it is not yet asked which of them can. After the first, those are only keywords and operators, in a line that is unfinished.
func (r *repairer) extend(c *repair) {
	r.extendBy(c, true)
	switch isFirst := c.inserted == nil; {
	case r.isUnfinished() && c.next < r.next || isFirst && c.isHint:
	case isFirst:
		r.offer(*c, nameCost, (*repairer).extendByOthers)
	case c.ending != nil && (c.goesDeeper || c.endsLine && c.next == c.stuck):
		r.offer(*c, furtherCost+detourCost, (*repairer).extendByOthers)
	}
}

func (r *repairer) extendByOthers(c *repair) { r.extendBy(c, false) }

func (r *repairer) extendBy(c *repair, wantsLikely bool) {
	isFirst, ending := c.inserted == nil, c.ending
	isThere := (isFirst || !r.isLineBreak(c.inserted[len(c.inserted)-1])) && r.goTo(c)
	if isThere && ending == nil {
		ending = r.graph.ending(2 * longestEnding)
	}
	if wantsLikely && isThere && c.goesDeeper && c.endsLine && c.deleted == 0 && (isFirst || c.ending != nil || r.isBracket(c.inserted[len(c.inserted)-1])) {
		r.offerHeads(c)
	}
	for token := int32(Invalid); int(token) < len(r.Samples); token++ {
		isEnding := len(ending) > 0 && token == ending[0]
		suits := isEnding || token == Invalid && isFirst || r.is(token, IsOpener|IsCloser|IsSeparator)
		switch {
		case !wantsLikely:
			suits = !suits && !r.is(token, IsLikeAnother) && (isFirst || r.is(token, IsLiteral))
		case r.isUnfinished() && c.next < r.next: // only a closer can be missing before the end of a text that is right so far
			suits = r.is(token, IsCloser) || isEnding && (c.isHint && !isFirst || r.isLineBreak(token))
		case isFirst && c.isHint:
			suits = r.isBracket(token) || isEnding && c.endsLine
		}
		if !suits || !isEnding && (!isThere || !r.takes(token) && (wantsLikely || !r.isAskedFor(token))) {
			continue
		}
		longer, cost := *c, r.insertionCost(token)
		if longer.inserted, longer.ending = append(slices.Clip(c.inserted), token), nil; isEnding {
			longer.ending, cost = ending[1:], min(cost, nameCost+1)
		}
		if !isFirst {
			if cost = 3 * furtherCost; c.endsLine { // it may have been left half typed
				cost = furtherCost
			}
			if finishes := isEnding || r.is(token, IsCloser) || c.endsLine && r.is(token, IsSeparator); !finishes {
				cost += detourCost
			}
		}
		if longer.cost += cost; isThere && r.needsNoSpace(token) {
			longer.touching |= 1 << len(c.inserted)
		}
		r.count(&longer.balance, token, 1)
		r.offerTokens(longer)
	}
}

func (w *Words) insertionCost(token int32) int {
	switch {
	case w.is(token, IsCloser):
		return closerCost
	case w.is(token, IsSeparator):
		return separatorCost
	case token == Invalid:
		return separatorCost + 1
	case w.Classes[token] == IsWord:
		return nameCost
	case !w.is(token, IsLiteral):
		return nameCost + 1
	}
	return otherCost
}

// offerTokens offers a repair that inserts and deletes tokens, and those that insert more.
func (r *repairer) offerTokens(c repair) {
	longer, count, last, delay := c, len(c.inserted), int32(End), 0
	if count == 0 {
		if longer.cost -= replacingGain; r.startsLine(c.next) && r.Classes[r.tokens[c.next].Kind] == IsLiteral|IsCloser {
			longer.cost += indentCost // who gave it a line of its own has hardly mistaken it for another
		}
	} else if last = c.inserted[count-1]; c.ending == nil && !r.is(last, IsCloser) {
		longer.cost += 2 * detourCost
	}
	switch {
	case count == 0:
		r.offer(longer, closerCost, (*repairer).extend)
	case !r.canGrow(&c):
	case c.ending != nil && r.is(last, IsOpener): // its closer is to follow
		r.offer(longer, furtherCost-balanceDelay, (*repairer).extend)
	default:
		r.offer(longer, furtherCost, (*repairer).extend)
	}
	switch {
	case c.deleted > 0 && r.endsIndentedLines(c.next) && (count == 0 || !r.isKeyword(c.inserted[0])):
		c.cost, delay = c.cost+keywordCost, -keywordCost
	case r.isKeywordAsName(&c):
		c.cost -= 2 * spareGain
	case r.isTrailing(&c):
		c.cost += shiftCost - deletionCost - backCost
	case c.deleted > 0:
		if kind := r.tokens[c.next].Kind; r.isKeyword(kind) && !r.is(kind, IsCloser) && !c.isHint && c.ending == nil {
			c.cost, delay = c.cost+keywordCost, -keywordCost
		}
	case c.endsLine && r.isSeparating(&c) && c.next+1 < c.stuck: // the next line has started well without it
		c.cost += 2 * indentCost
	case c.endsLine && r.is(last, IsOpener) && c.goesDeeper:
		c.cost -= indentCost
	case c.endsLine && r.is(last, IsOpener):
		c.cost += indentCost
	case c.goesDeeper && r.is(last, IsCloser) && count == 1 && (r.is(last, IsWord) || !r.startsBlock(r.lineStart(c.next-1))):
		c.cost += keywordCost
	}
	endsAll := c.ending != nil && !slices.ContainsFunc(c.ending, func(token int32) bool { return !r.isLineBreak(token) })
	if count > 0 && c.endsLine && !endsAll && r.startsOutermost(c.next) {
		c.cost += 2 * indentCost // that line would become part of this one
	}
	r.offer(c, delay, (*repairer).consider)
}

// canGrow reports whether a repair may insert one more token. Several are missing only where the parse stops, or where a line does.
func (r *repairer) canGrow(c *repair) bool {
	switch count := len(c.inserted); {
	case c.next != c.stuck && !c.endsLine, count >= longestEnding, c.deleted > 0 && count >= enough:
		return false
	case c.isAtGapEnd && r.HasGapTests && r.startsLine(c.next): // they are tried at the end of the line before
		return false
	default:
		return c.ending != nil || c.deleted == 0 && (c.goesDeeper || r.is(c.inserted[count-1], IsOpener|IsCloser|IsSeparator|IsWord))
	}
}

// startsBlock reports whether a token in view is a keyword that opens a bracket, so that the lines after its own are indented.
func (r *repairer) startsBlock(i int) bool {
	return r.isKeyword(r.tokens[i].Kind) && r.is(r.tokens[i].Kind, IsOpener)
}

// startsOutermost reports whether a token in view looks like the start of something that nothing encloses.
func (r *repairer) startsOutermost(i int) bool {
	return i < len(r.tokens) && !r.is(r.tokens[i].Kind, IsCloser|IsLayout) && isLineEnd(r.text[r.tokens[i].Start-1])
}

// editOf returns the edit of a step that inserts and deletes tokens.
func (r *repairer) editOf(c *repair) Edit {
	span := Span{c.offset, c.offset}
	if c.isAtGapEnd && c.touching&1 == 0 || c.offset < c.floor {
		span = Span{c.end, c.end}
	}
	if c.deleted > 0 {
		span.End = r.tokenEnd(c.next + c.deleted - 1)
	}
	if c.touching>>len(c.inserted) != 0 {
		span.End = int(r.tokens[c.next+c.deleted].Start)
	}
	return r.spell(c.site, c.inserted, c.touching, span)
}

func (r *repairer) isSeparating(c *repair) bool {
	return c.deleted == 0 && len(c.inserted) == 1 && r.is(c.inserted[0], IsSeparator)
}

// isKeywordAsName reports whether a repair puts a name for a keyword at the error, or just before it.
func (r *repairer) isKeywordAsName(c *repair) bool {
	return c.deleted == 1 && len(c.inserted) == 1 && c.next >= r.next-1 && r.Classes[c.inserted[0]] == IsWord && r.isKeyword(r.tokens[c.next].Kind)
}

// isTrailing reports whether a repair drops a comma or the like that the error shows to be the last of its list.
func (r *repairer) isTrailing(c *repair) bool {
	return c.deleted == 1 && c.inserted == nil && c.next == r.next-1 && r.is(r.found.Kind, IsCloser) && !r.is(r.found.Kind, IsWord) &&
		r.is(r.tokens[c.next].Kind, IsSeparator) && r.Samples[r.tokens[c.next].Kind] != ":"
}

// offerSpellings puts a keyword or an operator for the token after a site, or for two, that are nearly it: "elif" for "else if".
func (r *repairer) offerSpellings(step repair) {
	old, both := r.tokens[step.next], []byte(nil)
	text, startsLine := r.text[old.Start:old.End], r.startsLine(step.next)
	endsLine := step.next+1 == len(r.tokens) || r.startsLine(step.next+1)
	if !endsLine && r.is(old.Kind, IsLiteral) && r.is(r.tokens[step.next+1].Kind, IsLiteral) {
		both = append(slices.Clip(text), r.Samples[r.tokens[step.next+1].Kind]...)
	}
	r.work += len(r.Samples) / 2
	for i, sample := range r.Samples {
		token, cost, losses, deleted := int32(i), spellingCost, 0, 1
		switch {
		case sample == "" || !r.is(token, IsLiteral) || token == old.Kind:
			continue
		case !r.isKeyword(old.Kind) && r.isMisspelt(text, token):
			if r.Classes[old.Kind] == IsWord && (!startsLine || endsLine || r.isUsedAsName(text)) {
				losses++ // it is likelier to be an item without its separator
			}
		case step.next == r.next && strings.Contains(r.fault, "'"+sample+"'"): // the token spec says what to write
		case string(both) == sample || len(sample) >= len(text) && r.isMisspelt(both, token) && token != r.tokens[step.next+1].Kind:
			deleted++
		case startsLine || !isSlip(string(text), sample):
			continue
		case strings.Trim(sample, string(text))+strings.Trim(string(text), sample) == "": // it is doubled or swapped, which may show only later
			cost = slipCost - 1 - min(step.stuck-step.next, 2)*backCost
		case step.next == step.stuck || len(text) == 1:
			cost = slipCost
		default:
			continue
		}
		c := step
		for c.deleted < deleted {
			c = r.deleting(c)
		}
		c.kind, c.inserted, c.cost, c.losses = spelling, []int32{token}, step.cost+cost, step.losses+losses
		r.count(&c.balance, token, 1)
		r.offer(c, 0, (*repairer).consider)
	}
}

// isUsedAsName reports whether a word stands somewhere in view after the start of a line.
func (r *repairer) isUsedAsName(word []byte) bool {
	for i := max(0, r.next-inView); i < min(len(r.tokens), r.next+inView); i++ {
		if token := r.tokens[i]; bytes.Equal(r.text[token.Start:token.End], word) && !r.startsLine(i) {
			return true
		}
	}
	return false
}

// isSlip reports whether some punctuation is nearly an operator, as "=" is "==", "=<" is "<=" and "!=" is "~=".
func isSlip(text, operator string) bool {
	if len(text) > 4 || isWordByte(text[0]) || isWordByte(operator[0]) || text[0] <= ' ' {
		return false
	}
	// Languages differ in which of ':' and '=' joins a key and its value.
	return text == "=" && operator == ":" || text == ":" && operator == "=" || len(text)+len(operator) >= 3 && isNear(text, operator, 1)
}
