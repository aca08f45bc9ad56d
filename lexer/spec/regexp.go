package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxNesting bounds the recursion over a pattern, its definitions included.
	MaxNesting = 500
	// MaxPatternSize is the most characters and operators in a pattern once its definitions
	// and counts are written out. A few lines can otherwise ask for billions.
	MaxPatternSize = 200_000
)

// flags are what (?i:...) and its like switch.
type flags struct {
	fold   bool // i
	dotAll bool // s
	bytes  bool // the opposite of u
}

// A patternParser reads one pattern by recursive descent.
type patternParser struct {
	*cursor
	spec *parser // for the definitions; nil when only the pattern's end is sought
	flags
	depth int

	choices        bool // there is a | outside all parentheses
	bracketInClass bool // a class holds a [ with no backslash
	bracketAsText  bool // a [ is matched as text
	hasGroup       bool // a ( has been read
	inQuotes       bool // an odd number of ' has been read
	wordEnd        int  // where the last name that was looked at ends
}

// finish checks the end and the size of the patterns that were read since start.
func (p *patternParser) finish(start int, patterns ...*Pattern) {
	switch at := p.pos; {
	case p.accept("(?!"):
		p.refuseInnerUnless(at)
	case p.accept(")"):
		p.errorf(at, "bad-pattern", "this ) closes nothing").Fixf(`to match it, write ")"`)
	case p.accept("/"):
		p.errorf(at, "bad-pattern", "a rule has only one trailing context").Fixf(`to match a slash, write "/"`)
	}
	for _, pattern := range patterns {
		switch {
		case pattern == nil:
		case pattern.size > MaxPatternSize:
			p.tooLarge(start)
		case pattern.depth > MaxNesting:
			p.tooDeep(start)
		default:
			p.spend(pattern.size)
		}
	}
}

// spend counts work toward the limit for the whole spec.
func (p *patternParser) spend(work int) {
	if p.spec == nil {
		return
	}
	p.spec.work += work
	if p.spec.work > maxWork {
		p.errorf(p.pos, "spec-too-large", "written out, the patterns have more than %d parts and ranges in all", maxWork)
		p.pos = len(p.file.Text)
	}
}

func (p *patternParser) tooLarge(start int) {
	p.errorf(start, "spec-too-large", "written out, this pattern has more than %d parts", MaxPatternSize)
}

func (p *patternParser) tooDeep(start int) {
	p.errorf(start, "spec-too-large", "this pattern is nested more than %d deep", MaxNesting)
}

func (p *patternParser) alternatives() *Pattern {
	if p.depth > MaxNesting {
		p.tooDeep(p.pos)
	}
	parts := []*Pattern{p.sequence()}
	for size := 0; p.accept("|"); size += parts[len(parts)-1].size {
		if size > MaxPatternSize {
			p.tooLarge(p.pos)
		}
		p.choices = p.choices || p.depth == 0
		parts = append(parts, p.sequence())
	}
	return alternate(parts)
}

func (p *patternParser) sequence() *Pattern {
	var parts []*Pattern
	for p.checkBranchStart(); !p.atSequenceEnd(); {
		if len(parts) > MaxPatternSize {
			p.tooLarge(p.pos)
		}
		parts = append(parts, p.repeats(p.classOperations(p.atom())))
	}
	if parts == nil {
		p.errorf(p.pos, "bad-pattern", "a pattern is missing here").
			Fixf(`to match an operator such as | or /, put it in quotes; "" is the empty text`)
	}
	return sequence(parts...)
}

func (p *patternParser) atSequenceEnd() bool {
	if p.at("$") { // as in lex, it is an anchor only at the very end
		return len(p.rest()) == 1 || blankWidth(p.rest()[1:]) > 0
	}
	return p.atBlank() || p.at("(?!") || strings.IndexByte("|)/", p.peek()) >= 0
}

