// Package goyacc generates a parser with goyacc's API from one grammar.
package goyacc

import (
	"embed"
	"errors"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/codegen/internal/action"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
)

//go:embed engine/*.go
var engineFiles embed.FS

// Options are the choices of [Generate].
type Options struct {
	Path       string // of the Go file; //line directives are relative to it
	Folder     emit.Folder
	Prefix     string // of the generated names, such as "yy"
	NoLines    bool   // leave out //line directives
	TablesOnly bool   // never write states as code

	// FastAppend is the -f of Vitess's generator: the members of %union share a field, and lists grow in place.
	FastAppend bool
	// ParserType is the -t of TiDB's generator. Any name is refused, with what else the grammar needs of that one.
	ParserType string

	// Neighbours are the texts of the package's other files. What the parser does not need itself,
	// goyacc's packed tables and the stack in yyParserImpl, it has only if they or the grammar use it.
	Neighbours []string
}

// goyaccNames are the names in the run time that programs written for goyacc may use.
const goyaccNames = `yyParse yyNewParser yyParser yyParserImpl yyLexer yySymType yyDebug yyErrorVerbose
	yyErrorMessage yyErrorMessages yyToknames yyTokname yyStatenames yyStatname yyTok1 yyTok2 yyTok3 yylex1 yyPrivate
	yyEofCode yyErrCode yyInitialStackSize yylex yyrcvr yytoken yyVAL yyDollar yyS yyp yypt yynt yystate`

// maxStatesByActions bounds the product of states and actions up to which states are written as code. They share
// one function, whose compile time grows with that product. And a parser with many actions spends its time in those.
const maxStatesByActions = 4000

// Generate returns a parser with goyacc's API for an automaton whose tables cannot loop.
func Generate(a *lr.Automaton, options Options) ([]byte, diag.List) {
	y := newParser(a, options)
	y.readDirectives()
	y.checkFeatures()
	if y.IsThread() || len(y.Source.Imports)+len(y.Source.Notation) > 0 {
		y.diags.Sort()
		return nil, y.diags // its types are weft build's too, and would each be an error
	}
	code := backend.ParseCode(a.Source, &y.diags)
	y.readUnion(options.FastAppend)
	y.readActions()
	if diags := y.checkGenerator(code, options.ParserType); diags != nil {
		return nil, diags
	}
	y.checkActions()
	y.checkTokens(code)
	y.messages = y.errorMessages()
	backend.ChoosePackage(y.File, code, &y.diags)
	if y.diags.HasErrors() {
		y.diags.Sort()
		return nil, y.diags
	}

	y.findKeptFields()
	y.findLiveFields()
	y.checkStaleValues()
	y.writeUserCode(code)
	y.writeUnion()
	y.writeSettings()
	y.writeStack()
	y.writeTokens()
	y.writeMessages()
	y.writeShift()
	machine := table.FromAutomaton(a)
	y.Tail.Array("yyAsksTwice", asksTwice(machine))
	if y.usesPackedTables() {
		y.writePackedTables(machine)
	}
	err := errors.Join(y.copyRuntime(), y.writeMachine(machine, options.TablesOnly))
	out, diags := y.Finish("yacc", err)
	return out, append(y.diags, diags...)
}

func newParser(a *lr.Automaton, options Options) *yaccParser {
	names := &emit.Naming{Prefix: options.Prefix, Public: strings.Fields(goyaccNames + " " + packedNames)}
	return &yaccParser{
		File: emit.NewFile(names, options.Path, options.Folder, options.NoLines), Automaton: a,
		neighbours: options.Neighbours, diags: gosrc.CheckPrefix(options.Prefix),
	}
}

// A yaccParser is a parser with goyacc's API in the making.
type yaccParser struct {
	*emit.File
	*lr.Automaton
	settings
	union
	actions
	keeping
	live       bitset.Matrix // fields, by symbol; see findLiveFields
	messages   []errorMessage
	neighbours []string
	diags      diag.List
}

// checkFeatures refuses what only weft build can do.
func (y *yaccParser) checkFeatures() {
	source := y.Source
	forThreads := func(span diag.Span, what string) {
		y.diags.Errorf(span, "unsupported", "weft yacc cannot generate %s", what).Fixf("use weft build")
	}
	for _, s := range y.Symbols[:y.Terminals] {
		switch s.Kind {
		case lr.Thread:
			if s.Contest == 0 {
				forThreads(s.Span, "a call of a thread (%import)")
			}
		case lr.Invisible, lr.Any:
			forThreads(s.Span, s.Name)
		}
	}
	for _, used := range source.Notation {
		forThreads(used.Span, used.Text)
	}
	if y.IsThread() {
		forThreads(source.Thread.Span, "a thread (%thread)")
	}
	if len(source.Params) > 0 {
		y.diags.Errorf(source.Params[0], "unsupported", "weft yacc cannot generate %%parse-param").
			Fixf("pass the value in the lexer, which actions see as %slex, or use weft build", y.Prefix)
	}
}

func (y *yaccParser) writeUserCode(code []*action.Block) {
	var rests []string
	for _, b := range code {
		imports, rest := b.Split(y.Directive)
		y.User.WriteString(imports)
		rests = append(rests, rest)
	}
	y.User.WriteString(strings.Join(rests, ""))
}

func (y *yaccParser) copyRuntime() error {
	var omit []string
	if y.lending != mayLend {
		omit = append(omit, "pointers")
	}
	return y.CopyRuntime(engineFiles, "engine", map[string]string{"stack": y.ownStack()}, omit...)
}
