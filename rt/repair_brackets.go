package rt

import (
	"cmp"
	"slices"
)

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
