package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// viewsSuite measures reading y.output, graphs and traces.
func viewsSuite(b *bench) {
	smallViews(b)
	longTraces(b)
	largeReports(b)
}

const sumGrammar = "%token N\n%left '+'\n%%\ne: e '+' e | '(' e ')' | N;\n"

func smallViews(b *bench) {
	grammar := b.write("sum.y", sumGrammar)
	times := b.best(cmd(b.weft, "graph", grammar), cmd(b.weft, "trace", grammar, "N + N"))
	reportUnder("graph, a small grammar", times[0], 10*time.Millisecond)
	reportUnder("trace, a short sentence", times[1], 10*time.Millisecond)
}

// longTraces nests brackets, so that both the stack and the remaining input are long.
func longTraces(b *bench) {
	grammar := b.write("sum.y", sumGrammar)
	nested := func(depth int) command {
		return cmd(b.weft, slices.Concat([]string{"trace", grammar}, slices.Repeat([]string{"("}, depth), []string{"N"}, slices.Repeat([]string{")"}, depth))...)
	}
	times := b.best(nested(20_000), nested(2_000))
	reportWithin("trace, 40,000 tokens", times[0], "a tenth of them", times[1], 12)
}

func largeReports(b *bench) {
	grammar, ok := b.corpus("grammars", "cockroach.y")
	if !ok {
		return
	}
	load := func(tool string, limit time.Duration) {
		size := megabytes(len(b.read(b.scratch, "y.output"))) / 1e6
		command := cmd(b.weft, "graph", filepath.Join(b.scratch, "y.output"), "--conflicts")
		reportUnder(fmt.Sprintf("load cockroach's y.output of %s, %s", tool, size), b.best(command)[0], limit)
		if peak, ok := b.peakMemory(command); ok {
			reportUnder("  its memory", peak, noTarget)
		}
	}
	b.run(cmd(b.goyacc(), grammar))
	load("goyacc", 500*time.Millisecond)
	if byacc, ok := b.program("byacc"); ok {
		b.run(cmd(byacc, "-v", grammar))
		load("byacc", noTarget)
	}
	if bison, ok := b.program("bison"); ok {
		b.run(cmd(bison, "-v", "-o", "y.c", grammar))
		load("Bison", noTarget)
	}
	reportUnder("graph, all of cockroach as DOT", b.best(cmd(b.weft, "graph", grammar))[0], noTarget)
}
