package graph_test

import (
	"encoding/xml"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/codegen"
	"github.com/weft-lr/weft/explain/internal/graph"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func Example() {
	a, _ := grammartest.Compile("sum.y", "%%\ne: e '+' e | 'n';")
	for line := range strings.Lines(string(graph.Select(a, graph.Options{Conflicts: true}).DOT())) {
		if edge, _, _ := strings.Cut(line, " ["); strings.Contains(edge, "->") {
			fmt.Println(strings.TrimSpace(edge))
		}
	}
	// Output:
	// s0 -> s1
	// s1 -> s3
	// s3 -> s4
	// s4 -> s3
}

// edges returns the edges of a picture, each as "from>to" and a mark for its style.
func edges(source []byte) string {
	var list []string
	for _, m := range regexp.MustCompile(`s(\d+) -> s(\d+) \[label=".*?"(?:, (?:style=)?(dashed|dotted|penwidth))?`).FindAllSubmatch(source, -1) {
		mark := map[string]string{"dashed": "g", "dotted": "x", "penwidth": "!"}[string(m[3])]
		list = append(list, fmt.Sprintf("%s>%s%s", m[1], m[2], mark))
	}
	return strings.Join(list, " ")
}

func TestSelection(t *testing.T) {
	const chain = "%%\ns: 'a' 'b' 'c' 'd' 'e';"
	const fan = "%%\ns: 'x' t; t: 'a' | 'b' | 'c';"
	const removed = "%left 'b'\n%left 'a'\n%%\ns: x 'b' | 'a' t | 'c' 'c' 'c' t; x: 'a'; t: 'b' u; u: 'n' | u u;"
	const sums = "%left '+'\n%%\ne: e '+' e | e '*' 'n' | 'n';"
	for _, test := range []struct {
		grammar string
		options graph.Options
		want    string
	}{
		{chain, graph.Options{}, "0>2 0>1g 2>3 3>4 4>5 5>6"},
		{chain, graph.Options{States: []lr.StateID{4}}, ""},
		{chain, graph.Options{States: []lr.StateID{3, 4}}, "3>4"},
		{chain, graph.Options{States: []lr.StateID{4}, Depth: 1}, "3>4 4>5"},
		{chain, graph.Options{States: []lr.StateID{4}, Depth: 2}, "2>3 3>4 4>5 5>6"},
		{chain, graph.Options{Conflicts: true}, ""},
		{fan, graph.Options{States: []lr.StateID{2}, Depth: 1, Fan: 2}, "0>2 2>4 2>3g"},
		{sums, graph.Options{}, "0>2 0>1g 1>3 1>4 3>2 3>5g 4>6 5>3x 5>4!"},
		{sums, graph.Options{Conflicts: true}, "0>1g 1>3 3>5g 5>4!"},
		{sums, graph.Options{States: []lr.StateID{3, 5}, Depth: 9}, "0>1g 1>3 3>2 3>5g 4>6 5>3x 5>4!"},
		{"%%\ne: e '+' e | e '*' e | 'n';", graph.Options{Conflicts: true, Fan: 1}, "0>1g 1>3 1>4 3>5g 4>6g 5>3! 6>3!"},

		// A shift that precedence removed is the last way to a state.
		{removed, graph.Options{States: []lr.StateID{7}, Depth: 1, Fan: 1}, "7>9g 11>7"},
		{removed, graph.Options{States: []lr.StateID{7}, Depth: 1}, "3>7x 7>10 7>9g 11>7"},
		{removed, graph.Options{Conflicts: true}, "0>4 4>8 7>9g 8>11 9>12g 11>7 12>10! 12>12g"},
	} {
		if got := edges(graph.Select(grammartest.Build(t, test.grammar), test.options).DOT()); got != test.want {
			t.Errorf("%q with %+v: got %s, want %s", test.grammar, test.options, got, test.want)
		}
	}
}

// drawnText has dot lay a grammar out, and returns the lines of text in the picture.
func drawnText(t *testing.T, grammar string, options graph.Options) []string {
	dir := testenv.WriteFiles(t, map[string]string{"g.dot": string(graph.Select(grammartest.Build(t, grammar), options).DOT())})
	return textOf(t, testenv.Run(t, dir, testenv.Program(t, "dot"), "-Tsvg", "g.dot"))
}

func textOf(t *testing.T, picture string) []string {
	var svg struct {
		Text []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(picture), &svg); err != nil {
		t.Fatal(err)
	}
	for i, text := range svg.Text {
		svg.Text[i] = strings.Join(strings.Fields(text), " ")
	}
	slices.Sort(svg.Text)
	return svg.Text
}

func TestPicturesShow(t *testing.T) {
	const operators = "%nonassoc '<'\n%%\ne: e '<' e | e '?' e | 'n' | m; m: 'n' | ;"
	for _, test := range []struct {
		grammar string
		options graph.Options
		want    []string
	}{
		{`%%
s: '"' '\\' '<' '&' '{' '|' "\\N<b>&lt;]";`, graph.Options{}, []string{
			`s: '"' '\\' • '<' '&' '{' '|' "\\N<b>&lt;]"`, `'"'`, `'\\'`, `'&'`, `"\\N<b>&lt;]"`,
		}},
		{operators, graph.Options{}, []string{
			"accept on $end", "error on '<'", "m: •", "reduce 1 on $end", "State 2: conflict",
			"shift beats reduce 2 on '<' '?'", "reduce 3 beats reduce 5 on $end '<' '?'",
		}},
		{operators, graph.Options{States: []lr.StateID{0}, Closure: true}, []string{"e: • e '?' e", "edges not drawn: 3 out"}},
	} {
		got := drawnText(t, test.grammar, test.options)
		for _, want := range test.want {
			if !slices.Contains(got, want) {
				t.Errorf("%q is not among %q", want, got)
			}
		}
	}
}

// rows returns the text of a state's box, line by line. Faint text is in «», and the title says if the box is a centre's.
func rows(t *testing.T, grammar string, options graph.Options, state int) string {
	source := string(graph.Select(grammartest.Build(t, grammar), options).DOT())
	_, box, _ := strings.Cut(source, fmt.Sprintf("\n  s%d [", state))
	box, _, _ = strings.Cut(box, "</table>")
	_, box, _ = strings.Cut(box, "\n")
	return plain(strings.NewReplacer("    <tr>", "", `<td bgcolor="#b6dcff">`, "centre: ").Replace(box))
}

func plain(markup string) string {
	markup = regexp.MustCompile(`<font color="#6e7781">(.*?)</font>`).ReplaceAllString(strings.ReplaceAll(markup, "<br/>", "\n"), "«$1»")
	return html.UnescapeString(regexp.MustCompile(`<.*?>`).ReplaceAllString(markup, ""))
}

func TestBoxes(t *testing.T) {
	letters := func(pattern string, n int) (all string) {
		for i := range n {
			all += fmt.Sprintf(pattern, 'A'+i)
		}
		return all
	}
	items := func(n int) string { return "%%\ns: 'z'" + letters(" | 'x' '%c'", n) }
	followers := func(n int) string { return "%%\ns: 'z'" + letters(" | x '%c'", n) + "; x: 'x'" }
	around, whole := graph.Options{States: []lr.StateID{0}, Depth: 1}, graph.Options{}
	for _, test := range []struct {
		grammar string
		options graph.Options
		state   int
		want    string // a pattern
	}{
		{items(7), around, 3, `^State 3\n(«. »s: 'x' • '.'\n){7}«edges not drawn: 7 out»$`},
		{items(8), around, 3, `^State 3\n(«. »s: 'x' • '.'\n){6}«and 2 more items»\n`},
		{items(8), graph.Options{States: around.States, Depth: 1, Closure: true}, 3, `^State 3\n(«. »s.*\n){8}«edges`},
		{items(9), whole, 3, `^State 3\n(« . »s.*\n){8}«10 »s: 'x' • 'I'$`},
		{items(8), graph.Options{States: []lr.StateID{3}}, 3, `^centre: State 3\n(«. »s.*\n){8}«edges not drawn: 1 in, 8 out»$`},
		{followers(9), around, 4, `reduce 11 on( '.'){9}$`},
		{followers(10), around, 4, `reduce 12 on 10 tokens$`},
		{followers(10), whole, 4, `reduce 12 on( '.'){8} and 2 more$`},
		{"%%\ns: e 'x'; e: ", graph.Options{Closure: true}, 0, `^State 0\n«0 »\$accept: • s \$end\n«1 »«s: • e 'x'»\n«2 »e: •\n`},
		{"%%\ns:" + letters(" '%c'", 16), whole, 2, `\n«1 »s: 'A' • 'B'( '.'){11}\n {5}'N' 'O' 'P'$`},
	} {
		if got := rows(t, test.grammar, test.options, test.state); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%q with %+v:\n%s\nwant %s", test.grammar, test.options, got, test.want)
		}
	}
}

