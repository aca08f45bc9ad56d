package goparse

import (
	"cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
)

// readTokenTypes notes the types of tokens. Only the user's own lexer can give them values.
func (p *setParser) readTokenTypes() {
	p.ofToken = make([]string, len(p.Tokens))
	declaredAt := make([]diag.Span, len(p.Tokens))
	reported := map[diag.Span]bool{} // one type can be written for many tokens
	for _, g := range p.Grammars {
		for s, symbol := range g.Symbols[:g.Terminals] {
			written, t := symbol.Type, g.TokenOf[s]
			if symbol.Kind != lr.Token && symbol.Kind != lr.Any || written.Text == "" || written.Text == p.tokenType() || g.Source.Union.IsValid() || reported[written.Span] {
				continue
			}
			switch goType := p.spell(written); {
			case p.options.Lexer != nil:
				reported[written.Span] = true
				p.diags.Errorf(written.Span, "typed-token", "token %s cannot have a type: a token's value is its Kind, Span and Text", symbol.Name).
					Fixf("remove the type, and convert $n.Text in a rule; or remove the token spec, and give the values from a lexer of your own")
			case symbol.Kind == lr.Any || t <= weave.Invalid || lr.Sym(s) == lr.Error:
				p.diags.Errorf(written.Span, "typed-token", "%s cannot have a type, since no lexer gives it", symbol.Name).Fixf("remove the type")
			case cmp.Or(p.ofToken[t], goType) != goType:
				p.diags.Errorf(written.Span, "type-mismatch", "token %s is %s here, but %s elsewhere", symbol.Name, goType, p.ofToken[t]).
					Notef(declaredAt[t], "it is first declared here")
			default:
				p.ofToken[t], declaredAt[t] = goType, written.Span
				p.alias(goType)
			}
		}
	}
}

// writeValueCheck declares the function that checks the values of tokens, if any has a type.
// It reports whether it did.
func (p *setParser) writeValueCheck() bool {
	if cmp.Or(p.ofToken...) == "" {
		return false
	}
	w := p.User
	w.Linef("\nfunc yyCheckValue(yykind api.TokenKind, yyvalue any) (yytype string, yyfits bool) {\nswitch api.tokenColumn(nil, yykind) {")
	for t, goType := range p.ofToken {
		if goType != "" {
			w.Linef("case %d:\n_, yyfits = yyvalue.(%s)\nyytype = %q", t, p.alias(goType), goType)
		}
	}
	w.Linef("}\nreturn yytype, yyfits\n}")
	return true
}
