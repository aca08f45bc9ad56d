package pipeline

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/leaf/gosrc"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/lexer"
)

// LexOptions say what [Lex] does with a token spec.
type LexOptions struct {
	// Output is the Go file to write. If it is empty and there is nothing to dump or run,
	// it is the spec's path with ".go" added.
	Output string
	Go     codegen.LexerOptions // with no Package, that of the output's folder

	Dump   lexer.Engine // whose bytecode to print, if any
	Run    string       // a file to cut into tokens, if any
	Engine lexer.Engine // that runs it
}

// A LexResult adds what was asked to be printed.
type LexResult struct {
	Result
	Text []byte // the bytecode, and then the tokens
}

// Lex compiles the token spec at path.
func Lex(path string, options LexOptions) *LexResult {
	r := &LexResult{}
	compiled := r.take(load.Loader{}.Spec(path)).Lexer()
	if compiled == nil {
		return r
	}
	if options.Dump != "" {
		r.Text = compiled.Program(options.Dump).Disassemble()
	}
	if options.Run != "" {
		r.listTokens(compiled, options.Run, options.Engine)
	}
	if options.Output == "" && options.Dump == "" && options.Run == "" {
		dir, name := filepath.Split(path)
		options.Output = dir + output.PortableName(name+".go")
	}
	if options.Output != "" {
		r.generateLexer(compiled, options.Output, options.Go)
	}
	return r
}

// listTokens adds a line for each token of a file, up to its first lexical error.
func (r *LexResult) listTokens(compiled *lexer.Lexer, path string, engine lexer.Engine) {
	if !r.Diagnostics.Merge(compiled.RefuseHooks("weft lex --run")) {
		return
	}
	file, input := r.readStored(path)
	if file == nil {
		return
	}
	for token := range compiled.Scan(input, engine) {
		if !r.Diagnostics.Merge(compiled.Diagnose(file, token)) {
			return
		}
		line, column := file.Position(token.Start)
		r.Text = fmt.Appendf(r.Text, "%d:%d %s ", line, column, compiled.Tokens[token.Kind].Name)
		r.Text = append(strconv.AppendQuote(r.Text, file.Text[token.Start:token.End]), '\n')
	}
}

func (r *LexResult) generateLexer(compiled *lexer.Lexer, path string, options codegen.LexerOptions) {
	if options.Package == "" {
		options.Package = packageAt(keptAt(path, "lexer.go"))
	}
	if !r.Diagnostics.Merge(gosrc.CheckPackage(options.Package, diag.Span{})) {
		return
	}
	if code, diags := codegen.Lexer(compiled, options); r.Diagnostics.Merge(diags) {
		r.emit(path, code)
	}
}
