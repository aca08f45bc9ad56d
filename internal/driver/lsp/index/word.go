package index

import (
	"go/token"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/lsp/workspace"
)

// A Word is a piece of text of one class. The parsers keep no comments or directives, and
// give up on some half-typed text, so words are cut by their looks alone.
type Word struct {
	diag.Span
	Class   Class
	Mention *Mention // if it is one
	InCode  bool
}

// A Class says what a word looks like.
type Class uint8

// The classes.
const (
	Name Class = iota
	Keyword
	Operator
	Comment
	Quoted
	Number
	Regexp
	Type  // between < and >
	Value // $$, $1 or @1
)

// Words cuts a file into words. Blanks and plain punctuation are left out.
func (x *Index) Words(f *workspace.File) []Word {
	c := &cutter{File: f, mentions: map[int]*Mention{}}
	for _, m := range x.mentions[f.File] {
		if m.Role != Points {
			c.mentions[m.Span.Start] = m
		}
	}
	codeEnds := map[int]int{}
	for _, block := range x.Code(f.File) {
		codeEnds[block.Start] = block.End
	}
	for c.at < len(f.Text) {
		if end := codeEnds[c.at]; end > c.at {
			for c.inCode = true; c.at < end; {
				c.next(f.Text[c.at:end])
			}
			c.inCode = false
		} else if f.Kind != workspace.TokenSpec || !c.takePattern() {
			c.next(f.Text[c.at:])
		}
	}
	return c.words
}

// A cutter is the state of cutting one file.
type cutter struct {
	*workspace.File
	mentions map[int]*Mention // by their starts
	words    []Word
	at       int

	inCode     bool
	inRules    bool // of a token spec
	hasPattern int  // the start of the last line of a token spec that had its pattern, plus 1
}

func (c *cutter) take(class Class, length int) {
	c.words = append(c.words, Word{c.Span(c.at, c.at+length), class, c.mentions[c.at], c.inCode})
	c.at += length
}

// takeAround takes some text, in which the names are words of their own.
func (c *cutter) takeAround(class Class, length int) {
	for end := c.at + length; c.at < end; {
		if m := c.mentions[c.at]; m != nil {
			c.take(Name, m.Span.End-c.at)
			continue
		}
		n := 1
		for c.at+n < end && c.mentions[c.at+n] == nil {
			n++
		}
		c.take(class, n)
	}
}

// next takes the word that some text starts with, or passes a byte.
func (c *cutter) next(text string) {
	letters := lengthOf(text, IsLetter)
	switch m, first := c.mentions[c.at], text[0]; {
	case strings.HasPrefix(text, "//"):
		c.take(Comment, lineLength(text))
	case strings.HasPrefix(text, "/*"):
		c.take(Comment, len("/*")+lengthThrough(text[len("/*"):], "*/"))
	case first == '"' || first == '\'':
		c.take(Quoted, quotedLength(text))
	case c.Kind == workspace.TokenSpec && strings.HasPrefix(text, "until("):
		c.take(Keyword, letters)
		c.at++
		closer := c.Text[c.at:]
		c.takeAround(Regexp, len(strings.TrimSuffix(closer[:patternLength(closer)], ")")))
	case m != nil && first != '%' && first != '$':
		c.take(Name, m.Span.End-c.at)
	case '0' <= first && first <= '9':
		c.take(Number, letters)
	case c.inCode:
		c.nextInCode(text, letters)
	case strings.HasPrefix(text, "%%") || strings.HasPrefix(text, "%{") || strings.HasPrefix(text, "%}"):
		c.inRules = true
		c.take(Keyword, len("%%"))
	case first == '%' || first == '$':
		c.take(Keyword, 1+lengthOf(text[1:], isInLongName))
	case letters > 0 && c.Kind == workspace.Grammar:
		c.take(Name, lengthOf(text, isInLongName))
	case letters > 0: // the other languages have no names but those that are indexed
		c.take(Keyword, lengthOf(text, isInLongName))
	case first == '<' && c.Kind == workspace.Grammar:
		c.at++
		c.takeAround(Type, tagLength(text[1:]))
		if strings.HasPrefix(c.Text[c.at:], ">") {
			c.at++
		}
	case strings.HasPrefix(text, "->"):
		c.take(Operator, len("->"))
	case c.Kind == workspace.Grammar && strings.IndexByte(":|?*+&!~>", first) >= 0:
		c.take(Operator, 1)
	default:
		c.at++
	}
}

