package goparse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/spec"
)

func (p *setParser) tokenHooks() []spec.Hook {
	if p.options.Lexer == nil {
		return nil
	}
	return p.options.Lexer.Hooks
}

func (p *setParser) hasHooks() bool {
	return len(p.tokenHooks()) > 0 || slices.ContainsFunc(p.Grammars, func(g *weave.Grammar) bool { return len(g.Chooser) > 0 })
}

// hookParams declares the parameters of a function that runs the hooks but no action.
func (p *setParser) hookParams() string {
	if !p.hasHooks() {
		return ""
	}
	return p.declaredParams()
}

// writeHooks declares yyHooks, which binds the functions that call(f) and %choose name to the parameters of a parse.
// It returns the expression that calls it where those are in scope.
func (p *setParser) writeHooks() (call string) {
	w := p.User
	if !p.hasHooks() {
		return w.Sprintf("rt.Hooks{}")
	}
	var params, arguments string
	for i, param := range p.params {
		params, arguments = params+w.Sprintf("yyparam%d %s, ", i, param.Type), arguments+w.Sprintf(", yyparam%d", i)
	}
	w.Linef("\nfunc yyHooks(%s) (yyhooks rt.Hooks) {", params)
	p.writeTokenHooks(arguments)
	p.writeChoosers(arguments)
	w.Linef("return yyhooks\n}")
	return w.Sprintf("yyHooks(%s)", p.arguments())
}

// callAt writes the call of a user's function, so that the compiler reports a fault in it where the function is named.
func (p *setParser) callAt(span diag.Span, statement string) {
	p.User.Linef("\n%s%s\n%s", p.Directive(span.File, span.Line()), statement, p.Resume())
}

func (p *setParser) writeTokenHooks(arguments string) {
	w := p.User
	if len(p.tokenHooks()) == 0 {
		return
	}
	w.Linef("yyhooks.Token = func(yyhook int, yysrc []byte, yymatch rt.Span) (yycolumn int32, yyend int, yyerr error) {")
	w.Linef("var yykind api.TokenKind\nswitch yyhook {")
	for i, hook := range p.tokenHooks() {
		var columns strings.Builder
		for _, token := range hook.Tokens {
			fmt.Fprintf(&columns, ", %d", p.options.TokenOf[token])
		}
		w.Linef("case %d:", i)
		p.callAt(hook.Span, w.Sprintf("yykind, yyend, yyerr = %s(yysrc, api.Span(yymatch)%s)", hook.Name, arguments))
		w.Linef("yycolumn = api.tokenColumn(nil, yykind)\nyyerr = rt.CheckKind(%q, yykind, yycolumn, yyerr%s)", hook.Name, &columns)
	}
	w.Linef("}\nreturn yycolumn, yyend, yyerr\n}")
}

func (p *setParser) writeChoosers(arguments string) {
	w := p.User
	if len(p.machine.Choosers) == 0 {
		return
	}
	w.Linef("yyhooks.Choose = func(yychooser int, yysrc []byte, yymatches map[int]rt.Span) (yypick int, yyerr error) {")
	w.Linef("var yyname string\nswitch yychooser {")
	for i, chooser := range p.machine.Choosers {
		w.Linef("case %d:\nyynames := %#v", i+1, chooser.Candidates)
		p.callAt(chooser.Span, w.Sprintf("yyname, yyerr = %s(yysrc, api.spansByName(yymatches, yynames...)%s)", chooser.Name, arguments))
		w.Linef("yypick, yyerr = rt.CheckPick(%q, yyname, yyerr, yymatches, yynames...)", chooser.Name)
	}
	w.Linef("}\nreturn yypick, yyerr\n}")
}
