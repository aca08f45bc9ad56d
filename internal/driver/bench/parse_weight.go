package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// weightSuite measures what a parser of weft yacc costs a project, and what it gives back, for grammars with actions.
func weightSuite(b *bench) {
	cases := []parseCase{{name: "script", text: wideScript(b, 0)}}
	if dir, ok := b.corpus("grammars"); ok {
		paths, err := filepath.Glob(filepath.Join(dir, "*.y"))
		b.check(err)
		for _, path := range paths {
			text := withActions(b, b.read(path)) + "%%\nfunc combine(a, b, rule int) int { return (a + b + rule) & 0xffff }\n"
			cases = append(cases, parseCase{name: strings.TrimSuffix(filepath.Base(path), ".y"), text: text})
		}
	}
	var sizes, compiling, speeds geometricMean
	for _, c := range cases {
		ours, theirs := b.buildParser("weft", c, b.weft, "yacc"), b.buildParser("goyacc", c, b.goyacc())
		size := func(dir string) kilobytes { return kilobytes(len(b.read(dir, "p", "y.go"))) / 1000 }
		reportWithin(c.name+", file", size(ours), "goyacc", size(theirs), noTarget)
		sizes.add(float64(size(ours) / size(theirs)))

		times := b.bestOf(b.compileTrial(ours), b.compileTrial(theirs))
		reportWithin(c.name+", compiling", times[0], "goyacc", times[1], noTarget)
		compiling.add(float64(times[0]) / float64(times[1]))

		input, sentences, tokens := b.writeSentences(b.automatonOf(c.text), shortSentence)
		times = b.bestOf(b.parseTrial(sentences, filepath.Join(ours, "parse"), input), b.parseTrial(sentences, filepath.Join(theirs, "parse"), input))
		reportFaster(c.name+", a token", nanoseconds(times[0])/nanoseconds(tokens), "goyacc", nanoseconds(times[1])/nanoseconds(tokens), noTarget)
		speeds.add(float64(times[1]) / float64(times[0]))
	}
	printRow("file, geometric mean", "", "goyacc", sizes.String(), "<= 2.5x", true, sizes.value() <= 2.5)
	printRow("compiling, geometric mean", "", "goyacc", compiling.String(), "<= 1.5x", true, compiling.value() <= 1.5)
	printRow("a token, geometric mean", "", "goyacc", speeds.String(), ">= 1.5x", true, speeds.value() >= 1.5)
}

// compileTrial compiles the parser in a module of buildParser, with no other file to share the cost, and takes the processor time.
func (b *bench) compileTrial(dir string) func() time.Duration {
	imports := b.run(cmd("go", "list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "./p").in(dir))
	b.write(filepath.Base(dir)+"/importcfg", imports)
	compiler := filepath.Join(strings.TrimSpace(b.run(cmd("go", "env", "GOTOOLDIR"))), "compile")
	return func() time.Duration {
		process := exec.Command(compiler, "-p", "p", "-importcfg", "importcfg", "-o", "p.a", "p/y.go", "p/driver.go")
		process.Dir = dir
		b.check(process.Run())
		return process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
}

// A geometricMean averages ratios.
type geometricMean struct{ logs, count float64 }

func (m *geometricMean) add(ratio float64) { m.logs, m.count = m.logs+math.Log(ratio), m.count+1 }
func (m *geometricMean) value() float64    { return math.Exp(m.logs / m.count) }
func (m *geometricMean) String() string    { return fmt.Sprintf("%.2fx", m.value()) }
