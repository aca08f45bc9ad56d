package spec

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/diag"
)

const (
	// MaxModes lets a generated lexer keep a mode in a byte.
	MaxModes = 256
	// MaxRules is far above the 700 or so of SQL, and keeps the checks on rules quick.
	MaxRules = 20_000
	// maxWork bounds the time and memory for a whole spec, in parts of patterns and ranges of
	// classes. A spec with more could not stay within the limit on its NFA.
	maxWork = 5_000_000
	// maxErrors is where a file stops being a spec with mistakes in it.
	maxErrors = 20
)

type parser struct {
	cursor
	spec             Spec
	flags            flags // as the options set them
	definitions      map[string]*definition
	defined          []string // their names, in order
	tokens           map[string]int
	work             int
	inRules, hasCode bool
	sharing          int // how many of the last rules have "|" for an action
	lines            *lineDirective
	otherEnds        *Action      // that of the <<EOF>> rule that names no mode
	scopes           int          // the open blocks of rules, each of which has been refused
	endsLeft         map[int]bool // the ends of the rules' patterns and of the definitions' names, for Format
	doubts           diag.List    // warnings, which do not count toward maxErrors
}

// Parse reads a token spec. It returns nil if there are errors.
func Parse(file *diag.File) (*Spec, diag.List) {
	s, diags := Read(file)
	if diags.HasErrors() {
		return nil, diags
	}
	return s, diags
}

// Read is [Parse] for an editor: after errors it returns what it could read, which must not be compiled.
func Read(file *diag.File) (*Spec, diag.List) {
	p, diags := read(file)
	return &p.spec, diags
}

func read(file *diag.File) (*parser, diag.List) {
	var diags diag.List
	p := &parser{
		cursor:      cursor{file: file, diags: &diags},
		spec:        Spec{Modes: []Mode{{Name: "INITIAL"}}},
		definitions: map[string]*definition{},
		endsLeft:    map[int]bool{},
		tokens:      map[string]int{},
	}
	if !strings.Contains(file.Text, "%%") {
		d := diags.Errorf(file.Span(0, 0), "no-rules", "this file has no %%%% line, so it has no rules").
			Fixf("put %%%% on a line of its own before the first rule")
		if strings.Contains(file.Text, "\x00") {
			d.Fixf("it holds NUL bytes; save the spec as UTF-8")
		}
		return p, diags
	}
	p.section(p.declaration)
	p.inRules = true
	p.spec.Bytes, p.spec.fold = p.flags.bytes, p.flags.fold
	rulesStart := p.pos
	p.section(p.rule)
	p.inRules = false
	p.section(func() { p.refuseCode(p.pos) })
	if !p.hasCode {
		p.checkUnusedDefinitions()
	}

	switch {
	case diags.HasErrors():
	case len(p.spec.Rules) == 0:
		diags.Errorf(file.Span(rulesStart, rulesStart), "no-rules", "the spec has no rules")
	case p.sharing > 0:
		diags.Errorf(p.spec.Rules[len(p.spec.Rules)-1].Span, "missing-token", "| takes the action of the next rule, and there is none")
	default:
		p.finishRules()
		p.findLiterals()
		p.resolveLines()
	}
	if !diags.HasErrors() {
		diags = append(diags, p.doubts.Distinct()...)
	}
	diags.Sort()
	return p, diags.Limit(maxErrors + 1)
}

// section calls line for each line that holds something, up to and including the next %%.
func (p *parser) section(line func()) {
	for !p.atEnd() {
		p.failed = false
		if p.inRules && len(*p.diags) < maxErrors {
			p.checkComment()
		}
		p.skipBlanks()
		switch start := p.pos; {
		case p.atEnd():
		case p.accept("\n"):
		case p.accept("%%"):
			return
		case len(*p.diags) >= maxErrors:
			p.stopReading()
		case p.accept("%{"), p.accept("%top"):
			p.refuseCode(start)
		default:
			line()
			p.skipBlanks()
			if !p.atLineEnd() {
				start = p.pos
				p.errorf(start, "syntax-error", "unexpected %.40q at the end of the line", p.word())
			}
		}
	}
}