func (c *cutter) nextInCode(text string, letters int) {
	switch first := text[0]; {
	case first == '`':
		c.take(Quoted, 1+lengthThrough(text[1:], "`"))
	case strings.HasPrefix(text, "$$") || strings.HasPrefix(text, "@$"):
		c.take(Value, len("$$"))
	case first == '$' || first == '@':
		c.take(Value, 1+lengthOf(text[1:], unicode.IsDigit))
	case token.IsKeyword(text[:letters]):
		c.take(Keyword, letters)
	default:
		c.at += max(1, letters)
	}
}

// takePattern takes the pattern of a token spec's line, if that comes next. It follows a rule's modes, or a definition's name.
func (c *cutter) takePattern() bool {
	text, lineStart := c.Text[c.at:], strings.LastIndexByte(c.Text[:c.at], '\n')+1
	before := strings.TrimSpace(c.Text[lineStart:c.at])
	if c.hasPattern > lineStart || unicode.IsSpace(rune(text[0])) || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "//") {
		return false
	}
	switch last := len(c.words) - 1; {
	case !c.inRules:
		if last < 0 || c.words[last].Start < lineStart || c.words[last].Mention == nil || c.words[last].Mention.Symbol.Kind != Pattern {
			return false
		}
	case strings.HasPrefix(text, "<<EOF>>"):
		c.hasPattern = lineStart + 1
		c.take(Keyword, len("<<EOF>>"))
		return true
	case strings.HasPrefix(text, "%%"), before == "" && text[0] == '<', strings.HasPrefix(before, "<") && !strings.Contains(before, ">"):
		return false
	}
	c.hasPattern = lineStart + 1
	c.takeAround(Regexp, patternLength(text))
	return true
}

func isInLongName(r rune) bool { return IsLetter(r) || r == '-' || r == '.' }

func lengthOf(text string, isIn func(rune) bool) int {
	n := len(text) - len(strings.TrimLeftFunc(text, isIn))
	if strings.HasPrefix(text[max(0, n-1):], "->") {
		return max(0, n-1)
	}
	return n
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// lengthThrough returns that of a text up to and with some end, or else all of it.
func lengthThrough(text, end string) int {
	_, after, _ := strings.Cut(text, end)
	return len(text) - len(after)
}

// quotedLength returns that of a string, which a line end closes too.
func quotedLength(text string) int {
	for n := 1; n < len(text); n++ {
		switch text[n] {
		case '\n':
			return n
		case text[0]:
			return n + 1
		case '\\':
			if !strings.HasPrefix(text[n+1:], "\n") {
				n++
			}
		}
	}
	return len(text)
}

// tagLength returns that of a type up to its >. One that has none yet is a name.
func tagLength(text string) int {
	depth := 0
	for n, r := range text[:lineLength(text)] {
		switch {
		case r == '<' && !strings.HasPrefix(text[n:], "<-"):
			depth++
		case r == '>' && depth == 0:
			return n
		case r == '>':
			depth--
		}
	}
	return lengthOf(text, IsLetter)
}

// patternLength returns that of a text up to a blank outside quotes and classes.
func patternLength(text string) (n int) {
	text = text[:lineLength(text)]
	for inClass := false; n < len(text) && (inClass || text[n] != ' ' && text[n] != '\t'); {
		switch rest := text[n:]; {
		case rest[0] == '\\':
			n += 2
		case inClass && strings.HasPrefix(rest, "[:"):
			n += lengthThrough(rest, ":]")
		case !inClass && rest[0] == '"':
			n += quotedLength(rest)
		default:
			inClass = rest[0] == '[' || inClass && rest[0] != ']'
			n++
		}
	}
	return min(n, len(text))
}
