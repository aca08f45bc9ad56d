package golang_test

import (
	_ "embed"
	"testing"

	"github.com/weft-lr/weft/examples/golang"
	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

//go:embed repair_test.go
var validSource string

func language() repairtest.Language[golang.Node, golang.Token] {
	return repairtest.Language[golang.Node, golang.Token]{
		Parse: func(src []byte, failFast bool) (golang.Node, error) {
			tree, err := golang.ParseWith(src, golang.ParseOptions{FailFast: failFast})
			return tree.Root(), err
		},
		SpanOf: func(token golang.Token) sourcetest.Span { return sourcetest.Span(token.Span) },
		Sample: validSource,
	}
}

func TestCases(t *testing.T)   { language().Cases(t) }
func TestRepairs(t *testing.T) { language().Mutants(t, 50) }
func FuzzRepairs(f *testing.F) { language().Fuzz(f) }
