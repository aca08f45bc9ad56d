package codegen_test

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// Tables and states are written without gofmt, so no length of prefix may change its layout.
func TestAnyPrefixLeavesTheCodeFormatted(t *testing.T) {
	const grammar = "%%\nlist: 'a' | list 'a' ;\n"
	automaton, set := grammartest.Build(t, grammar), settest.Build(t, settest.Texts{"list.y": grammar}, weave.Options{})
	for _, prefix := range []string{"P", "Ünï", strings.Repeat("Long", 30)} {
		yacc, diags := codegen.Yacc(automaton, codegen.YaccOptions{Path: "y.go", Prefix: prefix})
		build, more := codegen.Build(set, codegen.BuildOptions{Path: "weft.go", Prefix: prefix})
		diags.Merge(more)
		if diags.HasErrors() {
			t.Fatal(diags.Err())
		}
		testenv.CheckFormatted(t, yacc)
		testenv.CheckFormatted(t, build)
	}
}
