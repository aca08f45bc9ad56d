package main

import (
	"embed"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/lexer/spec"
)

//go:embed lexdata
var lexFiles embed.FS

func lexFile(name string) string {
	data, _ := lexFiles.ReadFile("lexdata/" + name) // a wrong name shows as a lexer that does not build
	return string(data)
}

// lexSuite measures generated lexers, and generating them.
func lexSuite(b *bench) {
	sources := b.goFiles()
	dense, pretty := b.functionIndex(sources)

	b.buildLexers("go", lexFile("go.l")).race("Go source", strings.Join(sources, ""), 2)
	json := b.buildLexers("json", lexFile("json.l"))
	json.race("dense JSON", dense, 2)
	json.race("pretty JSON", pretty, 2)
	sql := b.buildLexers("sql", sqlSpec())
	sql.race("SQL", sqlText(), noTarget)
	b.lexLines(strings.Join(sources, ""))

	generate := func(name string) command {
		return cmd(b.weft, "lex", name+"/tokens.l", "-o", "out/lexer.go").writing("out")
	}
	times := b.best(generate("sql"), generate("go"), generate("json"))
	reportUnder("generating the SQL lexer", times[0], 500*time.Millisecond)
	reportUnder("generating the Go lexer", times[1], noTarget)
	reportUnder("generating the JSON lexer", times[2], 20*time.Millisecond)
}

// A lexerField is the lexers of weft and its peers for one spec.
type lexerField struct {
	*bench
	dir         string
	re2go, flex bool
}

// generateLexer writes a module with a spec's lexer and the driver, and returns its folder.
func (b *bench) generateLexer(name, text string) (dir string) {
	dir = filepath.Dir(b.write(name+"/tokens.l", text))
	b.write(name+"/go.mod", "module lexers\n\ngo 1.26\n")
	b.write(name+"/main.go", lexFile("driver.go.txt"))
	b.run(cmd(b.weft, "lex", "--strict", "tokens.l").in(dir))
	return dir
}

func (b *bench) buildLexers(name, text string) lexerField {
	s, diags := spec.Parse(diag.NewFile(name, text))
	b.check(diags.Err())
	f := lexerField{bench: b, dir: b.generateLexer(name, text)}
	_, f.re2go = b.program("re2go")
	if f.re2go {
		for _, peer := range []string{"checked", "sentinel"} {
			b.write(name+"/"+peer+".re", re2goSource(s, peer, peer == "sentinel"))
			b.run(cmd("re2go", peer+".re", "-o", peer+".go").in(f.dir))
		}
	}
	// The SQL lexers of re2go take minutes to compile; -trimpath lets a later run find them in the cache.
	b.run(cmd("go", "build", "-trimpath", "-o", "driver", ".").in(f.dir))
	if !s.Bytes {
		return f
	}
	_, hasFlex := b.program("flex")
	_, hasCompiler := b.program("gcc")
	f.flex = hasFlex && hasCompiler
	if f.flex {
		b.write(name+"/flex.l", flexSource(s))
		b.run(cmd("flex", "-CF", "-o", "_flex.c", "flex.l").in(f.dir))
		b.run(cmd("gcc", "-O2", "-o", "flex", "_flex.c").in(f.dir))
	}
	return f
}

// race times every lexer on a text. All must give the same checksum.
func (f lexerField) race(title, text string, flexTarget float64) {
	input := f.write("input", text)
	names := []string{"next", "batch"}
	if f.re2go {
		names = append(names, "checked", "sentinel")
	}
	if f.flex {
		names = append(names, "flex")
	}
	sums, mostAllocations := map[uint32]bool{}, count(0)
	var trials []func() time.Duration
	for _, name := range names {
		program := filepath.Join(f.dir, "driver")
		if name == "flex" {
			program = filepath.Join(f.dir, "flex")
		}
		trials = append(trials, func() (best time.Duration) {
			var sum uint32
			var allocations count
			_, err := fmt.Sscan(f.run(cmd(program, name, input)), &best, &sum, &allocations)
			f.check(err)
			sums[sum] = true
			if len(sums) > 1 {
				f.check(fmt.Errorf("%s: the checksum of %s differs", title, name))
			}
			mostAllocations = max(mostAllocations, allocations)
			return best
		})
	}
	speeds := map[string]scanSpeed{}
	for i, speed := range f.bestSpeeds(len(text), trials...) {
		speeds[names[i]] = speed
	}
	for _, form := range []struct{ name, title string }{{"next", title + ", Next"}, {"batch", title + ", Fill"}} {
		if f.re2go {
			reportFaster(form.title, speeds[form.name], "re2go", speeds["checked"], 2)
			reportFaster(form.title, speeds[form.name], "re2go sentinel", speeds["sentinel"], noTarget)
		}
		if f.flex {
			reportFaster(form.title, speeds[form.name], "flex -CF", speeds["flex"], flexTarget)
		}
	}
	reportUnder(title+", allocations for the whole input", mostAllocations, 2)
}

// A scanSpeed is seconds for each byte, shown the other way up.
type scanSpeed float64

func (s scanSpeed) String() string { return fmt.Sprintf("%.0f MB/s", 1e-6/float64(s)) }

// bestSpeeds returns the best speed of each trial, all of which read size bytes.
func (b *bench) bestSpeeds(size int, trials ...func() time.Duration) (speeds []scanSpeed) {
	for _, best := range b.bestOf(trials...) {
		speeds = append(speeds, scanSpeed(best.Seconds()/float64(size)))
	}
	return speeds
}
