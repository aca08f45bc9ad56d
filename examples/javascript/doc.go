// Package javascript is an example of a language whose tokens depend on its grammar, with no Go beside it:
// a typed, lossless tree of ECMAScript 2024. [ParseScript] and [ParseModule] give a tree.
//
// Soft tokens tell a regular expression from a division and a template from a block, conditions
// say where a semicolon may be left out, and flags say where "yield" and "await" are keywords.
//
// Early errors are not checked, but for what can be assigned to. So strict mode, the insides of regular expressions and
// templates, and what an escape in a name stands for are not looked at.
package javascript

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict
