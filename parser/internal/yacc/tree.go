package yacc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// The actions of grammars/yacc.y build the tree through these.

func spelled(span diag.Span) ast.Name { return ast.Name{Text: span.Text(), Span: span} }

func extend(list *[]ast.Name, more []ast.Name) { *list = append(*list, more...) }

// unquote returns a string's text. One with an escape that Go lacks is taken as it stands.
func unquote(literal ast.Name) ast.Name {
	text, err := strconv.Unquote(literal.Text)
	if err != nil {
		text = strings.ReplaceAll(strings.TrimSuffix(literal.Text[1:], `"`), `\"`, `"`)
	}
	return ast.Name{Text: strings.ToValidUTF8(text, "\uFFFD"), Span: literal.Span}
}

// once sets what a directive may set only once.
func (p *parser) once(directive ast.Name, field *ast.Name, value ast.Name) {
	if field.Span.IsValid() && field.Text != value.Text {
		p.diags.Errorf(directive.Span, "duplicate-setting", "%s is given twice", directive.Text).Notef(field.Span, "the first is here")
		return
	}
	*field = value
}

// start adds start symbols. As in Bison, several %start are one list.
func (p *parser) start(symbols []ast.Name) {
	g := p.grammar
	for _, symbol := range symbols {
		if p.isStart[symbol.Text] {
			continue
		}
		p.isStart[symbol.Text], g.Starts = true, append(g.Starts, symbol)
	}
	g.Start = g.Starts[0]
}

func (p *parser) prologue(code ast.Name) { p.grammar.Prologue = append(p.grammar.Prologue, code.Span) }

// union records the first %union and the first %struct. Only Bison allows more, so they count among its directives.
func (p *parser) union(directive ast.Name, fields *ast.Action) {
	switch g := p.grammar; {
	case directive.Text == "%struct" && !g.Struct.IsValid():
		g.Struct = fields.Span
		if !g.Union.IsValid() {
			g.Union = fields.Span
		}
	case directive.Text == "%union" && g.Union == g.Struct:
		g.Union = fields.Span
	default:
		p.directive(directive, []ast.Name{spelled(fields.Span)})
	}
}

func (p *parser) parameter(code *ast.Action) {
	p.grammar.Params = append(p.grammar.Params, p.file.Span(code.Span.Start+1, max(code.Span.Start+1, code.Span.End-1)))
}

func (p *parser) errorMessage(tokens []ast.Name, message ast.Name) {
	p.grammar.Messages = append(p.grammar.Messages, ast.ErrorMessage{Tokens: tokens, Message: message})
}

func (p *parser) beginDeclaration(directive ast.Name) {
	k, _ := findKeyword(directive.Text)
	p.grammar.Declarations = append(p.grammar.Declarations, ast.Declaration{Kind: k.list, Span: directive.Span})
	p.setType(ast.Name{})
}

func (p *parser) setType(name ast.Name) { p.declaredType, p.aliasable = name, false }

func (p *parser) declare(name ast.Name, number ast.Number) {
	d := &p.grammar.Declarations[len(p.grammar.Declarations)-1]
	isString := name.Text[0] == '"'
	if p.aliasable && isString && !number.Span.IsValid() && !p.commaFollows(&d.Symbols[len(d.Symbols)-1]) {
		d.Symbols[len(d.Symbols)-1].Alias = name
	} else {
		d.Symbols = append(d.Symbols, ast.Declared{Name: name, Type: p.declaredType, Number: number})
	}
	p.aliasable = d.Kind == ast.DeclareToken && !isString
}

// commaFollows tells the two tokens of %token A, "b" from a token with its alias.
func (p *parser) commaFollows(d *ast.Declared) bool {
	return p.byteAt(p.skipBlank(max(d.Name.Span.End, d.Number.Span.End))) == ','
}

func (p *parser) declareWithParameters(name ast.Name, params []ast.Name) {
	d := &p.grammar.Declarations[len(p.grammar.Declarations)-1]
	if d.Kind != ast.DeclareType {
		p.diags.Errorf(name.Span, "syntax-error", "%s is declared as a token, and only a rule has parameters", name.Text).Fixf("use %%type")
	}
	p.useNotation(withParameters, name.Span)
	d.Symbols = append(d.Symbols, ast.Declared{Name: name, Type: p.declaredType, Params: params})
}

func (p *parser) inline(directive ast.Name, names ...ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	extend(&p.grammar.Inline, names)
}

func (p *parser) soft(directive ast.Name, tokens []ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	extend(&p.grammar.Soft, tokens)
}

func (p *parser) flags(directive ast.Name, names []ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	extend(&p.grammar.Flags, names)
}

func (p *parser) describe(directive, symbol, words ast.Name) {
	p.useNotation(directive.Text, directive.Span)
	p.grammar.Descriptions = append(p.grammar.Descriptions, ast.Description{Symbol: symbol, Words: unquote(words)})
}

const withParameters = "a rule with parameters"

// useNotation records the first use of something that other yaccs lack.
func (p *parser) useNotation(what string, span diag.Span) {
	if !slices.ContainsFunc(p.grammar.Notation, func(used ast.Name) bool { return used.Text == what }) {
		p.grammar.Notation = append(p.grammar.Notation, ast.Name{Text: what, Span: span})
	}
}
