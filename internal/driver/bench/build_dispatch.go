package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/lexer"
)

// reportDispatch times a state that calls many threads, each of which starts with a keyword of its own.
func reportDispatch(b *bench) {
	const statements, tokens = 50_000, 4
	few, fewText := commandLanguage(10, statements)
	many, manyText := commandLanguage(1000, statements)
	manyInput := b.write("many.txt", manyText)
	program := b.buildLanguage("many", many, withoutTree)
	times := b.bestOf(
		b.textTrial(program, manyInput, nil),
		b.textTrial(b.buildLanguage("few", few, withoutTree), b.write("few.txt", fewText), nil),
		b.textTrial(b.buildWithoutMaps(many), manyInput, nil))
	perToken := func(i int) nanoseconds { return nanoseconds(times[i]) / (statements * tokens) }
	reportWithin("1,000 threads in one state, a token", perToken(0), "10 threads", perToken(1), 1.5)
	reportFaster("1,000 threads in one state, a token", perToken(0), "trying all", perToken(2), noTarget)
	reportUnder("200,000 tokens and 50,000 calls, allocations", b.allocations(program, manyInput), fewAllocations)
}

// commandLanguage returns the files of a language with some threads, and a text in it.
func commandLanguage(threads, statements int) (files map[string]string, text string) {
	files = map[string]string{}
	random := rand.New(rand.NewPCG(3, 4))
	var names, keywords []string
	spec := "%%\n[ \\n]+ skip\n\";\" ';'\n[0-9]+ NUMBER\n"
	for i := range threads {
		name, keyword := fmt.Sprint("command", i), ""
		for n := i + 1000*(1+random.IntN(10_000)); len(keyword) < 6; n /= 26 {
			keyword += string(rune('a' + n%26))
		}
		files[name+".y"] = fmt.Sprintf("%%thread %s\n%%token K%d NAME NUMBER\n%%%%\n%[1]s: K%[2]d NAME NUMBER ';' ;\n", name, i)
		names, keywords, spec = append(names, name), append(keywords, keyword), spec+fmt.Sprintf("%q K%d\n", keyword, i)
	}
	files["tokens.l"] = spec + "[a-z]+ NAME\n"
	files["main.y"] = "%import " + strings.Join(names, " ") + "\n%%\nmain: command | main command ;\ncommand: " + strings.Join(names, " | ") + " ;\n"
	var out strings.Builder
	for range statements {
		fmt.Fprintf(&out, "%s %s %d;\n", keywords[random.IntN(threads)], []string{"x", "size", "position"}[random.IntN(3)], random.IntN(2000))
	}
	return files, out.String()
}

// buildWithoutMaps builds the parser that tries every thread that a state calls, whatever the token.
func (b *bench) buildWithoutMaps(files map[string]string) string {
	grammars := maps.Clone(files)
	delete(grammars, "tokens.l")
	set, diags := settest.Weave(grammars, weave.Options{EveryThread: true})
	b.check(diags.Err())
	b.write("all/parse.go", parseSource(withoutTree)) // the generator takes the package from it
	options := codegen.BuildOptions{Path: filepath.Join(b.scratch, "all", "weft.go")}
	options.Lexer, diags = lexer.Compile(diag.NewFile("tokens.l", files["tokens.l"]))
	b.check(diags.Err())
	for _, t := range options.Lexer.Tokens {
		options.TokenOf = append(options.TokenOf, set.Token(t.Name))
	}
	code, diags := codegen.Build(set, options)
	b.check(diags.Err())
	return b.buildProgram("all", map[string]string{"weft.go": string(code)})
}
