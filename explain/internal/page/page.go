// Package page makes one self-contained HTML page for exploring an automaton: its conflicts,
// states, rules and symbols, and the parse of any sentence.
//
// The page holds the automaton as data, and its scripts draw only the view that the URL's
// fragment names, so its size in a browser does not grow with the grammar.
package page

import (
	"bytes"
	"embed"
	"html"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/internal/leaf/webpage"
)

//go:embed assets
var assets embed.FS

// Render returns the page for the analysis of a language, under the name of its input.
// It opens on the grammar of an automaton, or if that is nil on the entry.
func Render(name string, set *conflict.SetAnalysis, opening *lr.Automaton) []byte {
	var b bytes.Buffer
	include := func(names ...string) {
		for _, name := range names {
			text, _ := assets.ReadFile("assets/" + name) // it is embedded
			b.Write(text)
		}
	}
	b.WriteString(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>` + html.EscapeString(name) + " · weft explain</title>\n<style>\n")
	include("drawing.css")
	b.WriteString("</style>\n<style>\n")
	include("page.css")
	b.WriteString("</style>\n")
	include("body.html")
	writeLanguage(&b, name, set, opening)
	b.WriteString("<script>\n'use strict';\n" + webpage.History)
	include("grammars.js", "model.js", "parse.js", "graph.js", "order.js", "elements.js", "labels.js", "trees.js", "neighbours.js", "railroad.js", "written.js")
	include("views.js", "search.js", "verdict.js", "stepper.js", "main.js")
	b.WriteString("</script>\n</html>\n")
	return b.Bytes()
}
