package page

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// writeGrammars writes the data of each grammar and, for a language, what lies between them.
func writeGrammars(b *bytes.Buffer, name string, set *conflict.SetAnalysis) {
	isLanguage := len(set.Grammars) > 1 || len(set.Overlaps) > 0
	if isLanguage {
		writeLanguage(b, set)
	}
	for _, an := range set.Grammars {
		if isLanguage {
			name = an.Name
		}
		// The encoder escapes < and >, so no name can end the element. These types always encode.
		b.WriteString(`<script type="application/json">`)
		_ = json.NewEncoder(b).Encode(newData(name, an))
		b.WriteString("</script>\n")
	}
}

// writeLanguage writes a link to each grammar, and the overlaps.
func writeLanguage(b *bytes.Buffer, set *conflict.SetAnalysis) {
	b.WriteString(`<section id="language">Grammars:` + "\n")
	for i, an := range set.Grammars {
		label := an.Name
		if len(an.Conflicts) > 0 {
			label += " (" + english.Count(len(an.Conflicts), "conflict") + ")"
		}
		fmt.Fprintf(b, "<a href=\"?grammar=%d\">%s</a>\n", i, html.EscapeString(label))
	}
	if len(set.Overlaps) > 0 {
		var text strings.Builder
		_ = set.WriteOverlaps(&text) // a builder always takes it
		summary, overlaps, _ := strings.Cut(strings.TrimSpace(text.String()), "\n")
		fmt.Fprintf(b, "<details><summary>%s</summary><pre>%s</pre></details>\n", html.EscapeString(summary), html.EscapeString(overlaps))
	}
	b.WriteString("</section>\n")
}
