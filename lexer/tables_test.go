package lexer_test

import (
	"fmt"
	"math/rand/v2"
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

// sentence scans as a parser would that takes the first reading which follows its last token. It stops where none does.
func sentence(tables *rt.ScanTables, input []byte) (tokens []rt.Lexeme, pauses int) {
	var s rt.Scanner
	s.Init(tables)
	s.Reset(input)
	follows := func(kind int32) bool {
		return len(tokens) == 0 || lexertest.After(tokens[len(tokens)-1].Kind, kind) != rt.Never
	}
	for next := make([]rt.Lexeme, 1); s.Fill(next) > 0 && next[0].Kind != rt.End; {
		if next[0].Kind == lexertest.Pause {
			readings := s.Readings(nil, follows)
			r := readings[max(0, slices.IndexFunc(readings, func(r rt.Reading) bool { return follows(r.Kind) }))]
			s.Take(r)
			if next[0] = r.Lexeme; r.Kind != lexertest.Invalid {
				pauses++
			}
		}
		if next[0].Kind == lexertest.Invalid || !follows(next[0].Kind) {
			break
		}
		tokens = append(tokens, next[0])
	}
	return tokens, pauses
}

func TestVerdictsOnlySavePauses(t *testing.T) {
	asked, saved := 0, 0
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 6))
		s := lexertest.Language(r)
		if seed%3 > 0 {
			s = lexertest.Random(r)
		}
		if r.IntN(3) == 0 {
			s.AddLines(r)
		}
		s.AddPauses(r)
		l, kinds := compileSoft(t, s.String(), s.Soft...)
		asking := l.Tables(kinds)
		kinds.After = lexertest.After
		knowing := l.Tables(kinds)
		for range 200 {
			input := s.Input(r, 8)
			want, pauses := sentence(asking, input)
			got, fewer := sentence(knowing, input)
			if asked, saved = asked+pauses, saved+pauses-fewer; !slices.Equal(got, want) {
				t.Fatalf("seed %d, soft %v, input %q:\n%s\n got %v\nwant %v", seed, s.Soft, input, s, got, want)
			}
		}
	}
	if saved < asked/20 {
		t.Errorf("only %d of %d pauses are saved", saved, asked)
	}
}
