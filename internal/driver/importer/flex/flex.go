// Package flex turns a spec for flex, lex or golex into a token spec of weft's.
//
// It reads by hand and writes as it reads, since what a character means in such a file depends on its line and column.
package flex

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/importer/pattern"
)

// A converter is a position in a spec, and what has been made of the text before it.
type converter struct {
	file  *diag.File
	pos   int
	diags diag.List
	isGo  bool // a line end ends a statement, and an indented line goes on with an action

	lines      []line
	modes      []string
	defined    map[string]*definition
	uses       []diag.Span // of definitions
	scopes     []string    // the modes of each open block of rules
	sharing    []rule      // those whose action is |
	hasRule    bool
	pushes     bool
	endedModes []string // those that have an <<EOF>> rule
	catchesAll bool     // no character is left to flex's default rule
}

// A line is one of the output.
type line struct {
	text       string
	isOptional bool // it is left out if it can never win
}

var golexSign = regexp.MustCompile(`(?m)^(?:%yy[a-z]\s|package \w+\s*$)`)

// Convert returns the token spec, or "" if there are errors.
func Convert(file *diag.File) (string, diag.List) {
	c := &converter{file: file, isGo: golexSign.MatchString(file.Text), modes: []string{"INITIAL"}, defined: map[string]*definition{}}
	c.write("%option bytes")
	if !c.section(c.declaration) && !c.diags.HasErrors() {
		c.diags.Errorf(file.Span(0, 0), "bad-import", "this file has no %%%% line, so it is no spec for flex or golex").
			Fixf("the name of a grammar for ANTLR ends in .g4")
	}
	c.write("%%")
	separator := c.pos
	c.section(c.rule)
	c.finishRules(file.Span(separator, separator))
	if start := c.pos; strings.TrimSpace(c.rest()) != "" {
		c.pos = len(file.Text)
		c.write("")
		c.leaveOut(start, "the code after the rules", "put Go in a file of its own")
	}
	c.checkUses()
	if c.diags.HasErrors() {
		return "", c.diags.Limit(diag.MaxAlike)
	}
	return c.withoutLosers(), c.diags
}

func (c *converter) rest() string            { return c.file.Text[c.pos:] }
func (c *converter) since(pos int) diag.Span { return c.file.Span(pos, c.pos) }
func (c *converter) at(text string) bool     { return strings.HasPrefix(c.rest(), text) }
func (c *converter) atLineEnd() bool         { return c.rest() == "" || c.at("\n") }
func (c *converter) atBlank() bool           { return c.atLineEnd() || c.at(" ") || c.at("\t") }

func (c *converter) accept(text string) bool {
	ok := c.at(text)
	if ok {
		c.pos += len(text)
	}
	return ok
}

// match consumes what a pattern that starts with ^ matches, and returns its groups.
func (c *converter) match(pattern *regexp.Regexp) []string {
	groups := pattern.FindStringSubmatch(c.rest())
	if groups != nil {
		c.pos += len(groups[0])
	}
	return groups
}

func (c *converter) skipBlanks() { c.pos = len(c.file.Text) - len(strings.TrimLeft(c.rest(), " \t")) }

// restOfLine consumes all up to the line end.
func (c *converter) restOfLine() string {
	text, _, _ := strings.Cut(c.rest(), "\n")
	c.pos += len(text)
	return text
}

// skipPast moves behind the mark that closes what opened at start.
func (c *converter) skipPast(start int, mark string) {
	_, after, found := strings.Cut(c.rest(), mark)
	if !found {
		c.report(start, "this has no closing %s", strings.TrimSpace(mark))
	}
	c.pos = len(c.file.Text) - len(after)
}

func (c *converter) report(start int, format string, args ...any) *diag.Diagnostic {
	return c.diags.Errorf(c.since(start), "bad-import", format, args...)
}

// write adds a line, but never a second empty one.
func (c *converter) write(text string) {
	if text != "" || c.lines[len(c.lines)-1].text != "" {
		c.lines = append(c.lines, line{text: text})
	}
}

// leaveOut keeps the text since start as a comment, with a warning.
func (c *converter) leaveOut(start int, what, fix string) {
	text := c.since(start).Text()
	start += len(text) - len(strings.TrimLeft(text, " \t\n"))
	c.diags.Warnf(c.since(start), "not-imported", "%s is kept only as a comment", what).Fixf("%s", fix)
	c.write(pattern.CommentLines(text))
}

// section calls entry for each line that is no comment or code, and reports whether a %% ended it.
func (c *converter) section(entry func()) bool {
	for c.rest() != "" {
		lineStart := c.pos
		c.skipBlanks()
		switch start := c.pos; {
		case c.atLineEnd():
			c.write("")
		case start == lineStart && c.accept("%%"):
			c.restOfLine()
			c.accept("\n")
			return true
		case c.accept("/*"):
			c.skipPast(start, "*/")
			c.write(c.since(start).Text())
			if c.skipBlanks(); !c.atLineEnd() {
				continue
			}
		case c.at("//"):
			c.write(pattern.AmongRules(c.restOfLine()))
		case c.accept("%{"):
			if c.match(blockEnd) == nil {
				c.report(start, "this has no closing %%}")
				c.pos = len(c.file.Text)
			}
			c.leaveOut(start, "this code", "put Go in a file of its own")
		case start > lineStart && len(c.scopes) == 0:
			c.indentedLines()
			c.leaveOut(start, "this code", "put Go in a file of its own")
		default:
			entry()
		}
		if c.skipBlanks(); !c.at("/*") {
			c.restOfLine()
			c.accept("\n")
		}
	}
	return false
}

