package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func (p *parser) rule() {
	lineStart := p.pos
	rule := Rule{Modes: p.ruleModes()}
	if p.refuseScope(lineStart) {
		return
	}
	start := p.pos
	body := patternParser{cursor: &p.cursor, spec: p, flags: p.flags}
	rule.LineStart = p.accept("^")
	rule.Head = body.alternatives()
	if p.accept("/") {
		rule.Tail = body.alternatives()
	}
	if p.accept("$") {
		newline := body.literal('\n')
		if rule.Tail == nil {
			rule.Tail = newline
		} else {
			rule.Tail = sequence(rule.Tail, newline)
		}
	}
	body.finish(start, rule.Head, rule.Tail)
	rule.Span = p.since(start)

	if len(p.spec.Rules) == MaxRules {
		p.errorf(start, "spec-too-large", "a spec may have at most %d rules", MaxRules)
		p.pos = len(p.file.Text)
	}
	if p.skipBlanks(); p.accept("|") {
		p.spec.Rules = append(p.spec.Rules, rule)
		p.sharing++
		return
	}
	p.action(&rule)
	for ; p.sharing > 0; p.sharing-- {
		earlier := &p.spec.Rules[len(p.spec.Rules)-p.sharing]
		earlier.Action, earlier.Priority, earlier.StatesPriority = rule.Action, rule.Priority, rule.StatesPriority
	}
	p.spec.Rules = append(p.spec.Rules, rule)
}

// refuseScope reports flex's <MODE>{ ... } once, and takes the line of either brace.
func (p *parser) refuseScope(lineStart int) bool {
	ahead := p.cursor
	opens := p.pos > lineStart && ahead.accept("{")
	if !opens && (p.scopes == 0 || !ahead.accept("}")) {
		return false
	}
	if ahead.skipBlanks(); !ahead.atLineEnd() {
		return false
	}
	modes := p.since(lineStart).Text()
	if p.pos++; opens {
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
	if p.accept("<<EOF>>") {
		p.errorf(start, "syntax-error", "a token spec has no <<EOF>> rules").
			Fixf("remove the rule: the input may end in any mode")
	}
	if modes != nil {
		slices.Sort(modes)
		return slices.Compact(modes)
	}
	for i, mode := range p.spec.Modes {
		if all || !mode.Exclusive {
			modes = append(modes, i)
		}
	}
	return modes
}

func (p *parser) mode() int {
	start := p.pos
	name, names := p.name(""), p.modeNames()
	mode := slices.Index(names, name)
	if name == "" {
		p.errorf(start, "syntax-error", "expected the name of a mode")
	} else if mode < 0 {
		p.errorf(start, "unknown-mode", "the mode %s is not declared", name).
			Fixf("declare it before the %%%% line: %%x %s", name).Suggest(name, names)
	}
	return mode
}

// action reads the rest of a rule's line: a token or skip, a change of mode, and a priority.
func (p *parser) action(rule *Rule) {
	hasToken := false
	for ; !p.atLineEnd(); p.skipBlanks() {
		start := p.pos
		name := p.name(".")
		switch {
		case name == "pop":
			p.change(rule, start, Pop)
		case name == "return" || name == "yytext" || p.at("{") || p.at(";"):
			p.refuseCode(start)
		case name != "" && p.accept("("):
			p.call(rule, start, name)
		case hasToken:
			p.pos = start
			word := p.word()
			p.errorf(start, "syntax-error", "unexpected %.40q: the rule already has its token", word).
				Fixf(`a blank ends a pattern, so write one as " "`).Suggest(word, []string{"pop"})
		case name == "skip":
			rule.Token, hasToken = Skip, true
		default:
			rule.Token, hasToken = p.token(start, name), true
		}
	}
	if !hasToken {
		p.errorf(rule.Span.Start, "missing-token", "this rule names no token").
			Fixf("after the pattern and a blank, write a token name or skip")
	}
}

// call reads the rest of push(MODE), begin(MODE) or priority(N).
func (p *parser) call(rule *Rule, start int, name string) {
	p.skipBlanks()
	switch strings.ToLower(name) {
	case "push":
		p.change(rule, start, Push)
		rule.Mode = p.mode()
	case "begin":
		p.change(rule, start, Begin)
		rule.Mode = p.mode()
	case "priority":
		n, err := strconv.ParseInt(p.take(func(r rune) bool { return r == '-' || isDigit(r) }), 10, 32)
		if err != nil || rule.StatesPriority {
			p.errorf(start, "syntax-error", "a rule has one priority, a whole number as in priority(2)")
		}
		rule.Priority, rule.StatesPriority = int(n), true
	default:
		p.errorf(start, "unknown-action", "unknown action %s", name).
			Fixf("the actions are push(MODE), pop, begin(MODE) and priority(N)").
			Suggest(name, []string{"push", "pop", "begin", "priority"})
	}
	if p.skipBlanks(); !p.accept(")") {
		p.errorf(start, "syntax-error", "%s( has no closing )", name)
	}
}

func (p *parser) change(rule *Rule, start int, change Change) {
	if rule.Change != Stay {
		p.errorf(start, "syntax-error", "a rule can change the mode only once")
	}
	rule.Change = change
}

// token returns the number of the token called name or, with no name, of the quoted one that follows.
func (p *parser) token(start int, name string) int {
	token := Token{Name: name}
	if name == "" {
		token = p.quotedToken()
	}
	number, known := p.tokens[token.Name]
	if !known {
		number, token.Span = len(p.spec.Tokens), p.since(start)
		p.tokens[token.Name] = number
		p.spec.Tokens = append(p.spec.Tokens, token)
	}
	return number
}

func (p *parser) quotedToken() Token {
	p.refuseCurlyQuote()
	start, quote := p.pos, p.peek()
	if quote != '\'' && quote != '"' {
		p.errorf(start, "syntax-error", `expected a token such as NAME, '+' or "->", found %.40q`, p.word()).
			Fixf(`a blank ends a pattern, so write one as " "`)
		return Token{}
	}
	text := string((&patternParser{cursor: &p.cursor}).quoted())
	char, size := utf8.DecodeRuneInString(text)
	switch {
	case quote == '"' && text != "":
		return Token{Name: strconv.Quote(text)}
	case quote == '\'' && size == len(text) && size > 0 && char != 0:
		return Token{Name: strconv.QuoteRune(char), Char: char}
	}
	p.errorf(start, "syntax-error", "a quoted token is one character other than NUL in single quotes, or some text in double quotes")
	return Token{}
}
