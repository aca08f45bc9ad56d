package page_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/page"
	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

func ExampleRender() {
	automaton, _ := grammartest.Compile("sum.y", "%%\nsum: '1' | sum '+' sum")
	text := page.Render("sum.y", &conflict.SetAnalysis{Grammars: []*conflict.Analysis{conflict.Analyze(automaton, 1)}}, nil)
	fmt.Printf("%s\n", regexp.MustCompile(`<title>.*`).Find(text))
	// Output: <title>sum.y · weft explain</title>
}

func render(name string, a *lr.Automaton) string {
	return string(page.Render(name, &conflict.SetAnalysis{Grammars: []*conflict.Analysis{conflict.Analyze(a, 1)}}, nil))
}

func TestInBrowsers(t *testing.T) {
	t.Parallel()
	browsertest.Each(t, func(b *browsertest.Browser) {
		b.Run("a visit", visit)
		b.Run("every link leads somewhere", everyLinkLeadsSomewhere)
		b.Run("Back and reload", backAndReload)
		b.Run("the grammars of a language", grammarsOfALanguage)
		b.Run("search", search)
		b.Run("the example of Go", goExample)
		b.Run("rules as they are written", writtenRules)
		b.Run("the stepper", stepper)
		b.Run("the stepper in a small window", stepperInASmallWindow)
		b.Run("chains in the stepper", chainsInTheStepper)
		b.Run("drawings of states", drawingsOfStates)
		b.Run("wide trees", wideTrees)
		if b.Name == "chromium" { // no browser makes a difference to these
			b.Run("steps agree with trace", stepsAgreeWithTrace)
			b.Run("the examples agree with trace", examplesAgreeWithTrace)
			b.Run("choices agree with trace", choicesAgreeWithTrace)
			b.Run("the largest grammar", largestGrammar)
			b.Run("the guide's pictures", guidesPictures)
		}
	})
}

// browse opens a page at a fragment, runs a script, and decodes what that returns.
func browse[T any](b *browsertest.Browser, text, fragment, script string) T {
	b.Open(text, fragment)
	return browsertest.Eval[T](b, script)
}

// helpers go through many views quickly, without the driver.
const helpers = `
	const all = inMain;
	const open = hash => { visits.amend(hash); show(); return main.textContent; };
	const labelled = label => all('a, button').find(e => e.textContent.startsWith(label));
	const type = (box, text) => { box.value = text; box.dispatchEvent(new Event('input')); return main.textContent; };
`

func visit(t *testing.T, b *browsertest.Browser) {
	a := grammartest.Build(t, "%token NUM \"number\"\n%left '+'\n%%\nexpr: NUM | expr '+' expr | expr expr")
	got := browse[map[string]string](b, render("juxtapose.y", a), "conflict=0", helpers+`
		const seen = { conflict: main.textContent };
		const [left, right] = all('figure').map(e => e.getBoundingClientRect());
		seen.sideBySide = String(left.top === right.top && left.right <= right.left);
		seen.trees = all('figure svg').map(e => [...e.querySelectorAll('text')].map(text => text.textContent).join(' ')).join('; ');
		open(labelled('Step through it').hash);
		seen.step = all('tr.chosen')[0].textContent;
		labelled('Next').click();
		seen.next = main.textContent + location.hash;
		seen.rejected = type(all('.sentence')[0], 'number + +');
		seen.unknown = type(all('.sentence')[0], 'nu');
		seen.search = type(document.getElementById('search'), "EXPR '+'");
		seen.state = open('#state=4');
		seen.neighbours = all('svg a').map(e => e.getAttribute('href')).join(' ');
		seen.rule = open('#rule=2');
		seen.missing = open('#state=99');
		return seen;`)
	for view, want := range map[string]string{
		"conflict":   "Ambiguous: how operators on expr group.*In state 4.*Shift NUMchosen.*Reduce by rule 3.*%left NUM.*%prec NUM",
		"sideBySide": "true",
		"trees":      "^expr expr • NUM expr expr expr; expr expr • expr NUM expr expr$",
		"step":       "^50 expr 1 expr 4NUM .endshift 2conflict on NUM",
		"next":       "step 6 of 9.*Accepted in 9 steps.*#parse=NUM.NUM.NUM&step=6$",
		"rejected":   "Unexpected '.'; expected NUM",
		"unknown":    "no token nu. Tokens like it: NUM",
		"search":     "^SearchRulesexpr:expr '.' expr.*States1",
		"state":      "^State 4.*Conflicts.*Items.*Actions.*Gotos.*Reached from",
		"neighbours": "^#state=1 #state=4 #state=5 #state=2 #state=3 #state=4$",
		"rule":       "precedence of '.': level 1.Reduced in5",
		"missing":    "no number 99",
	} {
		if !regexp.MustCompile("(?s)" + want).MatchString(got[view]) {
			t.Errorf("%s is %q, want %q", view, got[view], want)
		}
	}
}

