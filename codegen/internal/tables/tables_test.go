package tables_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/codegen/internal/tables"
	"github.com/weft-lr/weft/diag"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/parser/ast"
)

func ExampleJSON() {
	set, _ := link.Link(linktest.Alphabet("digit"), linktest.Files("number: digit"))
	_, rest, _ := strings.Cut(string(tables.JSON(set)), "],\n")
	fmt.Print(strings.TrimSuffix(rest, "}\n"))
	// Output:
	//   "threads": [
	//     {"id": 0, "name": "number", "namespace": "NS_number", "first": ["digit"]}
	//   ],
	//   "monolithic": [],
	//   "maps": {
	//     "digit": [1]
	//   }
}

// sets returns one with no threads, one with awkward names, and one with maps of several words.
func sets(t *testing.T) []*link.Set {
	odd := []string{`'\''`, `'\\'`, `'"'`, `"*/"`, `"??/"`, "'\u202e'", "'é'", "é", "a.b", "a-b", "ax2Eb", "'+'", `"+"`, "x2B", "type"}
	var lines []string
	for i, name := range []string{"threads", "pool", "map1", "Count", "é", "yacco2"} {
		lines = append(lines, name+": "+strings.Join(odd[2*i:2*i+3], " "))
	}
	alphabet, files := linktest.Random(1, 300, 70)
	return []*link.Set{
		linktest.Link(t, linktest.Alphabet("x"), linktest.Files("!main: x")),
		linktest.Link(t, linktest.Alphabet(odd...), linktest.Files(lines...)),
		linktest.Link(t, alphabet, files),
	}
}

