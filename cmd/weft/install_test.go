package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const installPage = "docs/guide/install.md"

// TestInstall follows the page on installing in an empty folder, from a git URL of the working tree.
// Each weft that the page leaves there must then link, import, build, test and yacc, and what it writes must run.
func TestInstall(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds weft several times")
	}
	if runtime.GOOS != "linux" {
		t.Skip("the page unpacks the archive for Linux")
	}
	t.Parallel()
	root, scratch := testenv.Root(t), t.TempDir()
	bin := filepath.Join(scratch, "bin")
	p := &page{T: t, root: root, scratch: scratch, dir: scratch, env: []string{
		"WEFT_SOURCE=file://" + snapshot(t, root),
		"GOBIN=" + bin,
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
	}}
	p.runFile(filepath.Join(root, installPage))

	checkToolModule(p)

	for way, weft := range map[string]string{
		"clone":   "../../bin/weft",
		"archive": "../../weft_v0.3.0_linux_" + runtime.GOARCH + "/weft",
		"tool":    "go tool -modfile=../weft.mod weft",
	} {
		// Each way has the same package names, so that what it generates is compiled once.
		for _, dir := range []string{"sum", "list"} {
			if err := os.RemoveAll(filepath.Join(scratch, "app", dir)); err != nil {
				t.Fatal(err)
			}
		}
		p.dir = filepath.Join(scratch, "app", "sum")
		for name, text := range map[string]string{"sum.y": sumGrammar, "sum.l": sumSpec, "legacy.y": legacyGrammar} {
			writeFile(t, filepath.Join(p.dir, name), text)
		}
		got := p.shell(`set -e
			` + weft + ` link ../../weft/examples/link/control.fsc -o tables.go
			cmp tables.go ../../weft/examples/link/tables.go && rm tables.go
			` + weft + ` build sum.y sum.l
			` + weft + ` yacc legacy.y
			go run -trimpath .`)
		if want := "3 <nil>\naccepted\n"; got != want {
			t.Errorf("from the %s: got %q, want %q", way, got, want)
		}

		p.dir = filepath.Join(scratch, "app", "list")
		writeFile(t, filepath.Join(p.dir, "main.go"), treeProgram)
		writeFile(t, filepath.Join(p.dir, "List.g4"), listGrammar)
		writeFile(t, filepath.Join(p.dir, "testdata", "cases.txtar"), "-- one --\n[1]\n")
		got = p.shell(`set -e
			` + weft + ` import List.g4 -o .
			` + weft + ` test --update >/dev/null
			` + weft + ` test >/dev/null
			` + weft + ` build
			go run -trimpath .`)
		if want := "[1 2] 1:4\n"; got != want {
			t.Errorf("an imported language from the %s: got %q, want %q", way, got, want)
		}
	}

	// The archive does not depend on the folder or the time at which it is built.
	p.dir = scratch
	if got := p.shell(`git clone -q "$WEFT_SOURCE" again && make -s -C again dist VERSION=v0.3.0 PLATFORMS=linux/` + runtime.GOARCH +
		` >/dev/null && diff weft/dist/SHA256SUMS again/dist/SHA256SUMS`); got != "" || p.status != 0 {
		t.Errorf("a second build of the archive differs: %s", got)
	}
}

// checkToolModule holds that the tool leaves its module as it was, and runs each go:generate line of the page.
func checkToolModule(p *page) {
	p.dir = filepath.Join(p.scratch, "app")
	if got := p.shell("go list -m all"); got != "example.com/app\n" {
		p.Errorf("the module now requires\n%s", got)
	}
	lines := regexp.MustCompile("\\| `(.*-modfile.* build)` \\|").FindAllStringSubmatch(testenv.ReadFile(p, p.root, installPage), -1)
	for i, c := range []struct{ folder, setUp string }{{".", "true"}, {"below", "true"}, {".", "mkdir vendor && go work init ."}} {
		p.dir = filepath.Join(p.scratch, fmt.Sprint("old", i))
		for name, text := range map[string]string{"sum.y": sumGrammar, "sum.l": sumSpec, "main.go": "package main\n\n//go:generate " + lines[i][1] + "\n"} {
			writeFile(p.T, filepath.Join(p.dir, c.folder, name), text)
		}
		const goMod = "module example.com/app\n\ngo 1.23\n"
		writeFile(p.T, filepath.Join(p.dir, "go.mod"), goMod)
		got := p.shell("cp ../app/weft.* . && " + c.setUp + " && go generate ./... && test -f " + c.folder + "/weft.go && cat go.mod")
		if got != goMod {
			p.Errorf("%s gives\n%s", lines[i][1], got)
		}
	}
}

// snapshot commits the working tree to a new repository, and returns its folder.
func snapshot(t *testing.T, root string) string {
	git, repository := testenv.Program(t, "git"), t.TempDir()
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Snapshot"}} {
		settings := []string{"--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@example.com"}
		testenv.Run(t, root, git, append(settings, args...)...)
	}
	return repository
}

const listGrammar = `grammar List;
list: '[' items+=item (',' items+=item)* ']' EOF;
item: DIGIT;
DIGIT: [0-9];
BLANK: [ \n] -> skip;
`

const treeProgram = `package main

import "fmt"

func main() {
	tree, err := Parse([]byte("[1 2]"))
	list, _ := tree.Root().AsList()
	var items []string
	for item := range list.Items() {
		items = append(items, item.Text())
	}
	fmt.Printf("%v %.3v\n", items, err)
}
`

const sumGrammar = `%{
package main
%}
%token ONE
%type <int> sum
%%
sum: ONE { $$ = 1 } | sum '+' ONE { $$ = $1 + 1 }
`

const sumSpec = `%%
"1" ONE
"+" '+'
`

const legacyGrammar = `%{
package main

import "fmt"
%}
%union {}
%%
empty: { fmt.Println("accepted") }
%%
type noInput struct{}

func (noInput) Lex(*yySymType) int   { return 0 }
func (noInput) Error(message string) { fmt.Println(message) }

func main() {
	fmt.Println(Parse([]byte("1+1+1")))
	yyParse(noInput{})
}
`