func TestLegends(t *testing.T) {
	const sums = "%left '+'\n%%\ne: e '+' e | e '*' 'n' | 'n';"
	a := grammartest.Build(t, sums)
	for want, view := range map[string]*graph.View{
		"——— shift – – – goto ——— shift in a conflict «· · · · shift removed by precedence»": graph.Select(a, graph.Options{}),
		"– – – goto «2 of 7 states»": graph.Select(a, graph.Options{States: []lr.StateID{0, 1}}),
		"no conflicts":               graph.Select(grammartest.Build(t, "%%\ns: 'x'"), graph.Options{Conflicts: true}),
		"«1 of 7 states» «From a report of goyacc, which leaves out: precedence levels; tokens that no rule uses»": graph.Select(grammartest.ReadReport(t, string(codegen.Report(a))), graph.Options{States: []lr.StateID{0}}),
	} {
		legend := regexp.MustCompile(`graph \[.*label=<(.*)>\]`).FindSubmatch(view.DOT())[1]
		if got := strings.Join(strings.Fields(plain(strings.ReplaceAll(string(legend), "<br/>", " "))), " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEachGrammarHasABox(t *testing.T) {
	options := graph.Options{Conflicts: true}
	sum, plain := graph.Select(grammartest.Build(t, "%%\ne: e '+' e | 'n';"), options), graph.Select(grammartest.Build(t, "%%\ns: 'x'"), options)
	picture := graph.Picture{sum, plain, sum}
	dir := testenv.WriteFiles(t, map[string]string{"g.dot": string(picture.DOT())})
	svg := testenv.Run(t, dir, testenv.Program(t, "dot"), "-Tsvg", "g.dot")
	states, edges := picture.Size()
	got := fmt.Sprint(states, edges, strings.Count(svg, `class="cluster"`), strings.Count(svg, ">State "), strings.Count(svg, `class="edge"`), strings.Count(svg, "no conflicts"))
	if got != "8 8 3 8 8 1" {
		t.Errorf("the states and edges, and the boxes, states, edges and empty boxes that are drawn, are %s", got)
	}
	if !slices.Equal(graph.Picture{sum}.DOT(), sum.DOT()) {
		t.Error("one grammar has a box")
	}
}

func TestEveryConflictIsDrawnWithAPathToIt(t *testing.T) {
	for seed := range uint64(200) {
		a := grammartest.Build(t, grammartest.Random(seed, grammartest.Options{Precedence: true, Empty: true}).String())
		source := graph.Select(a, graph.Options{Conflicts: true, Fan: 1}).DOT()
		reached := map[lr.StateID]bool{0: true}
		drawn := strings.Fields(edges(source))
		for range drawn {
			for _, edge := range drawn {
				var from, to lr.StateID
				if _, err := fmt.Sscanf(edge, "%d>%d", &from, &to); err != nil {
					t.Fatal(err)
				}
				reached[to] = reached[to] || reached[from]
			}
		}
		for state := range a.Conflicts() {
			if !reached[state] || !strings.Contains(string(source), fmt.Sprintf("State %d: conflict", state)) {
				t.Fatalf("seed %d: state %d is missing or out of reach in\n%s", seed, state, source)
			}
		}
	}
}

// Only the text is compared, because the layout changes with Graphviz's version and fonts.
func TestTheManualsPictureIsCurrent(t *testing.T) {
	_, rest, _ := strings.Cut(testenv.ReadFile(t, testenv.Root(t), "docs", "reports.md"), "file=calc.y\n")
	grammar, _, _ := strings.Cut(rest, "```")
	got := textOf(t, testenv.ReadFile(t, testenv.Root(t), "docs", "images", "calc-states.svg"))
	if want := drawnText(t, grammar, graph.Options{}); !slices.Equal(got, want) {
		t.Errorf("draw docs/images/calc-states.svg again: it has %q, want %q", got, want)
	}
}

func TestChainsRunDownAndFansAcross(t *testing.T) {
	for rules, want := range map[string]string{"s: 'a' 'b' 'c' 'd'": "rankdir=TB", "s: 'a' | 'b' | 'c' | 'd'": "rankdir=LR"} {
		if source := graph.Select(grammartest.Build(t, "%%\n"+rules), graph.Options{}).DOT(); !strings.Contains(string(source), want) {
			t.Errorf("%s lacks %s:\n%s", rules, want, source)
		}
	}
}
