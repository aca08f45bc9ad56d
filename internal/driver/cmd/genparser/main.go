// Genparser generates the parser of a language that the weft command itself reads:
//
//	genparser FOLDER OUTPUT.go
//
// It does what weft build does, but does not import its own output, so it still builds when that is missing.
package main

import (
	"fmt"
	"os"

	"github.com/weft-lr/weft/internal/driver/pipeline"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: genparser FOLDER OUTPUT.go")
		os.Exit(2)
	}
	result := pipeline.Build(os.Args[1:2], pipeline.BuildOptions{Output: os.Args[2]})
	if result.Diagnostics.Merge(result.Write()); result.Diagnostics != nil { // warnings too
		_ = result.Diagnostics.WriteText(os.Stderr) // the exit status tells of the failure anyway
		os.Exit(1)
	}
}
