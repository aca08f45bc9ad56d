package page_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// pageOf returns the page that weft explain writes for some files.
func pageOf(t *testing.T, paths ...string) string {
	_, r := pipeline.Explain(paths, pipeline.ExplainOptions{HTML: filepath.Join(t.TempDir(), "page.html")})
	if r.Diagnostics.HasErrors() {
		t.Fatal(r.Diagnostics.Err())
	}
	return string(r.Outputs[0].Data)
}

func example(t *testing.T, path string) string {
	return filepath.Join(testenv.Root(t), "examples", path)
}

func grammarsOfALanguage(t *testing.T, b *browsertest.Browser) {
	b.Open(pageOf(t, testenv.WriteFiles(t, map[string]string{
		"top.y": "%import sum\n%%\nall: '[' sum ']'\n", "sum.y": "%thread sum\n%%\ne: 'x' | e '+' e\n",
	})), "")
	b.Expect("[document.title, one('h1').textContent]", "^top · .*,2 grammars, 1 conflict")
	b.Click("main a", "Ambiguous")
	b.Expect("document.title", "^State 4: .* · sum$")

	// The sentence is one of the whole language, whichever grammar is shown.
	b.Click("nav a", "Parse")
	b.Type("[ x ]")
	const shown = "[document.title, texts('svg text'), texts('.fix'), one('.stepper').getBoundingClientRect().bottom <= innerHeight]"
	b.Expect(shown, `· sum,'\[','x',e,sum,'\]',all,Accepted in 8 steps.,true$`)
	b.Click("#language a", "top")
	b.Expect(shown, `^Parse: \[ x \] · top,.*Accepted`)
	b.Click("nav a", "Rules")
	b.Click("svg a", "sum")
	b.Expect("document.title", "^e · sum$")
	b.Click("nav a", "Parse")
	b.Expect(shown, `^Parse: \[ x \] · sum,.*Accepted`)
}

// goExample uses only the keyboard, and checks that each view can be read in the browser's colours.
func goExample(t *testing.T, b *browsertest.Browser) {
	expect := func(expression, pattern string) {
		t.Helper()
		b.Expect(expression, pattern)
		b.Expect("hardToRead()", "^$")
	}
	b.Open(pageOf(t, example(t, "golang")), "")
	b.Expect("luminanceOf(getComputedStyle(document.body).backgroundColor) < .1", fmt.Sprint(b.IsDark))
	expect("[document.title, one('h1').textContent]", `^go.y · .*no conflicts.* overlap`)

	b.Press("summary", "Show the overlaps")
	expect("texts('.overlaps pre')", "array_definition")
	b.Press("nav a", "Rules")
	expect("isOnScreen(one('h2'))", "^true$")

	for query, want := range map[string]string{"type_spec": `type_spec:.*\[name\]`, "%longest": `%longest\(`, "IfStmt": "-> IfStmt"} {
		b.Type("/" + query)
		expect("labelled('section', 'Rules').querySelector('tr').textContent", want)
		b.Type(browsertest.Escape)
		b.Expect("location.hash", "^#rules$")
	}

	b.Press("nav a", "Parse")
	b.Type("package NAME ; type NAME array_definition ;")
	expect("texts('.fix, .fault')", "^array_definition is a nonterminal")
	b.Type(strings.Repeat(browsertest.Backspace, len("array_definition ;")) + "[ INT ] NAME ;")
	expect("texts('.fix, .fault')", "^Accepted")
	b.Press("button", "Next choice")
	expect("texts('tr.chosen td:last-child')", "^call .*array_definition.*choice.*call ")

	b.Press("tr.chosen td:nth-child(2) a:last-child", "")
	expect("labelled('section', 'Choices').textContent", "call .*array_definition")
	b.Press("section a.nonterminal", "")
	expect("one('svg').ariaLabel", "^diagram of ")
	name := browsertest.Eval[string](b, "return one('svg a:has(.nonterminal)').textContent.split('(')[0]")
	b.Press("svg a", name)
	expect("one('h1').textContent", "^"+name)
}

func writtenRules(t *testing.T, b *browsertest.Browser) {
	b.Open(pageOf(t, testenv.WriteFiles(t, map[string]string{"g.y": `%token NAME
%%
call: NAME[callee] '(' sep(pair(NAME), ',')[args] ')' ('!' | '?')* -> Call
pair(k): k ('=' call)? !'.'
`})), "name=call")
	b.Expect("texts('.written')", `^: NAME\[callee\] '\(' sep\(pair\(NAME\), ','\)\[args\] '\)' \('!' \| '\?'\)\* -> Call$`)
	b.Expect("texts('svg text')", `^NAME,callee,'\(',pair\(NAME\),',',args,'\)','!','\?'$`)
	b.Expect(`all('svg rect').map(e => e.getBoundingClientRect()).every((a, i, boxes) =>
		a.bottom <= one('svg').getBoundingClientRect().bottom && boxes.slice(i + 1).every(b => a.right <= b.left || a.bottom <= b.top))`, "^true$")
	b.Expect("texts('.lowered td').length", "^0$")
	b.Click("summary", "")
	b.Expect("texts('.lowered td')", `call: NAME '\(' '\)'`)
	b.Click("svg a", "pair")
	b.Expect("[document.title, texts('svg text'), labelled('section', 'Used in').textContent]", `^pair\(k\) · g.y,k,'=',call,!'.',Used incall:`)
}
