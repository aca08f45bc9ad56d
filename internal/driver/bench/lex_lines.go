package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// lexLines measures what %terminator and %layout cost.
func (b *bench) lexLines(goSource string) {
	directive, modes := semicolonSpecs()
	speeds := b.fillSpeeds(goSource, b.buildLexer("terminator", directive), b.buildLexer("modes", modes))
	reportWithin("Go source with %terminator, Fill", speeds[0], "with modes", speeds[1], 1.1)

	if _, ok := b.program("python3"); ok {
		speeds = b.fillSpeeds(b.pythonSource(), b.buildLexer("python", lexFile("python.l")))
		reportUnder("Python source with %layout, Fill", speeds[0], noTarget)
	}
}

// semicolonSpecs returns two specs that make Go's semicolons: one with %terminator, and one in which every rule sets the mode.
func semicolonSpecs() (directive, modes string) {
	const lastOnLine = `IDENT INT FLOAT CHAR STRING BREAK CONTINUE FALLTHROUGH RETURN "++" "--" ')' ']' '}'`
	plain := strings.ReplaceAll(lexFile("go.l"), "COMMENT", "COMMENT skip")
	definitions, rules, _ := strings.Cut(plain, "%%\n")
	modes = definitions + "%s ARMED\n%%\n<ARMED>\\n ';' begin(INITIAL)\n<ARMED>[ \\t\\r]+ skip\n"
	for rule := range strings.Lines(rules) {
		words := strings.Fields(rule)
		switch token := words[len(words)-1]; {
		case rule[0] == '[' && token == "skip":
			modes += "<INITIAL>" + rule
		case token == "skip":
			modes += rule
		case slices.Contains(strings.Fields(lastOnLine), token):
			modes += "<ARMED>" + rule + "<INITIAL>" + strings.TrimSpace(rule) + " begin(ARMED)\n"
		default:
			modes += "<INITIAL>" + rule + "<ARMED>" + strings.TrimSpace(rule) + " begin(INITIAL)\n"
		}
	}
	return "%terminator ';' " + lastOnLine + "\n" + plain, modes
}

// pythonFiles returns the paths of the modules at the top of Python's library.
func (b *bench) pythonFiles() []string {
	library := strings.TrimSpace(b.run(cmd("python3", "-c", "import os; print(os.path.dirname(os.__file__))")))
	paths, err := filepath.Glob(filepath.Join(library, "*.py"))
	b.check(err)
	return paths
}

// pythonSource returns about 4 MB of Python's library.
func (b *bench) pythonSource() string {
	var text strings.Builder
	for _, path := range b.pythonFiles() {
		if text.Len() < 4<<20 {
			text.WriteString(b.read(path))
		}
	}
	return text.String()
}

// buildLexer returns the driver of a spec's lexer, with no peers.
func (b *bench) buildLexer(name, text string) (driver string) {
	dir := b.generateLexer(name, text)
	b.run(cmd("go", "build", "-trimpath", "-o", "driver", ".").in(dir))
	return filepath.Join(dir, "driver")
}

func (b *bench) fillSpeeds(text string, drivers ...string) []scanSpeed {
	input := b.write("input", text)
	var trials []func() time.Duration
	for _, driver := range drivers {
		trials = append(trials, func() (best time.Duration) {
			_, err := fmt.Sscan(b.run(cmd(driver, "batch", input)), &best)
			b.check(err)
			return best
		})
	}
	return b.bestSpeeds(len(text), trials...)
}
