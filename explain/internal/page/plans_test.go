package page

import (
	"encoding/json"
	"testing"

	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/explain/internal/conflict"
	"github.com/weft-lr/weft/internal/driver/testkit/grammartest"
)

// TestPlansHoldEveryMove asks the resolver about each token, where the plans ask about one of a kind.
func TestPlansHoldEveryMove(t *testing.T) {
	for seed := range uint64(100) {
		options := grammartest.Options{Precedence: seed%2 == 0, Empty: true, Errors: seed%3 == 0, Extra: []string{"%invisible", "%any"}}
		a := grammartest.Build(t, grammartest.Random(seed, options).String())
		d, resolver := newData("g.y", conflict.Analyze(a, 1)), weave.NewResolver(a)
		for id, state := range d.States {
			planned := map[int]move{}
			for _, c := range state.Cases {
				var runs []int
				if err := json.Unmarshal(d.Sets[c[0]], &runs); err != nil {
					t.Fatal(err)
				}
				for token := 0; len(runs) > 0; runs = runs[2:] {
					token += runs[0]
					for range runs[1] {
						planned[token] = d.Moves[c[1]]
						token++
					}
				}
			}
			for token := range inputTokens(a.Grammar).All() {
				got, isCase := planned[token]
				if !isCase {
					got = d.Moves[state.Otherwise]
				}
				if want := resolve(resolver, lr.StateID(id), lr.Sym(token)); got != want {
					t.Fatalf("seed %d, state %d, %s: got %+v, want %+v", seed, id, a.Symbols[token].Name, got, want)
				}
			}
		}
	}
}
