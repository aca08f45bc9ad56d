package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/repairtest"
	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
	"github.com/weft-lr/weft/rt/api"
)

type span = sourcetest.Span

// A brokenLanguage is a language whose real sources get mistakes.
type brokenLanguage struct {
	*api.Language
	name    string
	sources [][]byte
	timed   func(src []byte) error // the generated parser
}

// A trialText is a source with one mistake.
type trialText struct {
	sourcetest.Mutant
	original     []byte
	declarations []span
}

// A verdict is what a parser makes of a source.
type verdict struct {
	errors  []int         // the offset of each
	nodes   map[span]bool // the spans of all nodes
	dropped int           // tokens in Error nodes
	elapsed time.Duration
}

type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

func share(part, whole int) percent { return 100 * percent(part) / percent(max(1, whole)) }

// reportShare prints a share that should be at least a target.
func reportShare(figure string, ours percent, peers string, target percent) {
	printRow(figure, ours.String(), peers, "", ">= "+target.String(), target != noTarget, ours >= target)
}

// mutantsOfEach is how many mistakes of each kind are made in each language.
const mutantsOfEach = 400

// slowest is how many times as long as its original a broken text may take.
const slowest = 30

// repairSuite measures the errors and trees that broken sources get.
func repairSuite(b *bench) {
	seed := cmp.Or(b.seed, rand.Uint64N(1e6))
	fmt.Println("seed", seed)
	for _, l := range brokenLanguages(b) {
		random := rand.New(rand.NewPCG(seed, 0))
		wrongTokens := l.reportMistakes(b, random)
		if l.name == "golang" {
			reportGoPeers(b, wrongTokens)
			l.reportPairs(random)
			l.reportCuts(random)
			reportGarbage(b, random, l)
		}
	}
	reportWorstShapes(b)
}

// pick returns a random source that has five or more declarations, and those.
func (l *brokenLanguage) pick(random *rand.Rand) (*repairtest.Source, []api.Node) {
	for {
		tree, err := l.Parse(l.sources[random.IntN(len(l.sources))])
		// In a file that is one class or one table, its members are the declarations.
		for nodes := slices.Collect(tree.Root().Children()); err == nil && len(nodes) > 0; {
			largest := slices.MaxFunc(nodes, func(a, b api.Node) int { return len(a.Text()) - len(b.Text()) })
			if len(nodes) >= 5 && 2*len(largest.Text()) < len(tree.Text()) {
				return repairtest.NewSource(tree), nodes
			}
			nodes = slices.Collect(largest.Children())
		}
	}
}

func (l *brokenLanguage) judge(src []byte) (verdict, error) {
	tree, err := l.Parse(src)
	v := verdict{nodes: map[span]bool{}, dropped: len(repairtest.Dropped(tree))}
	list, _ := errors.AsType[api.ParseErrors](err)
	for _, e := range list {
		v.errors = append(v.errors, e.Span.Start)
	}
	for n := range tree.Root().Preorder() {
		v.nodes[span(n.Span())] = true
	}
	return v, err
}

// A score adds up how a parser fares on mutants.
type score struct {
	files, oneError, errors, onLine, whole int
	declarations, survivors                int
	elapsed                                time.Duration
}

// add counts a mutant, and returns how many declarations it has lost.
func (s *score) add(t trialText, v verdict) (lost int) {
	s.files, s.errors, s.elapsed = s.files+1, s.errors+len(v.errors), s.elapsed+v.elapsed
	if len(v.errors) == 1 {
		s.oneError++
	}
	if v.dropped == 0 {
		s.whole++
	}
	if len(v.errors) > 0 && lineAt(t.Source, v.errors[0]) == lineAt(t.Source, t.Removed.Start) {
		s.onLine++
	}
	growth := len(t.Added) - (t.Removed.End - t.Removed.Start)
	for _, top := range t.declarations {
		if top.Start > t.Removed.End {
			top = span{Start: top.Start + growth, End: top.End + growth}
		} else if top.End >= t.Removed.Start {
			continue
		}
		if s.declarations++; v.nodes[top] {
			s.survivors++
		} else {
			lost++
		}
	}
	return lost
}

func (s *score) report(name string, oneError, survival percent) {
	reportShare(name+": exactly one error", share(s.oneError, s.files), fmt.Sprintf("%.2f errors a file", float64(s.errors)/float64(s.files)), oneError)
	reportShare(name+": declarations that survive", share(s.survivors, s.declarations), fmt.Sprintf("%d of %d lost", s.declarations-s.survivors, s.declarations), survival)
}

func lineAt(src []byte, offset int) int {
	return bytes.Count(src[:min(offset, len(src))], []byte("\n"))
}

// reportMistakes scores each kind of mistake, and all together. It returns the texts with a wrong token.
func (l *brokenLanguage) reportMistakes(b *bench, random *rand.Rand) (wrongTokens []trialText) {
	var all score
	var timings []timing
	for _, mistake := range repairtest.Mistakes() {
		var s score
		for try := 0; s.files < mutantsOfEach && try < 10+4*s.files; try++ {
			source, declarations := l.pick(random)
			mutant, ok := mistake.Try(random, l.Language, source)
			if !ok {
				continue
			}
			t := trialText{Mutant: mutant, original: source.Text}
			for _, n := range declarations {
				t.declarations = append(t.declarations, span(n.Span()))
			}
			v, err := l.judge(t.Source)
			timed := timing{t, len(v.errors), l.time(t.Source), l.time(t.original)}
			v.elapsed, timings = timed.broken, append(timings, timed)
			lost, mustKeep := s.add(t, v), mistake.Name == repairtest.HalfTyped || mistake.Name == repairtest.NoSeparators
			if mistake.Name != repairtest.NoSeparators {
				all.add(t, v)
			}
			if b.isVerbose && (lost > 0 || timed.ratio() > slowest || mustKeep && v.dropped > 0 || mistake.Name != repairtest.NoSeparators && len(v.errors) != 1) {
				fmt.Printf("%s, %s (%.40q), %v: %d dropped, %d lost, %.0fx\n%.400s\n", l.name, mistake.Name, t.original[t.Removed.Start:t.Removed.End], t.Mutant, v.dropped, lost, timed.ratio(), err)
			}
			if mistake.Name == repairtest.WrongToken {
				wrongTokens = append(wrongTokens, t)
			}
		}
		s.reportKind(l.name, mistake.Name)
	}
	all.report(l.name, 97, 99.9)
	l.reportWorstTime(timings)
	return wrongTokens
}