var (
	continuation = regexp.MustCompile(`^(?:\n[ \t]*)*\n[ \t]+\S`)
	blockEnd     = regexp.MustCompile(`^(?:.*?|(?s:.*?)\n[ \t]*)%\}`) // on the same line, or first on a later one
)

// indentedLines moves to the end of the last of the indented lines that follow this one.
func (c *converter) indentedLines() {
	for c.restOfLine(); c.match(continuation) != nil; {
		c.restOfLine()
	}
}

var (
	directive      = regexp.MustCompile(`^%(\w*)`)
	definitionName = regexp.MustCompile(`^([A-Za-z_][\w-]*)[ \t]+`)
	optionWord     = regexp.MustCompile(`[\w-]+(?:\s*=\s*(?:"[^"]*"|\S+))?`)
	modeName       = regexp.MustCompile(`^[ \t,]*([A-Za-z_][\w-]*)`)
)

func (c *converter) declaration() {
	start := c.pos
	if name := c.match(definitionName); name != nil {
		c.definition(c.file.Span(start, start+len(name[1])))
		return
	}
	word := c.match(directive)
	if word == nil {
		c.restOfLine()
		c.report(start, "expected a definition, which is a name, a blank and a pattern")
		return
	}
	switch name := strings.ToLower(word[1]); {
	case name == "option":
		c.options(start)
	case name == "top":
		c.skipPast(start, "\n}")
		c.leaveOut(start, "this code", "put Go in a file of its own")
	case strings.HasPrefix(name, "s") || strings.HasPrefix(name, "x"): // as in %start and %xstate
		text := "%" + name[:1]
		for mode := c.match(modeName); mode != nil; mode = c.match(modeName) {
			if !slices.Contains(c.modes, identifier(mode[1])) {
				c.modes, text = append(c.modes, identifier(mode[1])), text+" "+identifier(mode[1])
			}
		}
		if len(text) > len("%x") {
			c.write(text)
		}
	default:
		c.restOfLine()
		c.leaveOut(start, "this directive", "take it out: a generated lexer reads its input and sizes its tables by itself")
	}
}

// identifier returns weft's name for a mode, in which flex allows hyphens.
func identifier(name string) string { return strings.ReplaceAll(name, "-", "_") }

// options reads an %option line. Only a few bear on what is matched; the others shape the C that flex writes.
func (c *converter) options(start int) {
	var others []string
	for _, option := range optionWord.FindAllString(c.restOfLine(), -1) {
		switch option {
		case "case-insensitive", "caseless", "nocase-sensitive", "nocaseful":
			c.write("%option case-insensitive")
		case "nodefault":
			c.catchesAll = true
		default:
			others = append(others, option)
		}
	}
	if others != nil {
		c.diags.Warnf(c.since(start), "not-imported", "weft has no option %s, so that is kept only as a comment", strings.Join(others, " or ")).
			Fixf("take it out: a generated lexer is reentrant, has a stack of modes, and finds lines with Position")
		c.write(pattern.CommentLines("%option " + strings.Join(others, " ")))
	}
}

// A definition is a named pattern.
type definition struct {
	name    diag.Span
	pattern *pattern.Pattern
	// flex pastes the text of a definition that starts with ^ or ends with $, so those are anchors of the rule that uses it.
	atLineStart, atLineEnd bool
}

func (c *converter) definition(name diag.Span) {
	if earlier := c.defined[name.Text()]; earlier != nil {
		c.diags.Errorf(name, "bad-import", "%s is defined twice", name.Text()).Notef(earlier.name, "first defined here")
	}
	d := &definition{name: name, atLineStart: c.accept("^")}
	p := patternParser{converter: c}
	d.pattern, d.atLineEnd = p.choice(), c.accept("$")
	c.defined[name.Text()] = d
	if c.skipBlanks(); !p.failed && !c.atLineEnd() && !c.at("/*") && !c.at("//") {
		start := c.pos
		c.restOfLine()
		c.report(start, "unexpected text after the definition of %s", name.Text())
	}
	if d.pattern != nil {
		c.write(name.Text() + "\t" + d.pattern.String())
	}
	if c.at("//") {
		c.lines[len(c.lines)-1].text += "\t" + c.restOfLine()
	}
}

func (c *converter) checkUses() {
	for _, use := range c.uses {
		if c.defined[use.Text()] == nil {
			c.diags.Errorf(use, "bad-import", "{%s} is not defined", use.Text())
		}
	}
	// A depth-first search: a definition that is met again while it is open lies on a cycle.
	isOpen := map[*definition]bool{}
	var visit func(*pattern.Pattern) bool
	visit = func(p *pattern.Pattern) bool {
		d := c.defined[p.Text]
		if open, seen := isOpen[d]; p.Op != pattern.OpUse || d == nil || seen && !open {
			return false
		} else if open {
			c.diags.Errorf(d.name, "bad-import", "%s is defined in terms of itself", p.Text)
			return true
		}
		isOpen[d] = true
		d.pattern.Has(visit)
		isOpen[d] = false
		return false
	}
	for _, use := range c.uses {
		visit(pattern.Use(use.Text()))
	}
}
