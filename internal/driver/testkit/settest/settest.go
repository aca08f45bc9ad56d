// Package settest makes sets of grammars, from texts or seeded at random, and sentences
// for them. It is for tests and benchmarks.
package settest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// Texts holds grammars by the names of their files.
type Texts map[string]string

// String lists the files, for the report of a failed test.
func (texts Texts) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		b.WriteString("-- " + name + " --\n" + texts[name] + "\n")
	}
	return b.String()
}

// Weave takes texts through every stage and check. The set may be nil if there are errors.
func Weave(texts Texts, options weave.Options) (*weave.Set, diag.List) {
	set, diags := weaveWithOverlaps(texts, options)
	if set != nil {
		diags.Merge(explain.CheckOverlaps(set))
	}
	return set, diags
}

func weaveWithOverlaps(texts Texts, options weave.Options) (*weave.Set, diag.List) {
	var automata []*lr.Automaton
	var diags diag.List
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		a, stage := grammartest.Compile(name, texts[name])
		if !diags.Merge(stage) || !diags.Merge(a.CheckConflicts(diag.Error)) {
			return nil, diags
		}
		automata = append(automata, a)
	}
	set, stage := weave.Link(automata, nil, options)
	diags.Merge(stage)
	return set, diags
}

// Build is Weave for texts that must have no errors.
func Build(t testing.TB, texts Texts, options weave.Options) *weave.Set {
	t.Helper()
	set, diags := Weave(texts, options)
	if diags.HasErrors() {
		t.Fatalf("%v\n%s", diags.Err(), texts)
	}
	return set
}

// Tokens returns the tokens that some words name. A word that names none is Invalid.
func Tokens(set *weave.Set, words string) (sentence []weave.Token) {
	for word := range strings.FieldsSeq(words) {
		sentence = append(sentence, max(set.Token(word), set.Token("'"+word+"'"), weave.Invalid))
	}
	return sentence
}

// Words returns the names of some tokens, with blanks between them.
func Words(set *weave.Set, sentence []weave.Token) string {
	names := make([]string, len(sentence))
	for i, t := range sentence {
		names[i] = set.Tokens[t].Name
	}
	return strings.Join(names, " ")
}

// Entry returns the first entry of a set.
func Entry(set *weave.Set) weave.ThreadID {
	return weave.ThreadID(slices.IndexFunc(set.Threads, func(t weave.Thread) bool { return t.IsEntry }))
}

// Parse traces a sentence from a set's first entry.
func Parse(set *weave.Set, sentence []weave.Token) *explain.Trace {
	return explain.RunSet(set, table.Vocabulary{}, Entry(set), explain.SourceOf(sentence))
}
