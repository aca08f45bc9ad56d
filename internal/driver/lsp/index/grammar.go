package index

import (
	"cmp"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/lsp/gocode"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/parser/ast"
)

// A language is the state of indexing grammars and their token spec.
type language struct {
	*Index
	aliases map[string]string     // the token of each alias
	parts   map[*ast.Part]*Symbol // what each part that is a name or an application stands for

	fields  map[*ast.Rule][]*Mention
	passed  map[*Symbol][]*Mention    // by rule with parameters: the fields in its arguments
	unbound map[*ast.Rule][]diag.Span // each $name that names nothing in its own alternative
	merged  map[*Symbol]*Symbol       // the fields that turned out to be others
}

// A grammar is the state of indexing one of them.
type grammar struct {
	*language
	*ast.Grammar
	own        map[string]*Symbol  // its nonterminals and imports
	typeParams map[string]ast.Name // by rule: a %type that uses the parameters of the rule's first head
}

// addLanguage first finds what all the files declare, since any may use what a later one does.
func (x *Index) addLanguage() {
	l := &language{
		Index: x, aliases: map[string]string{}, parts: map[*ast.Part]*Symbol{},
		fields: map[*ast.Rule][]*Mention{}, passed: map[*Symbol][]*Mention{}, unbound: map[*ast.Rule][]diag.Span{}, merged: map[*Symbol]*Symbol{},
	}
	var grammars []*grammar
	for _, f := range x.Family.Files {
		if f.Grammar != nil {
			g := &grammar{language: l, Grammar: f.Grammar, own: map[string]*Symbol{}, typeParams: map[string]ast.Name{}}
			g.declare()
			grammars = append(grammars, g)
		}
	}
	for _, f := range x.Family.Files {
		if f.Spec != nil {
			l.addSpec(f.Spec)
		}
	}
	for _, g := range grammars {
		g.addDeclarations()
		g.addRules()
	}
	l.joinFields()
	for _, g := range grammars {
		g.addCode()
	}
}

// token returns the token that a name or an alias stands for.
func (l *language) token(name string) *Symbol {
	if ast.IsLiteral(name) {
		name = cmp.Or(l.aliases[load.Spelling(name)], load.Spelling(name))
	}
	return l.shared(Token, name)
}

func (l *language) isToken(name string) bool {
	return ast.IsLiteral(name) || name == "error" || name == "$end" || ast.IsSpecial(name) || l.byKey[key{kind: Token, name: name}] != nil
}

func (l *language) addSpec(s *spec.Spec) {
	for _, m := range s.Mentions {
		switch name, file := m.Span.Text(), m.Span.File.Span(0, 0); m.Role {
		case spec.ProducesToken:
			l.mention(m.Span, l.token(name), Defines)
		case spec.ListsToken:
			l.mention(m.Span, l.token(name), Uses)
		case spec.DeclaresMode:
			l.mention(m.Span, l.symbol(Mode, name, file), Defines)
		case spec.UsesMode:
			l.mention(m.Span, l.symbol(Mode, name, file), Uses)
		case spec.DefinesPattern:
			l.mention(m.Span, l.symbol(Pattern, name, file), Defines)
		case spec.UsesPattern:
			l.mention(m.Span, l.symbol(Pattern, name, file), Uses)
		case spec.NamesGroup: // rules share groups through definitions, and closers through |, so a name is one for the file
			l.mention(m.Span, l.symbol(Group, name, file), Defines)
		case spec.RepeatsGroup:
			l.mention(m.Span, l.symbol(Group, name, file), Uses)
		}
	}
}

// declare makes the symbols that the file gives a meaning.
func (g *grammar) declare() {
	for i := range g.Rules {
		rule := &g.Rules[i]
		symbol := g.nonterminal(rule.LHS.Text)
		g.own[symbol.Name], symbol.Rules = symbol, append(symbol.Rules, rule)
	}
	if thread := g.shared(Thread, g.Thread.Text); len(g.Rules) > 0 {
		thread.Home, thread.Rules = g.File, g.nonterminal(cmp.Or(g.Start.Text, g.Rules[0].LHS.Text)).Rules
	}
	for _, name := range g.Imports {
		g.own[name.Text] = g.shared(Thread, name.Text)
	}
	for _, declaration := range g.Declarations {
		for _, d := range declaration.Symbols {
			if declaration.Kind == ast.DeclareType || g.own[d.Name.Text] != nil {
				continue
			}
			if alias := load.Spelling(d.Alias.Text); alias != "" && g.aliases[alias] == "" {
				g.aliases[alias] = d.Name.Text
			}
			g.token(d.Name.Text)
		}
	}
}

