package spec

import "slices"

func (p *parser) rule() {
	lineStart := p.pos
	rule := Rule{Modes: p.ruleModes()}
	if p.refuseScope(lineStart) {
		return
	}
	start := p.pos
	if p.accept("<<EOF>>") {
		rule.Span = p.since(start)
		p.endRule(rule, start > lineStart)
		return
	}
	p.pattern(&rule)
	if len(p.spec.Rules) == MaxRules {
		p.errorf(start, "spec-too-large", "a spec may have at most %d rules", MaxRules)
		p.pos = len(p.file.Text)
	}
	p.spec.Rules = append(p.spec.Rules, rule)
	p.endsLeft[p.pos] = true
	p.skipBlanks()
	if p.accept("|") {
		p.sharing++
		return
	}
	last := &p.spec.Rules[len(p.spec.Rules)-1]
	p.action(last)
	p.share(last, len(p.spec.Rules)-1)
}

// share gives an action to the rules before end that have "|" for theirs.
func (p *parser) share(from *Rule, end int) {
	for ; p.sharing > 0; p.sharing-- {
		to := &p.spec.Rules[end-p.sharing]
		to.Action, to.Stop, to.Priority, to.StatesPriority = from.Action, from.Stop, from.Priority, from.StatesPriority
		to.Closer = from.Closer
	}
}

// pattern reads a rule's pattern, with all that says what may stand around it.
func (p *parser) pattern(rule *Rule) {
	start := p.pos
	body := patternParser{cursor: &p.cursor, spec: p, flags: p.flags}
	rule.InputStart = p.accept(`\A`)
	rule.LineStart = !rule.InputStart && p.accept("^")
	rule.Head = body.alternatives()
	if p.at("/>") {
		body.doubtf(p.file.Span(p.pos, p.pos+2), "/> is a trailing context here, but plain text in a regular expression").
			Fixf(`write "/>" for the text, or /">" for the trailing context`)
	}
	if p.accept("/") {
		rule.Tail = body.alternatives()
	}
	if p.at("(?!") {
		rule.Unless = body.unless()
	} else {
		rule.lineEnd = p.accept("$")
	}
	body.finish(start, rule.Head, rule.Tail)
	rule.Span = p.since(start)
	body.checkAnchors(rule)
	if rule.Tail == nil {
		body.doubtLazy(rule.Head, continuation{canEnd: true})
	} else {
		body.doubtLazy(sequence(rule.Head, rule.Tail), continuation{canEnd: true})
	}
}

// endRule reads the action of an <<EOF>> rule. As in flex, one that names no mode serves all that have none of their own.
func (p *parser) endRule(rule Rule, namesModes bool) {
	p.endsLeft[p.pos] = true
	p.skipBlanks()
	if p.at("|") {
		p.errorAt(rule.Span, "bad-end-rule", "<<EOF>> cannot take the action of the next rule").Fixf("put it last of the rules that share one")
	}
	p.action(&rule)
	p.share(&rule, len(p.spec.Rules))
	switch {
	case p.failed:
	case rule.Change == Push || rule.Change == Begin || rule.Hook != None || rule.Closer != nil || rule.Keeps && rule.Change != Pop:
		p.errorAt(rule.Span, "bad-end-rule", "no text and no mode comes after the end of input").
			Fixf(`give <<EOF>> a token, skip or error("words"), and pop if the mode around this one should end too`)
	case !namesModes && p.otherEnds != nil:
		p.errorAt(rule.Span, "bad-end-rule", "there is already an <<EOF>> rule that names no mode")
	case !namesModes:
		p.otherEnds = &rule.Action
	default:
		for _, i := range rule.Modes {
			mode := &p.spec.Modes[i]
			if mode.End != nil {
				p.errorAt(rule.Span, "bad-end-rule", "the mode %s already has an <<EOF>> rule", mode.Name)
			}
			mode.End = &rule.Action
		}
	}
}

// finishRules checks what needs a rule's action, which "|" puts off, and writes out each $, \z and closer.
func (p *parser) finishRules() {
	var rules []Rule
	for _, rule := range p.spec.Rules {
		p.checkMatching(&rule)
		if rule.Closer != nil {
			rules = p.addCuts(&rule, rules)
		}
		switch {
		case rule.lineEnd:
			rules = append(rules, atLineEnds(rule)...)
		case rule.HasEnd():
			atEnd := rule
			atEnd.Origin, atEnd.Modes, atEnd.Head, atEnd.Unless = AtEnd, nil, sequence(), anyByte()
			rules = append(rules, rule, atEnd)
		default:
			rules = append(rules, rule)
		}
	}
	p.spec.Rules = rules
	for i := range p.spec.Modes {
		if mode := &p.spec.Modes[i]; mode.End == nil {
			mode.End = p.otherEnds
		}
	}
}

