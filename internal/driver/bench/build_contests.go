package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"
)

// contestSuite measures what contests cost.
func contestSuite(b *bench) {
	files := buildArchive(b, "language.txtar")
	maps.Copy(files, buildArchive(b, "statements.txtar"))
	for _, unused := range []string{"block.y", "branch.y", "function.y", "parameters.y"} {
		delete(files, unused)
	}
	files["tokens.l"] = regexp.MustCompile(`.*(VAR|WHILE|RETURN|IF|ELSE|FUNC|'[{}]')\n`).ReplaceAllString(files["tokens.l"], "")
	reportContests(b, "a tree", files, "return Parse(src)", 2)
	reportContests(b, "no actions", withoutValues(files), withoutTree, 1.5)

	// The worst case: both candidates start with a whole operand, so the choice stays open for most tokens.
	delete(files, "path.y")
	files["assignment.y"] = strings.ReplaceAll(files["assignment.y"], "path", "operand")
	files["call.y"] = "%thread call\n%import operand\n%type <*node> call\n%%\ncall: operand ;\n"
	reportContests(b, "long rivals", files, "return Parse(src)", 2)

	contests := b.buildLanguage("contests", buildArchive(b, "contests.txtar"), withoutTree)
	nested := func(depth int) string {
		return b.write(fmt.Sprint("nested", depth), strings.Repeat("(", depth)+"x"+strings.Repeat("))!", depth/2))
	}
	times := b.bestOf(b.textTrial(contests, nested(100_000), nil), b.textTrial(contests, nested(10_000), nil))
	reportWithin("100,000 nested contests", times[0], "10,000", times[1], 12)
}

// reportContests compares a language that has a contest in every statement with the same rules as one grammar.
func reportContests(b *bench, what string, files map[string]string, body string, ratio float64) {
	archive := &txtar.Archive{Files: []txtar.File{{Name: "main.y", Data: []byte(files["main.y"])}}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != "main.y" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(files[name])})
		}
	}
	whole, folder := joinGrammars(archive), strings.ReplaceAll(what, " ", "-")
	threads := b.buildLanguage(folder, files, body)
	single := b.buildLanguage(folder+"-single", map[string]string{"main.y": whole, "tokens.l": files["tokens.l"]}, body)
	text, tokens := programText(b, whole, inputTokens)
	input, sums := b.write(folder+".txt", text), map[uint32]bool{}
	times := b.bestOf(b.textTrial(threads, input, sums), b.textTrial(single, input, sums))
	b.checkSameTrees(sums)
	perToken := func(t time.Duration) nanoseconds { return nanoseconds(t) / nanoseconds(tokens) }
	reportWithin("a contest a statement, "+what, perToken(times[0]), "one grammar", perToken(times[1]), ratio)
}
