package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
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
		b.textTrial(b.buildLanguage("few", few, withoutTree), b.write("few.txt", fewText), nil))
	perToken := func(i int) nanoseconds { return nanoseconds(times[i]) / (statements * tokens) }
	reportWithin("1,000 threads in one state, a token", perToken(0), "10 threads", perToken(1), 1.5)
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
