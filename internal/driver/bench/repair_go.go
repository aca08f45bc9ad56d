package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"runtime"
	"strings"
	"time"

	"github.com/weft-lr/weft/examples/golang"
)

func goRejects(src []byte) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	return err != nil
}

// reportGoPeers scores other parsers on the same mutants.
func reportGoPeers(b *bench, trials []trialText) {
	var s score
	for _, t := range trials {
		start, files := time.Now(), token.NewFileSet()
		file, err := parser.ParseFile(files, "", t.Source, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
		v := verdict{elapsed: time.Since(start), nodes: map[span]bool{}}
		list, _ := errors.AsType[scanner.ErrorList](err)
		for _, e := range list {
			v.errors = append(v.errors, e.Pos.Offset)
		}
		for n := range ast.Preorder(file) {
			v.nodes[span{Start: int(n.Pos() - file.FileStart), End: int(n.End() - file.FileStart)}] = true
		}
		s.add(t, v)
	}
	s.reportPeer("go/parser")
	reportTreeSitter(b, trials)
}

func (s *score) reportPeer(name string) {
	s.report(name, noTarget, noTarget)
	reportShare(name+": error on its line", share(s.onLine, s.files), "", noTarget)
	reportUnder(name+": time for a file", s.elapsed/time.Duration(s.files), noTarget)
}

//go:embed testdata/repair/treesitter.c.txt
var treeSitterErrors string

// reportTreeSitter scores tree-sitter's Go grammar. Each outermost ERROR or MISSING node is an error.
func reportTreeSitter(b *bench, trials []trialText) {
	program, ok := b.treeSitter("go", "errors", treeSitterErrors)
	if !ok {
		return
	}
	var paths []string
	for i, t := range trials {
		paths = append(paths, b.write(fmt.Sprintf("mutants/%d.go", i), string(t.Source)))
	}
	var s score
	v := verdict{nodes: map[span]bool{}}
	for line := range strings.Lines(b.run(cmd(program, paths...))) {
		var kind string
		var at span
		_, err := fmt.Sscan(line, &kind, &at.Start, &at.End)
		b.check(err)
		switch kind {
		case "error":
			v.errors = append(v.errors, at.Start)
		case "declaration":
			v.nodes[at] = true
		case "time":
			v.elapsed = time.Duration(at.End - at.Start)
			s.add(trials[s.files], v)
			v = verdict{nodes: map[span]bool{}}
		}
	}
	s.reportPeer("tree-sitter")
}

// reportGarbage times the repair of texts that are nothing like Go.
func reportGarbage(b *bench, random *rand.Rand, l *brokenLanguage) {
	const size = 10_000_000
	source, _ := l.pick(random)
	var tokens []byte
	for len(tokens) < size {
		t := source.Tokens[random.IntN(len(source.Tokens))]
		tokens = append(append(tokens, source.Text[t.Start:t.End]...), " \n"[random.IntN(8)/7])
	}
	noise := make([]byte, size)
	for i := range noise {
		noise[i] = byte(random.Uint32())
	}
	brackets := append([]byte("package p; var x = "), bytes.Repeat([]byte("("), size)...)
	for i, text := range [][]byte{tokens, noise, brackets} {
		name := []string{"random tokens", "random bytes", "open brackets"}[i]
		trial := func(src []byte) func() time.Duration {
			return func() time.Duration {
				start := time.Now()
				_, _ = golang.Parse(src) // its errors are the point
				return time.Since(start)
			}
		}
		times := b.bestOf(trial(text), trial(text[:size/10]))
		reportUnder("10 MB of "+name, times[0], 2*time.Second)
		reportUnder("10 MB of "+name+", allocated", allocatedBy(func() { trial(text)() }), 300)
		reportWithin("10 MB of "+name, times[0], "1 MB", times[1], 12)
	}
}

// allocatedBy returns how much memory a function asks for.
func allocatedBy(f func()) megabytes {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return megabytes(after.TotalAlloc-before.TotalAlloc) / 1e6
}
