package goyacc_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/codegen/internal/goyacc"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const valuesHead = `%{
package main
%}
%union {
	a, b, c, p int
	cell    cell
	box     box
	row     [2]int
	list    []int
}
%token <a> X Y
%type <box> item
%%
all: item { note(0, $1.n, $1.row[0]) } | all item { note(0, $2.n, $2.row[0], $<b>2) }
`

const boxSource = `package main

type box struct {
	n   int
	row [2]int
}

func (b *box) add(n int) *box { b.n += n; return b }

var held *box
var window []int
`

// TestYaccValuesAsGoyaccs tries the ways in which an action might notice that only live fields are copied.
func TestYaccValuesAsGoyaccs(t *testing.T) {
	t.Parallel()
	c := newComparison(t)
	c.files["box.go"] = boxSource
	const base = "item: X { $$ = box{n: $1} }\n"
	for _, rule := range []string{
		`item Y { $1.add($2) }`,
		`item Y { $$.add($2); note(1, $1.n) }`,
		`item Y { $$ = *$1.add($2).add($$.n) }`,
		`item Y { $$.row[0], $1.n = $1.n, 0; note(1, len($1.row[1:])) }`,
		`Y { $<list>$ = []int{$1, 2} } Y { $$ = box{n: $<list>2[1:][0]}; kept = &$<list>2[0] }`,
		`item { $1.n++; $<b>1 = 5 } Y`,
		`Y Y { $$ = box{n: $<b>0}; $<b>0++ }`,
		`Y error { $$ = box{n: $<a>2 + $<box>2.n} }`,
		`Y Y { yyrcvr.lval.b = 9; $$ = box{n: $<b>2} }`,
		`item { held = $1.add(1) } Y { held.n *= 2; $$ = $1 }`,
		`item { window = $1.row[:] } Y { window[0] = $3; $$ = $1 }`,
		`item { kept = &$1.n } Y { *kept += $3; $$ = $1 }`,
		`item Y { window = $<row>$[:]; window[0] = $2; note(1, $<row>$[0], $<row>1[0]) }`,
		`item Y { held = &$$; held.n = $2; note(1, $1.n) }`,
		`Y { later = func() int { defer ignore(); return $<a>1 } } Y { note(1, later()); $$ = box{} }`,
		`Y Y { $$ = box{}; $<box.n>$ = $2 }`,
	} {
		text := valuesHead + base + " | " + rule + "\n"
		c.add(t, text, 42, 6, true)
	}
	c.check(t)
}

func ExampleGenerate() {
	automaton, _ := grammartest.Compile("sum.y", `%{
package sum
%}
%union { n int }
%token <n> NUMBER
%type <n> sum
%%
sum: NUMBER | sum '+' NUMBER { $$ = $1 + $3 }`)
	code, diags := goyacc.Generate(automaton, goyacc.Options{Path: "sum.go", Prefix: "sum"})
	for line := range strings.Lines(string(code)) {
		if strings.HasPrefix(line, "func sumParse") || strings.HasPrefix(line, "const NUMBER") {
			declaration, _, _ := strings.Cut(strings.TrimSpace(line), " {")
			fmt.Println(declaration)
		}
	}
	fmt.Println(len(diags), "diagnostics")
	// Output:
	// func sumParse(lexer sumLexer) int
	// const NUMBER = 57346
	// 0 diagnostics
}

// FuzzYacc checks that any grammar gives either errors with positions, or tidy Go whose lines are in real files.
func FuzzYacc(f *testing.F) {
	f.Add(valuesHead + "item: X { $$.add($1) } | Y { for { break }; a: goto a } X\n%%\n// f is.\nfunc f() {}; var b int")
	f.Add("%{ package p; import \"fmt\" // c\n%}%union{ /* d */ a, b int; T }\n%error 'a' 'a': \"m\"\n%%\ns: 'a' = $<a>$ = $<b>0;")
	f.Add("%token A 0 B 300\n%%\ns[t]: B[b] { switch $b { case 1: $t = `\n` } } | error {}")
	f.Add("%%\ns: 'a' { f(1%$0A) } | 'b' { switch { case$1: } }")
	f.Add("%%\ns: = $<0>0;")
	f.Fuzz(func(t *testing.T, text string) {
		a, diags := grammartest.Compile("g.y", text)
		if diags.HasErrors() || weave.CheckCycles(a) != nil {
			return
		}
		code, diags := goyacc.Generate(a, goyacc.Options{Path: "g.go", Prefix: "yy"})
		for _, d := range diags {
			if !d.Span.IsValid() {
				t.Errorf("no position: %v", d)
			}
		}
		if diags.HasErrors() || strings.Contains(text, "line ") {
			return
		}
		testenv.CheckFormatted(t, code)
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("g.go", -1, len(code))
		s.Init(file, code, nil, 0)
		for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
			at := file.Position(pos)
			if at.Filename != "g.y" && (at.Filename != "g.go" || at.Line != file.PositionFor(pos, false).Line) {
				t.Fatalf("line %d is given as %s", file.PositionFor(pos, false).Line, at)
			}
		}
	})
}
