package rt

// A LineCounter gives the positions that [Lines] does, with no index: it counts on, or back, from its last answer.
// The zero value is at the start of any text.
type LineCounter struct{ offset, lineStart, lineEnds int }

// Position returns the line and the byte column of an offset, both from 1. Every call must be for the same text.
func (c *LineCounter) Position(text []byte, offset int) (line, column int) {
	if offset < c.lineStart {
		for c.offset = c.lineStart; c.offset > offset; c.offset-- {
			if endsLine(text, c.offset-1) {
				c.lineEnds--
			}
		}
		for c.lineStart = offset; c.lineStart > 0 && !endsLine(text, c.lineStart-1); {
			c.lineStart--
		}
	}
	for i := c.offset; i < offset; i++ {
		if text[i] <= '\r' && endsLine(text, i) {
			c.lineEnds, c.lineStart = c.lineEnds+1, i+1
		}
	}
	c.offset = max(c.offset, offset)
	return c.lineEnds + 1, max(0, offset-max(c.lineStart, firstLineStart(text))) + 1
}
