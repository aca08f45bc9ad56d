package spec

import "slices"

// A Closer is the until(...) of a rule. The rule's pattern matches only an opener,
// and its token runs on to the end of the first closer after that.
type Closer struct {
	Before, After string // the text on either side of the repeated group
	Repeats       bool   // it has a \k<name>

	StartsLine, EndsLine bool // ^ and $
	Indent               Set  // the ASCII characters that may stand between ^ and the rest

	// Cuts are two rules that apply in no mode, and whose trailing contexts find the group in the opener: the head of
	// the first is all before the group, and that of the second is the group. Either is None if it would cut nothing off.
	Cuts [2]int

	group string
}

// namedGroup reads the rest of (?<name>r).
func (p *patternParser) namedGroup(start int) *Pattern {
	name := p.name("")
	if p.spec != nil {
		p.spec.mention(NamesGroup, p.since(p.pos-len(name)))
	}
	if name == "" || !p.accept(">") {
		p.errorf(start, "bad-pattern", "a group with a name is written (?<name>...); a pattern cannot look behind")
	}
	group := parent(Sequence, []*Pattern{p.groupBody(start)})
	group.MinLen, group.MaxLen, group.name = group.Parts[0].MinLen, group.Parts[0].MaxLen, name
	return group
}

// closer reads the argument of until.
func (p *actionParser) closer() *Closer {
	start, c := p.pos, &Closer{Cuts: [2]int{None, None}}
	body := patternParser{cursor: &p.cursor, spec: p.parser, flags: flags{bytes: p.flags.bytes}}
	c.StartsLine = p.accept("^")
	for text := &c.Before; !p.failed && !p.at(")") && !p.atBlank() && !c.EndsLine; {
		switch at := p.pos; {
		case p.accept("$"):
			c.EndsLine = true
		case !c.Repeats && p.accept(`\k<`):
			c.group = p.name("")
			p.mention(RepeatsGroup, p.since(p.pos-len(c.group)))
			if !p.accept(">") {
				p.errorf(at, "bad-closer", `a group of the opener is repeated as in \k<name>`)
			}
			c.Repeats, text = true, &c.After
		default:
			part := body.repeats(body.atom())
			if literal, ok := part.literal(); ok {
				*text += literal
			} else if c.StartsLine && at == start+len("^") && part.isRunOfASCII() {
				c.Indent = part.Parts[0].Set
			} else {
				p.errorf(at, "bad-closer", `a closer is plain text and one \k<name>`).
					Fixf(`it may start with ^ or with ^[ \t]*, and then end in $; for anything else, use a mode and more()`)
			}
		}
	}
	if c.EndsLine && !c.StartsLine {
		p.errorf(start, "bad-closer", "a closer that ends in $ is a whole line, and starts with ^")
	} else if c.Before == "" && !c.Repeats && !c.EndsLine {
		p.errorf(start, "bad-closer", "this closer has no text")
	}
	return c
}

func (p *Pattern) isRunOfASCII() bool {
	if p.Op != Repeat || p.Min != 0 || p.Max != Unbounded || p.Lazy || p.Parts[0].Op != OneOf {
		return false
	}
	return p.Parts[0].MaxLen == 1 && !p.canHold('\n') && !p.canHold('\r')
}

// addCuts gives a rule its own copy of its closer, and appends the rules that find the group which that repeats.
func (p *parser) addCuts(rule *Rule, rules []Rule) []Rule {
	closer := *rule.Closer
	rule.Closer = &closer
	if !closer.Repeats {
		return rules
	}
	parts := rule.Head.flattened()
	i := slices.IndexFunc(parts, func(part *Pattern) bool { return part.name == closer.group })
	switch {
	case i < 0 || closer.group == "":
		p.diags.Errorf(rule.Span, "bad-closer", "the closer repeats %s, which is no group of this pattern", closer.group).
			Fixf("write one part of it as (?<%s>...), outside any repeat or choice", closer.group)
		return rules
	case rule.Head.hasLazy:
		p.diags.Errorf(rule.Span, "bad-closer", "an opener with a group cannot have a lazy repeat")
	case closer.StartsLine && parts[i].canHold('\n'):
		p.diags.Errorf(rule.Span, "bad-closer", "the closer is on one line, but %s can hold a line end", closer.group)
	}
	for n, split := range [][2][]*Pattern{{parts[:i], parts[i:]}, {parts[i : i+1], parts[i+1:]}} {
		if head, tail := sequence(split[0]...), sequence(split[1]...); [2]int{head.MaxLen, tail.MaxLen}[n] > 0 {
			closer.Cuts[n] = len(rules)
			rules = append(rules, Rule{Span: rule.Span, Origin: Cut, Head: head, Tail: tail, Action: Action{Token: None, Hook: None}})
		}
	}
	return rules
}

// flattened returns the parts of nested sequences, but leaves a group with a name whole.
func (p *Pattern) flattened() (parts []*Pattern) {
	if p.Op != Sequence || p.name != "" || p.IsEnd {
		return []*Pattern{p}
	}
	for _, part := range p.Parts {
		parts = append(parts, part.flattened()...)
	}
	return parts
}
