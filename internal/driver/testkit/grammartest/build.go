package grammartest

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/parser"
)

// Compile takes the text of a grammar through every stage. The automaton is nil after errors.
func Compile(name, text string) (*lr.Automaton, diag.List) {
	tree, diags := parser.Grammar(diag.NewFile(name, text))
	if diags.HasErrors() {
		return nil, diags
	}
	grammar, more := lr.NewGrammar(tree)
	if !diags.Merge(more) {
		return nil, diags
	}
	automaton, more := lr.Build(grammar)
	return automaton, append(diags, more...)
}

// Build returns the automaton of a grammar that must have no errors. Its file is test.y.
func Build(t testing.TB, text string) *lr.Automaton {
	t.Helper()
	automaton, diags := Compile("test.y", text)
	if automaton == nil {
		t.Fatalf("%v\nin:\n%.2000s", diags.Err(), text)
	}
	return automaton
}

// ReadReport returns the automaton of a y.output that must have no errors.
func ReadReport(t testing.TB, text string) *lr.Automaton {
	t.Helper()
	listing, diags := parser.Report(diag.NewFile("y.output", text))
	if listing == nil {
		t.Fatal(diags.Err())
	}
	automaton, diags := lr.FromReport(listing)
	if automaton == nil {
		t.Fatal(diags.Err())
	}
	return automaton
}

// Messages returns each diagnostic as "line:col: severity: message (fix)", for tests to compare.
func Messages(diags diag.List) (messages []string) {
	for _, d := range diags {
		_, message, _ := strings.Cut(d.Error(), ":")
		if d.Fix != "" {
			message += " (" + d.Fix + ")"
		}
		messages = append(messages, message)
	}
	return messages
}
