package yacc

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/weft-lr/weft/parser/ast"
)

// commentEnd returns the offset after the comment at i, or i if no whole comment is there.
func (s *scanner) commentEnd(i int) int {
	switch s.byteAt(i + 1) {
	case '/':
		if n := strings.IndexByte(s.text[i:], '\n'); n >= 0 {
			return i + n
		}
		return len(s.text)
	case '*':
		if n := strings.Index(s.text[i+2:], "*/"); n >= 0 {
			return i + n + len("/**/")
		}
	}
	return i
}

// quotedEnd returns the offset after the string or character at i, or else the end of its line.
func (s *scanner) quotedEnd(i int) (end int, closed bool) {
	for end = i + 1; end < len(s.text) && s.text[end] != '\n'; end++ {
		switch s.text[end] {
		case s.text[i]:
			return end + 1, true
		case '\\':
			end++
		}
	}
	return min(end, len(s.text)), false
}

// skipCode steps over one byte of Go or C at i, or over the whole string, character or comment
// that starts there. A quote with no partner is the compiler's to judge.
func (s *scanner) skipCode(i int) int {
	switch s.text[i] {
	case '"', '\'':
		if i < s.unpairedUntil {
			break
		}
		end, closed := s.quotedEnd(i)
		if closed {
			return end
		}
		s.unpairedUntil = end
	case '`':
		if n := strings.IndexByte(s.text[i+1:], '`'); n >= 0 {
			return i + n + 2
		}
	case '/':
		if end := s.commentEnd(i); end > i {
			return end
		}
		if s.byteAt(i+1) == '*' {
			s.reportUnclosed(i, len("/*"), "*/")
			s.stopped = true
			return len(s.text)
		}
	}
	return i + 1
}

// prologue scans %{ %}.
func (s *scanner) prologue(value *yySymType) int {
	start := s.pos
	for i := start + 2; i < len(s.text); i = s.skipCode(i) {
		if s.text[i] == '%' && s.byteAt(i+1) == '}' {
			value.name, s.pos = s.slice(start+2, i), i+2
			return PROLOGUE
		}
		if s.text[i] == '%' && s.byteAt(i+1) == '{' {
			break
		}
	}
	// goyacc also takes one at the end of a // comment.
	if n := strings.Index(s.text[start+2:], "%}"); n >= 0 && !s.gaveUp() {
		value.name, s.pos = s.slice(start+2, start+2+n), start+2+n+2
		return PROLOGUE
	}
	value.name = s.slice(start+2, s.skipUnclosed(start, 2, "%}"))
	return PROLOGUE
}

// oldAction scans "= { code }" or "= statement;". Before a mere name, = is more likely a token that lacks its quotes.
func (s *scanner) oldAction(value *yySymType) int {
	start := s.pos
	s.pos = s.skipBlank(start + 1)
	word := s.wordEnd(s.pos, "")
	isStatement := s.text[s.pos:word] == "return" || word > s.pos && strings.IndexByte("(.[=+-", s.byteAt(s.skipBlank(word))) >= 0
	if c := s.byteAt(s.pos); c == '{' || c == '$' || isStatement {
		return s.action(value)
	}
	s.pos = start + 1
	return '='
}

// action scans code up to the brace that closes its first, or to a semicolon outside braces.
func (s *scanner) action(value *yySymType) int {
	start, depth := s.pos, 0
	s.refs = s.refs[:0]
	for i := start; i < len(s.text) && !s.gaveUp(); {
		switch c := s.text[i]; c {
		case '{':
			depth++
			i++
		case '}', ';':
			i++
			if c == '}' {
				depth--
			}
			if depth <= 0 {
				s.pos = i
				value.action = &ast.Action{Span: s.file.Span(start, i), Refs: slices.Clone(s.refs)}
				return CODE
			}
		case '$', '@':
			i = s.reference(i)
		case '"', '\'', '`', '/':
			i = s.skipCode(i)
		default:
			i++
		}
	}
	width, closing := 1, "}"
	if s.text[start] != '{' {
		width, closing = s.wordEnd(start, "$")-start, ";"
	}
	end := s.skipUnclosed(start, width, closing)
	inside := slices.DeleteFunc(slices.Clone(s.refs), func(ref ast.Ref) bool { return ref.Span.End > end })
	s.tokens -= len(s.refs) - len(inside)
	value.action = &ast.Action{Span: s.file.Span(start, end), Refs: inside}
	return CODE
}

// freshLine matches the start of a line that looks like a directive, an alternative or a rule.
var freshLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n(%|[ \t]*\|[^|]|[\pL_][\pL\w.-]*(\([\pL\w, ]*\))?\s*:[^=])`)
})

// skipUnclosed reports code whose end never comes. So that a file which is being typed keeps
// its later rules, it takes the code to end where the grammar seems to go on, and returns that place.
func (s *scanner) skipUnclosed(start, width int, closing string) (end int) {
	s.reportUnclosed(start, width, closing)
	s.pos = len(s.text)
	if at := freshLine().FindStringIndex(s.text[start:]); at != nil {
		s.pos = start + at[0]
	}
	return s.pos
}

// reference records the reference that the $ or @ at start begins, if any, and returns its end.
func (s *scanner) reference(start int) int {
	ref := ast.Ref{Location: s.text[start] == '@'}
	i := start + 1
	if !ref.Location && s.byteAt(i) == '<' {
		var closed bool
		if ref.Field, i, closed = s.typeAt(i); !closed {
			s.diags.Errorf(s.file.Span(start, start+2), "syntax-error", "this $< has no closing > on its line")
			return start + 2
		}
	}
	switch c := s.byteAt(i); {
	case c == '$':
		ref.Result = true
		i++
	case isDigit(c) || c == '-' && isDigit(s.byteAt(i+1)):
		ref.Index, i = s.integerAt(i)
	case c == '[':
		var label ast.Name
		label, i = s.labelAt(i)
		ref.Name = label.Text
	default:
		ref.Name = s.text[i:s.wordEnd(i, "")]
		i += len(ref.Name)
		if ref.Name != "" && !ref.Location && s.byteAt(i) == '@' && isDigit(s.byteAt(i+1)) {
			ref.Occurrence, i = s.integerAt(i + 1)
		}
	}
	ref.Span = s.file.Span(start, i)
	switch {
	case i == start+1:
	case s.text[i-1] == '>':
		s.diags.Errorf(ref.Span, "syntax-error", "%s needs $, a number or a name after it", ref.Span.Text())
	default:
		s.count(start)
		s.refs = append(s.refs, ref)
	}
	return i
}

// integerAt reads a decimal number with an optional sign. One too large for any rule stays too large.
func (s *scanner) integerAt(start int) (n, end int) {
	for end = start + 1; isDigit(s.byteAt(end)); {
		end++
	}
	n, _ = strconv.Atoi(s.text[start:end])
	return max(math.MinInt32, min(n, math.MaxInt32)), end
}
