// Package scan finds the tokens that the linker's three languages have in common.
package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Cursor is a position in a text.
type Cursor struct {
	Text   string
	Offset int
}

// Rest returns the text that is still to be scanned.
func (c *Cursor) Rest() string { return c.Text[c.Offset:] }

// SkipBlanks moves past white space and comments, but not past a comment that is never closed.
func (c *Cursor) SkipBlanks() {
	for c.Offset < len(c.Text) {
		switch rest := c.Rest(); {
		case rest[0] == ' ' || '\t' <= rest[0] && rest[0] <= '\r':
			c.Offset++
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			c.Offset += len(line)
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				return
			}
			c.Offset += len("/*") + length + len("*/")
		default:
			r, size := utf8.DecodeRuneInString(rest)
			if !unicode.IsSpace(r) {
				return
			}
			c.Offset += size
		}
	}
}

// Word moves past a run of the characters that names and numbers are made of, and returns it.
func (c *Cursor) Word() string {
	rest, n := c.Rest(), 0
	for n < len(rest) {
		if b := rest[n]; 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || b == '-' || '0' <= b && b <= '9' || b == '.' || b == '$' {
			n++
		} else if r, size := utf8.DecodeRuneInString(rest[n:]); size > 1 && !unicode.IsSpace(r) {
			n += size
		} else {
			break
		}
	}
	c.Offset += n
	return rest[:n]
}

// IsName reports whether a word is a name, which starts with neither a digit nor a dash.
func IsName(word string) bool {
	return word != "" && word[0] != '-' && (word[0] < '0' || word[0] > '9')
}

// A Quoting is a set of ways in which quoted text may be written.
type Quoting uint8

// The ways of quoting.
const (
	Escapes   Quoting = 1 << iota // a backslash takes the next character with it
	Multiline                     // the text may go on past the end of a line
)

// Quoted moves past the quoted text at the cursor, and reports whether its quote was closed.
func (c *Cursor) Quoted(how Quoting) (closed bool) {
	quote, escaped := c.Text[c.Offset], false
	for c.Offset++; c.Offset < len(c.Text); c.Offset++ {
		switch b := c.Text[c.Offset]; {
		case b == '\n' && how&Multiline == 0:
			return false
		case b == quote && !escaped:
			c.Offset++
			return true
		default:
			escaped = b == '\\' && !escaped && how&Escapes != 0
		}
	}
	return false
}

// Stray moves past what starts no token: a comment that is never closed, or one byte.
func (c *Cursor) Stray() {
	if strings.HasPrefix(c.Rest(), "/*") {
		c.Offset = len(c.Text)
	} else {
		c.Offset++
	}
}

// A Keyword is a reserved word and its kind of token.
type Keyword struct {
	Text string
	Kind int
}

// Lookup returns the kind of the keyword that word spells in any letter case, or else otherwise.
func Lookup(word string, keywords []Keyword, otherwise int) int {
	for _, keyword := range keywords {
		if len(word) == len(keyword.Text) && strings.EqualFold(word, keyword.Text) {
			return keyword.Kind
		}
	}
	return otherwise
}
