package flex

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
	"github.com/weft-lr/weft/lexer"
)

// A rule is all that comes before an action.
type rule struct {
	span        diag.Span
	modes       string // with their brackets
	atLineStart bool
	head, tail  *pattern.Pattern
	isEnd       bool // <<EOF>>
}

var (
	modeList   = regexp.MustCompile(`^<(\*|[A-Za-z_][\w-]*(?:\s*,\s*[A-Za-z_][\w-]*)*)>`)
	scopeStart = regexp.MustCompile(`^\s*\{[ \t]*(?:\n|(/\*))`)
	scopeEnd   = regexp.MustCompile(`^\}[ \t]*(?:\n|$|/\*)`)
)

func (c *converter) rule() {
	start := c.pos
	if len(c.scopes) > 0 && scopeEnd.MatchString(c.rest()) {
		c.pos, c.scopes = c.pos+1, c.scopes[:len(c.scopes)-1]
		return
	}
	modes := c.ruleModes()
	if c.pos > start && scopeStart.MatchString(c.rest()) {
		c.skipPast(start, "{")
		c.scopes = append(c.scopes, modes)
		return
	}
	r := rule{isEnd: c.accept("<<EOF>>")}
	if modes != "" {
		r.modes = "<" + modes + ">"
	}
	if !r.isEnd && !c.rulePattern(&r) {
		return
	}
	if c.isGo && r.head != nil && r.head.Op == pattern.OpText && r.head.Text == "\x00" { // golex's end of input
		r.isEnd = true
	}
	r.span, c.hasRule = c.since(start), c.hasRule || !r.isEnd
	c.sharing = append(c.sharing, r)
	if c.skipBlanks(); c.accept("|") {
		return
	}
	a := c.action(r)
	if strings.Contains(a.comment, "\n") {
		c.write(a.comment)
		a.comment = ""
	}
	// The end of input cannot pass its action on, so it comes last.
	for i, r := range c.sharing {
		isLast := i == len(c.sharing)-1
		c.writeRule(r, a, !isLast && !r.isEnd && !c.sharing[i+1].isEnd)
	}
	if a.comment != "" {
		c.lines[len(c.lines)-1].text += "\t" + a.comment
		c.lines[len(c.lines)-1].isOptional = false
	}
	c.sharing = nil
}

// ruleModes reads <A,B>, if it is there, and adds the modes of the blocks around it.
func (c *converter) ruleModes() string {
	var modes []string
	if len(c.scopes) > 0 {
		modes = strings.Split(c.scopes[len(c.scopes)-1], ",")
	}
	start := c.pos
	if list := c.match(modeList); list != nil {
		for name := range strings.SplitSeq(list[1], ",") {
			if name = identifier(strings.TrimSpace(name)); name != "*" && !slices.Contains(c.modes, name) {
				c.report(start, "the start condition %s is not declared", name).Suggest(name, c.modes).Edits = nil
			} else if !slices.Contains(modes, name) {
				modes = append(modes, name)
			}
		}
	}
	if slices.Contains(modes, "*") {
		return "*"
	}
	return strings.Join(modes, ",")
}

// rulePattern reads a pattern with its anchors and trailing context.
func (c *converter) rulePattern(r *rule) (ok bool) {
	p := patternParser{converter: c}
	r.atLineStart = c.accept("^")
	r.head = p.choice()
	if c.accept("/") {
		r.tail = p.choice()
	}
	atLineEnd := c.accept("$")
	if start := c.pos; !c.atBlank() {
		c.pos++
		p.failf(start, "unexpected %s in a pattern", c.since(start).Text())
	}
	r.head.Has(func(part *pattern.Pattern) bool {
		if d := c.defined[part.Text]; part.Op == pattern.OpUse && d != nil {
			r.atLineStart, atLineEnd = r.atLineStart || d.atLineStart, atLineEnd || d.atLineEnd
		}
		return false
	})
	// weft's $ also holds before \r\n and at the end of the input, and flex's does not.
	if atLineEnd && r.tail == nil {
		r.tail = pattern.Text("\n")
	} else if atLineEnd {
		r.tail = pattern.Sequence(r.tail, pattern.Text("\n"))
	}
	return !p.failed
}

// writeRule adds the lines for one pattern.
func (c *converter) writeRule(r rule, a action, isShared bool) {
	c.pushes = c.pushes || strings.HasPrefix(a.change, "push")
	switch {
	case r.isEnd:
		c.writeEndRule(r, a)
	case r.head == nil:
	case a.token == ownCharacter:
		c.writeCharacters(r, a)
	case isShared:
		c.write(r.String() + "\t|")
	default:
		c.write(r.String() + "\t" + a.String())
	}
	if class, ok := r.head.AsClass(); ok && class.IsNegated || r.head != nil && slices.ContainsFunc(r.head.Alternatives(), isDot) {
		c.catchesAll = true
	}
}

