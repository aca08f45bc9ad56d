package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// yaccSuite measures weft yacc itself.
func yaccSuite(b *bench) {
	goyacc := b.goyacc()
	generate := func(grammar, report string) []command {
		return []command{
			cmd(b.weft, "yacc", "-v", report, grammar).writing("y.go", "y.output"),
			cmd(goyacc, "-v", report, grammar).writing("y.go", "y.output"),
		}
	}
	for _, name := range []string{"expressions", "script"} {
		times := b.best(generate(b.write(name+".y", ownGrammar(b, name)), "y.output")...)
		reportUnder("generate "+name, times[0], 20*time.Millisecond)
		reportFaster("generate "+name, times[0], "goyacc", times[1], noTarget)
	}

	times := b.best(cmd(b.weft, "yacc", "-v", "", b.write("chain.y", chainGrammar(20_000))).writing("y.go"))
	reportUnder("generate a chain of 20,000 rules", times[0], 500*time.Millisecond)

	bison, hasBison := b.program("bison")
	byacc, hasByacc := b.program("byacc")
	for _, name := range []string{"tidb", "vitess-dolt", "postgres", "cockroach"} {
		path, ok := b.corpus("grammars", name+".y")
		if !ok {
			return
		}
		commands := generate(path, "")
		if hasBison && hasByacc {
			commands = append(commands, cmd(bison, "-Wnone", "-o", "y.c", path), cmd(byacc, "-o", "y.c", path))
		}
		times := b.best(commands...)
		reportFaster("generate "+name, times[0], "goyacc", times[1], 10)
		if len(times) > 2 {
			reportFaster("generate "+name, times[0], "Bison or byacc", min(times[2], times[3]), 3)
		}
		if ours, ok := b.peakMemory(commands[0]); ok {
			theirs, _ := b.peakMemory(commands[1])
			reportWithin("generate "+name+", memory", ours, "goyacc", theirs, 1)
		}
		times = b.best(generate(b.write(name+".y", withActions(b, b.read(path))), "y.output")...)
		reportFaster("generate "+name+", actions and report", times[0], "goyacc", times[1], 5)
	}
}

// chainGrammar returns rules that hand one value up, listed from the bottom.
func chainGrammar(length int) string {
	var text strings.Builder
	text.WriteString("%{\npackage p\n%}\n%union { v int }\n%start top\n%%\nn0: 'a'\n")
	for i := range length {
		fmt.Fprintf(&text, "n%d: n%d\n", i+1, i)
	}
	fmt.Fprintf(&text, "top: n%d { println($<v>1) }\n", length)
	return text.String()
}

func (b *bench) automatonOf(text string) *lr.Automaton {
	a, diags := grammartest.Compile("grammar.y", text)
	b.check(diags.Err())
	return a
}

// withActions gives an action of typical length to each rule that has several symbols.
func withActions(b *bench, text string) string {
	var out strings.Builder
	copied := 0
	for i, rule := range b.automatonOf(text).Source.Rules {
		if len(rule.Parts) > 1 && rule.Action == nil {
			fmt.Fprintf(&out, "%s {\n\t\tn := combine($<v>1, $<v>%d, %d)\n\t\tif n < 0 {\n\t\t\treturn 1\n\t\t}\n\t\t$<v>$ = n\n\t}",
				text[copied:rule.Span.End], len(rule.Parts), i)
			copied = rule.Span.End
		}
	}
	return out.String() + text[copied:]
}