// unless reads the (?!...) that ends a rule's pattern, and returns its class.
func (p *patternParser) unless() *Pattern {
	start, choices := p.pos, p.choices
	p.accept("(?!")
	class := p.alternatives()
	switch {
	case class.Op != OneOf || !p.accept(")"):
		p.errorf(start, "bad-pattern", "(?!...) holds one character or one class, as in (?![a-z])")
	case !p.atBlank():
		p.refuseInnerUnless(start)
	case choices:
		p.errorf(start, "ambiguous-pattern", "this could apply to all the alternatives, or to the last").
			Fixf("put the alternatives in parentheses, or give the last a rule of its own")
	}
	return class
}

func (p *patternParser) refuseInnerUnless(start int) {
	p.errorf(start, "bad-pattern", "(?!...) can only end the pattern of a rule")
}

// classOperations applies flex's {-} and {+}, from left to right.
func (p *patternParser) classOperations(left *Pattern) *Pattern {
	for start := p.pos; p.at("{-}") || p.at("{+}"); start = p.pos {
		subtracts := p.at("{-}")
		p.pos += len("{-}")
		operator, right := p.since(start), sequence()
		if !p.atSequenceEnd() {
			right = p.atom()
		}
		switch {
		case p.spec == nil: // definitions are not written out yet
		case left.Op != OneOf || right.Op != OneOf:
			p.errorAt(operator, "bad-pattern", "%s stands between two classes, as in [a-z]%[1]s[aeiou]", operator.Text())
		case !p.isInUnits(left) || !p.isInUnits(right):
			p.errorAt(operator, "bad-pattern", "%s cannot mix bytes and code points", operator.Text())
		case subtracts:
			left = p.oneOf(start, left.Set.without(right.Set))
		default:
			left = p.oneOf(start, slices.Concat(left.Set, right.Set))
		}
		p.spend(len(left.Set))
	}
	return left
}

// isInUnits reports whether the numbers in a class mean what they would if it were written here.
func (p *patternParser) isInUnits(class *Pattern) bool {
	return class.Bytes == p.bytes || class.Set[len(class.Set)-1].Hi < utf8.RuneSelf
}

// repeats applies the postfix operators that follow.
func (p *patternParser) repeats(part *Pattern) *Pattern {
	for part.depth <= MaxNesting {
		start := p.pos
		switch rest := p.rest(); {
		case p.accept("*"):
			part = repeat(part, 0, Unbounded)
		case p.accept("+"):
			part = repeat(part, 1, Unbounded)
		case p.accept("?"):
			part = repeat(part, 0, 1)
		case len(rest) > 1 && rest[0] == '{' && isDigit(rune(rest[1])):
			part = p.counted(part)
		default:
			return part
		}
		if p.doubtPossessive(start); !p.accept("?") {
			continue
		}
		if count := p.since(start).Text(); count[0] == '{' && !strings.Contains(count, ",") {
			p.errorf(start, "ambiguous-pattern", "%s is optional to flex, and required to Go's regexp", count).
				Fixf("write (r%s)? or r%[1]s", strings.TrimSuffix(count, "?"))
		}
		part.Lazy, part.hasLazy, part.operator = true, true, p.since(start)
	}
	p.tooDeep(p.pos)
	return part
}

func (p *patternParser) counted(part *Pattern) *Pattern {
	start := p.pos
	number := func() int {
		n, _ := strconv.Atoi(p.take(isDigit)) // one that overflows is the largest int
		return min(n, MaxPatternSize+1)
	}
	p.accept("{")
	least := number()
	most := least
	if p.at(",}") {
		p.accept(",")
		most = Unbounded
	} else if p.accept(",") {
		most = number()
	}
	if !p.accept("}") || least > most {
		p.errorf(start, "bad-pattern", "a count is {n}, {n,} or {n,m}, with n no larger than m")
	}
	return repeat(part, least, most)
}

