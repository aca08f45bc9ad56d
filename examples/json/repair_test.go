package json_test

import (
	_ "embed"
	"testing"

	"github.com/weft-lr/weft/examples/json"
	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

//go:embed testdata/sample.json
var validSource string

func language() repairtest.Language[json.Node, json.Token] {
	return repairtest.Language[json.Node, json.Token]{
		Parse: func(src []byte, failFast bool) (json.Node, error) {
			tree, err := json.ParseWith(src, json.ParseOptions{FailFast: failFast})
			return tree.Root(), err
		},
		SpanOf: func(token json.Token) sourcetest.Span { return sourcetest.Span(token.Span) },
		Sample: validSource,
	}
}

func TestCases(t *testing.T)   { language().Cases(t) }
func TestRepairs(t *testing.T) { language().Mutants(t, 200) }
func FuzzRepairs(f *testing.F) { language().Fuzz(f) }
