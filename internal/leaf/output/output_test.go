package output

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteThenCheck(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"same": "1", "changed": "old"}))
	past := time.Unix(1e9, 0)
	must(t, os.Chtimes("same", past, past))
	must(t, os.Chmod("changed", 0o600))
	files := []File{{"same", []byte("1")}, {"changed", []byte("new")}, {"a/b/fresh", []byte("3")}}

	if got := Check(files).Err().Error(); got != "weft: error: changed is out of date\nweft: error: a/b/fresh is out of date" {
		t.Error(got)
	}
	must(t, Write(files, nil).Err())
	must(t, Check(files).Err())
	if info, _ := os.Stat("same"); !info.ModTime().Equal(past) {
		t.Error("an unchanged file was rewritten")
	}
	if info, _ := os.Stat("changed"); info.Mode().Perm() != 0o600 || testenv.ReadFile(t, "changed") != "new" {
		t.Errorf("the changed file has mode %v", info.Mode())
	}
}

func TestWriteFollowsLinks(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"target": "old"}))
	must(t, os.Symlink("target", "link"))
	must(t, Write([]File{{"link", []byte("new")}}, nil).Err())
	if got := testenv.ReadFile(t, "target"); got != "new" {
		t.Errorf("the target holds %q", got)
	}
}

func TestAFailureChangesNothing(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"earlier": "old", "input": "source", "folder/x": ""}))
	must(t, os.Symlink("input", "soft"))
	must(t, os.Link("input", "hard"))
	must(t, os.Symlink("earlier", "alias"))
	for path, cause := range map[string]string{
		"input": "one of the inputs", "soft": "one of the inputs", "hard": "one of the inputs", "folder/../input": "one of the inputs",
		"folder": "a folder", "./earlier": "two outputs", "alias": "two outputs", "input/below": "cannot write input/below",
	} {
		diags := Write([]File{{"earlier", []byte("new")}, {path, []byte("other")}}, []string{"input"})
		if len(diags) != 1 || !strings.Contains(diags[0].Message, cause) {
			t.Errorf("%s: got %v", path, diags)
		}
		if entries, _ := os.ReadDir("."); len(entries) != 6 || testenv.ReadFile(t, "earlier") != "old" || testenv.ReadFile(t, "input") != "source" {
			t.Fatalf("%s: the folder has changed: %v", path, entries)
		}
	}
}

func TestACheckoutWithCRLFIsCurrent(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"same": "a\r\nb\r\n", "changed": "a\r\nc\r\n"}))
	files := []File{{"same", []byte("a\nb\n")}, {"changed", []byte("a\nb\n")}}
	if got := Check(files).Err().Error(); got != "weft: error: changed is out of date" {
		t.Error(got)
	}
	must(t, Write(files, nil).Err())
	if got := testenv.ReadFile(t, "same") + testenv.ReadFile(t, "changed"); got != "a\r\nb\r\na\nb\n" {
		t.Errorf("the files hold %q", got)
	}
}

func TestALinkIsWrittenThroughBeforeItsTargetExists(t *testing.T) {
	t.Chdir(testenv.WriteFiles(t, map[string]string{"deep/real/x": ""}))
	must(t, os.Symlink("deep/real", "folder"))
	must(t, os.Symlink("../made/target", "folder/link"))
	must(t, os.Symlink("loop", "loop"))
	must(t, Write([]File{{"folder/link", []byte("new")}}, nil).Err())
	if got := testenv.ReadFile(t, "deep/made/target"); got != "new" {
		t.Errorf("the target holds %q", got)
	}
	for _, files := range [][]File{{{"loop", nil}}, {{"folder/fresh", nil}, {"deep/real/fresh", nil}}} {
		if diags := Write(files, nil); len(diags) != 1 {
			t.Errorf("%v: got %v", files, diags)
		}
	}
}

func TestALateFailureIsUndone(t *testing.T) {
	failing := map[string][]File{
		"a file where a folder is made": {{"both", nil}, {"both/below", nil}},
		"a name that is too long":       {{"made/" + strings.Repeat("n", 300), nil}},
		"a name that ends as a folder":  {{"folder/", nil}},
	}
	if runtime.GOOS == "linux" {
		failing["a full device"] = []File{{"/dev/full", []byte("x")}}
	}
	for name, last := range failing {
		t.Chdir(testenv.WriteFiles(t, map[string]string{"earlier": "old"}))
		past := time.Unix(1e9, 0)
		must(t, os.Chtimes("earlier", past, past))
		diags := Write(append([]File{{"earlier", []byte("new")}, {"a/b/fresh", []byte("new")}}, last...), nil)
		entries, _ := os.ReadDir(".")
		info, _ := os.Stat("earlier")
		if len(diags) != 1 || len(entries) != 1 || testenv.ReadFile(t, "earlier") != "old" || !info.ModTime().Equal(past) {
			t.Errorf("%s: got %v, and the folder holds %v", name, diags, entries)
		}
	}
}

func TestPortableName(t *testing.T) {
	for name, want := range map[string]string{
		"aux.fsc": "aux_.fsc", "Con": "Con_", "nul.l.go": "nul_.l.go", "COM1.fsc": "COM1_.fsc", "lpt².x": "lpt²_.x",
		"com.fsc": "com.fsc", "com10.fsc": "com10.fsc", "auxiliary.fsc": "auxiliary.fsc", "x.aux": "x.aux",
	} {
		if got := PortableName(name); got != want {
			t.Errorf("%s becomes %s, want %s", name, got, want)
		}
	}
}

func TestNamesOfStandardOutput(t *testing.T) {
	for path, want := range map[string]bool{"-": true, "/dev/stdout": true, "/dev/fd/1": true, "/dev/stderr": false, "/dev/fd/10": false, "y.go": false} {
		if IsStandardOutput(path) != want {
			t.Errorf("for %s it is %v", path, !want)
		}
	}
}
