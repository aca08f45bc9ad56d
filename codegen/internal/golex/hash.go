package golex

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// A wordHash is a perfect hash by displacement. The top bits of a product pick a
// slot, and the next ones a bucket, whose shift moves all its words to free slots.
type wordHash struct {
	multiplier           uint64
	slotBits, bucketBits int
	shifts               []int32
	slots                []word
}

func (h *wordHash) split(w word) (slot, bucket int) {
	product := (w.lo + w.hi*h.multiplier) * h.multiplier
	return int(product >> (64 - h.slotBits)), int(product>>(64-h.slotBits-h.bucketBits)) & (1<<h.bucketBits - 1)
}

// newWordHash tries a fixed series of multipliers, with more room after each few failures.
// It returns nil if none works.
func newWordHash(words []word) *wordHash {
	h := &wordHash{slotBits: 1}
	for 1<<h.slotBits < len(words)*5/4 {
		h.slotBits++
	}
	// A few words soon fit with no buckets, which saves a load for each identifier.
	tries := 100
	if len(words) > 64 {
		h.bucketBits, tries = h.slotBits-1, 50
	}
	for series := rand.NewPCG(1, 2); h.slotBits <= 16; h.slotBits++ {
		for range tries {
			h.multiplier = series.Uint64() | 1
			if h.place(words) {
				return h
			}
		}
	}
	return nil
}

func (h *wordHash) place(words []word) bool {
	// No shift can part two words that have the same slot and bucket.
	homes := map[int]bool{}
	for _, w := range words {
		slot, bucket := h.split(w)
		home := slot<<h.bucketBits | bucket
		if homes[home] {
			return false
		}
		homes[home] = true
	}
	buckets := make([][]word, 1<<h.bucketBits)
	for _, w := range words {
		_, bucket := h.split(w)
		buckets[bucket] = append(buckets[bucket], w)
	}
	h.slots, h.shifts = make([]word, 1<<h.slotBits), make([]int32, len(buckets))
	slices.SortStableFunc(buckets, func(a, b []word) int { return cmp.Compare(len(b), len(a)) })
	for _, bucket := range buckets {
		shift := 0
		taken := func(w word) bool {
			slot, _ := h.split(w)
			return h.slots[slot^shift].lo != 0
		}
		for slices.ContainsFunc(bucket, taken) {
			shift++
			if shift == len(h.slots) {
				return false
			}
		}
		for _, w := range bucket {
			slot, number := h.split(w)
			h.slots[slot^shift], h.shifts[number] = w, int32(shift)
		}
	}
	return true
}

// wordTables writes the tables of a mode's vocabulary, and returns
// the expression for the slot of a word whose product is in h.
func (g *generator) wordTables(mode int, h *wordHash) (slot string) {
	items := make([]string, len(h.slots))
	for i, w := range h.slots {
		items[i] = "{}"
		if w.lo != 0 {
			items[i] = fmt.Sprintf("{%#x, %#x, %d}", w.lo, w.hi, w.kind)
		}
	}
	// scanWords is a perfect hash table of the keywords, each as its first 16 bytes.
	g.list(fmt.Sprint("api.scanWords", mode), "struct {\n\tlo, hi uint64\n\tkind   rt.LexemeKind\n}", items)
	slot = fmt.Sprintf("h>>%d", 64-h.slotBits)
	if h.bucketBits == 0 {
		return slot
	}
	// scanShifts moves each bucket of keywords to free slots.
	g.table(fmt.Sprint("api.scanShifts", mode), h.shifts)
	return fmt.Sprintf("(%s^uint64(api.scanShifts%d[h>>%d&%d]))&%d", slot, mode, 64-h.slotBits-h.bucketBits, len(h.shifts)-1, len(h.slots)-1)
}
