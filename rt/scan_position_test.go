package rt

import (
	"math/rand/v2"
	"testing"
)

func TestLineCounterAgreesWithLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var text string
		for range random.IntN(12) {
			text += []string{"a", "bc", "\n", "\r", "\r\n", byteOrderMark}[random.IntN(6)]
		}
		var counter LineCounter
		for range 20 {
			offset := random.IntN(len(text) + 1)
			line, column := counter.Position([]byte(text), offset)
			if wantLine, wantColumn := NewLines(text).Position(offset); line != wantLine || column != wantColumn {
				t.Fatalf("%q: offset %d is at %d:%d, not %d:%d", text, offset, wantLine, wantColumn, line, column)
			}
		}
	}
}
