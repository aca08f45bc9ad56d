package rt

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestPositionsAgreeWithSplitting(t *testing.T) {
	random, lineEnd := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile("\r\n|\r|\n")
	pieces := []string{"a", "é", "😀", "\n", "\r", "\r\n", strings.Repeat("é", 100)}
	for range 100 {
		mark, text := []string{"", "\uFEFF"}[random.IntN(2)], ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		x := NewColumns(mark + text)
		for i := range text + "." {
			if i > 0 && strings.HasPrefix(text[i-1:], "\r\n") {
				continue // it is inside a line end, and has no column
			}
			lines, offset := lineEnd.Split(text[:i], -1), len(mark)+i
			last := lines[len(lines)-1]
			for unit, width := range []int{len(last), len([]rune(last)), len(utf16.Encode([]rune(last)))} {
				line, column := x.Position(offset, unit)
				if line != len(lines) || column != width+1 || x.Offset(line, column, unit) != offset {
					t.Fatalf("%q, %d, unit %d: got %d:%d, and back %d", mark+text, offset, unit, line, column, x.Offset(line, column, unit))
				}
			}
			if line, column := PositionIn([]byte(mark+text), offset); line != len(lines) || column != len(last)+1 {
				t.Fatalf("%q, %d: got %d:%d without an index", mark+text, offset, line, column)
			}
		}
	}
}