func (g *grammar) nonterminal(name string) *Symbol {
	return g.symbol(Nonterminal, name, g.File.Span(0, 0))
}

func (g *grammar) flag(name string) *Symbol { return g.symbol(Flag, name, g.File.Span(0, 0)) }

func (g *grammar) addSettings(settings []ast.Setting) {
	for _, s := range settings {
		g.mention(s.Flag.Span, g.flag(s.Flag.Text), Uses)
	}
}

// resolve returns what a name means outside the reach of parameters. One that means nothing yet is a nonterminal without rules.
func (g *grammar) resolve(name string) *Symbol {
	switch {
	case g.own[name] != nil:
		return g.own[name]
	case g.isToken(name):
		return g.token(name)
	}
	return g.nonterminal(name)
}

func (g *grammar) use(names ...ast.Name) {
	for _, name := range names {
		g.mention(name.Span, g.resolve(name.Text), Uses)
	}
}

func (g *grammar) addDeclarations() {
	for _, declaration := range g.Declarations {
		for _, d := range declaration.Symbols {
			g.addDeclared(declaration.Kind, d)
		}
	}
	g.mention(g.Thread.Span, g.shared(Thread, g.Thread.Text), Defines)
	for _, start := range g.Starts {
		g.mention(start.Span, g.nonterminal(start.Text), Uses)
	}
	for _, names := range [][]ast.Name{g.Imports, g.Boundary, g.Contest, g.Soft} {
		g.use(names...)
	}
	for _, name := range g.Inline {
		// In "%inline op: ..." the name is the head of a rule too.
		if rules := g.resolve(name.Text).Rules; len(rules) == 0 || rules[0].LHS.Span != name.Span {
			g.use(name)
		}
	}
	for _, name := range g.Flags {
		g.mention(name.Span, g.flag(name.Text), Defines)
	}
	for _, d := range g.Descriptions {
		g.use(d.Symbol)
	}
	for _, m := range g.Messages {
		g.use(m.Tokens...)
	}
	for _, d := range g.Directives {
		for _, argument := range d.Arguments {
			takesSymbols := d.Name.Text == "%destructor" || d.Name.Text == "%printer"
			if takesSymbols && (g.own[argument.Text] != nil || g.isToken(argument.Text)) {
				g.use(argument)
			}
		}
	}
}

func (g *grammar) addDeclared(kind ast.DeclarationKind, d ast.Declared) {
	symbol, role := g.resolve(d.Name.Text), Uses
	if symbol.Kind == Token && kind == ast.DeclareToken {
		role = Defines
	} else if symbol.Kind == Token && kind != ast.DeclareType {
		role = Implies
	}
	g.mention(d.Name.Span, symbol, role)
	g.mention(d.Alias.Span, symbol, Uses)
	symbol.Type = cmp.Or(symbol.Type, d.Type.Text)
	g.addTag(d.Type)

	// In %type <map[k]v> pairs(k, v) the type has parameters. Without the brackets they are those of the rule.
	params := d.Params
	if params == nil && len(symbol.Rules) > 0 && len(symbol.Rules[0].Params) > 0 && d.Type.Text != "" {
		params, g.typeParams[symbol.Name] = symbol.Rules[0].Params, d.Type
	}
	for _, param := range params {
		parameter := g.parameter(param, d.Type)
		g.mention(param.Span, parameter, Defines)
		for _, at := range occurrences(d.Type.Span, param.Text) {
			g.mention(at, parameter, Uses)
		}
	}
}

// parameter returns the symbol of a parameter. Those of several rules are one if a type that they share names it.
func (g *grammar) parameter(name, valueType ast.Name) *Symbol {
	if len(occurrences(valueType.Span, name.Text)) > 0 {
		return g.symbol(Parameter, name.Text, valueType.Span)
	}
	return g.symbol(Parameter, name.Text, name.Span)
}

// occurrences finds an identifier in some Go.
func occurrences(code diag.Span, name string) (places []diag.Span) {
	for at := range gocode.Identifiers(code) {
		if at.Text() == name && !isSelected(at) {
			places = append(places, at)
		}
	}
	return places
}
