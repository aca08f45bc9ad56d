// Package weft runs the commands of the weft toolchain from Go. Each function reads its inputs
// and returns a [Result]: the files to write and what it found wrong.
// Nothing is written until the caller asks for it. [Load] parses with a language, and generates nothing.
package weft

import (
	"io/fs"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/rt/api"
)

type (
	// A Result holds the Inputs that were read, the Outputs to write, and the Diagnostics.
	// Its method Write writes the outputs, and Check reports those that Write would change.
	Result = pipeline.Result
	// An Output is a generated file that has not been written yet.
	Output = pipeline.Output
	// A LexResult adds the Text that was asked to be printed.
	LexResult = pipeline.LexResult
)

type (
	// BuildOptions are the choices of [Build].
	BuildOptions = pipeline.BuildOptions
	// ExplainOptions are the choices of [Explain].
	ExplainOptions = pipeline.ExplainOptions
	// GraphOptions are the choices of [Graph].
	GraphOptions = pipeline.GraphOptions
	// LexOptions are the choices of [Lex].
	LexOptions = pipeline.LexOptions
	// LinkOptions are the choices of [Link].
	LinkOptions = pipeline.LinkOptions
	// TraceOptions are the choices of [Trace].
	TraceOptions = pipeline.TraceOptions
	// YaccOptions are the choices of [Yacc].
	YaccOptions = pipeline.YaccOptions
)

// The formats of [Graph]. All but DOT need Graphviz's dot on the PATH.
const (
	DOT = pipeline.DOT
	SVG = pipeline.SVG
	PNG = pipeline.PNG
)

// These are a loaded language and what it gives. They have the methods of the generated types, and package [api] has the rest.
// Their kinds are strings, spelled as in the grammar.
type (
	// A Language parses texts. Goroutines may share it.
	Language = api.Language
	// ParseOptions adjust one parse.
	ParseOptions = api.ParseOptions
	// A Tree is the nodes, tokens and comments of a text.
	Tree = api.Tree
	// A Node is one node of a tree.
	Node = api.Node
	// A Token is a piece of a text that the lexer has read as one.
	Token = api.Token
	// A Span is some bytes of a text.
	Span = api.Span
)

// Load makes a language of the grammars (.y) and the token spec (.l) at the top of a file system.
// It compiles no Go: actions are passed over, and a grammar without nodes gets one for each rule.
func Load(files fs.FS) (*Language, error) { return pipeline.Load(files, "") }

// LoadEntry is [Load] for a language in which a parse can start at several entries.
func LoadEntry(files fs.FS, entry string) (*Language, error) { return pipeline.Load(files, entry) }

// Build generates the parser of a language, given as files or folders, as one Go file.
func Build(paths []string, options BuildOptions) *Result { return pipeline.Build(paths, options) }

// Yacc generates a parser with goyacc's API from the grammar at path.
func Yacc(path string, options YaccOptions) *Result { return pipeline.Yacc(path, options) }

// Lex compiles the token spec at path.
func Lex(path string, options LexOptions) *LexResult { return pipeline.Lex(path, options) }

// Compile turns grammars into the linker's inputs, in dir.
func Compile(dir string, grammars ...string) *Result { return pipeline.Compile(dir, grammars...) }

// Link links the first-set files that a control file lists. The set is nil if they do not link.
func Link(options LinkOptions) (*link.Set, *Result) { return pipeline.Link(options) }

// Why answers "GRAMMAR:TERMINAL" with the shortest chain of calls that puts the terminal in the grammar's first set.
func Why(set *link.Set, question string) ([]byte, diag.List) { return pipeline.Why(set, question) }

// Explain analyses the conflicts and overlaps of a language or a y.output.
func Explain(paths []string, options ExplainOptions) (*explain.SetAnalysis, *Result) {
	return pipeline.Explain(paths, options)
}

// Graph draws the automata of a language or a y.output.
func Graph(paths []string, options GraphOptions) ([]byte, *Result) {
	return pipeline.Graph(paths, options)
}

// Trace parses a sentence with a language or a y.output, step by step.
func Trace(paths []string, options TraceOptions) (*explain.Trace, *Result) {
	return pipeline.Trace(paths, options)
}
