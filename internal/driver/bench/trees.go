package main

import (
	"embed"
	"fmt"
	"go/build"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

//go:embed testdata/trees
var treeFiles embed.FS

// treesSuite measures the example languages from text to tree, and what it costs to build them.
func treesSuite(b *bench) {
	t := treeBench{bench: b}
	t.buildDriver()
	files := b.handWrittenGo()
	t.goSpeeds(files)
	t.goMemory(files)
	t.goSizes(files)
	t.pythonSpeeds()
	t.jsonSpeed()
	t.toolGrowth()
	t.goBuild()
}

// A treeBench has a program that holds the example languages, as the weft under test generates them.
type treeBench struct {
	*bench
	driver string
}

func (t *treeBench) file(name string) string {
	data, err := treeFiles.ReadFile("testdata/trees/" + name)
	t.check(err)
	return string(data)
}

func (t *treeBench) buildDriver() {
	t.write("go.mod", "module trees\n\ngo 1.26\n")
	t.write("main.go", t.file("main.go.txt"))
	for _, name := range []string{"golang", "python", "json"} {
		t.run(cmd(t.weft, "build", "--strict", t.copyExample(name, name, strings.Clone)))
	}
	nodesAndFields := regexp.MustCompile(`-> [A-Z]\w*|\[\w+\]`)
	for _, name := range []string{"golang", "python"} {
		bare := t.copyExample(name, "bare"+name, func(grammar string) string { return nodesAndFields.ReplaceAllString(grammar, "") })
		t.run(cmd(t.weft, "build", "--strict", bare))
	}
	t.driver = filepath.Join(t.scratch, "driver")
	t.run(cmd("go", "build", "-o", t.driver, "main.go"))
}

// copyExample makes a package of an example's tokens and its grammars, as edited, and returns its folder.
func (b *bench) copyExample(example, name string, edit func(grammar string) string) string {
	dir := filepath.Join(b.root, "examples", example)
	grammars, err := filepath.Glob(filepath.Join(dir, "*.y"))
	b.check(err)
	for _, path := range grammars {
		b.write(name+"/"+filepath.Base(path), edit(b.read(path)))
	}
	b.write(name+"/tokens.l", b.read(dir, "tokens.l"))
	return filepath.Dir(b.write(name+"/doc.go", "package "+name+"\n"))
}

// A corpus is some files, and the sum of their sizes.
type corpus struct {
	paths []string
	size  int
}

func (c *corpus) add(path, text string) { c.paths, c.size = append(c.paths, path), c.size+len(text) }

// handWrittenGo returns about 8 MB from all over Go's source tree. Generated files would be most of it, and are easier.
func (b *bench) handWrittenGo() (files corpus) {
	for path, src := range b.handWritten(filepath.Join(build.Default.GOROOT, "src"), ".go", 7) {
		files.add(path, src)
	}
	return files
}

// handWritten yields the path and text of every nth file below a folder, unless a program wrote it or it is a test's input.
func (b *bench) handWritten(root, extension string, nth int) iter.Seq2[string, string] {
	paths, err := sourcetest.Files(root, extension, nth)
	b.check(err)
	return func(yield func(path, src string) bool) {
		for _, path := range paths {
			src := b.read(path)
			isGenerated := strings.Contains(src[:min(len(src), 2000)], "DO NOT EDIT")
			if !isGenerated && !strings.Contains(strings.TrimPrefix(path, root), "testdata") && !yield(path, src) {
				return
			}
		}
	}
}

// number runs a program on files, and returns the number that it prints.
func (t *treeBench) number(program command, files corpus) (n int64) {
	program.args = slices.Concat(program.args, files.paths)
	_, err := fmt.Sscan(t.run(program), &n)
	t.check(err)
	return n
}

func (t *treeBench) job(name string) command { return cmd(t.driver, name) }

func (t *treeBench) trial(program command, files corpus) func() time.Duration {
	return func() time.Duration { return time.Duration(t.number(program, files)) }
}

// speeds returns the best speed on the files of each program, which times itself.
func (t *treeBench) speeds(files corpus, programs ...command) []scanSpeed {
	var trials []func() time.Duration
	for _, program := range programs {
		trials = append(trials, t.trial(program, files))
	}
	return t.bestSpeeds(files.size, trials...)
}

func (t *treeBench) besideTreeSitter(figure, language string, files corpus, ratio float64) {
	if program, ok := t.treeSitter(language, "parse", t.file("treesitter.c.txt")); ok {
		speeds := t.speeds(files, t.job(language), cmd(program))
		reportFaster(figure, speeds[0], "tree-sitter", speeds[1], ratio)
	}
}

func (t *treeBench) goSpeeds(files corpus) {
	if n := t.number(t.job("disagreements"), files); n != 0 {
		t.check(fmt.Errorf("the two visits count differently in %d files", n))
	}
	speeds := t.speeds(files, t.job("go"), t.job("go/parser"), t.job("visit"), t.job("inspect"), t.job("bare go"), t.job("bare go/parser"))
	reportFaster("Go, to a tree with comments", speeds[0], "go/parser", speeds[1], 4)
	reportFaster("Go, to a tree and a visit of each call", speeds[2], "ast.Inspect", speeds[3], 2.5)
	reportFaster("Go, recognised", speeds[4], "go/parser", speeds[5], 4)
	t.besideTreeSitter("Go, to a tree with comments", "go", files, 15)
}

// A bytesPerByte is memory in proportion to the source.
type bytesPerByte float64

func (r bytesPerByte) String() string { return fmt.Sprintf("%.2f B/B", float64(r)) }

func (t *treeBench) goMemory(files corpus) {
	besideSource := t.number(t.job("kept"), files) - int64(files.size)
	reportUnder("Go, kept by a tree beside the source", bytesPerByte(besideSource)/bytesPerByte(files.size), 3)
	reportUnder("Go, most allocations for a tree", count(t.number(t.job("allocations"), files)), 5)
}

// goSizes measures a tiny input, and the growth from a large one to ten times that.
func (t *treeBench) goSizes(files corpus) {
	const repeats = 5000
	const tiny = "package main\n\nimport \"fmt\"\n\n// main greets.\nfunc main() {\n\tfmt.Println(\"Hello, world\", 100+23*456)\n}\n"
	tinies := corpus{paths: slices.Repeat([]string{filepath.Base(t.write("tiny.txt", tiny))}, repeats)}
	times := t.bestOf(t.trial(t.job("go"), tinies), t.trial(t.job("go/parser"), tinies))
	reportFaster("Go, 100 bytes to a tree", times[0]/repeats, "go/parser", times[1]/repeats, 1)

	functions := t.goFunctions(files)
	repeated := func(n int) func() time.Duration {
		path := t.write(fmt.Sprint("large", n, ".txt"), "package p\n"+strings.Repeat(functions, n))
		return t.trial(t.job("go"), corpus{paths: []string{path}})
	}
	times = t.bestOf(repeated(10), repeated(1))
	reportWithin("Go, a file of 10 MB to a tree", times[0], "1 MB", times[1], 12)
}

// goFunctions returns about a megabyte of the declarations in some files.
func (t *treeBench) goFunctions(files corpus) string {
	var functions strings.Builder
	for _, path := range files.paths {
		if _, rest, ok := strings.Cut(t.read(path), "\n}\n\nfunc "); ok && !strings.Contains(rest, "`") && functions.Len() < 1<<20 {
			functions.WriteString("func " + rest)
		}
	}
	return functions.String()
}

func (t *treeBench) pythonSpeeds() {
	python, ok := t.program("python3")
	if !ok {
		return
	}
	var files corpus
	for _, path := range t.pythonFiles() {
		files.add(path, t.read(path))
	}
	speeds := t.speeds(files, t.job("python"), t.job("bare python"), cmd(python, t.write("parse.py", t.file("parse.py.txt"))))
	reportFaster("Python, to a tree with comments", speeds[0], "ast.parse", speeds[2], 10)
	reportFaster("Python, recognised", speeds[1], "ast.parse", speeds[2], 10)
}

func (t *treeBench) jsonSpeed() {
	var files corpus
	dense, pretty := t.functionIndex(t.goFiles())
	files.add(t.write("dense.json", dense), dense)
	files.add(t.write("pretty.json", pretty), pretty)
	t.besideTreeSitter("JSON, to a tree", "json", files, 15)
	// That is 1.5 times the 26 of v0.2.0.
	if program, ok := t.treeSitter("json", "parse", t.file("treesitter.c.txt")); ok {
		speeds := t.speeds(files, t.job("reused json"), cmd(program))
		reportFaster("JSON, to a reused tree", speeds[0], "tree-sitter", speeds[1], 39)
	}
	reportUnder("JSON, allocations for a reused tree", count(t.number(t.job("reused allocations"), files)), 0)
}

type kilobytes float64

func (k kilobytes) String() string { return fmt.Sprintf("%.0f KB", float64(k)) }

// goBuild measures what the author of a large language waits for.
func (t *treeBench) goBuild() {
	reportUnder("weft build of examples/golang", t.best(cmd(t.weft, "build", "golang").writing("golang/weft.go"))[0], 300*time.Millisecond)
	reportUnder("go build of that file", min(t.compile("golang"), t.compile("golang")), 3*time.Second)
}

// compile times the compiler on a package.
func (t *treeBench) compile(name string) time.Duration {
	t.write(name+"/doc.go", fmt.Sprintf("package %s // at %v, which no cache has seen\n", name, time.Now()))
	return t.execute(cmd("go", "build", "./"+name), nil)
}