// flexCode matches what only a file with code has: a block of it, or a statement in an action.
var flexCode = regexp.MustCompile(`(?m)^[ \t]*%(?:top[ \t]*)?\{|[\s{;](?:return|BEGIN|ECHO)\b.*;`)

// stopReading gives up on a file with too many errors, and names their cause if that is code further on.
func (p *parser) stopReading() {
	start := p.pos
	if code := flexCode.FindStringIndex(p.rest()); code != nil {
		p.pos += code[1]
		p.refuseCode(start + code[0])
		return
	}
	p.errorf(start, "too-many-errors", "too many errors; the rest of the file is not read")
	p.pos = len(p.file.Text)
}

func (p *parser) declaration() {
	start := p.pos
	if !p.accept("%") {
		p.definition()
		return
	}
	switch directive := p.word(); strings.ToLower(directive) {
	case "option":
		p.arguments(start, p.option)
	case "x":
		p.arguments(start, func() { p.declareMode(true) })
	case "s":
		p.arguments(start, func() { p.declareMode(false) })
	case "begin":
		p.beginnings(start)
	case "terminator":
		p.lineDirective(start, false)
	case "layout":
		p.lineDirective(start, true)
	default:
		p.errorf(start, "unknown-directive", "unknown directive %%%.40s", directive).
			Fixf("a token spec has %%option, %%x, %%s, %%begin, %%terminator and %%layout").
			Suggest("%"+directive, []string{"%option", "%begin", "%terminator", "%layout"})
	}
}

// arguments reads the one or more arguments of the directive at start.
func (p *parser) arguments(start int, argument func()) {
	directive := p.since(start).Text()
	p.skipBlanks()
	if p.atLineEnd() {
		p.errorf(start, "syntax-error", "%s needs a name after it", directive)
	}
	for ; !p.atLineEnd(); p.skipBlanks() {
		argument()
	}
}

func (p *parser) option() {
	start := p.pos
	switch name := p.word(); strings.ToLower(name) {
	case "case-insensitive", "caseless":
		p.flags.fold = true
	case "bytes":
		p.flags.bytes = true
	default:
		p.errorf(start, "unknown-option", "unknown option %.40s", name).
			Fixf("the options are case-insensitive and bytes").Suggest(name, []string{"case-insensitive", "bytes"})
	}
}

func (p *parser) declareMode(exclusive bool) {
	start := p.pos
	name := p.name("")
	switch {
	case name == "":
		p.errorf(start, "syntax-error", "%.40q is not a name for a mode", p.word())
	case slices.Contains(p.modeNames(), name):
		p.errorf(start, "duplicate-mode", "the mode %s is already declared", name)
	case len(p.spec.Modes) == MaxModes:
		p.errorf(start, "spec-too-large", "a spec may have at most %d modes", MaxModes)
	default:
		p.spec.Modes = append(p.spec.Modes, Mode{Name: name, Span: p.since(start), Exclusive: exclusive})
		p.mention(DeclaresMode, p.since(start))
	}
}

// beginnings reads the rest of %begin MODE start...
func (p *parser) beginnings(start int) {
	p.skipBlanks()
	mode := p.mode()
	if p.skipBlanks(); !p.failed && p.atLineEnd() {
		p.errorf(start, "syntax-error", "%%begin takes a mode, and then the start symbols that begin in it")
	}
	for ; !p.atLineEnd(); p.skipBlanks() {
		at := p.pos
		name := p.word()
		if slices.ContainsFunc(p.spec.Beginnings, func(b Beginning) bool { return b.Start.Text() == name }) {
			p.errorf(at, "duplicate-mode", "%s already begins in a mode", name)
		}
		p.spec.Beginnings = append(p.spec.Beginnings, Beginning{p.since(at), mode})
	}
}

func (p *parser) modeNames() (names []string) {
	for _, mode := range p.spec.Modes {
		names = append(names, mode.Name)
	}
	return names
}
