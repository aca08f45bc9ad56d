package lexer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/lexertest"
	"github.com/weft-lr/weft/lexer"
	"github.com/weft-lr/weft/lexer/spec"
	"github.com/weft-lr/weft/rt"
)

func compileSoft(t *testing.T, text string, soft ...string) (*lexer.Lexer, lexer.Kinds) {
	t.Helper()
	s, diags := spec.Parse(diag.NewFile("t.l", text))
	if s == nil {
		t.Fatalf("%v\n%s", diags.Err(), text)
	}
	kinds := lexer.Kinds{Invalid: lexertest.Invalid, Pause: lexertest.Pause}
	for i := range s.Tokens {
		s.Tokens[i].Soft = slices.Contains(soft, s.Tokens[i].Name)
		kinds.Tokens = append(kinds.Tokens, int32(lexertest.FirstKind+i))
	}
	l, diags := lexer.Build(s)
	if l == nil {
		t.Fatalf("%v\n%s", diags.Err(), text)
	}
	return l, kinds
}

func TestReadings(t *testing.T) {
	const text = `%x M
%%
let          LET
[a-z]+       NAME
">>"         SHIFT
">"          GT
"/"[^/]*"/"  REGEXP
"/"          DIVIDE
"<"[^>]*">"  TAG
"="+         RULER EQUALS call(f)
"="          ASSIGN
`
	l, kinds := compileSoft(t, text, "LET", "SHIFT", "REGEXP", "TAG")
	name := func(kind int32) string {
		if kind == lexertest.Invalid {
			return "invalid"
		}
		return l.Tokens[kind-lexertest.FirstKind].Name
	}
	for _, c := range []struct{ input, wanted, want string }{
		{"let", "LET", "LET? LET:3 NAME:3"},
		{"let", "", "LET? NAME:3"},
		{">>", "SHIFT", "SHIFT? SHIFT:2 GT:1"},
		{"/a/", "REGEXP", "REGEXP? REGEXP:3 DIVIDE:1"},
		{"/a/", "", "REGEXP? DIVIDE:1"},
		{"/a", "REGEXP", "REGEXP? DIVIDE:1"},
		{"<a>", "", "TAG? TAG:3"},
		{"<a", "TAG", "TAG? invalid:1"},
		{"==", "", "RULER:2 ASSIGN:1"},
	} {
		var s rt.Scanner
		s.Init(l.Tables(kinds))
		s.Reset([]byte(c.input))
		if batch := make([]rt.Lexeme, 4); s.Fill(batch) != 1 || batch[0] != (rt.Lexeme{Kind: lexertest.Pause}) {
			t.Fatalf("%q starts with %v", c.input, batch[0])
		}
		var got []string
		wants := func(kind int32) bool {
			got = append(got, name(kind)+"?")
			return name(kind) == c.wanted
		}
		for _, r := range s.Readings(nil, wants) {
			got = append(got, fmt.Sprintf("%s:%d", name(r.Kind), r.End))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%q with %q wanted: got %s, want %s", c.input, c.wanted, got, c.want)
		}
	}
}
