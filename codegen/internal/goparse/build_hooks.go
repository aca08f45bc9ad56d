package goparse

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/closure/table"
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

// writeHooks declares yyHooks, which calls the functions that call(f) and %choose name with the parameters of a parse.
// It returns the expression that makes one where those are in scope.
func (p *setParser) writeHooks(m *table.Machine) (literal string) {
	w := p.User
	if !p.hasHooks() {
		w.Linef("\ntype yyHooks struct{ yyNoHooks }")
		return w.Sprintf("yyHooks{}")
	}
	var arguments, values string
	w.Linef("\ntype yyHooks struct {\nyyNoHooks")
	for i, param := range p.params {
		w.Linef("param%d %s", i, param.Type)
		arguments, values = arguments+w.Sprintf(", yyh.param%d", i), values+fmt.Sprintf("param%d: %s, ", i, param.Name)
	}
	w.Linef("}")
	p.writeTokenHooks(arguments)
	p.writeChoosers(m, arguments)
	return w.Sprintf("yyHooks{%s}", values)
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
	w.Linef("\nfunc (yyh *yyHooks) call(yyhook int, yysrc []byte, yymatch YySpan) (yycolumn, yyend int, yyerr error) {")
	w.Linef("var yykind YyTokenKind\nswitch yyhook {")
	for i, hook := range p.tokenHooks() {
		var columns strings.Builder
		for _, token := range hook.Tokens {
			fmt.Fprintf(&columns, ", %d", p.options.TokenOf[token])
		}
		w.Linef("case %d:", i)
		p.callAt(hook.Span, w.Sprintf("yykind, yyend, yyerr = %s(yysrc, yymatch%s)", hook.Name, arguments))
		w.Linef("yycolumn, yyerr = yyListedColumn(%q, yykind, yyerr%s)", hook.Name, &columns)
	}
	w.Linef("}\nreturn yycolumn, yyend, yyerr\n}")
}

func (p *setParser) writeChoosers(m *table.Machine, arguments string) {
	w := p.User
	if len(m.Choosers) == 0 {
		return
	}
	w.Linef("\nfunc (yyh *yyHooks) choose(yychooser int, yysrc []byte, yymatches []yyCandidate) (yypicked int, yyerr error) {")
	w.Linef("var yyname string\nswitch yychooser {")
	for i, chooser := range m.Choosers {
		w.Linef("case %d:\nyynames := map[int]string{", i)
		for _, start := range slices.Sorted(maps.Keys(chooser.Candidates)) {
			w.Linef("%d: %q,", start, chooser.Candidates[start])
		}
		w.Linef("}")
		p.callAt(chooser.Span, w.Sprintf("yyname, yyerr = %s(yysrc, yySpansByName(yymatches, yynames)%s)", chooser.Name, arguments))
		w.Linef("yypicked, yyerr = yyNamedMatch(%q, yyname, yyerr, yymatches, yynames)", chooser.Name)
	}
	w.Linef("}\nreturn yypicked, yyerr\n}")
}
