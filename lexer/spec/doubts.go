package spec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
)

// This file warns of the spellings that have a meaning here, but are more likely meant as Java, Rust, JFlex,
// ANTLR or flex would read them. Each warning says how to write either meaning so that it goes away.

// A doubt is a spelling that draws a warning. The first group of its pattern is the text that is marked.
type doubt struct {
	starts       string // the bytes that it can start with
	pattern      *regexp.Regexp
	message, fix string
}

// longestDoubt bounds how far each doubt looks ahead, which keeps reading linear.
const longestDoubt = 80

func newDoubt(starts, pattern, message, fix string) doubt {
	return doubt{starts, regexp.MustCompile(`^(?:` + pattern + `)`), message, fix}
}

// atomDoubts are tried outside quotes and brackets.
var atomDoubts = []doubt{
	newDoubt("~", `(~)["{\\]`, "is a character here, but means all up to some text in JFlex, and negates a set in ANTLR",
		`write "~" for the character, (?s:.)*?r for all up to r, or [^...] for all but some characters`),
	newDoubt("!", `(!)["{(\[]`, "is a character here, but negates a pattern in JFlex",
		`write "!" for the character, or [^...] for all but some characters`),
	newDoubt(`\`, `(\\<)(?:[\w\[{(]|\\w)\S*\\>(?:\s|$)`, "is a character here, but the start of a word in Rust",
		`write "<" for the character, or leave it out, since the longest match keeps words whole`),
	newDoubt(`"`, `("(?:[^"\\]|\\\w+)"\.\."(?:[^"\\]|\\\w+)")`, "is four characters here, but a range in ANTLR",
		"write a range as [a-z], or any two characters as .{2}"),
	newDoubt("<", `(</)[^\s/]`, "starts a trailing context here, but is plain text in a regular expression",
		`write "</" for the text, or "<"/ for the trailing context`),
	newDoubt("[", `(\[:\^?[A-Za-z]{4,}:\])`, "is a colon and some letters here, but a named class in JFlex",
		`name a class as in [[:alpha:]], \pL or \p{ID_Start}; for these characters, write the colon only once`),
	newDoubt("[", `(\[\^\])[^\]\n]*(?:\[[^\]]|\s\S)`, "starts a longer class here, but is any character in JFlex",
		`write (?s:.) for any character, or \] for a bracket in a class`),
	newDoubt("[", `(\[\^?(?:[^\]"\\\n]|\\.)*"(?:[^\]"\\\n]|\\.)+"(?:[^\]\\\n]|\\.)*\])`, "matches a double quote here, but to JFlex the quotes only enclose characters",
		`leave the quotes out, or write one as \"`),
}

// classDoubts are tried between the brackets of a class, after its first character.
var classDoubts = []doubt{
	newDoubt("-~", `(--|~~)[^\]]`, "is plain text or part of a range here, but a difference of classes in Rust and JFlex",
		`write a difference as [a-z]{-}[aeiou], and a hyphen as \-`),
	newDoubt("&", `(&&)[^\]]`, "is an ampersand here, but an intersection of classes in Java, Rust and JFlex",
		"write the intersection of [a-z] and [d-f] as [a-z]{-}[^d-f], or the ampersand only once"),
	newDoubt("|", `(\|\|)[^\]]`, "is a bar here, but a union of classes in JFlex", "leave both bars out, or write only one"),
}

// escapeDoubts are tried at each backslash. No code point of five digits starts with 0, and a-z or 0-9 is a range of its own.
var escapeDoubts = []doubt{
	newDoubt(`\`, `(\\u(?:[1-9a-fA-F]|0[1-3])[[:xdigit:]]{3}[[:xdigit:]])(?:$|[^-]|-[\\\]])`, `is \u with four digits, and then plain text`,
		`put the digits of the code point in braces, as in \u{1F600} or \u{20AC}5`),
	newDoubt(`\`, `(\\x[[:xdigit:]]{4})(?:$|[^-]|-[\\\]])`, `is \x with two digits, and then plain text`,
		`put the digits of the code point in braces, as in \x{2028} or \x{20}28`),
	newDoubt(`\`, `(\\0[0-3][0-7]{2})(?:$|[^-]|-[\\\]])`, "is two characters here, but one in Java",
		`write an octal escape with three digits, as in \101, or put a hexadecimal one in braces, as in \x{8}1`),
}

// doubtf warns of some text.
func (p *patternParser) doubtf(at diag.Span, format string, args ...any) *diag.Diagnostic {
	if p.spec == nil || len(p.spec.doubts) >= MaxRules {
		return &diag.Diagnostic{}
	}
	return p.spec.doubts.Warnf(at, "doubtful-pattern", format, args...)
}

// ahead returns as much of the rest of the line as a doubt may look at.
func (p *patternParser) ahead() string {
	line, _, _ := strings.Cut(p.rest()[:min(len(p.rest()), longestDoubt)], "\n")
	return line
}

// warnOf warns of the first of the doubts that stands at the cursor.
func (p *patternParser) warnOf(doubts []doubt) {
	for _, d := range doubts {
		if strings.IndexByte(d.starts, p.peek()) < 0 {
			continue
		}
		if match := d.pattern.FindStringSubmatchIndex(p.ahead()); match != nil {
			at := p.file.Span(p.pos+match[2], p.pos+match[3])
			p.doubtf(at, "%s %s", at.Text(), d.message).Fixf("%s", d.fix)
			return
		}
	}
}

// quotedText matches what ANTLR would take for a literal, unless it is as likely the pattern of a character constant.
var quotedText = regexp.MustCompile(`^'([^'\\\s\[(){.*+?|]+|[-+*|.<>=!?:&]{2,}|[-+*?)]|\\[nrt]|\\u[[:xdigit:]]{4})'|^'(\\\\)'(?:[^']|$)|^'(\.)'[\[({\\]`)

// doubtAtom looks at the next part of a pattern.
func (p *patternParser) doubtAtom() {
	p.warnOf(atomDoubts)
	switch rest := p.rest(); {
	case p.at("'"):
		p.inQuotes = !p.inQuotes
		if match := quotedText.FindStringSubmatch(p.ahead()); match != nil && p.inQuotes && !strings.HasPrefix(match[1], ".") {
			text := strings.Join(match[1:], "")
			p.doubtf(p.file.Span(p.pos, p.pos+len(text)+2), "'%s' is that text to ANTLR, but here the single quotes are matched too", text).
				Fixf(`put the text in double quotes, or write \' to match a quote`)
		}
	case p.hasGroup && len(rest) > 2 && rest[0] == '\\' && '1' <= rest[1] && rest[1] <= '7' && !isDigit(rune(rest[2])):
		p.doubtf(p.file.Span(p.pos, p.pos+2), "%s is a control character here, but repeats the text of a group in Java", rest[:2]).
			Fixf(`write an alternative for each text that the group can have, or \x0%c for the character`, rest[1])
	case p.pos >= p.wordEnd:
		p.doubtWord()
	}
}

