package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/weft-lr/weft/internal/driver/testkit/sourcetest"
)

// A brokenLanguage is a language whose real sources get mistakes.
type brokenLanguage struct {
	name    string
	sources [][]byte
	parse   func(src []byte) verdict
	rejects func(src []byte) bool // by another parser, if there is one

	oneError, survival percent // the targets
}

// A trialText is a source with one mistake.
type trialText struct {
	sourcetest.Mutant
	original *verdict
}

type percent float64

func (p percent) String() string { return fmt.Sprintf("%.1f%%", float64(p)) }

func share(part, whole int) percent { return 100 * percent(part) / percent(max(1, whole)) }

// reportShare prints a share that should be at least a target.
func reportShare(figure string, ours percent, peers string, target percent) {
	printRow(figure, ours.String(), peers, "", ">= "+target.String(), target != noTarget, ours >= target)
}

// mutantsOfEach is how many mistakes are made in each language.
const mutantsOfEach = 1500

// repairSuite measures the errors and trees that broken sources get.
func repairSuite(b *bench) {
	seed := cmp.Or(b.seed, rand.Uint64N(1e6))
	fmt.Println("seed", seed)
	random := rand.New(rand.NewPCG(seed, 0))

	golang := brokenGo(b)
	trials := golang.mutants(random)
	golang.reportMutants(b, trials, 94)
	reportGoPeers(b, trials)
	golang.reportPairs(random)
	golang.reportCuts(random)
	if python := brokenPython(b); python != nil {
		python.reportMutants(b, python.mutants(random), noTarget)
	}
	if lua := brokenLua(b); lua != nil {
		lua.reportMutants(b, lua.mutants(random), noTarget)
	}
	reportGarbage(b, random, golang)
}

// pick returns a random source that has five or more declarations, and its parse.
func (l *brokenLanguage) pick(random *rand.Rand) ([]byte, *verdict) {
	for {
		src := l.sources[random.IntN(len(l.sources))]
		if v := l.parse(src); v.errors == nil && len(v.tops) >= 5 {
			return src, &v
		}
	}
}

func (l *brokenLanguage) mutate(random *rand.Rand, src []byte, tokens []span) sourcetest.Mutant {
	for {
		if m := sourcetest.Mutate(random, src, tokens); l.rejects(m.Source) {
			return m
		}
	}
}

func (l *brokenLanguage) mutants(random *rand.Rand) (trials []trialText) {
	for range mutantsOfEach {
		src, original := l.pick(random)
		original.nodes = nil
		trials = append(trials, trialText{l.mutate(random, src, original.tokens), original})
	}
	return trials
}

// A score adds up how a parser fares on mutants.
type score struct {
	files, oneError, errors, onLine int
	declarations, survivors         int
	elapsed                         time.Duration
}

// add counts a mutant, and reports whether all went well.
func (s *score) add(t trialText, v verdict) (isPerfect bool) {
	before := *s
	s.files, s.errors, s.elapsed = s.files+1, s.errors+len(v.errors), s.elapsed+v.elapsed
	if len(v.errors) == 1 {
		s.oneError++
	}
	if len(v.errors) > 0 && lineAt(t.Source, v.errors[0]) == lineAt(t.Source, t.Removed.Start) {
		s.onLine++
	}
	growth := len(t.Added) - (t.Removed.End - t.Removed.Start)
	for _, top := range t.original.tops {
		if top.Start > t.Removed.End {
			top = span{Start: top.Start + growth, End: top.End + growth}
		} else if top.End > t.Removed.Start {
			continue
		}
		s.declarations++
		if v.nodes[top] {
			s.survivors++
		}
	}
	return s.oneError > before.oneError && s.onLine > before.onLine && s.survivors-before.survivors == s.declarations-before.declarations
}

