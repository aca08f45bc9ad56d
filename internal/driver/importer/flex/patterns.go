package flex

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer/spec"
)

// A patternParser reads one pattern as flex does: over bytes, and with no meaning in \d, +? or a quote in a class.
type patternParser struct {
	*converter
	depth        int
	dotAll       bool // the flag s
	ignoreBlanks bool // the flag x
	failed       bool
}

// failf reports the first fault of a pattern, and gives up on its line.
func (p *patternParser) failf(start int, format string, args ...any) {
	if !p.failed {
		p.report(start, format, args...)
	}
	p.failed = true
	p.restOfLine()
}

func (p *patternParser) choice() *pattern.Pattern {
	parts := []*pattern.Pattern{p.sequence()}
	for p.accept("|") {
		parts = append(parts, p.sequence())
	}
	return pattern.Choice(parts...)
}

var (
	ignored   = regexp.MustCompile(`^(?:\s|/\*(?s:.*?)\*/)+`)
	remark    = regexp.MustCompile(`^\(\?#[^)]*\)`)
	lineEnd   = regexp.MustCompile(`^\$(?:\s|$)`)
	count     = regexp.MustCompile(`^\{(\d+)(,(\d*))?\}`)
	reference = regexp.MustCompile(`^\{([A-Za-z_][\w-]*)\}`)
	flags     = regexp.MustCompile(`^\?([isx]*)(?:-([isx]*))?:`)
	posixName = regexp.MustCompile(`^\[:\^?[A-Za-z]+:\]`)
	numeric   = regexp.MustCompile(`^(?:([0-7]{1,3})|x([[:xdigit:]]{1,2}))`)
	operation = regexp.MustCompile(`^\{[-+]\}\[`)
)

func (p *patternParser) atSequenceEnd() bool {
	for p.match(remark) != nil || p.ignoreBlanks && p.match(ignored) != nil {
		continue
	}
	return p.atBlank() || p.at("|") || p.at(")") || p.at("/") || lineEnd.MatchString(p.rest())
}

func (p *patternParser) sequence() *pattern.Pattern {
	var parts []*pattern.Pattern
	var text []byte // plain characters, which are joined
	start := p.pos
	for !p.atSequenceEnd() {
		if part := p.repeats(p.atom()); part != nil && part.Op == pattern.OpText {
			text = append(text, part.Text...)
		} else {
			parts, text = append(parts, pattern.Bytes(text...), part), nil
		}
	}
	if p.pos == start {
		p.failf(start, "a pattern is missing here")
	}
	return pattern.Sequence(append(parts, pattern.Bytes(text...))...)
}

func (p *patternParser) repeats(part *pattern.Pattern) *pattern.Pattern {
	for range spec.MaxNesting {
		least, most := 0, pattern.Unbounded
		switch start := p.pos; {
		case p.atSequenceEnd():
			return part
		case p.accept("*"):
		case p.accept("+"):
			least = 1
		case p.accept("?"):
			most = 1
		default:
			bounds := p.match(count)
			if bounds == nil {
				return part
			}
			least, _ = strconv.Atoi(bounds[1]) // one that overflows is the largest int
			if bounds[2] == "" {
				most = least
			} else if bounds[3] != "" {
				most, _ = strconv.Atoi(bounds[3])
			}
			if most != pattern.Unbounded && most < least {
				p.failf(start, "this count runs backwards")
			}
		}
		part = pattern.Repeat(part, least, most, false)
	}
	p.failf(p.pos, "this pattern is nested more than %d deep", spec.MaxNesting)
	return nil
}

func (p *patternParser) atom() *pattern.Pattern {
	start := p.pos
	if name := p.match(reference); name != nil {
		p.uses = append(p.uses, p.file.Span(start+1, p.pos-1))
		return pattern.Use(name[1])
	}
	switch {
	case p.accept("("):
		return p.group(start)
	case p.accept("["):
		return p.classOperations(start)
	case p.accept("."):
		if p.dotAll {
			return pattern.Any()
		}
		return pattern.OneOf(pattern.Class{Ranges: []pattern.Range{{Lo: '\n', Hi: '\n'}}, IsNegated: true, IsBytes: true})
	case p.accept(`"`):
		var text []byte
		for !p.failed && !p.accept(`"`) {
			text = append(text, p.char(start, `"`))
		}
		return pattern.Bytes(text...)
	case p.accept("*"), p.accept("+"), p.accept("?"), p.accept("{"):
		p.failf(start, "unexpected %s in a pattern", p.since(start).Text())
		return nil
	}
	return pattern.Bytes(p.char(start, "a character"))
}

