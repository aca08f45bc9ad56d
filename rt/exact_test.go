package rt_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/table"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/load"
	"github.com/weft-lr/weft/internal/driver/testkit/oracletest"
	"github.com/weft-lr/weft/internal/driver/testkit/programtest"
	"github.com/weft-lr/weft/internal/driver/testkit/settest"
	"github.com/weft-lr/weft/rt"
)

// A language is ready to parse from its first entry.
type language struct {
	*rt.Language
	entry int32
}

func ready(l *load.Language) language {
	m := table.FromSet(l.Set)
	entry := slices.IndexFunc(l.Set.Threads, func(t weave.Thread) bool { return t.IsEntry })
	return language{m.Load(l.Vocabulary()), int32(m.Entry(weave.ThreadID(entry)))}
}

// parse returns the tree of a text on one line, or its first error.
func (l language) parse(src string, options rt.Options) (tree string, fault *rt.Error) {
	options.FailFast = true
	p := l.Start([]byte(src), l.entry, &options)
	defer p.Release()
	p.RunAll()
	made := new(rt.Tree)
	p.FinishTree(made)
	root := made.Root()
	if p.Errors != nil {
		return "", p.Errors[0]
	}
	return oracletest.OneLine(root.String()), nil
}

// disagreement says how the run time departs from a verdict, if it does.
func (l language) disagreement(src string, want oracletest.Verdict, options rt.Options) string {
	tree, fault := l.parse(src, options)
	switch {
	case fault == nil && !want.IsAccepted:
		return "accepted as " + tree
	case fault == nil && want.HasOrder && tree != want.Tree:
		return fmt.Sprintf("got  %s\nwant %s", tree, want.Tree)
	case fault == nil:
		return ""
	case want.IsAccepted:
		return fmt.Sprintf("refused at %d: %v", fault.Span.Start, fault.Err)
	case fault.Span.Start != want.ErrorAt:
		return fmt.Sprintf("the error is at %d, not at %d", fault.Span.Start, want.ErrorAt)
	}
	var expected []string
	for _, token := range fault.Expected {
		expected = append(expected, l.Names[token])
	}
	if slices.Sort(expected); want.Expected != nil && !slices.Equal(expected, want.Expected) {
		return fmt.Sprintf("expected %q, not %q", expected, want.Expected)
	}
	return ""
}

// Random languages in the whole notation must have the verdicts, trees and errors of the brute-force definition, wrapped or not.
func TestAgainstBruteForce(t *testing.T) {
	t.Parallel()
	accepted, ambiguous, all := 0, 0, 0
	wrapped := rt.Options{Wrap: func(source rt.Source) rt.Source { return source }}
languages:
	for i := range uint64(*programtest.Grammars * 4) {
		seed := *programtest.FirstSeed + i
		oracle, loaded := settest.Exact(seed)
		l, random := ready(loaded), rand.New(rand.NewPCG(seed, 0))
		for n := range 16 {
			src := oracle.Sentence(random, 2+n)
			want := oracle.Judge(src)
			for _, options := range []rt.Options{{}, wrapped} {
				if fault := l.disagreement(src, want, options); fault != "" {
					t.Errorf("seed %d, wrapped %t, %q:\n%s\n%s", seed, options.Wrap != nil, src, fault, settest.Texts(oracle.Files(false)))
					continue languages
				}
			}
			if all++; want.IsAccepted {
				accepted++
			}
			if want.IsAccepted && want.IsAmbiguous && want.HasOrder {
				ambiguous++
			}
		}
	}
	if t.Logf("%d texts, %d accepted, %d with trees to choose from", all, accepted, ambiguous); accepted < all/3 || ambiguous < all/30 {
		t.Error("too few show anything")
	}
}