func (s *score) report(name string, oneError, survival, onLine percent, limit time.Duration) {
	reportShare(name+": exactly one error", share(s.oneError, s.files), fmt.Sprintf("%.2f errors a file", float64(s.errors)/float64(s.files)), oneError)
	reportShare(name+": declarations that survive", share(s.survivors, s.declarations), fmt.Sprintf("%d of %d lost", s.declarations-s.survivors, s.declarations), survival)
	reportShare(name+": first error on the line", share(s.onLine, s.files), "", onLine)
	reportUnder(name+": time for a file", s.elapsed/time.Duration(s.files), limit)
}

func lineAt(src []byte, offset int) int {
	return bytes.Count(src[:min(offset, len(src))], []byte("\n"))
}

func (l *brokenLanguage) reportMutants(b *bench, trials []trialText, onLine percent) {
	var s score
	restored, dropped, tokens := 0, 0, 0
	for _, t := range trials {
		v := l.parse(t.Source)
		if before := s; !s.add(t, v) && b.isVerbose {
			fmt.Printf("%s %q at %v: %d errors, %d lost%s\n", l.name, t.Added, t.Mutant, len(v.errors),
				s.declarations-before.declarations-s.survivors+before.survivors, v.message)
		}
		if slices.Equal(v.kinds, t.original.kinds) {
			restored++
		}
		dropped, tokens = dropped+v.dropped, tokens+len(v.tokens)
	}
	limit := time.Duration(noTarget)
	if onLine != noTarget {
		limit = time.Millisecond
	}
	s.report(l.name, l.oneError, l.survival, onLine, limit)
	reportShare(l.name+": kinds of token restored", share(restored, len(trials)), "", noTarget)
	printRow(l.name+": tokens dropped", fmt.Sprintf("%.3f%%", float64(share(dropped, tokens))), "", "", "", false, false)
}

// within returns the tokens that lie in a span.
func within(tokens []span, outer span) []span {
	return slices.DeleteFunc(slices.Clone(tokens), func(t span) bool { return t.Start < outer.Start || t.End > outer.End })
}

// reportPairs makes a mistake in each of two functions. Each counts as reported if an error lies in its function.
func (l *brokenLanguage) reportPairs(random *rand.Rand) {
	const pairs = 500
	found := 0
	for n := 0; n < pairs; {
		src, original := l.pick(random)
		if len(original.bodies) < 2 {
			continue
		}
		chosen := random.Perm(len(original.bodies))
		first, second := original.bodies[min(chosen[0], chosen[1])], original.bodies[max(chosen[0], chosen[1])]
		early, late := l.mutate(random, src, within(original.tokens, first)), l.mutate(random, src, within(original.tokens, second))
		growth := len(early.Source) - len(src)
		both := slices.Concat(early.Source[:first.End+growth], late.Source[first.End:])
		first.End += growth
		second = span{Start: second.Start + growth, End: second.End + growth + len(late.Source) - len(src)}

		errors := l.parse(both).errors
		isReported := func(s span) bool {
			return slices.ContainsFunc(errors, func(at int) bool { return s.Start <= at && at <= s.End })
		}
		n++
		if isReported(first) && isReported(second) {
			found++
		}
	}
	reportShare(l.name+": two mistakes both reported", share(found, pairs), "", 90)
}

// reportCuts ends a source after a token of a function, past its first, and looks for a function that starts where it did.
func (l *brokenLanguage) reportCuts(random *rand.Rand) {
	const cuts = 1000
	kept := 0
	for n := 0; n < cuts; {
		src, original := l.pick(random)
		if len(original.bodies) == 0 {
			continue
		}
		function := original.bodies[random.IntN(len(original.bodies))]
		tokens := within(original.tokens, function)
		end := tokens[random.IntN(len(tokens))].End
		n++
		if slices.Contains(l.parse(src[:end]).bodies, span{Start: function.Start, End: end}) {
			kept++
		}
	}
	reportShare(l.name+": cut off, the function is kept", share(kept, cuts), "", 99)
}
