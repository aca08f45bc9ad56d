package spec

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/weft-lr/weft/diag"
)

// token reads a token's name, or a quoted token.
func (p *parser) token(role Role) Token {
	start := p.pos
	token := Token{Name: p.name(".")}
	if token.Name == "" {
		token = p.quotedToken()
	}
	token.Span = p.since(start)
	if token.Name != "" {
		p.mention(role, token.Span)
	}
	return token
}

func (p *parser) mention(role Role, name diag.Span) {
	p.spec.Mentions = append(p.spec.Mentions, Mention{role, name})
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

// number returns the index of a token in the spec, and adds the token if it is new.
func (p *parser) number(token Token, skipped bool) int {
	number, known := p.tokens[token.Name]
	if !known {
		number, token.Skipped = len(p.spec.Tokens), true
		p.tokens[token.Name] = number
		p.spec.Tokens = append(p.spec.Tokens, token)
	}
	if !skipped {
		p.spec.Tokens[number].Skipped = false
	}
	return number
}

// findLiterals fills in Token.Literal.
func (p *parser) findLiterals() {
	seen := make([]bool, len(p.spec.Tokens))
	startsTokens := make([]bool, len(p.spec.Modes))
	for mode := range startsTokens {
		startsTokens[mode] = !p.spec.IsInsideTokens(mode)
	}
	for _, rule := range p.spec.Rules {
		if rule.Token == None {
			continue
		}
		token := &p.spec.Tokens[rule.Token]
		text, _ := rule.Head.literal()
		isWhole := rule.Closer == nil && slices.ContainsFunc(rule.Modes, func(mode int) bool { return startsTokens[mode] })
		if !isWhole || seen[rule.Token] && text != token.Literal {
			text = ""
		}
		token.Literal, seen[rule.Token] = text, true
	}
}

// AddLiteral adds a quoted token, such as '+' or "if", with a rule that matches its text and wins a tie.
// The span is where it is used. AddLiteral reports whether the name is quoted text, and there was room.
func (s *Spec) AddLiteral(name string, at diag.Span) bool {
	text, err := strconv.Unquote(name)
	if err != nil || text == "" || len(text) > MaxPatternSize || len(s.Rules) >= MaxRules {
		return false
	}
	token := Token{Name: name, Span: at, Literal: text}
	if name[0] == '\'' {
		token.Char, _ = utf8.DecodeRuneInString(text)
	}
	s.Tokens = append(s.Tokens, token)
	s.imply(len(s.Tokens)-1, text)
	return true
}

// imply adds the rule that a quoted token stands for.
func (s *Spec) imply(token int, text string) {
	var parts []*Pattern
	for rest, size := text, 0; rest != ""; rest = rest[size:] {
		var c rune
		if c, size = utf8.DecodeRuneInString(rest); c == utf8.RuneError && size == 1 {
			c = rawByte + rune(rest[0])
		}
		parts = append(parts, flags{fold: s.fold, bytes: s.Bytes}.literal(c))
	}
	s.Rules = append(s.Rules, Rule{
		Span: s.Tokens[token].Span, Origin: Implied, Modes: s.modesWhere(isInclusive), Head: sequence(parts...),
		Action: Action{Token: token, Hook: None},
	})
}

func isInclusive(m Mode) bool { return !m.Exclusive }

func (s *Spec) modesWhere(ok func(Mode) bool) (modes []int) {
	for i, mode := range s.Modes {
		if ok(mode) {
			modes = append(modes, i)
		}
	}
	return modes
}
