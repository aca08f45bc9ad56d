// Genlex generates the scanner of one of weft's own languages:
//
//	genlex [-goyacc PREFIX] SPEC.l OUTPUT.go
//
// It does what weft lex does, but imports no generated code,
// so it still builds when a generated file is missing or broken.
package main

import (
	"flag"
	"os"
	"path/filepath"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/leaf/output"
	"github.com/weft-lr/weft/internal/leaf/source"
	"github.com/weft-lr/weft/lexer"
)

func main() {
	yacc := flag.String("goyacc", "", "add the adapter for the parser with this `prefix`")
	flag.Parse()
	if flag.NArg() != 2 {
		flag.Usage()
		os.Exit(2)
	}
	if diags := generate(flag.Arg(0), flag.Arg(1), *yacc); diags != nil {
		_ = diags.WriteText(os.Stderr) // the exit status tells of the failure anyway
		os.Exit(1)
	}
}

// generate fails on warnings too.
func generate(specPath, path, yacc string) diag.List {
	file, diags := source.Read(specPath, diag.Span{})
	if diags != nil {
		return diags
	}
	compiled, diags := lexer.Compile(file)
	if diags != nil {
		return diags
	}
	code, diags := codegen.Lexer(compiled, codegen.LexerOptions{Package: filepath.Base(filepath.Dir(path)), Prefix: "scan", Yacc: yacc})
	if diags != nil {
		return diags
	}
	return output.Write([]output.File{{Path: path, Data: code}}, []string{specPath})
}
