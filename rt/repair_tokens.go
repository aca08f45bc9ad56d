package rt

import (
	"slices"
	"strings"
)

// A site is the gap between two written tokens, as a place for edits.
type site struct {
	offset, end int // of the gap
	next        int // the index of the token after it
	from        snapshot
	isHint      bool

	// The tokens that can be inserted at the gap's start, and at its end. They differ if the scanner makes tokens in it.
	before, after []int32
	hasMade       bool
	ending        []int32 // the first tokens that would finish the text there
}

// What edits cost. Of repairs that get equally far the cheapest is taken, so these rank the likely mistakes.
const (
	spellingCost  = 20
	trailingCost  = 80 // to remove a separator before a closer
	closerCost    = 90
	separatorCost = 100
	slipCost      = 115 // an operator in the place of one that looks like it
	nameCost      = 110
	otherCost     = 130
	furtherCost   = 10 // for each token that is inserted after the first
	deletionCost  = 150
	valueCost     = 1000 // to drop a name or a literal
	replacingGain = 70   // a deletion and an insertion at one place are one slip
	spareGain     = 25   // a closer is often one too many, and an opener is seldom
	hintGain      = 50
	keywordCost   = 110 // on top, to drop a keyword: it was probably meant
	deeperCost    = 110 // on top, to close something just before a line that is indented more
	backCost      = 25  // for each token before the error, up to two
)

// siteAt returns the gap before a token in view, or nil if it cannot be edited.
func (r *repairer) siteAt(next int) *site {
	if known, isKnown := r.sites[next]; isKnown || next < 0 {
		return known
	}
	s := &site{offset: r.tokenEnd(next - 1), end: len(r.text), next: next}
	if next < len(r.tokens) {
		s.end = int(r.tokens[next].Start)
	} else if r.isPrefix {
		s.end--
	}
	if next == 0 {
		s.offset = s.end // which is past any byte-order mark
	}
	if r.sites[next] = nil; s.end < r.floor {
		return nil
	}
	// The tries start a token earlier, since an edit may change how that one is scanned.
	start, limit := r.tokenEnd(next-2-int(r.Ahead)), r.tokenEnd(next-1-int(r.Ahead))
	s.from = r.checkpoints[max(1, r.checkpointsBefore(limit))-1]
	if s.from.reach() < r.latest.reach() && r.latest.reach() < limit {
		s.from = r.latest
	}
	g := &r.graph
	if r.restore(s.from, r.text); start > 0 && r.run(start, nil) == arrived && snapshot(g.fronts).reach() < limit {
		s.from = r.save()
	}
	if r.latest = s.from; !r.goTo(s) {
		return nil
	}
	const longestEnding = 12
	s.before, s.ending = r.insertable(), g.ending(longestEnding)
	s.after = s.before
	r.restore(s.from, r.edited([]Edit{{Span{s.end, s.end}, "\xff"}}, s.end)) // the byte starts no token
	if r.run(never, nil) == refused && int(g.here.offset) <= s.end {
		found := r.Tokens[g.here.at]
		if s.hasMade = found.Start == found.End || g.lastShifted.Start == g.lastShifted.End && g.lastShifted.Kind != End; s.hasMade {
			s.after = r.insertable()
		}
	}
	r.sites[next] = s
	return s
}

// goTo has the graph take in hand the stacks at the start of a site. It reports false if none stands there.
func (r *repairer) goTo(s *site) bool {
	r.restore(s.from, r.text)
	if s.next > 0 && (r.run(s.offset, nil) != arrived || int(r.graph.fronts[0].offset) != s.offset) {
		return false
	}
	r.graph.open()
	return true
}

func (r *repairer) tryNearSites() {
	r.tryQuotes()
	for next := r.next; next > r.next-nearSites; next-- {
		r.trySite(next, false)
	}
	// The line before may have been left unfinished, or be the one that is out of place.
	if r.lineEnd <= r.next-nearSites {
		r.trySite(r.lineEnd, false)
	}
	if r.language.Scan.Layout != nil && !r.isUnfinished() {
		if s := r.siteAt(r.lineStart(r.lineEnd - 1)); s != nil {
			r.tryIndenting(s)
		}
	}
	r.tryRebracketing()
	for _, hint := range r.hints() {
		r.trySite(hint, true)
	}
}

