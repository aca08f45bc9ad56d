// Package goparse generates a parser in Go for a set of linked grammars.
package goparse

import (
	"errors"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/codegen/internal/golex"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

// BuildOptions are the choices of [Build].
type BuildOptions struct {
	Path       string // of the Go file; //line directives are relative to it
	Folder     emit.Folder
	Prefix     string // of the exported names; may be empty
	NoLines    bool   // leave out //line directives
	TablesOnly bool   // never write states as code
	Editing    bool   // in a language with nodes, add their editor, and completion by them
	Runtime    string // the import path of the run time's package; empty to put the run time in the file

	table.Vocabulary
}

// Build returns one Go file that parses a language of linked grammars.
func Build(set *weave.Set, options BuildOptions) ([]byte, diag.List) {
	p := newParser(set, options)
	var code []*action.Block
	for _, g := range set.Grammars {
		if !p.diags.Merge(backend.CheckLanguage(g.Source)) {
			return nil, p.diags
		}
		backend.CheckDirectives(g.Source, "weft build", &p.diags, "%locations", "%glr-parser", "%nondeterministic-parser", "%dprec", "%define api.node.types")
		code = append(code, backend.ParseCode(g.Source, &p.diags)...)
	}
	backend.ChoosePackage(p.File, p.ownBlocks(code), &p.diags)
	p.findUsersNames(code)
	p.mergeImports(code)
	p.readTypes()
	p.readParams()
	p.nameConstants()
	p.checkNames(code)
	if p.diags.HasErrors() {
		p.diags.Sort()
		return nil, p.diags
	}

	p.machine = table.FromSet(set)
	for _, b := range code {
		_, rest := b.Split(p.Directive)
		p.User.WriteString(rest)
	}
	language := p.machine.Language(options.Vocabulary)
	err := p.writeRun(language)
	if set.Schema != nil {
		p.writeTree()
	}
	if set.Schema != nil && options.Editing {
		p.machine.AddEditing(language.Tree, options.Vocabulary)
	}
	p.writeSlot()
	p.writeEntries(p.writeHooks())
	p.writeTokens()
	p.writeTokenType(set.Schema != nil)
	p.writeLanguage(language, p.writeScanner())

	p.runtime.Use(exportedFiles...)
	runtime, imports, bundleErr := p.runtime.Code()
	p.Imports = append(p.Imports, imports...)
	p.Tail.WriteString(runtime)
	out, diags := p.Finish("build", errors.Join(err, bundleErr))
	return out, append(p.diags, diags...)
}

func newParser(set *weave.Set, options BuildOptions) *setParser {
	runtime := bundle.New(bundle.Options{Public: options.Prefix, Private: "_w" + options.Prefix + "_", Runtime: options.Runtime})
	names := &emit.Naming{Prefix: "w" + options.Prefix, Exported: options.Prefix, Rewrite: runtime.Rewrite}
	if set.Schema != nil { // the parsing function then has no code of the user's
		names.Bare = strings.Fields("yytop yypos yycur yyslots yytoken yykey yydecide yyshift yyenter yygoto yylike yyfamily yyaction")
	}
	return &setParser{
		File: emit.NewFile(names, options.Path, options.Folder, options.NoLines),
		Set:  set, options: options, runtime: runtime, diags: gosrc.CheckPrefix(options.Prefix),
	}
}

// writeScanner declares the token spec's lexer, if there is one, and returns the expression for its tables.
func (p *setParser) writeScanner() string {
	if p.options.Lexer == nil {
		return ""
	}
	p.Tail.Write(golex.Tables(p.options.Lexer, p.machine.LexerKinds(p.options.Vocabulary), p.runtime))
	return p.Rename("api.scanTables()")
}

// A setParser is the parser of a set of grammars in the making.
type setParser struct {
	*emit.File
	*weave.Set
	options BuildOptions
	machine *table.Linked
	runtime *bundle.Bundle
	typing
	reductions
	params         []action.Field
	constants      []string // by token; see nameConstants
	kindNames      []string // by kind of node; see nameKinds
	supertypeNames []string
	reusers        map[weave.ThreadID]string
	isUsers        map[string]bool // the names that the package has apart from ours
	diags          diag.List
}

// readParams collects the %parse-param of all the grammars, since every action sees every one.
// The entries go first, so that they can fix the order of Parse's parameters.
func (p *setParser) readParams() {
	var order []*weave.Grammar
	for _, id := range p.Entries() {
		order = append(order, p.Grammars[p.Threads[id].Grammar])
	}
	isRead := map[*weave.Grammar]bool{}
	for _, g := range append(order, p.Grammars...) {
		if isRead[g] {
			continue
		}
		isRead[g] = true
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

// arguments passes the parameters on.
func (p *setParser) arguments() string {
	var list strings.Builder
	for _, param := range p.params {
		list.WriteString(param.Name + ", ")
	}
	return list.String()
}
