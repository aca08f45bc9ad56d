package weft_test

import (
	"fmt"
	"path/filepath"

	"github.com/weft-lr/weft"
)

func ExampleBuild() {
	result := weft.Build([]string{"examples/config", "examples/calc/expr.y"}, weft.BuildOptions{})
	fmt.Println(len(result.Inputs), "inputs,", len(result.Diagnostics), "diagnostics")
	fmt.Println(filepath.ToSlash(result.Outputs[0].Path)) // result.Write would write it
	// Output:
	// 6 inputs, 0 diagnostics
	// examples/config/weft.go
}