// writeEndRule adds an <<EOF>> rule for those of its modes that have none yet, since in flex the first counts.
func (c *converter) writeEndRule(r rule, a action) {
	modes, isForAll := strings.Split(strings.Trim(r.modes, "<>"), ","), r.modes == "" || r.modes == "<*>"
	if isForAll {
		modes = slices.Clone(c.modes)
	}
	modes = slices.DeleteFunc(modes, func(mode string) bool { return slices.Contains(c.endedModes, mode) })
	switch {
	case len(modes) == 0:
		c.diags.Warnf(r.span, "not-imported", "this rule is kept as a comment, since earlier <<EOF>> rules take all its start conditions")
		r.modes = "// " + r.modes
	case !isForAll:
		r.modes = "<" + strings.Join(modes, ",") + ">"
	case c.endedModes != nil:
		r.modes = "" // it then serves just the others
	}
	c.endedModes = append(c.endedModes, modes...)
	c.write(r.modes + "<<EOF>>\t" + a.atEnd())
}

func isDot(p *pattern.Pattern) bool { return p.String() == "." }

func (r rule) String() string {
	text := r.head.String()
	if r.atLineStart {
		text = "^" + r.head.Grouped()
	}
	if r.tail != nil {
		text += "/" + r.tail.Grouped()
	}
	return r.modes + text
}

// characters returns those that a pattern matches, if it matches one at a time.
func (c *converter) characters(p *pattern.Pattern, depth int) (has [0x100]bool, ok bool) {
	for _, part := range p.Alternatives() {
		class, isClass := part.AsClass()
		more := members(class)
		if d := c.defined[part.Text]; part.Op == pattern.OpUse && d != nil && depth < 3 {
			more, isClass = c.characters(d.pattern, depth+1)
		}
		if !isClass {
			return has, false
		}
		for b := range has {
			has[b] = has[b] || more[b]
		}
	}
	return has, true
}

// writeCharacters stands in for "return yytext[0]": each character gets a rule, and those that cannot be printed are errors.
func (c *converter) writeCharacters(r rule, a action) {
	has, _ := c.characters(r.head, 0)
	whole, isWhole := r, true
	for b, isMember := range has {
		if isMember && (' ' <= b && b <= '~' || b == '\n' || b == '\t') {
			r.head, a.token = pattern.Text(string(rune(b))), strconv.QuoteRune(rune(b))
			c.lines = append(c.lines, line{r.String() + "\t" + a.String(), true})
		} else if isMember {
			isWhole = false
		}
	}
	if !isWhole {
		c.write(whole.String() + "\t" + `error("this character starts no token")`)
	}
}

// finishRules reports what the rules leave open, and adds the rule that flex implies.
func (c *converter) finishRules(separator diag.Span) {
	switch {
	case c.diags.HasErrors():
	case c.sharing != nil:
		c.diags.Errorf(c.sharing[0].span, "bad-import", "| takes the action of the next rule, and there is none")
	case !c.hasRule:
		c.diags.Errorf(separator, "bad-import", "this spec has no rules")
	case len(c.scopes) > 0:
		c.report(c.pos, "the block of rules for <%s> has no closing }", c.scopes[0])
	case !c.catchesAll && !c.isGo:
		c.diags.Warnf(separator, "not-imported", "flex copies text that no rule matches to its output, and for weft that is an error").
			Fixf("to pass over it, end the rules with: (?s:.) skip")
	}
	if c.pushes && len(c.endedModes) < len(c.modes) {
		c.write("<<EOF>>\tskip")
	}
}

// withoutLosers returns the spec, less the optional lines that an earlier rule always beats.
func (c *converter) withoutLosers() string {
	isLoser := map[int]bool{} // by line of the whole text
	if slices.ContainsFunc(c.lines, func(l line) bool { return l.isOptional }) {
		_, diags := lexer.Compile(diag.NewFile("", c.text(nil)))
		for _, d := range diags {
			isLoser[d.Span.Line()] = isLoser[d.Span.Line()] || d.Code == "unreachable-rule"
		}
	}
	return c.text(isLoser)
}

func (c *converter) text(isLoser map[int]bool) string {
	var text strings.Builder
	number := 1
	for _, line := range c.lines {
		if !line.isOptional || !isLoser[number] {
			text.WriteString(line.text + "\n")
		}
		number += 1 + strings.Count(line.text, "\n")
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}
