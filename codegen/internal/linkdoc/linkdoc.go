// Package linkdoc writes the linker document, which tells a reader how a linked set hangs together:
// what each grammar starts with, whom it calls and who calls it, and then the terminals
// that start several threads.
package linkdoc

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/leaf/digraph"
	"github.com/weft-lr/weft/internal/leaf/english"
)

// A document is what the formats share. Names are escaped once, because each may be written thousands of times.
type document struct {
	*link.Set
	bytes.Buffer
	callers, users digraph.Graph // Calls and Uses, reversed
	callTree       *callTree
	contested      [][]int // the terminals that start several threads, grouped where the threads are the same

	// In the format's own markup:
	names, links []string // by grammar
	terminals    []string
}

// newDocument takes a format's way of escaping a name, and of linking a name (%[1]s) to a grammar's index (%[2]d).
func newDocument(set *link.Set, escape func(string) string, linkFormat string) *document {
	d := &document{Set: set, callers: set.Calls.Reverse(), users: set.Uses.Reverse(), callTree: newCallTree(set.Calls, set.Uses)}
	for i, g := range set.Grammars {
		d.names = append(d.names, escape(g.Name))
		d.links = append(d.links, fmt.Sprintf(linkFormat, d.names[i], i))
	}
	for _, name := range set.Terminals {
		d.terminals = append(d.terminals, escape(name))
	}
	d.contested, _ = set.Classes()
	d.contested = slices.DeleteFunc(d.contested, func(class []int) bool { return d.Starters(class[0]).Len() < 2 })
	return d
}

// reserve makes room for a document that spells out every list. It errs on the large side:
// memory that is never written costs nothing, and growing would copy it all.
func (d *document) reserve() {
	const perName, perGrammar = 5, 4 << 10
	size := len(d.Grammars) * perGrammar
	for t, name := range d.terminals {
		size += d.Starters(t).Len() * (len(name) + perName)
	}
	for _, class := range d.contested {
		for thread := range d.Starters(class[0]).All() {
			size += len(d.links[thread]) + perName
		}
	}
	d.Buffer = *bytes.NewBuffer(make([]byte, 0, size))
}

func (d *document) printf(format string, args ...any) { fmt.Fprintf(&d.Buffer, format, args...) }

// writeAll writes the texts of the chosen indexes, with a separator between them.
func (d *document) writeAll(texts []string, chosen iter.Seq[int], separator string) {
	between := ""
	for i := range chosen {
		d.WriteString(between)
		d.WriteString(texts[i])
		between = separator
	}
}

func (d *document) summary() string {
	return fmt.Sprintf("%s, %s and %s", english.Count(len(d.Monolithic()), "monolithic grammar"), english.Count(d.ThreadCount, "thread"), english.Count(len(d.Terminals), "terminal"))
}

// legend explains the words that every format uses.
const legend = "A first set holds the tokens on which a grammar can start. " +
	"A grammar calls a thread first if it can do so before consuming a token, and then takes in that thread's first set. " +
	"Its other calls come later. The tree of nested calls has both kinds, and marks those that are first."

// A part is the monolithic grammars or the threads: Grammars[from:to].
type part struct {
	title    string
	from, to int
}

// parts returns those that are not empty.
func (d *document) parts() []part {
	all := []part{{"Monolithic grammars", d.ThreadCount, len(d.Grammars)}, {"Threads", 0, d.ThreadCount}}
	return slices.DeleteFunc(all, func(p part) bool { return p.from == p.to })
}

// facts returns a line of plain text that identifies a grammar.
func (d *document) facts(grammar int) string {
	g := d.Grammars[grammar]
	facts := []string{"Monolithic"}
	if grammar < d.ThreadCount {
		facts[0] = fmt.Sprintf("Thread %d in %s", grammar, g.Namespace)
	}
	if name := g.Source.GrammarName.Text; name != "" {
		facts = append(facts, "grammar "+name)
	}
	if name := g.Source.FileName.Text; name != "" {
		facts = append(facts, "file "+name)
	}
	return strings.Join(facts, ", ")
}

// A relation is a titled list of grammars.
type relation struct {
	title    string
	size     int
	grammars iter.Seq[int]
}

// relations returns those of a grammar that are not empty, apart from its nested calls.
func (d *document) relations(grammar int) (relations []relation) {
	add := func(title string, grammars []int32) {
		if len(grammars) == 0 {
			return
		}
		relations = append(relations, relation{title, len(grammars), func(yield func(int) bool) {
			for _, g := range grammars {
				if !yield(int(g)) {
					return
				}
			}
		}})
	}
	add("Called first by", d.callers[grammar])
	add("Called later by", d.users[grammar])
	return relations
}

const contestedTitle = "Terminals that start several threads"
