package spec

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// rawByte is added to a byte above ASCII to tell it from the code point of the same number.
const rawByte = unicode.MaxRune + 1

// class reads the rest of a [...].
func (p *patternParser) class(start int) Set {
	var set Set
	p.checkClassStart()
	negated := p.accept("^")
	for first := true; first || !p.accept("]"); first = false {
		if p.atLineEnd() {
			p.errorf(start, "bad-pattern", "this [ has no closing ]").Fixf(`to match a bracket, write "["`)
			return nil
		}
		p.doubtInClass(first)
		if named, ok := p.posixClass(); ok {
			set = append(set, named...)
		} else if named, ok := p.namedClass(); ok {
			set = append(set, named...)
		} else {
			p.bracketInClass = p.bracketInClass || p.at("[")
			set = append(set, p.classRange())
		}
	}
	return p.applyFlags(set, negated)
}

// applyFlags folds before it negates, so that (?i:[^a]) matches neither case.
func (p *patternParser) applyFlags(set Set, negated bool) Set {
	p.spend(len(set))
	if p.fold && p.spec != nil {
		set = set.merged()
		for _, r := range set {
			p.spend(int(min(r.Hi-r.Lo, 1<<17)) / 16) // folding visits each character
		}
		set = set.folded(p.bytes)
	}
	if negated {
		return set.complement(p.lastChar())
	}
	return set
}

func (p *patternParser) classRange() Range {
	start := p.pos
	lo := p.classChar()
	if p.at("--") {
		p.warnOf(classDoubts)
	}
	if p.at("-]") || !p.accept("-") || p.atLineEnd() {
		return Range{lo, lo}
	}
	hi := p.classChar()
	if hi < lo {
		p.errorf(start, "bad-pattern", "the range %s runs backwards", p.since(start).Text()).
			Fixf(`to match a hyphen, write \- or put it last`)
	}
	return Range{lo, max(lo, hi)}
}

func (p *patternParser) classChar() rune {
	start := p.pos
	c := p.char()
	if c >= rawByte {
		return c - rawByte
	}
	if p.bytes && c >= utf8.RuneSelf {
		p.refuseUnicode(start)
	}
	return c
}

func (p *patternParser) refuseUnicode(start int) {
	p.errorf(start, "bad-pattern", "%s is not a byte, and this class is over bytes", p.since(start).Text()).
		Fixf("put the class in (?u:...) to match code points")
}

// posixClass reads a [:name:] or [:^name:], if there is one.
func (p *patternParser) posixClass() (set Set, ok bool) {
	start := p.pos
	if !p.accept("[:") {
		return nil, false
	}
	negated, name := p.accept("^"), p.name("")
	if !p.accept(":]") {
		p.pos = start
		return nil, false
	}
	if set = posixSet(name); set == nil {
		var names []string
		for _, class := range posixClasses {
			names = append(names, class.name)
		}
		p.errorf(start, "unknown-class", "unknown class [:%s:]", name).Suggest(name, names)
	}
	return p.applyFlags(set, negated), true
}

// namedClass reads \d, \s, \w, \p or the capital that negates one, if there is one.
func (p *patternParser) namedClass() (set Set, ok bool) {
	start, rest := p.pos, p.rest()
	if len(rest) < 2 || rest[0] != '\\' || strings.IndexByte("dswpDSWP", rest[1]) < 0 {
		return nil, false
	}
	p.pos += 2
	switch letter := unicode.ToLower(rune(rest[1])); letter {
	case 'd':
		set = posixSet("digit")
	case 's':
		set = posixSet("space").without(Set{{'\v', '\v'}}) // as in Go's regexp
	case 'w':
		set = posixSet("word")
	default:
		set = p.unicodeClass(start)
	}
	return p.applyFlags(set, unicode.IsUpper(rune(rest[1]))), true
}

// unicodeClass reads the rest of \pL or \p{Greek}.
func (p *patternParser) unicodeClass(start int) Set {
	var name string
	if p.accept("{") {
		name = p.name("")
		if !p.accept("}") {
			name = ""
		}
	} else if !p.atBlank() {
		name = string(p.char())
	}
	if p.spec == nil {
		return Set{{0, 0}} // any set will do
	}
	set, known := unicodeSet(name)
	if !known {
		names := []string{"ID_Start", "ID_Continue", "XID_Start", "XID_Continue"}
		for _, tables := range unicodeTables() {
			names = append(names, slices.Sorted(maps.Keys(tables))...)
		}
		p.errorf(start, "unknown-class", "unknown Unicode class %s", p.since(start).Text()).
			Fixf(`name a category, script or property, as in \pL, \p{Lu} or \p{Greek}`).Suggest(name, names)
	} else if p.bytes {
		p.refuseUnicode(start)
	}
	return set
}

// char reads one character, plain or escaped. See rawByte for its value.
func (p *patternParser) char() rune {
	start := p.pos
	p.warnOf(escapeDoubts)
	escaped := p.accept(`\`)
	if p.atLineEnd() {
		p.errorf(start, "bad-pattern", "the line ends after a backslash")
		return 0
	}
	c, size := utf8.DecodeRuneInString(p.rest())
	p.pos += size
	if c == utf8.RuneError && size == 1 {
		p.errorf(start, "bad-pattern", "this byte is not UTF-8").Fixf(`save the file as UTF-8, or write the byte as \x%02X`, p.file.Text[start])
	}
	if !escaped || c >= utf8.RuneSelf || !unicode.IsLetter(c) && !isDigit(c) {
		return c
	}
	if i := strings.IndexRune("abefnrtv", c); i >= 0 {
		return rune("\a\b\x1b\f\n\r\t\v"[i])
	}
	switch {
	case (c == 'x' || c == 'u') && p.accept("{"):
		c = p.number(start, 16, 1, 6)
		if !p.accept("}") {
			p.errorf(start, "bad-pattern", "this escape has no closing }")
		}
		return c
	case c == 'u':
		return p.number(start, 16, 4, 4)
	case c == 'U':
		return p.number(start, 16, 8, 8)
	case c == 'x':
		c = p.number(start, 16, 1, 2)
	case isDigit(c):
		p.pos--
		c = p.number(start, 8, 1, 3)
	default:
		p.errorf(start, "bad-pattern", `unknown escape \%c`, c).Fixf("%s", escapeHint(c))
	}
	if utf8.RuneSelf <= c && c <= 0xFF {
		if p.bytes {
			return c + rawByte
		}
		if p.spec != nil {
			p.refuseHighByte(start, c)
		}
	}
	return c
}

// number reads the digits of the escape at start.
func (p *patternParser) number(start, base, least, most int) rune {
	first := p.pos
	digits := p.take(func(r rune) bool {
		_, err := strconv.ParseUint(string(r), base, 8)
		return err == nil && p.pos < first+most
	})
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil || len(digits) < least || !utf8.ValidRune(rune(n)) {
		p.errorf(start, "bad-pattern", "%s is not a character", p.since(start).Text()).
			Fixf(`write one as \x41, \101, \u00e9 or \x{1F600}`)
		return 0
	}
	return rune(n)
}