// checkMatching refuses the rules for which no DFA could know where to stop.
func (p *parser) checkMatching(rule *Rule) {
	_, splitIsKnown := rule.Head.FixedLen()
	if rule.Tail == nil || rule.Tail.MinLen == rule.Tail.MaxLen {
		splitIsKnown = true
	}
	switch lazy := rule.IsLazy(); {
	case rule.Tail != nil && rule.Tail.hasEnd,
		rule.HasEnd() && (!rule.Head.endsAreLast() || rule.Tail != nil || rule.Unless != nil || rule.lineEnd || rule.Closer != nil):
		p.diags.Errorf(rule.Span, "bad-pattern", `\z can only come last in the text of a token`).
			Fixf(`write it as in "#".*(\n|\z), with no trailing context, $ or until`)
	case rule.Stop && rule.Unless != nil:
		p.diags.Errorf(rule.Span, "bad-pattern", "a rule with stop cannot end in (?!...)").Fixf("write what may follow as a trailing context, r/s")
	case lazy && rule.Stop:
		p.diags.Errorf(rule.Span, "bad-pattern", "a rule with stop ends at its first match, so it cannot have a lazy repeat").Fixf("keep one of the two")
	case lazy && rule.Head.MinLen == 0:
		p.diags.Errorf(rule.Span, "bad-pattern", "this pattern has a lazy repeat and can match the empty string, but no token is empty")
	case lazy && (rule.Unless != nil || rule.lineEnd || !splitIsKnown):
		p.diags.Errorf(rule.Span, "bad-pattern", "a lazy repeat cannot stand with $, (?!...) or a trailing context of varying length").
			Fixf(`repeat a class that leaves out what ends the token, as in [^\n]*`)
	}
}

// atLineEnds returns the rules that r$ stands for.
func atLineEnds(rule Rule) []Rule {
	before := func(origin Origin, text string) Rule {
		var parts []*Pattern
		if rule.Tail != nil {
			parts = append(parts, rule.Tail)
		}
		for _, c := range text {
			parts = append(parts, flags{}.literal(c))
		}
		variant := rule
		variant.Origin, variant.Tail = origin, sequence(parts...)
		return variant
	}
	last := rule
	last.Origin, last.Unless, last.Stop = BeforeInput, anyByte(), false
	return []Rule{before(Written, "\n"), before(BeforeCRLF, "\r\n"), last}
}

func anyByte() *Pattern { return oneOf(Set{{0, 0xFF}}, true) }

// refuseScope reports flex's <MODE>{ ... } once, and takes the line of either brace.
func (p *parser) refuseScope(lineStart int) bool {
	ahead := p.cursor
	opens := p.pos > lineStart && ahead.accept("{")
	if !opens && (p.scopes == 0 || !ahead.accept("}")) {
		return false
	}
	ahead.skipBlanks()
	if !ahead.atLineEnd() {
		return false
	}
	modes := p.since(lineStart).Text()
	p.pos++
	if opens {
		p.scopes++
		p.errorf(lineStart, "syntax-error", "a token spec has no blocks of rules").
			Fixf("remove the braces, and start each rule between them with %s", modes)
	} else {
		p.scopes--
	}
	p.pos = ahead.pos // past any comment, which has been read
	return true
}

// ruleModes reads <A,B> or <*>, if there is one, and returns the modes of the rule.
func (p *parser) ruleModes() (modes []int) {
	start := p.pos
	all := p.accept("<*>")
	if !all && p.accept("<") {
		if ahead := p.cursor; ahead.name("") == "" {
			p.pos = start // a pattern such as <=
		} else {
			for more := true; more; more = p.accept(",") {
				p.skipBlanks()
				modes = append(modes, p.mode())
			}
			if !p.accept(">") {
				p.errorf(start, "syntax-error", "this list of modes has no closing >")
			}
		}
	}
	if modes != nil {
		slices.Sort(modes)
		return slices.Compact(modes)
	}
	return p.spec.modesWhere(func(m Mode) bool { return all || isInclusive(m) })
}

func (p *parser) mode() int {
	start := p.pos
	name, names := p.name(""), p.modeNames()
	mode := slices.Index(names, name)
	if name == "" {
		p.errorf(start, "syntax-error", "expected the name of a mode")
		return mode
	}
	p.mention(UsesMode, p.since(start))
	if mode < 0 {
		p.errorf(start, "unknown-mode", "the mode %s is not declared", name).
			Fixf("declare it before the %%%% line: %%x %s", name).Suggest(name, names)
	}
	return mode
}