// everyLinkLeadsSomewhere walks a page whose names look like markup.
func everyLinkLeadsSomewhere(t *testing.T, b *browsertest.Browser) {
	const markup = `</script><i>&amp;<!--`
	a := grammartest.Build(t, `%token TAG "`+markup+`" constructor __proto__
%nonassoc '<'
%%
s: | s '<' s | s '"' | '\'' s | s '\\' s | ' ' | '&' s '#' | TAG {} constructor | __proto__ | error`)
	text := render(markup+".y", a)
	if address := regexp.MustCompile(`https?://[^']*`).FindAllString(text, -1); !cmp.Equal(address, []string{"http://www.w3.org/2000/svg"}) {
		t.Errorf("the page mentions %q", address)
	}
	got := browse[struct {
		Title, Text string
		Views       int
		Faults      []string
	}](b, text, "", helpers+`
		const hashes = new Set(['#', '#states', '#rules', '#search=%3C', "#parse=' ' %3C __proto__"]), faults = [], seen = new Set();
		addEventListener('error', event => faults.push(location.hash + ': ' + event.message));
		let text = '';
		for (const hash of hashes) {
			text += open(hash);
			if (all('i').length || /undefined|NaN|\[object|There is no|has no token/.test(main.innerHTML)) faults.push(hash);
			if (!seen.has(hash.split('=')[0])) faults.push(...hardToRead());
			seen.add(hash.split('=')[0]);
			for (const link of all('a')) hashes.add(link.getAttribute('href'));
		}
		open('#');
		return { title: document.title, text, views: hashes.size, faults };`)
	if len(got.Faults) > 0 || got.Views < len(a.States)+len(a.Rules) {
		t.Errorf("%d views, with faults in %q", got.Views, got.Faults)
	}
	if !strings.HasPrefix(got.Title, markup) || !strings.Contains(got.Text, markup) {
		t.Errorf("the markup is not shown as text; the title is %q", got.Title)
	}
}

func largestGrammar(t *testing.T, b *browsertest.Browser) {
	a := grammartest.Build(t, testenv.ReadFile(t, testenv.Corpus(t, "grammars", "postgres.y")))
	text := render("postgres.y", a)
	elements := browse[[]int](b, text, "", helpers+`
		return ['#states', '#rules', '#state=0', '#state=700', '#search=a', '#parse=SELECT ICONST %2B ICONST'].map(hash => {
			open(hash);
			return all('*').length;
		});`)
	b.Expect(`range(states.length).filter(id => {
		const labels = itemLabels(itemsByInterest(id).slice(0, MOST_DRAWN), CENTRE_LETTERS);
		return new Set(labels).size < labels.length || labels.some(label => !label.includes('•'));
	})`, "^$") // no state is drawn with two items that read alike
	for _, n := range elements {
		if n < 100 || n > 5000 || len(text) > 2<<20 {
			t.Fatalf("a page of %d bytes has views of %v elements", len(text), elements)
		}
	}
}
