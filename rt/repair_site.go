package rt

import (
	"cmp"
	"slices"
	"strings"
)

// A site is the gap between two written tokens, as a place for a step of a repair.
type site struct {
	base   *repair // the step before, or nil
	before []Edit  // its edits
	floor  int     // where they end, or those of the last error
	stuck  int     // the index of the token that the parse does not take after them
	delay  int     // of all the turns here

	offset, end int // of the gap
	next        int // the index of the token after it
	isHint      bool
	endsLine    bool // the token before it is the last of its line, but for one that is only the line's end
	goesDeeper  bool // and the next line is indented more

	from   snapshot // see reach
	levels []string // see openIndents
}

// stepAt returns a step without edits in the gap before a token in view, and false if that cannot be edited.
func (r *repairer) stepAt(base *repair, next, cost int) (repair, bool) {
	s := &site{base: base, floor: r.floor, stuck: r.next, offset: r.tokenEnd(next - 1), end: len(r.text), next: next}
	c := repair{site: s, cost: cost, balance: r.balance}
	if base != nil {
		s.before, s.floor, s.stuck = slices.Clip(base.edits), base.edits[len(base.edits)-1].Span.End+1, max(base.stuck, r.tokenAfter(base.progress))
		s.delay = max(-separatorCost, base.delay-(s.stuck-base.stuck)*2*furtherCost) // the further it got, the likelier it is to be right
		c.cost, c.losses, c.balance = base.cost+stepCost+cost, base.losses, base.balance
		if r.isAllInView && c.balance.unmatched() > r.balance.unmatched() || base.base != nil && base.kind != repeating {
			c.losses++ // three steps, or a pair of brackets, can make nearly anything parse
		}
	}
	if next < 0 {
		return c, false
	}
	if next < len(r.tokens) {
		s.end = int(r.tokens[next].Start)
	} else if r.isPrefix {
		s.end--
	}
	if next == 0 {
		s.offset = s.end // which is past any byte-order mark
	} else {
		isBetweenLines := next == len(r.tokens) || r.startsLine(next)
		s.endsLine = r.text[s.offset-1] > ' ' && (isBetweenLines || isLineEnd(r.text[s.end]))
		s.goesDeeper = isBetweenLines && len(r.indentAt(s.end)) > r.indentOf(next-1)
	}
	return c, s.end >= s.floor
}

// offerSites offers some gaps before the token at which the parse stops, and the ends of the line before that token's.
func (r *repairer) offerSites(base *repair, stuck, count int) {
	first := r.lineStart(min(stuck, len(r.tokens)-1))
	lineEnd := first
	for lineEnd > max(0, stuck-nearby) && r.text[r.tokenEnd(lineEnd-1)-1] <= ' ' {
		lineEnd-- // that token is only a line's end
	}
	if lineEnd < stuck && lineEnd > 0 {
		r.offerSite(base, lineEnd, -indentCost, 0)
		r.offerRepeat(base, lineEnd, 2*nearSites)
	}
	r.offerRepeat(base, r.openerBefore(stuck), 2*nearSites)
	if r.language.Scan.Layout != nil {
		r.offerSite(base, r.lineStart(lineEnd-1), 2*backCost, backCost)
	}
	for next, back, depth := stuck, 0, 0; back < count && next >= max(0, stuck-nearby); next-- {
		if next < stuck {
			depth = max(0, depth-r.depthChange(r.tokens[next].Kind))
		}
		if depth > 0 && next <= stuck-nearSites { // a mistake between two brackets shows before the second
			continue
		}
		price, delay := min(stuck-next, 2)*backCost, separatorCost+back*furtherCost
		if back < nearSites || next == first {
			delay = 0
		}
		if (base == nil || delay == 0) && (next != lineEnd || next == stuck || next == 0) {
			r.offerSite(base, next, price, delay)
		}
		if back < 2*nearSites {
			r.offerRepeat(base, next, back)
		}
		if depth == 0 {
			back++
		}
	}
}

func (r *repairer) offerSite(base *repair, next, cost, delay int) {
	if c, ok := r.stepAt(base, next, cost); ok {
		c.delay, c.isHint = c.delay+delay, cost == -hintGain
		r.offer(c, 0, (*repairer).visit)
	}
}

// atOnce is a turn before all others.
const atOnce = -10000

