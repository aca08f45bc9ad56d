package python_test

import (
	_ "embed"
	"testing"

	"github.com/weft-lr/weft/examples/python"
	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

//go:embed testdata/sample.py
var validSource string

func language() repairtest.Language[python.Node, python.Token] {
	return repairtest.Language[python.Node, python.Token]{
		Parse: func(src []byte, failFast bool) (python.Node, error) {
			tree, err := python.ParseWith(src, python.ParseOptions{FailFast: failFast})
			return tree.Root(), err
		},
		SpanOf: func(token python.Token) sourcetest.Span { return sourcetest.Span(token.Span) },
		Sample: validSource,
	}
}

func TestCases(t *testing.T)   { language().Cases(t) }
func TestRepairs(t *testing.T) { language().Mutants(t, 25) }
func FuzzRepairs(f *testing.F) { language().Fuzz(f) }
