package diag

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func Example() {
	file := NewFile("sum.y", "%token NUMBER\nsum: NUMBRE\n")
	var diags List
	diags.Errorf(file.Span(19, 25), "undefined-symbol", "NUMBRE is not defined").
		Notef(file.Span(7, 13), "tokens are declared here").
		Suggest("NUMBRE", []string{"sum", "NUMBER"})
	_ = diags.WriteText(os.Stdout)
	// Output:
	// sum.y:2:6: error: NUMBRE is not defined [undefined-symbol]
	//     sum: NUMBRE
	//          ^^^^^^
	// sum.y:1:8: note: tokens are declared here
	//     %token NUMBER
	//            ^^^^^^
	//     fix: did you mean NUMBER?
}

func TestPosition(t *testing.T) {
	for _, text := range []string{"", "a", "a\n", "\n\né\nbc"} {
		file := NewFile("f", text)
		for offset := range len(text) + 1 {
			before := text[:offset]
			line, column := file.Position(offset)
			if line != 1+strings.Count(before, "\n") || column != offset-strings.LastIndex(before, "\n") {
				t.Errorf("%q: offset %d is at %d:%d", text, offset, line, column)
			}
		}
	}
}

func TestPositionInStoredText(t *testing.T) {
	for before, want := range map[string]string{
		"\uFEFF": "f:1:1", "\uFEFFab": "f:1:3", "\uFEFFa\nb": "f:2:2", "a\n\uFEFF": "f:2:4",
		"a\r": "f:2:1", "a\r\nb": "f:2:2", "\r\r\n\n\rb": "f:5:2",
	} {
		if got := NewFile("f", before+"x").Span(len(before), len(before)).String(); got != want {
			t.Errorf("after %q is %s, want %s", before, got, want)
		}
	}
	if got := NewFile("f", "\uFEFFa").Span(0, 0).String(); got != "f:1:1" {
		t.Errorf("the byte-order mark is at %s", got)
	}
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 3*excerptReach)
	for _, c := range []struct{ before, marked, after, want string }{
		{"a\n\té ", "ü", " b\nc", "\té ü b\n\t  ^\n"},
		{"", "a\nb", "", "a\n^\n"},
		{"a", "", "", "a\n ^\n"},
		{"\uFEFFa ", "b", "", "a b\n  ^\n"},
		{"", "\uFEFFa", "b", "ab\n^\n"},
		{"a\rb ", "c", "\rd", "b c\n  ^\n"},
		{"a\r\n", "b\r\n", "c", "b\n^\n"},
		{"a\r", "\n", "b", "a\n ^\n"},
		{"a\r", "b", "", "b\n^\n"},
		{"a", "\n", "b", "a\n ^\n"},
		{"日本 ", "語😀", "", "日本 語😀\n     ^^^^\n"},
		{"e\u0301\u200b ", "o\u0308", "", "e\u0301\u200b o\u0308\n  ^\n"},
		{"\u1112\u1161\u11ab", "a", "", "\u1112\u1161\u11aba\n  ^\n"},
		{"", "a\tb", "", "a\tb\n^\t^\n"},
		{"\x1b[2J", "a", "", "\ufffd[2Ja\n    ^\n"},
		{long, "a", long, "..." + long[:excerptReach] + "a" + long[:excerptReach-1] + "...\n" + strings.Repeat(" ", 3+excerptReach) + "^\n"},
	} {
		span := NewFile("f", c.before+c.marked+c.after).Span(len(c.before), len(c.before+c.marked))
		if got := strings.ReplaceAll("\n"+excerpt(span), "\n    ", "\n")[1:]; got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{"exrp": "expr", "EXPR": "expr", "expr": "exprs", "statment": "statement", "y": "", "other": ""} {
		if got, _ := Nearest(name, []string{"x", "expr", "exprs", "statement"}); got != want {
			t.Errorf("the nearest to %s is %q, want %q", name, got, want)
		}
	}
}

func TestSortAndLimit(t *testing.T) {
	a, b := NewFile("a", "123"), NewFile("b", "123")
	var diags List
	diags.Warnf(b.Span(2, 2), "x", "1")
	diags.Warnf(a.Span(0, 0), "x", "2")
	diags.Warnf(a.Span(1, 1), "x", "3")
	if diags.HasErrors() || diags.Err() != nil {
		t.Error("warnings count as errors")
	}
	diags.Errorf(b.Span(1, 1), "y", "4")
	diags = diags.Limit(2)
	diags.Sort()
	if got := fmt.Sprint(diags, diags[2].Notes[0].Message); got != "[b:1:2: error: 4 b:1:3: warning: 1 a:1:1: warning: 2]1 more of this kind are not shown" {
		t.Error(got)
	}
}

func TestWriteJSON(t *testing.T) {
	var diags List
	diags.Errorf(NewFile("f", "a\nbc").Span(2, 4), "code", "<m>").Notef(Span{}, "n").Fixf("x")
	for want, diags := range map[string]List{
		`[]`: nil,
		`[{"severity":"error","code":"code","span":{"file":"f","line":2,"column":1,"endLine":2,"endColumn":3},"message":"<m>","notes":[{"message":"n"}],"fix":"x"}]`: diags,
	} {
		var out strings.Builder
		err := diags.WriteJSON(&out)
		if got := strings.Join(strings.Fields(out.String()), ""); err != nil || got != want || !json.Valid([]byte(got)) {
			t.Errorf("got %s, %v", got, err)
		}
	}
}
