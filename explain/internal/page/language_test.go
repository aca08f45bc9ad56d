package page_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-lr/weft/explain"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/page"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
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

// goExample goes by the keyboard where it can.
func goExample(t *testing.T, b *browsertest.Browser) {
	b.Open(pageOf(t, example(t, "golang")), "")
	b.Expect("[document.title, one('h1').textContent]", `^go.y · .*no conflicts.* overlap`)
	b.Click("summary", "")
	b.Click("nav a", "Rules")
	b.Expect("isOnScreen(one('h2'))", "^true$")

	for query, want := range map[string]string{"type_spec": `type_spec:.*\[name\]`, "%longest": `%longest\(`, "IfStmt": "-> IfStmt"} {
		b.Type("/" + query)
		b.Expect("labelled('section', 'Rules').querySelector('tr').textContent", want)
		b.Type(browsertest.Escape)
		b.Expect("location.hash", "^#rules$")
	}

	b.Click("nav a", "Parse")
	b.Type("package NAME ; type NAME array_definition ;")
	b.Expect("texts('.fix, .fault')", "array_definition")
	b.Click("nav a", "Rules")
	browsertest.Eval[bool](b, "visits.go('#parse'); return true")
	b.Type("package NAME ; type NAME [ INT ] NAME ;")
	b.Expect("texts('.fix, .fault')", "^Accepted")
	b.Type(strings.Repeat(browsertest.Tab, 5) + browsertest.Enter) // Next choice
	b.Expect("texts('tr.chosen td:last-child')", "^call .*array_definition.*choice.*call ")
	browsertest.Eval[bool](b, "all('tr.chosen td:nth-child(2) a').at(-1).focus(); return true")
	b.Type(browsertest.Enter)
	b.Expect("labelled('section', 'Choices').textContent", "call .*array_definition")
	b.Click("section a.nonterminal", "")
	b.Expect("one('svg').ariaLabel", "^diagram of ")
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

func verdictsAgreeWithTrace(t *testing.T, b *browsertest.Browser) {
	languages := [][]string{{example(t, "config"), example(t, "calc/expr.y")}}
	for _, name := range []string{"calc", "golang", "java", "javascript", "json", "lua", "python"} {
		languages = append(languages, []string{example(t, name)})
	}
	for _, paths := range languages {
		l := load.Loader{}.Language(paths...)
		l.Link()
		var sentences []string
		for _, tokens := range settest.Sentences(l.Set, 1, 14) {
			sentences = append(sentences, settest.Words(l.Set, tokens))
		}
		// The conflicts of Java would take long to explain, and have no part in a verdict.
		bare := &conflict.SetAnalysis{Set: l.Set}
		for _, g := range l.Set.Grammars {
			bare.Grammars = append(bare.Grammars, &conflict.Analysis{Automaton: g.Automaton})
		}
		compareVerdicts(t, b, string(page.Render("", bare, nil)), paths, sentences)
	}

	// All the short sentences of some small languages.
	for _, grammar := range []string{
		"%glr-parser\n%%\ns: 'a' s 'a' | 'b' s 'b' | 'a' | 'b' | %empty",
		"%glr-parser\n%%\ns: x* 'b'?\nx: 'a' | 'a' 'b' | 'a' 'a' 'a' 'b' 'b'",
		"%%\ns: !('a' 'b') x+ | 'a' 'b' &$end\nx: 'a' | 'b' &'a'",
		"%%\ns: %newline 'a' ('b' %sameline 'a' | 'a' %adjacent 'a' | 'a' %newline)",
		"%start s t\n%%\ns: %longest(t | u) 'b'\nt: 'a'+\nu: 'a'* 'b' 'a'",
	} {
		sentences := []string{""}
		for i := 0; len(sentences) < 31; i++ {
			sentences = append(sentences, sentences[i]+" a", sentences[i]+" b")
		}
		dir := testenv.WriteFiles(t, map[string]string{"g.y": grammar + "\n"})
		compareVerdicts(t, b, pageOf(t, dir), []string{dir}, sentences)
	}
}

func compareVerdicts(t *testing.T, b *browsertest.Browser, text string, paths, sentences []string) {
	list, _ := json.Marshal(sentences)
	got := browse[[]string](b, text, "", `return `+string(list)+`.map(text => {
		const { words, tokens } = readSentence(text), run = parse([...tokens, END]);
		return tokens.length < words.length ? 'unknown' : run.outcome + (run.outcome === 'rejected' ? ' at ' + run.position : '');
	})`)
	entry, seen := browsertest.Eval[string](b, "return language.threads[chosenEntry()].name"), map[bool]bool{}
	for i, sentence := range sentences {
		want := "unknown"
		if parse, _ := pipeline.Trace(paths, pipeline.TraceOptions{Entry: entry, Words: strings.Fields(sentence)}); parse != nil {
			seen[parse.Outcome == explain.Accepted], want = true, fmt.Sprint("rejected at ", parse.Furthest)
			if parse.Outcome == explain.Accepted {
				want = "accepted"
			}
		}
		if got[i] != want {
			t.Errorf("%s: %q is %s, want %s", paths[0], sentence, got[i], want)
		}
	}
	if len(seen) < 2 {
		t.Errorf("%s: the sentences all have one verdict", paths[0])
	}
}
