package linkdoc

import (
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/link"
	"github.com/weft-lr/weft/internal/driver/testkit/linktest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
	"github.com/weft-lr/weft/internal/leaf/digraph"
)

func ExampleMarkdown() {
	set, _ := link.Link(linktest.Alphabet("digit"), linktest.Files("number: digit", "value: > number"))
	_, threads, _ := strings.Cut(string(Markdown(set, "control.fsc")), "## Threads\n")
	fmt.Print(threads)
	// Output:
	// ### <a id="g0"></a>`number`
	//
	// Thread 0 in NS\_number
	//
	// - First set: `digit`
	// - Called first by: [`value`](#g1)
	//
	// ### <a id="g1"></a>`value`
	//
	// Thread 1 in NS\_value
	//
	// - First set: `digit`
	// - Calls:
	//   - [`number`](#g0) (first)
	//
	// ## Terminals that start several threads
	//
	// - `digit`
	//   - 2 threads: [`number`](#g0), [`value`](#g1)
}

const markup = `</section><b id=x>bold</b> &amp; @* @<x@>= |c| \par {$#^_%~} "q" \N *em* [l](u) ` + "`tick` ünï"

func markupSet(t *testing.T) *link.Set {
	files := linktest.Files("!main: > outer", "outer: '<' > inner > other", "inner: '<' '`' '@' '|'", "other: '|'")
	files[0].ThreadName.Text = "<main> & co"
	files[1].Comment.Text = markup + "\n# second line"
	files[3].Comment.Text = strings.Repeat("é@", 5000)
	return linktest.Link(t, linktest.Alphabet("'<'", "'`'", "'@'", "'|'"), files)
}

var update = flag.Bool("update", false, "rewrite the documents in testdata")

