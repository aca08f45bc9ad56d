package rt

import "math/bits"

// A chainCache remembers where runs of reductions of one symbol lead. A grammar with a
// nonterminal for each level of precedence makes a dozen of those for every operand.
type chainCache struct {
	entries []chainEntry
	shift   uint
}

type chainEntry struct {
	key           uint64
	state, action int32
}

func newChainCache(l *Language) chainCache {
	const maxBits = 14
	size := min(bits.Len(uint(len(l.states)))+2, maxBits)
	return chainCache{make([]chainEntry, 1<<size), uint(64 - size)}
}

// isUnit reports whether an action is a reduction of one symbol.
func (l *Language) isUnit(action int32) bool {
	r := l.reduces(action)
	return r != nil && r.length == 1
}

// follow returns the first state, from one that lies on another, whose action on a token is
// not a reduction of one symbol, and that action. With keepsEffects it also stops at a reduction that has an effect.
func (c *chainCache) follow(l *Language, under, state, token int32, keepsEffects bool) (end, action int32) {
	const width, golden = 21, 0x9E3779B97F4A7C15
	key := (uint64(under)<<width|uint64(state))<<width | uint64(token)
	if keepsEffects {
		key |= 1 << 63
	}
	entry := &c.entries[key*golden>>(c.shift&63)]
	for rounds := 0; entry.key != key; rounds++ {
		if rounds > len(l.states) { // only an automaton that is traced alone can have a cycle
			return state, Fail
		}
		action = l.Action(state, token)
		if r := l.reduces(action); r != nil && r.length == 1 && (!keepsEffects || r.effect == NoEffect) {
			state = l.after(under, r)
		} else {
			*entry = chainEntry{key, state, action}
		}
	}
	return entry.state, entry.action
}
