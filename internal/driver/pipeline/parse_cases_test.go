package pipeline

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// Each input is one token, so the tree shows the bytes that were parsed.
func TestAnUpdateKeepsEveryByteOfItsInputs(t *testing.T) {
	tree := func(name, text, lineEnd string) string {
		return strings.ReplaceAll("-- "+name+".tree --\nAll\n  TEXT "+text+"\n", "\n", lineEnd)
	}
	for name, parts := range map[string][]string{ // what is stored, and what the update adds, in turns
		"a marker inside a line":     {"-- a --\nx -- y --\r\nz\r\n", tree("a", `"x -- y --\r\nz\r\n"`, "\n")},
		"one in the comment":         {"see -- a --\r\n-- a --\nx\r\n", tree("a", `"x\r\n"`, "\n")},
		"one after a lone CR":        {"-- a --\nx\r-- y --\rz\n", tree("a", `"x\r-- y --\rz\n"`, "\n")},
		"LF in an archive with CRLF": {"-- a --\r\nx\ny\r\r\n", tree("a", `"x\ny\r\n"`, "\r\n")},
		"LF in an archive with CR":   {"-- a --\rx\ny\r", tree("a", `"x\ny\n"`, "\r")},
		"cases from two systems": {
			"--  a  --\r\nx\r\n", tree("a", `"x\n"`, "\r\n"),
			"-- b --\ny\r\n", tree("b", `"y\r\n"`, "\n"),
		},
		"no last line end": {"-- a --\r\nx", "\r\n" + tree("a", `"x\n"`, "\r\n")},
		"no newline": {
			"-- a --\nx\n\n-- no newline --\n", tree("a", `"x\n"`, "\n"),
			"-- b --\r\ny\r\n-- no newline --\r\n", tree("b", `"y"`, "\r\n"),
		},
		"a case of that name": {"-- a --\nx\n", tree("a", `"x\n"`, "\n"), "-- no newline --\n-- no newline.tree --\nAll\n", ""},
	} {
		var stored string
		for i := 0; i < len(parts); i += 2 {
			stored += parts[i]
		}
		run := func(archive string, update bool) *TestResult {
			dir := testenv.WriteFiles(t, map[string]string{
				"g.y": "%token TEXT\n%%\nall: TEXT? -> All\n", "t.l": "%%\n(.|\\n)+ TEXT\n", filepath.Join("testdata", "a.txtar"): archive,
			})
			return Test([]string{dir}, ParseOptions{}, update, Verdicts{})
		}
		want := strings.Join(parts, "")
		if r := run(stored, true); len(r.Outputs) != 1 {
			t.Errorf("%s: got %v", name, r.Diagnostics)
		} else if got := string(r.Outputs[0].Data); got != want {
			t.Errorf("%s: got\n%q, want\n%q", name, got, want)
		}
		if diags := run(want, false).Diagnostics; diags != nil {
			t.Errorf("%s: after the update there is %v", name, diags)
		}
	}
}
