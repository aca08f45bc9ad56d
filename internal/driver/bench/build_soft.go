package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// softSuite compares languages with soft tokens or conditions with the same languages written with modes or a token for line ends.
func softSuite(b *bench) {
	files := buildArchive(b, "soft.txtar")
	compare := func(title, name, peer string, line func(*rand.Rand) string, target float64) {
		var text strings.Builder
		for r := rand.New(rand.NewPCG(1, 2)); text.Len() < 1<<20; {
			text.WriteString(line(r) + "\n")
		}
		grammar, input := files[name+".y"], b.write(name+".txt", text.String())
		plain := cmp.Or(files[name+"-"+peer+".y"], regexp.MustCompile(`%soft.*\n`).ReplaceAllString(grammar, ""))
		ours := b.buildLanguage(name, map[string]string{"main.y": grammar, "tokens.l": files[name+".l"]}, withoutTree)
		theirs := b.buildLanguage(name+"-"+peer, map[string]string{"main.y": plain, "tokens.l": files[name+"-"+peer+".l"]}, withoutTree)
		times := b.bestOf(b.textTrial(ours, input, nil), b.textTrial(theirs, input, nil))
		reportWithin(title, times[0], peer, times[1], target)
	}
	compare("soft tokens where the state leaves one reading", "settings", "modes", settingLine, 1.15)
	compare("soft tokens where most take a later reading", "macros", "modes", macroLine, 1.5)
	compare("a format of lines with %newline", "pairs", "NEWLINE", pairLine, 1.1)
	compare("one with %sameline before each argument", "commands", "NEWLINE", commandLine, 1.1)
}

func someWord(r *rand.Rand) string {
	words := []string{"name", "port", "timeout", "x", "retry_count", "server", "enabled", "version", "path", "404", "true"}
	return words[r.IntN(len(words))]
}

func someOf(r *rand.Rand, separator string, item func(*rand.Rand) string) string {
	items := make([]string, 1+r.IntN(4))
	for i := range items {
		items[i] = item(r)
	}
	return strings.Join(items, separator)
}

func settingLine(r *rand.Rand) string {
	if r.IntN(8) == 0 {
		return "\n[" + someOf(r, " . ", someWord) + "]"
	}
	return settingPair(r)
}

func settingPair(r *rand.Rand) string { return someWord(r) + " = " + settingValue(r) }

func settingValue(r *rand.Rand) string {
	switch r.IntN(12) {
	case 0:
		return "[" + someOf(r, ", ", settingValue) + "]"
	case 1:
		return "{ " + someOf(r, ", ", settingPair) + " }"
	case 2, 3, 4:
		return fmt.Sprint(r.IntN(10_000))
	case 5:
		return fmt.Sprintf("%.2f", 100*r.Float64())
	case 6:
		return fmt.Sprintf("2024-%02d-%02d", 1+r.IntN(12), 1+r.IntN(28))
	case 7:
		return fmt.Sprint(r.IntN(2) == 0)
	}
	return `"` + someOf(r, " ", someWord) + `"`
}

func macroLine(r *rand.Rand) string {
	return fmt.Sprintf("%s(%s) = %s", someWord(r), someOf(r, ", ", someWord), someOf(r, " + ", someWord))
}

func pairLine(r *rand.Rand) string {
	if r.IntN(8) == 0 {
		return "\n[" + someWord(r) + "]"
	}
	return someWord(r) + " = " + someOf(r, ", ", someArgument)
}

func commandLine(r *rand.Rand) string {
	return strings.Repeat("    ", r.IntN(3)) + someWord(r) + " " + someOf(r, " ", someArgument)
}

func someArgument(r *rand.Rand) string {
	if r.IntN(3) == 0 {
		return `"` + someOf(r, " ", someWord) + `"`
	}
	return someWord(r)
}
