package golex

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	// maxWords bounds the paths that are listed; a pattern such as [a-z]{8} has billions.
	maxWords = 10_000
	// wordLength is the number of bytes that a word is looked up by.
	wordLength = 16
	// byTables is the kind of a word that the fast path must leave alone.
	byTables = math.MinInt32
)

// A vocabulary is the shape that keywords and identifiers give a DFA: a state that loops on a class of bytes,
// and before it a tree of states that all read the whole class and end up in it. Such a token can be
// scanned by the class alone and then looked up, in place of a hard-to-predict jump for each letter.
type vocabulary struct {
	loop   state
	class  byteSet
	firsts byteSet
	folds  bool // bytes that differ only in bit 0x20 lead to the same states
	words  []word
	hash   *wordHash
}

// A word is a path through the tree that does not end as the loop would.
type word struct {
	lo, hi uint64 // its first bytes, padded with zeros
	kind   int32  // below 0 for a soft keyword
}

// findVocabulary returns the vocabulary that takes the most first bytes at entry, or nil.
func (g *generator) findVocabulary(entry state) (best *vocabulary) {
	// The loop is one step from the entry, or two if every first letter starts a keyword.
	tried := map[state]bool{}
	for _, first := range slices.Compact(slices.Clone(g.rows[entry].next[:0x80])) {
		for _, loop := range slices.Compact(append([]state{first}, g.rows[first].next[:0x80]...)) {
			if tried[loop] {
				continue
			}
			tried[loop] = true
			if v := g.vocabularyAt(entry, loop); v != nil && (best == nil || v.firsts.len() > best.firsts.len()) {
				best = v
			}
		}
	}
	return best
}

func (g *generator) vocabularyAt(entry, loop state) *vocabulary {
	if _, plain := g.plainKind(loop); !plain {
		return nil
	}
	v := &vocabulary{loop: loop, class: g.loop(loop)}
	clear(v.class[0x80:]) // that makes the test shorter, and the loop takes over at such a byte
	if _, wide := v.class.stops("x"); !wide || v.class[0] || v.class.len() == 0 {
		return nil
	}
	tree := map[state]bool{loop: true, dead: false} // false while a state is being visited, which rules out cycles
	var inTree func(s state, depth int) bool
	inTree = func(s state, depth int) bool {
		if known, seen := tree[s]; seen || depth > 4*wordLength {
			return known
		}
		tree[s] = false
		for b, to := range g.rows[s].next {
			if v.class[b] && to != loop && !inTree(to, depth+1) {
				return false
			}
		}
		tree[s] = true
		return true
	}
	for b := 1; b < 0x80; b++ {
		v.firsts[b] = inTree(g.rows[entry].next[b], 0)
	}
	v.folds = g.foldsOn(entry, v.firsts)
	for s, member := range tree {
		v.folds = v.folds && (!member || g.foldsOn(s, v.class))
	}
	if v.firsts.len() == 0 || !g.listWords(v, entry) || len(v.words) == 0 {
		return nil
	}
	v.hash = newWordHash(v.words)
	if v.hash == nil {
		return nil
	}
	return v
}

func (g *generator) foldsOn(s state, set byteSet) bool {
	for b, to := range g.rows[s].next {
		if set[b] && set[b^0x20] && to != g.rows[s].next[b^0x20] {
			return false
		}
	}
	return true
}

// listWords fills in v.words, and reports whether they are few enough.
func (g *generator) listWords(v *vocabulary, entry state) bool {
	paths, listed := 0, map[word]bool{}
	var walk func(from state, set *byteSet, text []byte)
	walk = func(from state, set *byteSet, text []byte) {
		for b, to := range g.rows[from].next {
			if !set[b] || to == v.loop || v.folds && b&0x20 == 0 && set[b|0x20] {
				continue
			}
			paths++
			if paths > 8*maxWords {
				return
			}
			if v.folds {
				b |= 0x20
			}
			text := append(text, byte(b))
			if w, differs := g.wordAt(v, to, text); differs && !listed[w] {
				listed[w], v.words = true, append(v.words, w)
			}
			walk(to, &v.class, text)
		}
	}
	walk(entry, &v.firsts, nil)
	return paths <= 8*maxWords && len(v.words) <= maxWords
}

// wordAt returns the entry for the text that leads to s, and whether it needs one.
func (g *generator) wordAt(v *vocabulary, s state, text []byte) (w word, differs bool) {
	sameExits := true
	for b, to := range g.rows[s].next {
		sameExits = sameExits && (v.class[b] || to == g.rows[v.loop].next[b])
	}
	var padded [wordLength]byte
	copy(padded[:], text)
	w = word{binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:]), byTables}
	kind, plain := g.plainKind(s)
	identifier, _ := g.plainKind(v.loop)
	if sameExits && len(text) < wordLength {
		if keyword, isSoft := g.softKeyword(s, identifier); isSoft {
			w.kind = -keyword
		} else if plain {
			w.kind = kind
		}
	}
	return w, !sameExits || !plain || kind != identifier
}
