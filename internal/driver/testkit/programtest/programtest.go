// Package programtest runs generated parsers for the property tests.
package programtest

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// The flags that choose the random grammars.
var (
	FirstSeed = flag.Uint64("seed", 0, "the seed of the first random grammar")
	Grammars  = flag.Int("grammars", 40, "how many random grammars each property test generates parsers for")
)

// Run builds files as one program of a Go version, and returns
// its answer to each line of input. An answer ends with a line "==".
func Run(t *testing.T, goVersion string, files map[string]string, input []string) []string {
	t.Helper()
	files["go.mod"] = "module generated\n\ngo " + goVersion + "\n"
	dir := testenv.WriteFiles(t, files)
	testenv.Run(t, dir, "go", "build", "-o", "program")
	program := exec.CommandContext(t.Context(), filepath.Join(dir, "program"))
	program.Stdin = strings.NewReader(strings.Join(input, "\n") + "\n")
	out, err := program.CombinedOutput()
	answers := strings.Split(string(out), "==\n")
	if err != nil || len(answers) != len(input)+1 {
		t.Fatalf("%v on %s:\n%.3000s", err, input[min(len(answers), len(input))-1], answers[len(answers)-1])
	}
	return answers[:len(input)]
}
