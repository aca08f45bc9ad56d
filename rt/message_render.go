package rt

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Carets returns the line of a source on which a span starts, and under it a line with carets at the span.
// Of a long line it shows only the part around the span's start. A span outside the source counts as its nearest end.
func Carets(src []byte, span Span) (line, carets string) {
	const around = 60 // bytes
	start := max(firstLineStart(src), min(span.Start, len(src)))
	from := max(firstLineStart(src), bytes.LastIndexAny(src[:start], "\r\n")+1)
	if start < len(src) && from == start && start > 0 && !endsLine(src, start-1) && src[start-1] == '\r' {
		return Carets(src, Span{start - 1, start - 1}) // it lies inside a CRLF
	}
	before, after := src[from:start], src[start:]
	if end := slices.IndexFunc(after, isLineEnd); end >= 0 {
		after = after[:end]
	}
	head, tail := "", ""
	if len(before) > around {
		head, before = "...", before[characterStart(before, len(before)-around):]
	}
	if len(after) > around {
		after, tail = after[:characterStart(after, around)], "..."
	}
	head += printable(before)
	for _, c := range head {
		if c == '\t' {
			carets += "\t"
		} else {
			carets += strings.Repeat(" ", cells(c))
		}
	}
	width := 0
	for _, c := range printable(after[:min(len(after), max(start, span.End)-start)]) {
		width += cells(c)
	}
	return head + printable(after) + tail, carets + strings.Repeat("^", max(1, width))
}

// printable replaces what a terminal would act on.
func printable(text []byte) string {
	return strings.Map(func(c rune) rune {
		if c != '\t' && (unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c)) {
			return '?'
		}
		return c
	}, string(text))
}

// characterStart returns the start of the UTF-8 character that has the byte at an offset.
func characterStart(text []byte, offset int) int {
	for first := max(0, offset-utf8.UTFMax+1); offset > first && !utf8.RuneStart(text[offset]); {
		offset--
	}
	return offset
}

// cells returns how many columns a character takes in a terminal.
func cells(c rune) int {
	if unicode.In(c, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	// A character is wide if an odd number of the bounds are at or below it.
	bounds, _ := slices.BinarySearch(wideBounds, c+1)
	return 1 + bounds%2
}

// wideBounds has the start and the end of each range of characters that Unicode's East Asian Width calls wide or full.
var wideBounds = []rune{
	0x1100, 0x1160, 0x231a, 0x231c, 0x2329, 0x232b, 0x23e9, 0x23ed, 0x23f0, 0x23f1, 0x23f3, 0x23f4, 0x25fd, 0x25ff, 0x2614, 0x2616, 0x2648,
	0x2654, 0x267f, 0x2680, 0x2693, 0x2694, 0x26a1, 0x26a2, 0x26aa, 0x26ac, 0x26bd, 0x26bf, 0x26c4, 0x26c6, 0x26ce, 0x26cf, 0x26d4, 0x26d5,
	0x26ea, 0x26eb, 0x26f2, 0x26f4, 0x26f5, 0x26f6, 0x26fa, 0x26fb, 0x26fd, 0x26fe, 0x2705, 0x2706, 0x270a, 0x270c, 0x2728, 0x2729, 0x274c,
	0x274d, 0x274e, 0x274f, 0x2753, 0x2756, 0x2757, 0x2758, 0x2795, 0x2798, 0x27b0, 0x27b1, 0x27bf, 0x27c0, 0x2b1b, 0x2b1d, 0x2b50, 0x2b51,
	0x2b55, 0x2b56, 0x2e80, 0x303f, 0x3041, 0x3248, 0x3250, 0x4dc0, 0x4e00, 0xa4c7, 0xa960, 0xa97d, 0xac00, 0xd7a4, 0xf900, 0xfb00, 0xfe10,
	0xfe6c, 0xff01, 0xff61, 0xffe0, 0xffe7, 0x16fe0, 0x1b2fc, 0x1f004, 0x1f005, 0x1f0cf, 0x1f0d0, 0x1f18e, 0x1f18f, 0x1f191, 0x1f19b, 0x1f200,
	0x1f321, 0x1f32d, 0x1f336, 0x1f337, 0x1f37d, 0x1f37e, 0x1f394, 0x1f3a0, 0x1f3cb, 0x1f3cf, 0x1f3d4, 0x1f3e0, 0x1f3f1, 0x1f3f4, 0x1f3f5,
	0x1f3f8, 0x1f43f, 0x1f440, 0x1f441, 0x1f442, 0x1f4fd, 0x1f4ff, 0x1f53e, 0x1f54b, 0x1f54f, 0x1f550, 0x1f568, 0x1f57a, 0x1f57b, 0x1f595,
	0x1f597, 0x1f5a4, 0x1f5a5, 0x1f5fb, 0x1f650, 0x1f680, 0x1f6c6, 0x1f6cc, 0x1f6cd, 0x1f6d0, 0x1f6d3, 0x1f6d5, 0x1f6e0, 0x1f6eb, 0x1f6ed,
	0x1f6f4, 0x1f6fd, 0x1f7e0, 0x1f7f1, 0x1f90c, 0x1f93b, 0x1f93c, 0x1f946, 0x1f947, 0x1fa00, 0x1fa70, 0x1faf9, 0x20000, 0x40000,
}