func (r *repairer) tryFarSites() {
	r.tryRepeatedLine()
	for next := r.next; next > r.next-farSites; next-- {
		if s := r.siteAt(next); s != nil && (next == r.next || r.endsLine(s) && !r.isUnfinished()) {
			r.tryEndings(s, true)
		}
	}
	for next := r.next - nearSites; next > r.next-farSites; next-- {
		r.trySite(next, false)
	}
}

// tryRepeatedLine drops the line of the error if it is the same as the one before.
func (r *repairer) tryRepeatedLine() {
	if r.isUnfinished() {
		return
	}
	first := r.lineStart(r.next)
	before := r.lineStart(first - 1)
	count := first - before
	if s := r.siteAt(first); s != nil && before >= 0 && first+count > r.next && first+count <= len(r.tokens) &&
		string(r.text[r.tokens[before].Start:r.tokenEnd(first-1)]) == string(r.text[s.end:r.tokenEnd(first+count-1)]) {
		r.consider(r.tokenRepair(s, nil, count, true))
	}
}

// trySite tries each single edit at the gap before a token. At a hint, those are edits of brackets and lines.
func (r *repairer) trySite(next int, isHint bool) {
	if r.isSpent() {
		return
	}
	s := r.siteAt(next)
	if s == nil {
		return
	}
	s.isHint = isHint
	canDelete := !r.isUnfinished() && (next == r.next || !r.is(r.tokens[next].Kind, IsNewline))
	isFar := isHint && next <= r.next-farSites
	suits := func(token int32) bool {
		return r.is(token, IsCloser) || (next == r.next || !r.isUnfinished()) && (!isFar || r.is(token, IsOpener))
	}
	for _, token := range s.before {
		if suits(token) {
			r.consider(r.tokenRepair(s, []int32{token}, 0, r.startsNextLine(s, token)))
		}
	}
	if next == r.next || r.endsLine(s) {
		r.tryEndings(s, false)
	}
	for _, token := range s.after {
		if suits(token) && s.hasMade {
			r.consider(r.tokenRepair(s, []int32{token}, 0, true))
		}
		if canDelete && (suits(token) || r.depthChange(r.tokens[next].Kind) != 0) {
			r.consider(r.tokenRepair(s, []int32{token}, 1, true))
		}
		r.tryMerging(s, token)
	}
	if canDelete {
		r.consider(r.tokenRepair(s, nil, 1, true))
		r.tryJoining(s)
		r.tryIndenting(s)
	}
}

// tryEndings ends open constructs from the inside out. With opens, one more token follows, which starts or parts something.
func (r *repairer) tryEndings(s *site, opens bool) {
	for n := 1; n <= len(s.ending); n++ {
		prefix := s.ending[:n:n]
		if last := prefix[n-1]; r.isUnfinished() && s.next < r.next && !r.is(last, IsCloser) && !r.isLineBreak(last) {
			return // only a closer can be missing before the end of a text that is right so far
		}
		for token := int32(0); int(token) < len(r.Classes); token++ {
			if opens && n <= handful && r.is(token, IsOpener|IsSeparator) {
				r.consider(r.tokenRepair(s, append(prefix, token), 0, false))
			}
		}
		if !opens && n > 1 {
			r.consider(r.tokenRepair(s, prefix, 0, false))
		}
		if !opens && s.next == r.next && !r.isUnfinished() && n > 1 && n <= enough {
			r.consider(r.tokenRepair(s, prefix, 1, true))
		}
	}
	for _, token := range s.before {
		if opens && r.is(token, IsOpener|IsSeparator) {
			for _, second := range slices.Concat(s.ending[:min(1, len(s.ending))], r.seconds(token)) {
				r.consider(r.tokenRepair(s, []int32{token, second}, 0, false))
			}
		}
	}
}

// seconds returns what may well follow an opener or a separator: its closer, a name, and the other openers.
func (r *repairer) seconds(first int32) (tokens []int32) {
	for token, class := range r.Classes {
		if class == IsWord || class&IsOpener != 0 || int32(token) == r.Closers[first] && token != End {
			tokens = append(tokens, int32(token))
		}
	}
	return tokens
}

// startsNextLine reports whether a token that is inserted between two lines is likelier to start the second than to end the first.
func (r *repairer) startsNextLine(s *site, token int32) bool {
	return !s.hasMade && s.next < len(r.tokens) && r.startsLine(s.next) && r.is(token, IsLiteral) && !r.is(token, IsCloser) && r.labelOf(token, s.before) != ""
}

