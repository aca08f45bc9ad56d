package rt

import "slices"

// The repairs here are the last resort.

// tryOneToken tries to insert, drop or replace one token at the error, and then just before it.
// There is work enough for a short try of each token, however many the language has.
func (r *repairer) tryOneToken() {
	const shortTry = 200
	limit := r.work + shortTry*len(r.Samples) + 2*parsesPerError*r.longestTry
	r.workLimit = r.work + workPerError/4
	tryIfCheaper := func(c repair) {
		if r.work < limit && (r.best == nil || r.best.progress != never || c.isCheaper(r.best)) {
			r.consider(&c)
		}
	}
	for back := 0; back == 0 || back == 1 && (r.best == nil || r.best.progress != never); back++ {
		step, ok := r.stepAt(nil, r.next-back, back*backCost)
		if step.isAtGapEnd = back > 0; !ok {
			return
		}
		fitting := r.expected
		if back > 0 {
			fitting = r.fittingAt(step)
		}
		deletion := r.deleting(step)
		replacement := deletion
		replacement.cost -= replacingGain
		tryIfCheaper(deletion)
		for _, c := range []repair{step, replacement} {
			for _, token := range fitting {
				if longer := c; r.Samples[token] != "" && !r.is(token, IsLikeAnother) {
					longer.inserted, longer.cost = []int32{token}, c.cost+r.insertionCost(token)
					tryIfCheaper(longer)
				}
			}
		}
	}
}

// fittingAt returns the tokens that can take the place of the one after a site.
func (r *repairer) fittingAt(step repair) []int32 {
	if !r.goTo(&step) {
		return nil
	}
	r.work += len(r.Samples)
	return r.graph.expected(r.gapBefore(r.tokens[step.next], int32(step.offset)))
}

// skip drops tokens, and ends open constructs from the inside out, until the two meet.
func (r *repairer) skip() {
	const slack = 3
	step, ok := r.stepAt(nil, r.next, 0)
	if !ok || !r.goTo(&step) {
		return
	}
	r.workLimit = r.work + workPerError/4 - parsesPerError*r.longestTry
	ending, skips := r.graph.ending(longestEnding), []repair{step} // first token by token, and then line by line
	touching := r.touchingIn(step, ending)
	for i := r.next + 1; i < min(len(r.tokens), r.next+inView/4); i++ {
		if step = r.deleting(step); i-r.next < farSites || r.startsLine(i) {
			skips = append(skips, step)
		}
	}
	for size, last := 1, len(skips)+len(ending); size <= last && !r.isSpent(); size++ {
		for n := max(0, size-len(skips)+1); n <= min(size, len(ending)); n++ {
			c := skips[size-n]
			c.inserted, c.touching, c.cost, c.isAtGapEnd = ending[:n], touching&(1<<n-1), c.cost+n*furtherCost, n == 0
			if r.consider(&c); r.goesOn(&c) {
				last = min(last, size+slack)
			}
		}
	}
}

// touchingIn returns which of some tokens must touch the one before, if a step inserts them.
func (r *repairer) touchingIn(step repair, tokens []int32) uint64 {
	for n := 0; n < len(tokens) && r.HasGapTests && r.goTo(&step); n++ {
		if step.inserted = tokens[:n+1]; r.needsNoSpace(tokens[n]) {
			step.touching |= 1 << n
		}
	}
	return step.touching
}

// endText drops what is left of the text, and ends all that is open. It goes back a few tokens if it must, and last to the start.
func (r *repairer) endText() *repair {
	r.workLimit = r.work + 4*workPerError
	for back := 0; back <= farSites+1; back++ {
		next := r.next - back
		if back >= farSites {
			next = 0
		}
		if s, ok := r.stepAt(nil, next, 0); ok && (r.endless < 0 || s.end <= r.endless) {
			if back > farSites { // the first token may follow a comment that would take in what is inserted there
				s.offset = int(r.scanner.First)
			}
			for r.spacing = loose; r.spacing == loose || r.spacing <= tight && r.HasGapTests; r.spacing++ {
				if c := r.searchEnding(s.site); c != nil {
					return c
				}
			}
		}
	}
	return nil
}

// searchEnding ends the text at a site. The shortest ending by the rules nearly always does.
// But precedence or a condition can refuse it, and then each token that can come first is tried, and so on.
func (r *repairer) searchEnding(s *site) *repair {
	start, end := max(s.offset, r.floor), len(r.text)
	if r.isPrefix {
		end--
	}
	r.reach(s)
	limit, seen := r.work+workPerError/4, map[uint64]bool{}
	type attempt struct {
		tokens   []int32
		touching uint64
		unproven int // how many of the last have not been seen to be taken
	}
	for starts := []attempt{{}}; len(starts) > 0 && (len(seen) == 0 || r.work < limit && !r.isSpent()); starts = starts[1:] {
		tokens, touching, unproven := slices.Clip(starts[0].tokens), starts[0].touching, starts[0].unproven
		for token, sample := range r.Samples {
			if sample != "" && unproven <= int(r.Ahead) && r.Ahead > 0 { // a condition may take one only for the sake of the next
				starts = append(starts, attempt{append(tokens, int32(token)), touching, unproven + 1})
			}
		}
		text := r.edited([]Edit{r.spell(s, tokens, touching, Span{start, len(r.text)})}, 0)
		if r.restore(s.from, text); tokens == nil && !r.goTo(&repair{site: s}) || tokens != nil && r.run(len(text), nil) != arrived {
			continue
		}
		if tokens != nil {
			fingerprint := r.fingerprint()
			if seen[fingerprint] {
				continue
			}
			seen[fingerprint] = true
			r.graph.open()
		}
		seen[0] = true
		for token := int32(Invalid); int(token) < len(r.Samples); token++ {
			if !r.takes(token) && !r.isAskedFor(token) {
				continue
			}
			if starts = append(starts, attempt{append(tokens, token), touching, 1}); r.graph.hasTested && token != Invalid {
				starts = append(starts, attempt{append(tokens, Invalid, token), touching, 1}, attempt{append(tokens, token), touching | 1<<len(tokens), 1})
			}
		}
		whole := append(tokens, r.graph.ending(never)...)
		spans := []Span{{start, end}}
		if s.next == len(r.tokens) { // the comments after the last token stay if they can
			spans = []Span{{start, start}, {start, end}}
		}
		for _, inserted := range [][]int32{whole, tokens} {
			for _, span := range spans {
				c := &repair{site: s, inserted: inserted, deleted: len(r.tokens) - s.next, edits: []Edit{r.spell(s, inserted, touching, span)}, goal: never}
				if r.try(c); c.isAccepted {
					return c
				}
			}
		}
	}
	return nil
}
