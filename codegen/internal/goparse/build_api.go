package goparse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/rt"
)

// exportedNames are those of the run time, without their prefix.
const exportedNames = "Span TokenKind Token TokenSource ParseOptions ErrTooDeep ErrTooAmbiguous ErrIncomplete ParseEdit ThreadCall ParseError ParseErrors"

// exportedFiles are those of package api whose names every parser has.
var exportedFiles = []string{"api/token.go", "api/parse.go", "api/error.go"}

// entryName returns the name of the function that parses from a grammar.
func (p *setParser) entryName(id weave.ThreadID) string {
	name := p.Exported + "Parse"
	if len(p.Entries()) > 1 {
		name += camelCase(p.EntryName(id))
	}
	return name
}

// expectedName returns the name of the function that lists what can come at an offset, if there is a token spec.
func (p *setParser) expectedName(id weave.ThreadID) string {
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
		source := p.Grammars[p.Threads[id].Grammar].Source
		at := cmp.Or(source.Thread.Span, source.File.Span(0, 0))
		take(p.entryName(id), at, "rename this grammar")
		take(p.entryName(id)+"With", at, "rename this grammar")
		if p.options.Editing && p.options.Lexer != nil {
			take(p.expectedName(id)+"Nodes", at, "rename this grammar")
		}
		take(p.expectedName(id), at, "rename this grammar")
	}
	for t, token := range p.Tokens {
		take(p.constants[t], token.Span, "rename the token "+token.Name)
	}
	if p.Schema != nil {
		p.nameReusers(taken)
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

// nameReusers names the functions such as ParseInto, which give way to a node or a declaration of the user's.
func (p *setParser) nameReusers(taken map[string]bool) {
	p.reusers = map[weave.ThreadID]string{}
	isKind := func(name string) bool {
		return !p.Schema.IsImplied && slices.ContainsFunc(p.Schema.Kinds, func(k weave.NodeKind) bool { return p.Exported+exportedCase(k.Name) == name })
	}
	for _, id := range p.Entries() {
		name := p.entryName(id) + "Into"
		for taken[name] || p.isUsers[name] || isKind(name) {
			name += "_"
		}
		p.reusers[id], taken[name] = name, true
	}
}

func (p *setParser) writeEntries(hooks string) {
	// The user's parameters keep their names, so ours give way.
	own := func(name string) string {
		for slices.ContainsFunc(p.params, func(param action.Field) bool { return param.Name == name }) {
			name += "_"
		}
		return name
	}
	src, options, w := own("src"), own("options"), p.User
	if p.writeValueCheck() {
		hooks = w.Sprintf("api.withValues(&%s, %s, yyCheckValue)", options, hooks)
	}
	for _, id := range p.Entries() {
		thread, name, start := p.Threads[id], p.entryName(id), p.machine.Entry(id)
		value := p.types[thread.Grammar][thread.Symbol]
		result, failure := cmp.Or(value, "struct{}"), "may come with a partial result"
		if p.Schema != nil {
			result, failure = p.Rename("*api.Tree"), "comes with a tree"
		}
		if p.options.Lexer != nil {
			offset := own("offset")
			w.Linef("\n// %s returns the tokens that can come after %s[:%s], as for completion at a cursor.", p.expectedName(id), src, offset)
			w.Linef("func %s(%s []byte, %s int, %s) []api.TokenKind {", p.expectedName(id), src, offset, p.hookParams())
			w.Linef("return api.expectedAt(yyLanguage(), %s, %s, %d, %s)\n}", src, offset, start, hooks)
			if p.Schema != nil && p.options.Editing {
				w.Linef("\n// %sNodes returns the kinds of node, and the fields, that can start after %s[:%s].", p.expectedName(id), src, offset)
				w.Linef("func %sNodes(%s []byte, %s int, %s) ([]api.NodeKind, []string) {", p.expectedName(id), src, offset, p.hookParams())
				w.Linef("return api.nodesExpectedAt(yyLanguage(), %s, %s, %d, %s)\n}", src, offset, start, hooks)
			}
			w.Linef("\n// %s parses %s as %s. An error is a YyParseErrors, and %s.", name, src, emit.CommentText(thread.Name), failure)
			w.Linef("func %s(%s []byte, %s) (%s, error) {", name, src, p.declaredParams(), result)
			w.Linef("return %sWith(%s, api.ParseOptions{}, %s)\n}", name, src, p.arguments())
			w.Linef("\n// %sWith is %[1]s with options.", name)
		} else {
			w.Linef("\n// %sWith parses %s as %s. There is no token spec, so the options must give Tokens.", name, src, emit.CommentText(thread.Name))
		}
		w.Linef("func %sWith(%s []byte, %s api.ParseOptions, %s) (%s, error) {", name, src, options, p.declaredParams(), result)
		if p.Schema != nil {
			tree := own("tree")
			w.Linef("%s := new(api.Tree)\nreturn %[1]s, %s(%[1]s, %[3]s, %s, %s)\n}", tree, p.reusers[id], src, options, p.arguments())
			w.Linef("\n// %s is %sWith for a program that parses many texts: it reuses the memory of a tree, which may be the zero value.", p.reusers[id], name)
			w.Linef("// A node from before then panics when it is read. Its tokens and strings stay as they were.")
			w.Linef("func %s(%s *api.Tree, %s []byte, %s api.ParseOptions, %s) error {", p.reusers[id], tree, src, options, p.declaredParams())
		}
		w.Linef("yym := api.startParser(yyLanguage(), %s, %d, &%s, %s)\ndefer yym.Release()", src, start, options, hooks)
		p.writeResult(value, own("tree"))
		w.Linef("}")
	}
}

// writeResult writes the statements that run a parser, and return the value of a start symbol of some type, or make the tree.
func (p *setParser) writeResult(value, tree string) {
	w := p.User
	if p.Schema == nil && len(p.distinct)+len(p.parsed) > 0 { // a reduction may read the text of a token
		w.Linef("yym.Text = string(yym.Src)")
	}
	if p.Schema != nil {
		w.Linef("yyrun(yym)\nreturn api.finishTree(yym, %s)", tree)
		return
	}
	if len(p.distinct) > 0 {
		w.Linef("yystack := yyStacks.Get()\ndefer yyStacks.Put(yystack)\nyyrun(yym, yystack, %s)", p.arguments())
	} else {
		w.Linef("yyrun(yym, %s)", p.arguments())
	}
	if value == "" {
		w.Linef("return struct{}{}, api.errorsOf(yym)")
	} else {
		w.Linef("return yystack.Slots[yym.Result].%s, api.errorsOf(yym)", p.field(value)) // nothing is ever stored in slot 0
	}
}

// firstNamedKind is what is added to the number of a token that is no character to give its kind.
const firstNamedKind = unicode.MaxRune + 1

// writeTokens declares the kinds of token, and what package api needs to convert them.
func (p *setParser) writeTokens() {
	var constants, cases, kinds []string
	w := p.User
	for t, token := range p.Tokens {
		kind, isCharacter := ast.Character(token.Name)
		switch {
		case t <= rt.Invalid:
			kind = rune(-t)
		case !isCharacter:
			kind = firstNamedKind + rune(t)
			constants = append(constants, w.Sprintf("%s api.TokenKind = %#x", p.constants[t], kind))
		}
		if kinds = append(kinds, fmt.Sprintf("%#x", kind)); kind >= 0 && kind < firstNamedKind {
			cases = append(cases, fmt.Sprintf("case %#x:\nreturn %d", kind, t))
		}
	}
	w.Linef("\n// A YyTokenKind is 0 for the end of the input, -1 for text that is no token,")
	w.Linef("// the character for a token such as '+', and else one of the constants.\ntype api.TokenKind int")
	if constants != nil {
		w.Linef("\n// The kinds of the tokens that are not characters.\nconst (\n%s\n)", strings.Join(constants, "\n"))
	}
	w.Linef("\n// String returns the token's alias, or else its name, as the grammar spells it.")
	w.Linef("func (k api.TokenKind) String() string { return yyLanguage().Names[api.tokenColumn(nil, k)] }")
	w.Linef("\nvar yyKinds = [...]api.TokenKind{%s}", strings.Join(kinds, ", "))
	w.Linef("\nfunc api.tokenKind(_ []string, column int32) api.TokenKind { return yyKinds[column] }")
	w.Linef("\nfunc api.tokenColumn(_ []string, kind api.TokenKind) int32 {")
	w.Linef("if t := uint(kind - %#x); t < uint(len(yyKinds)) && yyKinds[t] == kind {\nreturn int32(t)\n}", firstNamedKind)
	w.Linef("switch kind {\n%s\n}\nreturn rt.Invalid\n}", strings.Join(cases, "\n"))
}

// writeTokenType declares Token. Only a tree has tokens that a repair invented, so elsewhere a literal can name every field.
func (p *setParser) writeTokenType(hasTree bool) {
	w := p.User
	w.Linef("\n// A YyToken is a piece of the source that the lexer has read as one.")
	w.Linef("type api.Token struct {\nKind api.TokenKind\nSpan api.Span\nText string")
	if hasTree {
		w.Linef("\nisMissing bool\n}")
		w.Linef("\n// IsMissing reports whether the token is not in the source, but was invented to repair it. Such a token is empty.")
		w.Linef("func (t api.Token) IsMissing() bool { return t.isMissing }")
	} else {
		w.Linef("}")
	}
	w.Linef("\nfunc api.newToken(_ []string, token rt.Lexeme, text string) api.Token {")
	w.Linef("return api.Token{Kind: yyKinds[token.Kind], Span: api.Span{int(token.Start), int(token.End)}, Text: text}\n}")
}
