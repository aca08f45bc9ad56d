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
