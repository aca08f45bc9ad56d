package page

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/trace"
)

// language is what the scripts know before they read any grammar. Tokens, threads and grammars go by their numbers.
type language struct {
	Name      string                 `json:"name"`
	Opening   int                    `json:"opening"` // the grammar that is shown first
	Grammars  []member               `json:"grammars"`
	Threads   []thread               `json:"threads"`
	Tokens    []symbol               `json:"tokens"`
	Spellings map[string]weave.Token `json:"spellings"`
	Overlaps  string                 `json:"overlaps,omitempty"` // as weft explain prints them
	IsAlone   bool                   `json:"isAlone"`            // one automaton, whose threads are tokens
	HasChoose bool                   `json:"hasChoose"`
	MaxSteps  int                    `json:"maxSteps"`
}

type member struct {
	Name      string `json:"name"`
	Conflicts int    `json:"conflicts"`
}

type thread struct {
	Name    string          `json:"name"`
	Grammar weave.GrammarID `json:"grammar"`
	Start   lr.StateID      `json:"start"`
	Symbol  string          `json:"symbol"`
	IsEntry bool            `json:"isEntry,omitempty"`
}

// writeLanguage writes the data of the language, and then that of each grammar.
func writeLanguage(b *bytes.Buffer, name string, analysis *conflict.SetAnalysis, opening *lr.Automaton) {
	set := analysis.Set
	if set == nil {
		set = weave.Alone(analysis.Grammars[0].Automaton)
	}
	set = trace.Runnable(set)
	l := &language{Name: name, Spellings: trace.TokenSpellings(set), IsAlone: set.IsAlone(), MaxSteps: trace.MaxSteps}
	for _, token := range set.Tokens {
		l.Tokens = append(l.Tokens, symbol{Name: token.Name, Alias: token.Alias})
	}
	for id, t := range set.Threads {
		l.Threads = append(l.Threads, thread{set.EntryName(weave.ThreadID(id)), t.Grammar, t.Start, set.Grammars[t.Grammar].Symbols[t.Symbol].Name, t.IsEntry})
		if t.IsEntry {
			l.Opening = max(l.Opening, int(t.Grammar)) // exported threads come before the grammars that call them
		}
	}
	for i, an := range analysis.Grammars {
		l.Grammars, l.HasChoose = append(l.Grammars, member{an.Name, len(an.Conflicts)}), l.HasChoose || len(an.Chooser) > 0
		if an.Automaton == opening {
			l.Opening = i
		}
	}
	if len(analysis.Overlaps) > 0 {
		var text strings.Builder
		_ = analysis.WriteOverlaps(&text) // a builder always takes it
		l.Overlaps = strings.TrimSpace(text.String())
	}
	writeJSON(b, `<script id="whole" type="application/json">`, l)
	for _, an := range analysis.Grammars {
		d := newData(an)
		if i := slices.IndexFunc(set.Grammars, func(g *weave.Grammar) bool { return g.Name == an.Name }); i >= 0 {
			d.addDecisions(set, set.Grammars[i])
		}
		writeJSON(b, `<script type="application/json">`, d)
	}
}

func writeJSON[T language | data](b *bytes.Buffer, tag string, value *T) {
	// The encoder escapes < and >, so no name can end the element. These types always encode.
	b.WriteString(tag)
	_ = json.NewEncoder(b).Encode(value)
	b.WriteString("</script>\n")
}
