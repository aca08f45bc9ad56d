package goparse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen/goparse/internal/action"
	"github.com/weft-lr/weft/codegen/goparse/internal/table"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/gosrc"
)

// YaccOptions are the choices of [Yacc].
type YaccOptions struct {
	Path       string // of the Go file; //line directives are relative to it
	Prefix     string // of the generated names, such as "yy"
	NoLines    bool   // leave out //line directives
	TablesOnly bool   // never write states as code
}

// goyaccNames are the names in the run time that programs written for goyacc may use.
const goyaccNames = `yyParse yyNewParser yyParser yyParserImpl yyLexer yySymType yyDebug yyErrorVerbose
	yyErrorMessages yyToknames yyTokname yyStatenames yyStatname yyTok1 yyTok2 yyTok3 yylex1 yyPrivate
	yyEofCode yyErrCode yyInitialStackSize yylex yyrcvr yytoken yyVAL yyDollar yyS yyp yypt yynt yystate`

// Yacc returns a parser with goyacc's API for an automaton whose tables cannot loop.
func Yacc(a *lr.Automaton, options YaccOptions) ([]byte, diag.List) {
	names := &naming{prefix: options.Prefix, public: strings.Fields(goyaccNames)}
	y := &yaccParser{file: newFile(names, options.Path, options.NoLines), Automaton: a, diags: gosrc.CheckPrefix(options.Prefix)}
	if y.checkFeatures(); y.IsThread() || len(y.Source.Imports) > 0 {
		y.diags.Sort()
		return nil, y.diags // its types are weft build's too, and would each be an error
	}
	code := parseCode(a.Source, &y.diags)
	y.readValues()
	y.checkTokens()
	y.messages = y.errorMessages()
	if y.choosePackage(code, &y.diags); y.diags.HasErrors() {
		y.diags.Sort()
		return nil, y.diags
	}

	y.findLiveFields()
	y.writeUserCode(code)
	y.writeTokens()
	y.writeMessages()
	y.writeShift()
	machine := table.FromAutomaton(a)
	y.tail.array("yyAsksTwice", asksTwice(machine))
	err := y.writeMachine(machine, y, y.blocks(), options.TablesOnly)
	out, diags := y.finish("yacc", err)
	return out, append(y.diags, diags...)
}

// A yaccParser is a parser with goyacc's API in the making.
type yaccParser struct {
	*file
	*lr.Automaton
	values
	messages    []errorMessage
	showsStates bool // an action mentions yystate
	verbose     bool
	diags       diag.List
}

// checkFeatures refuses what only linked grammars or Bison can do.
func (y *yaccParser) checkFeatures() {
	source := y.Source
	forThreads := func(span diag.Span, what string) {
		y.diags.Errorf(span, "unsupported", "weft yacc cannot generate %s", what).Fixf("use weft build")
	}
	for _, s := range y.Symbols[:y.Terminals] {
		switch s.Kind {
		case lr.Thread:
			forThreads(s.Span, "a call of a thread (%import)")
		case lr.Invisible, lr.Any:
			forThreads(s.Span, s.Name)
		}
	}
	if y.IsThread() {
		forThreads(source.Thread.Span, "a thread (%thread)")
	}
	if len(source.Params) > 0 {
		y.diags.Errorf(source.Params[0], "unsupported", "weft yacc cannot generate %%parse-param").
			Fixf("pass the value in the lexer, which actions see as %slex, or use weft build", y.prefix)
	}
	y.verbose = checkDirectives(source, "weft yacc", &y.diags)
}

func (y *yaccParser) writeUserCode(code []*action.Block) {
	var rests []string
	for _, b := range code {
		imports, rest := b.Split(y.directive)
		y.user.WriteString(imports)
		rests = append(rests, rest)
	}
	y.user.WriteString(strings.Join(rests, ""))
	// Without a %union the user declares the type, as under goyacc.
	if y.union != nil {
		y.user.WriteString(y.user.sprintf("\ntype yySymType struct {\nyys int;%s}\n", y.union.Text(y.directive)))
	}
	y.user.WriteString("\n" + y.resume() + "\n")
	// Projects turn this on by editing the file with sed, so it is spelled as goyacc spells it.
	y.user.linef("var yyErrorVerbose = %t", y.verbose)
	y.user.linef("const yyStackEscapes = %t", y.whole)
	y.user.linef("const yyOnlyScalars = %t", y.hasOnlyScalars())
}

func (*yaccParser) engine() (string, map[string]string) {
	return "yacc", nil
}

func (y *yaccParser) look(w *writer, has table.Lookahead) {
	if has == table.Always {
		// An action may have cleared it, or the lexer made it negative.
		w.linef("if yyrcvr.char < 0 {")
		w.linef("goto yylook")
		w.linef("}")
		return
	}
	if has == table.Sometimes {
		w.linef("if yyrcvr.char < 0 {")
		defer w.linef("}")
	}
	w.linef("yyrcvr.char = yylex.Lex(&yyrcvr.lval)")
	w.linef("if uint(yyrcvr.char) >= uint(len(yyTokenOfChar)) {")
	w.linef("goto yyrare")
	w.linef("}")
	w.linef("yytoken = int(yyTokenOfChar[yyrcvr.char])")
	w.linef("yym.readTop, yym.readState, yym.since = yytop, yycur, 0")
}

// identity keeps apart states whose tokens are copied differently, and those whose number a program can see.
func (y *yaccParser) identity(state int) string {
	named := slices.ContainsFunc(y.messages, func(m errorMessage) bool { return int(m.state) == state })
	if named || y.showsStates {
		return strconv.Itoa(state)
	}
	if symbol := y.States[state].Symbol; symbol != lr.NoSym && y.IsTerminal(symbol) {
		return "token " + strings.Join(y.liveFields(symbol), " ")
	}
	return ""
}

func (y *yaccParser) shift(w *writer, to int) {
	leaveIf(w, stackIsFull)
	w.linef("yyslots[yytop].yys = yycur")
	w.linef("yytop++")
	y.copyToken(w, y.liveFields(y.States[to].Symbol))
	w.linef("yyrcvr.char = -1")
}

func (*yaccParser) overwrite(w *writer) {
	w.linef("if yytop < yym.readTop {")
	w.linef("yym.keep(yytop)")
	w.linef("}")
}

func (*yaccParser) pushed(*writer) {}

func (*yaccParser) accept(w *writer) { w.linef("goto ret0") }

func (*yaccParser) careful() string { return "yym.errflag|yyDebug != 0" }

func (*yaccParser) isRare(token int) bool { return token <= table.TokenColumn(lr.Error) }
