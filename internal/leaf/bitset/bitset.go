// Package bitset provides fixed-size sets of small integers, and matrices of them in one allocation.
package bitset

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// A Set holds the integer n as bit n%64 of word n/64. Operands of one operation have the same size.
type Set []uint64

// New returns an empty set that can hold 0 to size-1.
func New(size int) Set { return make(Set, (size+63)/64) }

// Add puts n in s.
func (s Set) Add(n int) { s[n>>6] |= 1 << (n & 63) }

// Remove takes n out of s.
func (s Set) Remove(n int) { s[n>>6] &^= 1 << (n & 63) }

// Has reports whether n is in s. A nil set is empty.
func (s Set) Has(n int) bool { return n>>6 < len(s) && s[n>>6]&(1<<(n&63)) != 0 }

// Union adds the members of other to s.
func (s Set) Union(other Set) {
	s = s[:len(other)]
	for i, word := range other {
		s[i] |= word
	}
}

// Intersect keeps in s only the members of other.
func (s Set) Intersect(other Set) {
	for i, word := range other {
		s[i] &= word
	}
}

// Subtract takes the members of other out of s.
func (s Set) Subtract(other Set) {
	for i, word := range other {
		s[i] &^= word
	}
}

// Overlaps reports whether s and other have a member in common.
func (s Set) Overlaps(other Set) bool {
	for i, word := range other {
		if s[i]&word != 0 {
			return true
		}
	}
	return false
}

// Len returns the number of members.
func (s Set) Len() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// IsEmpty reports whether s has no members.
func (s Set) IsEmpty() bool {
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

// Min returns the least member, and reports whether there is one.
func (s Set) Min() (n int, ok bool) {
	for n := range s.All() {
		return n, true
	}
	return 0, false
}

// Clone returns a copy of s.
func (s Set) Clone() Set { return slices.Clone(s) }

// AppendBytes appends s to b, with n as bit n%8 of byte n/8.
func (s Set) AppendBytes(b []byte) []byte {
	for _, word := range s {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return b
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A Matrix is a list of sets of one size.
type Matrix struct {
	words []uint64
	width int // words in a row
	rows  int
}

// NewMatrix returns rows empty sets that can each hold 0 to size-1.
func NewMatrix(rows, size int) Matrix {
	width := (size + 63) / 64
	return Matrix{words: make([]uint64, rows*width), width: width, rows: rows}
}

// Row returns set i, which shares its memory with m.
func (m Matrix) Row(i int) Set {
	return m.words[i*m.width : (i+1)*m.width : (i+1)*m.width]
}

// Transpose returns the matrix whose row j holds i when row i of m holds j, for j below size.
func (m Matrix) Transpose(size int) Matrix {
	t := NewMatrix(size, m.rows)
	for top := 0; top < m.rows; top += 64 {
		for column := range m.width {
			var block [64]uint64
			for i := range min(64, m.rows-top) {
				block[i] = m.words[(top+i)*m.width+column]
			}
			transposeBlock(&block)
			for j := range min(64, size-column*64) {
				t.words[(column*64+j)*t.width+top/64] = block[j]
			}
		}
	}
	return t
}

// transposeBlock swaps the off-diagonal quarters of a square of bits, then theirs, and so on.
func transposeBlock(block *[64]uint64) {
	for half, mask := 32, uint64(1<<32-1); half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := 0; i < 64; i = (i + half + 1) &^ half {
			differing := (block[i]>>half ^ block[i+half]) & mask
			block[i] ^= differing << half
			block[i+half] ^= differing
		}
	}
}

// Top returns the first rows of m, which share its memory.
func (m Matrix) Top(rows int) Matrix {
	return Matrix{words: m.words[:rows*m.width], width: m.width, rows: rows}
}