// listing is what the generated programs must print: for each terminal, the threads whose first sets have it.
func listing(set *link.Set) string {
	var b strings.Builder
	for terminal := range set.Terminals {
		fmt.Fprint(&b, terminal, ":")
		for _, g := range set.Threads() {
			if g.First.Has(terminal) {
				fmt.Fprint(&b, " ", g.Name)
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

const goReader = `package %s

import (
	"fmt"
	"slices"
	"testing"
)

func Print() {
	var all, odd ThreadMap
	for t := range Thread(ThreadCount) {
		if all.Add(t); t%%2 == 1 {
			odd.Add(t)
		}
	}
	room := make([]Thread, 0, ThreadCount)
	for t := range Terminal(TerminalCount) {
		threads := t.AppendThreads(nil, &all)
		fmt.Print(int(t), ":")
		for _, thread := range threads {
			if t.Threads().Has(thread) {
				fmt.Print(" ", thread)
			}
		}
		fmt.Println()
		if !slices.Equal(t.AppendThreads(nil, &odd), slices.DeleteFunc(threads, func(t Thread) bool { return t%%2 == 0 })) {
			panic("the caller's map is ignored")
		}
		if testing.AllocsPerRun(1, func() { t.AppendThreads(room, &all) }) != 0 {
			panic("it allocates")
		}
	}
	fmt.Println(Terminal(TerminalCount-1), Terminal(-1).AppendThreads(nil, &all), all.Has(ThreadCount))
}
`

func TestGo(t *testing.T) {
	t.Parallel()
	files := map[string]string{"go.mod": "module m\n\ngo 1.22\n"}
	var imports, calls, want string
	for i, set := range sets(t) {
		pkg := fmt.Sprint("p", i)
		code, diags := tables.Go(set, pkg, ast.Name{})
		if diags != nil {
			t.Fatalf("set %d: %v", i, diags)
		}
		testenv.CheckFormatted(t, code)
		files[pkg+"/tables.go"], files[pkg+"/read.go"] = string(code), fmt.Sprintf(goReader, pkg)
		imports += fmt.Sprintf("import \"m/%s\"\n", pkg)
		calls += pkg + ".Print()\n"
		want += listing(set) + set.Terminals[len(set.Terminals)-1] + " [] false\n"
	}
	files["main.go"] = "package main\nimport \"fmt\"\n" + imports + "func main() {\n" + calls +
		"fmt.Println(p1.Terminal_ax2Eb, p1.Terminal_ax2Eb_, p1.Terminal_x2B, p1.Terminal_x2B_, p1.Thread_é)\n}\n"
	want += "ax2Eb a.b x2B '+' é\n"
	dir := testenv.WriteFiles(t, files)
	if diff := cmp.Diff(want, testenv.Run(t, dir, "go", "run", ".")); diff != "" {
		t.Error(diff)
	}
	testenv.Run(t, dir, "go", "vet", "./...")
}

func TestGoStoresEqualMapsOnce(t *testing.T) {
	code, _ := tables.Go(linktest.Link(t, linktest.Alphabet("a", "b", "c"), linktest.Files("x: a b c")), "p", ast.Name{})
	if n := strings.Count(string(code), "0x00000001"); n != 1 {
		t.Errorf("the map is there %d times", n)
	}
}

func TestGoNamesItsMapsAndTerminals(t *testing.T) {
	code, _ := tables.Go(linktest.Link(t, linktest.Alphabet("a", "b", `"if"`, `''`), linktest.Files("x: a b", `y: "if"`)), "p", ast.Name{})
	for _, want := range []string{"// 1: a and 1 more\n", "// 2: \"if\"\n", "Terminal_if", "Terminal_x27x27"} {
		if !strings.Contains(string(code), want) {
			t.Errorf("the code lacks %q", want)
		}
	}
}

func TestGoPreamble(t *testing.T) {
	for preamble, want := range map[string]string{
		"":                                "package p\n\n",
		"package q\nconst  x=1\n":         "package q\n\nconst x = 1\n\n",
		"import _ \"embed\"\n":            "package p\n\nimport _ \"embed\"\n\n",
		"//go:build linux\n":              "//go:build linux\n\npackage p\n\n",
		"// Licence.\n":                   "// Licence.\n\npackage p\n\n",
		"package q\n#include \"x.h\"\n":   "control:2:1: error: the preamble is not Go: illegal character U+0023 '#'",
		"var a = 1\nvar b = )\nvar c = 1": "control:2:9: error: the preamble is not Go: expected operand, found ')'",
	} {
		name := ast.Name{Text: preamble, Span: diag.NewFile("control", preamble).Span(0, len(preamble))}
		code, diags := tables.Go(sets(t)[0], "p", name)
		got, _, _ := strings.Cut(strings.TrimPrefix(string(code), "// Code generated by weft link. DO NOT EDIT.\n\n"), "// A Thread is")
		if diags != nil {
			got = diags.Err().Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", preamble, got, want)
		}
	}
}

// yacco2Header declares what docs/link.md says that the library has.
const yacco2Header = `namespace yacco2 {
struct Thread_entry { const char* name; int (*run)(); int id; };
extern void *THDS_STABLE__, *T_ARRAY_HAVING_THD_IDS__, *BIT_MAPS_FOR_SALE__;
extern int BIT_MAP_IDX__, TOTAL_NO_BIT_WORDS__;
}
`

const cppReader = `#include <stdio.h>
#include "yacco2.h"
using namespace yacco2;
struct Threads { unsigned short count; Thread_entry* entries[65535]; };
struct Terminals { unsigned short count; unsigned long* maps[65535]; };
int main() {
  Threads* threads = (Threads*)THDS_STABLE__;
  Terminals* terminals = (Terminals*)T_ARRAY_HAVING_THD_IDS__;
  for (int t = 0; t < terminals->count; t++) {
    printf("%d:", t);
    int found = 0;
    for (int n = 0; terminals->maps[t] && n < threads->count; n++) {
      Thread_entry* entry = threads->entries[n];
      if (entry->id != n || entry->run() != n) return 1;
      if (terminals->maps[t][n / 32] >> n % 32 & 1) found = printf(" %s", entry->name);
    }
    if (terminals->maps[t] && !found) return 2;
    printf("\n");
  }
  ((unsigned long*)BIT_MAPS_FOR_SALE__)[TOTAL_NO_BIT_WORDS__ - 1] = 1;
  printf("%d %d\n", BIT_MAP_IDX__, TOTAL_NO_BIT_WORDS__);
}
`

func TestCpp(t *testing.T) {
	t.Parallel()
	compiler := testenv.Program(t, "g++")
	for i, set := range sets(t) {
		preamble := "#include \"yacco2.h\"\n"
		for id, g := range set.Threads() {
			preamble += fmt.Sprintf("namespace %s { int %s() { return %d; } }\n", g.Namespace, g.Name, id)
		}
		code, diags := tables.Cpp(set, ast.Name{Text: preamble})
		if diags != nil {
			t.Fatal(diags.Err())
		}
		dir := testenv.WriteFiles(t, map[string]string{"yacco2.h": yacco2Header, "tables.cpp": string(code), "main.cpp": cppReader})
		testenv.Run(t, dir, compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "-o", "read", "tables.cpp", "main.cpp")
		if diff := cmp.Diff(listing(set)+"0 204800\n", testenv.Run(t, dir, filepath.Join(dir, "read"))); diff != "" {
			t.Errorf("set %d: %s", i, diff)
		}
	}
}

func TestCppRefusals(t *testing.T) {
	var many []string
	for i := range tables.MaxCppCount + 1 {
		many = append(many, fmt.Sprint("g", i, ":"))
	}
	for _, name := range []string{"a-b", `a"; int x`, "9a", "while"} {
		code, diags := tables.Cpp(linktest.Link(t, linktest.Alphabet(), linktest.Files(name+":")), ast.Name{})
		if code != nil || len(diags) != 1 || diags[0].Code != "invalid-cpp-name" {
			t.Errorf("%s gives %v", name, diags)
		}
	}
	for namespace, isValid := range map[string]bool{"a::b": true, "a::": false, "a::int": false} {
		files := linktest.Files("g:")
		files[0].Namespace.Text = namespace
		if _, diags := tables.Cpp(linktest.Link(t, linktest.Alphabet(), files), ast.Name{}); diags.HasErrors() == isValid {
			t.Errorf("the namespace %s gives %v", namespace, diags)
		}
	}
	for _, count := range []int{tables.MaxCppCount, tables.MaxCppCount + 1} {
		wide, tall := linktest.Link(t, linktest.Alphabet(many[:count-link.FirstOrdinary]...), nil), linktest.Link(t, linktest.Alphabet(), linktest.Files(many[:count]...))
		for _, set := range []*link.Set{wide, tall} {
			if _, diags := tables.Cpp(set, ast.Name{}); diags.HasErrors() != (count > tables.MaxCppCount) {
				t.Errorf("%d threads and %d terminals give %v", set.ThreadCount, len(set.Terminals), diags)
			}
		}
	}
}

func TestJSON(t *testing.T) {
	type grammar struct {
		ID              int
		Name, Namespace string
		First           []string
	}
	type document struct {
		Terminals           []string
		Threads, Monolithic []grammar
		Maps                map[string][]uint32
	}
	for _, set := range sets(t) {
		want := document{Terminals: set.Terminals, Maps: map[string][]uint32{}}
		for id, g := range set.Threads() {
			want.Threads = append(want.Threads, grammar{id, g.Name, g.Namespace, linktest.First(set, g.Name)})
		}
		for _, g := range set.Monolithic() {
			want.Monolithic = append(want.Monolithic, grammar{Name: g.Name, First: linktest.First(set, g.Name)})
		}
		for terminal, name := range set.Terminals {
			if words := set.Map(terminal); len(words) > 0 && slices.Max(words) != 0 {
				want.Maps[name] = words
			}
		}
		var got document
		if err := json.Unmarshal(tables.JSON(set), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
	}
}
