package spec

import "github.com/weft-lr/weft/diag"

// A definition is a named pattern. It is parsed where it is used,
// because the flags in force there apply to it.
type definition struct {
	name      diag.Span
	start     int // of its pattern
	parsed    map[flags]*Pattern
	expanding bool
	faulty    bool
}

func (p *parser) definition() {
	start := p.pos
	name := p.name("-")
	span := p.since(start)
	if name == "" || !p.atBlank() {
		p.errorf(start, "syntax-error", "expected a definition, which is a name, a blank and a pattern").
			Fixf("rules go after the %%%% line")
		return
	}
	if earlier := p.definitions[name]; earlier != nil {
		p.errorf(start, "duplicate-definition", "%s is defined twice", name).Notef(earlier.name, "first defined here")
		return
	}
	p.endsLeft[p.pos] = true
	p.skipBlanks()
	p.definitions[name] = &definition{name: span, start: p.pos, parsed: map[flags]*Pattern{}}
	p.defined = append(p.defined, name)
	p.mention(DefinesPattern, span)

	// Find the end of the pattern, since a comment after it may run over several lines.
	trial := patternParser{cursor: &cursor{file: p.file, diags: new(diag.List), pos: p.pos}}
	trial.alternatives()
	p.pos = trial.pos
	if !p.atBlank() {
		p.skipLine() // the fault is reported when the definition is expanded
	}
	p.skipBlanks()
	if !p.atLineEnd() {
		start = p.pos
		p.errorf(start, "syntax-error", "unexpected %.40q after the definition of %s", p.word(), name).
			Fixf(`a blank ends a pattern, so write one as " "; rules go after the %%%% line`)
	}
}

// reference reads the rest of a {name}.
func (p *patternParser) reference(start int) *Pattern {
	name := p.name("-")
	if name == "" || !p.accept("}") {
		p.errorf(start, "bad-pattern", "expected {name} or, after a pattern, a count such as {2,4}").
			Fixf(`write a brace as "{"`)
		return sequence()
	}
	if p.spec == nil {
		return sequence()
	}
	p.spec.mention(UsesPattern, p.file.Span(start+len("{"), p.pos-len("}")))
	switch d := p.spec.definitions[name]; {
	case d == nil:
		p.errorf(start, "unknown-definition", "{%s} is not defined", name).Suggest(name, p.spec.defined)
	case d.expanding:
		p.errorf(start, "recursive-definition", "{%s} is defined in terms of itself", name).
			Fixf("match nested text with modes, or in the grammar")
	default:
		if pattern := p.spec.expand(d, p.flags, p.depth+1); !d.faulty {
			return pattern
		}
		p.giveUp()
	}
	return sequence()
}

func (p *parser) expand(d *definition, f flags, depth int) *Pattern {
	if pattern := d.parsed[f]; pattern != nil || d.faulty {
		return pattern
	}
	body := patternParser{cursor: &cursor{file: p.file, diags: p.diags, pos: d.start}, spec: p, flags: f, depth: depth}
	d.expanding = true
	anchored := body.accept("^")
	d.parsed[f] = body.alternatives()
	if anchored || body.at("$") || body.at("/") {
		body.errorf(d.start, "bad-pattern", "^, $ and / belong in a rule, not in a definition").
			Fixf("to match the character, put it in quotes")
	}
	body.finish(d.start, d.parsed[f])
	d.expanding, d.faulty = false, body.failed
	return d.parsed[f]
}

// checkUnusedDefinitions finds the faults in definitions that no rule has expanded.
func (p *parser) checkUnusedDefinitions() {
	for _, name := range p.defined {
		if d := p.definitions[name]; len(d.parsed) == 0 && len(*p.diags) < maxErrors {
			p.expand(d, p.flags, 0)
		}
	}
}
