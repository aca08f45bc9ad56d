package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// The archive for Linux is built, unpacked and run by TestInstall in cmd/weft.

func TestZipHoldsWhatIsShipped(t *testing.T) {
	source := fstest.MapFS{}
	for _, name := range strings.Fields("LICENSE README.md go.mod docs/images/a.svg docs/.a.md.swp examples/a.y grammars/b.y") {
		source[name] = &fstest.MapFile{Data: []byte(name)}
	}
	files, err := readShipped(source)
	if err != nil {
		t.Fatal(err)
	}
	data, err := packZip("top", files)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, member := range archive.File {
		text, err := fs.ReadFile(archive, member.Name)
		if err != nil || member.Name != "top/"+string(text) {
			t.Errorf("%s holds %q (%v)", member.Name, text, err)
		}
		got = append(got, string(text))
	}
	if diff := cmp.Diff(strings.Fields("LICENSE README.md docs/images/a.svg examples/a.y grammars/b.y"), got); diff != "" {
		t.Error(diff)
	}

	delete(source, "LICENSE")
	if _, err := readShipped(source); err == nil {
		t.Error("a release needs no licence")
	}
}

func TestNoticesCoverWhatIsCompiledIn(t *testing.T) {
	t.Chdir(testenv.Root(t))
	notices, err := platform{"linux", "amd64"}.notices()
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"The Go Authors":                  true,
		"github.com/spf13/cobra":          true,
		"github.com/sourcegraph/jsonrpc2": true,
		"Apache License":                  true,
		"Alec Thomas":                     true,
		"mousetrap":                       false, // only for Windows
		"github.com/google/go-cmp":        false, // only for tests
	} {
		if got := bytes.Contains(notices, []byte(text)); got != want {
			t.Errorf("the notices hold %q: %v, want %v", text, got, want)
		}
	}
	if _, err := licenceIn(t.TempDir()); err == nil {
		t.Error("a module needs no licence")
	}
}