func (p *patternParser) group(start int) *pattern.Pattern {
	if p.depth == spec.MaxNesting {
		p.failf(start, "this pattern is nested more than %d deep", spec.MaxNesting)
		return nil
	}
	inner, caseFlag := *p, ""
	if set := p.match(flags); set != nil {
		isOn := func(flag string, was bool) bool {
			return (was || strings.Contains(set[1], flag)) && !strings.Contains(set[2], flag)
		}
		inner.dotAll, inner.ignoreBlanks = isOn("s", p.dotAll), isOn("x", p.ignoreBlanks)
		if isOn("i", false) {
			caseFlag = "i"
		} else if !isOn("i", true) {
			caseFlag = "-i"
		}
	}
	inner.depth++
	body := inner.choice()
	if p.failed = inner.failed; !p.accept(")") {
		p.failf(start, "this ( has no closing )")
	}
	return pattern.WithFlags(caseFlag, body)
}

// char reads one byte, plain or escaped, of what opened at start.
func (p *patternParser) char(start int, closer string) byte {
	isEscaped := p.accept(`\`)
	if p.atLineEnd() {
		p.failf(start, "the line ends where %s should come", closer)
		return 0
	}
	if isEscaped {
		if digits := p.match(numeric); digits != nil {
			base := 8
			if digits[1] == "" {
				base = 16
			}
			n, _ := strconv.ParseUint(digits[1]+digits[2], base, 16) // the digits are few
			return byte(n)
		}
	}
	c := p.rest()[0]
	p.pos++
	if i := strings.IndexByte("abfnrtv", c); isEscaped && i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// class reads the rest of a [...].
func (p *patternParser) class(start int) pattern.Class {
	class := pattern.Class{IsNegated: p.accept("^"), IsBytes: true}
	for isFirst := true; !p.failed && (isFirst || !p.accept("]")); isFirst = false {
		if name := p.match(posixName); name != nil {
			if _, err := regexp.Compile("[" + strings.ToLower(name[0]) + "]"); err != nil {
				p.failf(p.pos-len(name[0]), "unknown class %s", name[0])
			}
			class.Names = append(class.Names, strings.ToLower(name[0]))
			continue
		}
		rangeStart := p.pos
		lo := p.char(start, "]")
		hi := lo
		if !p.at("-]") && p.accept("-") {
			hi = p.char(start, "]")
		}
		if hi < lo {
			p.failf(rangeStart, "this range runs backwards")
		}
		class.Ranges = append(class.Ranges, pattern.Range{Lo: rune(lo), Hi: rune(hi)})
	}
	return class
}

// classOperations reads a class, and works out the {-} and {+} that follow it.
func (p *patternParser) classOperations(start int) *pattern.Pattern {
	class := p.class(start)
	for op := p.match(operation); op != nil && !p.failed; op = p.match(operation) {
		left, right := members(class), members(p.class(p.pos-1))
		class = pattern.Class{IsBytes: true}
		for c := range rune(0x100) {
			if isUnion := op[0] == "{+}["; isUnion && !left[c] && !right[c] || !isUnion && (!left[c] || right[c]) {
				continue
			}
			if last := len(class.Ranges) - 1; last >= 0 && class.Ranges[last].Hi == c-1 {
				class.Ranges[last].Hi = c
			} else {
				class.Ranges = append(class.Ranges, pattern.Range{Lo: c, Hi: c})
			}
		}
	}
	if members(class) == [0x100]bool{} {
		p.failf(start, "this class matches nothing")
	}
	return pattern.OneOf(class)
}

// members says for each byte whether a class has it.
func members(class pattern.Class) (has [0x100]bool) {
	named, err := regexp.Compile("[" + strings.Join(class.Names, "") + "]") // fails if there are no names
	for c := range rune(len(has)) {
		inRange := slices.ContainsFunc(class.Ranges, func(r pattern.Range) bool { return r.Lo <= c && c <= r.Hi })
		has[c] = (inRange || err == nil && named.Match(utf8.AppendRune(nil, c))) != class.IsNegated
	}
	return has
}
