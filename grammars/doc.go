// Package grammars holds no code, only weft's own input languages.
//
// Each NAME.y is a goyacc grammar, and NAME.y.output is goyacc's report on it. The parser
// is generated into the package under parser/ that reads the language, by a line there like
//
//	//go:generate go tool goyacc -o parser.go -p NAME -v ../../grammars/NAME.y.output ../../grammars/NAME.y
//
// Each NAME.l is a token spec, from which generate.go in the root package makes that package's scanner.
//
// Run "make generate" after a change, and commit what it writes. A grammar may have no conflicts.
package grammars