// tokenRepair inserts some tokens, at the start of a gap or at its end, and deletes some of those after it.
func (r *repairer) tokenRepair(s *site, inserted []int32, deleted int, isAtGapEnd bool) repair {
	span := Span{s.offset, s.offset}
	if isAtGapEnd || s.offset < r.floor || deleted > 0 && !s.hasMade {
		span = Span{s.end, s.end}
	}
	if deleted > 0 {
		span.End = r.tokenEnd(s.next + deleted - 1)
	}
	c := repair{site: s, inserted: inserted, deleted: deleted, edits: []Edit{r.spell(inserted, span)}}
	r.weigh(&c)
	return c
}

// tryMerging makes one token of two that are nearly it together, as "else if" is "elif" and "< =" is "<=".
func (r *repairer) tryMerging(s *site, token int32) {
	if s.next+1 >= len(r.tokens) || len(r.Samples[token]) < 2 || !r.is(token, IsLiteral) {
		return
	}
	first, second := r.tokens[s.next].Kind, r.tokens[s.next+1].Kind
	if !r.is(first, IsLiteral) || !r.is(second, IsLiteral) || token == first || token == second || r.startsLine(s.next+1) {
		return
	}
	a, b, whole := r.Samples[first], r.Samples[second], r.Samples[token]
	if a+b == whole || b+a == whole || len(whole) >= max(len(a), len(b)) && r.isMisspelt([]byte(a+b), token) {
		c := r.tokenRepair(s, []int32{token}, 2, true)
		c.kind, c.cost = spelling, spellingCost
		r.consider(c)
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

// weigh gives a repair of tokens its cost, and its kind if it mends a misspelling.
func (r *repairer) weigh(c *repair) {
	s := c.site
	c.cost = r.siteCost(s)
	if s.isHint && (c.deleted > 0 && r.is(r.tokens[s.next].Kind, IsCloser) || slices.ContainsFunc(c.inserted, func(t int32) bool { return r.depthChange(t) != 0 })) {
		c.cost = -hintGain
	}
	if len(c.inserted) > 0 {
		dearest := 0
		for i, token := range c.inserted {
			if dearest = max(dearest, r.insertionCost(token)); i > 0 && !r.is(token, IsLayout) {
				c.cost += furtherCost
			}
		}
		c.cost += dearest
		if c.deleted == 0 && r.is(c.inserted[len(c.inserted)-1], IsCloser) && r.goesDeeper(s) {
			c.cost += deeperCost
		}
	}
	for _, token := range r.tokens[s.next:][:c.deleted] {
		switch c.cost += deletionCost; {
		case r.is(token.Kind, IsCloser) && len(c.inserted) > 0 && r.is(c.inserted[0], IsCloser) && c.deleted == 1 && s.next == r.next:
			c.cost += furtherCost - deletionCost // it is the wrong one
			return
		case r.is(token.Kind, IsCloser) || r.is(token.Kind, IsOpener) && !r.is(token.Kind, IsWord):
			c.cost += spareGain * r.depthChange(token.Kind)
		case token.Kind != Invalid && !r.is(token.Kind, IsLiteral|IsLayout):
			c.cost += valueCost
		case r.is(token.Kind, IsWord) && !s.isHint && !r.isKeywordAsName(c):
			c.cost += keywordCost
		}
	}
	if c.deleted == 1 && len(c.inserted) == 0 && r.isTrailing(s) {
		c.cost = trailingCost
	}
	if c.deleted != 1 || len(c.inserted) != 1 {
		return
	}
	token, old := c.inserted[0], r.tokens[s.next]
	text, sample := string(r.text[old.Start:old.End]), r.Samples[token]
	switch {
	case r.isMisspelt(r.text[old.Start:old.End], token) && (s.next == r.next || !r.isKeyword(old.Kind)):
		// Within a line, a name that is nearly a keyword is likelier to be an item without its separator.
		if c.kind, c.cost = spelling, spellingCost; r.Classes[old.Kind] == IsWord && (!r.startsLine(s.next) || s.next+1 < len(r.tokens) && r.startsLine(s.next+1)) {
			c.cost = valueCost
		}
	case s.next == r.next && r.is(token, IsLiteral) && strings.Contains(r.fault, "'"+sample+"'"): // the token spec says what to write
		c.kind, c.cost = spelling, spellingCost
	case r.is(token, IsLiteral) && !r.startsLine(s.next) && isSlip(text, sample):
		c.kind, c.cost = spelling, slipCost+r.siteCost(s)/backCost
		if strings.Trim(text, sample) != "" || strings.Trim(sample, text) != "" { // not just doubled or swapped
			c.cost += 1 + r.siteCost(s)
		}
	default:
		c.cost -= replacingGain
	}
}

// isSlip reports whether some punctuation is nearly an operator, as "=" is "==", "=<" is "<=" and "!=" is "~=".
func isSlip(text, operator string) bool {
	pair := text + operator
	if pair == "=:" || pair == ":=" { // languages differ in which of them joins a key and its value
		return true
	}
	return len(pair) >= 3 && len(text) <= 4 && text != operator && !strings.ContainsFunc(pair, func(c rune) bool { return c <= ' ' || c > '~' || isWordByte(byte(c)) }) &&
		isNear(text, operator, 1)
}

// isKeywordAsName reports whether a repair puts a name for a keyword at the error, or just before it.
func (r *repairer) isKeywordAsName(c *repair) bool {
	return c.deleted == 1 && len(c.inserted) == 1 && c.site.next >= r.next-1 &&
		r.Classes[c.inserted[0]] == IsWord && r.isKeyword(r.tokens[c.site.next].Kind)
}

// isTrailing reports whether the token after a site is a comma or the like that the error shows to be the last of its list.
func (r *repairer) isTrailing(s *site) bool {
	kind := r.tokens[s.next].Kind
	return s.next == r.next-1 && r.is(r.found.Kind, IsCloser) && r.is(kind, IsSeparator) && r.Samples[kind] != ":"
}

func (r *repairer) siteCost(s *site) int {
	if s.next < r.next && s.next == r.lineEnd {
		return -1
	}
	return min((r.next-s.next)*backCost, 2*backCost)
}

// trySkipping drops tokens, and ends open constructs from the inside out, until the two meet.
func (r *repairer) trySkipping() {
	const slack = 3
	s := r.siteAt(r.next)
	if s == nil {
		return
	}
	r.workLimit = max(r.workLimit, r.work+workPerError/2)
	var skips []int // first token by token, and then line by line
	for i := r.next; i < len(r.tokens); i++ {
		if i-r.next < farSites || r.startsLine(i) {
			skips = append(skips, i-r.next)
		}
	}
	for size, last := 1, len(skips)+len(s.ending); size <= last && !r.isSpent(); size++ {
		for n := max(0, size-len(skips)+1); n <= min(size, len(s.ending)); n++ {
			c := r.tokenRepair(s, s.ending[:n], skips[size-n], false)
			if r.consider(c) && r.survivors[len(r.survivors)-1].progress >= r.tokenEnd(r.next+c.deleted+enough-1) {
				last = min(last, size+slack)
			}
		}
	}
}

// endText drops what is left of the text, and ends all that is open. It goes back a few tokens if it must, and last to the start.
func (r *repairer) endText() *repair {
	r.workLimit = r.work + workAtFirst
	for back := 0; back <= farSites; back++ {
		next := r.next - back
		if back == farSites {
			next = 0
		}
		if s := r.siteAt(next); s != nil && (r.endless < 0 || s.end <= r.endless) {
			for r.spacing = loose; r.spacing == loose || r.spacing <= tight && r.HasGapTests; r.spacing++ {
				if c := r.searchEnding(s); c != nil {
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
	limit, seen := r.work+workPerError/4, map[uint64]bool{}
	for starts := [][]int32{nil}; len(starts) > 0 && (len(seen) == 0 || r.work < limit && !r.isSpent()); starts = starts[1:] {
		tokens := slices.Clip(starts[0])
		for token, sample := range r.Samples {
			if sample != "" && len(tokens) <= int(r.Ahead) && r.Ahead > 0 { // a condition may take one only for the sake of the next
				starts = append(starts, append(tokens, int32(token)))
			}
		}
		text := r.edited([]Edit{r.spell(tokens, Span{start, len(r.text)})}, 0)
		if r.restore(s.from, text); tokens == nil && !r.goTo(s) || tokens != nil && r.run(len(text), nil) != arrived {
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
		following, whole := r.insertable(), append(tokens, r.graph.ending(never)...)
		spans := []Span{{start, end}}
		if s.next == len(r.tokens) { // the comments after the last token stay if they can
			spans = []Span{{start, start}, {start, end}}
		}
		for _, span := range spans {
			c := &repair{site: s, inserted: whole, deleted: len(r.tokens) - s.next, edits: []Edit{r.spell(whole, span)}}
			if r.try(c, never); c.progress == never {
				return c
			}
		}
		for _, token := range following {
			starts = append(starts, append(tokens, token))
		}
	}
	return nil
}
