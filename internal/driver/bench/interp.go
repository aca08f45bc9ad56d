package main

import (
	"path/filepath"
	"strings"
	"time"
)

// interpSuite measures weft parse and weft test, which run a language with no Go compiled.
func interpSuite(b *bench) {
	json := filepath.Join(b.root, "examples", "json")
	parse := func(name, text string, flags ...string) command {
		return cmd(b.weft, append([]string{"parse", json, b.write(name, text)}, flags...)...)
	}
	const record = `{"id": 7, "tags": ["a", "b"], "at": null},` // 18 tokens
	records := func(tokens int) string { return "[" + strings.Repeat(record, tokens/18) + "0]" }
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

	times := b.best(parse("small.json", records(100)), cmd(b.weft, "test", json))
	reportUnder("weft parse, a small JSON file", times[0], 20*time.Millisecond)
	reportUnder("weft test, the JSON example", times[1], 20*time.Millisecond)

	large := parse("large.json", records(1_000_000))
	times = b.best(large, parse("tenth.json", records(100_000)))
	reportWithin("weft parse, a million tokens", times[0], "a tenth of them", times[1], 12)
	if peak, ok := b.peakMemory(large); ok {
		reportUnder("  its memory", peak, 400)
	}

	times = b.best(parse("deep.json", nested(300_000), "--json"), parse("shallower.json", nested(30_000), "--json"))
	reportWithin("weft parse --json, 300,000 levels", times[0], "a tenth of them", times[1], 12)
}
