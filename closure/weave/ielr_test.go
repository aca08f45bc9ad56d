package weave_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// An LR(1) grammar stays one when some of its tokens become calls of threads that match just that token.
// So with IELR(1) no reduction may compete for a token of a call.
func TestIELRLeavesNoOverlapFromMerging(t *testing.T) {
	const ielr = "%define lr.type ielr\n"
	mended := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		whole, cut := "%%\n", "%import a b c\n%%\n"
		for _, context := range "wxyz" {
			for i, pick := range random.Perm(3)[:2] {
				start, follower := fmt.Sprintf("s: '%c' n%d ", context, i), "abc"[pick:pick+1]
				whole += start + "'" + follower + "'\n"
				if random.IntN(2) == 0 {
					follower = "'" + follower + "'"
				}
				cut += start + follower + "\n"
			}
		}
		rest := []string{"n0: 'n'; n1: 'n'", "n0: 'n' m; n1: 'n' m; m: | 'm' m", "n0: 'n' p; n1: 'n' q; p: ; q: "}[seed%3]
		if shiftReduce, reduceReduce := grammartest.Build(t, ielr+whole+rest).CountConflicts(); shiftReduce+reduceReduce > 0 {
			t.Fatalf("this is not LR(1):\n%s", whole+rest)
		}
		if hasChoices(t, ielr+cut+rest) {
			t.Fatalf("there is a conflict or overlap in\n%s", cut+rest)
		}
		if hasChoices(t, cut+rest) {
			mended++
		}
	}
	if mended < 100 {
		t.Errorf("only %d grammars needed IELR(1)", mended)
	}
}

func hasChoices(t *testing.T, text string) bool {
	automata := []*lr.Automaton{grammartest.Build(t, text)}
	for _, name := range "abc" {
		automata = append(automata, grammartest.Build(t, fmt.Sprintf("%%thread %c\n%%%%\nt: '%[1]c'", name)))
	}
	set, diags := weave.Link(automata, nil, weave.Options{})
	if set == nil {
		t.Fatal(diags.Err())
	}
	_, reduceReduce := automata[0].CountConflicts()
	return reduceReduce > 0 || slices.ContainsFunc(set.Overlaps, func(o weave.Overlap) bool { return !o.Allowed })
}
