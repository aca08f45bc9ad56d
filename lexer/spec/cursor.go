package spec

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
)

// A cursor is a position in a spec. After a fault it stays at the end of the line,
// so that the loops above it end and the line gets one error.
type cursor struct {
	file   *diag.File
	diags  *diag.List
	pos    int
	failed bool
	gaps   []gap // for Format
}

// peek returns the next byte; the file ends as if with a newline.
func (c *cursor) peek() byte {
	if c.atEnd() {
		return '\n'
	}
	return c.file.Text[c.pos]
}

func (c *cursor) atEnd() bool             { return c.pos >= len(c.file.Text) }
func (c *cursor) atLineEnd() bool         { return c.peek() == '\n' }
func (c *cursor) atBlank() bool           { return c.atEnd() || blankWidth(c.rest()) > 0 }
func (c *cursor) rest() string            { return c.file.Text[c.pos:] }
func (c *cursor) at(text string) bool     { return strings.HasPrefix(c.rest(), text) }
func (c *cursor) since(pos int) diag.Span { return c.file.Span(pos, c.pos) }

func (c *cursor) accept(text string) bool {
	ok := c.at(text)
	if ok {
		c.pos += len(text)
	}
	return ok
}

// take consumes the characters of this line that satisfy ok.
func (c *cursor) take(ok func(rune) bool) string {
	start := c.pos
	for !c.atLineEnd() {
		r, size := utf8.DecodeRuneInString(c.rest())
		if !ok(r) {
			break
		}
		c.pos += size
	}
	return c.file.Text[start:c.pos]
}

// name consumes an identifier, which may also hold the characters of extra after its first.
func (c *cursor) name(extra string) string {
	if r, _ := utf8.DecodeRuneInString(c.rest()); r != '_' && !unicode.IsLetter(r) {
		return ""
	}
	return c.take(func(r rune) bool {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(extra, r)
	})
}

func (c *cursor) word() string {
	return c.take(func(r rune) bool { return !unicode.IsSpace(r) })
}

func (c *cursor) skipLine() { c.take(func(rune) bool { return true }) }

// skipBlanks passes blanks and comments, up to the end of the line on which they end.
func (c *cursor) skipBlanks() {
	for start := c.pos; !c.atLineEnd(); start = c.pos {
		switch {
		case c.atBlank():
			c.take(unicode.IsSpace)
		case c.accept("//"):
			c.skipLine()
		case c.accept("/*"):
			if !c.skipPast("*/") {
				c.diags.Errorf(c.file.Span(start, start+2), "syntax-error", "this comment has no closing */")
				c.failed = true
			}
		default:
			return
		}
		c.gaps = append(c.gaps, gap{start, c.pos, c.file.Text[start] == '/'})
	}
}

// skipPast moves behind the next end mark, or else to the end of the file.
func (c *cursor) skipPast(end string) (found bool) {
	_, after, found := strings.Cut(c.rest(), end)
	c.pos = len(c.file.Text) - len(after)
	return found
}

// errorf reports the first fault of a line, at the text since start.
func (c *cursor) errorf(start int, code diag.Code, format string, args ...any) *diag.Diagnostic {
	return c.errorAt(c.since(start), code, format, args...)
}

func (c *cursor) errorAt(at diag.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := &diag.Diagnostic{}
	if !c.failed {
		d = c.diags.Errorf(at, code, format, args...)
	}
	c.giveUp()
	return d
}

func (c *cursor) giveUp() {
	c.failed = true
	c.skipLine()
}

// blankWidth returns the bytes of the white space character that starts text, or 0.
// A non-breaking space is one, or it would join a pattern unseen.
func blankWidth(text string) int {
	if r, width := utf8.DecodeRuneInString(text); unicode.IsSpace(r) {
		return width
	}
	return 0
}

// refuseCurlyQuote reports one where a word processor has more likely put it than the author.
func (c *cursor) refuseCurlyQuote() {
	if r, width := utf8.DecodeRuneInString(c.rest()); strings.ContainsRune("‘’“”", r) {
		c.pos += width
		c.errorf(c.pos-width, "syntax-error", "unexpected curly quote %c", r).
			Fixf(`write a straight quote, ' or "; to mean this character, write "%c"`, r)
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
