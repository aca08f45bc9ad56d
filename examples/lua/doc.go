// Package lua is an example of a language whose blocks end in a word: a typed, lossless tree of Lua 5.4, with no Go written.
//
// [Parse] gives a tree whose root is a [Chunk].
//
// What Lua checks beyond its grammar, such as that a goto has a label, is not checked.
package lua

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict
