package rt

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
)

// A search is what a repairer knows while it looks for the repair of one error.
//
// It is a best-first search. A repair that has been tried leads to others in two ways: one more token is inserted
// at its site, or a next step is taken where the parse then stops. The one that gets furthest wins, and of those the cheapest.
type search struct {
	refusal
	next    int    // the index of the first token that was not taken
	endless int    // the start of a token that the text ends inside, or -1
	fault   string // the token spec's words for the token, if it is invalid
	hookErr error  // of the hook that has refused the token
	spacing int

	isAllInView bool
	balance     balance // of the text, if all of it is in view

	heads [][]int32 // see blockHeads

	queue    []*repair          // by turn, the first last
	followed []*repair          // those that next steps have been tried for
	passed   map[uint64]*repair // the cheapest that has had each fingerprint
	best     *repair

	workLimit, longestTry int
}

// A repair is a way to mend an error: a step at a site, after the steps of the site's base.
type repair struct {
	*site
	kind       repairKind
	isAtGapEnd bool
	inserted   []int32
	touching   uint64  // a bit for each of those that %adjacent lets no space come before, and one more for the token after them
	deleted    int     // how many tokens, from the site's next
	ending     []int32 // the first tokens that would finish the text after those inserted
	balance    balance // of the text after all the steps
	edits      []Edit  // of all the steps

	losses, cost int // the names and literals that all the steps drop, and how unlikely they are apart from that
	turn         int
	task         func(*repairer, *repair) // what is to be done with it in its turn

	goal       int // the least progress that is worth anything
	progress   int // the end of the last token that the parse took with it, or never
	isAccepted bool
}

type repairKind int

const (
	tokenRepair repairKind = iota
	repeating              // it inserts the separator that the step or the error before lacked
	spelling               // some text becomes the keyword or operator that it nearly is
	joining                // the white space between two tokens changes
	indenting
	copying // a line that repeats the one before it goes
	quoting
)

const (
	// These count tokens.
	enough      = 3     // that the parse should take after a repair
	nearSites   = 3     // before an error, whose sites are tried first
	farSites    = 24    // whose sites are tried at all
	nearby      = 100   // after an error, among which a next step is taken
	inView      = 2000  // after an error, that a repair can look at
	firstInView = 50000 // more after the first

	patience = 70 // how much later than the cost of a convincing repair a turn may be, and three times that if it drops something

	balanceDelay = 80 // for each bracket that a repair leaves without a partner

	// Work is about one unit for each move of a parser. A search may do so much, and what a few parses of the text take.
	workPerError, parsesPerError = 12000, 2

	// mostQueued keeps the search from spending on ever more insertions what a long text allows it for long tries.
	mostQueued = 4000
)

// findError takes in the surroundings of the token at which the parse is stuck.
func (r *repairer) findError() *Error {
	g := &r.graph
	found := r.Tokens[g.here.at]
	r.search = search{refusal: g.refuse(found), next: r.tokenAfter(int(found.Start)), passed: map[uint64]*repair{}}
	r.tokens = r.tokens[:r.next]
	e := &Error{Found: found, Span: found.span(), Expected: r.expected}
	r.endless = r.examine(e, r.tokens)
	r.fault = e.Message
	if found.Kind == Invalid {
		r.hookErr = r.hookErrors[int(found.Start)]
	}
	if r.hookErrors = nil; len(r.others(g.here.at)) > 0 {
		r.take(0)
	}
	r.lookAhead(found)
	return e
}

