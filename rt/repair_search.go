package rt

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
)

// A search is what a repairer knows while it looks for the repair of one error.
type search struct {
	refusal
	next    int // the index of the first token that was not taken
	lineEnd int // the index of the token after the last on the line before
	spacing int
	textEnd int    // where the text's last token ends if that is in view, or else the text
	endless int    // the start of a token that the text ends inside, or -1
	fault   string // the token spec's words for the token, if it is invalid
	hookErr error  // of the hook that has refused the token
	sites   map[int]*site
	latest  snapshot // that of the site that was made last

	levels    map[int][]string // see openIndents
	survivors []*repair
	workLimit int
	previous  *repair // of the error before
}

// A repair is a way to mend an error.
type repair struct {
	site     *site
	kind     repairKind
	edits    []Edit
	inserted []int32
	deleted  int // how many tokens, from the site's next
	cost     int
	repeats  bool // it inserts the separator that the last error lacked

	progress    int // the end of the last token that the parse took with it, or never if it accepts
	isStuck     bool
	fingerprint uint64
}

type repairKind int

const (
	tokenRepair repairKind = iota
	spelling               // some text becomes the keyword or operator that it nearly is
	joining                // the white space between two tokens changes
	indenting
	quoting
	rebracketing // a pair of brackets becomes another
)

const (
	enough     = 3     // tokens that the parse should take after a repair
	firstSight = 8     // tokens past the error for which each repair is tried
	inView     = 48    // tokens past the error that an edit can look at
	nearSites  = 3     // places just before the error, which are tried first
	farSites   = 24    // places that are tried if those give nothing convincing
	convincing = 20000 // bytes that the parse must go on for the search to end early

	// The work of the tries, which is about one unit for each move of a parser, may grow with the text and with its errors.
	workAtFirst, workPerByte, workPerError = 60000, 6, 15000
)

// findError takes in the surroundings of the token at which the parse is stuck.
func (r *repairer) findError() *Error {
	g := &r.graph
	found := r.Tokens[g.here.at]
	r.search = search{
		refusal: g.refuse(found), next: len(r.tokens), textEnd: len(r.text), sites: map[int]*site{}, levels: map[int][]string{}, previous: r.previous,
		workLimit: r.mainWork + workAtFirst + workPerByte*min(len(r.original), never/16) + workPerError*len(r.edits),
	}
	for r.next > 0 && r.tokens[r.next-1].End > found.Start {
		r.next--
	}
	e := &Error{Found: found, Span: found.span(), Expected: r.expected}
	r.endless = r.examine(e, r.tokens[:r.next])
	r.fault = e.Message
	if found.Kind == Invalid {
		r.hookErr = r.hookErrors[int(found.Start)]
	}
	if r.hookErrors = nil; len(r.others(g.here.at)) > 0 {
		r.take(0)
	}
	r.tokens = r.tokens[:r.next]
	r.latest = r.checkpoints[0]
	r.lookAhead(found)
	for r.lineEnd = r.lineStart(min(r.next, len(r.tokens)-1)); r.lineEnd > max(0, r.next-inView) && r.text[r.tokenEnd(r.lineEnd-1)-1] <= ' '; {
		r.lineEnd-- // that token is only a line's end
	}
	return e
}

// lookAhead adds to the view a token that the scanner has just given, and those after it, each in its best reading.
func (r *repairer) lookAhead(token Lexeme) {
	const most = 1000
	for one := []Lexeme{token}; len(r.tokens) < r.next+most; r.scanner.Fill(one) {
		if one[0].Kind == r.language.unread() {
			list := r.scanReadings(nil, func(int32) bool { return false })
			r.scanner.Take(list[0])
			one[0] = list[0].Lexeme
		}
		if one[0].Kind == End || r.failure(one[0]) != nil || r.isPrefix && int(one[0].End) == len(r.text) {
			r.textEnd = r.tokenEnd(len(r.tokens))
			return
		}
		if one[0].Start < one[0].End {
			r.tokens = append(r.tokens, one[0])
		}
	}
}

// tokenEnd returns the end of a token in view, or of the last if there are not so many.
func (r *repairer) tokenEnd(i int) int {
	if i = min(i, len(r.tokens)-1); i < 0 {
		return 0
	}
	return int(r.tokens[i].End)
}

// isUnfinished reports whether nothing is wrong with the text but that it ends.
func (r *repairer) isUnfinished() bool { return r.next == len(r.tokens) }

// horizon returns the offset some bytes after the tokens for which each repair is tried, or never beyond the last token.
func (r *repairer) horizon(bytes int) int {
	if offset := r.tokenEnd(r.next+firstSight) + bytes; offset < r.textEnd {
		return offset
	}
	return never
}

