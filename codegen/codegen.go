// Package codegen writes out what the other packages work out: parsers and lexers in Go, y.output,
// and the linker's files, tables and documents. Each function returns the bytes of one file.
package codegen

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/backend"
	"github.com/weft-lr/weft/codegen/internal/bundle"
	"github.com/weft-lr/weft/codegen/internal/emit"
	"github.com/weft-lr/weft/codegen/internal/golex"
	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/codegen/internal/goyacc"
	"github.com/weft-lr/weft/codegen/internal/youtput"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/parser/ast"
)

type (
	// BuildOptions are the choices of [Build].
	BuildOptions = goparse.BuildOptions
	// YaccOptions are the choices of [Yacc].
	YaccOptions = goyacc.Options
	// A Folder is what those two have to know of the place that their file goes to.
	Folder = emit.Folder
	// LexerOptions are the choices of [Lexer].
	LexerOptions = golex.Options
)

// Build returns one Go file that parses a language of linked grammars.
func Build(set *weave.Set, options BuildOptions) ([]byte, diag.List) {
	return goparse.Build(set, options)
}

// Runtime returns the one file of the run time's package, for parsers that [Build] makes with a Runtime.
func Runtime(packageName string) ([]byte, error) { return bundle.Package(packageName) }

// CheckNames reports the names of nodes, fields and tokens that would clash in what [Build] returns.
func CheckNames(set *weave.Set) diag.List { return goparse.CheckNames(set) }

// Yacc returns a parser with goyacc's API for an automaton whose tables cannot loop.
func Yacc(a *lr.Automaton, options YaccOptions) ([]byte, diag.List) {
	return goyacc.Generate(a, options)
}

// CheckYaccSpeed names the action, if any, that keeps a parser from [Yacc] from copying only the fields in use.
func CheckYaccSpeed(a *lr.Automaton) diag.List { return goyacc.CheckSpeed(a) }

// ConflictsLine returns what goyacc prints of an automaton's conflicts. It is empty if there are none.
func ConflictsLine(a *lr.Automaton) string { return youtput.ConflictsLine(a) }

// Lexer returns a Go file with a lexer, or nil if there are errors.
func Lexer(l *lexer.Lexer, options LexerOptions) ([]byte, diag.List) {
	return golex.File(l, options)
}

// CheckLanguage refuses, with one error, a grammar whose code is plainly not Go.
func CheckLanguage(g *ast.Grammar) diag.List { return backend.CheckLanguage(g) }

// Report returns the y.output of an automaton that [CheckReport] has passed.
func Report(a *lr.Automaton) []byte { return youtput.Write(a) }

// CheckReport refuses an automaton whose y.output would be too large.
func CheckReport(a *lr.Automaton) diag.List { return youtput.Check(a) }
