package weave

import (
	"github.com/weft-lr/weft/closure/lr"
	"github.com/weft-lr/weft/internal/leaf/bitset"
)

// lookaheads are one grammar's sets over again, now that some of its terminals are known to match
// without a token: what comes after such a terminal is in every set that the terminal is in.
// In all of them $end means that the grammar can finish.
type lookaheads struct {
	*lr.Follows            // nil in a grammar that calls no thread, which needs only its opening
	opening     bitset.Set // the terminals that can come first in the grammar
}

type edge struct {
	from lr.StateID
	on   lr.Sym
}

// findLookaheads finds the sets of m, in which the terminals that are free can be passed.
func findLookaheads(m *member, isFree func(lr.Sym) bool) *lookaheads {
	empty := m.Derives(isFree)
	if m.threads.IsEmpty() {
		return &lookaheads{opening: m.Reads(empty).Row(0)}
	}
	follows := m.Follows(empty)
	return &lookaheads{follows, follows.Next(0)}
}
