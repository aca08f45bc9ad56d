// Package calc is an example of weft build: a calculator with variables and implicit multiplication.
//
// [Parse] evaluates one line. It reads variables from its map, and let writes to it.
package calc

//go:generate go run github.com/weft-lr/weft/cmd/weft build --strict