func TestWholeDocuments(t *testing.T) {
	files := linktest.Files("!main: > outer > empty", "outer: a > inner > other", "inner: a b c > > outer", "other: b c", "empty:")
	files[1].GrammarName.Text, files[1].FileName.Text, files[1].Comment.Text = "outer_grammar", "outer.lex", "1. Two\tlines,\n2) numbered."
	set := linktest.Link(t, linktest.Alphabet("a", "b", "c"), files)
	for name, write := range map[string]func(*link.Set, string) []byte{"set.html": HTML, "set.md.txt": Markdown, "set.w": CWEB, "set.dot": DOT} {
		path := filepath.Join("testdata", name)
		got := regexp.MustCompile(`(?s)<(style|script)>.*?</(style|script)>`).ReplaceAll(write(set, "control.fsc"), []byte("<$1></$1>"))
		if *update {
			if err := os.WriteFile(path, got, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(testenv.ReadFile(t, path), string(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEmptyListsAreNamed(t *testing.T) {
	set := linktest.Link(t, linktest.Alphabet(), linktest.Files("g:"))
	for i, write := range []func(*link.Set, string) []byte{HTML, Markdown, CWEB} {
		if text := string(write(set, "")); !strings.Contains(text, "None.") || strings.Contains(text, "Monolithic grammars") {
			t.Errorf("format %d is\n%s", i, text)
		}
	}
}

func TestLongListsAreFolded(t *testing.T) {
	words := func(pattern string, n int) (all []string) {
		for i := range n {
			all = append(all, fmt.Sprintf(pattern, i))
		}
		return all
	}
	own := func(name string, n int) string { return name + ": " + strings.Join(words("t%d", n), " ") }
	calls := func(n int) []string { return append(words("g%d:", n), "a: > "+strings.Join(words("g%d", n), " ")) }
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{own("a", foldedNames), own("b", foldedNames)}, ""},
		{[]string{own("a", 25), "b: > a"}, "25 terminals, 25 of them its own; 25 terminals, all through calls; t0 and 24 more"},
		{[]string{own("a", 25), own("b", foldedLines) + " > a"}, "25 terminals, 25 of them its own; 25 terminals, among them " + strings.Join(words("t%d", foldedLines), " ") + "; t0 and 24 more"},
		{calls(foldedLines), ""},
		{calls(11), "11 threads, with nested calls"},
		{append(words("g%d: > a", foldedNames-1), "a: t0"), ""},
		{append(words("g%d: > a", foldedNames), "a: t0"), "25 threads"},
		{append(words("g%d: > a", 25), "a:"), "25 grammars"},
	} {
		var got []string
		page := HTML(linktest.Link(t, linktest.Alphabet(words("t%d", 25)...), linktest.Files(c.files...)), "")
		for _, match := range regexp.MustCompile(`<dd><details><summary>(.*?)</summary>`).FindAllSubmatch(page, -1) {
			got = append(got, regexp.MustCompile(`<.*?>`).ReplaceAllString(string(match[1]), ""))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q:\n got %q\nwant %q", c.files, got, c.want)
		}
	}
}

func TestTreesAreCutOff(t *testing.T) {
	chain, fan := make(digraph.Graph, maxDepth+2), make(digraph.Graph, maxNested+4)
	for i := range maxDepth + 1 {
		chain[i] = []int32{int32(i + 1)}
	}
	if calls := newCallTree(chain, make(digraph.Graph, len(chain))).of(0); len(calls) != maxDepth || calls[maxDepth-1].remark != cutOff {
		t.Errorf("a chain gives %v", calls)
	}
	// The first callee takes all the room.
	fan[0], fan[2] = []int32{1, 2}, []int32{3}
	for i := range int32(maxNested) {
		fan[1] = append(fan[1], 3+i)
	}
	if calls := newCallTree(fan, make(digraph.Graph, len(fan))).of(0); len(calls) != maxNested+2 || calls[maxNested+1].remark != cutOff {
		t.Errorf("a fan gives %v", calls)
	}
}

func TestNestedCalls(t *testing.T) {
	for _, c := range []struct{ files, want string }{
		{"a: > > b; b: > > c; c: x", "b, .c"},
		{"a: > b c; b: > c d; c: > e; d: > a; e: x", "b first, .c first; " + repeated + ", .d first, ..a first; recursive, c first, .e first"},
		// c is nearer to the root as a later call, but is expanded where it explains the first set.
		{"a: > b > c; b: > c; c: > d; d: x", "b first, .c first, ..d first, c " + repeated},
	} {
		set := linktest.Link(t, linktest.Alphabet("x"), linktest.Files(strings.Split(c.files, "; ")...))
		var lines []string
		for _, call := range newCallTree(set.Calls, set.Uses).of(0) {
			lines = append(lines, strings.TrimSpace(strings.Repeat(".", call.depth)+set.Grammars[call.callee].Name+" "+call.note()))
		}
		if got := strings.Join(lines, ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.files, got, c.want)
		}
	}
}

func TestATreeHasAllThatItsRootReaches(t *testing.T) {
	whole := 0
	for seed := range uint64(40) {
		alphabet, files := linktest.Random(seed, 12, 3)
		set := linktest.Link(t, alphabet, files)
		tree := newCallTree(set.Calls, set.Uses)
		for root := range set.Grammars {
			calls := tree.of(root)
			if slices.ContainsFunc(calls, func(c call) bool { return c.remark == cutOff }) {
				continue
			}
			whole++
			shown := make([]bool, len(set.Grammars))
			shown[root] = true
			for _, c := range calls {
				shown[c.callee] = true
			}
			if want := digraph.Reached([]int32{int32(root)}, set.Calls, set.Uses); !slices.Equal(shown, want) {
				t.Fatalf("seed %d: the tree of %d shows %v, want %v", seed, root, shown, want)
			}
		}
	}
	if whole < 200 {
		t.Errorf("only %d trees were not cut off", whole)
	}
}

func TestDocumentsGrowLinearly(t *testing.T) {
	ladder := func(rungs int) *link.Set {
		lines := []string{fmt.Sprintf("g%d: x", rungs), fmt.Sprintf("g%d: x", rungs+1)}
		for i := range rungs {
			lines = append(lines, fmt.Sprintf("g%d: > g%d g%d", i, i+1, i+2))
		}
		return linktest.Link(t, linktest.Alphabet("x"), linktest.Files(lines...))
	}
	small, large := ladder(200), ladder(2000)
	for i, write := range []func(*link.Set, string) []byte{HTML, Markdown, CWEB, DOT} {
		if a, b := len(write(small, "")), len(write(large, "")); b > 12*a {
			t.Errorf("format %d grows from %d to %d bytes", i, a, b)
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	text := string(Markdown(markupSet(t), "c"))
	for _, want := range []string{
		`> &lt;/section\>&lt;b id\=x\>bold&lt;/b\> \&amp; @\* @&lt;x@\>\= \|c\| \\par {\$\#^\_%\~} "q" \\N \*em\* \[l\](u) ` + "\\`tick\\` ünï\n> \\# second line\n",
		"- First set: `'<'`, `` '`' ``, `'@'`, `'|'`\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the document lacks %s", want)
		}
	}
}

func TestCWEB(t *testing.T) {
	cweave := testenv.Program(t, "cweave")
	alphabet, files := linktest.Random(1, 11_000, 2) // more grammars than cweave allows sections
	for i, set := range []*link.Set{markupSet(t), linktest.Link(t, alphabet, files)} {
		dir := testenv.WriteFiles(t, map[string]string{"doc.w": string(CWEB(set, markup))})
		testenv.Run(t, dir, cweave, "./doc.w")
		woven := regexp.MustCompile(`%\n(\{\})?`).ReplaceAllString(testenv.ReadFile(t, dir, "doc.tex"), "")
		woven = regexp.MustCompile(`\\char\d+\{\}`).ReplaceAllStringFunc(woven, func(code string) string {
			n, _ := strconv.Atoi(strings.Trim(code, `\char{}`))
			return string(rune(n))
		})
		if !strings.Contains(woven, `\unicode{00FC}{ü}`) {
			t.Errorf("set %d: ü does not come with its code", i)
		}
		woven = regexp.MustCompile(`\\unicode\{\w+\}\{(.)\}`).ReplaceAllString(woven, "$1")
		if !strings.Contains(woven, markup) || i == 0 && !strings.Contains(woven, strings.Repeat("é@", 5000)) {
			t.Errorf("set %d: the text did not come through cweave", i)
		}
	}
}

func TestDOT(t *testing.T) {
	dir := testenv.WriteFiles(t, map[string]string{"calls.dot": string(DOT(markupSet(t), "c"))})
	var svg struct {
		Texts []string `xml:"g>g>text"`
		Items []string `xml:"g>g>title"`
	}
	if err := xml.Unmarshal([]byte(testenv.Run(t, dir, testenv.Program(t, "dot"), "-Tsvg", "calls.dot")), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{markup, "# second line", "<main> & co", "g3->g2", "g2->g0", "g2->g1"} {
		if !slices.Contains(svg.Texts, want) && !slices.Contains(svg.Items, want) {
			t.Errorf("the picture lacks %q", want)
		}
	}
}
