package spec

import (
	"slices"
	"strconv"

	"github.com/weft-lr/weft/diag"
)

// maxLineTokens is far above the 14 of Go, and keeps looking them up quick.
const maxLineTokens = 2000

// A lineDirective is a %terminator or a %layout. Its tokens are looked up once the rules have been read.
type lineDirective struct {
	span   diag.Span // the directive's name
	layout bool
	tokens []Token
}

func (p *parser) lineDirective(start int, layout bool) {
	d := &lineDirective{span: p.since(start), layout: layout}
	if p.lines != nil && (layout || p.lines.layout) {
		p.errorf(start, "bad-line-tokens", "a spec has one %%layout, or else %%terminator").Notef(p.lines.span, "the first is here")
		return
	}
	p.arguments(start, func() { d.tokens = append(d.tokens, p.token(ListsToken)) })
	switch n := len(d.tokens); {
	case p.failed:
	case n > maxLineTokens || p.lines != nil && n+len(p.lines.tokens) > maxLineTokens:
		p.errorAt(d.span, "spec-too-large", "%s may list at most %d tokens", d.span.Text(), maxLineTokens)
	case layout && (n < 3 || n%2 == 0):
		p.errorf(start, "bad-line-tokens", "%%layout takes three tokens, and then pairs of brackets").
			Fixf("write it as %%layout NEWLINE INDENT DEDENT '(' ')'")
	case n < 2:
		p.errorf(start, "bad-line-tokens", "%%terminator takes the token to make, and then those that it follows").
			Fixf("write it as %%terminator ';' NAME ')'")
	case p.lines == nil:
		p.lines = d
	case p.lines.tokens[0].Name == d.tokens[0].Name:
		p.lines.tokens = append(p.lines.tokens, d.tokens[1:]...)
	default:
		p.errorf(start, "bad-line-tokens", "a spec has one terminator, and that is %s", p.lines.tokens[0].Name).
			Notef(p.lines.span, "declared here")
	}
}

// resolveLines fills in Spec.Terminator or Spec.Layout.
func (p *parser) resolveLines() {
	d := p.lines
	if d == nil {
		return
	}
	var numbers []int
	for i, token := range d.tokens {
		isMade := d.layout && (i == 1 || i == 2) || !d.layout && i == 0
		number := p.listed(token, isMade)
		if earlier := slices.Index(numbers, number); number != None && (earlier == 0 || earlier > 0 && d.layout) {
			p.diags.Errorf(token.Span, "bad-line-tokens", "%s has two parts to play in %s", token.Name, d.span.Text())
		}
		numbers = append(numbers, number)
	}
	if !d.layout {
		p.spec.Terminator = &Terminator{Token: numbers[0], After: numbers[1:]}
		if !slices.ContainsFunc(p.spec.Rules, func(r Rule) bool { return r.Skip && r.Head.canHold('\n') }) {
			p.diags.Errorf(d.span, "bad-line-tokens", "%%terminator looks for line ends in skipped text, but no rule skips one").
				Fixf(`add a rule such as [ \t\r\n]+ skip`)
		}
		return
	}
	layout := &Layout{Newline: numbers[0], Indent: numbers[1], Dedent: numbers[2]}
	for pair := range slices.Chunk(numbers[3:], 2) {
		layout.Open, layout.Close = append(layout.Open, pair[0]), append(layout.Close, pair[1])
	}
	p.spec.Layout = layout
	p.checkLayoutRules()
}

// listed returns the number of a token in the directive, or None after an error.
// Unless the directive makes it, a rule must produce it or it must be quoted.
func (p *parser) listed(token Token, isMade bool) int {
	if number, known := p.tokens[token.Name]; known && !p.spec.Tokens[number].Skipped {
		return number
	}
	if text, err := strconv.Unquote(token.Name); err == nil {
		// '+', "+" and the token of the rule "+" PLUS are all the same to the directive.
		number := slices.IndexFunc(p.spec.Tokens, func(t Token) bool {
			other, _ := strconv.Unquote(t.Name)
			return !t.Skipped && (other == text || t.Literal == text)
		})
		if number < 0 {
			token.Literal = text
			number = p.number(token, false)
			p.spec.imply(number, text)
		}
		return number
	}
	if isMade {
		return p.number(token, false)
	}
	var names []string
	for _, t := range p.spec.Tokens {
		if !t.Skipped {
			names = append(names, t.Name)
		}
	}
	d := p.diags.Errorf(token.Span, "token-never-produced", "the token spec never produces %s", token.Name).
		Fixf("give it a rule for %s", token.Name)
	if len(*p.diags) <= diag.MaxSuggestions {
		d.Suggest(token.Name, names)
	}
	return None
}

// checkLayoutRules reports a rule that would skip the line ends that the rule for NEWLINE is there for.
func (p *parser) checkLayoutRules() {
	for _, rule := range p.spec.Rules {
		run := rule.Head
		if rule.Skip && slices.ContainsFunc(rule.Modes, p.spec.CanStartIn) && run.Op == Repeat && run.Max > 1 && run.Parts[0].Op == OneOf && run.canHold('\n') {
			p.diags.Errorf(rule.Span, "bad-line-tokens", "this rule skips line ends, which %%layout must see").
				Fixf(`skip only blanks, as with [ \t\f]+; %%layout drops the line ends of blank lines by itself`)
		}
	}
}
