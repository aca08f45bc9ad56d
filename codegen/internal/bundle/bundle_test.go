package bundle

import (
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen/internal/bundle/index"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func makeIndex(t *testing.T, folder string) string {
	t.Helper()
	text, err := index.Make(os.DirFS(folder))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestRuntimeIsCurrent(t *testing.T) {
	if makeIndex(t, "../../../rt") != runtimeText {
		t.Error("rt has changed: run go generate -run genindex . in the root")
	}
}

func TestAllOfTheRuntimeStaysFormatted(t *testing.T) {
	for _, length := range []int{0, 1, 7, 33, 120} {
		for _, runtime := range []string{"", "m/rt"} {
			b := New(Options{Public: strings.Repeat("Ü", length), Private: "_" + strings.Repeat("w", length/2), Runtime: runtime})
			for _, d := range b.decls {
				b.Use(d.Names...)
			}
			code, _, err := b.Code()
			if err != nil {
				t.Fatal(err)
			}
			testenv.CheckFormatted(t, []byte("package p\n"+code))
		}
	}
}

func TestCopiesRunBesideUsersNames(t *testing.T) {
	text := makeIndex(t, "testdata/rt")
	whole, err := wholePackage(text, "shared")
	if err != nil {
		t.Fatal(err)
	}
	testenv.CheckFormatted(t, whole)
	files := map[string]string{
		"go.mod":       "module m\n\ngo 1.23\n",
		"shared/rt.go": string(whole),
		"main.go":      "package main\n\nvar min, max, clear, any, iter, fmt, Stack, inner, rt int\n\nfunc main() { Run(); ARun(); BRun() }\n",
	}
	for _, o := range []Options{{Private: "_w_"}, {Public: "A", Private: "_wA_"}, {Public: "B", Private: "_wB_", Runtime: "m/shared"}} {
		b := newBundle(text, o)
		b.Use("api/api.go")
		own := fmt.Sprintf(b.Rewrite(`type api.Kind int
			func api.%s() { l := api.NewList(); l.Push(30); l.Push(2); %s.Print(rt.Show(l), %q); l.Reset(); for n := range l.All() { %[2]s.Print(n) } }
		`), "Run", b.Import("fmt"), " api.List ")
		code, imports, err := b.Code()
		if err != nil {
			t.Fatal(err)
		}
		testenv.CheckFormatted(t, []byte("package p\n"+code))
		if lower := strings.ToLower(code); strings.Contains(lower, "secret") || strings.Contains(lower, "unreached") {
			t.Errorf("too much is copied:\n%s", code)
		}
		for _, comment := range []string{"// A @List has a [@Span], and is made by @NewList.", "// Span is a field", "// A @Span is shown.", "// All is shown."} {
			if want := strings.ReplaceAll(comment, "@", o.Public); !strings.Contains(code, want) {
				t.Errorf("%q is not in:\n%s", want, code)
			}
		}
		file, err := format.Source([]byte("package main\nimport (" + strings.Join(imports, ";") + ")\n" + own + code))
		if err != nil {
			t.Fatal(err)
		}
		files["weft"+o.Public+".go"] = string(file)
	}
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	if out, err := run.CombinedOutput(); string(out) != strings.Repeat("Stack rt.Show [2 9] api.List 00", 3) {
		t.Errorf("%v: %s", err, out)
	}
}

func TestRewriteTakesOnlyQualifiedNames(t *testing.T) {
	b := New(Options{Public: "P", Private: "_w_"})
	got := b.Rewrite("start.X + p.rt.Y + f(rt.Decode, api.one, ...api.Two) + rt.Missing")
	if want := "start.X + p.rt.Y + f(_w_Decode, _w__one, ...PTwo) + _w_Missing"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, _, err := b.Code(); fmt.Sprint(err) != "the run time has no rt.Missing" {
		t.Errorf("got %v", err)
	}
}
