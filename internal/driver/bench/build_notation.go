package main

import "time"

// notationSuite holds the notation to the same rules written out.
func notationSuite(b *bench) {
	files := buildArchive(b, "notation.txtar")
	text, tokens := programText(b, files["head"]+files["written"], inputTokens)
	input, sums := b.write("input.txt", text), map[uint32]bool{}
	var trials []func() time.Duration
	for _, name := range []string{"notation", "written"} {
		program := b.buildLanguage(name, map[string]string{"main.y": files["head"] + files[name], "tokens.l": files["tokens.l"]}, "return Parse(src)")
		trials = append(trials, b.textTrial(program, input, sums))
	}
	times := b.bestOf(trials...)
	b.checkSameTrees(sums)
	const drift = 1.1 // between two runs of one program
	reportWithin("the notation, a token", nanoseconds(times[0])/nanoseconds(tokens), "written out", nanoseconds(times[1])/nanoseconds(tokens), drift)
}
