// Package parser turns the texts that weft reads into the syntax trees of package ast.
package parser

import (
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser/ast"
	"github.com/weft-lr/weft/parser/internal/alphabet"
	"github.com/weft-lr/weft/parser/internal/control"
	"github.com/weft-lr/weft/parser/internal/fsc"
	"github.com/weft-lr/weft/parser/internal/report"
	"github.com/weft-lr/weft/parser/internal/yacc"
)

// Grammar parses a .y file.
func Grammar(file *diag.File) (*ast.Grammar, diag.List) { return yacc.Parse(file) }

// FormatGrammar returns a .y file in the standard layout. After syntax errors the text is empty.
func FormatGrammar(file *diag.File) (string, diag.List) { return yacc.Format(file) }

// Directives returns the directives of a .y file that mean something to weft, such as %token.
func Directives() []string { return yacc.Directives() }

// IsReport reports whether a text is a y.output.
func IsReport(text string) bool { return report.Is(text) }

// Report parses the y.output of goyacc, Bison, byacc or weft.
func Report(file *diag.File) (*ast.Report, diag.List) { return report.Parse(file) }

// Control parses the linker's control file.
func Control(file *diag.File) (*ast.Control, diag.List) { return control.Parse(file) }

// Alphabet parses the linker's list of terminals.
func Alphabet(file *diag.File) (*ast.Alphabet, diag.List) { return alphabet.Parse(file) }

// FirstSet parses the first-set file of one grammar.
func FirstSet(file *diag.File) (*ast.FirstSet, diag.List) { return fsc.Parse(file) }
