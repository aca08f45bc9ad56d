package main

import (
	"embed"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

//go:embed testdata/yacc
var parseFiles embed.FS

const (
	// inputTokens is the size of each input: too many for a branch predictor to learn by heart.
	inputTokens = 200_000

	shortSentence, longSentence = 20, 5000
	manyStates                  = 2000
)

func parseFile(b *bench, name string) string {
	data, err := parseFiles.ReadFile("testdata/yacc/" + name)
	b.check(err)
	return string(data)
}

func ownGrammar(b *bench, name string) string {
	text := parseFile(b, name+".y")
	if !strings.Contains(text, "package p") {
		text = "%{\npackage p\n%}\n" + text
	}
	return text
}

// wideScript returns the grammar of a small language, with some more fields of 24 bytes in its union.
func wideScript(b *bench, more int) string {
	var fields strings.Builder
	for i := range more {
		fmt.Fprintf(&fields, "list%d []*node\n", i)
	}
	return strings.Replace(ownGrammar(b, "script"), "/*more fields*/", fields.String(), 1)
}

// A parseCase is a grammar whose parsers are timed.
type parseCase struct {
	name, text string
	heavy      bool // its actions build a tree
	inC        bool // its actions are C too, so Bison can compete
}

func parseCases(b *bench) []parseCase {
	var cases []parseCase
	for _, name := range []string{"expressions", "json"} {
		text := ownGrammar(b, name)
		bare := regexp.MustCompile(`\{ (\$\$|sink) = .* \}|%type.*`).ReplaceAllString(text, "")
		cases = append(cases, parseCase{name: name + ", no actions", text: bare, inC: true}, parseCase{name: name, text: text, inC: true})
	}
	cases = append(cases,
		parseCase{name: "script", text: wideScript(b, 0), heavy: true},
		parseCase{name: "script, 1 KB union", text: wideScript(b, 42), heavy: true})
	if dir, ok := b.corpus("grammars"); ok {
		paths, err := filepath.Glob(filepath.Join(dir, "*.y"))
		b.check(err)
		for _, path := range paths {
			cases = append(cases, parseCase{name: strings.TrimSuffix(filepath.Base(path), ".y"), text: b.read(path)})
		}
	}
	return cases
}

// parseSuite measures the parsers that weft yacc generates, on tokens that are already lexed.
func parseSuite(b *bench) {
	var mean geometricMean
	for _, c := range parseCases(b) {
		a := b.automatonOf(c.text)
		ours, theirs := b.buildParser("weft", c, b.weft, "yacc"), b.buildParser("goyacc", c, b.goyacc())
		reportCompiling(b, c.name, ours, theirs)
		bison := b.buildBison(c)
		for _, size := range []int{shortSentence, longSentence} {
			input, sentences, tokens := b.writeSentences(a, size)
			perToken := func(d time.Duration) nanoseconds { return nanoseconds(d) / nanoseconds(tokens) }
			trials := []func() time.Duration{
				b.parseTrial(sentences, filepath.Join(ours, "parse"), input),
				b.parseTrial(sentences, filepath.Join(theirs, "parse"), input),
				b.parseTrial(sentences, filepath.Join(theirs, "parse"), input, "reused"),
			}
			if bison != "" {
				trials = append(trials, b.parseTrial(sentences, bison, input))
			}
			times := b.bestOf(trials...)
			figure, target := c.name+", short", 2.0
			if size == longSentence {
				figure = c.name + ", long"
			}
			if c.heavy || size == longSentence && len(a.States) > manyStates {
				target = 1.5
			}
			reportFaster(figure, perToken(times[0]), "goyacc", perToken(times[1]), target)
			reportFaster(figure, perToken(times[0]), "goyacc reused", perToken(times[2]), noTarget)
			if bison != "" {
				reportFaster(figure, perToken(times[0]), "Bison", perToken(times[3]), 1)
			}
			mean.add(float64(times[1]) / float64(times[0]))
		}
	}
	printRow("geometric mean", "", "goyacc", mean.String(), ">= 3x", true, mean.value() >= 3)
}

// nanoseconds is the time for one token.
type nanoseconds float64

func (n nanoseconds) String() string { return fmt.Sprintf("%.1f ns", float64(n)) }

// buildParser generates a parser and builds a program around it, in a module whose folder it returns.
func (b *bench) buildParser(name string, c parseCase, generator string, args ...string) string {
	dir := filepath.Dir(b.write(name+"/go.mod", "module bench\n\ngo 1.26\n"))
	b.write(name+"/main.go", parseFile(b, "main.go.txt"))
	b.write(name+"/p/driver.go", parseFile(b, "driver.go.txt"))
	b.write(name+"/p/grammar.y", c.text)
	b.run(cmd(generator, append(args, "-v", "", "grammar.y")...).in(filepath.Join(dir, "p")))
	b.run(cmd("go", "build", "-o", "parse").in(dir))
	return dir
}

func reportCompiling(b *bench, name string, ours, theirs string) {
	var times [2]time.Duration
	var sizes [2]megabytes
	for i, dir := range []string{ours, theirs} {
		// A new file keeps the build cache from answering.
		b.write(filepath.Base(dir)+"/p/stamp.go", fmt.Sprintf("package p\n\nconst _ = %d\n", time.Now().UnixNano()))
		times[i] = b.execute(cmd("go", "build", "./p").in(dir), nil)
		sizes[i] = megabytes(len(b.read(dir, "parse"))) / (1 << 20)
	}
	if limit := 2 * time.Second; 3*times[1] < limit {
		reportUnder(name+", compiling", times[0], limit)
	} else {
		reportWithin(name+", compiling", times[0], "goyacc", times[1], 3)
	}
	reportUnder(name+", binary beyond goyacc's", sizes[0]-sizes[1], 1)
}

func (b *bench) buildBison(c parseCase) (program string) {
	if !c.inC {
		return ""
	}
	bison, hasBison := b.program("bison")
	compiler, hasCompiler := b.program("gcc")
	if !hasBison || !hasCompiler {
		return ""
	}
	text := strings.NewReplacer("package p", "int yylex(void); void yyerror(const char *); int sink;", "v int", "int v;", " }", "; }").Replace(c.text)
	b.run(cmd(bison, "-o", "bison.c", b.write("bison.y", text+"%%\n"+parseFile(b, "main.c.txt"))))
	b.run(cmd(compiler, "-O2", "-o", "bison-parse", "bison.c"))
	return filepath.Join(b.scratch, "bison-parse")
}

// writeSentences writes about inputTokens tokens of valid sentences, and returns the file and both counts.
func (b *bench) writeSentences(a *lr.Automaton, size int) (path string, count, tokens int) {
	var data []byte
	tracer := explain.Alone(a)
	for source := grammartest.NewSentences(a.Grammar, 1); len(data) < 4*inputTokens; {
		// Conflicts reject most long sentences of some grammars. Shorter ones then have to do.
		sentence := source.Long(size)
		for shorter := size; tracer.RunTerminals(sentence).Outcome != explain.Accepted; {
			shorter = max(shorter*2/3, shortSentence)
			sentence = source.Long(shorter)
		}
		for _, t := range sentence {
			data = binary.LittleEndian.AppendUint32(data, uint32(a.Symbols[t].Code))
		}
		data = binary.LittleEndian.AppendUint32(data, 0)
		count++
	}
	return b.write("sentences", string(data)), count, len(data)/4 - count
}

// parseTrial runs a program that times itself, and checks that it accepts every sentence.
func (b *bench) parseTrial(sentences int, program string, args ...string) func() time.Duration {
	return func() time.Duration {
		var accepted int
		var elapsed time.Duration
		_, err := fmt.Sscan(b.run(cmd(program, args...)), &accepted, &elapsed)
		// goyacc's false conflict in tidb costs it a sentence here and there.
		b.check(err)
		if accepted != sentences && (!strings.Contains(program, "goyacc") || accepted < sentences*9/10) {
			b.check(fmt.Errorf("%s accepts %d of %d sentences", program, accepted, sentences))
		}
		return elapsed
	}
}
