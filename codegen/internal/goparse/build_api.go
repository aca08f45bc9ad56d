package goparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
)

// exportedNames are those of the run time, without their prefix.
const exportedNames = "Span TokenKind Token TokenSource ParseOptions ErrTooDeep ErrTooAmbiguous ErrIncomplete ParseEdit ThreadCall ParseError ParseErrors"

// entryName returns the name of the function that parses from a grammar.
func (p *setParser) entryName(id weave.GrammarID) string {
	name := p.Exported + "Parse"
	if len(p.Entries()) > 1 {
		name += camelCase(p.Grammars[id].Name)
	}
	return name
}

// expectedName returns the name of the function that lists what can come at an offset, if there is a token spec.
func (p *setParser) expectedName(id weave.GrammarID) string {
	if p.options.Lexer == nil {
		return ""
	}
	return p.Exported + "Expected" + strings.TrimPrefix(p.entryName(id), p.Exported+"Parse")
}

// nameConstants names each token's constant. A character needs none.
func (p *setParser) nameConstants() {
	p.constants = make([]string, len(p.Tokens))
	needsOne := func(t int) bool {
		_, isCharacter := ast.Character(p.Tokens[t].Name)
		return !isCharacter && weave.Token(t) > weave.Invalid
	}
	// A literal such as "kind" has no name of its own, so it gives way to those that have.
	taken := emit.TokenNames{"Kind": true, "Source": true}
	for t, token := range p.Tokens {
		if needsOne(t) && !ast.IsLiteral(token.Name) {
			name := emit.TokenName(token.Name)
			p.constants[t], taken[name] = p.Exported+"Token"+name, true
		}
	}
	for t, token := range p.Tokens {
		if needsOne(t) && ast.IsLiteral(token.Name) {
			p.constants[t] = p.Exported + "Token" + taken.Take(token.Name)
		}
	}
}

// checkNames reports a generated name that something else has too.
func (p *setParser) checkNames(code []*action.Block) {
	taken := map[string]bool{}
	take := func(name string, at diag.Span, fix string) {
		if taken[name] {
			p.diags.Errorf(at, "name-clash", "the generated file would declare %s twice", name).Fixf("%s", fix)
		}
		taken[name] = name != ""
	}
	for name := range strings.FieldsSeq(exportedNames) {
		taken[p.Exported+name] = true
	}
	for _, id := range p.Entries() {
		source := p.Grammars[id].Source
		at := cmp.Or(source.Thread.Span, source.File.Span(0, 0))
		take(p.entryName(id), at, "rename this grammar")
		take(p.entryName(id)+"With", at, "rename this grammar")
		take(p.expectedName(id), at, "rename this grammar")
	}
	for t, token := range p.Tokens {
		take(p.constants[t], token.Span, "rename the token "+token.Name)
	}
	if p.Schema != nil {
		p.nameKinds(taken)
	}
	p.checkScope(taken)
	for _, b := range code {
		for _, name := range b.Declared() {
			if taken[name.Text()] {
				take(name.Text(), name, "rename this, or give the generated names a --prefix")
			}
		}
	}
}

func (p *setParser) writeEntries(m *table.Machine, hooks string) {
	// The user's parameters keep their names, so ours give way.
	own := func(name string) string {
		for slices.ContainsFunc(p.params, func(param action.Field) bool { return param.Name == name }) {
			name += "_"
		}
		return name
	}
	src, options, w := own("src"), own("options"), p.User
	var arguments strings.Builder
	for _, param := range p.params {
		arguments.WriteString(param.Name + ", ")
	}
	for _, id := range p.Entries() {
		g, name := p.Grammars[id], p.entryName(id)
		value := p.types[id][g.Start()]
		result, failure := cmp.Or(value, "struct{}"), "may come with a partial result"
		if p.Schema != nil {
			result, failure = p.Rename("*YyTree"), "comes with a tree"
		}
		if p.options.Lexer != nil {
			offset := own("offset")
			w.Linef("\n// %s returns the tokens that can come after %s[:%s], as for completion at a cursor.", p.expectedName(id), src, offset)
			w.Linef("func %s(%s []byte, %s int, %s) []YyTokenKind {", p.expectedName(id), src, offset, p.hookParams())
			w.Linef("return yyExpectedAt(%s, %s, %d, %s)\n}", src, offset, m.Starts[id], hooks)
			w.Linef("\n// %s parses %s as %s. An error is a YyParseErrors, and %s.", name, src, emit.CommentText(g.Name), failure)
			w.Linef("func %s(%s []byte, %s) (%s, error) {", name, src, p.declaredParams(), result)
			w.Linef("return %sWith(%s, YyParseOptions{}, %s)\n}", name, src, &arguments)
			w.Linef("\n// %sWith is %[1]s with options.", name)
		} else {
			w.Linef("\n// %sWith parses %s as %s. There is no token spec, so the options must give Tokens.", name, src, emit.CommentText(g.Name))
		}
		w.Linef("func %sWith(%s []byte, %s YyParseOptions, %s) (%s, error) {", name, src, options, p.declaredParams(), result)
		w.Linef("yym := yyStartParsing(%s, &%s, %d, %s)\ndefer yym.release()\nyym.run(%s)", src, options, m.Starts[id], hooks, &arguments)
		switch {
		case p.repairs():
			w.Linef("if yym.recovery.isPending {\nreturn yym.repairedTree(&%s, func(yym *yyParser) { yym.run(%s) })\n}", options, &arguments)
		case p.options.Lexer != nil:
			w.Linef("yym.reportTheRest(&%s)", options)
		}
		if p.Schema != nil {
			w.Linef("return yym.tree(), yym.err()\n}")
			continue
		}
		if value == "" {
			w.Linef("return struct{}{}, yym.err()\n}")
			continue
		}
		w.Linef("if !yym.hasResult {\nreturn yyZero.%s, yym.err()\n}", p.field(value))
		w.Linef("return yym.slots[1].%s, yym.err()\n}", p.field(value))
	}
}

func (p *setParser) writeTokens(kinds []int32) {
	var constants []string
	for t, name := range p.constants {
		if name != "" {
			constants = append(constants, p.User.Sprintf("%s YyTokenKind = %#x", name, kinds[t]))
		}
	}
	if constants != nil {
		p.User.Linef("\n// The kinds of the tokens that are not characters.\nconst (\n%s\n)", strings.Join(constants, "\n"))
	}

	w := p.Tail
	w.Linef("\nvar yyKinds = [...]YyTokenKind{")
	for _, kind := range kinds {
		w.Linef("%#x,", kind)
	}
	w.Linef("}")
	w.Linef("\nfunc yyTokenOfKind(kind YyTokenKind) int {")
	w.Linef("if t := uint(kind - %#x); t < uint(len(yyKinds)) && yyKinds[t] == kind {", table.FirstNamedKind)
	w.Linef("return int(t)")
	w.Linef("}")
	w.Linef("switch kind {")
	for t, kind := range kinds {
		if kind >= 0 && kind < table.FirstNamedKind {
			w.Linef("case %#x:", kind)
			w.Linef("return %d", t)
		}
	}
	w.Linef("}")
	w.Linef("return yyInvalid")
	w.Linef("}")
}
