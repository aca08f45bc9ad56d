package lua_test

import (
	_ "embed"
	"testing"

	"github.com/weft-lr/weft/examples/lua"
	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

//go:embed testdata/sample.lua
var validSource string

func language() repairtest.Language[lua.Node, lua.Token] {
	return repairtest.Language[lua.Node, lua.Token]{
		Parse: func(src []byte, failFast bool) (lua.Node, error) {
			tree, err := lua.ParseWith(src, lua.ParseOptions{FailFast: failFast})
			return tree.Root(), err
		},
		SpanOf: func(token lua.Token) sourcetest.Span { return sourcetest.Span(token.Span) },
		Sample: validSource,
	}
}

func TestCases(t *testing.T)   { language().Cases(t) }
func TestRepairs(t *testing.T) { language().Mutants(t, 50) }
func FuzzRepairs(f *testing.F) { language().Fuzz(f) }
