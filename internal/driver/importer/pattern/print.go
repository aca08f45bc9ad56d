package pattern

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String spells the pattern as a token spec does.
func (p *Pattern) String() string {
	switch p.Op {
	case OpText:
		return quote(p.Text)
	case OpClass:
		return p.Class.String()
	case OpUse:
		return "{" + p.Text + "}"
	case OpSequence:
		return p.sequence()
	case OpChoice:
		alternatives := make([]string, len(p.Parts))
		for i, part := range p.Parts {
			alternatives[i] = part.String()
		}
		return strings.Join(alternatives, "|")
	case OpRepeat:
		if part := p.Parts[0]; part.Op == OpSequence || part.Op == OpRepeat {
			return "(" + part.String() + ")" + p.operator()
		}
		return p.Parts[0].Grouped() + p.operator()
	case OpCapture:
		return "(?<" + p.Text + ">" + p.Parts[0].String() + ")"
	case OpFlags:
		return "(?" + p.Text + ":" + p.Parts[0].String() + ")"
	}
	return `\z`
}

// Grouped is String, in parentheses if p is a choice.
func (p *Pattern) Grouped() string {
	if p.Op == OpChoice {
		return "(" + p.String() + ")"
	}
	return p.String()
}

// sequence spells the parts in turn, with a count for a class or a definition that comes three times or more.
func (p *Pattern) sequence() string {
	var b strings.Builder
	for rest := p.Parts; len(rest) > 0; {
		text, n := rest[0].Grouped(), 1
		for n < len(rest) && (rest[0].Op == OpClass || rest[0].Op == OpUse) && rest[n].Op == rest[0].Op && rest[n].String() == text {
			n++
		}
		if rest = rest[n:]; n < 3 {
			b.WriteString(strings.Repeat(text, n))
		} else {
			fmt.Fprintf(&b, "%s{%d}", text, n)
		}
	}
	return b.String()
}

func (p *Pattern) operator() (operator string) {
	switch [2]int{p.Min, p.Max} {
	case [2]int{0, 1}:
		operator = "?"
	case [2]int{0, Unbounded}:
		operator = "*"
	case [2]int{1, Unbounded}:
		operator = "+"
	case [2]int{p.Min, p.Min}:
		operator = fmt.Sprintf("{%d}", p.Min)
	case [2]int{p.Min, Unbounded}:
		operator = fmt.Sprintf("{%d,}", p.Min)
	default:
		operator = fmt.Sprintf("{%d,%d}", p.Min, p.Max)
	}
	if p.IsLazy {
		operator += "?"
	}
	return operator
}

func quote(text string) string {
	var b strings.Builder
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		if c == utf8.RuneError && size == 1 {
			b.WriteString(escape(rune(text[0]), "", true))
		} else {
			b.WriteString(escape(c, `"\`, false))
		}
		text = text[size:]
	}
	if quoted := b.String(); len(quoted) == 2 && quoted[0] == '\\' { // \n and \" need no quotes
		return quoted
	}
	return `"` + withBraces(b.String()) + `"`
}

// String spells the class as a token spec does.
func (c Class) String() string {
	switch {
	case c.IsAny():
		return "(?s:.)"
	case c.IsNegated && c.Names == nil && slices.Equal(c.Ranges, []Range{{'\n', '\n'}}) && c.IsBytes:
		return "."
	case !c.IsNegated && c.Ranges == nil && len(c.Names) == 1 && c.Names[0][0] == '\\':
		return c.Names[0]
	}
	var b strings.Builder
	for _, r := range c.Ranges {
		special := `\[]-`
		if b.Len() == 0 && !c.IsNegated {
			special += "^"
		}
		if b.WriteString(escape(r.Lo, special, c.IsBytes)); r.Hi > r.Lo {
			b.WriteString("-" + escape(r.Hi, special, c.IsBytes))
		}
	}
	members := strings.Join(c.Names, "") + withBraces(b.String())
	if c.IsNegated {
		return "[^" + members + "]"
	}
	return "[" + members + "]"
}

// escape spells a character. Above ASCII only letters and symbols stand for themselves, since others are hard to see.
func escape(c rune, special string, isByte bool) string {
	const controls, letters = "\a\f\n\r\t\v", "afnrtv"
	switch i := strings.IndexRune(controls, c); {
	case i >= 0:
		return `\` + letters[i:i+1]
	case strings.ContainsRune(special, c):
		return `\` + string(c)
	case ' ' <= c && c <= '~':
		return string(c)
	case c < utf8.RuneSelf || isByte:
		return fmt.Sprintf(`\x%02X`, c)
	case special == `"\` && unicode.In(c, unicode.L, unicode.S) && c != utf8.RuneError:
		return string(c)
	case c <= 0xFFFF:
		return fmt.Sprintf(`\u%04X`, c)
	}
	return fmt.Sprintf(`\u{%X}`, c)
}

// runOn matches an escape that the next character would seem to be part of. The first alternative passes over a backslash.
var runOn = regexp.MustCompile(`\\\\|\\(u[0-9A-F]{4}|x[0-7][0-9A-F])[[:xdigit:]]`)

// withBraces sets such escapes apart.
func withBraces(text string) string {
	return runOn.ReplaceAllStringFunc(text, func(match string) string {
		if last := len(match) - 1; match != `\\` {
			return match[:2] + "{" + match[2:last] + "}" + match[last:]
		}
		return match
	})
}
