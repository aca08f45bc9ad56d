package antlr

import (
	"strings"
	"unicode/utf8"
)

const (
	lineWidth = 100 // where a long line is broken
	tabWidth  = 8
)

// A page is the text of a file that is being written. The formatter sets its columns afterwards.
type page struct {
	strings.Builder
	indent    int  // in tabs, of an alternative; a line that goes on with one has another
	mustBreak bool // the line ends in a // comment
}

func (p *page) currentLine() string {
	text := p.String()
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// fits reports whether a word has room on this line.
func (p *page) fits(word string) bool {
	line := p.currentLine()
	return !p.mustBreak && utf8.RuneCountInString(line+word)+strings.Count(line, "\t")*(tabWidth-1) < lineWidth
}

func (p *page) endLine() {
	if p.mustBreak = false; p.currentLine() != "" {
		p.WriteByte('\n')
	}
}

// startLine starts a new one with a mark, such as |, in the last step of its indentation.
func (p *page) startLine(mark string) {
	p.endLine()
	if p.indent > 0 {
		p.WriteString(strings.Repeat("\t", p.indent-1) + mark + "\t")
	}
}

// word writes text after a blank, or on a new line if it has no room.
func (p *page) word(text string) {
	switch line := p.currentLine(); {
	case line == "" || strings.HasSuffix(line, "\t") && !p.mustBreak:
	case !p.fits(text):
		p.startLine("")
		p.WriteByte('\t')
	default:
		p.WriteByte(' ')
	}
	p.WriteString(text)
}

// comment writes one in a rule, where it stood: on a line of its own or after other text.
func (p *page) comment(c comment) {
	if line := p.currentLine(); strings.Trim(line, "\t") != "" && (c.startsLine || p.mustBreak) {
		p.startLine("")
	} else if line != "" && !strings.HasSuffix(line, "\t") {
		p.WriteByte(' ')
	}
	p.WriteString(c.text)
	p.mustBreak = strings.HasPrefix(c.text, "//")
}

// blank leaves one empty line, unless the page is empty.
func (p *page) blank() {
	if p.endLine(); p.Len() > 0 && !strings.HasSuffix(p.String(), "\n\n") {
		p.WriteByte('\n')
	}
}

func (p *page) lines(lines ...string) {
	for _, line := range lines {
		p.endLine()
		p.WriteString(line + "\n")
	}
}

// comments writes each on a line of its own.
func (p *page) comments(comments []comment) {
	for _, c := range comments {
		if c.followsBlank {
			p.blank()
		}
		p.lines(c.text)
	}
}

// fill writes a directive with its arguments, as many times as they need.
func (p *page) fill(directive string, arguments []string) {
	for i, argument := range arguments {
		if i == 0 || !p.fits(argument) {
			p.endLine()
			p.WriteString(directive)
		}
		p.WriteString(" " + argument)
	}
	p.endLine()
}
