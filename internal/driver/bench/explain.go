package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// explainSuite measures the search for conflicts' examples.
func explainSuite(b *bench) {
	sum := b.write("sum.y", "%token N\n%%\ne: e '+' e | e e | N;\n")
	mirror := b.write("mirror.y", "%%\nm: | 'a' m 'a' | 'b' m 'b' | 'c' m 'c';\n")
	times := b.best(cmd(b.weft, "explain", sum), cmd(b.weft, "explain", mirror), cmd(b.weft, "explain", sum, "--html", "sum.html").writing("sum.html"))
	reportUnder("a small ambiguous grammar", times[0], 10*time.Millisecond)
	reportUnder("a small grammar where every search fails", times[1], 10*time.Millisecond)
	reportUnder("a small grammar, as HTML", times[2], 10*time.Millisecond)

	if dir, ok := b.corpus("grammars"); ok {
		explainCorpus(b, dir)
		explainBesideBison(b, dir)
	}
}

func explainCorpus(b *bench, dir string) {
	grammars, err := filepath.Glob(filepath.Join(dir, "*.y"))
	b.check(err)
	for _, grammar := range grammars {
		everything := cmd(b.weft, "explain", grammar, "--json", "--html", "page.html").writing("page.html")
		proven, conflicts := ambiguities(b, grammar)
		reportUnder(fmt.Sprintf("%s, JSON and HTML, %d of %d ambiguous", filepath.Base(grammar), proven, conflicts), b.best(everything)[0], 2*time.Second)
		if peak, ok := b.peakMemory(everything); ok {
			reportUnder("  its memory", peak, 500)
		}
	}

	text := regexp.MustCompile(`(?m)^%(left|right|nonassoc)`).ReplaceAllString(b.read(dir, "postgres.y"), "%token")
	bare := b.write("bare.y", text)
	proven, conflicts := ambiguities(b, bare)
	reportUnder(fmt.Sprintf("postgres.y, no precedence, %d of %d ambiguous", proven, conflicts), b.best(cmd(b.weft, "explain", bare))[0], noTarget)
}

func ambiguities(b *bench, grammar string) (proven, conflicts int) {
	var analysis struct{ Conflicts []struct{ Ambiguous bool } }
	b.check(json.Unmarshal([]byte(b.run(cmd(b.weft, "explain", grammar, "--json"))), &analysis))
	for _, c := range analysis.Conflicts {
		if c.Ambiguous {
			proven++
		}
	}
	return proven, len(analysis.Conflicts)
}

// explainBesideBison runs Bison once for each grammar, since it takes many seconds.
func explainBesideBison(b *bench, dir string) {
	bison, ok := b.program("bison")
	if !ok {
		return
	}
	for _, name := range []string{"c11.y", "gopher-lua.y"} {
		grammar := filepath.Join(dir, name)
		start := time.Now()
		warnings := b.run(cmd("sh", "-c", `LC_ALL=C "$0" -Wcounterexamples -o y.c "$1" 2>&1`, bison, grammar))
		theirs := time.Since(start)
		reportFaster(name, b.best(cmd(b.weft, "explain", grammar))[0], "Bison", theirs, 20)

		proven, _ := ambiguities(b, grammar)
		theirProofs := strings.Count(warnings, "\n  Example: ")
		printRow("  ambiguities proven", fmt.Sprint(proven), fmt.Sprint("Bison ", theirProofs), "", ">= Bison", true, proven >= theirProofs)
	}
}
