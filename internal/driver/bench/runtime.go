package main

import (
	"embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/weft-lr/weft"
)

//go:embed testdata/runtime
var runtimeFiles embed.FS

// runtimeSuite measures the run time of weft build: its size, its memory, its choices, and loaded languages.
func runtimeSuite(b *bench) {
	r := runtimeBench{treeBench{bench: b}}
	r.buildLanguages()
	goFiles := b.handWrittenGo()
	r.fileSizes()
	r.peaks(goFiles)
	r.loaded(goFiles)
	r.growth()
	r.java(goFiles)
}

type runtimeBench struct{ treeBench }

func (r *runtimeBench) buildLanguages() {
	embedded := func(name string) []byte {
		data, err := runtimeFiles.ReadFile("testdata/runtime/" + name)
		r.check(err)
		return data
	}
	r.write("go.mod", "module runtimes\n\ngo 1.26\n")
	r.write("main.go", string(embedded("main.go.txt")))
	for _, name := range []string{"golang", "java", "json", "python"} {
		r.run(cmd(r.weft, "build", r.copyExample(name, name, strings.Clone)))
	}
	files := txtar.Parse(embedded("languages.txtar")).Files
	spec := r.write("tokens.l", string(files[len(files)-1].Data))
	for _, file := range files[:len(files)-1] {
		r.write(file.Name, string(file.Data))
		r.run(cmd(r.weft, "build", path.Dir(file.Name), spec))
	}
	r.driver = filepath.Join(r.scratch, "driver")
	r.run(cmd("go", "build", "-o", r.driver, "main.go"))
}

func (r *runtimeBench) fileSizes() {
	size := func(name string) kilobytes { return kilobytes(len(r.read(r.scratch, name, "weft.go"))) / 1000 }
	for _, example := range []struct {
		name          string
		whole, shared kilobytes
	}{{"json", 150, 40}, {"golang", 600, 450}} {
		reportUnder("the file of examples/"+example.name, size(example.name), example.whole)
		r.run(cmd(r.weft, "build", "--runtime", "rt", r.copyExample(example.name, "small"+example.name, strings.Clone)))
		reportUnder("  with --runtime", size("small"+example.name), example.shared)
	}
}

// peaks measures the largest resident size of a process that parses one text.
func (r *runtimeBench) peaks(goFiles corpus) {
	const size = 8 << 20
	report := func(figure, text string, limit bytesPerByte, job ...string) {
		if peak, ok := r.peakMemory(cmd(r.driver, append(job, r.write("peak.txt", text))...)); ok {
			reportUnder("peak memory, "+figure, bytesPerByte(peak*(1<<20))/bytesPerByte(len(text)), limit)
		}
	}
	report("8 MB of Go", "package p\n"+strings.Repeat(r.goFunctions(goFiles), 8), 12, "golang")
	report("a+a+…) in Go", "package p\nvar x = "+strings.Repeat("a+", size/2)+"a)\n", 50, "-errors", "golang")
	report("match,match,… in Python", strings.Repeat("match,", size/6)+"\n", 50, "python")
	report("[1,1,… with one error", "["+strings.Repeat("1,", size/2)+"1 1]", 50, "-errors", "json")
}

func (r *runtimeBench) loaded(goFiles corpus) {
	language, err := weft.Load(os.DirFS(filepath.Join(r.scratch, "golang")))
	r.check(err)
	var sources [][]byte
	for _, path := range goFiles.paths {
		sources = append(sources, []byte(r.read(path)))
	}
	loaded := func() time.Duration {
		start := time.Now()
		for _, src := range sources {
			_, err := language.Parse(src)
			r.check(err)
		}
		return time.Since(start)
	}
	whole := func(c command) func() time.Duration {
		c.args = append(c.args, goFiles.paths...)
		return func() time.Duration { return r.execute(c, nil) }
	}
	times := r.bestOf(loaded, r.trial(r.job("golang"), goFiles), whole(cmd(r.weft, "parse", "--quiet", "golang", "--")), whole(r.job("golang")))
	reportWithin("weft.Load, parsing Go", times[0], "generated", times[1], 3)
	reportWithin("weft parse --quiet, the whole process", times[2], "generated", times[3], 3)
}

// growth holds the time to the length of the input, wherever the choices are.
func (r *runtimeBench) growth() {
	for _, shape := range []struct {
		figure, language string
		text             func(n int) string
	}{
		{"nested choices", "arrows", func(n int) string { return strings.Repeat("(a = ", n) + "a" + strings.Repeat(") => {}", n) + ";" }},
		{"a choice that stays open", "arrows", func(n int) string { return "(" + strings.Repeat("a, ", n) + "a) => {};" }},
		{"a choice in every statement", "arrows", func(n int) string { return strings.Repeat("(a, b) => {}; (a = b, c);\n", n) }},
		{"a contest that stays open", "open", func(n int) string { return strings.Repeat("a, ", n) + "a?" }},
	} {
		trial := func(n int) func() time.Duration {
			return r.trial(r.job(shape.language), corpus{paths: []string{r.write(fmt.Sprint("shape", n), shape.text(n))}})
		}
		times := r.bestOf(trial(200_000), trial(20_000))
		reportWithin(shape.figure+", 200,000 times", times[0], "20,000", times[1], 12)
	}
}

// javaFiles returns about 8 MB from all over the source of a JDK, or says how to get them.
func (b *bench) javaFiles() (files corpus, ok bool) {
	root := os.Getenv("WEFT_JDK")
	if root == "" {
		fmt.Println("skipped: set WEFT_JDK to a folder with the unpacked src.zip of a JDK 21")
		return files, false
	}
	for path, src := range b.handWritten(root, ".java", 25) {
		if !strings.Contains(path, "jdk.localedata") && !strings.Contains(path, "charsets") { // tables that programs wrote
			files.add(path, src)
		}
	}
	return files, true
}

func (r *runtimeBench) java(goFiles corpus) {
	reportUnder("weft build of examples/java", r.best(cmd(r.weft, "build", "java").writing("java/weft.go"))[0], 500*time.Millisecond)
	reportUnder("go build of that file", min(r.compile("java"), r.compile("java")), 4*time.Second)
	files, ok := r.javaFiles()
	if !ok {
		return
	}
	times := r.bestOf(r.trial(r.job("java"), files), r.trial(r.job("golang"), goFiles))
	perToken := func(t time.Duration, language string, files corpus) nanoseconds {
		return nanoseconds(t) / nanoseconds(r.number(cmd(r.driver, "-count", language), files))
	}
	reportWithin("Java to a tree, a token", perToken(times[0], "java", files), "Go", perToken(times[1], "golang", goFiles), 6)
	r.besideTreeSitter("Java, to a tree with comments", "java", files, 5)
}
