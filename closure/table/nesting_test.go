package table_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/internal/driver/load"
)

func TestNestedTokens(t *testing.T) {
	const tokens = "%%\n\"`${\" HEAD\n\"}${\" MIDDLE\n\"}`\" TAIL\n"
	const template = "e: 'x' | '{' e '}' | HEAD sep1(e, MIDDLE) TAIL\n"
	for rules, want := range map[string]string{
		template:                           "MIDDLE TAIL",
		template + "| '!' MIDDLE":          "TAIL",
		template + "| '!' '{' !MIDDLE '}'": "TAIL", // a condition asks for it anywhere
		template + "| '!' TAIL":            "",     // so a tail may close nothing
		template + "| '!' %any":            "",
		template + "| '!' error ';'":       "",
	} {
		grammar := "%token HEAD MIDDLE TAIL\n%soft MIDDLE TAIL\n%%\n" + rules
		language := load.Loader{Overlay: map[string]string{"g.y": grammar, "t.l": tokens}}.Language("g.y", "t.l")
		if diags := language.Link(); diags.HasErrors() {
			t.Fatal(diags.Err())
		}
		l := table.FromSet(language.Set).Load(language.Vocabulary())
		var nested []string
		for _, action := range l.Scan.Actions {
			if action.IsNested {
				nested = append(nested, l.Names[action.Kind])
			}
		}
		if slices.Sort(nested); strings.Join(nested, " ") != want {
			t.Errorf("%s: got %v, want %s", rules, nested, want)
		}
	}
}
