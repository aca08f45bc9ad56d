package pipeline

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// These targets take text through whole pipelines. Each parser also has a faster one of its own.

const (
	yaccSeed = `%{
package p

import "fmt" // for the action
%}
%union { n int; s []string /* words */ }
%token <n> NUM 300 "number"
%token <s> WORD
%type <n> e
%left '+'
%right UP
%%
top: e { fmt.Println($1) } | error ';' { Errflag = 0 } | WORD { $<n>$ = len($1) } e { return $<n>2 }
e: NUM | e '+' e {
	// a comment
	switch $$ = $1 + $3; { case $$ > 9: goto done }
done:
	_ = ` + "`raw\n$1`" + `
} | '-' e %prec UP { $$ = -$2 } | %empty {}
%%
func f() {}
`
	callerSeed = `%{
package p
import "strconv"
%}
%import list
%token NUM
%type <int> top
%parse-param {sum *int}
%%
top: NUM { n, err := strconv.Atoi($1.Text); if err != nil { return @1.Errorf("%v", err) }; $$ = n }
| list { $$ = len($list) } | error %any { *sum++ }
`
	threadSeed = "%thread list\n%token NUM\n%type <[]string> items list\n%%\nlist: '[' items ']' { $$ = $2 }\nitems: %empty | items NUM { $$ = append($1, $2.Text) }\n"
	specSeed   = "digit [0-9]\n%x NOTE\n%%\n{digit}+ NUM\n\"[\" '['\n\"]\" ']'\n^#/[a-zé]+ skip push(NOTE)\n<NOTE>.*\\n skip pop\n(?i:if|in)|[ \\t]+ skip\n"
)

// checkGo holds a pipeline to its promise: gofmt-clean Go, or errors that can be shown and that blame the input.
// Input that is known to be sound must give Go.
func checkGo(t *testing.T, r *Result, isSound bool) {
	t.Helper()
	if err := r.Diagnostics.WriteText(io.Discard); err != nil {
		t.Fatal(err)
	}
	if !r.Diagnostics.HasErrors() {
		testenv.CheckFormatted(t, r.Outputs[0].Data)
	}
	for _, d := range r.Diagnostics {
		if d.Severity == diag.Error && (isSound || d.Code == "go-syntax" && !d.Span.IsValid()) {
			t.Fatal(d)
		}
	}
}

func FuzzYacc(f *testing.F) {
	f.Add(yaccSeed, false)
	f.Add(yaccSeed, true)
	f.Fuzz(func(t *testing.T, grammar string, noLines bool) {
		dir := testenv.WriteFiles(t, map[string]string{"g.y": grammar})
		options := YaccOptions{Output: filepath.Join(dir, "y.go"), Report: filepath.Join(dir, "y.output"), Prefix: "yy", NoLines: noLines}
		checkGo(t, Yacc(filepath.Join(dir, "g.y"), options), grammar == yaccSeed)
	})
}

func FuzzBuild(f *testing.F) {
	f.Add(callerSeed, threadSeed)
	f.Fuzz(func(t *testing.T, caller, thread string) {
		dir := testenv.WriteFiles(t, map[string]string{"top.y": caller, "list.y": thread, "tokens.l": specSeed})
		checkGo(t, Build([]string{dir}, BuildOptions{}), caller == callerSeed && thread == threadSeed)
		Trace([]string{dir}, TraceOptions{Words: strings.Fields("[ NUM ] ]")})
		if analysis, _ := Explain([]string{dir}, ExplainOptions{}); analysis != nil && analysis.WriteText(io.Discard, explain.View{}) != nil {
			t.Error("the analysis cannot be written")
		}
	})
}

func FuzzLex(f *testing.F) {
	seeds := []string{specSeed, "%option bytes case-insensitive\n%%\nif IF\n[a-z\\x80-\\xff]+ NAME\n\"->\" \"->\"\n\\\"([^\"\\\\]|\\\\.)*\\\" TEXT\n"}
	for _, example := range []string{"golang", "python"} { // they have %terminator, %layout and the rest
		seeds = append(seeds, testenv.ReadFile(f, testenv.Root(f), "examples", example, "tokens.l"))
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		dir := testenv.WriteFiles(t, map[string]string{"tokens.l": spec})
		checkGo(t, &Lex(filepath.Join(dir, "tokens.l"), LexOptions{Go: codegen.LexerOptions{Package: "p"}}).Result, slices.Contains(seeds, spec))
	})
}

