package table

import (
	"fmt"
	"math/bits"
	"slices"
)

// A Packed table lays sparse rows over one another, each at an offset where its entries
// fall into the gaps of the others (Tarjan and Yao, 1979). Row r has a value under key k
// if Keys[Base[r]+k] == k, and it is Values[Base[r]+k]. Only equal rows share a base,
// and a nil row has base 0.
type Packed struct {
	Base, Keys, Values []int32
}

// Pack packs rows whose keys are below width. Any such key may be looked up in any row.
func Pack(rows []*Row, width int) Packed {
	bases := map[*Row]int{nil: 0}
	var distinct []*Row
	for _, r := range rows {
		if _, seen := bases[r]; !seen {
			bases[r] = 0
			distinct = append(distinct, r)
		}
	}
	slices.SortStableFunc(distinct, func(a, b *Row) int { return len(b.Entries) - len(a.Entries) })

	var space layout
	space.bases.take(0)
	from, highest := 0, 0
	for i, r := range distinct {
		// Rows of about one size fail in the same places, so the search starts over only for a smaller class.
		if i > 0 && sizeClass(r) < sizeClass(distinct[i-1]) {
			from = 0
		}
		from = space.place(r, from)
		bases[r], highest = from, max(highest, from)
	}

	p := Packed{Base: make([]int32, len(rows)), Keys: slices.Repeat([]int32{int32(width)}, highest+width), Values: make([]int32, highest+width)}
	for i, r := range rows {
		p.Base[i] = int32(bases[r])
	}
	for _, r := range distinct {
		keys, values := p.Keys[bases[r]:], p.Values[bases[r]:]
		for _, e := range r.Entries {
			keys[e.Key], values[e.Key] = e.Key, e.Value
		}
	}
	return p
}

// Refill returns Values for other rows that have the same keys, and are equal wherever the packed ones are.
func (p Packed) Refill(rows []*Row) []int32 {
	values := make([]int32, len(p.Values))
	for i, r := range rows {
		for j := 0; r != nil && j < len(r.Entries); j++ {
			values[p.Base[i]+r.Entries[j].Key] = r.Entries[j].Value
		}
	}
	return values
}

func sizeClass(r *Row) int { return bits.Len(uint(len(r.Entries) * len(r.Entries))) }

// A layout records which cells and which bases are in use.
type layout struct{ cells, bases occupancy }

// place takes the first base at or after from where r fits. It tests 64 bases at a time.
func (l *layout) place(r *Row, from int) int {
	for ; ; from += 64 {
		blocked := l.bases.window(from)
		for _, e := range r.Entries {
			blocked |= l.cells.window(from + int(e.Key))
			if ^blocked == 0 {
				break
			}
		}
		if ^blocked == 0 {
			continue
		}
		base := from + bits.TrailingZeros64(^blocked)
		l.bases.take(base)
		for _, e := range r.Entries {
			l.cells.take(base + int(e.Key))
		}
		return base
	}
}

// An occupancy is a bit set that grows.
type occupancy []uint64

func (o *occupancy) take(i int) {
	for len(*o) < i/64+2 {
		*o = append(*o, 0)
	}
	(*o)[i/64] |= 1 << (i % 64)
}

// window returns the 64 bits from i on.
func (o occupancy) window(i int) uint64 {
	word, shift := i/64, uint(i%64)
	if word+1 >= len(o) {
		return 0 // take keeps the last word empty
	}
	return o[word]>>shift | o[word+1]<<(64-shift)
}

// offsets remembers where lists start in a table that holds them end to end.
type offsets map[string]int32

// store returns the offset of a list in the table, and appends the list if it is new.
func (o offsets) store(table *[]int32, list []int32) int32 {
	key := fmt.Sprint(list)
	if _, seen := o[key]; !seen {
		o[key], *table = int32(len(*table)), append(*table, list...)
	}
	return o[key]
}
