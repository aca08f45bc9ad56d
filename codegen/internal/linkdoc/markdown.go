package linkdoc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// Markdown returns the document as Markdown.
func Markdown(set *link.Set, title string) []byte {
	d := newDocument(set, markdownCode, "[%[1]s](#g%[2]d)")
	d.reserve()
	d.printf("# %s\n\n%s.\n\n%s\n", markdownText(title), d.summary(), legend)
	for _, part := range d.parts() {
		d.printf("\n## %s\n", part.title)
		for g := part.from; g < part.to; g++ {
			d.markdownGrammar(g)
		}
	}
	d.printf("\n## %s\n\n", contestedTitle)
	for _, class := range d.contested {
		threads := d.Starters(class[0])
		d.WriteString("- ")
		d.writeAll(d.terminals, slices.Values(class), ", ")
		d.printf("\n  - %s: ", english.Count(threads.Len(), "thread"))
		d.writeAll(d.links, threads.All(), ", ")
		d.WriteString("\n")
	}
	if len(d.contested) == 0 {
		d.WriteString("None.\n")
	}
	return d.Bytes()
}

func (d *document) markdownGrammar(grammar int) {
	g := d.Grammars[grammar]
	d.printf("\n### <a id=\"g%d\"></a>%s\n\n%s\n\n", grammar, d.names[grammar], markdownText(d.facts(grammar)))
	if comment := strings.TrimSpace(g.Source.Comment.Text); comment != "" {
		for line := range strings.Lines(comment) {
			d.printf("%s\n", strings.TrimSpace("> "+markdownText(strings.TrimSpace(line))))
		}
		d.WriteString("\n")
	}
	d.WriteString("- First set: ")
	d.writeAll(d.terminals, g.First.All(), ", ")
	if g.First.IsEmpty() {
		d.WriteString("empty")
	}
	d.WriteString("\n")
	for i, call := range d.callTree.of(grammar) {
		if i == 0 {
			d.WriteString("- Calls:\n")
		}
		d.printf("%s- %s", strings.Repeat("  ", call.depth+1), d.links[call.callee])
		if note := call.note(); note != "" {
			d.printf(" (%s)", note)
		}
		d.WriteString("\n")
	}
	for _, relation := range d.relations(grammar) {
		d.printf("- %s: ", relation.title)
		d.writeAll(d.links, relation.grammars, ", ")
		d.WriteString("\n")
	}
}

// markdownText escapes one line of text.
func markdownText(text string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range text {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case unicode.IsControl(r):
			b.WriteByte(' ')
		case strings.ContainsRune("\\`*_[]>&#|~$=+-!", r), (r == '.' || r == ')') && unicode.IsDigit(previous):
			b.WriteByte('\\')
			fallthrough
		default:
			b.WriteRune(r)
		}
		previous = r
	}
	return b.String()
}

// markdownCode puts a name between more backticks than it holds in a row.
func markdownCode(name string) string {
	fence, padding := "`", ""
	for strings.Contains(name, fence) {
		fence, padding = fence+fence, " "
	}
	return fence + padding + strings.ReplaceAll(name, "\n", " ") + padding + fence
}
