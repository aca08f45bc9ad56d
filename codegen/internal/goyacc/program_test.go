package goyacc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft-lr/weft/codegen/internal/goyacc"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// A programCase is a grammar without its prologue, and Go that prints something of its parser.
// That Go, and the actions, can use what testdata/case.go.txt declares.
type programCase struct {
	name, grammar, run, want string
	fastAppend               bool
}

const (
	plainUnion = "%union { s string; n int }\n"
	nesting    = "%%\ns: 'a' | '(' s ')' | '[' error ']'"
	manyErrors = "%%\ns: | s 'a' ';' | s error ';'"
	vitess     = `%struct { s string; n int }
%union {
	list  []int
	named fmt.Stringer
	word  word
}
%type <list> list
%type <word> word
%type <named> named
%%
s: list { show($1) } | named { show($1) } | list '?' { show($<word>1 == "") }
list: { $$ = nil } | list 'a' { $$ = append($$, $<n>2) } | list 'b' { $$ = append($1, 0) } | list 'c' { if false { $$ = $1 } }
named: word {}
word: 'w' { $$ = "tea" }
%%
type word string

func (w word) String() string { return "<" + string(w) + ">" }
`
)

// These are what goyacc cannot be the judge of: it hangs, lacks the feature, or allocates.
func programCases() []programCase {
	return []programCase{
		{
			name:    "a recovery that ends late",
			grammar: plainUnion + "%%\ns: | s 'a' | s error { if count++; count == 10000 { return 7 }; Errflag = 0 }",
			run:     `show(parse("aba"), len(messages))`, want: "7 10000",
		}, {
			name:    "an endless recovery is waited for once",
			grammar: plainUnion + "%%\ns: | s 'a' { count++ } | s error { Errflag = 0 }",
			run:     `show(parse("aba"), count, len(messages)); show(parse("abababa"), count, len(messages))`, want: "0 2 10001; 0 6 10001",
		}, {
			name:    "an endless recovery at the end",
			grammar: plainUnion + "%%\ns: t 'z'; t: | t error { Errflag = 0; yyrcvr.char = -1 }",
			run:     `show(parse(""))`, want: "1",
		}, {
			name:    "recoveries that unwind the stack have no limit",
			grammar: plainUnion + "%%\ns: 'a' | '(' s ')' | '(' s error { Errflag = 0 }",
			run:     `show(parse(strings.Repeat("(", 15000)+"a"), len(messages))`, want: "0 15000",
		}, {
			name:    "a depth",
			grammar: "%define parse.max-depth 40\n" + plainUnion + nesting,
			run: `show(parse(nest(38, "a"))); show(parse(nest(39, "a")), messages); show(parse(nest(39, "[]")), messages)` +
				`; show(parse(nest(37, "[]")))`,
			want: "0; 1 [syntax error: nested too deeply]; 1 [syntax error syntax error: nested too deeply]; 0",
		}, {
			name:    "a small depth and a pointer",
			grammar: "%define parse.max-depth 4\n" + plainUnion + nesting + " { _ = &$<n>1 }",
			run:     `show(parse("((a))"), parse("(((a)))"))`, want: "0 1",
		}, {
			name:    "the first error",
			grammar: "%define parse.max-errors 1\n" + plainUnion + manyErrors + " { count++ }",
			run:     `show(parse("a;b;a;a;b;"), count, messages)`, want: "1 0 [syntax error]",
		}, {
			name:    "the second error",
			grammar: "%define parse.max-errors 2\n" + plainUnion + manyErrors,
			run:     `show(parse("b;a;a;"), parse("b;a;a;b;a;a;b;"), len(messages))`, want: "0 1 2",
		}, {
			name:    "a reused parser with a pointer",
			grammar: plainUnion + "%%\ns: 'a' { count += size(&$<s>1) }\n%%\nfunc size(s *string) int { return len(*s) }",
			run:     `show(allocations("a"))`, want: "0",
		}, {
			name: "selectors that make no pointer, however deep the stack",
			grammar: "%union { s string; n int; list list; at place; any fmt.Stringer }\n%%\n" +
				"s: 'a' { if false { show($<any>1.String(), $<list>1[1:]) } } | '(' s ')' { count += $<at>1.line + $<at>$.Line() }\n%%\n" +
				"type list []int\ntype place struct{ line int }\nfunc (p place) Line() int { return p.line }",
			run: `show(allocations(nest(100, "a")))`, want: "0",
		}, {
			name:    "the stack of a parser that keeps whole values",
			grammar: plainUnion + "%%\ns: 'a' 'b' { show(yyrcvr.stack[2].n) }",
			run:     `parse("ab")`, want: "98",
		}, {
			name: "tokens that hide Go's names",
			grammar: "%define parse.error verbose\n%union { s string; n int; at place }\n" +
				"%token bool byte true nil uint8 uint16 int8 int32 uint32 new copy any panic rune $odd\n%%\n" +
				"s: 'a' { $<at>1.move(); break } | bool byte true nil uint8 uint16 int8 int32 uint32 new copy any panic rune $odd\n%%\n" +
				"type place int\nfunc (*place) move() {}",
			run: `show(parse("a"), parse("b"), messages)`, want: "0 1 [syntax error: unexpected $unk, expecting bool or 'a']",
		}, {
			name: "Vitess's dialect", grammar: vitess,
			run:  `parse("aba"); parse("w"); parse("a?"); parse("acb"); show((&yySymType{union: word("x")}).namedUnion())`,
			want: "[97 0 97]; <tea>; true; [0]; <x>",
		}, {
			name: "Vitess's dialect with -f", grammar: vitess, fastAppend: true,
			run:  `parse("aba"); parse("acb"); parse(""); quiet = 1; n := allocations(strings.Repeat("a", 1000)); quiet = 0; show(n < 20)`,
			want: "[97 0 97]; [0]; []; true",
		},
	}
}

func TestPrograms(t *testing.T) {
	t.Parallel()
	cases, helpers := programCases(), testenv.ReadFile(t, "testdata", "case.go.txt")
	files := map[string]string{}
	var imports, calls string
	var names []string
	for i, c := range cases {
		name := fmt.Sprint("case", i)
		text := "%{\npackage p\nimport \"fmt\"\nvar _ fmt.Stringer\n%}\n" + c.grammar
		code, diags := goyacc.Generate(grammartest.Build(t, text), goyacc.Options{Prefix: "yy", NoLines: true, FastAppend: c.fastAppend, TablesOnly: i%2 == 1})
		if diags.HasErrors() {
			t.Fatalf("%s: %v", c.name, diags.Err())
		}
		testenv.CheckFormatted(t, code)
		files[name+"/y.go"], files[name+"/case.go"] = string(code), strings.Replace(helpers, "/*run*/", c.run, 1)
		imports += fmt.Sprintf("import %s \"generated/%[1]s\"\n", name)
		calls += fmt.Sprintf("println(%s.Run() + \"==\")\n", name)
		names = append(names, c.name)
	}
	files["main.go"] = "package main\n" + imports + "func main() {\n" + calls + "}\n"
	for i, got := range programtest.Run(t, "1.9", files, names) {
		if got != cases[i].want {
			t.Errorf("%s: got %q, want %q", cases[i].name, got, cases[i].want)
		}
	}
}
