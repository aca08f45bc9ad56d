// Package golang is an example of weft build: a parser of Go 1.26, made from go.y and tokens.l with no Go written.
//
// [Parse] gives a tree with the kinds of node and the spans of go/ast, but for these:
//
//   - A [FuncDecl] holds its parameters and results itself, with no FuncType around them.
//   - A parameter without a name is a bare type in its [FieldList], with no Field around it.
//   - The braces of a struct or an interface are no FieldList.
//   - An [EmptyStmt] is a written semicolon that ends nothing. A label need not have a statement.
//   - A [CaseClause] or [CommClause] includes a semicolon that is written after its last statement.
//
// It rejects a few things that go/parser leaves to the type checker, such as a type beside an operator.
// It does not check that only the last parameter has "...", that a range has at most two variables,
// or that no string or comment holds a byte-order mark.
package golang

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict
