package spec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/diag"
)

// People come to token specs from flex, ANTLR and Go's regexp. This file refuses the spellings that mean
// one thing to one of those and another here, so that none of them can quietly match the wrong text.

// ambiguous reports the next size bytes as such a spelling.
func (c *cursor) ambiguous(size int, format string, args ...any) *diag.Diagnostic {
	c.pos += size
	return c.errorf(c.pos-size, "ambiguous-pattern", format, args...)
}

// checkBranchStart looks at the start of an alternative.
func (p *patternParser) checkBranchStart() {
	if p.at("^") {
		p.ambiguous(1, "this ^ is a character to flex, and an anchor to Go's regexp").
			Fixf(`write "^" for the character; an anchor goes at the start of a rule`)
	} else if text, ok := antlrLiteral(p.rest()); ok {
		d := p.ambiguous(len(text)+2, "'%s' is that text to ANTLR, but here the single quotes would be matched too", text)
		d.Fixf(`write "%s", or \'%[1]s\' to match the quotes`, text).Edit(d.Span, `"`+text+`"`)
	}
}

// antlrLiteral returns what is between single quotes at the start of a pattern, if it is more
// like a keyword or an operator than like the inside of a character constant.
func antlrLiteral(pattern string) (text string, ok bool) {
	const longest = 40
	rest, quoted := strings.CutPrefix(pattern[:min(len(pattern), longest)], "'")
	text, _, closed := strings.Cut(rest, "'")
	if !quoted || !closed || text == "" {
		return "", false
	}
	isWord := !strings.ContainsFunc(text, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !isDigit(c) })
	isOperator := len(text) <= 3 && strings.Trim(text, " !#$%&()*+,-./:;<=>?@[]^`{|}~") == ""
	isPattern := len(text) > 1 && strings.ContainsAny(text, "([") || slices.Contains([]string{".", ".*", ".+", ".?", ".*?", ".+?"}, text)
	return text, isWord || isOperator && !isPattern || slices.Contains([]string{`\n`, `\r`, `\t`, `\r\n`}, text)
}

// checkAtom looks at what is about to be read as one character, outside quotes and brackets.
func (p *patternParser) checkAtom() {
	switch {
	case p.at(`\b`):
		p.ambiguous(2, `\b is a backspace to flex, and a word boundary to Go's regexp`).
			Fixf(`leave it out, since the longest match keeps words whole; or end the rule with (?!\w); a backspace is "\b"`)
	case p.at("$|"), p.at("$)"):
		p.ambiguous(1, "this $ is a character to flex, and an anchor to Go's regexp").
			Fixf(`write "$" for the character; an anchor goes at the end of a rule`)
	case p.at("~["), p.at("~("), p.at("~'"):
		p.ambiguous(1, "this ~ is a character to flex, and negates a set in ANTLR").
			Fixf(`write "~" for the character, or [^...] for all but some characters`)
	case p.at("]") && p.bracketInClass && !p.bracketAsText:
		p.ambiguous(1, "this ] closes nothing: classes do not nest, so an earlier ] has ended the class").
			Fixf(`write one class, as in [[:alpha:]0-9], or a difference, as in [a-z]{-}[aeiou]; write "]" for the character`)
	}
}

// checkClassStart looks at a class whose [ has been read.
func (p *patternParser) checkClassStart() {
	ahead := *p.cursor
	if !ahead.accept(":") {
		return
	}
	if name := ahead.name(""); posixSet(name) != nil && ahead.accept(":]") {
		p.pos--
		d := p.ambiguous(ahead.pos-p.pos, "this is a class of a colon and the letters of %q", name)
		d.Fixf("write [[:%s:]]", name).Edit(d.Span, "[[:"+name+":]]")
	}
}

// refuseHighByte reports an escape such as \xe9 in a pattern over code points.
func (p *patternParser) refuseHighByte(start int, c rune) {
	p.errorf(start, "ambiguous-pattern", "%s is a byte to flex, and a code point to Go's regexp", p.since(start).Text()).
		Fixf(`write \u%04x for the code point; for bytes, add %%option bytes; all that is not ASCII is [^\x00-\x7f]`, c)
}

// escapeHint says what to write in place of another tool's escape.
func escapeHint(letter rune) string {
	switch letter {
	case 'A':
		return `\A can only start the pattern of a rule`
	case 'z', 'Z':
		return `write \z, outside quotes and brackets, for the end of the input, or end the rule with $ for that of a line`
	case 'k':
		return `only a closer repeats a group: match the opener, and add an action such as until("]"\k<name>"]")`
	case 'B':
		return `end the rule with the trailing context /\w`
	case 'd', 's', 'w', 'p', 'D', 'S', 'W', 'P':
		return `a class cannot end a range or stand in quotes; write a difference as \pL{-}\p{Lu}, and a hyphen as \-`
	case 'h':
		return `write [\t\p{Zs}] for a blank within a line`
	case 'R':
		return `write (\r\n?|\n) for a line end`
	case 'Q', 'E':
		return "put the text in double quotes"
	}
	return "to match the letter, leave the backslash out"
}

// checkAnchors refuses ^a|b and a|b$.
func (p *patternParser) checkAnchors(rule *Rule) {
	if p.choices && (rule.LineStart || rule.InputStart || rule.lineEnd) {
		p.errorAt(rule.Span, "ambiguous-pattern", "to flex this anchor applies to all the alternatives, and to Go's regexp only to the nearest").
			Fixf("put the alternatives in parentheses, or give each a rule of its own")
	}
}

// checkQuotes refuses the patterns whose quotes only the name of their token shows to be misread.
func (p *parser) checkQuotes(pattern diag.Span, token string) {
	text, name := pattern.Text(), strings.ToUpper(token)
	isOneString := strings.HasPrefix(text, `"`) && strings.Count(text, `"`) == 2
	endsInRepeat := slices.ContainsFunc([]string{`*"`, `+"`, `*?"`, `+?"`}, func(end string) bool { return strings.HasSuffix(text, end) })
	switch {
	case text == "'.'" && (name == text || name == "DOT" || name == "PERIOD"):
		p.errorAt(pattern, "ambiguous-pattern", "'.' is a dot to ANTLR, but here it is any character between single quotes").
			Fixf(`write "."`).Edit(pattern, `"."`)
	case isOneString && endsInRepeat && strings.ContainsAny(text, ".[") && (strings.Contains(name, "STRING") || name == "STR"):
		p.errorAt(pattern, "ambiguous-pattern", "to Go's regexp these quotes are characters, but here they make plain text of all between them").
			Fixf(`to match a quote, write \"`)
	}
}

// checkComment refuses a line among the rules that starts with // and is more like a rule than a comment.
func (p *parser) checkComment() {
	trial := patternParser{cursor: &cursor{file: p.file, diags: new(diag.List), pos: p.pos}}
	trial.take(unicode.IsSpace)
	if !trial.accept("//") {
		return
	}
	slashes := trial.pos - len("//")
	goesOn := strings.IndexByte(`.[(\=`, trial.peek()) >= 0
	if goesOn {
		trial.alternatives()
	}
	gap := trial.take(unicode.IsSpace)
	words := strings.Fields(trial.take(func(c rune) bool { return c != '\n' }))
	if trial.failed || gap == "" || len(words) == 0 || len(words) > 1 && words[1] != "skip" && !strings.ContainsAny(words[1], "(/") {
		return
	}
	first := words[0]
	isName := first == strings.ToUpper(first) && unicode.IsLetter(rune(first[0]))
	namesSlashes := first == `"//"` || isName && (strings.HasSuffix(first, "DIV") || strings.HasSuffix(first, "SLASH"))
	skipsComment := gap != " " && (first == "skip" || first == "COMMENT")
	if goesOn && (isName || first == "skip" || first[0] == '"') || namesSlashes || skipsComment {
		p.pos = slashes
		d := p.ambiguous(2, "this line starts a comment, but looks like a rule")
		d.Fixf(`write "//" to match two slashes, or /* */ around a comment`).Edit(d.Span, `"//"`)
	}
}

// refuseCode reports code, and that only: a file for flex would have an error on most of its lines.
func (p *parser) refuseCode(start int) {
	*p.diags = nil
	p.diags.Errorf(p.since(start), "code-in-spec", "a token spec holds no code, and this one has some, as a file for flex does").
		Fixf("make each action one token, such as NAME or '+', or skip, and take out %%{ %%} and all after the second %%%%; Go code goes in a file of its own")
	p.hasCode, p.failed, p.pos = true, true, len(p.file.Text)
}
