package rt

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestDecodeUndoesEncode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		table := []int32{0, 0, math.MaxInt32, math.MinInt32, -1}[random.IntN(5):]
		for range random.IntN(20) {
			value, step := int32(random.Uint32())>>random.IntN(32), random.Int32N(3)
			for i := range random.Int32N(70) {
				table = append(table, value+i*step)
			}
		}
		text := Encode(table)
		if !strconv.CanBackquote(text) {
			t.Fatalf("%q does not fit in a raw string", text)
		}
		if got := Decode(text[:len(text)/2] + "\r\n" + text[len(text)/2:]); !slices.Equal(got, table) {
			t.Fatalf("%v came back as %v", table, got)
		} else if cap(got) > len(got) {
			t.Fatalf("a table of %d numbers keeps room for %d", len(got), cap(got))
		}
	}
}
