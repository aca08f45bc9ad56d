package tables

import (
	"bytes"
	"strconv"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/leaf/jsonout"
)

// JSON returns the tables as one JSON object, with a line for each grammar and each map.
func JSON(set *link.Set) []byte {
	// A terminal is quoted once, however many first sets hold it.
	terminals := make([]string, len(set.Terminals))
	size := 0
	for t, name := range set.Terminals {
		terminals[t] = jsonout.Quote(name)
		size += (len(terminals[t]) + len(", ")) * (set.Starters(t).Len() + 2)
	}
	const bytesPerGrammar = 128
	var text bytes.Buffer
	text.Grow(size + len(set.Terminals)*mapSize(set) + len(set.Grammars)*bytesPerGrammar)

	w := jsonTables{jsonout.New(&text), set, terminals}
	w.Object(func() {
		w.Key("terminals").Value(set.Terminals)
		w.Key("threads").Array(w.threads)
		w.Key("monolithic").Array(w.monolithic)
		w.Key("maps").Object(w.maps)
	})
	_ = w.Finish() // strings and numbers always encode, and a buffer always takes them
	return text.Bytes()
}

type jsonTables struct {
	*jsonout.Writer
	set       *link.Set
	terminals []string // quoted
}

func (w jsonTables) threads() {
	for id, g := range w.set.Threads() {
		w.Element().InlineObject(func() {
			w.Key("id").Compact(id)
			w.Key("name").Compact(g.Name)
			w.Key("namespace").Compact(g.Namespace)
			w.firstSet(g)
		})
	}
}

func (w jsonTables) monolithic() {
	for _, g := range w.set.Monolithic() {
		w.Element().InlineObject(func() {
			w.Key("name").Compact(g.Name)
			w.firstSet(g)
		})
	}
}

func (w jsonTables) firstSet(g link.Grammar) {
	w.Key("first").InlineArray(func() {
		for t := range g.First.All() {
			w.Element().Raw(w.terminals[t])
		}
	})
}

func (w jsonTables) maps() {
	for t, name := range w.set.Terminals {
		if w.set.Starters(t).IsEmpty() {
			continue
		}
		w.Key(name).InlineArray(func() {
			for _, word := range w.set.Map(t) {
				w.Element().Raw(strconv.FormatUint(uint64(word), 10))
			}
		})
	}
}
