package alphabet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/syntaxtest"
	"github.com/weft-lr/weft/parser/internal/alphabet"
	"github.com/weft-lr/weft/parser/internal/syntax"
)

func ExampleParse() {
	parsed, _ := alphabet.Parse(diag.NewFile("alphabet.fsc", "T-alphabet T_word '+' end-T-alphabet"))
	for number, name := range parsed.Terminals {
		fmt.Println(number, name.Text, name.Span)
	}
	// Output:
	// 0 T_word alphabet.fsc:1:12
	// 1 '+' alphabet.fsc:1:19
}

func list(names string) string { return "T-alphabet " + names + " end-T-alphabet" }

var cases = []struct{ text, want string }{
	{list(""), ""},
	{"/* c */ t-ALPHABET a/**/b // c\nEND-t-alphabet\n// d", "[a][b]"},
	{list(`a.b c-d é T-alphabet transitive '\'' '\\' ' ' 'é' "->" "\""`), `[a.b][c-d][é][T-alphabet][transitive]['\'']['\\'][' ']['é']["->"]["\""]`},

	{"", "«» unexpected end of file; expected T-alphabet"},
	{"T_alphabet a", "«T_alphabet» unexpected T_alphabet; expected T-alphabet (did you mean T-alphabet?)"},
	{"T-alphabet a", "«» unexpected end of file; expected a terminal or end-T-alphabet"},
	{"T-alphabet a end-alphabet", "«end-alphabet» unexpected end-alphabet; expected a terminal or end-T-alphabet (did you mean end-T-alphabet?)"},
	{list("a") + " b", "«b» unexpected 'b'; expected nothing after end-T-alphabet"},
	{list("+ a 9b 'c\n"), "«+» unexpected '+'; expected a terminal or end-T-alphabet; «9b» unexpected 9b; expected a terminal or end-T-alphabet; «'c» this ' is never closed"},
	{list("'\xe9'"), "«'\xe9'» this is not UTF-8 text; save the file as UTF-8"},
	{"T-alphabet /* a", "«/* a» this comment is never closed"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		parsed, diags := alphabet.Parse(diag.NewFile("f", c.text))
		got := syntaxtest.Summary(diags)
		if diags == nil {
			for _, name := range parsed.Terminals {
				got += "[" + name.Text + "]"
			}
		}
		if got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestLimit(t *testing.T) {
	text := list(strings.Repeat("a ", alphabet.MaxTerminals))
	if parsed, diags := alphabet.Parse(diag.NewFile("f", text)); diags != nil || len(parsed.Terminals) != alphabet.MaxTerminals {
		t.Errorf("at the limit: %v", diags)
	}
	if _, diags := alphabet.Parse(diag.NewFile("f", text+" a")); len(diags) != 1 || diags[0].Code != "too-large" {
		t.Errorf("past the limit: %v", diags)
	}
}

// A file of rubbish is not scanned to its end, where it would be called too large.
func TestScanningStopsAfterTooManyErrors(t *testing.T) {
	_, diags := alphabet.Parse(diag.NewFile("f", list(strings.Repeat("? ", alphabet.MaxTerminals+3))))
	if len(diags) < syntax.MaxErrors || diags[0].Code != "syntax-error" {
		t.Errorf("there are %d errors, the first %v", len(diags), diags[0])
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	f.Add(list(strings.Repeat("? ", 1000)))
	f.Fuzz(func(t *testing.T, text string) {
		parsed, diags := alphabet.Parse(diag.NewFile("f", text))
		syntaxtest.Check(t, parsed != nil && diags == nil, diags, syntax.MaxErrors)
	})
}