// doubtWord looks for a name without its braces, which is how ANTLR refers to a fragment.
func (p *patternParser) doubtWord() {
	ahead := *p.cursor
	word := ahead.name("")
	p.wordEnd = ahead.pos
	switch at := ahead.since(p.pos); {
	case len(word) < 2 || p.spec == nil || !unicode.IsUpper(rune(word[0])):
	case word == "EOF" && (ahead.at(")") || ahead.at("|")):
		p.doubtf(at, "EOF is three letters here, but the end of the input in ANTLR").
			Fixf(`write \z for the end of the input, or "EOF" for the letters`)
	case p.spec.definitions[word] != nil && !p.spec.definitions[word].expanding:
		p.doubtf(at, "%s is these letters here, but names a pattern in ANTLR", word).
			Fixf(`write {%s} for the definition, or "%[1]s" for the letters`, word)
	}
}

// doubtInClass looks at the next member of a class.
func (p *patternParser) doubtInClass(isFirst bool) {
	if !isFirst {
		p.warnOf(classDoubts)
	}
	if ahead := *p.cursor; ahead.accept("{") && p.spec != nil {
		if name := ahead.name("-"); ahead.accept("}") && p.spec.definitions[name] != nil {
			p.doubtf(ahead.since(p.pos), "in a class, {%s} is these characters here, but the definition in JFlex", name).
				Fixf(`join classes as in [_]{+}{%s}, or write the brace as \{`, name)
		}
	}
}

