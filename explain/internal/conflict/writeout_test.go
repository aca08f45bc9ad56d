package conflict_test

import (
	"strings"
	"testing"

	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

const calculator = `%{
package main

import "fmt"
%}
%union {
	n  int
	op func(a, b int) int
}
%token <n> NUM
%type <n> sum scale
%type <op> sign
%left '+'
%left '*'
%%
line: sum { fmt.Print($1, " ") } ;
sum: NUM
	| sum sign sum { $$ = $2($1, $3) } // the sign has the precedence
	| '(' scale NUM ':' ')' { $$ = $2 * $3 }
	| '(' NUM NUM ')' { $$ = $2 - $3 }
	;
sign: '+' { $$ = func(a, b int) int { return a + b } }
	| '*' NUM '*' { k := $2; $$ = func(a, b int) int { return a * k * b } }
	;
scale: NUM | '#' { $$ = 10 } ;
%%
type lexer struct{ text string }

func (l *lexer) Lex(value *yySymType) (token int) {
	if l.text != "" {
		token, l.text = int(l.text[0]), l.text[1:]
	}
	if '0' <= token && token <= '9' {
		value.n = token - '0'
		return NUM
	}
	return token
}

func (l *lexer) Error(message string) { fmt.Print(message, " ") }

func main() {
	for _, text := range []string{"1+2*5*3", "2*5*3+1", "(32:)", "(#2:)", "(32)"} {
		yyParse(&lexer{text})
	}
}
`

// goyacc itself takes the rules that are written out, and their actions compute what the author meant.
func TestWritingOutMovesActions(t *testing.T) {
	text := calculator
	for range 2 {
		an := conflict.Analyze(grammartest.Build(t, text), 1)
		text = an.Source.File.Apply(an.Groups[0].Fixes[0].Edits())
	}
	if left := conflict.Analyze(grammartest.Build(t, text), 1).Conflicts; len(left) > 0 {
		t.Fatalf("%d conflicts are left in\n%s", len(left), text)
	}
	dir := testenv.WriteFiles(t, map[string]string{"go.mod": "module calculator\n\ngo 1.26\n", "sum.y": text})
	testenv.Run(t, dir, testenv.Goyacc(t), "sum.y")
	if got, want := testenv.Run(t, dir, testenv.Program(t, "go"), "run", "."), "31 31 6 20 1 "; got != want {
		t.Errorf("got %q, want %q, from\n%s", got, want, text)
	}
}

func TestWritingOutIsByHandWhereActionsCannotMove(t *testing.T) {
	text := strings.Replace(calculator, "k := $2;", "k := $<n>0;", 1)
	fixes := conflict.Analyze(grammartest.Build(t, text), 1).Groups[0].Fixes
	if len(fixes) != 1 || fixes[0].Edits() != nil || fixes[0].Title() != "Write sum: sum '+' sum, sum: sum '*' NUM '*' sum" {
		t.Errorf("the fixes are %+v", fixes)
	}
}