// findRepair returns the best repair of the error, or nil if the text is best ended there.
func (r *repairer) findRepair() (best *repair) {
	if c := r.repeatSeparator(); c != nil {
		return c
	}
	for stage, try := range []func(){r.tryNearSites, r.tryFarSites, r.trySkipping} {
		known := len(r.survivors)
		try()
		if winner := r.rank(r.survivors[known:]); winner != nil && (best == nil || byMerit(winner, best) < 0) {
			best = winner
		}
		if best == nil {
			continue
		}
		if stage > 0 {
			if rival := r.byInsertions(best); rival != nil {
				return rival
			}
		}
		isFarEnough := best.progress >= min(r.tokenEnd(max(r.next, best.site.next+best.deleted)+enough-1), r.textEnd) &&
			(best.progress >= r.horizon(0) || !slices.ContainsFunc(best.inserted, r.isOpener))
		if !best.isStuck && (best.deleted == 0 || best.kind != tokenRepair && best.cost < valueCost) || stage > 0 && (isFarEnough || r.isUnfinished()) {
			break
		}
	}
	const clearOf = 100 // bytes after which text is not likely to be the inside of a string or a comment
	if best != nil && (r.endless >= 0 || r.hookErr != nil || r.isUnfinished()) && best.progress < r.horizon(clearOf) {
		return nil
	}
	return best
}

// repeatSeparator returns the insertion of the separator that the last error lacked, if this one is clearly of the same kind.
func (r *repairer) repeatSeparator() *repair {
	s := r.siteAt(r.next)
	if s == nil || r.previous == nil || !r.isSeparating(r.previous) || r.found.Kind == Invalid {
		return nil
	}
	separator := r.previous.inserted
	r.workLimit = max(r.workLimit, r.work+workPerError/4)
	if !r.consider(r.tokenRepair(s, separator, 0, false)) {
		return nil
	}
	if c := r.survivors[0]; r.goesOn(*c, r.horizon(convincing/64), handful, func() []int32 { return separator }) {
		c.repeats = true
		return c
	}
	return nil
}

func byMerit(a, b *repair) int { return cmp.Or(cmp.Compare(b.progress, a.progress), a.cost-b.cost) }

// byInsertions returns the first of several insertions that together do better than a repair, or nil.
// People leave things out more often than they put them in, so they do better than one that drops something if they get as far.
func (r *repairer) byInsertions(best *repair) *repair {
	goal := min(best.progress, r.horizon(convincing))
	if best.deleted == 0 {
		if !best.isStuck {
			return nil
		}
		goal++
	}
	const mostTried = 3
	stuck := slices.DeleteFunc(slices.Clone(r.survivors), func(c *repair) bool {
		return !c.isStuck || c.deleted > 0 || c.kind != tokenRepair || slices.ContainsFunc(c.inserted, r.isOpener)
	})
	slices.SortStableFunc(stuck, byMerit)
	tried := 0
	for _, c := range stuck {
		if r.isSeparating(c) && tried < mostTried {
			if tried++; r.goesOn(*c, goal, handful, func() []int32 { return c.inserted }) {
				return c
			}
		}
	}
	if best.cost >= valueCost && len(stuck) > 0 && r.goesOn(*stuck[0], goal, 1, r.insertable) {
		return stuck[0]
	}
	return nil
}

func (r *repairer) isSeparating(c *repair) bool {
	return c.deleted == 0 && len(c.inserted) == 1 && r.is(c.inserted[0], IsSeparator)
}

// goesOn reports whether a repair that is stuck gets to an offset if, wherever it stops, the best of
// some tokens is inserted at one of the last places. A few such steps are taken for all of them.
func (r *repairer) goesOn(c repair, goal, places int, tokens func() []int32) bool {
	const mostSteps = 4
	for step := 0; step < mostSteps; step++ {
		if r.try(&c, goal); c.progress >= goal {
			return true
		}
		before, choices := c, tokens()
		taken := sort.Search(len(r.tokens), func(i int) bool { return int(r.tokens[i].End) > c.progress })
		offsets := []int{c.progress}
		for i := taken - 2; i >= max(0, taken-places) && taken < len(r.tokens); i-- {
			offsets = append(offsets, r.tokenEnd(i))
		}
		for _, at := range offsets {
			if at <= before.edits[len(before.edits)-1].Span.End || !c.isStuck {
				break
			}
			for _, token := range choices {
				longer := before
				longer.edits = append(slices.Clip(before.edits), r.spell([]int32{token}, Span{at, at}))
				if r.try(&longer, min(goal, before.progress+convincing/64)); longer.progress > c.progress {
					c = longer
				}
			}
		}
		if c.progress == before.progress {
			return false
		}
	}
	return true
}

// insertable returns the tokens that have a text and that the stacks in hand take, the likeliest to be missing first.
func (r *repairer) insertable() (tokens []int32) {
	g := &r.graph
	for token, sample := range r.Samples {
		t := int32(token)
		if (sample != "" || r.is(t, IsNewline)) && (t == Invalid || g.takes(t, 0) || r.HasGapTests && (g.takes(t, hasNewline) || g.takes(t, isAdjacent))) {
			tokens = append(tokens, t)
		}
	}
	r.work += len(r.Samples)
	slices.SortStableFunc(tokens, func(a, b int32) int { return r.insertionCost(a) - r.insertionCost(b) })
	return tokens
}

