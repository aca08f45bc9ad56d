// Package goparse generates a parser in Go for a set of linked grammars.
package goparse

import (
	"embed"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/codegen/internal/golex"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/lexer"
)

//go:embed engine/*.go
var engineFiles embed.FS

// BuildOptions are the choices of [Build].
type BuildOptions struct {
	Path       string // of the Go file; //line directives are relative to it
	Folder     emit.Folder
	Prefix     string // of the exported names; may be empty
	NoLines    bool   // leave out //line directives
	TablesOnly bool   // never write states as code
	Window     int    // how many tokens a parser gets past before it forgets them, if not the default; for tests

	Lexer   *lexer.Lexer  // nil if the user brings the tokens
	TokenOf []weave.Token // by index into Lexer.Tokens
}

// Build returns one Go file that parses a language of linked grammars.
func Build(set *weave.Set, options BuildOptions) ([]byte, diag.List) {
	names := &emit.Naming{Prefix: "weft" + options.Prefix, Exported: options.Prefix}
	p := &setParser{File: emit.NewFile(names, options.Path, options.Folder, options.NoLines), Set: set, options: options, diags: gosrc.CheckPrefix(options.Prefix)}
	var code []*action.Block
	for _, g := range set.Grammars {
		if !p.diags.Merge(backend.CheckLanguage(g.Source)) {
			return nil, p.diags
		}
		backend.CheckDirectives(g.Source, "weft build", &p.diags, "%locations")
		code = append(code, backend.ParseCode(g.Source, &p.diags)...)
	}
	backend.ChoosePackage(p.File, p.ownBlocks(code), &p.diags)
	p.mergeImports(code)
	p.readTypes()
	p.readParams()
	p.nameConstants()
	p.checkNames(code)
	if p.diags.HasErrors() {
		p.diags.Sort()
		return nil, p.diags
	}

	machine := table.FromSet(set)
	var lexer golex.Fragment
	var lexing sync.WaitGroup
	lexing.Go(func() { lexer = p.lexer(machine) })
	for _, b := range code {
		_, rest := b.Split(p.Directive)
		p.User.WriteString(rest)
	}
	blocks := p.blocks
	if set.Schema != nil {
		blocks = p.treeBlocks
		p.writeTree()
	}
	p.writeSlot()
	p.writeEntries(machine, p.writeHooks(machine))
	words := machine.Words(set, options.Lexer, options.TokenOf)
	p.writeTokens(words.Kinds)
	p.writeWords(words)
	err := errors.Join(p.CopyRuntime(engineFiles, "engine", map[string]string{"params": p.declaredParams()}, p.unusedParts()...),
		backend.WriteMachine(p.File, machine, p, blocks(machine), options.TablesOnly))
	p.writeTables(machine)
	p.writeSeams()
	lexing.Wait()
	p.writeScanner(lexer)
	out, diags := p.Finish("build", err)
	return out, append(p.diags, diags...)
}

// A setParser is the parser of a set of grammars in the making.
type setParser struct {
	*emit.File
	*weave.Set
	options BuildOptions
	typing
	reductions
	params    []action.Field
	constants []string // by token; see nameConstants
	kindNames []string // by kind of node; see nameKinds
	diags     diag.List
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