// A timing is how long a broken text takes, and how long its original.
type timing struct {
	trialText
	errors        int
	broken, valid time.Duration
}

// ratio allows a millisecond for each error.
func (t timing) ratio() float64 {
	return float64(t.broken-time.Duration(t.errors)*time.Millisecond) / float64(t.valid)
}

// reportWorstTime times the slowest twentieth again, since the worst of thousands is otherwise the moment at which the machine was busiest.
func (l *brokenLanguage) reportWorstTime(timings []timing) {
	worstFirst := func(a, b timing) int { return cmp.Compare(b.ratio(), a.ratio()) }
	slices.SortFunc(timings, worstFirst)
	for i := range timings[:len(timings)/20] {
		t := &timings[i]
		t.broken, t.valid = min(t.broken, l.time(t.Source)), min(t.valid, l.time(t.original))
	}
	slices.SortFunc(timings, worstFirst)
	worst := timings[0].ratio()
	printRow(l.name+": the worst time, less 1 ms an error", fmt.Sprintf("%.1fx", worst), fmt.Sprintf("99th percentile %.1fx", timings[len(timings)/100].ratio()), "", fmt.Sprintf("<= %dx", slowest), true, worst <= slowest)
}

func (s *score) reportKind(language, mistake string) {
	figure := language + ", " + mistake
	if s.files == 0 {
		return // it is no mistake in this language
	}
	if target := map[string]percent{repairtest.HalfTyped: 97, repairtest.NoSeparators: 100}[mistake]; target != noTarget {
		reportShare(figure+": all tokens kept", share(s.whole, s.files), "", target)
	}
	if mistake != repairtest.NoSeparators {
		reportShare(figure+": one error", share(s.oneError, s.files), fmt.Sprintf("%v on its line", share(s.onLine, s.files)), noTarget)
	}
	if mistake == repairtest.WrongToken && language == "golang" {
		reportShare(figure+": error on its line", share(s.onLine, s.files), "", 94)
		reportUnder(figure+": time for a file", s.elapsed/time.Duration(s.files), time.Millisecond)
	}
}

// time returns the least time of a few runs of the generated parser.
func (l *brokenLanguage) time(src []byte) time.Duration {
	least := time.Hour
	for range 3 {
		start := time.Now()
		_ = l.timed(src) // its errors are the point
		least = min(least, time.Since(start))
	}
	return least
}

// functions returns a random source that has some functions, each with its tokens.
func (l *brokenLanguage) functions(random *rand.Rand, count int) (src []byte, functions [][]span) {
	for len(functions) < count {
		source, declarations := l.pick(random)
		src, functions = source.Text, nil
		for _, n := range declarations {
			if outer := n.Span(); n.Kind() == "FuncDecl" {
				functions = append(functions, slices.DeleteFunc(slices.Clone(source.Tokens), func(t span) bool { return t.Start < outer.Start || t.End > outer.End }))
			}
		}
	}
	return src, functions
}

// reportPairs makes a mistake in each of two functions. Each counts as reported if an error lies in its function.
func (l *brokenLanguage) reportPairs(random *rand.Rand) {
	const pairs = 500
	found := 0
	for range pairs {
		src, functions := l.functions(random, 2)
		chosen := random.Perm(len(functions))[:2]
		slices.Sort(chosen)
		var both []byte
		var extents []span
		done := 0
		for _, i := range chosen {
			tokens := functions[i]
			m := sourcetest.Mutate(random, src, tokens)
			for !goRejects(m.Source) {
				m = sourcetest.Mutate(random, src, tokens)
			}
			start, end := len(both)+tokens[0].Start-done, tokens[len(tokens)-1].End
			both, done = append(both, m.Source[done:end+len(m.Source)-len(src)]...), end
			extents = append(extents, span{Start: start, End: len(both)})
		}
		v, _ := l.judge(append(both, src[done:]...))
		isReported := func(s span) bool {
			return slices.ContainsFunc(v.errors, func(at int) bool { return s.Start <= at && at <= s.End })
		}
		if isReported(extents[0]) && isReported(extents[1]) {
			found++
		}
	}
	reportShare(l.name+": two mistakes both reported", share(found, pairs), "", 90)
}

// reportCuts ends a source after a token of a function, and looks for a function that starts where it did.
func (l *brokenLanguage) reportCuts(random *rand.Rand) {
	const cuts = 1000
	kept := 0
	for range cuts {
		src, functions := l.functions(random, 1)
		tokens := functions[random.IntN(len(functions))]
		want := api.Span{Start: tokens[0].Start, End: tokens[random.IntN(len(tokens))].End}
		tree, _ := l.Parse(src[:want.End])
		if slices.ContainsFunc(slices.Collect(tree.Root().Children()), func(n api.Node) bool { return n.Kind() == "FuncDecl" && n.Span() == want }) {
			kept++
		}
	}
	reportShare(l.name+": cut off, the function is kept", share(kept, cuts), "", 99)
}