// doubtPossessive looks behind a repeat whose operator starts at start.
func (p *patternParser) doubtPossessive(start int) {
	if p.at("+") {
		at := p.file.Span(start, p.pos+1)
		p.doubtf(at, "%s is a repeat of a repeat here, but one that gives nothing back in Java", at.Text()).
			Fixf("leave out the last +, or put the first repeat in parentheses")
	}
}

// A continuation is what can come after a part of a rule.
type continuation struct {
	first  Set
	canEnd bool // nothing need come
}

// doubtLazy warns of the lazy repeats that have nothing to stop at, and so are more likely flex's optional ones.
func (p *patternParser) doubtLazy(part *Pattern, next continuation) {
	if !part.hasLazy || p.failed {
		return
	}
	switch part.Op {
	case Alternate:
		for _, alternative := range part.Parts {
			p.doubtLazy(alternative, next)
		}
	case Sequence:
		for i, item := range slices.Backward(part.Parts) {
			p.doubtLazy(item, next)
			p.doubtLazyDot(item, part.Parts[i+1:])
			next = p.before(item, next)
		}
	case Repeat:
		body := part.Parts[0]
		switch first := p.before(body, continuation{}).first; {
		case !part.Lazy:
		case next.canEnd:
			p.doubtf(part.operator, "%s is lazy, and takes as little as it can since nothing need follow; to flex it is an optional repeat", part.operator.Text()).
				Fixf("write (r+)? for an optional repeat, or leave out the last ?")
		case part.Min > 0 && len(first.without(first.without(next.first))) == 0:
			p.doubtf(part.operator, "%s is lazy, which changes nothing here; to flex it is an optional repeat", part.operator.Text()).
				Fixf("write (r+)? for an optional repeat, or leave out the last ?")
		}
		if part.Max > 1 {
			next = p.before(repeat(body, 0, 1), next)
		}
		p.doubtLazy(body, next)
	}
}

// doubtLazyDot looks for ANTLR's block comment, "/*".*?"*/", which here ends with its line.
func (p *patternParser) doubtLazyDot(item *Pattern, after []*Pattern) {
	if !item.Lazy || len(after) == 0 || !item.Parts[0].isDot {
		return
	}
	if closer, ok := after[0].literal(); ok && len(closer) > 1 && !after[0].canHold('\n') {
		p.doubtf(item.operator, "the . of this repeat matches no newline here, but does in ANTLR").
			Fixf(`write (?s:.) to match one, or else [^\n]`)
	}
}

// before returns what can come where part starts.
func (p *patternParser) before(part *Pattern, next continuation) continuation {
	if part.MinLen > 0 || part.hasEnd {
		next = continuation{}
	}
	next.first = slices.Concat(part.appendFirst(nil), next.first).merged()
	p.spend(len(next.first) / 16)
	return next
}

// appendFirst appends the characters that a match can start with.
func (p *Pattern) appendFirst(set Set) Set {
	set = append(set, p.Set...)
	for _, part := range p.Parts {
		if set = part.appendFirst(set); p.Op == Sequence && part.MinLen > 0 {
			break
		}
	}
	return set
}
