package rt

import (
	"math"
	"testing"
	"unicode"

	"golang.org/x/text/width"
)

func TestCarets(t *testing.T) {
	for _, c := range []struct {
		src          string
		span         Span
		line, carets string
	}{
		{"a\n\tb cd\r\ne", Span{5, 7}, "\tb cd", "\t  ^^"},
		{"名前 = 値", Span{9, 12}, "名前 = 値", "       ^^"},
		{"e\u0301 e\u0301", Span{4, 7}, "e\u0301 e\u0301", "  ^"},
		{"\uFEFFa", Span{0, 4}, "a", "^"},
		{"a\r\nb", Span{2, 2}, "a", " ^"},
		{"a\u202Eb\x1b", Span{4, 99}, "a?b?", "  ^^"},
		{"ab", Span{7, -3}, "ab", "  ^"},
		{"ab", Span{math.MinInt, math.MaxInt}, "ab", "^^"},
		{"", Span{}, "", "^"},
	} {
		if line, carets := Carets([]byte(c.src), c.span); line != c.line || carets != c.carets {
			t.Errorf("%q at %v: got %q and %q", c.src, c.span, line, carets)
		}
	}
}

func TestCellsFollowUnicode(t *testing.T) {
	for c := range rune(unicode.MaxRune) {
		kind := width.LookupRune(c).Kind()
		isWide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth
		if unicode.IsGraphic(c) && !unicode.In(c, unicode.Mn, unicode.Me) && isWide != (cells(c) == 2) {
			t.Fatalf("%U takes %d cells", c, cells(c))
		}
	}
}
