package lexer_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/lexer"
)

const benchSpecs = "../internal/driver/bench/lexdata"

// sameLines fails at the first line in which two lists differ.
func sameLines(t *testing.T, title string, got, want []string) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("%s, entry %d: got %q, want %q", title, i, got[i:min(i+3, len(got))], want[i:min(i+3, len(want))])
		}
	}
}

func TestTerminatorAgreesWithGoScanner(t *testing.T) {
	l := compile(t, `%terminator ';' IDENT INT FLOAT CHAR STRING BREAK CONTINUE FALLTHROUGH RETURN "++" "--" ')' ']' '}'`+"\n"+
		strings.ReplaceAll(testenv.ReadFile(t, benchSpecs, "go.l"), "COMMENT", "skip"))
	root := strings.TrimSpace(testenv.Run(t, ".", "go", "env", "GOROOT"))
	paths, err := filepath.Glob(filepath.Join(root, "src/go/[ps]*/*.go"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no Go source: ", err)
	}
	for _, path := range paths {
		src := []byte(strings.TrimSuffix(testenv.ReadFile(t, path), "\n"))
		var got, want []string
		for lexeme := range l.Scan(src, lexer.Table) {
			got = append(got, fmt.Sprint(lexeme.Start, kindName(l, lexeme, "!", "!") == "';'"))
		}
		var s scanner.Scanner
		file := token.NewFileSet().AddFile(path, -1, len(src))
		s.Init(file, src, nil, 0)
		for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
			want = append(want, fmt.Sprint(file.Offset(pos), kind == token.SEMICOLON))
		}
		sameLines(t, path, got, want)
	}
}

// listLayout prints some modules of Python's library, each as its path and the line and kind of its tokens.
const listLayout = `
import importlib, token, tokenize
for name in "argparse tokenize textwrap shlex configparser".split():
    path = importlib.import_module(name).__file__
    print("file", path)
    for t in tokenize.tokenize(open(path, "rb").readline):
        if t.type in (token.NEWLINE, token.INDENT, token.DEDENT):
            print(t.start[0], token.tok_name[t.type])
`

func TestLayoutAgreesWithPython(t *testing.T) {
	l := compile(t, testenv.ReadFile(t, benchSpecs, "python.l"))
	files := strings.Split(testenv.Run(t, ".", testenv.Program(t, "python3"), "-c", listLayout), "file ")[1:]
	if len(files) != 5 {
		t.Fatalf("Python listed %d files", len(files))
	}
	for _, listing := range files {
		lines := strings.Split(strings.TrimSpace(listing), "\n")
		want, clean := lines[1:], testenv.ReadFile(t, lines[0])
		for _, src := range []string{clean, lexer.ByteOrderMark + strings.ReplaceAll(clean, "\n", "\r\n")} {
			var got []string
			line, counted := 1, 0
			for lexeme := range l.Scan([]byte(src), lexer.Table) {
				line, counted = line+strings.Count(src[counted:lexeme.Start], "\n"), lexeme.Start
				if name := kindName(l, lexeme, "!", "!"); slices.Contains([]string{"NEWLINE", "INDENT", "DEDENT", "!"}, name) {
					got = append(got, fmt.Sprint(line, " ", name))
				}
			}
			sameLines(t, lines[0], got, want)
		}
	}
}

func TestDeepIndentation(t *testing.T) {
	const levels = 2000
	var src strings.Builder
	for i := range levels + 1 {
		src.WriteString(strings.Repeat(" ", i) + "a\n")
	}
	l, counts := compile(t, blocks), map[string]int{}
	for lexeme := range l.Scan([]byte(src.String()+"b"), lexer.Table) {
		counts[kindName(l, lexeme, "!", "!")]++
	}
	if got, want := fmt.Sprint(counts), "map[DE:2000 IN:2000 N:2002 NL:2002]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// listIdentifiers prints a digit for each code point: 0 if this Python does not know it, and else 1, plus 1 for XID_Continue and 1 for XID_Start.
const listIdentifiers = `
import unicodedata
print("".join("0" if unicodedata.category(c) in ("Cn", "Cs") else str(1 + ("a" + c).isidentifier() + (c != "_" and c.isidentifier())) for c in map(chr, range(0x32000))))
`

func TestIdentifierClassesAgreeWithPython(t *testing.T) {
	l := compile(t, "%%\n\\p{XID_Start} START\n\\p{XID_Continue} CONTINUE\n(?s:.) OTHER")
	classes := strings.TrimSpace(testenv.Run(t, ".", testenv.Program(t, "python3"), "-c", listIdentifiers))
	var input []byte
	var want []int
	for c, digit := range []byte(classes) {
		// Unicode 15.1 let these four continue an identifier.
		if digit != '0' && !unicode.Is(unicode.Cn, rune(c)) && !strings.ContainsRune("\u200c\u200d\u30fb\uff65", rune(c)) {
			input, want = append(input, string(rune(c))...), append(want, int('3'-digit))
		}
	}
	if len(want) < 100_000 {
		t.Fatalf("Python knows %d characters", len(want))
	}
	for lexeme := range l.Scan(input, lexer.Table) {
		if lexeme.Kind != want[0] {
			t.Errorf("%+q is %s", input[lexeme.Start:lexeme.End], l.Tokens[lexeme.Kind].Name)
		}
		want = want[1:]
	}
}
