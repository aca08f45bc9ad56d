package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func TestFilesAsSaved(t *testing.T) {
	const clean = "é 😀\n\nb\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	saved := map[string]string{
		"clean": clean, "crlf": crlf, "cr": strings.ReplaceAll(clean, "\n", "\r"),
		"utf-8 bom": "\ufeff" + clean, "utf-16le": little, "utf-16be": big,
	}
	dir := testenv.WriteFiles(t, saved)
	for name, data := range saved {
		path := filepath.Join(dir, name)
		if file, diags := Read(path, diag.Span{}); diags != nil || file.Text != clean || file.Name != path {
			t.Errorf("%s: got %v, %v", name, file, diags)
		}
		if raw, _ := ReadBytes(path, diag.Span{}); string(raw) != data {
			t.Errorf("%s: ReadBytes gives %q", name, raw)
		}
	}
}

func TestUnreadable(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string]string{"huge": "", "folder/x": ""})
	if err := os.Truncate(filepath.Join(dir, "huge"), diag.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	namedAt := diag.NewFile("control", "name").Span(0, 4)
	for name, cause := range map[string]string{"huge": "limit of 256 MiB", "folder": "", "missing": ""} {
		file, diags := Read(filepath.Join(dir, name), namedAt)
		if file != nil || len(diags) != 1 || diags[0].Span != namedAt || !strings.Contains(diags[0].Message, cause) || strings.Count(diags[0].Message, dir) != 1 {
			t.Errorf("%s: got %v", name, diags)
		}
	}
}

func TestAFixSaysWhatToNameInstead(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "name a file in it", "-": "name a file; on Unix, standard input is /dev/stdin", filepath.Join(dir, "missing"): ""} {
		if _, diags := Read(path, diag.Span{}); len(diags) != 1 || diags[0].Fix != want {
			t.Errorf("%s: got %v, want the fix %q", path, diags, want)
		}
	}
}

func TestGoFoldersAreThoseOfTheGoCommand(t *testing.T) {
	files := map[string]string{"go.mod": "module m\n", "nested/go.mod": "module nested\n"}
	for folder := range strings.FieldsSeq(". a a/b a/testdata a/vendor/v _c .d nested nested/e z") {
		files[folder+"/p.go"] = "package p\n"
	}
	dir := testenv.WriteFiles(t, files)
	var got strings.Builder
	for folder, err := range GoFolders(dir) {
		if err != nil {
			t.Fatal(err)
		}
		got.WriteString(filepath.ToSlash("m"+strings.TrimPrefix(folder, dir)) + "\n")
	}
	if want := testenv.Run(t, dir, "go", "list", "./..."); got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
