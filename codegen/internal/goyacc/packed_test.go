package goyacc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/codegen/internal/goyacc"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// A file beside the parser walks the packed tables and reads the stack, and must find what it finds in goyacc's.
func TestPackedTablesAgainstGoyacc(t *testing.T) {
	t.Parallel()
	tool, walker := testenv.Goyacc(t), testenv.ReadFile(t, "testdata", "packed.go.txt")
	files := map[string]string{}
	var grammars []string
	var imports, calls string
	for seed := *programtest.FirstSeed; len(grammars) < 2*(*programtest.Grammars/8); seed++ {
		random := grammartest.Random(seed, grammartest.Options{Precedence: true, Empty: true, Errors: true})
		text := strings.Replace(yaccHead, "package main", "package p", 1) + "%start top\n" + random.String() + "\ntop: '+' | '-' n0\n"
		a := grammartest.Build(t, text)
		if grammartest.GoyaccMayLoseLookaheads(a) {
			continue
		}
		neighbour := walker + "\nvar gotos = [][2]int{\n"
		for id, s := range a.States {
			for _, e := range s.Gotos {
				neighbour += fmt.Sprintf("{%d, %d},\n", id, int(e.Sym)-a.Terminals)
			}
		}
		neighbour += "}\n"
		dir := testenv.WriteFiles(t, map[string]string{"g.y": text})
		testenv.Run(t, dir, tool, "-l", "-v", "", "g.y")
		ours, diags := goyacc.Generate(a, goyacc.Options{Prefix: "yy", NoLines: true, TablesOnly: true, Neighbours: []string{neighbour}})
		if diags.HasErrors() {
			t.Fatal(diags.Err())
		}
		testenv.CheckFormatted(t, ours)
		for _, parser := range []string{testenv.ReadFile(t, dir, "y.go"), string(ours)} {
			name := fmt.Sprint("p", len(grammars))
			files[name+"/y.go"], files[name+"/walk.go"], grammars = parser, neighbour, append(grammars, text)
			imports += fmt.Sprintf("import %s \"generated/%[1]s\"\n", name)
			calls += fmt.Sprintf("println(%s.Walk() + \"==\")\n", name)
		}
	}
	files["main.go"] = "package main\n" + imports + "func main() {\n" + calls + "}\n"
	walks := programtest.Run(t, "1.13", files, make([]string, len(grammars)))
	for i := 0; i < len(walks); i += 2 {
		if diff := cmp.Diff(walks[i], walks[i+1]); diff != "" {
			t.Errorf("%s\n(-goyacc +weft):\n%s", grammars[i], diff)
		}
	}
}
