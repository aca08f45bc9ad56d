package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
	"github.com/weft-lr/weft/parser/ast"
)

// said returns all the words of some diagnostics.
func said(diags diag.List) string {
	var lines []string
	for _, d := range diags {
		line := d.Message
		for _, note := range d.Notes {
			line += " (" + note.Message + ")"
		}
		lines = append(lines, strings.TrimSuffix(line+" → "+d.Fix, " → "))
	}
	return strings.Join(lines, "\n")
}

func TestMessagesOnAlphabets(t *testing.T) {
	usual := strings.Join(link.ConstantNames(), " ")
	for _, c := range []struct{ alphabet, native, want string }{
		{"a b c d e f g", "", "the alphabet lists only 7 of the 8 constants that must start it → start it with " + usual},
		{usual + " x x", "x", "terminal x is in the alphabet twice (it is first listed here)"},
		{usual + " number", "numbr", "terminal numbr is not in the alphabet → did you mean number?"},
		{"q eog c d e f g h", "c", "c is terminal 2, which must be the constant LR1_eolr (so it is not clear what c adds to this first set) → start the alphabet with " + usual},
	} {
		if _, diags := link.Link(alphabetOf(strings.Fields(c.alphabet)), linktest.Files("g: "+c.native)); said(diags) != c.want {
			t.Errorf("got  %s\nwant %s", said(diags), c.want)
		}
	}
}

func TestMessagesOnFiles(t *testing.T) {
	const stale = " → the file is stale: compile its grammar again"
	here := diag.NewFile("f", "text").Span(0, 1)
	count := func(n int) ast.Number { return ast.Number{Value: n, Span: here} }
	qualify := func(namespace string) func([]*ast.FirstSet) {
		return func(files []*ast.FirstSet) { files[0].Calls.Threads[0].Namespace.Text = namespace }
	}
	const pair, wrongNamespace = "a: x > b; b: x", "thread b is in namespace NS_b, not other (its namespace is given here) → write NS_b::b"
	for i, c := range []struct {
		files string
		edit  func([]*ast.FirstSet)
		want  string
	}{
		{pair, func(f []*ast.FirstSet) {
			f[0].TerminalCount, f[0].Native.Count, f[0].Calls.Count, f[0].Uses.Count = count(9), count(1), count(1), count(0)
			f[0].Transitive, f[1].Transitive = ast.Flag{Value: true, Span: here}, ast.Flag{Span: here}
		}, ""},
		{pair, func(f []*ast.FirstSet) { f[0].TerminalCount = count(8) }, "no-of-T is 8, but the alphabet has 9 terminals" + stale},
		{pair, func(f []*ast.FirstSet) { f[0].Native.Count = count(2) }, "the count is 2, but the list has 1" + stale},
		{pair, func(f []*ast.FirstSet) { f[0].Calls.Count = count(0) }, "the count is 0, but the list has 1" + stale},
		{pair, func(f []*ast.FirstSet) { f[0].Uses.Count = count(1) }, "the count is 1, but the list has 0" + stale},
		{pair, func(f []*ast.FirstSet) { f[0].Transitive.Span = here }, "transitive is n, but the file lists transitive threads; the list counts → write transitive y"},
		{pair, qualify("NS_b"), ""},
		{pair, qualify("other"), wrongNamespace},
		{pair + "; c: x", qualify("other"), wrongNamespace},
		{pair + "; !b: x", qualify("other"), wrongNamespace},
		{pair + "; b: x", qualify("other"), "two threads are named b (the other is here)"},
		{pair, func(f []*ast.FirstSet) { qualify("other")(f); f[1].Damaged = true }, ""},
		{"!m: x; !m: x", nil, "two monolithic grammars are named m (the other is here)"},
		{"a: > numbr; number: x", nil, "thread numbr is called, but is not linked → did you mean number?"},
		{"a: > lost; b: x", func(f []*ast.FirstSet) { f[1].Damaged = true }, "thread lost is called, but is not linked → add its first-set file to the control file"},
	} {
		files := linktest.Files(strings.Split(c.files, "; ")...)
		if c.edit != nil {
			c.edit(files)
		}
		if _, diags := link.Link(linktest.Alphabet("x"), files); said(diags) != c.want {
			t.Errorf("case %d:\n got %s\nwant %s", i, said(diags), c.want)
		}
	}
}

func TestOnlySoManyNamesAreSuggested(t *testing.T) {
	var lines []string
	for i := range diag.MaxSuggestions + 5 {
		lines = append(lines, fmt.Sprint("g", i, ": numbr"))
	}
	_, diags := link.Link(linktest.Alphabet("number"), linktest.Files(lines...))
	if got := strings.Count(said(diags), "did you mean"); got != diag.MaxSuggestions {
		t.Errorf("there are %d suggestions", got)
	}
}
