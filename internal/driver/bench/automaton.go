package main

import (
	"runtime/debug"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// automatonSuite measures the way from a grammar to its settled actions.
func automatonSuite(b *bench) {
	compile := func(grammar string) command { return cmd(b.weft, "compile", "-o", "out", grammar).writing("out") }
	memory := func(figure string, c command, limit megabytes) {
		if peak, ok := b.peakMemory(c); ok {
			reportUnder(figure+": peak memory", peak, limit)
		}
	}

	goyacc := b.goyacc()
	for _, name := range []string{"tidb", "vitess-dolt", "postgres", "cockroach"} {
		path, ok := b.corpus("grammars", name+".y")
		if !ok {
			continue
		}
		times := b.bestOf(
			func() time.Duration { return b.timeAutomaton(path) },
			func() time.Duration { return b.execute(compile(path), nil) },
			func() time.Duration { return b.execute(cmd(goyacc, "-v", "", path), nil) },
		)
		reportFaster(name+": source to settled actions", times[0], "goyacc", times[2], 20)
		reportFaster(name+": weft compile, whole process", times[1], "goyacc", times[2], 20)
		memory(name, compile(path), 100)
	}

	ielrBesideBison(b)

	small := compile(b.write("small.y", "%token N\n%left '+'\n%%\nsum: sum '+' sum | N;\n"))
	large := compile(b.write("large.y", grammartest.Large(5_000, 20)))
	larger := compile(b.write("larger.y", grammartest.Large(50_000, 20)))
	explosive := compile(b.write("explosive.y", grammartest.Explosive(40)))
	explosive.status = 1
	times := b.best(small, large, larger, explosive)
	reportUnder("a small grammar", times[0], 10*time.Millisecond)
	reportUnder("20,000 states", times[1], noTarget)
	reportWithin("200,000 states", times[2], "20,000 states", times[1], 12)
	reportUnder("refusing an automaton that explodes", times[3], 5*time.Second)
	memory("refusing it", explosive, 2048)
}

// ielrBesideBison compares whole runs that make IELR(1) tables.
func ielrBesideBison(b *bench) {
	bison, ok := b.program("bison")
	if !ok {
		return
	}
	for _, name := range []string{"postgres", "cockroach"} {
		path, ok := b.corpus("grammars", name+".y")
		if !ok {
			continue
		}
		grammar := b.write("ielr.y", "%define lr.type ielr\n"+b.read(path))
		ours := b.best(cmd(b.weft, "compile", "-o", "out", grammar).writing("out"))[0]
		theirs := b.execute(cmd(bison, "-Wnone", "-o", "y.c", grammar), nil) // once, since it takes seconds
		reportFaster(name+": IELR(1), weft compile", ours, "Bison", theirs, 5)
	}
}

// timeAutomaton reads a grammar and builds its automaton in this process, with no memory left from the last time.
func (b *bench) timeAutomaton(path string) time.Duration {
	debug.FreeOSMemory()
	start := time.Now()
	_, diags := grammartest.Compile(path, b.read(path))
	b.check(diags.Err())
	return time.Since(start)
}
