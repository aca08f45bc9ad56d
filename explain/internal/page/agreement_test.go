package page_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/explain/internal/page"
	"github.com/weft-lr/weft/explain/internal/trace"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/pipeline"
	"github.com/weft-lr/weft/internal/driver/testkit/browsertest"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/internal/driver/testkit/testenv"
)

// These tests hold the page's parser to weft trace: its verdicts, expected tokens and trees.

// A sample is a page, and some sentences with what the run time makes of them.
type sample struct {
	Data      []string // the page's elements of JSON
	Entry     weave.ThreadID
	Sentences []string

	name   string
	traces []*trace.Trace // nil for a sentence with a word that is no token
}

func newSample(name, page string) *sample {
	s := &sample{name: name}
	for line := range strings.Lines(page) {
		if _, data, isData := strings.Cut(line, `type="application/json">`); isData {
			s.Data = append(s.Data, data)
		}
	}
	return s
}

// sampleOf does without the analysis of conflicts, which is slow and has no part in a parse.
func sampleOf(name string, set *weave.Set, sentences []string) *sample {
	bare := &conflict.SetAnalysis{Set: set}
	for _, g := range set.Grammars {
		bare.Grammars = append(bare.Grammars, &conflict.Analysis{Automaton: g.Automaton})
	}
	s, tracer := newSample(name, string(page.Render("", bare, nil))), trace.NewTracer(set, table.Vocabulary{})
	s.Entry, s.Sentences, s.traces = settest.Entry(set), sentences, make([]*trace.Trace, len(sentences))
	for i, sentence := range sentences {
		if source, diags := trace.ReadWords(set, strings.Fields(sentence)); !diags.HasErrors() {
			s.traces[i] = tracer.Run(s.Entry, source)
		}
	}
	return s
}

func summary(parse *trace.Trace, withSteps bool) string {
	if parse == nil {
		return "unknown"
	}
	var b strings.Builder
	for _, step := range parse.Steps {
		if withSteps {
			fmt.Fprintf(&b, "%d %d %s %d\n", step.Stack.State, step.Position, step.Kind, step.Number)
		}
	}
	if parse.Outcome == trace.Accepted {
		return b.String() + "accepted " + parse.Tree.String()
	}
	outcome := [...]string{trace.Rejected: "rejected", trace.Looping: "looping", trace.TooLong: "too long"}[parse.Outcome]
	return fmt.Sprint(&b, outcome, " at ", parse.Furthest, " ", strings.Join(slices.Sorted(slices.Values(parse.Expected)), " "))
}

const summaryScript = `
	const tree = ({ grammar, symbol, label, children }) => label ?? (
		!children ? nameOf(symbol, grammar) :
		calleeOf(symbol, grammar) ? tree(children[0]) : '(' + [nameOf(symbol, grammar), ...children.map(tree)].join(' ') + ')');
	const action = ({ move, after }) => !move ? 'error 0' : !after ? 'accept 0' : move.kind === USE_RULE ? 'reduce ' + move.rule : 'shift ' + after.state;
	return sample.Sentences.map(text => {
		const { words, tokens } = readSentence(text);
		if (tokens.length < words.length) return 'unknown';
		const run = parse([...tokens, END], sample.Entry);
		const steps = withSteps ? run.steps.map(step => [step.stack.state, step.position, action(step)].join(' ') + '\n').join('') : '';
		if (run.outcome === 'accepted') return steps + 'accepted ' + tree(framesOf(run.steps.at(-1).stack)[1].node);
		return steps + [run.outcome, 'at', run.position, run.expected.map(token => tokenName(token).replace('$unk', '%any')).sort().join(' ')].join(' ');
	});`

// compare runs the scripts that need no document on the data of each sample. It counts the outcomes, and the sentences with several trees.
func compare(t *testing.T, b *browsertest.Browser, samples []*sample, withSteps bool) (outcomes map[trace.Outcome]int, ambiguous int) {
	var scripts string
	for _, name := range []string{"grammars", "model", "parse", "graph", "order"} {
		scripts += testenv.ReadFile(t, "assets", name+".js")
	}
	data, _ := json.Marshal(samples)
	got := browse[[][]string](b, fmt.Sprintf("<script>const withSteps = %t, samples = %s</script>", withSteps, data), "", `
		return samples.map(sample => {
			const [whole, ...grammars] = sample.Data.map(textContent => ({ textContent }));
			const document = { getElementById: () => whole, querySelectorAll: () => grammars };
			`+scripts+summaryScript+`
		});`)
	outcomes = map[trace.Outcome]int{}
	for i, s := range samples {
		for j, parse := range s.traces {
			if want := summary(parse, withSteps); got[i][j] != want {
				t.Errorf("%s\n%q\n got %s\nwant %s", s.name, s.Sentences[j], got[i][j], want)
				break
			}
			if parse == nil {
				continue
			}
			outcomes[parse.Outcome]++
			if parse.Outcome == trace.Accepted && slices.ContainsFunc(parse.Steps, func(s trace.Step) bool { return s.Kind == trace.Rival }) {
				ambiguous++
			}
		}
	}
	return outcomes, ambiguous
}

