package spec

import (
	"strconv"
	"strings"
)

// An actionParser reads the rest of a rule's line, whose parts may come in any order.
type actionParser struct {
	*parser
	rule   *Rule
	listed []Token
	hook   Hook
}

// action reads what a rule gives, a change of mode, and what bears on which rule wins.
func (p *parser) action(rule *Rule) {
	rule.Action = Action{Token: None, Hook: None}
	a := actionParser{parser: p, rule: rule}
	start := p.pos
	for ; !p.atLineEnd(); p.skipBlanks() {
		a.part()
	}
	a.finish()
	if text := strings.TrimSpace(p.since(start).Text()); p.failed && !p.hasCode && strings.HasSuffix(text, ";") && !strings.HasPrefix(text, "->") {
		p.refuseCode(start) // a statement of C
	}
}

func (p *actionParser) part() {
	start := p.pos
	switch name := p.name("."); {
	case name == "return" || name == "yytext" || p.at("{") || p.at(";"):
		p.refuseCode(start)
	case name == "" && p.accept("->"):
		p.errorf(start, "syntax-error", "an action has no ->").
			Fixf("write ANTLR's commands as skip, push(MODE), pop and begin(MODE); a channel is a named skip, as in COMMENT skip")
	case name == "pop":
		p.change(start, Pop)
	case name == "skip":
		p.rule.Skip = true
	case name == "stop":
		p.rule.Stop = true
	case name != "" && p.accept("("):
		p.withArgument(start, name)
	default:
		p.pos = start
		p.listed = append(p.listed, p.token(ProducesToken))
	}
}

// withArgument reads the rest of a part such as push(MODE).
func (p *actionParser) withArgument(start int, name string) {
	p.skipBlanks()
	switch argument := p.pos; strings.ToLower(name) {
	case "push":
		p.change(start, Push)
		p.rule.Mode = p.mode()
	case "begin":
		p.change(start, Begin)
		p.rule.Mode = p.mode()
	case "priority":
		n, err := strconv.ParseInt(p.take(func(r rune) bool { return r == '-' || isDigit(r) }), 10, 32)
		if err != nil || p.rule.StatesPriority {
			p.errorf(start, "syntax-error", "a rule has one priority, a whole number as in priority(2)")
		}
		p.rule.Priority, p.rule.StatesPriority = int(n), true
	case "error":
		var words string
		if p.at(`"`) {
			words = string((&patternParser{cursor: &p.cursor}).quoted())
		}
		if words == "" || p.rule.Error != "" {
			p.errorf(start, "syntax-error", `a rule has one error, some words in double quotes as in error("unclosed string")`)
		}
		p.rule.Error = words
	case "more":
		p.rule.Keeps = true
	case "until":
		if p.rule.Closer != nil {
			p.errorf(start, "syntax-error", "a rule has one closer")
		}
		p.rule.Closer = p.closer()
	case "call":
		function := p.name(".")
		if function == "" || p.hook.Name != "" {
			p.errorf(start, "syntax-error", "a rule calls one Go function, as in call(classify)")
		}
		p.hook = Hook{Name: function, Span: p.since(argument)}
	default:
		p.errorf(start, "unknown-action", "unknown action %s", name).
			Fixf(`the actions are skip, error("words"), more(), until(closer), call(f), push(MODE), pop, begin(MODE), priority(N) and stop`).
			Suggest(name, []string{"push", "pop", "begin", "priority", "error", "call", "more", "until"})
	}
	p.skipBlanks()
	if !p.accept(")") {
		p.errorf(start, "syntax-error", "%s( has no closing )", name)
	}
}

func (p *actionParser) change(start int, change Change) {
	if p.rule.Change == Pop {
		p.rule.Pops++
	} else if p.rule.Change != Stay {
		p.errorf(start, "syntax-error", "push and begin are a rule's last change of mode")
	}
	p.rule.Change = change
}

// finish checks that the parts fit together, and numbers the tokens.
func (p *actionParser) finish() {
	rule, calls := p.rule, p.hook.Name != ""
	switch {
	case len(p.listed) > 1 && !calls:
		extra := p.listed[1]
		p.errorAt(extra.Span, "syntax-error", "unexpected %.40q: the rule already has its token", extra.Span.Text()).
			Fixf(`a blank ends a pattern, so write one as " "`).Suggest(extra.Name, []string{"pop", "skip", "stop"})
	case rule.Error != "" && (rule.Skip || calls || p.listed != nil):
		p.errorf(rule.Span.Start, "syntax-error", "a rule that gives an error has no token, skip or call")
	case rule.Keeps && (rule.Skip || calls || p.listed != nil || rule.Error != ""):
		p.errorf(rule.Span.Start, "syntax-error", "a rule with more() has no token, skip, error or call: the rule for the last piece has them")
	case rule.Keeps:
	case calls && (rule.Skip || p.listed == nil):
		p.errorAt(p.hook.Span, "missing-token", "%s needs tokens to choose from, and they cannot be skipped", p.hook.Name).
			Fixf("list them before it, as in NAME TYPENAME call(%s)", p.hook.Name)
	case p.listed == nil && !rule.Skip && rule.Error == "" && rule.Stop:
		p.errorf(rule.Span.Start, "missing-token", "this rule names no token: stop is an action").
			Fixf("write a token name before it, or give a token called stop another name")
	case p.listed == nil && !rule.Skip && rule.Error == "":
		p.errorf(rule.Span.Start, "missing-token", "this rule names no token").
			Fixf("after the pattern and a blank, write a token name or skip")
	}
	for _, token := range p.listed {
		p.checkQuotes(rule.Span, token.Name)
		p.hook.Tokens = append(p.hook.Tokens, p.number(token, rule.Skip))
		rule.Token = p.hook.Tokens[0]
	}
	if calls {
		rule.Hook, p.spec.Hooks = len(p.spec.Hooks), append(p.spec.Hooks, p.hook)
	}
}
