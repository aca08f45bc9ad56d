package goparse_test

import (
	"fmt"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/goparse"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
)

func ExampleBuild() {
	set, _ := settest.Weave(settest.Texts{
		"list.y": "%import item\n%type <int> list\n%%\nlist: %empty | list item { $$++ }",
		"item.y": "%thread item\n%%\nitem: 'x'",
	}, weave.Options{})
	code, _ := goparse.Build(set, goparse.BuildOptions{Path: "weft.go", Prefix: "List"})
	for line := range strings.Lines(string(code)) {
		if strings.HasPrefix(line, "func List") {
			fmt.Print(line)
		}
	}
	// Output: func ListParseWith(src []byte, options ListParseOptions) (int, error) {
}
