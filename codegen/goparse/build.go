package goparse

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/golex"
	"github.com/weft-lr/weft/codegen/goparse/internal/action"
	"github.com/weft-lr/weft/codegen/goparse/internal/table"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/gosrc"
	"github.com/weft-lr/weft/lexer"
)

// BuildOptions are the choices of [Build].
type BuildOptions struct {
	Path       string // of the Go file; //line directives are relative to it
	Prefix     string // of the exported names; may be empty
	NoLines    bool   // leave out //line directives
	TablesOnly bool   // never write states as code

	Lexer   *lexer.Lexer  // nil if the user brings the tokens
	TokenOf []weave.Token // by index into Lexer.Tokens
}

// Build returns one Go file that parses a language of linked grammars.
func Build(set *weave.Set, options BuildOptions) ([]byte, diag.List) {
	names := &naming{prefix: "weft" + options.Prefix, exported: options.Prefix}
	p := &setParser{file: newFile(names, options.Path, options.NoLines), Set: set, options: options, diags: gosrc.CheckPrefix(options.Prefix)}
	var code []*action.Block
	for _, g := range set.Grammars {
		if !p.diags.Merge(CheckLanguage(g.Source)) {
			return nil, p.diags
		}
		checkDirectives(g.Source, "weft build", &p.diags, "%locations")
		code = append(code, parseCode(g.Source, &p.diags)...)
	}
	p.choosePackage(p.ownBlocks(code), &p.diags)
	p.mergeImports(code)
	p.readTypes()
	p.readParams()
	p.checkNames(code)
	if p.diags.HasErrors() {
		p.diags.Sort()
		return nil, p.diags
	}

	var lexer golex.Fragment
	var lexing sync.WaitGroup
	lexing.Go(func() { lexer = p.lexer() })
	for _, b := range code {
		_, rest := b.Split(p.directive)
		p.user.WriteString(rest)
	}
	machine := table.FromSet(set)
	p.writeSlot()
	p.writeEntries(machine)
	p.writeTokens()
	err := p.writeMachine(machine, p, p.blocks(machine), options.TablesOnly)
	p.writeGrammars(machine)
	lexing.Wait()
	p.writeLexer(lexer)
	out, diags := p.finish("build", err)
	return out, append(p.diags, diags...)
}

// A setParser is the parser of a set of grammars in the making.
type setParser struct {
	*file
	*weave.Set
	options BuildOptions
	typing
	params []action.Field
	diags  diag.List
}

// readParams collects the %parse-param of all the grammars, since every action sees every one.
// The entries go first, so that they can fix the order of Parse's parameters.
func (p *setParser) readParams() {
	var order []*weave.Grammar
	for _, id := range p.Entries() {
		order = append(order, p.Grammars[id])
	}
	for _, g := range p.Grammars {
		if !g.IsEntry() {
			order = append(order, g)
		}
	}
	for _, g := range order {
		for _, span := range g.Source.Params {
			params, diags := action.ParseParams(span)
			p.diags.Merge(diags)
			for _, param := range params {
				p.addParam(param)
			}
		}
	}
}

func (p *setParser) addParam(param action.Field) {
	switch i := slices.IndexFunc(p.params, func(other action.Field) bool { return other.Name == param.Name }); {
	case param.Name == "" || param.Name == "_" || strings.HasPrefix(param.Type, "..."):
		p.diags.Errorf(param.Span, "bad-parameter", "%%parse-param needs a name and a type").Fixf("write it as in %%parse-param {env *Env}")
	case i < 0:
		p.params = append(p.params, param)
	case p.params[i].Type != param.Type:
		p.diags.Errorf(param.Span, "type-mismatch", "parameter %s is %s here, but %s elsewhere", param.Name, param.Type, p.params[i].Type).
			Notef(p.params[i].Span, "it is first declared here")
	}
}

func (p *setParser) declaredParams() string {
	var list strings.Builder
	for _, param := range p.params {
		list.WriteString(param.Name + " " + param.Type + ", ")
	}
	return list.String()
}

func (p *setParser) writeGrammars(m *table.Machine) {
	starts, names := make([]int32, len(p.Grammars)), make([]string, len(p.Grammars))
	for i, g := range p.Grammars {
		starts[i], names[i] = int32(m.Starts[i]), g.Name
	}
	p.tail.quoted("yyGrammarNames", names)
	p.tail.array("yyGrammarStarts", starts)
	p.tail.array("yyRuleFinishes", m.Finishing())
	p.tail.array("yyChoices", m.Choices)
}

func (p *setParser) engine() (string, map[string]string) {
	return "thread", map[string]string{"params": p.declaredParams()}
}

func (*setParser) look(*writer, table.Lookahead) {}

func (*setParser) identity(int) string { return "" }

func (*setParser) shift(w *writer, _ int) {
	leaveIf(w, stackIsFull+" || uint(yypos+1) >= uint(len(yym.tokens))")
	w.linef("yytoken = int(yym.tokens[yypos+1].Kind)")
	w.linef("yyslots[yytop].yys = yycur")
	w.linef("yytop++")
	w.linef("yyslots[yytop].yystart = yypos")
	w.linef("yypos++")
}

func (*setParser) overwrite(*writer) {}

func (*setParser) pushed(w *writer) { w.linef("yyslots[yytop].yystart = yypos") }

func (*setParser) accept(w *writer) { w.linef("goto yydecide") }

func (*setParser) careful() string { return "" }

func (p *setParser) isRare(token int) bool { return token == len(p.Tokens) }
