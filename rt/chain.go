package rt

import "math/bits"

// A chainCache remembers where runs of reductions of one symbol lead. A grammar with a
// nonterminal for each level of precedence makes a dozen of those for every operand.
type chainCache struct {
	entries []chainEntry
	mask    uint32
}

type chainEntry struct {
	key           uint64
	state, action int32
}

const maxChainBits = 15

func newChainCache(l *Language) chainCache {
	size := min(bits.Len(uint(len(l.states)))+2, maxChainBits)
	if !l.IsCoded { // every reduction comes here
		size = min(size+3, maxChainBits)
	}
	return chainCache{make([]chainEntry, 1<<size), 1<<size - 1}
}

// isUnit reports whether an action is a reduction of one symbol.
func (l *Language) isUnit(action int32) bool {
	r := l.reduces(action)
	return r != nil && r.length == 1
}

// find returns the entry for a key, and the key. The entry is another's if their keys differ.
func (c *chainCache) find(under, subject, token int32, flag uint64) (entry *chainEntry, key uint64) {
	const width, golden = 21, 0x9E3779B97F4A7C15
	rest := uint64(uint32(subject))<<(2*width) | uint64(uint32(token))<<width
	// The state under a rule is the last to be known, so it is only added to the hash.
	return &c.entries[(uint32(rest*golden>>(64-maxChainBits))+uint32(under))&c.mask], rest | flag | uint64(uint32(under))
}

// byRule marks the keys that have the column of a rule in place of a state. Their runs stop at a reduction with an effect.
const byRule = 1 << 63

// follow returns the first state, from one that lies on another, whose action on a token is not a reduction of one symbol, and that action.
func (c *chainCache) follow(l *Language, under, state, token int32) (end, action int32) {
	entry, key := c.find(under, state, token, 0)
	if entry.key != key {
		entry.fill(l, key, under, state, token)
	}
	return entry.state, entry.action
}

func (e *chainEntry) fill(l *Language, key uint64, under, state, token int32) {
	for range l.states {
		action := l.Action(state, token)
		r := l.reduces(action)
		if r == nil || r.length != 1 || key&byRule != 0 && r.effect != NoEffect {
			*e = chainEntry{key, state, action}
			return
		}
		state = l.after(under, r)
	}
	*e = chainEntry{key, state, Fail} // only an automaton that is traced alone can have a cycle
}