// lookAhead adds to the view a token that the scanner has just given, and those after it, each in its likeliest reading.
func (r *repairer) lookAhead(found Lexeme) {
	batch := [batchSize / 4]Lexeme{found}
	most := r.next + inView
	if r.previous == nil {
		most += firstInView
	}
	var closers []int32 // of the brackets that are open
	for _, token := range r.tokens[max(0, r.next-nearby):] {
		closers = r.nest(closers, token.Kind)
	}
	for n := 1; len(r.tokens) < most; n = r.scanner.Fill(batch[:]) {
		for _, token := range batch[:n] {
			if token.Kind == r.language.unread() {
				// A soft token is taken only inside a bracket that one closes, as the tail of a template does.
				isInside := len(closers) > 0 && r.isSoft(closers[len(closers)-1])
				list := r.scanReadings(r.list[:0], func(int32) bool { return isInside })
				reading := list[len(list)-1]
				if r.is(reading.Kind, IsCloser) {
					reading = list[0]
				}
				r.scanner.Take(reading)
				token = reading.Lexeme
			}
			closers = r.nest(closers, token.Kind)
			if token.Kind == End || r.failure(token) != nil || r.isPrefix && int(token.End) == len(r.text) {
				r.isAllInView = len(r.tokens) < firstInView
				return
			}
			if token.Start < token.End {
				r.tokens = append(r.tokens, token)
			}
		}
	}
}

func (r *repairer) isSoft(token int32) bool { return r.language.Traits[token]&IsSoft != 0 }

// isSoftText reports whether a token is soft and no word, as the tail of a template is. Where it is taken, the text after it may scan in quite another way.
func (r *repairer) isSoftText(token int32) bool { return r.isSoft(token) && !r.is(token, IsWord) }

// tokenEnd returns the end of a token in view, or of the last if there are not so many.
func (r *repairer) tokenEnd(i int) int {
	if i = min(i, len(r.tokens)-1); i < 0 {
		return 0
	}
	return int(r.tokens[i].End)
}

// tokenAfter returns the index of the first token in view that ends after an offset.
func (r *repairer) tokenAfter(offset int) int {
	return sort.Search(len(r.tokens), func(i int) bool { return int(r.tokens[i].End) > offset })
}

// isUnfinished reports whether nothing is wrong with the text but that it ends.
func (r *repairer) isUnfinished() bool { return r.next == len(r.tokens) }

// findRepair returns the best repair of the error, or nil if the text is best ended there.
func (r *repairer) findRepair(workSinceLast int) *repair {
	if r.longestTry = workSinceLast / parsesPerError; r.previous == nil {
		r.longestTry += 2 * (len(r.tokens) - r.next)
	}
	if r.workLimit = r.work + workPerError; r.followsEdit() {
		r.workLimit -= workPerError * 3 / 4 // it is part of the last error, which has had its share
	}
	delay := 0
	if r.isAllInView {
		for _, token := range r.tokens {
			r.count(&r.balance, token.Kind, 1)
		}
		if r.work += len(r.tokens) / 16; r.balance.unmatched() == 0 {
			delay = 2 * balanceDelay
		}
	}
	if !r.offerQuotes() {
		r.offerSeparators()
	}
	for _, hint := range r.findHints() {
		r.offerSite(nil, hint, -hintGain, delay)
	}
	r.offerSites(nil, r.next, farSites)
	r.offerWithoutCopy()
	isCutShort := func() bool { return r.isSpent() || len(r.queue) > mostQueued }
	for len(r.queue) > 0 && !isCutShort() {
		c, best := r.queue[len(r.queue)-1], r.best
		if r.queue = r.queue[:len(r.queue)-1]; best == nil || best.progress != never {
			c.task(r, c)
		} else if c.turn > best.cost+patience+2*patience*min(1, best.deleted+best.losses) {
			break
		} else if c.isCheaper(best) {
			c.task(r, c)
		}
	}
	if len(r.queue) > 0 && isCutShort() && !r.isUnfinished() && (r.best == nil || r.best.progress != never || r.best.losses > 0) {
		r.tryOneToken()
	}
	if !r.goesOn(r.best) && !r.isUnfinished() {
		r.skip()
	}
	const clearOf = 100 // bytes after which text is not likely to be the inside of a string or a comment
	if r.best != nil && (r.endless >= 0 || r.hookErr != nil || r.isUnfinished()) && r.best.progress != never && r.best.progress < min(r.tokenEnd(r.next+enough)+clearOf, len(r.text)+1) {
		return nil
	}
	return r.best
}

