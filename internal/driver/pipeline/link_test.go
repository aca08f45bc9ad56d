package pipeline_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// TestLinkCorpus holds the JSON tables to first sets that another tool computed.
func TestLinkCorpus(t *testing.T) {
	for _, name := range []string{"linksets/c11", "linksets/gopher-lua", "linksets/postgres", "cases/link/wildcards"} {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Corpus(t, name)
			_, result := pipeline.Link(pipeline.LinkOptions{Control: filepath.Join(dir, "control.fsc"), Output: "tables.json"})
			if err := result.Diagnostics.Err(); err != nil {
				t.Fatal(err)
			}
			type thread struct {
				ID    int
				Name  string
				First []string
			}
			var got, want struct {
				Threads []thread
				Maps    map[string][]uint32
			}
			var first map[string][]string
			if json.Unmarshal(result.Outputs[0].Data, &got) != nil || json.Unmarshal([]byte(testenv.ReadFile(t, dir, "first.json")), &first) != nil {
				t.Fatal("that is not JSON")
			}
			want.Maps = map[string][]uint32{}
			for id, name := range slices.Sorted(maps.Keys(first)) {
				want.Threads = append(want.Threads, thread{id, name, first[name]})
				for _, terminal := range first[name] {
					if want.Maps[terminal] == nil {
						want.Maps[terminal] = make([]uint32, (len(first)+31)/32)
					}
					want.Maps[terminal][id/32] |= 1 << (id % 32)
				}
			}
			if fmt.Sprint(want) != fmt.Sprint(got) {
				t.Error(cmp.Diff(want, got, cmpopts.EquateEmpty()))
			}
		})
	}
}

// linkExample links a copy of the example, with each file changed by save.
func linkExample(t *testing.T, save func(text string) string) *pipeline.Result {
	example, files := os.DirFS("../../../examples/link"), map[string]string{}
	inputs, _ := fs.Glob(example, "fsc/*.fsc")
	for _, name := range append(inputs, "control.fsc", "alphabet.fsc") {
		files["my réglages/"+name] = save(testenv.ReadFile(t, "../../../examples/link", name))
	}
	_, result := pipeline.Link(pipeline.LinkOptions{
		Control:   filepath.Join(testenv.WriteFiles(t, files), "my réglages", "control.fsc"),
		Documents: []string{"d.html", "d.md", "d.w", "d.dot"},
	})
	return result
}

func TestLinkFilesAsSaved(t *testing.T) {
	clean := linkExample(t, func(text string) string { return text })
	if string(clean.Outputs[0].Data) != testenv.ReadFile(t, "../../../examples/link/tables.go") {
		t.Error("../../../examples/link/tables.go is out of date")
	}
	for name, save := range map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"blank lines":      strings.NewReplacer("\n", " \t\n\n").Replace,
		"backslashes":      strings.NewReplacer(`"fsc/`, `".\fsc\`).Replace,
		"no final newline": strings.TrimSpace,
		"UTF-16": func(text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("// é\n" + text)
			return text
		},
	} {
		result := linkExample(t, save)
		if result.Diagnostics != nil || !slices.EqualFunc(result.Outputs, clean.Outputs, func(a, b pipeline.Output) bool { return slices.Equal(a.Data, b.Data) }) {
			t.Errorf("%s changes the outputs: %v", name, result.Diagnostics)
		}
	}
}

func TestLinkReportsAFloodInShort(t *testing.T) {
	result := linkExample(t, func(text string) string {
		for i := 0; i < 500 && strings.Contains(text, "emitfile"); i++ {
			text += fmt.Sprintf("\"missing%d.fsc\"\n", i)
		}
		return text
	})
	if n := len(result.Diagnostics); n != 50 || result.Diagnostics[n-1].Notes[0].Message != "450 more of this kind are not shown" {
		t.Errorf("got %v", result.Diagnostics)
	}
}
