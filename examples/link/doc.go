// Package settings is an example of weft link. Its tables.go is linked from control.fsc.
package settings

//go:generate go run github.com/weft-lr/weft/cmd/weft link --strict control.fsc
