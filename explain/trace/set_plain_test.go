package trace

import (
	"testing"

	"github.com/weft-lr/weft/closure/weave"
	"github.com/weft-lr/weft/internal/settest"
)

// A plain call runs at once and has no way back, so no accepted parse may rest on what its plan does otherwise.
func TestPlainCallsNeedNoFallback(t *testing.T) {
	fallbacks := 0
	for seed := range uint64(300) {
		texts := settest.Wild(seed, false).Texts()
		set := settest.Build(t, texts, weave.Options{EveryThread: seed%4 == 0})
		entry := set.Entries()[0]
		for _, sentence := range settest.Sentences(set, seed, 40) {
			fellBack := map[attempt]bool{} // itself, or in a match that it chose
			m := newSetMachine(set, entry, sentence)
			m.observe = func(c *call, e event) {
				switch e.kind {
				case Choose:
					fellBack[c.attempt] = fellBack[c.attempt] || fellBack[attempt{e.call.Thread, c.position}]
				case Shift, Reduce, Finish, Accept:
					if e.plan.Plain {
						fellBack[c.attempt] = true
						fallbacks++
					}
				}
			}
			if m.parse().Outcome == Accepted && fellBack[attempt{thread: entry}] {
				t.Fatalf("%s\n%s", texts, settest.Words(set, sentence))
			}
		}
	}
	if fallbacks < 100 {
		t.Errorf("only %d plain calls failed", fallbacks)
	}
}
