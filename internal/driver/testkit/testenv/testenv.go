// Package testenv gives tests what lies outside the module: programs, scratch files and the corpus of real inputs.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Program returns the path of a program. If it is missing the test is skipped,
// or fails when WEFT_REQUIRE_PROGRAMS is set, as it is in CI.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("WEFT_REQUIRE_PROGRAMS") != "" {
		t.Fatalf("%s is not installed", name)
	}
	if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}

// Corpus returns a path in the optional folder of real grammars and link sets,
// and skips the test if it is not there.
func Corpus(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(CorpusIn(Root(t)), filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the corpus has no %s; set WEFT_CORPUS to its folder", filepath.Join(elem...))
	}
	return path
}

// CorpusFiles returns the files of the corpus that match a pattern such as "grammars/*.y". There must be some.
func CorpusFiles(t testing.TB, pattern string) []string {
	t.Helper()
	folder, name := filepath.Split(filepath.FromSlash(pattern))
	paths, _ := filepath.Glob(filepath.Join(Corpus(t, folder), name)) // a bad pattern matches nothing
	if len(paths) == 0 {
		t.Fatalf("the corpus has no %s", pattern)
	}
	return paths
}

// CorpusIn returns where the corpus is expected for the checkout at root:
// $WEFT_CORPUS, or else a folder beside the checkout.
func CorpusIn(root string) string {
	if dir := os.Getenv("WEFT_CORPUS"); dir != "" {
		return dir
	}
	return filepath.Join(filepath.Dir(root), "shared")
}

// Root returns the folder of this module's go.mod.
func Root(t testing.TB) string {
	t.Helper()
	return filepath.Dir(strings.TrimSpace(Run(t, ".", "go", "env", "GOMOD")))
}

// Goyacc returns the path of the goyacc that go.mod pins.
func Goyacc(t testing.TB) string {
	t.Helper()
	return strings.TrimSpace(Run(t, ".", "go", "tool", "-n", "goyacc"))
}

// Run runs a program in dir and returns its standard output. The test fails if the program does.
func Run(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", program, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// WriteFiles puts files, given by slash-separated name, in a new temporary folder and returns it.
func WriteFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// ReadFile returns the text of a file that must exist.
func ReadFile(t testing.TB, elem ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