// goesOn reports whether the parse takes enough tokens after a repair.
func (r *repairer) goesOn(c *repair) bool {
	return c != nil && c.progress >= c.goal && (c.progress == never || r.tokenAfter(c.progress) >= r.tokenAfter(c.goal-1)+enough)
}

// isCheaper puts first the repair that drops fewer names and literals: people leave things out more often than they put them in.
func (c *repair) isCheaper(other *repair) bool {
	return cmp.Or(c.losses-other.losses, c.cost-other.cost) < 0
}

// isSpent reports whether the search must make do with what it has.
func (r *repairer) isSpent() bool {
	return r.work > r.workLimit+parsesPerError*r.longestTry || r.options.interrupted() != nil
}

// offer lines up a task. Its turn comes by the repair's cost, after some delay, and sooner if the brackets then match.
func (r *repairer) offer(c repair, delay int, task func(*repairer, *repair)) {
	if r.isAllInView && !slices.ContainsFunc(c.inserted, r.isSoftText) {
		delay += balanceDelay * (c.balance.unmatched() - r.balance.unmatched())
	}
	c.turn, c.task = c.cost+c.delay+delay, task
	r.queue = slices.Insert(r.queue, sort.Search(len(r.queue), func(i int) bool { return r.queue[i].turn <= c.turn }), &c)
	r.work += 2
}

// consider tries a repair, keeps it if it is the best so far, and offers the next steps if it may yet become that.
func (r *repairer) consider(c *repair) {
	const mostRepeats = 12 // that are taken for all the rest of a list
	resumed := max(c.stuck, c.next+c.deleted)
	if c.goal = max(c.goal, r.tokenEnd(resumed)); resumed >= len(r.tokens) {
		c.goal = never
	}
	if c.edits == nil {
		if !c.endsLine && slices.ContainsFunc(c.inserted, func(token int32) bool { return r.is(token, IsGreedy) }) {
			c.losses++
		}
		c.edits = append(c.before, r.editOf(c))
	}
	if c.edits[len(c.before)].Span.Start < c.floor {
		return
	}
	if r.try(c); c.progress < c.goal {
		if next := c.next + c.deleted; c.kind == tokenRepair && r.isStuckOnSpace(c, next) {
			closer := *c
			closer.touching, closer.edits = c.touching|1<<len(c.inserted), nil
			r.offer(closer, 0, (*repairer).consider)
		}
		// The parse may take two items for one, or an operator for part of its neighbours. Then it takes a second separator to get further.
		if r.isSeparating(c) && c.progress > c.end && (c.base == nil || c.base.progress >= c.base.goal) {
			r.offerRepeat(c, c.next+1, min(0, nameCost-stepCost-c.cost)) // the two are one mistake
			if stuck := r.tokenAfter(c.progress); stuck > c.next+1 && !c.endsLine {
				r.offerRepeat(c, stuck, 0)
			}
		}
		return
	}
	repeats := 0
	for step := c; step != nil && step.kind == repeating; step = step.base {
		repeats++
	}
	if repeats >= mostRepeats {
		c.progress, c.losses = never, c.losses+min(1, c.balance.unmatched()) // but no separator makes up for a bracket
	}
	if r.best == nil || c.progress > r.best.progress || c.progress == r.best.progress && c.isCheaper(r.best) {
		r.best = c
	}
	stuck := r.tokenAfter(c.progress)
	isBeaten := slices.ContainsFunc(r.followed, func(other *repair) bool { return other.progress >= c.progress && !c.isCheaper(other) })
	if c.progress <= r.tokenEnd(len(r.tokens)) && c.kind != quoting && (r.isSeparating(c) || !isBeaten && stuck < r.next+nearby) {
		r.followed = append(r.followed, c)
		r.offerSites(c, stuck, 2*nearSites)
	}
}