// FuzzExplain takes grammars and reports.
func FuzzExplain(f *testing.F) {
	for _, grammar := range []string{
		"%left '+'\n%%\ne: e '+' e | e e | 'x' | error",
		"%%\ns: 'a' p 'c' | 'a' q 'd' | 'b' p 'd' | 'b' q 'c' | n s 'z'; p: 'e'; q: 'e'; n: | n",
	} {
		f.Add(grammar)
		f.Add(string(codegen.Report(grammartest.Build(f, grammar))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		dir := testenv.WriteFiles(t, map[string]string{"input": text})
		analysis, r := Explain([]string{filepath.Join(dir, "input")}, ExplainOptions{HTML: filepath.Join(dir, "page.html")})
		if (analysis == nil) != r.Diagnostics.HasErrors() {
			t.Fatalf("the analysis is %v, with %v", analysis, r.Diagnostics)
		}
		view := explain.View{All: true, States: true, Settled: true}
		if analysis != nil && (analysis.WriteText(io.Discard, view) != nil || analysis.WriteJSON(io.Discard, view) != nil) {
			t.Error("the analysis cannot be written")
		}
	})
}

// FuzzTrees takes a language with nodes, and a text in it.
func FuzzTrees(f *testing.F) {
	const nodes = `%token NAME NUM
%soft "let"
%label expr "an expression"
%left '+'
%inline op
%%
file: line*[lines] -> File
line: "let" NAME[name] ('=' expr[value])? ';' -> Let | %longest(call | pair(NAME, NUM)) ';' | expr[value] '!' -> Shout
call: NAME[f] '(' sep(expr, ',')[args] ')' -> Call
pair(a, b): a[key] ':' b+[values] -> Pair
expr: expr[left] op[op] expr[right] %prec '+' -> Sum | NUM -> Number | '(' expr ')'
op: '+'
`
	const tokens = "%terminator ';' NAME NUM ')'\n%%\n[a-z]+ NAME\n[0-9]+ NUM\n#.* skip COMMENT\n[ \\n]+ skip\n"
	const plain = "%token NAME NUM\n%%\nfile: (NAME '(' NUM* ')' ';')*\n"
	f.Add(nodes, tokens, "let a = (1+2 # c\nf(1 2)\nk: 3 4")
	f.Add(plain, tokens, "f(1 2)\ng(")
	f.Fuzz(func(t *testing.T, grammar, spec, text string) {
		dir := testenv.WriteFiles(t, map[string]string{"g.y": grammar, "t.l": spec})
		checkGo(t, Build([]string{dir}, BuildOptions{}), spec == tokens && (grammar == nodes || grammar == plain))
		checkGo(t, Build([]string{dir}, BuildOptions{Tree: true}), spec == tokens && grammar == plain)
		parser := NewParser([]string{dir}, ParseOptions{})
		if parser.Diagnostics.HasErrors() {
			return
		}
		parsed := parser.Parse(diag.NewFile("text", text))
		var out bytes.Buffer
		err := errors.Join(parsed.WriteOutline(io.Discard), parsed.Errors.WriteText(io.Discard), parsed.WriteJSON(&out))
		if err != nil || !json.Valid(out.Bytes()) {
			t.Errorf("got %v, and %s", err, &out)
		}
	})
}

// FuzzCases holds that an archive passes once it has been updated.
func FuzzCases(f *testing.F) {
	f.Add(wordsCases + "-- bad --\na ?\n")
	f.Add("\uFEFF-- a --\r\na\r\n-- a.errors --\r\n")
	f.Add("-- a --\na\r\n-- no newline --\n-- b --\r\nb\n-- c --")
	f.Fuzz(func(t *testing.T, archive string) {
		if err := testCases(t, archive, false).Diagnostics.WriteText(io.Discard); err != nil {
			t.Error(err)
		}
		updated := testCases(t, archive, true)
		if updated.Diagnostics.HasErrors() || updated.Outputs == nil {
			return
		}
		if r := testCases(t, string(updated.Outputs[0].Data), false); r.Diagnostics != nil || r.Cases != updated.Cases {
			t.Errorf("after the update there are %d cases of %d, and %v", r.Cases, updated.Cases, r.Diagnostics)
		}
	})
}
