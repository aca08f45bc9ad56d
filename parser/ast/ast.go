// Package ast holds the syntax trees of weft's input languages. They record what a file
// says and where; names are resolved by the stages in closure.
package ast

import "github.com/weft-lr/weft/diag"

// A Name is a word or string with its position. Text is empty if it was not written.
type Name struct {
	Text string
	Span diag.Span
}

// A Number is an integer with its position. Span is zero if it was not written.
type Number struct {
	Value int
	Span  diag.Span
}
