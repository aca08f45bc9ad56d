// Package java is an example of a grammar that is written as its specification has it: a typed, lossless tree of Java 21.
//
// [Parse] gives a tree whose root is a [CompilationUnit]. The grammar is far from LR, and ambiguous, so it says %glr-parser.
//
// What the specification requires only in its text is not checked, such as that a modifier is not repeated or that a number is in range.
// A Unicode escape may stand in a name, a literal or a comment, but not for a keyword, an operator or a line end.
package java

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict
