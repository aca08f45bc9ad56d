package arena

import (
	"slices"
	"testing"
)

func TestSlicesDoNotOverlap(t *testing.T) {
	var a Arena[int]
	var kept [][]int
	for n := range 300 {
		kept = append(kept, a.Clone(slices.Repeat([]int{n}, n)))
	}
	for _, values := range kept {
		_ = append(values, -1)
	}
	for n, values := range kept {
		if !slices.Equal(values, slices.Repeat([]int{n}, n)) {
			t.Fatalf("slice %d holds %v", n, values)
		}
	}
}

func TestManyValuesTakeFewAllocations(t *testing.T) {
	allocations := testing.AllocsPerRun(1, func() {
		var a Arena[int]
		for i := range 10_000 {
			if *a.New(i) != i {
				t.Fatalf("the value %d is lost", i)
			}
		}
	})
	if allocations > 20 {
		t.Errorf("got %v", allocations)
	}
}
