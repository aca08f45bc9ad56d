package bitset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, size int) (Matrix, [][]bool) {
	m, model := NewMatrix(rows, size), make([][]bool, rows)
	for i := range model {
		model[i] = make([]bool, size)
		for range random.IntN(size + 1) {
			n, in := random.IntN(size), random.IntN(4) > 0
			model[i][n] = in
			if in {
				m.Row(i).Add(n)
			} else {
				m.Row(i).Remove(n)
			}
		}
	}
	return m, model
}

func members(size int, has func(n int) bool) (all []int) {
	for n := range size {
		if has(n) {
			all = append(all, n)
		}
	}
	return all
}

func TestOperationsAgainstBooleans(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := range 200 {
		m, model := randomMatrix(random, 2, size)
		a, b := model[0], model[1]
		check := func(name string, operation func(Set, Set), has func(n int) bool) Set {
			got, want := m.Row(0).Clone(), members(size, has)
			operation(got, m.Row(1))
			if !slices.Equal(slices.Collect(got.All()), want) || !slices.Equal(members(size+100, got.Has), want) ||
				got.Len() != len(want) || got.IsEmpty() != (want == nil) {
				t.Fatalf("size %d: %s gives %x, want %v", size, name, got, want)
			}
			if least, ok := got.Min(); ok != (want != nil) || ok && least != want[0] {
				t.Fatalf("size %d: the least of %v is given as %d", size, want, least)
			}
			return got
		}
		check("Union", Set.Union, func(n int) bool { return a[n] || b[n] })
		check("Subtract", Set.Subtract, func(n int) bool { return a[n] && !b[n] })
		common := check("Intersect", Set.Intersect, func(n int) bool { return a[n] && b[n] })
		if m.Row(0).Overlaps(m.Row(1)) == common.IsEmpty() {
			t.Fatalf("size %d: Overlaps is wrong", size)
		}
	}
}

func TestTranspose(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sizes := []int{0, 1, 63, 64, 65, 200}
	for _, rows := range sizes {
		for _, size := range sizes {
			m, model := randomMatrix(random, rows+1, size)
			transposed := m.Top(rows).Transpose(size)
			for j := range size {
				if want := members(rows, func(i int) bool { return model[i][j] }); !slices.Equal(slices.Collect(transposed.Row(j).All()), want) {
					t.Fatalf("%d by %d: row %d is %x, want %v", rows, size, j, transposed.Row(j), want)
				}
			}
		}
	}
}
