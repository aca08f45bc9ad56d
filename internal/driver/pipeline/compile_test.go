package pipeline_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func TestCompileThenLinkGivesTheCorpusFirstSets(t *testing.T) {
	folder := testenv.Corpus(t, "cases", "first")
	var want map[string][]string
	if err := json.Unmarshal([]byte(testenv.ReadFile(t, folder, "first.json")), &want); err != nil {
		t.Fatal(err)
	}
	grammars := testenv.CorpusFiles(t, "cases/first/*.y")
	dir := t.TempDir()
	compiled := pipeline.Compile(dir, grammars...)
	if diags := append(compiled.Diagnostics, compiled.Write()...); diags != nil {
		t.Fatal(diags)
	}
	set, linked := pipeline.Link(pipeline.LinkOptions{Control: filepath.Join(dir, "control.fsc"), NoTables: true})
	if set == nil {
		t.Fatal(linked.Diagnostics)
	}
	got := map[string][]string{}
	for _, g := range set.Grammars {
		for terminal := range g.First.All() {
			got[g.Name] = append(got[g.Name], set.Terminals[terminal])
		}
		slices.Sort(got[g.Name])
		slices.Sort(want[g.Name])
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