// isStuckOnSpace reports whether the try of a repair has ended at a token in view only because space comes before that.
func (r *repairer) isStuckOnSpace(c *repair, next int) bool {
	if !r.HasGapTests || c.progress == 0 || next >= len(r.tokens) || c.touching>>len(c.inserted) != 0 || r.tokenAfter(c.progress+1) > next {
		return false
	}
	found := r.Tokens[r.graph.here.at]
	return found.Kind == r.tokens[next].Kind && r.needsNoSpace(found.Kind) && len(bytes.Trim(r.text[c.edits[len(c.edits)-1].Span.End:r.tokens[next].Start], " \t")) == 0
}

// try parses with a repair's edits made, and notes how far that got. Of two that come to the same place with the same stacks,
// only the cheaper goes on.
func (r *repairer) try(c *repair) {
	const longestStride = 512 // tokens
	const margin = 2048       // bytes past a token, so that the scanner sees what follows it
	r.reach(c.site)
	before, level := r.work, r.graph.level
	r.restore(c.from, nil)
	result, editsEnd := arrived, c.edits[len(c.edits)-1].Span.End
	for i, stride := c.next+c.deleted+1, 2; result == arrived; {
		i += stride - i%stride
		if stride < longestStride || stride < len(r.graph.edges)-int(r.kept) { // a fingerprint takes time for each of those edges
			stride *= 4
		}
		offset, stop := r.tokenEnd(i), never
		if i >= len(r.tokens) {
			offset = len(r.text)
		} else if stop = offsetAfter(c.edits, offset); offset <= editsEnd {
			continue
		}
		r.retext(r.edited(c.edits, min(len(r.text), offset+margin)))
		if r.work += 8 + (offset-c.offset)/256; r.endless >= 0 {
			r.work += margin / bytesPerWork // the scanner may well run through that
		}
		if result = r.atCursor(r.run(stop, nil)); result == arrived {
			key := r.fingerprint() + uint64(offsetBefore(c.edits, snapshot(r.graph.fronts).reach()))
			r.longestTry = max(r.longestTry, r.work-before)
			if twin := r.passed[key]; twin != nil && twin != c && !c.isCheaper(twin) || r.best != nil && r.best.progress == never && r.isSpent() {
				return
			}
			r.passed[key] = c
		}
	}
	if r.isPrefix && r.takesInRest(c) {
		return
	}
	if c.progress, c.isAccepted = never, result == accepted; result == refused {
		// A quote can make one token of much text, which is no progress.
		c.progress = min(offsetBefore(c.edits, int(r.graph.here.offset)), r.tokenEnd(c.next+c.deleted+int(r.graph.level-level)))
	}
	r.longestTry = max(r.longestTry, r.work-before)
}

// takesInRest reports whether a repair has opened a string or the like that runs on to the end of a prefix, where nothing has to close it.
func (r *repairer) takesInRest(c *repair) bool {
	last, end := r.graph.here.last, len(r.Src)-1
	if int(last.End) < end || int(last.Start) >= offsetAfter(c.edits, r.tokenEnd(len(r.tokens))) {
		return false
	}
	isAfterEdits := int(last.End) >= offsetAfter(c.edits, c.edits[len(c.edits)-1].Span.End+1)
	return int(last.End) > end || isAfterEdits && last.Kind != r.tokens[len(r.tokens)-1].Kind && !r.isSoft(last.Kind)
}

// edited returns the text up to an offset with some edits made. It is good until the next call.
func (r *repairer) edited(edits []Edit, end int) []byte {
	if len(edits) == 0 {
		return r.text
	}
	at := edits[0].Span.Start
	out := append(r.scratch[:min(r.shared, at)], r.text[min(r.shared, at):at]...)
	r.shared = at
	for _, edit := range edits {
		out, at = append(append(out, r.text[at:edit.Span.Start]...), edit.Text...), edit.Span.End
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
