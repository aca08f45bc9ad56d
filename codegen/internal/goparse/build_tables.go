package goparse

import (
	"strings"

	"github.com/weft-lr/weft/closure/table"
)

// writeTables adds the tables that only a set has to those of the back end, and gathers all in one value for scouts.
func (p *setParser) writeTables(m *table.Machine) {
	starts, names := make([]int32, len(p.Grammars)), make([]string, len(p.Grammars))
	for i, g := range p.Grammars {
		starts[i] = int32(m.Starts[i])
		if g.Parent == nil {
			names[i] = g.Name
		}
	}
	p.Tail.Quoted("yyGrammarNames", names)
	p.Tail.Array("yyGrammarStarts", starts)
	p.Tail.Array("yyRuleFinishes", m.Finishing())
	p.Tail.Array("yyChoices", m.Choices)
	bases, follows := m.Follows(p.Set)
	p.Tail.Array("yyFollowBase", bases)
	p.Tail.Array("yyFollows", follows)

	fields := strings.Fields("actionBase actionKeys actions defaults gotoBase shortcuts ruleLengths ruleColumns choices followBase follows")
	tableOf := func(field string) string { return "yy" + strings.ToUpper(field[:1]) + field[1:] }
	w := p.User
	w.Linef("\ntype yyTables struct {\ntokenCount, firstReduce, firstChoice int\n")
	for _, field := range fields {
		w.Linef("%s []%s", field, p.Tail.Elements[tableOf(field)])
	}
	w.Linef("words *yyWords\n}\n\nvar yyLanguage = yyTables{\nyyTokenCount, yyFirstReduce, yyFirstChoice,")
	for _, field := range fields {
		w.Linef(tableOf(field) + "[:],")
	}
	w.Linef("&yyVocabulary,\n}")
}

// writeWords declares the run time's yyWords.
func (p *setParser) writeWords(words *table.Words) {
	p.Tail.Quoted("yyTokenText", words.Names)
	p.Tail.Quoted("yySamples", words.Samples)
	w := p.User
	w.Linef("\nvar yyVocabulary = yyWords{\nnames: yyTokenText[:],\nkinds: yyKinds[:],\nsamples: yySamples[:],\nspace: %q,", words.Space)
	w.Linef("terminator: %d, newline: %d, indent: %d, dedent: %d,", words.Terminator, words.Newline, words.Indent, words.Dedent)
	w.Linef("labels: []yyLabel{")
	for _, label := range words.Labels {
		w.Linef("{%q, %#v},", label.Words, label.Tokens)
	}
	w.Linef("},\ncloses: %#v,", words.Closes())
	for _, t := range []struct {
		field, name string
		values      []int32
	}{
		{"closers", "yyClosers", words.Closers}, {"endingBase", "yyEndingBase", words.EndingBase},
		{"endings", "yyEndings", words.Endings}, {"sentences", "yySentences", words.Sentences},
	} {
		if len(t.values) > 0 {
			p.Tail.ArrayOf(t.name, "int32", t.values)
			w.Linef(t.field + ": " + t.name + "[:],")
		}
	}
	w.Linef("}")
}
