package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// TestDocs runs what README.md and the pages in docs/ show. Each page gets a scratch folder, which
// is a Go module with goyacc as a tool, and holds copies of examples/ and grammars/.
// Its fenced blocks are taken in order:
//
//   - One marked file=NAME is written there. If NAME is one of the examples, it must equal it.
//   - In a console block each "$ command" is run by sh, and must print the lines under it on
//     standard output and error together. A line "..." stands for any number of lines.
//     The working folder and $? carry over, and a final backslash continues a command.
//   - The page is skipped from a command that names a missing program, or from a block marked requires=PROGRAM.
//
// With -update, what does not match is rewritten in the page.
func TestDocs(t *testing.T) {
	root := testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	guide, _ := filepath.Glob(filepath.Join(root, "docs", "guide", "*.md"))
	for _, path := range slices.Concat(guide, pages, []string{filepath.Join(root, "README.md")}) {
		if path == filepath.Join(root, installPage) {
			continue // TestInstall runs it, in a folder that has no weft yet
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			scratch := newScratchModule(t, root)
			(&page{T: t, root: root, scratch: scratch, dir: scratch, env: []string{cachedBuilds}}).runFile(path)
		})
	}
}

// A page is the state of one page's run.
type page struct {
	*testing.T
	root, scratch string
	env           []string // added to the environment of its commands
	dir           string   // where the last command ended
	status        int      // and how
}

func newScratchModule(t *testing.T, root string) string {
	goMod := strings.Replace(testenv.ReadFile(t, root, "go.mod"), "github.com/weft-lr/weft", "example.com/demo", 1)
	dir := testenv.WriteFiles(t, map[string]string{"go.mod": goMod, "go.sum": testenv.ReadFile(t, root, "go.sum")})
	for _, name := range []string{"examples", "grammars"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(root, name))); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (p *page) runFile(path string) {
	text := testenv.ReadFile(p, path)
	if current := p.run(text); *update && current != text {
		writeFile(p.T, path, current)
	}
}

// run carries out a page's blocks, and returns the page as it should be.
func (p *page) run(text string) string {
	var current strings.Builder
	for lines := slices.Collect(strings.Lines(text)); len(lines) > 0; {
		opening := lines[0]
		current.WriteString(opening)
		lines = lines[1:]
		info := strings.TrimLeft(opening, "`")
		fence := strings.TrimSuffix(opening, info)
		if len(fence) < 3 {
			continue
		}
		end := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == fence })
		if end < 0 {
			p.Fatalf("the block %q is never closed", opening)
		}
		current.WriteString(p.block(strings.Fields(info), strings.Join(lines[:end], "")) + lines[end])
		lines = lines[end+1:]
	}
	return current.String()
}

func (p *page) block(info []string, body string) string {
	for _, word := range info {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "requires":
			testenv.Program(p, value)
		case "file":
			body = p.file(value, body)
		}
	}
	if slices.Contains(info, "console") {
		return p.console(body)
	}
	return body
}

func (p *page) file(name, body string) string {
	example, err := os.ReadFile(filepath.Join(p.root, name))
	if err == nil && strings.HasPrefix(name, "examples/") && body != string(example) {
		p.stale("the block file=%s differs from that file", name)
		body = string(example)
	}
	writeFile(p.T, filepath.Join(p.scratch, name), body)
	return body
}

func (p *page) console(body string) string {
	entries := strings.Split("\n"+strings.TrimSuffix(body, "\n"), "\n$ ")
	if entries[0] != "" {
		p.Fatalf("a console block must start with a command:\n%s", body)
	}
	var current strings.Builder
	for _, entry := range entries[1:] {
		command, want, _ := strings.Cut(entry+"\n", "\n")
		for strings.HasSuffix(command, `\`) {
			var more string
			more, want, _ = strings.Cut(want, "\n")
			command += "\n" + more
		}
		if got := p.shell(command); !matches(want, got) {
			p.stale("$ %s\n--- prints:\n%s--- the page says:\n%s", command, got, want)
			want = got
		}
		fmt.Fprintf(&current, "$ %s\n%s", command, want)
	}
	return current.String()
}

// shell runs a command and returns what it printed.
func (p *page) shell(command string) string {
	for word := range strings.FieldsSeq(command) {
		if slices.Contains([]string{"dot", "g++", "cweave", "bison", "byacc", "chromium", "git", "make", "sha256sum"}, word) {
			testenv.Program(p, word)
		}
	}
	command = p.spareCompiling(command)
	dirFile := filepath.Join(p.TempDir(), "dir")
	script := fmt.Sprintf("trap 'pwd >\"$0\"' EXIT\n(exit %d)\n%s", p.status, command)
	sh := exec.CommandContext(p.Context(), testenv.Program(p, "sh"), "-c", script, dirFile)
	sh.Dir, sh.Env = p.dir, append(os.Environ(), p.env...)
	out, err := sh.CombinedOutput()
	const notFound = 127
	p.status = sh.ProcessState.ExitCode()
	if p.status < 0 || p.status == notFound {
		p.Fatalf("$ %s\n%s%v", command, out, err)
	}
	p.dir = strings.TrimSuffix(testenv.ReadFile(p, dirFile), "\n")
	if len(out) > 0 && out[len(out)-1] != '\n' {
		out = append(out, '\n')
	}
	return string(out)
}

// spareCompiling lets a command use what is compiled already, since each new folder or flag would compile all of weft again.
func (p *page) spareCompiling(command string) string {
	return strings.NewReplacer(
		"go run ./cmd/weft", "weft", // the one on the PATH is this test's own
		"weft=../weft ", "weft='"+p.root+"' ", // and so are the checkout's packages
		"go install ", "CGO_ENABLED=0 GOFLAGS=-trimpath go install ", // as make dist builds
	).Replace(command)
}

func (p *page) stale(format string, args ...any) {
	if !*update {
		p.Errorf(format+"\nTo rewrite the page: go test ./cmd/weft -run %s -update", append(args, p.Name())...)
	}
}

// matches compares output with what a page shows. Blanks at the ends of lines, and blank lines at the end, do not count.
func matches(shown, output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimRight(shown, "\n")) {
		if line = strings.TrimRight(line, " \t\n"); strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line) + `[ \t]*\n`)
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\s*\z`).MatchString(output)
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		shown, output string
		want          bool
	}{
		{"", "", true},
		{"", "a\n", false},
		{"a\n", "", false},
		{"a\n\n", "a \n", true},
		{"a.\n", "ab\n", false},
		{"a\n...\nd\n", "a\nb\nc\nd\n", true},
		{"a\n...\nd\n", "a\nd\ne\n", false},
	} {
		if got := matches(c.shown, c.output); got != c.want {
			t.Errorf("matches(%q, %q) = %v", c.shown, c.output, got)
		}
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