// offerSeparators tries the commonest repair of a text whose brackets match, before any other can use up the work that a search may do.
func (r *repairer) offerSeparators() {
	if r.isUnfinished() || r.balance.unmatched() > 0 {
		return
	}
	offer := func(next, cost int) {
		for token := range r.Samples {
			if !r.is(int32(token), IsSeparator) {
				continue
			}
			if c, ok := r.stepAt(nil, next, separatorCost+cost); ok {
				c.inserted = []int32{int32(token)}
				r.offer(c, atOnce, (*repairer).consider)
			}
		}
	}
	for back := 0; back < 2*nearSites; back++ {
		offer(r.next-back, back*backCost)
	}
	if open := r.openerBefore(r.next); open > 0 && r.startsLine(open) {
		offer(open, -2*indentCost)
	} else if open > 0 {
		offer(open, nearSites*backCost)
	}
}

// openerBefore returns the bracket that is open at a token if it is near, and else -1.
// A separator may be missing before it, since an item that starts with a bracket can pass for a call or an index.
func (r *repairer) openerBefore(i int) int {
	first := max(0, i-2*nearby)
	if open := r.unclosed(r.tokens[first:i]); open >= 0 {
		return first + open
	}
	return -1
}

// offerRepeat has the separator of the last step inserted again, before all else: who leaves out one of a list is likely to leave out the next.
func (r *repairer) offerRepeat(base *repair, next, cost int) {
	if last := cmp.Or(base, r.previous); last != nil && r.isSeparating(last) {
		if c, ok := r.stepAt(base, next, cost); ok {
			if c.kind, c.inserted = repeating, last.inserted; last.kind == repeating && base != nil {
				c.cost -= stepCost
			}
			r.offer(c, atOnce+cost-c.cost-c.delay, (*repairer).consider)
		}
	}
}

// reach finds the snapshot from which a site's repairs are tried. It lies a token earlier, since an edit may change how that one is scanned.
func (r *repairer) reach(s *site) {
	if s.from != nil {
		return
	}
	start, limit := offsetAfter(s.before, r.tokenEnd(s.next-2-int(r.Ahead))), offsetAfter(s.before, r.tokenEnd(s.next-1-int(r.Ahead)))
	if s.from = r.checkpoints[max(1, r.checkpointsBefore(limit))-1]; s.base != nil {
		s.from = s.base.from
	}
	r.restore(s.from, r.edited(s.before, r.tokenEnd(s.next+farSites)))
	const stride = 32 // bytes between the checkpoints that it leaves for the sites nearby
	for stop := s.from.reach(); stop < start; stop = max(stop, s.from.reach()) {
		if stop += stride; stop > start || s.base != nil {
			stop = start
		}
		if r.run(stop, nil) != arrived || snapshot(r.graph.fronts).reach() >= limit {
			return
		}
		if s.from = r.save(); s.base == nil {
			r.checkpoints = slices.Insert(r.checkpoints, r.checkpointsBefore(s.from.reach()), s.from)
		}
	}
}

// goTo has the graph take in hand the stacks after the tokens that a repair inserts. It reports false if none stands there.
func (r *repairer) goTo(c *repair) bool {
	r.reach(c.site)
	edits, stop := c.before, offsetAfter(c.before, c.offset)
	if c.inserted != nil {
		edit := r.editOf(c)
		edits, stop = append(edits, edit), offsetAfter(edits, edit.Span.Start)+len(strings.TrimRight(edit.Text, " "))
	} else if c.isAtGapEnd && r.startsLine(c.next) || c.next == 0 {
		// The scanner makes its tokens in the gap once it meets a byte, and this one starts no token.
		r.restore(c.from, r.edited(append(edits, Edit{Span{c.end, c.end}, "\xff"}), 0))
		return r.run(never, nil) == refused
	}
	r.restore(c.from, r.edited(edits, r.tokenEnd(c.next+farSites)))
	if r.run(stop, nil) != arrived || int(r.graph.fronts[0].offset) != stop {
		return false
	}
	r.graph.open()
	return true
}

// isAskedFor reports whether a token's text may fit even where the token does not: a condition can ask for one reading where a rule takes another.
func (r *repairer) isAskedFor(token int32) bool {
	return r.isSoft(token) && r.language.Traits[token]&IsWatched != 0 && r.Samples[token] != ""
}

// needsNoSpace reports whether the stacks in hand take a token only if it touches the one before.
func (r *repairer) needsNoSpace(token int32) bool {
	g := &r.graph
	g.hasTested = false
	return r.HasGapTests && token > Invalid && !g.takes(token, 0) && g.hasTested && g.takes(token, isAdjacent)
}

// takes reports whether a token has a text, and the stacks in hand take it after some gap.
func (r *repairer) takes(token int32) bool {
	g := &r.graph
	if r.Samples[token] == "" && !r.is(token, IsNewline) {
		return false
	}
	g.hasTested = false
	takes := token == Invalid || g.takes(token, 0) || r.HasGapTests && g.hasTested && (g.takes(token, hasNewline) || g.takes(token, isAdjacent))
	r.work += 1 + g.descent
	return takes
}
