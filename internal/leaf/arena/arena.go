// Package arena hands out many small values from few allocations. They are freed together, when none is in use.
package arena

// NextChunk returns the length of the chunk to allocate after one of a given length.
// It keeps allocations small for a small input, and few for a large one.
func NextChunk(last int) int { return min(max(2*last, 16), 1024) }

// An Arena is a store of values. The zero Arena is ready for use.
type Arena[T any] struct {
	free  []T
	chunk int
}

// Make returns n zero values. Appending to them moves them out of the arena.
func (a *Arena[T]) Make(n int) []T {
	if n > len(a.free) {
		a.chunk = NextChunk(a.chunk)
		if n > a.chunk/8 { // starting a chunk would waste the rest of the last one
			return make([]T, n)
		}
		a.free = make([]T, a.chunk)
	}
	made := a.free[:n:n]
	a.free = a.free[n:]
	return made
}

// New returns a pointer to a copy of value.
func (a *Arena[T]) New(value T) *T {
	kept := &a.Make(1)[0]
	*kept = value
	return kept
}

// Clone returns a copy of values, or nil if there are none.
func (a *Arena[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	kept := a.Make(len(values))
	copy(kept, values)
	return kept
}
