package weft_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/weft-lr/weft"
	"github.com/weft-lr/weft/lexer"
)

func printOutputs(result *weft.Result) {
	for _, d := range result.Diagnostics {
		fmt.Println(d)
	}
	for _, output := range result.Outputs { // result.Write would write them
		fmt.Println(filepath.ToSlash(output.Path))
	}
}

func ExampleCompile() {
	printOutputs(weft.Compile("out", "examples/calc/calc.y", "examples/calc/expr.y"))
	// Unordered output:
	// out/alphabet.fsc
	// out/control.fsc
	// out/fsc/calc.fsc
	// out/fsc/expr.fsc
}

func ExampleWhy() {
	set, _ := weft.Link(weft.LinkOptions{Control: "examples/link/control.fsc", NoTables: true})
	answer, _ := weft.Why(set, "TH_value:T_name")
	fmt.Printf("%s", answer)
	// Output:
	// T_name is in the first set of TH_value:
	//   examples/link/fsc/value.fsc:12:4: TH_value calls TH_sum
	//   examples/link/fsc/sum.fsc:10:4: TH_sum starts with T_name
}

func ExampleYacc() {
	printOutputs(weft.Yacc("grammars/control.y", weft.YaccOptions{Output: "parser.go", Report: "y.output", Prefix: "control"}))
	// Output:
	// parser.go
	// y.output
}

func ExampleLex() {
	result := weft.Lex("examples/calc/tokens.l", weft.LexOptions{Run: "testdata/line.txt", Engine: lexer.DFA})
	fmt.Printf("%s", result.Text)
	// Output:
	// 1:1 NUMBER "2"
	// 1:2 NAME "x"
}

func ExampleExplain() {
	analysis, _ := weft.Explain([]string{"testdata/sum.y"}, weft.ExplainOptions{})
	fmt.Println(len(analysis.Grammars[0].Conflicts), "conflict")
	// Output: 1 conflict
}

func ExampleExplain_language() {
	analysis, _ := weft.Explain([]string{"examples/config", "examples/calc/expr.y"}, weft.ExplainOptions{})
	fmt.Println(len(analysis.Overlaps), "overlap")
	// Output: 1 overlap
}

func ExampleGraph() {
	picture, _ := weft.Graph([]string{"testdata/sum.y"}, weft.GraphOptions{})
	fmt.Println(strings.Count(string(picture), " -> "), "edges")
	// Output: 6 edges
}

func ExampleTrace() {
	parse, _ := weft.Trace([]string{"testdata/sum.y"}, weft.TraceOptions{Words: []string{"NUMBER"}})
	_ = parse.WriteText(os.Stdout)
	// Output:
	// step  states  symbols        input  action
	//    1  0                NUMBER $end  shift NUMBER, go to 2
	//    2  0 2     NUMBER          $end  reduce 1 (sum: NUMBER)
	//    3  0 1     sum             $end  accept
	//
	// sum
	// └─ NUMBER
}

func ExampleTrace_language() {
	_, result := weft.Trace([]string{"examples/calc"}, weft.TraceOptions{Words: []string{"let", "NUMBER"}})
	fmt.Println(result.Diagnostics[0].Message)
	// Output: unexpected NUMBER; expected NAME
}

func ExampleBuild() {
	result := weft.Build([]string{"examples/config", "examples/calc/expr.y"}, weft.BuildOptions{})
	fmt.Println(len(result.Inputs), "inputs,", len(result.Diagnostics), "diagnostics")
	fmt.Println(filepath.ToSlash(result.Outputs[0].Path)) // result.Write would write it
	// Output:
	// 6 inputs, 0 diagnostics
	// examples/config/weft.go
}

func ExampleLink() {
	set, result := weft.Link(weft.LinkOptions{Control: "examples/link/control.fsc"})
	if err := result.Diagnostics.Err(); err != nil {
		fmt.Println(err)
		return
	}
	name, _ := set.Terminal("T_name")
	for id := range set.Starters(name).All() {
		fmt.Println(id, set.Threads()[id].Name)
	}
	// result.Write() would now write examples/link/tables.go.

	// Output:
	// 0 TH_call
	// 2 TH_sum
	// 3 TH_value
}

func ExampleLoad() {
	language, err := weft.Load(fstest.MapFS{
		"sum.y":    {Data: []byte("%token NUMBER\n%%\nsum: sep1(NUMBER, '+')[terms] -> Sum")},
		"tokens.l": {Data: []byte("%%\n[0-9]+ NUMBER\n\" \"+ skip\n")},
	})
	if err != nil {
		panic(err)
	}
	tree, err := language.Parse([]byte("1 + 2 3"))
	fmt.Println(tree.Root().Kind(), err)
	fmt.Println(language.Expected([]byte("1 +"), 3))
	// Output:
	// Sum 1:7: missing '+' before NUMBER "3"
	// [NUMBER]
}

func ExampleLoadEntry() {
	language, err := weft.LoadEntry(fstest.MapFS{
		"list.y":   {Data: []byte("%token NUMBER\n%start list item\n%%\nlist: '[' item* ']' -> List\nitem: NUMBER -> Item")},
		"tokens.l": {Data: []byte("%%\n[0-9]+ NUMBER\n")},
	}, "item")
	if err != nil {
		panic(err)
	}
	tree, err := language.Parse([]byte("7"))
	fmt.Println(tree.Root().Kind(), err)
	// Output: Item <nil>
}
