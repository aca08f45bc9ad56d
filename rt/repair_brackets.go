package rt

import (
	"cmp"
	"slices"
)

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

// hints returns the latest tokens before which, or at which, the indentation says that a bracket is missing or spare.
// What lies between two brackets that agree with the indentation is taken to be right.
func (r *repairer) hints() (hints []int) {
	const most, beforeLastEdit = 8, 1000
	var open []opener
	first := max(0, r.tokenAfter(r.floor)-beforeLastEdit)
	line, indent, leading := first, 0, first // leading is the first token of the line that is no closer
	for i := first; i <= r.next && i < len(r.tokens); i++ {
		kind, last := r.tokens[i].Kind, len(open)-1
		closes := last >= 0 && r.Closers[r.tokens[open[last].index].Kind] == kind
		if r.startsLine(i) {
			lineBefore, indentBefore := line, indent
			line, indent, leading = i, r.indentOf(i), i
			if last >= 0 {
				hints = r.hintsAtLine(hints, &open[last], lineBefore, i, closes)
			}
			if indent > indentBefore && r.language.Scan.Layout == nil && (last < 0 || open[last].index < i-1) {
				hints = append(hints, i) // an opener may be missing at the end of the line before
			}
		}
		switch {
		case r.is(kind, IsOpener):
			open = append(open, opener{index: i, line: line, indent: indent, hints: len(hints)})
		case closes:
			o := open[last]
			if open = open[:last]; o.line == line || o.indent == indent && leading == i || !o.isBlock && indent > o.indent {
				hints = hints[:o.hints]
			} else {
				hints = append(hints, i, o.index)
			}
		case r.is(kind, IsCloser) && last >= 0:
			hints = append(hints, open[last].index, i)
		}
		if leading == i && r.is(kind, IsCloser) {
			leading++
		}
	}
	r.work += (r.next - first) / 4
	hints = hints[max(0, len(hints)-most):]
	for _, o := range open[max(0, len(open)-2):] { // where much is valid inside a bracket, many lines may have come since
		if o.doubt > 0 {
			hints = append(hints, o.doubt)
		}
		if o.doubt < 0 || o.doubt > 0 && !o.isBlock {
			hints = append(hints, o.second)
		}
	}
	for i, hint := range hints {
		if hint > 0 && r.is(r.tokens[hint-1].Kind, IsNewline) { // a bracket belongs before the line's end
			hints = append(hints, hints[i]-1)
		}
	}
	slices.Sort(hints)
	return slices.Compact(hints)
}

// hintsAtLine looks at the first token of a line, inside a bracket that it may close.
func (r *repairer) hintsAtLine(hints []int, o *opener, lineBefore, first int, closes bool) []int {
	indent, isFirstInside := r.indentOf(first), lineBefore <= o.index
	if isFirstInside {
		o.second, o.isBlock = first, o.index == first-1
	}
	switch {
	case o.doubt > 0 && indent > o.indent && o.doubt == lineBefore && r.isKeyword(r.tokens[o.doubt].Kind):
		// That line only heads the next part, as "else" does.
		o.doubt, hints = 0, hints[:o.hintsBeforeDoubt]
	case o.doubt != 0 || indent > o.indent || closes && indent == o.indent:
	case isFirstInside && o.isBlock && indent == o.indent:
		o.doubt, hints = -1, append(hints, o.index, first) // it may be spare, or its lines may just not be indented
	default:
		o.doubt, o.hintsBeforeDoubt, hints = first, len(hints), append(hints, o.index, first)
	}
	return hints
}

// nest returns the closers that are owed after a token, given those before it.
func (w *Words) nest(closers []int32, token int32) []int32 {
	if w.is(token, IsOpener) {
		return append(closers, w.Closers[token])
	}
	if last := len(closers) - 1; last >= 0 && token == closers[last] {
		return closers[:last]
	}
	return closers
}

// A balance counts, for each kind of bracket, how many more openers a text has than closers. Kinds may share a count, which may wrap.
type balance [16]int8

// count adds a token to a balance, or with -1 takes it off.
// A soft keyword does not count, since only a parser can tell it from a name.
func (r *repairer) count(b *balance, token int32, sign int) {
	if !r.isSoft(token) || !r.is(token, IsWord) {
		b[cmp.Or(r.Closers[token], token)&15] += int8(sign * r.depthChange(token))
	}
}

// unmatched returns how many brackets have no partner.
func (b *balance) unmatched() (sum int) {
	for _, n := range b {
		sum += max(int(n), -int(n))
	}
	return sum
}

// offerHeads ends a line that heads a block as other such lines of the text end, if all brackets then match.
// That finds what is too long to be searched for, such as "(x => {".
func (r *repairer) offerHeads(c *repair) {
	if c.balance.unmatched() == 0 {
		return
	}
	takes := map[int32]bool{}
	for _, head := range r.blockHeads() {
		longer := *c
		for _, token := range head {
			r.count(&longer.balance, token, 1)
		}
		if longer.balance.unmatched() > 0 {
			continue
		}
		if _, isKnown := takes[head[0]]; !isKnown {
			takes[head[0]] = r.takes(head[0])
		}
		if longer.cost += len(head) * furtherCost; c.inserted == nil {
			longer.cost += nameCost
		}
		if longer.inserted = append(slices.Clip(c.inserted), head...); takes[head[0]] {
			r.offer(longer, 0, (*repairer).consider)
		}
	}
	r.work += len(r.heads) / 8
}

// blockHeads returns the distinct runs of a few tokens that end a line with an opener, and close nothing before them.
func (r *repairer) blockHeads() [][]int32 {
	const longest = 7
	if r.heads != nil {
		return r.heads
	}
	r.heads = [][]int32{}
	seen := map[[longest]int32]bool{}
	for last := max(0, r.next-inView); last+1 < min(len(r.tokens), r.next+inView); last++ {
		if !r.is(r.tokens[last].Kind, IsOpener) || !r.startsLine(last+1) {
			continue
		}
		var run [longest]int32 // filled from its end
		for n, closers := 1, 0; n <= longest && (n == 1 || !r.startsLine(last-n+2)); n++ {
			kind := r.tokens[last-n+1].Kind
			run[longest-n], closers = kind, max(0, closers-r.depthChange(kind))
			if r.work++; n > 1 && closers == 0 && !seen[run] {
				seen[run], r.heads = true, append(r.heads, append([]int32(nil), run[longest-n:]...))
			}
		}
	}
	return r.heads
}
