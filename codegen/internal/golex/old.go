package golex

import (
	"github.com/weft-lr/weft/codegen/internal/golex/old"
	"github.com/weft-lr/weft/lexer"
)

// A Fragment is a lexer for the old run time of weft build.
type Fragment = old.Fragment

// Embed returns a lexer for the old run time of weft build.
func Embed(l *lexer.Lexer, prefix string, kinds lexer.Kinds) Fragment {
	return old.Embed(l, prefix, kinds)
}
