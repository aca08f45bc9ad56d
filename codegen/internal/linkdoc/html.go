package linkdoc

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/leaf/bitset"
	"github.com/weft-lr/weft/internal/leaf/english"
	"github.com/weft-lr/weft/internal/leaf/webpage"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed lists.js
	listsScript string
	//go:embed search.js
	searchScript string
	//go:embed page.js
	pageScript string
)

// Lists longer than these start folded.
const (
	foldedNames = 24
	foldedLines = 10
)

// An htmlPage is written directly: a template would take seconds over the millions of names in a large set.
type htmlPage struct {
	*document
	packs bool // folded lists are bit maps, which the script spells out when they are opened
}

// HTML returns the document as one page that needs nothing else. Only its search
// needs a script, and in a very large set its folded lists.
func HTML(set *link.Set, title string) []byte { return writeHTML(set, title, maxSpelledOut) }

// maxSpelledOut is about the most names in first sets that a browser loads within seconds.
const maxSpelledOut = 250_000

func writeHTML(set *link.Set, title string, maxNames int) []byte {
	p := htmlPage{document: newDocument(set, html.EscapeString, "<a href=#g%[2]d>%[1]s</a>")}
	p.packs = set.Listed() > maxNames
	if !p.packs {
		p.reserve()
	}
	p.printf(`<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<title>%s: linker document</title>
<style>
%s</style>
`, html.EscapeString(title), pageStyle)
	p.index()
	p.printf("<main>\n<header><h1>Linker document</h1>\n<p class=facts>%s links %s\n<p>%s\n"+
		"<p>Terminals <span class=own>marked like this</span> are the grammar's own. Choose a terminal to see only the grammars that can start on it: click it, or use Tab, the arrows and Enter.</header>\n",
		html.EscapeString(title), p.summary(), legend)
	for _, part := range p.parts() {
		p.printf("<h2>%s</h2>\n", part.title)
		for g := part.from; g < part.to; g++ {
			p.grammar(g)
		}
	}
	p.contestedTerminals()
	p.WriteString("</main>\n")
	p.printf("<template><li>%s</template>\n", strings.Join(p.terminals, "<li>"))
	p.printf("<script>\n'use strict';\n%s%s%s%s</script>\n", webpage.History, listsScript, searchScript, pageScript)
	return p.Bytes()
}

func (p htmlPage) index() {
	p.WriteString(`<nav>
<input type=search placeholder="Grammar, comment or terminal  ( / )" aria-label=Search autocomplete=off spellcheck=false>
<p role=status></p>
<ul class=terminals></ul>
<div>
`)
	for _, part := range p.parts() {
		p.printf("<h2>%s</h2>\n", part.title)
		for g := part.from; g < part.to; g++ {
			p.printf("<a href=#g%d><span>%s</span><small title=\"terminals in its first set\">%d</small></a>\n", g, p.names[g], p.Grammars[g].First.Len())
		}
	}
	p.printf("</div>\n<a href=#contested>%s</a>\n</nav>\n", contestedTitle)
}

func (p htmlPage) grammar(grammar int) {
	g := p.Grammars[grammar]
	p.printf("<section id=g%d><h3>%s</h3>\n<p class=facts>%s</p>\n", grammar, p.links[grammar], html.EscapeString(p.facts(grammar)))
	if comment := strings.TrimSpace(g.Source.Comment.Text); comment != "" {
		p.printf("<p class=comment>%s</p>\n", html.EscapeString(comment))
	}
	p.WriteString("<dl>")
	native := p.Native(grammar)
	p.field("First set", g.First.Len() > foldedNames, p.firstSummary(g.First, native), func() {
		if p.packs && g.First.Len() > foldedNames {
			p.printf(`<ul class=terminals data-all="%s" data-own="%s"></ul>`, packed(g.First), packed(native))
			return
		}
		p.WriteString("<ul class=terminals>")
		for t := range g.First.All() {
			if native.Has(t) {
				p.WriteString("<li class=own>")
			} else {
				p.WriteString("<li>")
			}
			p.WriteString(p.terminals[t])
		}
		p.WriteString("</ul>")
	})
	if calls := p.callTree.of(grammar); len(calls) > 0 {
		summary := english.Count(len(p.Calls[grammar])+len(p.Uses[grammar]), "thread") + ", with nested calls"
		p.field("Calls", len(calls) > foldedLines, summary, func() { p.tree(calls) })
	}
	for _, relation := range p.relations(grammar) {
		p.field(relation.title, relation.size > foldedNames, english.Count(relation.size, "grammar"), func() { p.writeAll(p.links, relation.grammars, ", ") })
	}
	p.WriteString("</dl></section>\n")
}

// firstSummary stands for a folded first set, and names the grammar's own terminals if they are few.
func (p htmlPage) firstSummary(first, native bitset.Set) string {
	summary := english.Count(first.Len(), "terminal")
	if native.IsEmpty() {
		return summary + ", all through calls"
	}
	if native.Len() > foldedLines {
		return fmt.Sprintf("%s, %d of them its own", summary, native.Len())
	}
	summary += ", among them"
	for t := range native.All() {
		summary += " <span class=own>" + p.terminals[t] + "</span>"
	}
	return summary
}

// field writes a row of a definition list. If it is folded, only the summary shows at first.
func (p htmlPage) field(title string, folded bool, summary string, content func()) {
	p.printf("<dt>%s<dd>", title)
	if folded {
		p.printf("<details><summary>%s</summary>", summary)
		defer p.WriteString("</details>")
	}
	content()
}

func (p htmlPage) tree(calls []call) {
	depth := -1
	for _, call := range calls {
		if call.depth > depth {
			p.WriteString("<ul class=calls>")
		} else {
			p.WriteString(strings.Repeat("</ul>", depth-call.depth))
		}
		depth = call.depth
		if call.first {
			p.WriteString("<li class=first>")
		} else {
			p.WriteString("<li>")
		}
		p.WriteString(p.links[call.callee])
		if note := call.note(); note != "" {
			p.WriteString(" <small>")
			p.WriteString(note)
			p.WriteString("</small>")
		}
	}
	p.WriteString(strings.Repeat("</ul>", depth+1))
}

func (p htmlPage) contestedTerminals() {
	p.printf("<h2 id=contested>%s</h2>\n", contestedTitle)
	for i, class := range p.contested {
		threads := p.Starters(class[0])
		p.printf("<article id=c%d><dl>", i)
		p.field("On", len(class) > foldedNames, fmt.Sprintf("%s and %d more", p.terminals[class[0]], len(class)-1), func() {
			p.WriteString("<ul class=terminals><li>")
			p.writeAll(p.terminals, slices.Values(class), "<li>")
			p.WriteString("</ul>")
		})
		p.field("Can start", threads.Len() > foldedNames, english.Count(threads.Len(), "thread"), func() {
			if p.packs && threads.Len() > foldedNames {
				p.printf(`<span data-threads="%s"></span>`, packed(threads))
			} else {
				p.writeAll(p.links, threads.All(), ", ")
			}
		})
		p.WriteString("</dl></article>\n")
	}
	if len(p.contested) == 0 {
		p.WriteString("<p>None.\n")
	}
}

// packed returns a set as base64, with n in bit n%8 of byte n/8.
func packed(set bitset.Set) string {
	return base64.StdEncoding.EncodeToString(bytes.TrimRight(set.AppendBytes(nil), "\x00"))
}