// isSpent reports whether the search must make do with what it has.
func (r *repairer) isSpent() bool { return r.work > r.workLimit || r.options.interrupted() != nil }

// consider tries a repair, and keeps it if the parse then gets past the error.
func (r *repairer) consider(c repair) bool {
	if r.isSpent() || c.edits[0].Span.Start < r.floor {
		return false
	}
	resumed := max(r.next, c.site.next+c.deleted)
	r.try(&c, max(r.horizon(0), r.tokenEnd(resumed+enough)))
	if c.progress != never && (resumed >= len(r.tokens) || c.progress < r.tokenEnd(resumed)) {
		return false
	}
	// A quote that is inserted as a token may start one that takes in the lines after it, and so get far for no good reason.
	if last := r.graph.lastShifted; c.kind == tokenRepair && resumed < len(r.tokens) && int(last.Start) < offsetAfter(c.edits, r.tokenEnd(resumed)) &&
		int(last.End) > offsetAfter(c.edits, r.tokenEnd(resumed+1)) &&
		(int(last.End) >= len(r.scratch)-1 || bytes.IndexByte(r.scratch[last.Start:last.End], '\n') >= 0) {
		return false
	}
	kept := c
	r.survivors = append(r.survivors, &kept)
	return true
}

// considerPast considers a repair if the parse gets to an offset.
func (r *repairer) considerPast(c repair, offset int) {
	if offset > 0 && !r.isSpent() && c.edits[0].Span.Start >= r.floor {
		r.try(&c, offset)
	}
	if !c.isStuck {
		r.consider(c)
	}
}

// rank follows the survivors further and further, and returns the one that gets furthest, or the cheapest of those.
func (r *repairer) rank(survivors []*repair) (best *repair) {
	const mostFollowed = 8
	left, reached := slices.Clone(survivors), r.horizon(0)
	for bytes := convincing / 64; len(left) > 0; bytes *= 8 {
		slices.SortStableFunc(left, byMerit)
		if best = left[0]; best.isStuck && !slices.ContainsFunc(left, func(c *repair) bool { return !c.isStuck }) || reached == never || bytes > convincing {
			break
		}
		slices.SortStableFunc(left, func(a, b *repair) int { return a.cost - b.cost })
		seen, followed := map[uint64]bool{}, left[:0]
		for _, c := range left {
			if c.progress == never || !c.isStuck && !seen[c.fingerprint] && (len(followed) < mostFollowed || bytes == convincing/64 && len(followed) < 3*mostFollowed) {
				seen[c.fingerprint], followed = true, append(followed, c)
			}
		}
		if left = followed; len(left) == 1 || bytes*8 > convincing {
			bytes = convincing
		}
		reached = r.horizon(bytes)
		for _, c := range left {
			if c.progress != never {
				r.try(c, reached)
			}
			if c.progress == never { // none of the dearer ones can beat it
				break
			}
		}
	}
	return best
}

// try parses with a repair's edits made, up to an offset of the unedited text, and notes how far that got.
func (r *repairer) try(c *repair, horizon int) {
	const margin = 2048 // bytes past the horizon, so that the last token is whole
	end, stop := len(r.text), never
	if horizon < r.textEnd {
		end, stop = min(end, horizon+margin), offsetAfter(c.edits, horizon)
	}
	r.restore(c.site.from, r.edited(c.edits, end))
	r.work += 4 + (end-c.site.offset)/1024
	switch r.atCursor(r.run(stop, nil)) {
	case accepted:
		c.progress, c.isStuck = never, false
	case arrived:
		c.progress, c.isStuck, c.fingerprint = horizon, false, r.fingerprint()
	default:
		c.progress, c.isStuck = min(horizon-1, offsetBefore(c.edits, int(r.graph.here.offset))), true
	}
}

// edited returns the text up to an offset with some edits made. It is good until the next call.
func (r *repairer) edited(edits []Edit, end int) []byte {
	at := edits[0].Span.Start
	out := append(r.scratch[:min(r.shared, at)], r.text[min(r.shared, at):at]...)
	r.shared = at
	for i, edit := range edits {
		if i == 0 || edit.Span.Start <= end {
			out, at = append(append(out, r.text[at:edit.Span.Start]...), edit.Text...), edit.Span.End
		}
	}
	r.scratch = append(out, r.text[at:max(at, end)]...)
	return r.scratch
}

// offsetAfter returns where the end of a token is once some edits are made.
func offsetAfter(edits []Edit, offset int) int {
	after := offset
	for _, edit := range edits {
		if edit.Span.Start < offset {
			after += len(edit.Text) - (min(offset, edit.Span.End) - edit.Span.Start)
		}
	}
	return after
}

// offsetBefore is the inverse of offsetAfter. An offset in an edit's text goes to the edit's start.
func offsetBefore(edits []Edit, offset int) int {
	for _, edit := range edits {
		if offset <= edit.Span.Start+len(edit.Text) {
			return min(offset, edit.Span.Start)
		}
		offset -= edit.growth()
	}
	return offset
}