func (p *patternParser) atom() *Pattern {
	p.doubtAtom()
	switch start := p.pos; {
	case p.accept("(?<"):
		return p.namedGroup(start)
	case p.accept("("):
		return p.group(start)
	case p.accept(`\z`):
		return &Pattern{Op: Sequence, IsEnd: true, hasEnd: true, size: 1}
	case p.accept("["):
		return p.oneOf(start, p.class(start))
	case p.accept("{"):
		return p.reference(start)
	case p.accept("."):
		if p.dotAll {
			return p.oneOf(start, Set{}.complement(p.lastChar()))
		}
		dot := p.oneOf(start, Set{{'\n', '\n'}}.complement(p.lastChar()))
		dot.isDot = true
		return dot
	case p.at(`"`):
		var parts []*Pattern
		for _, c := range p.quoted() {
			parts = append(parts, p.text(c))
		}
		return sequence(parts...)
	case p.accept("*"), p.accept("+"), p.accept("?"):
		p.errorf(start, "bad-pattern", "%s has nothing to repeat", p.since(start).Text()).
			Fixf("to match the character, put it in quotes")
		return sequence()
	default:
		if set, ok := p.namedClass(); ok {
			return p.oneOf(start, set)
		}
		p.checkAtom()
		p.refuseCurlyQuote()
		if p.atLineEnd() {
			return sequence()
		}
		return p.text(p.char())
	}
}

func (p *patternParser) group(start int) *Pattern {
	outer := p.flags
	p.hasGroup = true
	if p.accept("?") {
		on := true
		for _, flag := range p.take(func(r rune) bool { return strings.ContainsRune("isu-", r) }) {
			switch flag {
			case '-':
				on = false
			case 'i':
				p.fold = on
			case 's':
				p.dotAll = on
			case 'u':
				p.bytes = !on
			}
		}
		if !p.accept(":") {
			p.errorf(start, "bad-pattern", "a group with flags is written (?i:...), and the flags are i, s and u")
		}
	}
	pattern := p.groupBody(start)
	p.flags = outer
	return pattern
}

func (p *patternParser) groupBody(start int) *Pattern {
	p.depth++
	pattern := p.alternatives()
	p.depth--
	if slash := p.pos; p.accept("/") {
		p.errorf(slash, "bad-pattern", "a trailing context cannot start inside parentheses").Fixf(`to match a slash, write "/"`)
	} else if p.accept("(?!") {
		p.refuseInnerUnless(slash)
	} else if !p.accept(")") {
		p.errorf(start, "bad-pattern", "this ( has no closing )").Fixf(`close it; a blank ends a pattern, so write one as " "`)
	}
	return pattern
}

// quoted reads the characters between the quote at the cursor and its partner.
func (p *patternParser) quoted() (chars []rune) {
	start, quote := p.pos, string(p.peek())
	for p.accept(quote); !p.accept(quote); chars = append(chars, p.char()) {
		if len(chars) > MaxPatternSize {
			p.tooLarge(start)
		}
		if p.atLineEnd() {
			p.errorf(start, "bad-pattern", "this %s has no partner on its line", quote).Fixf(`to match the character, write \%s`, quote)
			return nil
		}
	}
	return chars
}

func (p *patternParser) text(c rune) *Pattern {
	p.bracketAsText = p.bracketAsText || c == '['
	return p.literal(c)
}

// literal returns the pattern for a result of char.
func (f flags) literal(c rune) *Pattern {
	bytes, written := false, string(c)
	if c >= rawByte {
		c -= rawByte
		bytes, written = true, string([]byte{byte(c)})
	}
	set := Set{{c, c}}
	if f.fold {
		set = set.folded(f.bytes)
	}
	pattern := oneOf(set, bytes || set[len(set)-1].Hi < utf8.RuneSelf)
	pattern.written = written
	return pattern
}

func (p *patternParser) oneOf(start int, set Set) *Pattern {
	set = set.complement(p.lastChar()).complement(p.lastChar()) // sorted, and without surrogates
	if len(set) == 0 {
		p.errorf(start, "bad-pattern", "this class matches nothing")
		return sequence()
	}
	return oneOf(set, p.bytes)
}

func (p *patternParser) lastChar() rune {
	if p.bytes {
		return 0xFF
	}
	return unicode.MaxRune
}