func stepsAgreeWithTrace(t *testing.T, b *browsertest.Browser) {
	var samples []*sample
	for seed := range uint64(30) {
		options := grammartest.Options{Precedence: seed%2 == 0, Empty: true, Errors: seed%3 == 0, Literals: true}
		if seed%4 == 3 {
			options.Extra = []string{"%invisible", "%any"}
		}
		text := grammartest.Random(seed, options).String()
		a := grammartest.Build(t, text)
		if seed%10 == 0 {
			a = grammartest.ReadReport(t, testenv.YaccReport(t, "bison", text))
		}
		var sentences []string
		source := grammartest.NewSentences(a.Grammar, seed)
		for i := range 20 {
			tokens := source.Next(i)
			if i%2 == 1 {
				tokens = source.Break(tokens)
			}
			var words []string
			for _, token := range tokens {
				words = append(words, strings.NewReplacer("%invisible", "", "%any", "$unk").Replace(a.Symbols[token].Name))
			}
			sentences = append(sentences, strings.Join(words, " "))
		}
		samples = append(samples, sampleOf(text, weave.Alone(a), sentences))
	}
	if outcomes, _ := compare(t, b, samples, true); len(outcomes) < 3 {
		t.Errorf("the sentences have only the outcomes %v", outcomes)
	}
}

func sentencesOf(set *weave.Set, seed uint64, count int) (sentences []string) {
	for _, tokens := range settest.Sentences(set, seed, count) {
		sentences = append(sentences, settest.Words(set, tokens))
	}
	return sentences
}

func examplesAgreeWithTrace(t *testing.T, b *browsertest.Browser) {
	languages := [][]string{{example(t, "config"), example(t, "calc/expr.y")}}
	for _, name := range []string{"calc", "golang", "java", "javascript", "json", "lua", "python"} {
		languages = append(languages, []string{example(t, name)})
	}
	var samples []*sample
	for _, paths := range languages {
		l := load.Loader{}.Language(paths...)
		l.Link()
		samples = append(samples, sampleOf(paths[0], l.Set, sentencesOf(l.Set, 1, 40)))
	}
	if outcomes, _ := compare(t, b, samples, false); outcomes[trace.Accepted] < 100 || outcomes[trace.Rejected] < 100 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

func choicesAgreeWithTrace(t *testing.T, b *browsertest.Browser) {
	short := []string{""}
	for i := 0; len(short) < 31; i++ {
		short = append(short, short[i]+" a", short[i]+" b")
	}
	var samples []*sample
	for _, grammar := range []string{
		"%glr-parser\n%%\ns: 'a' s 'a' | 'b' s 'b' | 'a' | 'b' | %empty",
		"%glr-parser\n%%\ns: x* 'b'?\nx: 'a' | 'a' 'b' | 'a' 'a' 'a' 'b' 'b'",
		"%glr-parser\n%%\ns: 'a' t x | x s 'b' | %empty\nt: s\nx: %empty",
		"%glr-parser\n%%\ns: s | x s 'b' | s s | 'a'\nx: %empty",
		"%%\ns: !('a' 'b') x+ | 'a' 'b' &$end\nx: 'a' | 'b' &'a'",
		"%%\ns: %newline 'a' ('b' %sameline 'a' | 'a' %adjacent 'a' | 'a' %newline)",
		"%%\ns: %longest(t | u) 'b'\nt: 'a'+\nu: 'a'* 'b' 'a'",
	} {
		// These go through the commands, which choose whether to link.
		dir := testenv.WriteFiles(t, map[string]string{"g.y": grammar + "\n"})
		s := newSample(grammar, pageOf(t, dir))
		for _, sentence := range short {
			parse, _ := pipeline.Trace([]string{dir}, pipeline.TraceOptions{Words: strings.Fields(sentence)})
			s.Sentences, s.traces = append(s.Sentences, sentence), append(s.traces, parse)
		}
		samples = append(samples, s)
	}

	// Under a choice, levels too are a matter of which tree wins. The last sentence has 2^40 stacks.
	const levels = "%glr-parser\n%%\ne: e '!' | e '^' e %assoc right > '-' e > e '*' e | e '*' e '+' '!' > e e > e '+' e | e '?' | 'n' | 'n' '-' 'n'\n"
	set := settest.Build(t, settest.Texts{"g.y": levels}, weave.Options{})
	samples = append(samples, sampleOf(levels, set, append(sentencesOf(set, 1, 80), "n * n + n", strings.Repeat("n - ", 40)+"n")))

	for seed := range uint64(*seeds) {
		random := rand.New(rand.NewPCG(seed, 1))
		language, loaded := settest.Exact(seed)
		var sentences []string
		for range 20 {
			letters := regexp.MustCompile(`\w`).FindAllString(language.Sentence(random, 8), -1)
			sentences = append(sentences, strings.ToUpper(strings.Join(letters, " ")))
		}
		samples = append(samples, sampleOf(settest.Texts(language.Files(false)).String(), loaded.Set, sentences))
	}
	if _, ambiguous := compare(t, b, samples, false); ambiguous < 100 {
		t.Errorf("only %d sentences have several trees", ambiguous)
	}
}

var seeds = flag.Int("grammars", 60, "how many random languages to try")
