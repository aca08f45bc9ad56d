// Package grammars holds no code, only weft's own input languages.
//
// Each NAME.y is a goyacc grammar, and NAME.y.output is goyacc's report on it. Each NAME.l is a
// token spec. From them, generate.go in the root package makes the parser and the scanner
// of the package parser/NAME.
//
// The folder antlr is a language for weft build, with which weft import reads .g4 files.
//
// Run "make generate" after a change, and commit what it writes. A grammar may have no conflicts.
package grammars
